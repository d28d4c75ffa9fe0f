//! Finding the byte lists and byte streams in the parameters and results of WIT functions.

use std::collections::{BTreeMap, HashMap, HashSet};

use wit_parser::{
    Function, FunctionKind, PackageId, Resolve, Type, TypeDefKind, TypeId, WorldItem, WorldKey,
};

use crate::check::limits;

/// Maps each WIT parameter or result, such as `ns:pkg/api.send#message`, to the byte lists and byte
/// streams inside it.
///
/// The inner key is the path to the bytes, such as `.ok.body`. It is empty if the parameter or
/// result is itself the bytes.
pub type SitesBySlot = BTreeMap<String, BTreeMap<String, ByteSite>>;

/// A byte list or byte stream in a parameter or result of a WIT function.
///
/// If several versions of a WIT package have bytes at the same place, the greatest `ByteSite` is
/// kept. `Ord` ranks used functions above unused ones, and then `list<u8>` above other types.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ByteSite {
    /// Whether the function belongs to the contract's API. It does if a package in the WIT
    /// directory itself defines it, or if a world of such a package imports or exports it from a
    /// dependency.
    pub is_used: bool,
    pub carrier: Carrier,
}

/// The WIT type that carries bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Carrier {
    FixedLength(u32),
    Stream,
    List,
}

impl std::fmt::Display for Carrier {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::FixedLength(length) => write!(f, "list<u8, {length}>"),
            Self::Stream => f.write_str("stream<u8>"),
            Self::List => f.write_str("list<u8>"),
        }
    }
}

/// Finds the byte lists and byte streams in the parameters and results of every function. `own`
/// holds the packages that are not dependencies.
///
/// Returns `None` if a type contains more than `limits::WIT_LISTS` of them.
pub fn find(resolve: &Resolve, own: &HashSet<PackageId>) -> Option<SitesBySlot> {
    let mut lists = PathsByType::new();
    // `resolve.types` lists each type after the types that it contains, so one pass is enough.
    for (id, def) in resolve.types.iter() {
        let paths = lists_in(resolve, &def.kind, &lists);
        (paths.len() <= limits::WIT_LISTS).then(|| lists.insert(id, paths))?;
    }
    let mut slots = SitesBySlot::new();
    for (owner, function, is_used) in functions(resolve, own) {
        let name = match function.kind {
            FunctionKind::Constructor(_) => format!("{}.constructor", unprefixed(function)),
            _ => unprefixed(function).into(),
        };
        let parameters =
            function.params.iter().map(|parameter| (parameter.name.as_str(), parameter.ty));
        for (slot, held) in parameters.chain(function.result.map(|held| ("result", held))) {
            // The map key omits the package's version, so several versions of a WIT package share
            // one entry.
            let paths = slots.entry(format!("{owner}.{name}#{slot}")).or_default();
            for (path, carrier) in paths_of(held, &lists) {
                let site = ByteSite { is_used, carrier: *carrier };
                paths
                    .entry(path.clone())
                    .and_modify(|known| *known = site.max(*known))
                    .or_insert(site);
            }
        }
    }
    Some(slots)
}

/// Returns a function's name without its bracketed prefix: `file.read` for `[method]file.read`.
fn unprefixed(function: &Function) -> &str {
    function.name.rsplit(']').next().unwrap_or_default()
}

/// Lists every function as `(owner, function, is_used)`. The owner is its `package/interface` or
/// `package/world`, and `is_used` is as in [`ByteSite::is_used`].
fn functions<'r>(
    resolve: &'r Resolve,
    own: &HashSet<PackageId>,
) -> Vec<(String, &'r Function, bool)> {
    // Collect the interfaces that the `own` packages' worlds import or export. No recursion is
    // needed, since `wit_parser` has already added those of included worlds, and those from which
    // an interface takes types.
    let worlds = own.iter().flat_map(|id| resolve.packages[*id].worlds.values());
    let items = worlds
        .map(|id| &resolve.worlds[*id])
        .flat_map(|it| it.imports.values().chain(it.exports.values()));
    let used: HashSet<_> = items
        .filter_map(|item| match item {
            WorldItem::Interface { id, .. } => Some(*id),
            _ => None,
        })
        .collect();

    let mut functions = Vec::new();
    for (id, package) in resolve.packages.iter() {
        let is_own = own.contains(&id);
        let owner = |name: &str| format!("{}:{}/{name}", package.name.namespace, package.name.name);
        let of_interface = |name: &str, id| {
            let owner = owner(name);
            let is_used = is_own || used.contains(&id);
            resolve.interfaces[id]
                .functions
                .values()
                .map(move |function| (owner.clone(), function, is_used))
        };
        functions.extend(package.interfaces.iter().flat_map(|(name, id)| of_interface(name, *id)));
        for world in package.worlds.values().map(|id| &resolve.worlds[*id]) {
            for (key, item) in world.imports.iter().chain(&world.exports) {
                match (key, item) {
                    (_, WorldItem::Function(function)) => {
                        functions.push((owner(&world.name), function, is_own))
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

/// For each WIT type, the byte lists and byte streams inside it, each with its path, such as
/// `.ok.body`.
type PathsByType = HashMap<TypeId, Vec<(String, Carrier)>>;

fn paths_of(held: Type, lists: &PathsByType) -> &[(String, Carrier)] {
    match held {
        Type::Id(id) => lists.get(&id).map_or(&[], Vec::as_slice),
        _ => &[],
    }
}

fn lists_in(resolve: &Resolve, kind: &TypeDefKind, lists: &PathsByType) -> Vec<(String, Carrier)> {
    let step = |name: &dyn std::fmt::Display, held: Option<Type>| (format!(".{name}"), held);
    let here = |carrier| vec![(String::new(), carrier)];
    let parts = match kind {
        TypeDefKind::List(entry) if is_byte(resolve, *entry) => return here(Carrier::List),
        TypeDefKind::FixedLengthList(entry, length) if is_byte(resolve, *entry) => {
            return here(Carrier::FixedLength(*length));
        }
        TypeDefKind::Stream(Some(entry)) if is_byte(resolve, *entry) => {
            return here(Carrier::Stream);
        }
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
        held.iter()
            .flat_map(|held| paths_of(*held, lists))
            .map(move |(path, carrier)| (format!("{step}{path}"), *carrier))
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
