//! Generating the descriptions of shapes that `toJson` and `fromJson` use. Each is in a function, so
//! that a bundler drops those that a program does not use.

use super::file::File;
use super::literal::literal;
use super::syntax::{self, LAYOUT, array, integer, string};
use crate::backend::scripting::{FunctionTarget, JsonSyntax, describe_form, describe_shape};
use crate::codec_plan::ShapePlan;
use crate::contract::{Checked, Int, TypeId, Value};

pub fn shape_function<'c>(file: &File<'_, 'c>, name: &str, target: &FunctionTarget<'c>) -> String {
    let signature = format!("() => {}", file.import("Description"));
    syntax::function(name, "", &signature, &[format!("return {};", describe_shape(file, target))])
}

pub fn form_function<'c>(file: &File<'_, 'c>, name: &str, target: &FunctionTarget<'c>) -> String {
    let FunctionTarget::Type(id) = target else { unreachable!("only a type has a text form") };
    let signature = format!("() => {}", file.import("Form"));
    syntax::function(name, "", &signature, &[format!("return {};", describe_form(file, *id))])
}

impl<'c> JsonSyntax<'c> for File<'_, 'c> {
    fn contract(&self) -> &'c Checked {
        self.contract
    }

    fn instance(&self, module: &'static str, class: &str, arguments: Vec<String>) -> String {
        LAYOUT.call(&format!("new {}", self.qualified(module, class)), arguments)
    }

    fn list(&self, items: Vec<String>) -> String {
        array(items)
    }

    fn pair(&self, parts: [String; 2]) -> String {
        array(parts)
    }

    fn string(&self, text: &str) -> String {
        string(text)
    }

    fn integer(&self, number: i128, int: Int) -> String {
        integer(number, int)
    }

    fn shape_function(&self, target: FunctionTarget<'c>) -> String {
        self.qualified("shapes", &self.context.shapes.name(target))
    }

    fn form_function(&self, id: TypeId) -> String {
        self.qualified("forms", &self.context.forms.name(FunctionTarget::Type(id)))
    }

    fn writing_function(&self, plan: &ShapePlan<'c>, value: &Value) -> String {
        let arguments = vec!["w".into(), literal(self, plan, value), string("")];
        format!("(w) => {}", LAYOUT.call(&self.writer(FunctionTarget::of(plan)), arguments))
    }
}
