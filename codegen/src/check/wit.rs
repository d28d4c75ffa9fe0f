//! Proving that each `list<u8>` in a WIT directory is claimed by exactly one payload.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use wit_parser::{Function, FunctionKind, Resolve, Type, TypeDefKind, TypeId, WorldItem, WorldKey};

use super::limits;
use crate::contract::{Checked, Site};
use crate::diagnostic::Faults;
use crate::json::Text;

/// For each parameter and result, the dotted path to each `list<u8>` in it. Its own is empty.
type Slots = BTreeMap<String, Vec<String>>;

pub fn check(contract: &Checked, wit: &Text, dir: &Path, faults: &mut Faults) {
    let mut resolve = Resolve { all_features: true, ..Resolve::default() };
    if let Err(error) = resolve.push_dir(dir) {
        faults.error(wit.span, "cannot read the WIT directory").help(resolve.render_error(&error));
        return;
    }
    let Some(slots) = slots(&resolve) else {
        let message =
            format!("a WIT type holds more than the limit of {} `list<u8>`s", limits::WIT_LISTS);
        faults.error(wit.span, message);
        return;
    };
    let mut claims = HashMap::new();
    for payload in &contract.payloads {
        for site in &payload.sites {
            let name = &payload.item.name;
            let Some(list) = pick(site, &slots, faults) else { continue };
            // The same site written twice has been reported already.
            if let Some((first, _)) =
                claims.insert(list, (name, &site.name)).filter(|(_, first)| **first != site.name)
            {
                faults.error(
                    site.span,
                    format!("site `{}` is already claimed by `{first}`", site.name),
                );
            }
        }
    }
    for (slot, paths) in &slots {
        for path in paths.iter().filter(|path| !claims.contains_key(&(slot, *path))) {
            let site = format!("{slot}{}", if paths.len() > 1 { path } else { "" });
            let help = "add it to the `sites` of a payload, an opaque one if need be";
            faults
                .error(wit.span, format!("no payload claims the `list<u8>` at `{site}`"))
                .help(help);
        }
    }
}

/// The one `list<u8>` that `site` names.
fn pick<'p>(
    site: &Site,
    slots: &'p Slots,
    faults: &mut Faults,
) -> Option<(&'p String, &'p String)> {
    let name = &site.name;
    let hash = name.find('#')?;
    let (slot, path) = name.split_at(name[hash..].find('.').map_or(name.len(), |dot| hash + dot));
    let Some((slot, paths)) = slots.get_key_value(slot) else {
        faults.unknown(site.span, "site", slot, slots.keys().map(String::as_str));
        return None;
    };
    let leads_to = |full: &&String| {
        full.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    let message = match paths.iter().filter(leads_to).collect::<Vec<_>>()[..] {
        [only] => return Some((slot, only)),
        [] => format!("site `{name}` holds no `list<u8>`"),
        _ => format!("site `{name}` holds more than one `list<u8>`"),
    };
    let choices: Vec<_> = paths.iter().map(|path| format!("`{slot}{path}`")).collect();
    faults.error(site.span, message).help =
        (!choices.is_empty()).then(|| format!("pick one of {}", choices.join(", ")));
    None
}

fn slots(resolve: &Resolve) -> Option<Slots> {
    let mut lists = Lists::new();
    // A type comes after all that it holds.
    for (id, def) in resolve.types.iter() {
        let paths = lists_in(resolve, &def.kind, &lists);
        (paths.len() <= limits::WIT_LISTS).then(|| lists.insert(id, paths))?;
    }
    let mut slots = Slots::new();
    for (owner, function) in functions(resolve) {
        let name = match function.kind {
            FunctionKind::Constructor(_) => format!("{}.constructor", unprefixed(function)),
            _ => unprefixed(function).into(),
        };
        let parameters =
            function.params.iter().map(|parameter| (parameter.name.as_str(), parameter.ty));
        for (slot, held) in parameters.chain(function.result.map(|held| ("result", held))) {
            // Several versions of a package share their sites.
            let paths = slots.entry(format!("{owner}.{name}#{slot}")).or_default();
            paths.extend(paths_of(held, &lists).iter().cloned());
            paths.sort();
            paths.dedup();
        }
    }
    Some(slots)
}

/// `[method]file.read` as `file.read`.
fn unprefixed(function: &Function) -> &str {
    function.name.rsplit(']').next().unwrap_or_default()
}

/// Every function, after the `package/interface` or `package/world` that has it.
fn functions(resolve: &Resolve) -> Vec<(String, &Function)> {
    let mut functions = Vec::new();
    for (_, package) in resolve.packages.iter() {
        let owner = |name: &str| format!("{}:{}/{name}", package.name.namespace, package.name.name);
        let of_interface = |name: &str, id| {
            let owner = owner(name);
            resolve.interfaces[id].functions.values().map(move |function| (owner.clone(), function))
        };
        functions.extend(package.interfaces.iter().flat_map(|(name, id)| of_interface(name, *id)));
        for world in package.worlds.values().map(|id| &resolve.worlds[*id]) {
            for (key, item) in world.imports.iter().chain(&world.exports) {
                match (key, item) {
                    (_, WorldItem::Function(function)) => {
                        functions.push((owner(&world.name), function))
                    }
                    (WorldKey::Name(name), WorldItem::Interface { id, .. })
                        if resolve.interfaces[*id].name.is_none() =>
                    {
                        functions.extend(of_interface(name, *id));
                    }
                    _ => {}
                }
            }
        }
    }
    functions
}

type Lists = HashMap<TypeId, Vec<String>>;

fn paths_of(held: Type, lists: &Lists) -> &[String] {
    match held {
        Type::Id(id) => lists.get(&id).map_or(&[], Vec::as_slice),
        _ => &[],
    }
}

fn lists_in(resolve: &Resolve, kind: &TypeDefKind, lists: &Lists) -> Vec<String> {
    let step = |name: &dyn std::fmt::Display, held: Option<Type>| (format!(".{name}"), held);
    let parts = match kind {
        TypeDefKind::List(entry) if is_byte(resolve, *entry) => return vec![String::new()],
        TypeDefKind::Type(held)
        | TypeDefKind::Option(held)
        | TypeDefKind::List(held)
        | TypeDefKind::FixedLengthList(held, _) => {
            vec![(String::new(), Some(*held))]
        }
        TypeDefKind::Future(held) | TypeDefKind::Stream(held) => vec![(String::new(), *held)],
        TypeDefKind::Record(record) => {
            record.fields.iter().map(|field| step(&field.name, Some(field.ty))).collect()
        }
        TypeDefKind::Variant(variant) => {
            variant.cases.iter().map(|case| step(&case.name, case.ty)).collect()
        }
        TypeDefKind::Tuple(tuple) => {
            tuple.types.iter().enumerate().map(|(index, held)| step(&index, Some(*held))).collect()
        }
        TypeDefKind::Result(result) => vec![step(&"ok", result.ok), step(&"err", result.err)],
        TypeDefKind::Map(key, value) => {
            vec![step(&"key", Some(*key)), step(&"value", Some(*value))]
        }
        TypeDefKind::Resource
        | TypeDefKind::Handle(_)
        | TypeDefKind::Flags(_)
        | TypeDefKind::Enum(_)
        | TypeDefKind::Unknown => Vec::new(),
    };
    let paths = parts.iter().flat_map(|(step, held)| {
        held.iter().flat_map(|held| paths_of(*held, lists)).map(move |path| format!("{step}{path}"))
    });
    paths.collect()
}

fn is_byte(resolve: &Resolve, mut entry: Type) -> bool {
    while let Type::Id(id) = entry
        && let TypeDefKind::Type(aliased) = resolve.types[id].kind
    {
        entry = aliased;
    }
    entry == Type::U8
}
