//! Generates random contracts from a seed. They use the names, shapes and doc text that tend to
//! break code generators.

mod channels;
mod meaning;
mod services;
mod short_forms;

use std::ops::Range;

use fastrand::Rng;
use postcard_contract::Contract;
use serde_json::{Map, Value, json};

use crate::support::Sandbox;

const TYPE_NAMES: &str = "Option Result Box Vec String Some None Ok Err Default From Into Self Error \
    Reader Sink Format View Map Arena Encode Decode Limits Value Record Range BTreeMap S D T Copy Clone \
    Debug Sized Send Eq Ord Hash Drop Fn Iterator PhantomData Infallible Serialize Visitor __Field types \
    views wire core alloc serde std mod crate super fn gen Con radio_state HTTPServer Axis1D _5g 9lives \
    low-power V1_2 New Not Add Len IsEmpty ToBytes FromStr Next Build Owned Foo U8 Str Lib Main Pending \
    Payload Set Bounded Each Plain Le With Fixed NonZero TryFrom UnknownValue Trailing heapless constants \
    Aliases FromIterator";
const FIELD_NAMES: &str = "self Self crate super type gen async fn try box dyn match r out arena value \
    value_0 builder buffer bytes len is_empty default new build with_id id _id foo baz field_foo _1 2d \
    lowPower low-power2 X __field0 a__b move_ types core serde u8 read_x to_mut Some None union macro_rules";
const SCALARS: &str = "bool u8 u16 u32 u64 u128 i8 i16 i32 i64 i128 f32 f64 char string bytes \
    unit usize isize nonzero<u8> nonzero<i64> nonzero<usize> u16le u32be i64le i128be nonzero<u16be> string<0> \
    string<5> bytes<3> bytes<S>";
/// The bounds that a random collection may get. `S` and `Vec` name constants, chosen to clash with
/// a generic parameter and a type in generated code.
const BOUNDS: &str = "0 1 2 3 4 S Vec";
const KEYS: &str =
    "string i64 char tuple<u8,bytes> map<u8,bool> set<u8> u16be string<2> result<u8,i16le>";
const KEYS_WITH_NO_HEAP: &str =
    "string i64 char tuple<u8,bytes> list<i8,2> u16be string<2> result<u8,i16le>";
const FRAMINGS: &str = "cobs cobs cobs varint u16le u16be u32le u32be none";
const CRCS: &str =
    "CRC_3_GSM CRC_8_SMBUS CRC_16_XMODEM CRC_24_BLE CRC_32_ISCSI CRC_40_GSM CRC_82_DARC";
const SELECTS: &str = "u8 i8 u16 i32 u64 usize isize u16le i32be nonzero<u8> nonzero<i16be>";
const DOC_PIECES: [&str; 36] = [
    "plain words",
    "\n\n",
    "\n",
    "\n    indented()\n",
    "\n```\nfn no(\n```\n",
    "\n~~~rust\nx\n",
    "[a]",
    "[`B`]",
    "[c](d)",
    "[e](https://e.example)",
    "[f]: g",
    "<T>",
    "</div>",
    "<!-- x",
    "https://h.example/i_j",
    "http://",
    "*/",
    "/*",
    "`",
    "``k`",
    "\n- item\nlazy",
    "\n1. one\n      over",
    "\n> quote\nlazy",
    "\n# Safety\n",
    "\t",
    "\r\n",
    "\u{202e}",
    "\0",
    "a | b\n-|-\n`c|d` | e",
    "[^note]",
    "\\",
    "&amp;",
    "![i](j)",
    "é日本",
    "\n---\n",
    " ",
];

struct ContractGenerator {
    rng: Rng,
    types: Vec<&'static str>,
    /// The flags types that are defined so far, each with one of its values.
    flags: Vec<(&'static str, Value)>,
    /// Whether the fields being generated belong to a versioned payload, and so may have `added_in`
    /// or `removed_in` to say which format versions include them.
    has_format_marks: bool,
    /// Whether the contract may need a heap. If `false`, every list, set and map gets a bound, and
    /// no type is recursive.
    heap: bool,
}

/// Phrases of the errors that a random contract may have by chance. Any other error is a bug.
const EXPECTED_ERRORS: [&str; 5] = [
    "take no bytes on the wire",
    "in Rust",
    "exceeds the limit of",
    "can never fit",
    "header: it has no values",
];

/// Yields each seed with a random contract that `check` accepts.
pub fn random_contracts(seeds: Range<u64>) -> impl Iterator<Item = (u64, Value)> {
    contracts(seeds, true)
}

/// Yields each seed with a random contract that has `"alloc": false` and that `check` accepts.
pub fn random_contracts_with_no_heap(
    seeds: impl Iterator<Item = u64>,
) -> impl Iterator<Item = (u64, Value)> {
    contracts(seeds, false)
}

fn contracts(seeds: impl Iterator<Item = u64>, heap: bool) -> impl Iterator<Item = (u64, Value)> {
    seeds.map(move |seed| {
        let mut rng = Rng::with_seed(seed);
        let mut attempts = (0..8).map(|_| attempt(rng.fork(), heap));
        (
            seed,
            attempts.find(is_accepted).unwrap_or_else(|| panic!("seed {seed} is always refused")),
        )
    })
}

fn is_accepted(contract: &Value) -> bool {
    let Err(error) = Contract::load(Sandbox::with(contract).path("contract.json")) else {
        return true;
    };
    let report = error.to_string();
    let mut faults = report.lines().filter(|line| line.starts_with("error")).peekable();
    let is_expected = |fault: &str| EXPECTED_ERRORS.iter().any(|words| fault.contains(words));
    assert!(faults.peek().is_some() && faults.all(is_expected), "{report}");
    false
}

fn attempt(rng: Rng, heap: bool) -> Value {
    let mut generator = ContractGenerator {
        rng,
        types: Vec::new(),
        flags: Vec::new(),
        has_format_marks: false,
        heap,
    };
    generator.types = generator.names(TYPE_NAMES, 14);
    let mut types = Map::new();
    for (index, name) in generator.types.clone().into_iter().enumerate() {
        types.insert(name.into(), generator.type_def(index));
    }
    let mut payloads = Map::new();
    for name in generator.names(FIELD_NAMES, 3) {
        let payload = json!({ "class": "schema", "owner": generator.doc(), "origin": generator.doc(), "shape": generator.shape(2, 14), "versioning": "track" });
        let payload = generator.documented(payload);
        let mut payload = generator.maybe_deprecated(payload);
        payload["trailing"] = generator.pick("ignore refuse refuse").into();
        payloads.insert(name.into(), payload);
    }
    let key = if heap { "string" } else { "string<9>" };
    let mut fields = vec![json!({ "name": "key", "type": key })];
    // `Entry` is the type of the items in a data registry (a kind of RON file), and cannot borrow
    // from its input. Without a heap most random field types would borrow, so add none.
    fields.extend(generator.fields(14, if heap { 4 } else { 0 }));
    types.insert("Entry".into(), json!({ "struct": fields }));
    let registry = json!({ "entry": "Entry", "key_field": "key", "directory": "data", "sides": [generator.doc()], "stage": generator.doc(), "references": { "Entry.key": "other" } });
    let registries = json!({ format!("random:{}", generator.pick(FIELD_NAMES)): generator.documented(registry) });
    generator.has_format_marks = true;
    let mut fields = vec![json!({ "name": "format", "type": "u16" })];
    fields.extend(generator.fields(14, 6));
    types.insert("Envelope".into(), json!({ "struct": fields }));
    let formats = json!({ "current": 3, "oldest": 1, "constant": "type" });
    payloads.insert("envelope".into(), json!({ "class": "schema", "owner": "o", "shape": "Envelope", "versioning": "envelope", "envelope": formats }));
    let pending = json!({ generator.pick(TYPE_NAMES).to_owned() + "2": { "work": generator.doc() }, "Later": { "work": "w" } });
    let mut contract = generator.documented(json!({
        "format": 1, "name": "random", "version": "1.0.0", "track": { "id": "1", "status": "open" },
        "constants": { "S": 2, "Vec": 3 }, "payloads": payloads, "types": types, "pending": pending, "registries": registries,
        "rust": { "alloc": heap }, "package": { "license": "MIT", "description": "\"Random\" \\ é", "private": heap },
    }));
    if generator.rng.bool() {
        generator.add_channels(&mut contract);
    }
    generator.shorten(&mut contract);
    if generator.one_in(3) {
        generator.add_services(&mut contract);
    }
    contract
}

impl ContractGenerator {
    fn one_in(&mut self, odds: u8) -> bool {
        self.rng.u8(..odds) == 0
    }

    fn pick(&mut self, words: &'static str) -> &'static str {
        self.names(words, 1)[0]
    }

    fn names(&mut self, words: &'static str, count: usize) -> Vec<&'static str> {
        let mut names: Vec<_> = words.split_whitespace().collect();
        self.rng.shuffle(&mut names);
        names.truncate(count);
        names
    }

    fn doc(&mut self) -> String {
        (0..self.rng.usize(1..7)).map(|_| DOC_PIECES[self.rng.usize(..DOC_PIECES.len())]).collect()
    }

    fn documented(&mut self, mut item: Value) -> Value {
        if self.rng.bool() {
            item["doc"] = self.doc().into();
        }
        item
    }

    fn type_def(&mut self, index: usize) -> Value {
        let def = if self.rng.u8(..7) < 3 {
            self.plain_type(index)
        } else if self.one_in(3) {
            let count = self.rng.usize(..6);
            let variants =
                self.names(TYPE_NAMES, count).into_iter().enumerate().map(|(position, name)| {
                    let mut variant = if self.one_in(3) { json!({}) } else { self.members(index) };
                    variant["index"] = position.into();
                    variant["name"] = name.into();
                    let variant = self.documented(variant);
                    self.maybe_deprecated(variant)
                });
            json!({ "enum": variants.collect::<Vec<_>>() })
        } else {
            self.members(index)
        };
        let def = self.documented(def);
        self.maybe_deprecated(def)
    }

    /// Returns the definition of a unit struct, an alias, flags, a tuple with a default, or an enum
    /// whose variants hold nothing.
    fn plain_type(&mut self, index: usize) -> Value {
        match self.rng.u8(..11) {
            0 => json!({ "unit": true }),
            3..6 => self.flags(index),
            6 => self.enum_with_fallback(),
            7 => self.tuple_with_default(index),
            1 if self.rng.bool() => self.measured(json!({}), "alias"),
            1 | 2 => {
                // An alias must not refer to itself, so it may name only earlier types.
                let later = self.types.split_off(index);
                let shape = self.shape(2, index);
                self.types.extend(later);
                json!({ "alias": shape })
            }
            _ => {
                let count = self.rng.usize(1..5);
                let is_signed = self.rng.bool();
                let mut values = if is_signed { [-128, -1, 64, 127] } else { [0, 5, 128, 255] };
                self.rng.shuffle(&mut values);
                let variants = self.names(TYPE_NAMES, count).into_iter().zip(values).enumerate();
                let variants = variants.map(|(index, (name, value))| json!({ "index": index, "name": name, "value": value }));
                let repr = self.pick(if is_signed { "i8 i16 i64" } else { "u8 u16 u32 u64" });
                let mut def = json!({ "repr": repr, "tag": self.pick("index value"), "enum": variants.collect::<Vec<_>>() });
                if self.rng.bool() {
                    def["fallback"] = def["enum"][self.rng.usize(..count)]["name"].clone();
                }
                def
            }
        }
    }

    /// Returns a random maximum length to append to a collection's arguments, such as the `, 3` of
    /// `list<u8, 3>`. If the contract may use a heap, the result may be empty, for no maximum.
    fn any_bound(&mut self) -> String {
        if !self.heap || self.rng.bool() {
            format!(", {}", self.pick(BOUNDS))
        } else {
            String::new()
        }
    }

    fn needed_bound(&self) -> &'static str {
        if self.heap { "" } else { ", 2" }
    }

    fn members(&mut self, below: usize) -> Value {
        let count = if self.one_in(12) { 10 } else { self.rng.usize(..4) };
        if self.one_in(3) {
            json!({ "tuple": (0..count).map(|_| self.shape(2, below)).collect::<Vec<_>>() })
        } else {
            json!({ "struct": self.fields(below, count) })
        }
    }

    fn fields(&mut self, below: usize, count: usize) -> Vec<Value> {
        let fields = self.names(FIELD_NAMES, count).into_iter().map(|name| {
            let mut field = json!({ "name": name, "type": self.shape(3, below) });
            if self.one_in(3) || self.has_format_marks {
                let (shape, default) = self.shape_with_value(3, below);
                field["type"] = shape.as_str().into();
                // `nonzero` and `result` have no implicit default, so they always need an explicit
                // one.
                if !self.one_in(3) || shape.contains("nonzero") || shape.contains("result") {
                    field["default"] = default;
                }
                match self.rng.u8(..3) {
                    0 if self.has_format_marks => field["added_in"] = self.rng.u8(2..=3).into(),
                    1 if self.has_format_marks => field["removed_in"] = self.rng.u8(2..=3).into(),
                    _ => field["optional"] = true.into(),
                }
            } else if self.one_in(8) {
                field = self.measured(field, "type");
            }
            let field = self.documented(field);
            self.maybe_deprecated(field)
        });
        fields.collect()
    }

    /// Returns a random type expression, such as `option<list<u8>>`, nested at most `depth` levels.
    /// It holds only the first `below` of `self.types` directly. Later types appear only inside an
    /// option, a collection or an `Err`, so that most recursive types have finite values.
    fn shape(&mut self, depth: u8, below: usize) -> String {
        let all = if self.heap { self.types.len() } else { below };
        match self.rng.u8(if depth == 0 { 6..12 } else { 0..14 }) {
            0 => format!("option<{}>", self.shape(depth - 1, all)),
            1 => format!("list<tuple<u8, {}>{}>", self.shape(depth - 1, all), self.any_bound()),
            2 => format!("map<{}, {}{}>", self.key(), self.shape(depth - 1, all), self.any_bound()),
            3 => format!("array<{}, {}>", self.shape(0, below), self.pick("0 1 2 S 3 33")),
            4 => format!("tuple<{}>", self.shape(depth - 1, below)),
            5 => {
                format!("tuple<{}, {}>", self.shape(depth - 1, below), self.shape(depth - 1, below))
            }
            6 if self.one_in(6) => "pending(Later)".into(),
            6..9 if below > 0 => self.types[self.rng.usize(..below)].into(),
            12 => format!("set<{}{}>", self.key(), self.any_bound()),
            13 => {
                format!("result<{}, {}>", self.shape(depth - 1, below), self.shape(depth - 1, all))
            }
            _ => self.pick(SCALARS).into(),
        }
    }

    /// Returns a random shape for the key of a map, or the entry of a set.
    fn key(&mut self) -> &'static str {
        match self.rng.choice(&self.flags).map(|(name, _)| *name) {
            Some(flags) if self.one_in(4) => flags,
            _ => self.pick(if self.heap { KEYS } else { KEYS_WITH_NO_HEAP }),
        }
    }

    fn shape_with_value(&mut self, depth: u8, below: usize) -> (String, Value) {
        if depth == 0 || self.one_in(4) {
            let leaves = [
                ("f32".into(), json!(std::f32::consts::PI)),
                ("f64".into(), json!(-1e300)),
                ("f32".into(), json!("NaN")),
                ("f64".into(), json!("-Infinity")),
                ("i128".into(), json!(i128::MIN.to_string())),
                ("u64".into(), json!(u64::MAX)),
                ("bool".into(), json!(true)),
                ("char".into(), json!("'")),
                ("string".into(), json!(self.doc())),
                ("bytes".into(), json!([1, 2])),
                ("bytes<S>".into(), json!([1, 2])),
                ("string<4>".into(), json!("é\"")),
                ("i32be".into(), json!(-2)),
                ("isize".into(), json!(-2)),
                ("tuple<nonzero<i16le>, unit>".into(), json!([-5, null])),
                (format!("set<u16le{}>", self.pick(",2 ,3 ,4")), json!([9, 2])),
                (format!("set<string{}>", self.needed_bound()), json!(["b", "a"])),
                (format!("option<{}>", self.shape(1, below)), Value::Null),
            ];
            let flags = self.flags.iter().map(|(name, value)| (name.to_string(), value.clone()));
            return self.rng.choice(Vec::from_iter(flags.chain(leaves))).unwrap();
        }
        let (shape, value) = self.shape_with_value(depth - 1, below);
        match self.rng.u8(..9) {
            0 => (format!("option<{shape}>"), value),
            1 => (format!("list<{shape}{}>", self.needed_bound()), json!([value, value])),
            2 => (format!("map<i8, {shape}{}>", self.needed_bound()), json!({ "-1": value })),
            3 => (format!("array<{shape}, 40>"), vec![value; 40].into()),
            4 => (format!("tuple<{shape}>"), json!([value])),
            5 => (format!("list<{shape}, Vec>"), json!([value, value])),
            6 => (format!("map<i8, {shape}, S>"), json!({ "1": value, "-1": value })),
            7 => (format!("result<unit, {shape}>"), json!({ "Err": value })),
            _ => (format!("tuple<string, {shape}>"), json!(["", value])),
        }
    }
}
