//! Generating the descriptions of shapes that `to_json` and `from_json` use. Each is in a function, so
//! that importing the package does not build it.

use super::file::File;
use super::literal::literal;
use super::syntax::{self, LAYOUT, TopLevel, list, string, tuple};
use crate::backend::scripting::{FunctionTarget, JsonSyntax, describe_form, describe_shape};
use crate::codec_plan::ShapePlan;
use crate::contract::{Checked, Int, TypeId, Value};

pub fn shape_function<'c>(
    file: &File<'_, 'c>,
    name: &str,
    target: &FunctionTarget<'c>,
) -> Vec<TopLevel> {
    let body = [format!("return {}", describe_shape(file, target))];
    vec![syntax::function(name, "", &file.qualified("json", "Description"), &body)]
}

pub fn form_function<'c>(
    file: &File<'_, 'c>,
    name: &str,
    target: &FunctionTarget<'c>,
) -> Vec<TopLevel> {
    let FunctionTarget::Type(id) = target else { unreachable!("only a type has a text form") };
    let body = [format!("return {}", describe_form(file, *id))];
    vec![syntax::function(name, "", &file.qualified("json", "Form"), &body)]
}

impl<'c> JsonSyntax<'c> for File<'_, 'c> {
    fn contract(&self) -> &'c Checked {
        self.contract
    }

    fn instance(&self, module: &'static str, class: &str, arguments: Vec<String>) -> String {
        LAYOUT.call(&self.qualified(module, class), arguments)
    }

    fn list(&self, items: Vec<String>) -> String {
        list(items)
    }

    fn pair(&self, parts: [String; 2]) -> String {
        tuple(parts)
    }

    fn string(&self, text: &str) -> String {
        string(text)
    }

    fn integer(&self, number: i128, _: Int) -> String {
        number.to_string()
    }

    fn shape_function(&self, target: FunctionTarget<'c>) -> String {
        self.qualified("_shapes", &self.context.shapes.name(target))
    }

    fn form_function(&self, id: TypeId) -> String {
        self.qualified("_forms", &self.context.forms.name(FunctionTarget::Type(id)))
    }

    fn writing_function(&self, plan: &ShapePlan<'c>, value: &Value) -> String {
        let arguments =
            vec!["w".into(), "w.out".into(), literal(self, plan, value).to_string(), string("")];
        format!("lambda w: {}", LAYOUT.call(&self.writer(FunctionTarget::of(plan)), arguments))
    }
}
