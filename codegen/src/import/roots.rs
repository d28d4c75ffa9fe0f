//! Chooses the payloads to import, and finds the Rust type of each in the user's crate.

use std::collections::BTreeMap;

use heck::ToKebabCase;

use super::crate_types::CrateTypes;
use super::document::{self, Document};
use super::error::ImportError;
use super::json_edit::text;
use super::names::sanitized;
use super::origin::{Origin, Owner};
use super::synthesized_type::{TypeSynthesizer, Unmatched};
use super::type_name::TypeName;
use crate::check::is_valid_name;
use crate::json::Json;

/// The types that the command line names.
#[derive(Default)]
pub struct Asked {
    /// Each is written as `[PAYLOAD=]TYPE`.
    pub types: Vec<String>,
    /// The binary in which to look for them.
    pub binary: Option<String>,
}

#[derive(Default)]
pub struct Roots {
    /// The Rust types that the import starts from, as source text with full paths, such as
    /// `app::net::Report`.
    pub types: Vec<String>,
    pub payloads: Vec<Root>,
    /// The postcard payloads that are skipped because their `origin` names another crate.
    pub foreign: Vec<String>,
    /// The postcard payloads that are skipped although the contract does not say that they are
    /// another crate's.
    pub unchecked: Vec<String>,
    /// The payloads whose `origin` names another crate, and whose types this one has by name.
    pub shared: Vec<String>,
}

/// A payload to import, and the Rust types that stand for it.
pub struct Root {
    pub payload: String,
    /// The index in [`Roots::types`] of the type of the whole payload.
    pub whole: usize,
    /// For a payload whose Rust type was built from its shape, such as `Vec<app::Mode>` from
    /// `list<Mode>`: maps each type name in the shape to its index in [`Roots::types`]. `None` for
    /// other payloads.
    pub parts: Option<BTreeMap<String, usize>>,
    /// The Rust type to write as the payload's `origin`, if the user asked for it with `--type`.
    pub origin: Option<String>,
}

fn request(message: String) -> ImportError {
    ImportError::Request(message)
}

fn listed(paths: &[String]) -> String {
    format!("`{}`", paths.join("`, `"))
}

impl Roots {
    /// Chooses the payloads to import: those in `asked`, and those of the contract `old` that
    /// belong to this crate.
    pub fn choose(
        asked: &Asked,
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

        let has_origins = own.iter().any(|(_, rust)| rust.contains("::"));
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
                roots.payloads.push(Root { payload: name, whole, parts: None, origin: None });
            } else if is_foreign && (has_origins || !asked.types.is_empty()) {
                // Do not look its types up by name, since a type of the same name in this crate
                // would be unrelated.
                roots.foreign.push(name);
            } else if !asked.types.is_empty() {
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
        if roots.payloads.is_empty() {
            let library = types.library;
            return Err(request(format!(
                "no payload of the contract is a type of `{library}`; name one with `import --type`"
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
        self.payloads.push(Root { payload, whole, parts: None, origin: Some(rust) });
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
            self.payloads.push(Root { payload: name.into(), whole, parts, origin: None });
        }
        Ok(has_types)
    }
}

/// Returns the name of the payload for each type in `asked`, with that type in full. `own` has the
/// same for the payloads of `old` that belong to this crate.
fn payloads_for(
    asked: &Asked,
    old: &Document<'_>,
    own: &[(&str, &str)],
    types: &CrateTypes<'_>,
) -> Result<Vec<(String, String)>, ImportError> {
    let binary = asked.binary.as_ref().map(|name| {
        types.binary(name).ok_or_else(|| {
            request(format!("`{}` has no binary called `{name}`", types.built.subject.name))
        })
    });
    let binary = binary.transpose()?;
    let asked =
        asked.types.iter().map(|it| parse(it, types, binary)).collect::<Result<Vec<_>, _>>()?;
    let plain: Vec<_> = asked.iter().map(|(_, rust)| name_for(rust, false)).collect();
    let mut payloads: Vec<(String, String)> = Vec::new();
    for ((given, rust), plain_name) in asked.iter().zip(&plain) {
        let known = own.iter().find(|(_, origin)| origin == rust).map(|(name, _)| *name);
        let payload = given.or(known).map(String::from).unwrap_or_else(|| {
            let mut others = asked.iter().zip(&plain).filter(|((_, other), _)| other != rust);
            let is_shared = others.any(|((given, _), name)| given.unwrap_or(name) == plain_name);
            name_for(rust, is_shared || own.iter().any(|(name, _)| name == plain_name))
        });
        if old.payload(&payload).is_some_and(|it| !document::is_schema(it)) {
            return Err(request(format!(
                "payload `{payload}` is not of class `schema`; write `--type OTHER=TYPE`"
            )));
        }
        match payloads.iter().find(|(known, _)| *known == payload) {
            None => payloads.push((payload, rust.clone())),
            Some((_, known)) if known == rust => {}
            Some(_) => {
                return Err(request(format!(
                    "two types would be the payload `{payload}`; write `--type PAYLOAD=TYPE`"
                )));
            }
        }
    }
    Ok(payloads)
}

/// Splits `[PAYLOAD=]TYPE` into the payload's name and the type with full paths.
fn parse<'a>(
    asked: &'a str,
    types: &CrateTypes<'_>,
    binary: Option<usize>,
) -> Result<(Option<&'a str>, String), ImportError> {
    let (payload, written) =
        asked.split_once('=').map_or((None, asked), |(name, it)| (Some(name.trim()), it));
    if let Some(name) = payload.filter(|name| !is_valid_name(name)) {
        return Err(request(format!(
            "`{name}` is no name for a payload: use ASCII letters and digits, with `_` or `-`"
        )));
    }
    let qualified = Origin::of(written, types, binary);
    let qualified = qualified.ok_or_else(|| {
        request(format!("`{written}` is no Rust type; write a path such as `net::Report`"))
    })?;
    match qualified.ambiguous {
        Some(paths) => Err(request(format!("`{written}` may be any of {}", listed(&paths)))),
        None => Ok((payload, qualified.rust)),
    }
}

fn name_for(rust: &str, with_module: bool) -> String {
    // `<app::Get as Endpoint>::Request` is named as `Get::Request` would be, with its module.
    if let Some(((owner, _), (_, name))) =
        rust.strip_prefix('<').and_then(|it| it.split_once(" as ").zip(it.rsplit_once("::")))
    {
        return name_for(&format!("{}::{name}", TypeName(owner).contract_name()), true);
    }
    let rust = TypeName(rust);
    let module = rust.path().rsplit("::").nth(1).filter(|_| with_module).unwrap_or_default();
    let name = format!("{} {}", module.trim_start_matches("r#"), rust.contract_name());
    sanitized(&name.to_kebab_case()).unwrap_or_else(|| "message".into())
}

fn explain(payload: &str, Unmatched(name, paths): Unmatched, library: &str) -> ImportError {
    let found = match &paths[..] {
        [] => format!("`{library}` has no type called `{name}`"),
        paths => format!("`{name}` may be any of {}", listed(paths)),
    };
    ImportError::Unmatched(format!(
        "payload `{payload}`: {found}; give its Rust type as its `origin`, or with `import --type {payload}=TYPE`"
    ))
}
