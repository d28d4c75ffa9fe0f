//! Chooses the payloads to import, and finds the Rust type of each in the user's crate.

use std::collections::BTreeMap;

use heck::ToKebabCase;

use super::document::{self, Document};
use super::error::ImportError;
use super::exports::Exports;
use super::json_edit::text;
use super::names::sanitized;
use super::synthesized_type::{TypeSynthesizer, Unmatched};
use super::type_name::TypeName;
use crate::check::is_valid_name;
use crate::json::Json;

#[derive(Default)]
pub struct Roots {
    /// The Rust types that the import starts from, as source text with full paths, such as
    /// `app::net::Report`.
    pub types: Vec<String>,
    pub payloads: Vec<Root>,
    /// The names of the contract's postcard payloads that are skipped, because they are taken to
    /// belong to another crate.
    pub foreign: Vec<String>,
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
    /// Chooses the payloads to import: those in `asked`, each written as `[PAYLOAD=]TYPE`, and
    /// those of the contract `old` that belong to this crate.
    pub fn choose(
        asked: &[String],
        old: &Document<'_>,
        exports: &Exports<'_>,
    ) -> Result<Self, ImportError> {
        let mut roots = Self::default();
        let schemas = old.payloads().into_iter().filter(|(_, it)| document::is_schema(it));
        let schemas = schemas.map(|(name, payload)| {
            let origin = text(payload, "origin").and_then(|origin| exports.qualify(origin));
            (name, payload, origin.filter(|it| it.is_sure).map(|it| it.rust))
        });
        let schemas: Vec<_> = schemas.collect();
        roots.add_asked(asked, old, &schemas, exports)?;

        let has_origins =
            schemas.iter().any(|it| it.2.as_ref().is_some_and(|it| it.contains("::")));
        for (name, payload, origin) in schemas {
            if roots.payloads.iter().any(|root| root.payload == name) {
                continue;
            }
            let has_other_origin = text(payload, "origin").is_some_and(|it| it.contains("::"));
            if let Some(rust) = origin {
                let whole = roots.position(rust);
                roots.payloads.push(Root {
                    payload: name.into(),
                    whole,
                    parts: None,
                    origin: None,
                });
            } else if !asked.is_empty() || has_origins && has_other_origin {
                // Skip the payload as another crate's, since its `origin` key names no Rust type in
                // this crate. Do not look its types up by name, since a type of the same name in
                // this crate would be unrelated.
                roots.foreign.push(name.into());
            } else if let Err(unmatched) = roots.add_by_names(name, payload, old, exports) {
                if !has_other_origin {
                    return Err(explain(name, unmatched, exports.library));
                }
                roots.foreign.push(name.into());
            }
        }
        if roots.payloads.is_empty() {
            let library = exports.library;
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

    fn add_asked(
        &mut self,
        asked: &[String],
        old: &Document<'_>,
        schemas: &[(&str, &Json, Option<String>)],
        exports: &Exports<'_>,
    ) -> Result<(), ImportError> {
        let asked = asked.iter().map(|it| parse(it, exports)).collect::<Result<Vec<_>, _>>()?;
        let plain: Vec<_> = asked.iter().map(|(_, rust)| name_for(rust, false)).collect();
        for ((given, rust), plain_name) in asked.iter().zip(&plain) {
            let origin_of = |name: &str| schemas.iter().find(|it| it.0 == name)?.2.as_ref();
            let known = schemas.iter().find(|it| it.2.as_ref() == Some(rust)).map(|it| it.0);
            let payload = given.or(known).map(String::from).unwrap_or_else(|| {
                let mut others = asked.iter().zip(&plain).filter(|((_, other), _)| other != rust);
                let is_shared =
                    others.any(|((given, _), name)| given.unwrap_or(name) == plain_name);
                name_for(rust, is_shared || origin_of(plain_name).is_some())
            });
            if old.payload(&payload).is_some_and(|it| !document::is_schema(it)) {
                return Err(request(format!(
                    "payload `{payload}` is not of class `schema`; write `--type OTHER=TYPE`"
                )));
            }
            let whole = self.position(rust.clone());
            match self.payloads.iter().find(|root| root.payload == payload) {
                None => self.payloads.push(Root {
                    payload,
                    whole,
                    parts: None,
                    origin: Some(rust.clone()),
                }),
                Some(root) if root.whole == whole => {}
                Some(_) => {
                    return Err(request(format!(
                        "two types would be the payload `{payload}`; write `--type PAYLOAD=TYPE`"
                    )));
                }
            }
        }
        Ok(())
    }

    /// Adds a payload whose `origin` key names no Rust type in the crate. Builds a Rust type from
    /// its shape instead, such as `Vec<app::Mode>` from `list<Mode>`, by looking up each type name
    /// in the crate.
    fn add_by_names(
        &mut self,
        name: &str,
        payload: &Json,
        document: &Document<'_>,
        exports: &Exports<'_>,
    ) -> Result<(), Unmatched> {
        let Some(shape) = document::shape_of_payload(payload) else { return Ok(()) };
        let mut synthesizer = TypeSynthesizer { document, exports, parts: Vec::new() };
        let rust = synthesizer.of(&shape, 0)?;
        // A payload that names none of the crate's types, such as `list<u8>`, has nothing to
        // import.
        if !synthesizer.parts.is_empty() {
            let parts =
                synthesizer.parts.into_iter().map(|(name, rust)| (name, self.position(rust)));
            let parts = Some(parts.collect());
            let whole = self.position(rust);
            self.payloads.push(Root { payload: name.into(), whole, parts, origin: None });
        }
        Ok(())
    }
}

/// Splits `[PAYLOAD=]TYPE` into the payload's name and the type with full paths.
fn parse<'a>(
    asked: &'a str,
    exports: &Exports<'_>,
) -> Result<(Option<&'a str>, String), ImportError> {
    let (payload, written) =
        asked.split_once('=').map_or((None, asked), |(name, it)| (Some(name.trim()), it));
    if let Some(name) = payload.filter(|name| !is_valid_name(name)) {
        return Err(request(format!(
            "`{name}` is no name for a payload: use ASCII letters and digits, with `_` or `-`"
        )));
    }
    let qualified = exports.qualify(written);
    let qualified = qualified.ok_or_else(|| {
        request(format!("`{written}` is no Rust type; write a path such as `net::Report`"))
    })?;
    match qualified.ambiguous {
        Some(paths) => Err(request(format!("`{written}` may be any of {}", listed(&paths)))),
        None => Ok((payload, qualified.rust)),
    }
}

fn name_for(rust: &str, with_module: bool) -> String {
    let rust = TypeName(rust);
    let module = rust.path().rsplit("::").nth(1).filter(|_| with_module).unwrap_or_default();
    let name = format!("{} {}", module.trim_start_matches("r#"), rust.contract_name());
    sanitized(&name.to_kebab_case()).unwrap_or_else(|| "message".into())
}

fn explain(payload: &str, Unmatched(name, paths): Unmatched, library: &str) -> ImportError {
    let found = match &paths[..] {
        [] => format!("`{library}` has no public type called `{name}`"),
        paths => format!("`{name}` may be any of {}", listed(paths)),
    };
    ImportError::Unmatched(format!(
        "payload `{payload}`: {found}; give its Rust type as its `origin`, or with `import --type {payload}=TYPE`"
    ))
}
