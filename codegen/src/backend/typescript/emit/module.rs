//! A module that users import: its JavaScript, and its declarations beside it.

use super::file::{Context, File};
use super::syntax::{self, doc};
use crate::backend::scripting::Package;

pub struct Module<'a, 'c> {
    pub code: File<'a, 'c>,
    pub declarations: File<'a, 'c>,
    path: String,
    code_items: Vec<String>,
    declared_items: Vec<String>,
}

impl<'a, 'c> Module<'a, 'c> {
    /// `path` is from `src`, and has no extension.
    pub fn new(context: &'a Context<'c>, path: &str) -> Self {
        Self {
            code: File::new(context, path),
            declarations: File::declarations(context, path),
            path: format!("{path}.js"),
            code_items: Vec::new(),
            declared_items: Vec::new(),
        }
    }

    /// How the code refers to what the declarations have, so that the compiler holds it to them.
    pub fn own(&self, name: &str) -> String {
        format!("{}.{name}", self.code.import_as("declared", &self.path, true))
    }

    /// Adds what only the code has.
    pub fn define(&mut self, item: String) {
        self.code_items.push(item);
    }

    /// Adds what only the declarations have.
    pub fn declare(&mut self, about: &[impl AsRef<str>], item: &str) {
        self.declared_items.push(doc(about) + item);
    }

    /// Adds an item that both have alike.
    pub fn export(&mut self, about: &[impl AsRef<str>], item: String) {
        self.declare(about, &item);
        self.define(item);
    }

    /// Each of `parameters` is a name, which may end in `?`, and a type.
    pub fn function(
        &mut self,
        about: &str,
        name: &str,
        parameters: &[(&str, &str)],
        returns: &str,
        body: &[String],
    ) {
        let typed: Vec<_> =
            parameters.iter().map(|(name, kind)| format!("{name}: {kind}")).collect();
        self.declare(
            &[about],
            &format!("export function {name}({}): {returns};", typed.join(", ")),
        );
        let names: Vec<_> = parameters.iter().map(|(name, _)| name.trim_end_matches('?')).collect();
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
