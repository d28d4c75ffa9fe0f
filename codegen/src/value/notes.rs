//! What `decode --explain` prints after a value to say what it means.

use super::to_json::FlagsAsJson;
use crate::codec_plan::TagPlan;
use crate::contract::{Flags, Measure, Value};

/// Such as `= 21.5 °C` for a scaled number, `mV` for one that is not, and `in mV` for bytes.
pub fn of_measure(measure: &Measure, value: &Value) -> String {
    match &measure.units {
        _ if value.to_f64().is_none() => measure.of_unscaled_numbers(),
        _ if measure.is_scaled() => format!("= {}", measure.quantity(value)),
        units => units.clone().unwrap_or_default(),
    }
}

pub fn of_flags(flags: &Flags, value: &Value) -> String {
    let json = serde_json::to_string(&FlagsAsJson { flags, bits: value.flag_bits() });
    format!("= {}", json.expect("a list has no keys"))
}

pub fn of_fallback(tag: TagPlan, number: i128) -> String {
    let noun = if tag == TagPlan::Index { "index" } else { "value" };
    format!("(the fallback, for the unknown {noun} {number})")
}
