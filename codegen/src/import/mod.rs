//! From a crate's serde types to a contract.
//!
//! [`roots`] finds the type of each payload. The probe traces those, and [`describe`] makes a
//! [`draft`] of the trace and of what the crate's [`code`] adds. That gets its [`names`], [`merge`]
//! lays it over the contract that people have, and [`layout`] writes the result.

mod code;
mod describe;
mod document;
mod draft;
mod error;
mod inexpressible;
mod layout;
mod merge;
mod names;
mod object;
mod outcome;
mod quirks;
mod roots;
mod rust_type;
mod shape_editing;
mod stand_in;
mod type_path;

use std::path::Path;

use self::code::Code;
use self::document::{Document, member_names};
use self::draft::{Body, Entry};
pub use self::error::ImportError;
pub use self::layout::lay_out;
pub use self::names::folded;
use self::object::Object;
pub use self::outcome::{Imported, Probed};
pub use self::quirks::Quirks;
use self::roots::Roots;
use self::type_path::Exports;
use crate::inspect::on_stack_of;
use crate::json::Json;
use crate::load::Loaded;
use crate::model::FORMAT;
use crate::probe::{Built, Subject};

/// Types are described, and their source parsed, by recursion. A contract's limits come later.
const STACK: usize = 256 << 20;

/// Imports the types that are `asked` for, and the payloads of `old` that are the crate's.
///
/// `path` is only for messages.
pub fn import<'b>(
    built: &'b Built,
    old: Option<&Json>,
    asked: &[String],
    path: &Path,
) -> Result<Imported<'b>, ImportError> {
    let blank = blank(&built.subject);
    let name = &format!("{} as imported", path.display());
    on_stack_of(STACK, || import_here(built, old.unwrap_or(&blank), &blank, asked, name))?
}

fn import_here<'b>(
    built: &'b Built,
    old: &Json,
    blank: &Json,
    asked: &[String],
    name: &str,
) -> Result<Imported<'b>, ImportError> {
    let old = Document::new(old);
    let code = Code::new(&built.libraries);
    let subject = &built.subject;
    // Cargo reports a library after all that it depends on, which may have its name.
    let exports = Exports::new(&subject.library, code.roots(&subject.library).last());
    let roots = Roots::choose(asked, &old, &exports)?;
    let probe = built.probe(&roots.types)?;
    let trace = probe.trace(describe::hints(&code))?;

    let is_excused = |name: &str| old.pending.contains_key(name);
    let (mut draft, mut remarks) = describe::describe(&trace, &code, &is_excused);
    if !remarks.errors.is_empty() {
        return Err(ImportError::Unreadable(remarks.errors));
    }
    if let Some(word) = names::hidden_shape(&mut draft, &old) {
        let advice =
            format!("rename the contract's type `{word}`, since the crate needs that shape");
        return Err(ImportError::Request(advice));
    }
    names::assign(&mut draft, &old, taken_by_others(&old, &roots));

    let attempt = |draft: &_, drops_defaults| {
        let merged = merge::merge(&old, draft, &roots, &subject.name, drops_defaults);
        let loaded = Loaded::from_bytes(name.into(), lay_out(&merged.json).as_bytes());
        loaded.map(|loaded| (merged, loaded))
    };
    // Something is given up only if the contract would not pass with it.
    let result = attempt(&draft, false).or_else(|_| {
        inexpressible::leave_pending(&mut draft, &mut remarks, blank, &roots);
        attempt(&draft, false).or_else(|_| attempt(&draft, true))
    });
    let (merged, loaded) = result.map_err(ImportError::Faulty)?;
    Ok(Imported::new(probe, trace, roots, &draft, remarks, merged, loaded))
}

/// The protocol of a crate that exists is most likely in use, so its track starts as released.
fn blank(subject: &Subject) -> Json {
    let name = names::cleaned(&subject.name).unwrap_or_else(|| "protocol".into());
    let track = Object::from_iter([("id", "1".into()), ("status", "released".into())]);
    Json::from(Object::from_iter([
        ("format", object::number(FORMAT)),
        ("name", Json::String(name)),
        ("version", Json::String(subject.version.to_string())),
        ("track", track.into()),
    ]))
}

/// Whether the contract has another type of some name, which only other crates' payloads hold.
fn taken_by_others<'a>(old: &'a Document<'_>, roots: &Roots) -> impl Fn(&str, &Entry) -> bool + 'a {
    let ours = old.reach(roots.payloads.iter().filter_map(|root| old.payload(&root.payload)));
    let theirs = old.reach(roots.foreign.iter().filter_map(|name| old.payload(name)));
    move |name, entry| {
        let is_type = !matches!(entry.body, Body::Pending(_) | Body::Constant(_));
        let is_theirs = is_type && theirs.types.contains(name) && !ours.types.contains(name);
        is_theirs
            && old.types.get(name).is_some_and(|def| member_names(def) != entry.body.member_names())
    }
}
