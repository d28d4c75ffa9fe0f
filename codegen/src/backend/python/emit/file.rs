//! Building one module of the generated Python package, and tracking what it imports.

use super::docstring::docstring;
use super::syntax::TopLevel;
use crate::backend::python::lower::Lowered;
use crate::backend::python::names;
use crate::backend::scripting::{FunctionTarget, Functions, Imports, NestedKeys, Package};
use crate::contract::Checked;

/// The state that all modules of the generated package share: the contract, and the sets of
/// reading, writing, sorting and default-building functions to generate. A function joins its set
/// when the first call to it is emitted.
pub struct Context<'c> {
    pub lowered: &'c Lowered,
    /// The name by which users import the package, such as `sensor_contract`.
    pub package: String,
    pub nested_keys: NestedKeys,
    pub readers: Functions<'c>,
    pub writers: Functions<'c>,
    pub orders: Functions<'c>,
    pub defaults: Functions<'c>,
    /// The functions that describe a shape, or a text form, for JSON.
    pub shapes: Functions<'c>,
    pub forms: Functions<'c>,
    /// Whether the contract has a deprecated item.
    has_deprecations: bool,
}

impl<'c> Context<'c> {
    pub fn new(lowered: &'c Lowered, package: String) -> Self {
        let [readers, writers, orders, defaults, shapes, forms] =
            ["read", "write", "order", "_default", "shape", "form"]
                .map(|verb| Functions::new(&lowered.contract, verb, names::type_name));
        let nested_keys = NestedKeys::new(&lowered.contract);
        let has_deprecations = lowered.contract.items().any(|item| item.deprecated.is_some());
        Self {
            lowered,
            package,
            nested_keys,
            readers,
            writers,
            orders,
            defaults,
            shapes,
            forms,
            has_deprecations,
        }
    }

    pub fn path(&self, in_package: &str) -> String {
        format!("src/{}/{in_package}", self.package)
    }
}

/// The comments that keep type checkers from reporting a generated module's own uses of deprecated
/// items.
const ALLOW_DEPRECATED: &str =
    "# mypy: disable-error-code=\"deprecated\"\n# pyright: reportDeprecated=false";

const STANDARD_MODULES: [&str; 4] = ["builtins", "dataclasses", "enum", "typing"];

/// What a generated module may import from its own package, in the order that linters ask for. Each
/// entry is a submodule (empty for the package's root) and the names to import from it.
const OWN: [(&str, &[&str]); 3] = [
    (
        "",
        &["_forms", "_orders", "_readers", "_runtime", "_shapes", "_writers", "payloads", "types"],
    ),
    (
        "_runtime",
        &[
            "Buffer",
            "Fault",
            "Limits",
            "Reader",
            "Writer",
            "frames",
            "json",
            "new",
            "pack_f32",
            "pack_f64",
            "services",
            "unpack_f32",
            "unpack_f64",
        ],
    ),
    ("_runtime.services", &["AsyncSubscription", "Subscription"]),
];

pub struct File<'a, 'c> {
    pub context: &'a Context<'c>,
    pub lowered: &'c Lowered,
    pub contract: &'c Checked,
    /// The path of this Python module inside the generated package, without `.py`.
    path: String,
    imports: Imports,
}

impl<'a, 'c> File<'a, 'c> {
    pub fn new(context: &'a Context<'c>, path: String) -> Self {
        let lowered = context.lowered;
        Self { context, lowered, contract: &lowered.contract, path, imports: Imports::default() }
    }

    pub fn import(&self, name: &'static str) -> &'static str {
        self.imports.take(name)
    }

    /// Returns the Python expression `module.member`, and records the import of `module`. Inside
    /// `module` itself, it returns just `member`.
    pub fn qualified(&self, module: &'static str, member: &str) -> String {
        if self.path == module {
            member.into()
        } else {
            format!("{}.{member}", self.import(module))
        }
    }

    pub fn runtime(&self, member: &str) -> String {
        self.qualified("_runtime", member)
    }

    pub fn reader(&self, target: FunctionTarget<'c>) -> String {
        self.qualified("_readers", &self.context.readers.name(target))
    }

    pub fn writer(&self, target: FunctionTarget<'c>) -> String {
        self.qualified("_writers", &self.context.writers.name(target))
    }

    pub fn constant(&self, name: &str, value: impl ToString) -> String {
        format!("{name}: {} = {}", self.qualified("typing", "Final"), value.to_string())
    }

    /// Adds the module to the package, with its docstring, its imports and then `items`.
    pub fn finish(&self, about: &[impl AsRef<str>], items: &[TopLevel], out: &mut Package) {
        let standard = STANDARD_MODULES.into_iter().filter(|name| self.imports.has(name));
        let isnan = self.imports.has("isnan").then(|| "from math import isnan".into());
        let standard = standard.map(|name| format!("import {name}")).chain(isnan);
        let dots = if self.path.contains('/') { ".." } else { "." };
        let own = OWN.into_iter().filter_map(|(module, names)| {
            let used: Vec<_> =
                names.iter().copied().filter(|name| self.imports.has(name)).collect();
            (!used.is_empty()).then(|| format!("from {dots}{module} import {}", used.join(", ")))
        });
        let sections = [
            if self.context.has_deprecations { ALLOW_DEPRECATED.into() } else { String::new() },
            docstring(about).unwrap_or_default(),
            "from __future__ import annotations".into(),
            standard.collect::<Vec<_>>().join("\n"),
            own.collect::<Vec<_>>().join("\n"),
        ];
        let mut text =
            sections.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n\n");
        let mut follows_definition = false;
        for item in items {
            let (TopLevel::Definition(source) | TopLevel::Statement(source)) = item;
            let is_definition = matches!(item, TopLevel::Definition(_));
            text.extend([
                if is_definition || follows_definition { "\n\n\n" } else { "\n\n" },
                source,
            ]);
            follows_definition = is_definition;
        }
        out.add(&self.context.path(&format!("{}.py", self.path)), &text);
    }
}
