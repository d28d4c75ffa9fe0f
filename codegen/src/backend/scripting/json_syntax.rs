//! The syntax that a backend supplies for the descriptions that its JSON runtime interprets.

use super::functions::FunctionTarget;
use crate::codec_plan::ShapePlan;
use crate::contract::{Checked, Int, IntKind, TypeId, Value};

/// How a language spells the parts of a description. Both runtimes have the same classes, with the
/// same parameters.
pub trait JsonSyntax<'c> {
    fn contract(&self) -> &'c Checked;

    /// The expression for a new instance of `class`, which is in the runtime's `module`.
    fn instance(&self, module: &'static str, class: &str, arguments: Vec<String>) -> String;

    fn list(&self, items: Vec<String>) -> String;

    fn pair(&self, parts: [String; 2]) -> String;

    fn string(&self, text: &str) -> String;

    fn integer(&self, number: i128, int: Int) -> String;

    /// The name of the generated function that returns the description of `target`.
    fn shape_function(&self, target: FunctionTarget<'c>) -> String;

    /// The name of the generated function that returns the text form of the type `id`.
    fn form_function(&self, id: TypeId) -> String;

    /// The expression for a function that writes `value` to the writer that it is given.
    fn writing_function(&self, plan: &ShapePlan<'c>, value: &Value) -> String;

    fn json(&self, class: &str, arguments: impl IntoIterator<Item = String>) -> String {
        self.instance("json", class, arguments.into_iter().collect())
    }

    /// The string literal by which the runtime knows `int`. To it, a `usize` is a `u64`.
    fn int_name(&self, int: Int) -> String {
        let kind = if int.kind == IntKind::Size { IntKind::Usual } else { int.kind };
        self.string(&Int { kind, ..int }.to_string())
    }
}
