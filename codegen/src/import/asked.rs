//! What the command line asks to import, and the payloads that its types become.

use heck::ToKebabCase;

use super::crate_types::CrateTypes;
use super::document::{self, Document};
use super::error::ImportError;
use super::names::sanitized;
use super::origin::Origin;
use super::type_name::TypeName;
use crate::check::is_valid_name;

/// The types and services that the command line names.
#[derive(Default)]
pub struct Asked {
    /// Each is written as `[PAYLOAD=]TYPE`.
    pub types: Vec<String>,
    /// Each is written as `NAME[=MODULE]`.
    pub services: Vec<String>,
    /// The binary in which to look for them.
    pub binary: Option<String>,
    /// Whether the crate's tables are taken to be those of the contract's only postcard-rpc service
    /// with no `origin`. That suits `verify`, which overwrites nothing.
    pub takes_service_without_origin: bool,
}

fn request(message: String) -> ImportError {
    ImportError::Request(message)
}

pub fn listed(paths: &[String]) -> String {
    format!("`{}`", paths.join("`, `"))
}

/// Returns the name of the payload for each type in `asked`, with that type in full. `own` has the
/// same for the payloads of `old` that belong to this crate.
pub fn payloads_for(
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
            "`{name}` is not a valid payload name: use ASCII letters and digits, with `_` or `-`"
        )));
    }
    let qualified = Origin::of(written, types, binary);
    let qualified = qualified.ok_or_else(|| {
        request(format!("`{written}` is not a Rust type; write a path such as `net::Report`"))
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
