//! Generating the Python dataclass for a struct, a variant or a channel's frame.

use super::annotations::Annotations;
use super::deprecation::{docs_of, marked};
use super::docstring::{docstring, documented};
use super::file::File;
use super::literal::{Literal, literal};
use super::syntax::{TopLevel, block, call, function, tuple};
use crate::backend::python::names;
use crate::codec_plan::ShapePlan;
use crate::contract::{Fields, TypeId, Value, Variant};

/// Returns the definition of the Python dataclass `name`, with the docstring `about` and the
/// statements `members` as its body.
pub fn dataclass(
    file: &File<'_, '_>,
    name: &str,
    about: &[String],
    has_hash: bool,
    members: Vec<String>,
) -> TopLevel {
    let parts =
        docstring(about).into_iter().chain(Some(members.join("\n")).filter(|it| !it.is_empty()));
    let body =
        parts.reduce(|doc, members| doc + "\n\n" + &members).unwrap_or_else(|| "pass".into());
    let hash = if has_hash { ", unsafe_hash=True" } else { "" };
    let decorator = format!("@{}(slots=True{hash})", file.qualified("dataclasses", "dataclass"));
    TopLevel::Definition(format!("{decorator}\n{}", block(&format!("class {name}"), &[body])))
}

/// Returns the dataclass for a struct, a variant or the fixed-width record of a `packed` payload,
/// preceded by the factory functions for its defaults. `about` is its docstring. `def` is the
/// struct or the enum that has `variant`, or `None` for a `packed` record.
pub fn class_of<'c>(
    file: &File<'_, 'c>,
    name: &str,
    about: &[String],
    def: Option<TypeId>,
    variant: Option<&Variant>,
    fields: &'c Fields,
) -> Vec<TopLevel> {
    let contract = file.contract;
    let has_hash = def.is_some_and(|id| file.lowered.hashed.contains(&id));
    let attributes: Vec<_> = fields.list.iter().map(|it| names::attribute(fields, it)).collect();
    let annotations = Annotations::in_class(file, &attributes);
    let mut items = Vec::new();
    let members = fields.list.iter().zip(&attributes).map(|(field, attribute)| {
        let plan = ShapePlan::new(contract, &field.shape);
        let mut notes = docs_of(contract, &field.item, Some(field));
        let default = match def.and_then(|id| contract[id].envelope_at(field)) {
            Some(envelope) => {
                notes.push(
                    "Encoding ignores this field, and writes the message's format number.".into(),
                );
                Some(Value::Unsigned(envelope.current.into()))
            }
            None => field.may_be_left_out().then(|| contract.default_of_field(field)).flatten(),
        };
        let default = default.map(|default| match literal(file, &plan, &default) {
            Literal::Constant(value) => format!("default={value}"),
            Literal::EmptyList => format!("default_factory={}", annotations.builtin("list")),
            Literal::EmptyDict => format!("default_factory={}", annotations.builtin("dict")),
            // Generate a named function to build this default, because a Python lambda cannot state
            // its return type.
            Literal::Built(value) => {
                let factory = format!("_default_{name}_{attribute}");
                let returns = Annotations::new(file).of(&plan);
                items.push(function(&factory, "", &returns, &[format!("return {value}")]));
                format!("default_factory={factory}")
            }
        });
        let default = default.map(|it| format!(" = {}", keyword_only(file, Some(it))));
        documented(
            format!("{attribute}: {}{}", annotations.of(&plan), default.unwrap_or_default()),
            &notes,
        )
    });
    let marks = def.and_then(|id| hidden_from_pytest(file, id));
    let mut members: Vec<_> = marks.into_iter().chain(members).collect();
    if let Some(variant) = variant.filter(|_| has_hash) {
        // The hash that `dataclass` makes ignores the class, so variants with equal fields would collide.
        let values = attributes.iter().map(|attribute| format!("self.{attribute}"));
        let parts = tuple([variant.case.rank.to_string()].into_iter().chain(values));
        let head = format!("def __hash__(self) -> {}", annotations.builtin("int"));
        let gap = if members.is_empty() { "" } else { "\n" };
        members.push(format!("{gap}{}", block(&head, &[format!("return hash({parts})")])));
    }
    let class = dataclass(file, name, about, has_hash && variant.is_none(), members);
    // An enum is a union of its variants' classes, so they carry its mark.
    let note = variant.and_then(|variant| variant.item.deprecated.as_ref());
    let note = note.or_else(|| contract[def?].item.deprecated.as_ref());
    [items, vec![marked(file, note, class)]].concat()
}

/// Returns the statement that keeps pytest from collecting the classes of the type `id`, if it would.
pub fn hidden_from_pytest(file: &File<'_, '_>, id: TypeId) -> Option<String> {
    file.lowered.named_like_tests.contains(&id).then(|| "__test__ = False".into())
}

/// Returns the `dataclasses.field(…)` call for a keyword-only field. Python lets such a field have
/// a default even if a later field has none.
pub fn keyword_only(file: &File<'_, '_>, default: Option<String>) -> String {
    call(
        &file.qualified("dataclasses", "field"),
        default.into_iter().chain(["kw_only=True".into()]),
    )
}
