//! Describing a CRC to the runtime, whose register always shifts right.

use super::context::Context;
use super::syntax::{block, braces};
use crate::contract::Crc;

/// The name of the constant that describes `crc`, such as `motor_crc_16_modbus`.
pub fn name(context: &Context<'_>, crc: &Crc) -> String {
    context.name(&crc.name.to_lowercase())
}

/// Returns the definitions of the constant that describes `crc`, and of its table.
pub fn define(context: &Context<'_>, crc: &Crc) -> String {
    let crc::Algorithm { width, poly, init, refin, refout, xorout, .. } = crc.algorithm;
    let reversed = |bits: u128| bits.reverse_bits() >> (128 - width);
    let words = |bits: u128, count: u8| {
        (0..count).map(move |word| format!("{:#010x}", bits >> (32 * word) & u128::from(u32::MAX)))
    };
    let shift_out =
        |register: u128, _| register >> 1 ^ if register & 1 == 1 { reversed(poly) } else { 0 };
    let rows =
        (0..16).flat_map(|low_bits| words((0..4).fold(low_bits, shift_out), width.div_ceil(32)));
    let name = name(context, crc);
    let members = [
        format!(".table = {name}_table,"),
        format!(".initial = {},", braces(words(reversed(init), 3))),
        format!(".final_xor = {},", braces(words(xorout, 3))),
        format!(".width = {width},"),
        format!(".length = {},", crc.length),
        format!(".reverses_input = {},", !refin),
        format!(".reverses_result = {},", !refout),
    ];
    let description = block(&format!("static const {} {name} =", context.name("crc")), &members);
    format!("static const uint32_t {name}_table[] = {};\n{description};", braces(rows))
}
