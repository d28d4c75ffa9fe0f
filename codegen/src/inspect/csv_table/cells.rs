//! The text of each cell and title of a CSV table.

use itertools::Itertools;

use super::columns::{Column, Content};
use crate::contract::{Measure, Value};
use crate::inspect::control_codes;
use crate::value::AsJson;

/// Such as `temp (°C)`.
pub fn title(Column { path, measure, is_collection, .. }: Column<'_>) -> String {
    let root = match path.chars().next() {
        None | Some('[') => "value",
        Some('0'..='9') => "value.",
        Some(_) => "",
    };
    let units = measure.and_then(|measure| match is_collection {
        true if measure.is_scaled() => Some(measure.of_unscaled_numbers()),
        _ => measure.units.clone(),
    });
    as_text(&format!("{root}{path}{}", units.map(|it| format!(" ({it})")).unwrap_or_default()))
}

pub fn cell(Column { measure, is_optional, content, .. }: Column<'_>) -> String {
    match content {
        Content::Absent => String::new(),
        Content::Variant(name) => as_text(name),
        Content::Value(json) => match text_of(json, measure) {
            text if text.is_empty() && is_optional => "'".into(),
            text => text,
        },
    }
}

fn text_of(json: AsJson<'_>, measure: Option<&Measure>) -> String {
    let AsJson { contract, shape, value } = json;
    if let Some(flags) = shape.type_id().and_then(|id| contract[id].flags.as_ref()) {
        let (named, unnamed) = flags.split(value.flag_bits());
        let unnamed = (unnamed != 0).then(|| unnamed.to_string());
        return as_text(&named.map(|flag| flag.item.name.clone()).chain(unnamed).join("|"));
    }
    match (value, measure.filter(|it| it.is_scaled()).zip(value.to_f64())) {
        (Value::String(text), _) => as_text(text),
        (Value::Char(character), _) => as_text(&character.to_string()),
        (_, Some((measure, number))) if (number * measure.scale).is_finite() => {
            measure.scaled(value)
        }
        (_, Some((measure, number))) => as_text(&(number * measure.scale).to_string()),
        _ => match json.to_string() {
            // A float that is not finite, or a unit variant of a recursive enum.
            quoted if quoted.starts_with('"') => as_text(quoted.trim_matches('"')),
            other => control_codes::escaped(&other).into(),
        },
    }
}

/// Puts `'` in front of text that a spreadsheet could take for a formula, a number, a truth value or
/// a date. Line feeds and tabs are kept, and other control characters are escaped.
fn as_text(text: &str) -> String {
    let lower = text.trim_end().to_ascii_lowercase();
    let is_plain = text.chars().next().is_none_or(char::is_alphabetic)
        && !["true", "false"].contains(&&*lower)
        && !is_like_a_date(&lower);
    let mark = if is_plain { "" } else { "'" };
    format!("{mark}{}", control_codes::escaped_except(text, &['\n', '\t']))
}

/// Whether text in `lower` case starts with a month or a day of the week, and has a number.
fn is_like_a_date(lower: &str) -> bool {
    const NAMES: &str = "january february march april may june july august september october \
                         november december monday tuesday wednesday thursday friday saturday sunday";
    let word = lower.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    word.len() >= 3
        && lower.contains(|c: char| c.is_ascii_digit())
        && NAMES.split(' ').any(|name| name.starts_with(word))
}
