//! The text of doc comments in TypeScript, Python and C, as paragraphs of Markdown.

use super::markdown;
use crate::contract::{Alias, Checked, Field, Form, Item, Scalar, ServiceMember, Shape};

pub const FINGERPRINT_DOC: &str =
    "A 64-bit hash of what the contract puts on the wire. Every language has the same number.";

/// Returns the paragraphs of the generated doc comment for `item`. If `item` is a `field`, they add
/// what its TypeScript or Python type does not show, such as that it is a `u16`, or which format
/// version added it.
pub fn doc_paragraphs(contract: &Checked, item: &Item, field: Option<&Field>) -> Vec<String> {
    doc_paragraphs_with_shape(contract, item, field, has_detail_that_types_lack)
}

/// Like [`doc_paragraphs`], but a field's shape is stated only if `is_hidden` is true for some part
/// of it, because the language's type does not show that part.
pub fn doc_paragraphs_with_shape(
    contract: &Checked,
    item: &Item,
    field: Option<&Field>,
    is_hidden: fn(&Shape) -> bool,
) -> Vec<String> {
    let mut facts = Vec::new();
    if let Some(field) = field {
        facts.extend(contract.measure_of(field).map(markdown::measure));
        if field.shape.parts().into_iter().any(is_hidden) {
            facts.push(format!("Shape: `{}`.", contract.spell(&field.shape)));
        }
        let first = field.revisions().next().unwrap_or(field);
        facts.extend(first.formats.added_in.map(|format| format!("Added in format {format}.")));
        facts.extend(field.formats.removed_in.map(|format| format!("Removed in format {format}.")));
        facts.extend(field.is_assumed.then(|| "Its default is a guess.".into()));
    }
    facts.extend(item.since.iter().map(|since| format!("Since contract {since}.")));
    let paragraphs = item.doc.clone().into_iter().chain([facts.join(" ")]);
    paragraphs.filter(|paragraph| !paragraph.trim().is_empty()).collect()
}

/// Returns the paragraphs of the generated doc comment for `alias`.
pub fn alias_paragraphs(contract: &Checked, alias: &Alias) -> Vec<String> {
    let measure = contract.measure_of_alias(alias);
    let paragraphs = doc_paragraphs(contract, &alias.item, None);
    paragraphs.into_iter().chain(measure.map(markdown::measure)).collect()
}

/// Returns the paragraphs of the doc comment for the client's method for `member`. The first says
/// what the method does, and the rest are from the contract.
pub fn method_paragraphs(contract: &Checked, member: &ServiceMember<'_>) -> Vec<String> {
    let action = match (member.to_server(), member.to_client()) {
        (Some(_), Some(_)) => "Makes the call",
        (Some(_), None) => "Sends the topic",
        (None, _) => "Subscribes to the topic",
    };
    let summary = format!("{action} `{}`.", member.item.name);
    [summary].into_iter().chain(doc_paragraphs(contract, member.item, None)).collect()
}

/// Whether `shape` has a range, a precision or a length, which TypeScript and Python types do not
/// show.
fn has_detail_that_types_lack(shape: &Shape) -> bool {
    match shape.form() {
        Form::Leaf(_) => ![Scalar::Bool, Scalar::String].map(Shape::Scalar).contains(shape),
        Form::Product(row) => row.times != 1,
        Form::Repetition(_, bound) => bound.is_some(),
        Form::Sum(_) | Form::Named(_) => false,
    }
}
