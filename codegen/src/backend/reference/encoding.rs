//! Generating the section of REFERENCE.md that describes the wire format. It must say enough for
//! someone to write a codec from it.

use super::page::Page;
use crate::runtime::wire::Limits;

const SHAPES: [[&str; 2]; 21] = [
    ["`bool`", "One byte: 0 or 1. Any other is an error."],
    ["`u8`, `i8`", "One byte. An `i8` is in two's complement, with no zigzag."],
    ["`u16`, `u32`, `u64`, `u128`", "A varint."],
    [
        "`i16`, `i32`, `i64`, `i128`",
        "The zigzag of the number, as a varint of the same width: `2 * n` from zero up, and `-2 * n - 1` below \
         zero. So 0, -1, 1 and -2 become 0, 1, 2 and 3.",
    ],
    ["`usize`, `isize`", "As `u64` and `i64`. A reader refuses one that its target cannot hold."],
    [
        "`u16le`, `u16be` … `i128le`, `i128be`",
        "All the integer's bytes, little-endian or big-endian, in two's complement with no zigzag.",
    ],
    ["`nonzero`", "As its integer. Zero is an error."],
    [
        "`f32`, `f64`",
        "The four or eight bytes of IEEE 754, little-endian. Every bit pattern is a value.",
    ],
    [
        "`string`, `bytes`",
        "The number of bytes, then the bytes. A string that is not UTF-8 is an error.",
    ],
    [
        "`char`",
        "As a `string` of exactly one Unicode scalar value, so one to four bytes after their number. It is not \
         written as a code point.",
    ],
    ["`option`", "The byte 0, or the byte 1 and then the value. Any other first byte is an error."],
    ["`result`", "As an enum of `Ok` at index 0 and `Err` at 1, each with its value."],
    ["`list`, `set`, `map`", "The number of entries, then each entry; in a map, key before value."],
    [
        "A bound, as in `string<16>` or `list<u16, 4>`",
        "As without it. A greater number of bytes or entries is an error, even if some keys are repeats.",
    ],
    ["`unit`, or a unit struct", "Nothing."],
    ["An alias", "As the shape that it stands for."],
    ["`array`, `tuple`", "Each element, with no length."],
    [
        "A struct or tuple type",
        "The fields end to end, from first to last. An optional one is there like any other.",
    ],
    [
        "An enum",
        "The variant's index as a `u32` varint, then its fields. An index that no variant has is an error, \
         unless the enum has a fallback. Where a type says that the wire carries the value, that stands in \
         place of the index, as the integer named.",
    ],
    ["Flags", "As their integer. Bits that have no name are kept."],
    ["`pending`", "Not described yet. A message that arrives at one cannot be read."],
];

const VARINTS: [[&str; 3]; 4] =
    [["16", "3", "`03`"], ["32", "5", "`0f`"], ["64", "10", "`01`"], ["128", "19", "`03`"]];

pub fn write(page: &mut Page<'_>, limits: Option<Limits>) {
    page.block("## Encoding");
    page.block(
        "A payload's class says how to read it. A **schema** payload is one value of its shape, as postcard writes \
         it. A **packed** one is whole records end to end, with no count and no padding; their integers have their \
         full width, in two's complement, and all their numbers are little-endian. The contract does not say what \
         is in an **opaque** one.",
    );
    page.table(
        &["Shape", "Bytes in a schema payload"],
        SHAPES.map(|row| row.map(String::from).into()),
    );
    page.block(
        "A **varint** holds seven bits in each byte, lowest first, and sets the top bit of every byte but its last: \
         300 is `ac 02`. A number of bytes or entries is a 64-bit varint. Writers use the fewest bytes. Readers \
         also take padding, such as `80 00` for zero, within these limits:",
    );
    page.table(
        &["Bits", "Most bytes", "Greatest last byte at that length"],
        VARINTS.map(|row| row.map(String::from).into()),
    );
    page.block(
        "**Map order.** Writers sort the entries of a map or set by key, unless it has a bound, and repeat none. Readers take any order, and the last value of \
         a repeated key. Numbers and `char`s sort by value, `false` before `true`, and strings by their UTF-8 \
         bytes. An absent option comes first, and variants go by value, or else by index, and then by their fields. Anything else \
         sorts by its first part that differs, and after what it starts with.",
    );
    let limits = limits.map(|Limits { max_depth, max_input_bytes, .. }| {
        format!(
            " By default, readers also refuse more than {max_depth} levels of recursive types, and more than {} MiB.",
            max_input_bytes >> 20,
        )
    });
    page.block(format!(
        "**Trailing bytes** after a message are an error, unless its payload says that they are ignored. A message that ends early is always one.{} \
         Each wire size below is for the fewest bytes, in any format that is read.",
        limits.unwrap_or_default(),
    ));
    page.block(
        "On a released track, a `track` payload may gain variants at the end of an enum, but never a field. The \
         first field of an `envelope` payload is its `u16` format number, and a format that is not read is an \
         error. A field or variant is on the wire from the format that it is *added in*, and before the one that \
         it is *removed in*; a reader gives a field that the format lacks its default. *Optional* means that JSON \
         and RON may leave a field out, and get its default.",
    );
}
