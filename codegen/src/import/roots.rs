//! Chooses the payloads to import, and finds the Rust type of each in the user's crate.

use std::collections::BTreeMap;

use super::asked::{Asked, listed, payloads_for};
use super::crate_types::CrateTypes;
use super::document::{self, Document};
use super::error::ImportError;
use super::json_edit::text;
use super::origin::{Origin, Owner};
use super::synthesized_type::{TypeSynthesizer, Unmatched};
use crate::json::Json;

#[derive(Default)]
pub struct Roots {
    /// The Rust types that the import starts from, as source text with full paths, such as
    /// `app::net::Report`. The probe has these first, and then the messages of the crate's tables.
    pub types: Vec<String>,
    pub payloads: Vec<Root>,
    /// The postcard payloads that are skipped because their `origin` names another crate.
    pub foreign: Vec<String>,
    /// The postcard payloads that are skipped although the contract does not say that they are
    /// another crate's.
    pub unchecked: Vec<String>,
    /// The payloads whose `origin` names another crate, and whose types this one has by name.
    pub shared: Vec<String>,
    /// The name and JSON of each service that is imported from the crate's tables.
    pub services: Vec<(String, Json)>,
    /// The services that are not this crate's.
    pub other_services: Vec<String>,
    /// The skipped services that may describe tables of this crate which no other service has.
    pub unchecked_services: Vec<String>,
    /// Warnings about the tables that no service is imported from, fully formatted for display.
    pub table_warnings: Vec<String>,
    /// A message about each topic that is left out because nothing gives its direction.
    pub undirected: Vec<String>,
}

/// A payload to import, and the Rust types that stand for it.
pub struct Root {
    pub payload: String,
    /// The index among the probe's types of the type of the whole payload.
    pub whole: usize,
    /// For a payload whose Rust type was built from its shape, such as `Vec<app::Mode>` from
    /// `list<Mode>`: maps each type name in the shape to its index in [`Roots::types`]. `None` for
    /// other payloads.
    pub parts: Option<BTreeMap<String, usize>>,
    /// The Rust type to write as the payload's `origin`, if the user asked for it with `--type`.
    pub origin: Option<String>,
    /// Whether this is a message or header of a service, and so is not listed under `payloads`.
    pub is_of_a_service: bool,
}

impl Roots {
    /// Chooses the payloads to import: those in `asked`, and those of the contract `old` that
    /// belong to this crate. `from_tables` names the services that the crate's tables supply.
    pub fn choose(
        asked: &Asked,
        from_tables: &[&str],
        old: &Document<'_>,
        types: &CrateTypes<'_>,
    ) -> Result<Self, ImportError> {
        let mut roots = Self::default();
        let schemas = old.payloads().into_iter().filter(|(_, it)| document::is_schema(it));
        let schemas = schemas.map(|(name, payload)| {
            (name, payload, text(payload, "origin").and_then(|it| Origin::of(it, types, None)))
        });
        let schemas: Vec<_> = schemas.collect();
        let own = schemas.iter().filter_map(|(name, _, origin)| {
            Some((*name, origin.as_ref().filter(|it| it.owner == Owner::ThisCrate)?.rust.as_str()))
        });
        let own: Vec<_> = own.collect();
        let mut asked_for = payloads_for(asked, old, &own, types)?;

        let has_origins =
            !from_tables.is_empty() || own.iter().any(|(_, rust)| rust.contains("::"));
        let is_asking = !asked.types.is_empty() || !asked.services.is_empty();
        for (name, payload, origin) in &schemas {
            // The payloads go in the contract's order, whichever were asked for, since the order
            // decides between types that would have the same name.
            if let Some(position) = asked_for.iter().position(|(payload, _)| payload == name) {
                roots.add_asked(asked_for.remove(position));
                continue;
            }
            let name = String::from(*name);
            // An `origin` may be free text, such as a path with a remark after it.
            let is_foreign = match origin {
                Some(origin) => origin.owner == Owner::AnotherCrate,
                None => text(payload, "origin").is_some_and(|it| it.contains("::")),
            };
            if let Some(origin) = origin.as_ref().filter(|it| it.owner == Owner::ThisCrate) {
                if let Some(paths) = &origin.ambiguous {
                    return Err(explain(
                        &name,
                        Unmatched(origin.rust.clone(), paths.clone()),
                        types.library,
                    ));
                }
                let whole = roots.position(origin.rust.clone());
                roots.add(name, whole, None, None);
            } else if is_foreign && (has_origins || is_asking) {
                // Do not look its types up by name, since a type of the same name in this crate
                // would be unrelated.
                roots.foreign.push(name);
            } else if is_asking {
                roots.unchecked.push(name);
            } else {
                match roots.add_by_names(&name, payload, old, types) {
                    Ok(true) => roots.shared.extend(is_foreign.then_some(name)),
                    _ if is_foreign => roots.foreign.push(name),
                    Ok(false) => roots.unchecked.push(name),
                    Err(unmatched) => return Err(explain(&name, unmatched, types.library)),
                }
            }
        }
        asked_for.into_iter().for_each(|it| roots.add_asked(it));
        for (name, service) in old.services().into_iter().filter(|it| !from_tables.contains(&it.0))
        {
            let origin = text(service, "origin").and_then(|origin| origin.split("::").next());
            if origin == Some(types.library) {
                roots.add_hand_written_service(name, service, old, types)?;
            } else {
                roots.other_services.push(name.into());
            }
        }
        if roots.payloads.is_empty() && from_tables.is_empty() {
            let library = types.library;
            return Err(ImportError::Request(format!(
                "no payload of the contract is a type of `{library}`; name one with `import --type`, \
                 or name its postcard-rpc service with `import --service`"
            )));
        }
        Ok(roots)
    }

    /// Returns the index of `rust` in `types`, adding it if it is new.
    fn position(&mut self, rust: String) -> usize {
        self.types.iter().position(|known| *known == rust).unwrap_or_else(|| {
            self.types.push(rust);
            self.types.len() - 1
        })
    }

    fn add_asked(&mut self, (payload, rust): (String, String)) {
        let whole = self.position(rust.clone());
        self.add(payload, whole, None, Some(rust));
    }

    fn add(
        &mut self,
        payload: String,
        whole: usize,
        parts: Option<BTreeMap<String, usize>>,
        origin: Option<String>,
    ) {
        self.payloads.push(Root { payload, whole, parts, origin, is_of_a_service: false });
    }

    /// Adds the messages of a service that has a header of its own, by the names in their shapes.
    fn add_hand_written_service(
        &mut self,
        name: &str,
        service: &Json,
        old: &Document<'_>,
        types: &CrateTypes<'_>,
    ) -> Result<(), ImportError> {
        let of_payloads = old.reach(self.payloads.iter().filter_map(|it| old.payload(&it.payload)));
        let first = self.payloads.len();
        for (payload, shape) in document::service_messages(name, service) {
            match self.add_by_names(&payload, &shape, old, types) {
                // A crate may write the header with no type for it. A type such as `PageU8` has no
                // name in the crate, and is imported with the payload that holds it.
                Err(Unmatched(held, _))
                    if payload.ends_with(".header") || of_payloads.types.contains(&held) => {}
                Err(Unmatched(held, paths)) => {
                    let found = why_unmatched(&held, &paths, types.library);
                    return Err(ImportError::Unmatched(format!(
                        "service `{name}`: {found}; change the name in the service, or import that \
                         type with `--type`"
                    )));
                }
                Ok(_) => {}
            }
        }
        self.payloads[first..].iter_mut().for_each(|root| root.is_of_a_service = true);
        Ok(())
    }

    /// Adds a payload whose `origin` key names no Rust type in the crate. Builds a Rust type from
    /// its shape instead, such as `Vec<app::Mode>` from `list<Mode>`, by looking up each type name
    /// in the crate. Returns `false` if the shape, such as `list<u8>`, names none of its types.
    fn add_by_names(
        &mut self,
        name: &str,
        payload: &Json,
        document: &Document<'_>,
        types: &CrateTypes<'_>,
    ) -> Result<bool, Unmatched> {
        let Some(shape) = document::shape_of_payload(payload) else { return Ok(false) };
        let mut synthesizer = TypeSynthesizer { document, types, parts: Vec::new() };
        let rust = synthesizer.of(&shape, 0)?;
        let has_types = !synthesizer.parts.is_empty();
        if has_types {
            let parts =
                synthesizer.parts.into_iter().map(|(name, rust)| (name, self.position(rust)));
            let parts = Some(parts.collect());
            let whole = self.position(rust);
            self.add(name.into(), whole, parts, None);
        }
        Ok(has_types)
    }
}

fn why_unmatched(name: &str, paths: &[String], library: &str) -> String {
    match paths {
        [] => format!("`{library}` has no type called `{name}`"),
        paths => format!("`{name}` may be any of {}", listed(paths)),
    }
}

fn explain(payload: &str, Unmatched(name, paths): Unmatched, library: &str) -> ImportError {
    let found = why_unmatched(&name, &paths, library);
    ImportError::Unmatched(format!(
        "payload `{payload}`: {found}; give its Rust type as its `origin`, or with `import --type {payload}=TYPE`"
    ))
}
