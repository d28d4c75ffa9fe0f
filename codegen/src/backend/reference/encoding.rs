//! Generating the section of REFERENCE.md that describes the wire format. It must say enough for
//! someone to write a codec from it.

use super::page::Page;
use crate::runtime::wire::Limits;

const SHAPES: [[&str; 2]; 21] = [
    ["`bool`", "One byte: 0 or 1. Any other byte is an error."],
    ["`u8`, `i8`", "One byte. An `i8` is in two's complement, with no zigzag."],
    ["`u16`, `u32`, `u64`, `u128`", "A varint."],
    [
        "`i16`, `i32`, `i64`, `i128`",
        "A zigzag-encoded varint: the number `n` is written as `2 * n`, or as `-2 * n - 1` if it \
         is negative. So 0, -1, 1 and -2 become 0, 1, 2 and 3.",
    ],
    [
        "`usize`, `isize`",
        "The same as `u64` and `i64`. A reader refuses a value that is too large for its platform.",
    ],
    [
        "`u16le`, `u16be` … `i128le`, `i128be`",
        "All the integer's bytes, little-endian or big-endian, in two's complement with no zigzag.",
    ],
    ["`nonzero`", "The same as the plain integer. Zero is an error."],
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
        "A `string` of exactly one Unicode scalar value: the length, then one to four bytes of \
         UTF-8. It is not written as a code point.",
    ],
    ["`option`", "The byte 0, or the byte 1 and then the value. Any other first byte is an error."],
    ["`result`", "The same as an enum with `Ok` at index 0 and `Err` at index 1."],
    ["`list`, `set`, `map`", "The number of entries, then each entry; in a map, key before value."],
    [
        "A bound, as in `string<16>` or `list<u16, 4>`",
        "The same as the shape without the bound. More bytes or entries than the bound is an \
         error. In a map or set, a repeated key counts each time.",
    ],
    ["`unit`, or a unit struct", "Nothing."],
    ["An alias", "The same as the shape that it stands for."],
    ["`array`, `tuple`", "Each element, with no length."],
    [
        "A struct or tuple type",
        "Each field in order, with nothing between them. Every field is written, even one that is \
         marked optional.",
    ],
    [
        "An enum",
        "The variant's index as a `u32` varint, then its fields. An unknown index is an error, \
         unless the enum names a fallback variant to read it as. Some enums give each variant a \
         number, called its value, and write that instead of the index. Their sections below say \
         so, and give the integer type.",
    ],
    ["Flags", "The integer that holds the flags. Bits that have no name are kept."],
    ["`pending`", "Not described yet. A message that contains a pending part cannot be read."],
];

const VARINTS: [[&str; 3]; 4] =
    [["16", "3", "`03`"], ["32", "5", "`0f`"], ["64", "10", "`01`"], ["128", "19", "`03`"]];

pub fn write(page: &mut Page<'_>, limits: Option<Limits>) {
    page.block("## Encoding");
    page.block(
        "A payload is a named kind of message. There are three classes of payload. A **schema** \
         payload is one postcard-encoded value. A **packed** payload is a series of fixed-size \
         records, with no count and no padding. Every number in a record is little-endian, and \
         every integer has its full width, in two's complement. An **opaque** payload is bytes \
         that the contract does not describe.",
    );
    page.table(
        &["Shape", "Bytes in a schema payload"],
        SHAPES.map(|row| row.map(String::from).into()),
    );
    page.block(
        "A **varint** holds seven bits in each byte, lowest first, and sets the top bit of every \
         byte but its last: 300 is `ac 02`. The length of a string or collection is a 64-bit \
         varint. Writers use the fewest bytes. Readers also accept a padded varint, such as `80 \
         00` for zero, within these limits:",
    );
    page.table(
        &["Bits", "Maximum length", "Maximum value of the last byte at that length"],
        VARINTS.map(|row| row.map(String::from).into()),
    );
    page.block(
        "**Map order.** Writers never repeat a key, and they sort the entries of a map or set by \
         key. If the map or set has a bound, they keep its insertion order instead. Readers accept \
         any order, and keep the last value of a repeated key. Numbers and `char`s sort by value, \
         `false` before `true`, and strings by their UTF-8 bytes. An absent option sorts before a \
         present one. Variants sort by their value if they have one, or else by their index, and \
         then by their fields. Structs, tuples and collections sort lexicographically: `[1]` comes \
         before `[1, 0]`, which comes before `[2]`.",
    );
    let limits = limits.map(|Limits { max_depth, max_input_bytes, .. }| {
        format!(
            " By default, readers also refuse more than {max_depth} levels of recursive types, and \
             a message of more than {} MiB.",
            max_input_bytes >> 20,
        )
    });
    page.block(format!(
        "**Trailing bytes** after a message are an error, unless its payload says that they are \
         ignored. A message that ends early is always an error.{} The wire sizes below assume \
         varints with no padding, and cover every supported format.",
        limits.unwrap_or_default(),
    ));
    page.block(
        "**Versioning.** A track is a series of compatible releases. Once it is released, a \
         payload with `track` versioning can gain variants at the end of an enum, but it can never \
         gain a field. A payload with `envelope` versioning starts with a `u16` format number, \
         which says which fields and variants the message has. A number outside the supported \
         range is an error. For example, a field that is *added in* format 2 and *removed in* \
         format 4 is on the wire in formats 2 and 3. In any other format, a reader gives that \
         field its default.\n\n*Optional* means that JSON and RON may leave a field out, and the \
         field then gets its default.",
    );
}
