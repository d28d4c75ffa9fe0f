//! What a number measures: its `units` and `scale`.

use std::fmt;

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
    pub fn quantity(&self, value: f64) -> String {
        let number = self.scaled(value);
        self.units.iter().fold(number, |number, units| format!("{number} {units}"))
    }

    /// The digits of `value` times the scale, such as `21.5` for 2150.
    pub fn scaled(&self, value: f64) -> String {
        // A scale such as 0.1 is not exact in binary. Rounding to 15 digits makes 3 × 0.1 be 0.3.
        // Adding zero turns -0 into 0.
        let product = value * self.scale + 0.0;
        let number = format!("{:?}", format!("{product:.14e}").parse().unwrap_or(product));
        number.strip_suffix(".0").unwrap_or(&number).into()
    }

    /// Says what numbers that are shown unscaled stand for: `in mV`, or `in steps of 0.01 °C`.
    pub fn of_unscaled_numbers(&self) -> String {
        format!("in {}{self}", if self.is_scaled() { "steps of " } else { "" })
    }
}

/// Shows what one step of the number stands for: `0.01 °C`, `°C` or `0.01`.
impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.units {
            Some(units) if !self.is_scaled() => f.write_str(units),
            _ => f.write_str(&self.quantity(1.0)),
        }
    }
}
