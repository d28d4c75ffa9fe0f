//! Reading and writing integers, whose type on the wire may be narrower than their type in memory.

use super::context::Context;
use super::syntax::{Place, number};
use crate::contract::{Int, IntKind};

const U64: Int = Int::new(false, 64);
const I64: Int = Int::new(true, 64);

/// The end of the name of the runtime's function for `wire`, and the integer that it takes or gives.
/// A fixed-width integer has the same bits whatever its sign, so it needs only an unsigned function.
fn runtime_function(wire: Int) -> (String, Int) {
    if wire.is_fixed() {
        let unsigned = Int { signed: false, nonzero: false, ..wire };
        (unsigned.to_string(), unsigned.usual())
    } else {
        (wire.usual().to_string(), wire.usual())
    }
}

impl Context<'_> {
    /// Returns an expression that reads a `wire`, and has the type of `wire.usual()`.
    pub fn read_wire_int(&self, wire: Int) -> String {
        let (suffix, given) = runtime_function(wire);
        self.convert(self.call(&format!("read_{suffix}"), &[&"reader"]), given, wire.usual())
    }

    /// Returns a statement that writes `value`, which has the type of `wire.usual()`.
    pub fn write_wire_int(&self, wire: Int, value: String) -> String {
        let (suffix, taken) = runtime_function(wire);
        let value = self.convert(value, wire.usual(), taken);
        self.statement(&format!("write_{suffix}"), &[&"writer", &value])
    }

    pub fn read_int(&self, wire: Int, held: Int, place: &Place) -> Vec<String> {
        let is_size = held.kind == IntKind::Size;
        let mut value = self.convert(self.read_wire_int(wire), wire.usual(), held.usual());
        if is_size {
            let narrow = if held.signed { "narrow_isize" } else { "narrow_usize" };
            value = self.call(narrow, &[&"reader", &value]);
        }
        let mark = (is_size || wire.nonzero).then(|| self.statement("reader_mark", &[&"reader"]));
        let check = wire.nonzero.then(|| {
            let error = self.error("UNEXPECTED_ZERO");
            self.statement("reader_require", &[&"reader", &is_nonzero(held, place), &error])
        });
        mark.into_iter().chain([format!("{place} = {value};")]).chain(check).collect()
    }

    pub fn write_int(&self, wire: Int, held: Int, place: &Place) -> Vec<String> {
        let check = wire.nonzero.then(|| {
            let error =
                self.error(if held.nonzero { "UNEXPECTED_ZERO" } else { "VALUE_NOT_IN_FORMAT" });
            self.statement("writer_require", &[&"writer", &is_nonzero(held, place), &error])
        });
        let value = self.narrow(place.to_string(), held.usual(), wire.usual());
        check.into_iter().chain([self.write_wire_int(wire, value)]).collect()
    }

    /// Converts `value` to the narrower integer of an older format. The expression makes the writer
    /// fail if the value does not fit.
    fn narrow(&self, value: String, from: Int, to: Int) -> String {
        if from == to {
            return value;
        }
        if from.bits == 128 {
            // Only a `u64` has values that an `i64` lacks.
            let (value, from) = if from.signed && to != U64 {
                (self.call("fit_i128", &[&"writer", &value]), I64)
            } else {
                let bits = self.convert(value, from, Int::new(false, 128));
                (self.call("fit_u128", &[&"writer", &bits]), U64)
            };
            return self.narrow(value, from, to);
        }
        let [min, max] = [to.min(), to.max().cast_signed()].map(number);
        let checked = match from.signed {
            true => self.call("fit_signed", &[&"writer", &value, &min, &max]),
            false => self.call("fit_unsigned", &[&"writer", &value, &max]),
        };
        format!("({}){checked}", self.int_type(to))
    }

    /// Converts `value` to an integer that is wider, or that has the same bits and another sign.
    fn convert(&self, value: String, from: Int, to: Int) -> String {
        let function = |from: Int| format!("{to}_of_{from}");
        match (from.bits, to.bits) {
            _ if from == to => value,
            (_, ..=64) => format!("({}){value}", self.int_type(to)),
            (128, _) => self.call(&function(from), &[&value]),
            _ if from.signed == to.signed => {
                self.call(&function(Int { bits: 64, ..from }), &[&value])
            }
            _ => {
                let wide = Int { bits: 128, ..from };
                self.convert(self.convert(value, from, wide), wide, to)
            }
        }
    }
}

fn is_nonzero(int: Int, place: &Place) -> String {
    match int.bits {
        128 => format!("{} != 0 || {} != 0", place.member("low"), place.member("high")),
        _ => format!("{place} != 0"),
    }
}
