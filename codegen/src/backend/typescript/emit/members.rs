//! Getting at the fields of a value that is to be encoded.

use super::file::File;
use super::literal::default_of;
use super::syntax::member;
use crate::contract::{Field, Fields, Style};

/// The expression for `field` of `holder`, which is its default where it may be left out.
pub fn field_of<'c>(
    file: &File<'_, 'c>,
    holder: &str,
    fields: &Fields,
    field: &'c Field,
    is_in_a_variant: bool,
) -> String {
    if fields.style == Style::Tuple {
        let content = content_of(holder, is_in_a_variant);
        return if fields.newtype().is_some() {
            content
        } else {
            format!("{content}[{}]", field.item.name)
        };
    }
    let value = member(holder, field, is_in_a_variant);
    match field.may_be_left_out().then(|| default_of(file, field)).flatten() {
        Some(default) if default == "null" => format!("{value} ?? null"),
        // `??` would take a `null` for the default too.
        Some(default) => format!("{value} === undefined ? {default} : {value}"),
        None => value,
    }
}

/// What a tuple type or variant holds.
pub fn content_of(holder: &str, is_a_variant: bool) -> String {
    if is_a_variant { format!("{holder}.value") } else { holder.into() }
}
