//! Builds random contracts from a seed, each with messages that are as costly as possible to
//! decode.
//!
//! In each contract, the recursive payload `tree` tests a decoder's stack use, and the versioned
//! payload `batch` tests its memory use and time.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::stress::{Message, StressCase, warnings, zeros_in_first_format};
use crate::support::{choice, record};

/// A type expression (`shape`) that is built by wrapping an inner type in containers, with the
/// bytes that a message needs around the inner value. For `option<list<Tree>>`, `[1, 1]` comes
/// before the `Tree`.
#[derive(Clone)]
struct Nesting {
    shape: String,
    /// The bytes that the containers write before the innermost value, such as an option's tag or a
    /// list's length.
    before: Vec<u8>,
    /// How many zero bytes the message needs after the innermost value to be complete.
    after: usize,
    /// The length of the shortest encoding of the shape, including its containers. That encoding is
    /// all zero bytes.
    min_len: usize,
    /// An upper bound on the size in memory of a value of the whole shape.
    size: usize,
}

impl Nesting {
    /// Creates a `Nesting` of just `shape`, with no containers around it yet. `min_len` is the
    /// length of its shortest encoding, and `size` bounds its size in memory.
    fn new(shape: &str, min_len: usize, size: usize) -> Self {
        Self { shape: shape.into(), before: Vec::new(), after: 0, min_len, size }
    }

    /// Wraps the shape in a container. `pattern` is the container with `@` for the shape, as in
    /// `option<@>`, and `start` is the bytes that the container writes before the shape. `min_len`
    /// and `size` describe the result.
    fn inside(self, pattern: &str, start: &[u8], min_len: usize, size: usize) -> Self {
        let shape = pattern.replace('@', &self.shape);
        let before = [start, &self.before].concat();
        Self { shape, before, after: self.after, min_len, size }
    }

    /// Returns a message in which the bytes `middle` are wrapped in this shape's containers `times`
    /// times.
    fn around(&self, middle: &[u8], times: usize) -> Vec<u8> {
        [&self.before.repeat(times), middle, &vec![0; self.after * times]].concat()
    }
}

/// Makes up the random type definitions of one stress test contract.
struct TypeMaker {
    rng: Rng,
    types: Map<String, Value>,
}

/// Returns a random contract with a recursive type `Tree`, and its costliest messages. The array in
/// `Tree::Leaf` is about as large as `check` allows without a warning.
pub fn random_stress(seed: u64) -> StressCase {
    let sizes = std::iter::successors(Some(56_000), |size| Some(size * 4 / 5)).take(30);
    let mut cases = sizes.map(|leaf_size| with_leaf(seed, leaf_size));
    cases.find(|stress| warnings(&stress.contract).is_empty()).unwrap()
}

/// Returns the random contract for `seed` and its costliest messages. The array in the `Leaf`
/// variant of its recursive type `Tree` takes about `leaf_size` bytes in memory.
fn with_leaf(seed: u64, leaf_size: usize) -> StressCase {
    let mut maker = TypeMaker { rng: Rng::with_seed(seed), types: Map::new() };
    let (level, leaf) = maker.tree(leaf_size);
    let tree = |depth, outcome| Message {
        payload: "tree",
        bytes: level.around(&leaf, depth),
        outcomes: [outcome; 3],
    };
    let levels = if maker.types.contains_key("Cell") { 64 } else { 128 };
    // A generated reader may also return `TooDeep` when it has used too much stack, at a depth that
    // varies with the build. Try eight depths, so that one of them is close to that point.
    let deep = (1..levels).rev().step_by(levels / 8).map(|depth| tree(depth, "Ok|TooDeep"));
    let mut messages: Vec<_> = deep.chain([tree(0, "Ok"), tree(levels, "TooDeep")]).collect();

    maker.batch();
    let outcomes = ["Ok|TooMuchMemory", "Ok|TooMuchMemory", "Ok"];
    messages.push(Message { payload: "batch", bytes: zeros_in_first_format(1_000_000), outcomes });
    messages.push(Message {
        payload: "batch",
        bytes: zeros_in_first_format(3),
        outcomes: ["Ok"; 3],
    });

    let contract = json!({
        "format": 1, "name": "stress", "version": "1.0.0", "track": { "id": "1", "status": "open" },
        "payloads": {
            "tree": { "class": "schema", "owner": "o", "shape": "Tree", "versioning": "track" },
            "batch": { "class": "schema", "owner": "o", "shape": "Batch", "versioning": "envelope",
                "envelope": { "current": 2, "oldest": 1 } },
        },
        "types": maker.types,
    });
    StressCase { name: format!("stress-{seed}"), contract, messages }
}

impl TypeMaker {
    fn pick(&mut self, numbers: &[usize]) -> usize {
        numbers[self.rng.usize(..numbers.len())]
    }

    /// Adds a type whose name starts with `family`, and returns that name.
    fn define(&mut self, family: &str, def: Value) -> String {
        let name = format!("{family}{}", self.types.len());
        self.types.insert(name.clone(), def);
        name
    }

    /// Defines the recursive type `Tree`. Returns the containers that lie between one `Tree` and
    /// the `Tree` inside it, and the encoding of a `Tree::Leaf` that holds an array of about
    /// `leaf_size` bytes.
    fn tree(&mut self, leaf_size: usize) -> (Nesting, Vec<u8>) {
        let mut level = Nesting::new("Tree", 1, 2048);
        let mut large_parts = 2;
        for _ in 0..self.pick(&[0, 1, 3, 7]) {
            if large_parts > 0 && self.rng.bool() {
                large_parts -= 1;
                level = self.wrap_in_large(level);
                level = self.wrap_in_collection(level);
            } else {
                level = self.wrap_in_any(level);
            }
        }
        level = self.wrap_in_collection(level);
        if self.rng.bool() {
            let count = self.pick(&[1, 40, 450]);
            let fields = (0..count).map(|index| format!("f{index}: u32"));
            let fields: Vec<_> = fields.chain([format!("next: {}", level.shape)]).collect();
            self.types.insert(
                "Cell".into(),
                record(&fields.iter().map(String::as_str).collect::<Vec<_>>()),
            );
            level = level.inside("Cell", &vec![1; count], count + 1, 2048);
        }
        let mut variants = vec!["End".into(), format!("Next: {}", level.shape)];
        let words = self.pick(&[1, 30, 240]);
        variants.push(format!("Pad: array<u64, {words}>"));
        let others = (0..self.pick(&[0, 3, 120])).map(|index| match index % 2 {
            0 => format!("Other{index}: {}", level.shape),
            _ => format!("Other{index}"),
        });
        variants.extend(others);

        let leaf = self.leaf(leaf_size);
        variants.insert(2, format!("Leaf: {}", leaf.shape));
        self.types.insert(
            "Tree".into(),
            choice(&variants.iter().map(String::as_str).collect::<Vec<_>>()),
        );
        (level.inside("Tree", &[1], 1, 2048), [vec![2], leaf.around(&[], 1)].concat())
    }

    /// Builds the shape that `Tree::Leaf` holds: an array of about `size` bytes, wrapped in random
    /// structs, enums and other containers, and finally in a list or map of one entry.
    fn leaf(&mut self, size: usize) -> Nesting {
        let (entry, width) = [("u8", 1), ("u64", 8), ("string", 24)][self.rng.usize(..3)];
        let length = size / width;
        let mut nesting = Nesting::new(&format!("array<{entry}, {length}>"), length, size);
        nesting.after = length;
        for _ in 0..self.pick(&[0, 1, 4, 10]) {
            let min_len = nesting.min_len;
            let size = nesting.size;
            let shape = &nesting.shape;
            nesting = match self.rng.u8(..4) {
                0 => {
                    let name =
                        self.define("Holder", record(&["id: u8", &format!("held: {shape}")]));
                    nesting.inside(&name, &[9], min_len + 1, size + 8)
                }
                1 => {
                    let name = self.define("Choice", choice(&["None", &format!("Held: {shape}")]));
                    nesting.inside(&name, &[1], 1, size + 8)
                }
                _ => self.wrap_in_any(nesting),
            };
        }
        self.wrap_in_collection(nesting)
    }

    /// Wraps the shape in a container that is large in memory, but still allowed as a list's entry.
    fn wrap_in_large(&mut self, nesting: Nesting) -> Nesting {
        let min_len = nesting.min_len;
        let size = nesting.size;
        let extra = self.pick(&[3000, 20_000]);
        if self.rng.bool() {
            let page: Vec<_> = (0..extra).map(|index| index as u8).collect();
            return nesting.inside(
                &format!("tuple<array<u8, {extra}>, @>"),
                &page,
                min_len + extra,
                size + extra + 8,
            );
        }
        let length = extra.div_ceil(size);
        if self.rng.bool() {
            return nesting.inside(&format!("list<@, {length}>"), &[1], 1, size * length + 16);
        }
        let mut nesting =
            nesting.inside(&format!("array<@, {length}>"), &[], min_len * length, size * length);
        nesting.after += (length - 1) * min_len;
        nesting
    }

    /// Wraps the shape in a random container.
    fn wrap_in_any(&mut self, nesting: Nesting) -> Nesting {
        let Nesting { min_len, size, .. } = nesting;
        match self.rng.u8(..8) {
            0 => nesting.inside("option<@>", &[1], 1, size + 8),
            1 => nesting.inside("tuple<u8, @>", &[5], min_len + 1, size + 8),
            2 => nesting.inside("array<@, 1>", &[], min_len, size),
            3 => nesting.inside("result<unit, @>", &[1], 1, size + 8),
            4 => nesting.inside("map<u16be, @, 1>", &[1, 0, 3], 1, size + 24),
            5 => nesting.inside("list<@, 1>", &[1], 1, size + 16),
            _ => self.wrap_in_collection(nesting),
        }
    }

    /// Wraps the shape in an unbounded list or map, which puts it on the heap.
    fn wrap_in_collection(&mut self, nesting: Nesting) -> Nesting {
        match self.rng.bool() {
            true => nesting.inside("list<@>", &[1], 1, 24),
            false => nesting.inside("map<u8, @>", &[1, 3], 1, 24),
        }
    }

    /// Defines the struct `Batch`, a versioned payload with a list of items. Each item takes one
    /// byte on the wire in format version 1, but costs much time or memory to decode.
    fn batch(&mut self) {
        let mut fields = vec![json!({ "name": "id", "type": "u8" })];
        for name in ["first", "second"] {
            let mut field = if self.rng.bool() { self.absent_field() } else { self.empty_field() };
            field["name"] = name.into();
            fields.push(field);
        }
        self.types.insert("Item".into(), json!({ "struct": fields }));
        self.types.insert("Batch".into(), record(&["format: u16", "items: list<Item>"]));
    }

    /// Returns the definition of a field that is added in envelope format 2, and whose default
    /// costs much time or memory to fill in when format 1 is decoded.
    fn absent_field(&mut self) -> Value {
        let text = "x".repeat(900);
        let (shape, default) = match self.rng.u8(..6) {
            0 => ("string".into(), json!(text)),
            1 => ("bytes".into(), json!(vec![7; 900])),
            2 => ("list<option<string>>".into(), json!([text, null, text])),
            3 => ("map<u8, list<u64>>".into(), json!({ "1": [1, 2], "2": [] })),
            4 => return json!({ "type": "array<u8, 12000>", "added_in": 2 }),
            _ => return json!({ "type": self.empty_field()["type"], "added_in": 2 }),
        };
        json!({ "type": Value::String(shape), "default": default, "added_in": 2 })
    }

    /// Returns the definition of a field that holds 10,000 structs, none of which takes any bytes
    /// on the wire in envelope format 1.
    fn empty_field(&mut self) -> Value {
        let fields = match self.rng.bool() {
            true => json!([]),
            false => json!([{ "name": "late", "type": "u8", "added_in": 2 }]),
        };
        let mut shape = self.define("Empty", json!({ "struct": fields }));
        for _ in 0..4 {
            shape = match self.rng.u8(..3) {
                0 => format!("array<{shape}, 10>"),
                _ => self.define("Many", json!({ "tuple": vec![shape; 10] })),
            };
        }
        json!({ "type": shape })
    }
}
