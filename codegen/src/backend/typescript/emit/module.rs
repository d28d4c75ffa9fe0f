//! Building a public module of the generated package: its `.js` file, and the `.d.ts` file that
//! declares its types.

use super::file::{Context, File};
use super::syntax::{self, doc_with_note};
use crate::backend::scripting::Package;

/// A parameter of an exported function, with its TypeScript type.
pub struct Parameter<'a> {
    name: &'a str,
    annotation: &'a str,
    is_optional: bool,
}

pub fn required<'a>(name: &'a str, annotation: &'a str) -> Parameter<'a> {
    Parameter { name, annotation, is_optional: false }
}

pub fn optional<'a>(name: &'a str, annotation: &'a str) -> Parameter<'a> {
    Parameter { name, annotation, is_optional: true }
}

pub struct Module<'a, 'c> {
    pub code: File<'a, 'c>,
    pub declarations: File<'a, 'c>,
    /// The note that marks each later declaration as deprecated, if the whole module is.
    pub deprecated: Option<&'c str>,
    path: String,
    code_items: Vec<String>,
    declared_items: Vec<String>,
}

impl<'a, 'c> Module<'a, 'c> {
    /// Starts an empty module. `path` is the module's path from `src`, with no extension.
    pub fn new(context: &'a Context<'c>, path: &str) -> Self {
        Self {
            code: File::new(context, path),
            declarations: File::declarations(context, path),
            deprecated: None,
            path: format!("{path}.js"),
            code_items: Vec::new(),
            declared_items: Vec::new(),
        }
    }

    /// Returns `declared.name`, by which the `.js` file refers to `name` in its own `.d.ts` file.
    /// Used in a type annotation, it makes TypeScript check the code against the declaration.
    pub fn own(&self, name: &str) -> String {
        format!("{}.{name}", self.code.import_as("declared", &self.path, true))
    }

    /// Adds an item to the `.js` file only.
    pub fn define(&mut self, item: String) {
        self.code_items.push(item);
    }

    /// Adds an item, with the doc comment `about`, to the `.d.ts` file only.
    pub fn declare(&mut self, about: &[impl AsRef<str>], item: &str) {
        self.declared_items.push(doc_with_note(about, self.deprecated) + item);
    }

    /// Adds an item whose text is the same in the `.js` and `.d.ts` files.
    pub fn export(&mut self, about: &[impl AsRef<str>], item: String) {
        self.declare(about, &item);
        self.define(item);
    }

    /// Adds an exported function, with the doc comment `about`, to both files.
    pub fn function(
        &mut self,
        about: &str,
        name: &str,
        parameters: &[Parameter<'_>],
        returns: &str,
        body: &[String],
    ) {
        let typed = parameters.iter().map(|Parameter { name, annotation, is_optional }| {
            format!("{name}{}: {annotation}", if *is_optional { "?" } else { "" })
        });
        let typed: Vec<_> = typed.collect();
        self.declare(
            &[about],
            &format!("export function {name}({}): {returns};", typed.join(", ")),
        );
        let names: Vec<_> = parameters.iter().map(|parameter| parameter.name).collect();
        self.define(syntax::function(
            name,
            &names.join(", "),
            &format!("typeof {}", self.own(name)),
            body,
        ));
    }

    pub fn finish(self, out: &mut Package) {
        self.code.finish(&self.code_items, out);
        self.declarations.finish(&self.declared_items, out);
    }
}
