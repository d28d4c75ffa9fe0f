//! One module of the package, and what it imports.

use super::syntax::docstring;
use crate::backend::python::lower::Plan;
use crate::backend::python::names;
use crate::backend::scripting::{Functions, Imports, Job, Package};
use crate::contract::Checked;

/// The functions that the package's modules have called so far.
pub struct Codec<'c> {
    pub plan: &'c Plan,
    /// What users import.
    pub package: String,
    pub readers: Functions<'c>,
    pub writers: Functions<'c>,
    pub orders: Functions<'c>,
    pub defaults: Functions<'c>,
}

impl<'c> Codec<'c> {
    pub fn new(plan: &'c Plan, package: String) -> Self {
        let [readers, writers, orders, defaults] = ["read", "write", "order", "_default"]
            .map(|verb| Functions::new(&plan.contract, verb, names::type_name));
        Self { plan, package, readers, writers, orders, defaults }
    }

    pub fn path(&self, in_package: &str) -> String {
        format!("src/{}/{in_package}", self.package)
    }
}

const STANDARD_MODULES: [&str; 4] = ["builtins", "dataclasses", "enum", "typing"];

/// What a module may import from the package, in the order that linters ask for.
const OWN: [(&str, &[&str]); 2] = [
    ("", &["_orders", "_readers", "_runtime", "_writers", "payloads", "types"]),
    ("_runtime", &["Buffer", "Fault", "Limits", "Reader", "Writer", "frames"]),
];

pub struct File<'a, 'c> {
    pub codec: &'a Codec<'c>,
    pub plan: &'c Plan,
    pub contract: &'c Checked,
    /// From the package, with no extension.
    path: String,
    imports: Imports,
}

impl<'a, 'c> File<'a, 'c> {
    pub fn new(codec: &'a Codec<'c>, path: String) -> Self {
        let plan = codec.plan;
        Self { codec, plan, contract: &plan.contract, path, imports: Imports::default() }
    }

    pub fn import(&self, name: &'static str) -> &'static str {
        self.imports.take(name)
    }

    /// How this module refers to the `member` of `module`.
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

    pub fn reader(&self, job: Job<'c>) -> String {
        self.qualified("_readers", &self.codec.readers.name(job))
    }

    pub fn writer(&self, job: Job<'c>) -> String {
        self.qualified("_writers", &self.codec.writers.name(job))
    }

    pub fn constant(&self, name: &str, value: impl ToString) -> String {
        format!("{name}: {} = {}", self.qualified("typing", "Final"), value.to_string())
    }

    /// Adds the module to the package, with its docstring, its imports and then `items`.
    pub fn finish(&self, about: &[impl AsRef<str>], items: &[String], out: &mut Package) {
        let standard = STANDARD_MODULES.into_iter().filter(|name| self.imports.has(name));
        let callable =
            self.imports.has("Callable").then(|| "from collections.abc import Callable".into());
        let standard = standard.map(|name| format!("import {name}")).chain(callable);
        let dots = if self.path.contains('/') { ".." } else { "." };
        let own = OWN.into_iter().filter_map(|(module, names)| {
            let used: Vec<_> =
                names.iter().copied().filter(|name| self.imports.has(name)).collect();
            (!used.is_empty()).then(|| format!("from {dots}{module} import {}", used.join(", ")))
        });
        let sections = [
            docstring(about).unwrap_or_default(),
            "from __future__ import annotations".into(),
            standard.collect::<Vec<_>>().join("\n"),
            own.collect::<Vec<_>>().join("\n"),
        ];
        let mut text =
            sections.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n\n");
        let is_definition =
            |item: &str| ["def ", "class ", "@"].iter().any(|it| item.starts_with(it));
        for (position, item) in items.iter().enumerate() {
            let is_apart =
                is_definition(item) || position > 0 && is_definition(&items[position - 1]);
            text.extend([if is_apart { "\n\n\n" } else { "\n\n" }, item]);
        }
        out.add(&self.codec.path(&format!("{}.py", self.path)), &text);
    }
}
