//! Derives a contract from the serde types of a crate.
//!
//! [`roots`] finds the Rust type of each payload. The probe, a program that is built against the
//! crate, then runs the serde impls of those types and records their calls ([`tracing`]).
//! [`describe`] turns that record into a [`draft`] of the contract's definitions, with help from
//! the [`crate_source`]. [`names`] names the definitions, [`merge`] merges them into the existing
//! contract, and [`json_layout`] formats the result.
//!
//! For a postcard-rpc service, [`rpc_tables`] finds the rows, [`rpc_members`] makes them calls and
//! topics, and [`rpc_pins`] leaves a pin on just the keys that the merged shapes do not give.

mod asked;
mod crate_source;
mod crate_types;
mod custom_behavior;
mod dependency_types;
mod describe;
mod document;
mod draft;
mod error;
mod feature_record;
mod imported;
mod inexpressible;
mod json_edit;
mod json_layout;
mod measure;
mod merge;
mod names;
mod one_way;
mod origin;
mod placement;
mod roots;
mod rpc_members;
mod rpc_pins;
mod rpc_standard;
mod rpc_tables;
mod shape_editing;
mod synthesized_type;
mod tracing;
mod type_name;
mod type_paths;

use std::path::Path;

pub use self::asked::Asked;
use self::crate_source::CrateSources;
use self::crate_types::CrateTypes;
pub use self::custom_behavior::CustomBehavior;
use self::document::{Document, member_names};
use self::draft::{Entry, EntryBody};
pub use self::error::ImportError;
pub use self::feature_record::{Basis, FeatureRecord};
pub use self::imported::{Imported, ProbedPayload};
pub use self::json_edit::{Object, number};
pub use self::json_layout::lay_out;
pub use self::names::{SHADOWABLE_KEYWORDS, first_free, normalized, sanitized};
use self::roots::Roots;
use self::rpc_pins::ServiceRemarks;
pub use self::rpc_standard::standard_messages;
use self::rpc_tables::Tables;
use crate::inspect::on_stack_of;
use crate::json::Json;
use crate::load::Loaded;
use crate::model::FORMAT;
use crate::probe::{Built, Subject};

/// The stack size for an import. Parsing Rust source and converting nested types both recurse, and
/// they run before a contract's nesting limits are checked.
const STACK: usize = 256 << 20;

/// Imports the types and services in `asked`, and the payloads and services of the existing
/// contract `old` that belong to this crate.
///
/// `path` is used only in messages.
pub fn import<'b>(
    built: &'b Built,
    old: Option<&Json>,
    asked: &Asked,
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
    asked: &Asked,
    name: &str,
) -> Result<Imported<'b>, ImportError> {
    let old = Document::new(old);
    let sources = CrateSources::new(built.libraries());
    let subject = &built.subject;
    let types = CrateTypes::new(built, &sources);
    let tables = Tables::find(&types);
    let services = tables.services(asked, &old)?;
    let service_names: Vec<_> = services.iter().map(|service| &*service.name).collect();
    let mut roots = Roots::choose(asked, &service_names, &old, &types)?;
    roots.unchecked_services = tables.unchecked_services(&services, &old);
    roots.table_warnings = tables.warnings(&services);
    let rows: Vec<_> = services.iter().flat_map(|service| &service.rows).collect();
    let (probe, trace) = tracing::trace(built, &roots.types, &rows, &types, &sources)?;
    let mut next_root = roots.types.len();
    for service in &services {
        rpc_members::add_service(&mut roots, service, &old, &trace, &mut next_root)?;
    }

    let is_listed_as_pending = |name: &str| old.pending.contains_key(name);
    let markers: Vec<_> = rows.iter().map(|row| row.marker()).collect();
    let (mut draft, mut remarks) =
        describe::describe(&trace, &markers, &sources, &is_listed_as_pending);
    if !remarks.errors.is_empty() {
        return Err(ImportError::Unreadable(remarks.errors));
    }
    if let Some(word) = names::shadowed_keyword(&mut draft, &old) {
        let advice =
            format!("rename the contract's type `{word}`, since the crate needs that shape");
        return Err(ImportError::Request(advice));
    }
    names::assign(&mut draft, &old, taken_by_others(&old, &roots));

    let load = |json: &Json| Loaded::from_bytes(name.into(), lay_out(json).as_bytes());
    let attempt = |draft: &_, drops_defaults| {
        let merged = merge::merge(&old, draft, &roots, &subject.name, drops_defaults);
        load(&merged.json).map(|loaded| (merged, loaded))
    };
    // If the merged contract fails validation, replace the rejected shapes with placeholders
    // (pending parts) and retry. If it still fails, also drop the defaults of fields whose shape
    // changed.
    let result = attempt(&draft, false).or_else(|_| {
        inexpressible::leave_pending(&mut draft, &mut remarks, blank, &roots);
        attempt(&draft, false).or_else(|_| attempt(&draft, true))
    });
    let (merged, mut loaded) = result.map_err(ImportError::Faulty)?;

    let mut of_services = ServiceRemarks::default();
    if !services.is_empty() {
        let contract = &loaded.checked;
        let json = rpc_pins::finish(&merged.json, contract, &service_names, &old, &mut of_services);
        loaded = load(&json).map_err(ImportError::Faulty)?;
    }
    let imported = Imported::new(probe, trace, roots, &draft, remarks, merged, loaded);
    Ok(imported.with_service_remarks(of_services))
}

/// Returns a contract with no payloads, for a first import of the crate `subject`.
fn blank(subject: &Subject) -> Json {
    let name = names::sanitized(&subject.name).unwrap_or_else(|| "protocol".into());
    blank_contract(&name, &subject.version.to_string()).into()
}

/// Returns the keys that every contract has. Its `track` has the status `released`, which makes
/// `compat` reject breaking changes, since a protocol that is imported is probably in use.
pub fn blank_contract(name: &str, version: &str) -> Object {
    let track = Object::from_iter([("id", "1".into()), ("status", "released".into())]);
    Object::from_iter([
        ("format", json_edit::number(FORMAT)),
        ("name", name.into()),
        ("version", version.into()),
        ("track", track.into()),
    ])
}

/// Returns a predicate that says whether a name is unavailable to an imported type. A name is
/// unavailable if the contract `old` has a type of that name with different members, and only the
/// payloads and services of others use that type.
fn taken_by_others<'a>(old: &'a Document<'_>, roots: &Roots) -> impl Fn(&str, &Entry) -> bool + 'a {
    let services = |are_others: bool| {
        let all = old.services().into_iter();
        let is_other = |name: &str| roots.other_services.iter().any(|other| other == name);
        all.filter(move |(name, _)| is_other(name) == are_others).map(|(_, service)| service)
    };
    let ours = roots.payloads.iter().filter_map(|root| old.payload(&root.payload));
    let ours = old.reach(ours.chain(services(false)));
    let theirs = roots.foreign.iter().chain(&roots.unchecked).filter_map(|name| old.payload(name));
    let theirs = old.reach(theirs.chain(services(true)));
    move |name, entry| {
        let is_type = !matches!(entry.body, EntryBody::Pending(_) | EntryBody::Constant(_));
        let is_theirs = is_type && theirs.types.contains(name) && !ours.types.contains(name);
        is_theirs
            && old.types.get(name).is_some_and(|def| member_names(def) != entry.body.member_names())
    }
}
