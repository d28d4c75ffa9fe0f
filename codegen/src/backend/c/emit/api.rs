//! The public functions of a payload, channel or service, and the parameters that many of them share.

use super::comments::documented;
use super::context::Context;
use super::syntax::{block, define, signature};
use crate::contract::Item;

/// What one kind of item adds to the public header and to a source file.
#[derive(Default)]
pub struct Api {
    pub declarations: Vec<String>,
    pub definitions: Vec<String>,
}

pub struct Function {
    pub doc: String,
    pub result: String,
    pub name: String,
    pub parameters: Vec<String>,
    pub body: Vec<String>,
}

impl Function {
    pub fn signature(&self) -> String {
        signature(&format!("{} {}", self.result, self.name), &self.parameters)
    }

    /// Returns the function's prototype with its doc comment. `attribute` follows the parameters.
    pub fn declaration(&self, attribute: &str) -> String {
        documented(std::slice::from_ref(&self.doc), &format!("{}{attribute};", self.signature()))
    }

    pub fn definition(&self) -> String {
        block(&self.signature(), &self.body)
    }
}

impl Api {
    /// Starts the part of the header that is about `item`, which is a `noun` such as `payload`.
    pub fn heading(&mut self, noun: &str, item: &Item) {
        self.declarations.push(format!("// ---- The {noun} `{}` ----", item.name));
    }

    pub fn add_macro(&mut self, doc: &str, name: &str, value: usize) {
        self.declarations.push(documented(&[doc.into()], &define(name, &format!("{value}u"))));
    }

    pub fn add(&mut self, function: &Function, attribute: &str) {
        self.declarations.push(function.declaration(attribute));
        self.definitions.push(function.definition());
    }

    /// Adds a function that only its source file uses.
    pub fn add_private(&mut self, function: &Function) {
        let definition = format!("static {}", function.definition());
        self.definitions.push(documented(std::slice::from_ref(&function.doc), &definition));
    }
}

/// Whether a function that reads takes an arena. Its name then ends in `_in`.
#[derive(Clone, Copy)]
pub struct ArenaUse(pub bool);

impl ArenaUse {
    pub fn name(self, stem: &str) -> String {
        format!("{stem}{}", if self.0 { "_in" } else { "" })
    }

    /// Returns `before`, the arena's parameter if there is one, and `after`.
    pub fn parameters(
        self,
        context: &Context<'_>,
        before: &[String],
        after: &[String],
    ) -> Vec<String> {
        let arena = self.0.then(|| format!("{} *arena", context.name("arena")));
        before.iter().cloned().chain(arena).chain(after.iter().cloned()).collect()
    }

    /// The arena as an argument with a comma after it, or nothing.
    pub fn argument(self) -> &'static str {
        if self.0 { "arena, " } else { "" }
    }

    /// The arena as the argument that starts a reader.
    pub fn pointer(self) -> &'static str {
        if self.0 { "arena" } else { "NULL" }
    }

    /// A sentence for the doc comment, with a space in front, or nothing.
    pub fn doc(self) -> &'static str {
        if self.0 { " Collections and recursive values are put in `arena`." } else { "" }
    }
}

/// The parameters for the bytes that a function reads.
pub fn input_parameters() -> Vec<String> {
    vec!["const uint8_t *bytes".into(), "size_t length".into()]
}

/// Returns `before`, and then the parameters for the buffer that a function writes to.
pub fn with_output_parameters(before: impl IntoIterator<Item = String>) -> Vec<String> {
    let output = ["uint8_t *out", "size_t capacity", "size_t *written"].map(String::from);
    before.into_iter().chain(output).collect()
}

impl Context<'_> {
    /// Returns the statements that declare `writer` and start it on the output parameters.
    pub fn start_writer(&self) -> Vec<String> {
        let declaration = format!("{} writer;", self.name("writer"));
        vec![declaration, self.statement("writer_start", &[&"&writer", &"out", &"capacity"])]
    }
}
