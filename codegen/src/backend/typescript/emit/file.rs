//! Building one file of the generated npm package, and tracking what it imports.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};

use crate::backend::scripting::{
    Footprints, FunctionTarget, Functions, Imports, NestedKeys, Package,
};
use crate::backend::typescript::lower::Lowered;
use crate::backend::typescript::names;
use crate::contract::{Checked, Payload};

/// The state that all files of the generated package share: the contract, and the sets of reading,
/// writing, sorting and default-building functions to generate. A function joins its set when the
/// first call to it is emitted.
pub struct Context<'c> {
    pub contract: &'c Checked,
    pub footprints: &'c Footprints,
    pub type_names: &'c HashSet<String>,
    pub nested_keys: NestedKeys,
    pub readers: Functions<'c>,
    pub writers: Functions<'c>,
    pub orders: Functions<'c>,
    pub defaults: Functions<'c>,
    /// The functions that describe a shape, or a text form, for JSON.
    pub shapes: Functions<'c>,
    pub forms: Functions<'c>,
}

impl<'c> Context<'c> {
    pub fn new(lowered: &'c Lowered) -> Self {
        let functions = |verb| Functions::new(&lowered.contract, verb, names::type_name);
        Self {
            contract: &lowered.contract,
            footprints: &lowered.footprints,
            type_names: &lowered.type_names,
            nested_keys: NestedKeys::new(&lowered.contract),
            readers: functions("read"),
            writers: functions("write"),
            orders: functions("order"),
            defaults: functions("default"),
            shapes: functions("shape"),
            forms: functions("form"),
        }
    }
}

/// The modules that a file may import as namespaces: each one's name, its path, and whether it has
/// only types.
const NAMESPACES: [(&str, &str, bool); 13] = [
    ("defaults", "codec/defaults.js", false),
    ("forms", "codec/forms.js", false),
    ("orders", "codec/orders.js", false),
    ("readers", "codec/readers.js", false),
    ("shapes", "codec/shapes.js", false),
    ("writers", "codec/writers.js", false),
    ("frames", "runtime/frames/json.js", false),
    ("json", "runtime/json/index.js", false),
    ("keys", "runtime/keys.js", false),
    ("api", "runtime/api.js", true),
    ("clients", "runtime/services/api.js", true),
    ("inputs", "inputs.js", true),
    ("types", "types.js", true),
];

/// The names that a file may import from the runtime: the module's path, the names, and whether
/// they are only types.
const NAMES: [(&str, &[&str], bool); 18] = [
    ("runtime/collisions.js", &["mapOf", "setOf"], false),
    ("runtime/decode.js", &["readMessage", "readVersion"], false),
    ("runtime/encode.js", &["checkedFormat", "writeMessage"], false),
    ("runtime/fault.js", &["within"], false),
    ("runtime/frames/channel.js", &["StreamReader", "readContent", "split", "unknownId"], false),
    ("runtime/frames/crc.js", &["Crc"], false),
    ("runtime/frames/layout.js", &["open", "seal"], false),
    ("runtime/frames/layout.js", &["Layout"], true),
    ("runtime/json/shape.js", &["Description"], true),
    ("runtime/json/text.js", &["Form"], true),
    ("runtime/keys.js", &["Order", "SortKeyCache"], true),
    ("runtime/nan.js", &["f64OfBits", "nanOfBits"], false),
    ("runtime/reader.js", &["Reader"], true),
    ("runtime/services/own-header.js", &["OwnHeader"], false),
    ("runtime/services/own-header.js", &["Header"], true),
    ("runtime/services/postcard-rpc.js", &["PostcardRpc"], false),
    ("runtime/services/session.js", &["Session"], false),
    ("runtime/writer.js", &["Writer"], true),
];

pub struct File<'a, 'c> {
    pub context: &'a Context<'c>,
    pub contract: &'c Checked,
    /// The path of this file's module, relative to the generated package's `src` folder and with no
    /// extension.
    path: String,
    is_declarations: bool,
    imports: Imports,
    /// The other modules that the file imports, by local name: each one's path, and whether only
    /// its types are used.
    modules: RefCell<BTreeMap<String, (String, bool)>>,
}

impl<'a, 'c> File<'a, 'c> {
    /// Starts the `.js` file of the module at `path`.
    pub fn new(context: &'a Context<'c>, path: &str) -> Self {
        let path = path.into();
        Self {
            context,
            contract: context.contract,
            path,
            is_declarations: false,
            imports: Imports::default(),
            modules: RefCell::default(),
        }
    }

    /// Starts the `.d.ts` file that declares the module at `path`.
    pub fn declarations(context: &'a Context<'c>, path: &str) -> Self {
        Self { is_declarations: true, ..Self::new(context, path) }
    }

    pub fn import(&self, name: &'static str) -> &'static str {
        self.imports.take(name)
    }

    /// Imports the module at `path` as `name`, and returns that name. The import is type-only if
    /// every call says `has_only_types`.
    pub fn import_as(&self, name: &str, path: &str, has_only_types: bool) -> String {
        let mut modules = self.modules.borrow_mut();
        modules.entry(name.into()).or_insert((path.into(), true)).1 &= has_only_types;
        name.into()
    }

    pub fn import_payload(&self, payload: &Payload, has_only_types: bool) -> String {
        let name = &payload.item.name;
        let path = format!("payloads/{}.js", names::file(name));
        self.import_as(&format!("{}Payload", names::module(name)), &path, has_only_types)
    }

    /// Whether this file is the module that other files import as the namespace `name`.
    pub fn is(&self, name: &str) -> bool {
        let own = format!("{}.js", self.path);
        NAMESPACES.iter().any(|(other, path, _)| *other == name && *path == own)
    }

    /// Returns the expression `namespace.member`, and records the import of `namespace`. Inside
    /// that namespace's own file, it returns just `member`.
    pub fn qualified(&self, namespace: &'static str, member: &str) -> String {
        if self.is(namespace) {
            member.into()
        } else {
            format!("{}.{member}", self.import(namespace))
        }
    }

    pub fn reader(&self, target: FunctionTarget<'c>) -> String {
        self.qualified("readers", &self.context.readers.name(target))
    }

    pub fn writer(&self, target: FunctionTarget<'c>) -> String {
        self.qualified("writers", &self.context.writers.name(target))
    }

    fn import_line(&self, what: &str, path: &str, has_only_types: bool) -> String {
        let from = match self.path.split_once('/') {
            None => format!("./{path}"),
            Some((folder, _)) => match path.strip_prefix(&format!("{folder}/")) {
                Some(sibling) => format!("./{sibling}"),
                None => format!("../{path}"),
            },
        };
        match (has_only_types, self.is_declarations) {
            (false, _) => format!("import {what} from \"{from}\";"),
            (true, true) => format!("import type {what} from \"{from}\";"),
            (true, false) => format!("/** @import {what} from \"{from}\" */"),
        }
    }

    /// Adds the file to the package, with its imports and then `items`.
    pub fn finish(&self, items: &[String], out: &mut Package) {
        let modules = self.modules.borrow();
        let modules = modules.iter().map(|(name, (path, is_type))| (&**name, &**path, *is_type));
        let whole =
            NAMESPACES.into_iter().filter(|(name, ..)| self.imports.has(name)).chain(modules);
        let whole = whole.map(|(name, path, is_type)| (is_type, path, format!("* as {name}")));
        let parts = NAMES.into_iter().filter_map(|(path, names, is_type)| {
            let used: Vec<_> =
                names.iter().copied().filter(|name| self.imports.has(name)).collect();
            (!used.is_empty()).then(|| (is_type, path, format!("{{ {} }}", used.join(", "))))
        });
        let mut imports: Vec<_> = whole.chain(parts).collect();
        imports.sort();
        let lines =
            imports.iter().map(|(is_type, path, what)| self.import_line(what, path, *is_type));
        let imports = lines.collect::<Vec<_>>().join("\n");
        // A file with no export would be a script, not a module.
        let body = if items.is_empty() { "export {};".into() } else { items.join("\n\n") };
        let extension = if self.is_declarations { "d.ts" } else { "js" };
        let path = format!("src/{}.{extension}", self.path);
        out.add(&path, format!("{imports}\n\n{body}").trim_start());
    }
}
