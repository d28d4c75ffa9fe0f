//! Describing a type's `text` patterns for the runtime that reads JSON.

use super::json_syntax::JsonSyntax;
use crate::contract::{Fields, PatternPiece, Shape, Style, TypeId, Variant};

/// Returns the expression that describes the text form of the type `id`.
pub fn describe_form<'c>(syntax: &impl JsonSyntax<'c>, id: TypeId) -> String {
    let body = &syntax.contract()[id].body;
    let patterns = body.groups().filter_map(|(variant, fields)| pattern(syntax, variant, fields));
    let patterns: Vec<_> = patterns.collect();
    if body.is_enum() { syntax.json("Longest", [syntax.list(patterns)]) } else { patterns.concat() }
}

fn pattern<'c>(
    syntax: &impl JsonSyntax<'c>,
    variant: Option<&Variant>,
    fields: &Fields,
) -> Option<String> {
    let pieces = fields.text.as_ref()?.pieces.iter().map(|piece| match piece {
        PatternPiece::Literal(text) => syntax.string(text),
        PatternPiece::Field(position) => {
            let field = &fields.list[*position];
            syntax.pair([syntax.string(&field.item.name), form(syntax, &field.shape)])
        }
    });
    let style = match fields.style {
        Style::Unit => "unit",
        Style::Tuple if fields.newtype().is_some() => "newtype",
        Style::Tuple => "tuple",
        Style::Struct => "struct",
    };
    let variant = variant.map(|variant| syntax.string(&variant.item.name));
    let arguments = [syntax.string(style), syntax.list(pieces.collect())];
    Some(syntax.json("Pattern", arguments.into_iter().chain(variant)))
}

fn form<'c>(syntax: &impl JsonSyntax<'c>, shape: &Shape) -> String {
    if let Some(id) = shape.type_id() {
        syntax.form_function(id) + "()"
    } else if let Some(content) = shape.option_content() {
        let mut present = form(syntax, content);
        if syntax.contract().is_nullable(content) {
            present = syntax.json("Present", [present]);
        }
        syntax.json("Maybe", [present])
    } else if let Some(entry) = shape.list_entry() {
        syntax.json("Repeated", [form(syntax, entry)])
    } else if let Some(int) = shape.int() {
        syntax.json("Digits", [syntax.int_name(int)])
    } else {
        syntax.json("Word", [])
    }
}
