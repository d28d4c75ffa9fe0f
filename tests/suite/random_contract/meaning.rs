//! Adds to a random contract what its values mean: flags, fallbacks, units, deprecations and the
//! defaults of tuples.

use serde_json::{Value, json};

use super::{ContractGenerator, FIELD_NAMES, TYPE_NAMES};

const FLAG_REPRS: &str =
    "u8 u16 u32 u64 u128 usize u16le u16be u32le u32be u64le u64be u128le u128be";
/// Names that the impls of a flags type already use, in one casing or another.
const TAKEN_FLAG_NAMES: &str = "all empty bits FLAGS NAMES ALL_NAMED Some None _5g";
const NUMBERS: &str = "u8 i16 u64 i128 f32 usize u32be nonzero<u8> option<f64> array<i8,2>";
/// Text of one line that a careless generator would take for code or markup.
const LINES: [&str; 9] =
    ["°C", "m/s²", "*/ [a] <T>", "\"\"\" \\", "`", "[`B`] {} ${x}", "# a | b", "``` x", "1. @see"];

impl ContractGenerator {
    fn line(&mut self) -> &'static str {
        LINES[self.rng.usize(..LINES.len())]
    }

    /// Returns the definition of the flags type at `index` of `self.types`.
    pub(super) fn flags(&mut self, index: usize) -> Value {
        let repr = self.pick(FLAG_REPRS);
        // A `usize` has 32 bits to name.
        let width = repr.trim_matches(char::is_alphabetic).parse().unwrap_or(32);
        let mut bits = vec![0, width - 1, self.rng.u32(2..width - 1)];
        self.rng.shuffle(&mut bits);
        let count = self.rng.usize(..3);
        let mut names = self.names(FIELD_NAMES, count);
        let taken = self.pick(TAKEN_FLAG_NAMES);
        names.retain(|name| *name != taken);
        names.push(taken);
        let flags = names.iter().zip(bits);
        let flags = flags.map(|(name, bit)| self.documented(json!({ "name": name, "bit": bit })));
        let mut def = json!({ "repr": repr, "flags": Value::from_iter(flags) });
        // Bit 1 never has a name.
        let value = json!([names[0], 2]);
        if self.one_in(3) {
            def["default"] = json!(names);
        }
        self.flags.push((self.types[index], value));
        def
    }

    /// Returns the definition of an enum with a fallback, and with no `repr`.
    pub(super) fn enum_with_fallback(&mut self) -> Value {
        let count = self.rng.usize(1..5);
        let names = self.names(TYPE_NAMES, count);
        json!({ "enum": names, "fallback": self.rng.choice(&names) })
    }

    pub(super) fn tuple_with_default(&mut self, below: usize) -> Value {
        let elements = (0..self.rng.usize(1..3)).map(|_| self.shape_with_value(1, below));
        let (shapes, mut values): (Vec<_>, Vec<_>) = elements.unzip();
        let default = if values.len() == 1 { values.remove(0) } else { values.into() };
        json!({ "tuple": shapes, "default": default })
    }

    /// Makes the shape under `key` of a field or alias a number, with units or a scale or both.
    pub(super) fn measured(&mut self, mut item: Value, key: &str) -> Value {
        item[key] = self.pick(NUMBERS).into();
        let choice = self.rng.u8(..3);
        if choice != 0 {
            item["units"] = self.line().into();
        }
        if choice != 1 {
            item["scale"] = json!(self.rng.choice([0.01, -2.0, 1e-30]));
        }
        item
    }

    pub(super) fn maybe_deprecated(&mut self, mut item: Value) -> Value {
        if self.one_in(6) {
            item["deprecated"] = self.line().into();
        }
        item
    }
}
