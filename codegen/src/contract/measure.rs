//! What a number measures: its `units` and `scale`.

use std::fmt;

use super::Value;
use crate::source::Span;

/// The `units` and `scale` of a field or alias, of which at least one is stated. The quantity is
/// the value times the scale.
#[derive(Clone, Debug)]
pub struct Measure {
    pub units: Option<String>,
    /// A finite number other than zero. It is 1 if the contract states only `units`.
    pub scale: f64,
    pub span: Span,
}

impl PartialEq for Measure {
    fn eq(&self, other: &Self) -> bool {
        (&self.units, self.scale) == (&other.units, other.scale)
    }
}

impl Measure {
    pub fn is_scaled(&self) -> bool {
        self.scale != 1.0
    }

    /// The quantity that the number `value` stands for, such as `21.5 °C` for 2150.
    pub fn quantity(&self, value: &Value) -> String {
        self.units.iter().fold(self.scaled(value), |number, units| format!("{number} {units}"))
    }

    /// The digits of the number `value` times the scale, such as `21.5` for 2150.
    pub fn scaled(&self, value: &Value) -> String {
        self.long_product(value).unwrap_or_else(|| {
            // A scale such as 0.1 is not exact in binary. Rounding to 15 digits makes 3 × 0.1 be
            // 0.3. Adding zero turns -0 into 0.
            rounded(value.to_f64().unwrap_or(f64::NAN) * self.scale + 0.0, 15)
        })
    }

    /// The exact product of an integer and a short scale, if it has more digits than a float keeps.
    /// A time in microseconds since 1970 does.
    fn long_product(&self, value: &Value) -> Option<String> {
        let (is_negative, magnitude) = match *value {
            Value::Signed(number) => (number < 0, number.unsigned_abs()),
            Value::Unsigned(number) => (false, number),
            _ => return None,
        };
        let scale = self.scale.abs().to_string();
        let decimals = scale.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let factor = scale.replace('.', "").parse().ok().filter(|it| *it < 10_u128.pow(14))?;
        let product = magnitude.checked_mul(factor).filter(|it| *it >= 10_u128.pow(15))?;
        let digits = format!("{product:0>width$}", width = decimals + 1);
        let (whole, fraction) = digits.split_at(digits.len() - decimals);
        let sign = if is_negative == (self.scale < 0.0) { "" } else { "-" };
        let fraction = format!(".{fraction}");
        Some(format!("{sign}{whole}{}", fraction.trim_end_matches('0').trim_end_matches('.')))
    }

    /// Says what numbers that are shown unscaled stand for: `in mV`, or `in steps of 0.01 °C`.
    pub fn of_unscaled_numbers(&self) -> String {
        format!("in {}{self}", if self.is_scaled() { "steps of " } else { "" })
    }
}

/// Writes `number` with at most so many significant `digits`, and with no `.0` at its end.
pub fn rounded(number: f64, digits: usize) -> String {
    let text = format!("{:?}", format!("{number:.*e}", digits - 1).parse().unwrap_or(number));
    text.strip_suffix(".0").unwrap_or(&text).into()
}

/// Shows what one step of the number stands for: `0.01 °C`, `°C` or `0.01`.
impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.units {
            Some(units) if !self.is_scaled() => f.write_str(units),
            _ => f.write_str(&self.quantity(&Value::Unsigned(1))),
        }
    }
}
