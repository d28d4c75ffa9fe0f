//! REFERENCE.md: the contract as a page to read.

mod page;
mod payloads;
mod registries;
mod ron;
mod types;

use self::page::Page;
use super::markdown::{code, text};
use crate::contract::{Checked, Status};
use crate::files::Files;

const ENCODING: [[&str; 2]; 10] = [
    ["`bool`, `u8`, `i8`", "One byte. A `bool` is 0 or 1."],
    [
        "Wider integers",
        "A varint: seven bits a byte, lowest first. Signed numbers are zigzag-encoded first.",
    ],
    ["`f32`, `f64`", "Four or eight bytes, little-endian."],
    [
        "`string`, `char`, `bytes`",
        "The number of bytes as a varint, then the bytes. Text is UTF-8.",
    ],
    ["`option`", "The byte 0, or the byte 1 and then the value."],
    [
        "`list`, `map`",
        "The number of entries as a varint, then each entry; in a map, key before value.",
    ],
    ["`array`, `tuple`", "Each element, with no length."],
    [
        "A struct",
        "The fields end to end, from first to last. An optional one is there like any other.",
    ],
    ["An enum", "A varint that picks the variant by its index, and that variant's fields."],
    ["`pending`", "Not described yet. A message that arrives at one cannot be read."],
];

pub fn emit(contract: &Checked, header: &[String; 2], files: &mut Files) {
    let mut page = Page::new(contract);
    let (item, track) = (&contract.item, &contract.track);
    page.block(header.each_ref().map(|line| format!("<!-- {line} -->")).join("\n"));
    page.block(format!("# The {} contract", code(&item.name)));
    let status = match track.status {
        Status::Open => "open: anything in it may still change",
        Status::Released => "released: its messages keep their meaning",
    };
    page.block(format!(
        "Version {}, on track {}, which is {status}.",
        contract.version,
        text(&track.item.name)
    ));
    page.doc(item);
    page.doc(&track.item);

    page.block("## Encoding");
    page.block(
        "A payload's class says how to read it. Decode a **schema** payload with postcard, as one value of its shape. \
         Cut a **packed** one into records of one size, whose numbers are little-endian. The contract does not say \
         what is in an **opaque** one.",
    );
    page.table(
        &["Shape", "Bytes in a schema payload"],
        ENCODING.map(|row| row.map(String::from).into()),
    );
    page.block(
        "On a released track, a `track` payload may gain variants at the end of an enum, but never a field. An \
         `envelope` payload starts with a `u16` format number, and a reader migrates older formats to its own. \
         *Optional* means that JSON and RON may leave a field out, and get its default.",
    );
    payloads::write(&mut page);
    registries::write(&mut page);
    types::write(&mut page);
    files.insert("REFERENCE.md", page.finish());
}
