//! The text of each cell and title of a CSV table.

use itertools::Itertools;

use super::columns::{Column, Content};
use crate::contract::Value;
use crate::inspect::control_codes;
use crate::value::AsJson;

/// Such as `temp (°C)`.
pub fn title(Column { path, measure, is_collection, .. }: Column<'_>) -> String {
    let root = if path.is_empty() || path.starts_with('[') { "value" } else { "" };
    let units = measure.and_then(|measure| match is_collection {
        true if measure.is_scaled() => Some(measure.of_unscaled_numbers()),
        _ => measure.units.clone(),
    });
    as_text(&format!("{root}{path}{}", units.map(|it| format!(" ({it})")).unwrap_or_default()))
}

pub fn cell(Column { measure, content, .. }: Column<'_>) -> String {
    let json = match content {
        Content::Absent => return String::new(),
        Content::Variant(name) => return as_text(name),
        Content::Value(json) => json,
    };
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
            measure.scaled(number)
        }
        (_, Some((measure, number))) => as_text(&(number * measure.scale).to_string()),
        _ => match json.to_string() {
            // A float that is not finite, or a unit variant of a recursive enum.
            quoted if quoted.starts_with('"') => as_text(quoted.trim_matches('"')),
            other => control_codes::escaped(&other).into(),
        },
    }
}

/// Puts `'` in front of text that a spreadsheet could take for a formula, a number or a truth value.
/// Line breaks and tabs are kept, and other control characters are escaped.
fn as_text(text: &str) -> String {
    let is_truth_value =
        ["true", "false"].iter().any(|it| text.trim_end().eq_ignore_ascii_case(it));
    let is_plain = text.chars().next().is_none_or(char::is_alphabetic) && !is_truth_value;
    let mark = if is_plain { "" } else { "'" };
    format!("{mark}{}", control_codes::escaped_except(text, &['\n', '\t']))
}
