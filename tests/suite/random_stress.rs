//! Seeded random contracts that are built to stress a reader, each with its worst messages.
//!
//! The payload `tree` stress_cases the stack, and the envelope `batch` memory and time.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::stress::{Message, StressCase, warnings, zeros_in_first_format};
use crate::support::{choice, record};

/// A shape, and the bytes around the one place in it that a message leads to.
#[derive(Clone)]
struct Way {
    shape: String,
    before: Vec<u8>,
    /// How many zeros follow the place.
    after: usize,
    /// How many zeros make a value that leads nowhere.
    least: usize,
    /// No less than its size in memory.
    size: usize,
}

impl Way {
    fn to(shape: &str, least: usize, size: usize) -> Self {
        Self { shape: shape.into(), before: Vec::new(), after: 0, least, size }
    }

    /// Puts the shape in place of the `@` in `pattern`, where `start` leads.
    fn inside(self, pattern: &str, start: &[u8], least: usize, size: usize) -> Self {
        let shape = pattern.replace('@', &self.shape);
        let before = [start, &self.before].concat();
        Self { shape, before, after: self.after, least, size }
    }

    fn around(&self, middle: &[u8], times: usize) -> Vec<u8> {
        [&self.before.repeat(times), middle, &vec![0; self.after * times]].concat()
    }
}

struct Maker {
    rng: Rng,
    types: Map<String, Value>,
}

/// A contract whose types that are not recursive are as large as `check` allows with no warning.
pub fn random_stress(seed: u64) -> StressCase {
    let sizes = std::iter::successors(Some(56_000), |size| Some(size * 4 / 5)).take(30);
    let mut stress_cases = sizes.map(|leaf_size| with_leaf(seed, leaf_size));
    stress_cases.find(|stress| warnings(&stress.contract).is_empty()).unwrap()
}

fn with_leaf(seed: u64, leaf_size: usize) -> StressCase {
    let mut maker = Maker { rng: Rng::with_seed(seed), types: Map::new() };
    let (level, leaf) = maker.tree(leaf_size);
    let tree =
        |depth, end| Message { payload: "tree", bytes: level.around(&leaf, depth), ends: [end; 3] };
    let levels = if maker.types.contains_key("Cell") { 64 } else { 128 };
    // Where the count of bytes stops a message, one of these stops just short of it.
    let deep = (1..levels).rev().step_by(levels / 8).map(|depth| tree(depth, "Ok|TooDeep"));
    let mut messages: Vec<_> = deep.chain([tree(0, "Ok"), tree(levels, "TooDeep")]).collect();

    maker.batch();
    let ends = ["Ok|TooMuchMemory", "Ok|TooMuchMemory", "Ok"];
    messages.push(Message { payload: "batch", bytes: zeros_in_first_format(1_000_000), ends });
    messages.push(Message { payload: "batch", bytes: zeros_in_first_format(3), ends: ["Ok"; 3] });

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

impl Maker {
    fn pick(&mut self, numbers: &[usize]) -> usize {
        numbers[self.rng.usize(..numbers.len())]
    }

    fn define(&mut self, family: &str, def: Value) -> String {
        let name = format!("{family}{}", self.types.len());
        self.types.insert(name.clone(), def);
        name
    }

    /// Defines `Tree`. Returns the way through one level, and the bytes of a large leaf.
    fn tree(&mut self, leaf_size: usize) -> (Way, Vec<u8>) {
        let mut level = Way::to("Tree", 1, 2048);
        let mut large_parts = 2;
        for _ in 0..self.pick(&[0, 1, 3, 7]) {
            if large_parts > 0 && self.rng.bool() {
                large_parts -= 1;
                level = self.enlarge(level);
                level = self.collect(level);
            } else {
                level = self.contain(level);
            }
        }
        level = self.collect(level);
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

    /// A list or map with one large entry, inside types that hold it by value.
    fn leaf(&mut self, size: usize) -> Way {
        let (entry, width) = [("u8", 1), ("u64", 8), ("string", 24)][self.rng.usize(..3)];
        let length = size / width;
        let mut way = Way::to(&format!("array<{entry}, {length}>"), length, size);
        way.after = length;
        for _ in 0..self.pick(&[0, 1, 4, 10]) {
            let least = way.least;
            let size = way.size;
            let shape = &way.shape;
            way = match self.rng.u8(..4) {
                0 => {
                    let name =
                        self.define("Holder", record(&["id: u8", &format!("held: {shape}")]));
                    way.inside(&name, &[9], least + 1, size + 8)
                }
                1 => {
                    let name = self.define("Choice", choice(&["None", &format!("Held: {shape}")]));
                    way.inside(&name, &[1], 1, size + 8)
                }
                _ => self.contain(way),
            };
        }
        self.collect(way)
    }

    /// Makes the shape large, though never too large for a list's entry.
    fn enlarge(&mut self, way: Way) -> Way {
        let least = way.least;
        let size = way.size;
        let extra = self.pick(&[3000, 20_000]);
        if self.rng.bool() {
            let page: Vec<_> = (0..extra).map(|index| index as u8).collect();
            return way.inside(
                &format!("tuple<array<u8, {extra}>, @>"),
                &page,
                least + extra,
                size + extra + 8,
            );
        }
        let length = extra.div_ceil(size);
        if self.rng.bool() {
            return way.inside(&format!("list<@, {length}>"), &[1], 1, size * length + 16);
        }
        let mut way =
            way.inside(&format!("array<@, {length}>"), &[], least * length, size * length);
        way.after += (length - 1) * least;
        way
    }

    fn contain(&mut self, way: Way) -> Way {
        let Way { least, size, .. } = way;
        match self.rng.u8(..8) {
            0 => way.inside("option<@>", &[1], 1, size + 8),
            1 => way.inside("tuple<u8, @>", &[5], least + 1, size + 8),
            2 => way.inside("array<@, 1>", &[], least, size),
            3 => way.inside("result<unit, @>", &[1], 1, size + 8),
            4 => way.inside("map<u16be, @, 1>", &[1, 0, 3], 1, size + 24),
            5 => way.inside("list<@, 1>", &[1], 1, size + 16),
            _ => self.collect(way),
        }
    }

    fn collect(&mut self, way: Way) -> Way {
        match self.rng.bool() {
            true => way.inside("list<@>", &[1], 1, 24),
            false => way.inside("map<u8, @>", &[1, 3], 1, 24),
        }
    }

    /// Defines `Batch`, whose entries take one byte in format 1 and much work or memory.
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

    /// Thousands of values that take no bytes in format 1.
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
