//! Generating REFERENCE.md, the page that describes a contract for people.

mod channels;
mod encoding;
mod page;
mod payloads;
mod registries;
mod ron;
mod services;
mod sizes;
mod types;

use self::page::Page;
use super::markdown::{code, text};
use crate::contract::{Checked, Status};
use crate::files::Files;
use crate::runtime::wire::Limits;

/// Adds REFERENCE.md to `files`. `limits` are the generated decoders' default limits on nesting
/// depth and memory, or `None` if they have no such limits. `header` is the two lines that mark the
/// file as generated.
pub fn emit(contract: &Checked, limits: Option<Limits>, header: &[String; 2], files: &mut Files) {
    let mut page = Page::new(contract);
    let item = &contract.item;
    let track = &contract.track;
    page.block(header.each_ref().map(|line| format!("<!-- {line} -->")).join("\n"));
    page.block(format!("# The {} contract", code(&item.name)));
    let status = match track.status {
        Status::Open => "open: anything in it may still change",
        Status::Released => "released: later versions on this track stay compatible",
    };
    page.block(format!(
        "Version {}, on track {}, which is {status}. The contract's fingerprint, a hash of what it \
         puts on the wire, is `{:#018x}`.",
        contract.version,
        text(&track.item.name),
        contract.fingerprint()
    ));
    page.doc(item);
    page.doc(&track.item);

    services::write(&mut page);
    channels::write(&mut page);
    encoding::write(&mut page, limits);
    payloads::write(&mut page);
    registries::write(&mut page);
    types::write(&mut page);
    files.insert("REFERENCE.md", page.finish());
}
