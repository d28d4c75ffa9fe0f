//! What the numbers at one position measure, and changes to their `units` and `scale`.

use std::ptr;
use std::rc::Rc;

use super::api_change::ApiChange;
use super::finding::Finding;
use super::label::Label;
use super::pair::Pair;
use super::rule::Rule;
use crate::contract::{Checked, Field, Item, Measure, Shape, TypeDef};
use crate::source::Span;

/// A field's measure holds for the numbers inside its options, lists, arrays and newtypes. So it is
/// handed down to each number, and compared there.
#[derive(Clone)]
pub struct Quantity<'c> {
    pub measure: Option<&'c Measure>,
    /// The outermost position that holds only these numbers, which is usually a field.
    label: Label,
}

/// Tells apart the uses of one type that hand different measures down to it.
pub type QuantityKey = Pair<Option<(Span, Rc<str>)>>;

impl<'c> Quantity<'c> {
    /// The quantity at `label`, before any measure is known.
    pub fn unstated(label: &Label) -> Self {
        Self { measure: None, label: label.clone() }
    }

    /// The quantity of a part of this one, which has `shape` and lies at `label`.
    pub fn of_part(&self, contract: &'c Checked, shape: &Shape, label: &Label) -> Self {
        let measure = contract.measure_of_shape(shape);
        if self.measure.is_some() || (measure.is_none() && contract.is_numeric(shape)) {
            return self.clone();
        }
        Self { measure, label: label.clone() }
    }

    /// The quantity of `field`, which lies at `label` in this one. `owner` is the type that has it.
    pub fn of_field(
        &self,
        contract: &'c Checked,
        owner: Option<&TypeDef>,
        field: &'c Field,
        label: &Label,
    ) -> Self {
        match owner.and_then(|def| def.body.newtype()) {
            Some(_) => self.of_part(contract, &field.shape, label),
            None => Self { measure: contract.measure_of(field), label: label.clone() },
        }
    }

    /// The alias that states the measure, unless a field does.
    fn alias(&self, contract: &'c Checked) -> Option<&'c Item> {
        let measure = self.measure?;
        let states_it = |own: &Measure| ptr::eq(own, measure);
        let alias = contract.aliases.iter().find(|it| it.measure.as_ref().is_some_and(states_it));
        alias.map(|alias| &alias.item)
    }
}

impl<'c> Pair<&Quantity<'c>> {
    pub fn key(self) -> QuantityKey {
        self.map(|it| Some((it.measure?.span, it.label.exact_path.clone())))
    }

    /// A finding, if two numbers at the same position have different measures.
    pub fn compare(self, contracts: Pair<&'c Checked>) -> Option<Finding<'c>> {
        let measures = Some(self.map(|it| it.measure)).filter(Pair::differs)?;
        // An edit to an alias gets one finding for all its uses.
        let aliases = Pair::from_fn(|side| self[side].alias(contracts[side])).both();
        let labels = match aliases.filter(|items| items.old.name == items.new.name) {
            Some(items) => items.map(Label::of),
            None => self.map(|it| it.label.clone()),
        };
        let rule = match (measures.old, measures.new) {
            (None, _) => Rule::UnitsAdded,
            (_, None) => Rule::UnitsRemoved,
            (Some(old), Some(new)) => match (&old.units, &new.units) {
                (None, _) if old.scale == new.scale => Rule::UnitsAdded,
                (_, None) if old.scale == new.scale => Rule::UnitsRemoved,
                _ => Rule::UnitsChanged,
            },
        };
        let Pair { old, new } = measures.map(describe);
        let finding = labels.finding(rule, format!("it had {old}, and now has {new}"));
        let finding = finding.change(measures.map(|it| it.map(exact_text).unwrap_or_default()));
        Some(match rule {
            Rule::UnitsChanged => finding.api(ApiChange::UnitsChanged),
            Rule::UnitsRemoved => finding.unconfirmed_with(
                "keep `units` and `scale`, so that a later change to them is caught; if the number \
                 still means the same, you may accept the change",
            ),
            _ => finding,
        })
    }
}

/// Such as "units `°C` and scale 0.01".
fn describe(measure: Option<&Measure>) -> String {
    let Some(measure) = measure else { return "no units or scale".into() };
    match &measure.units {
        None => format!("scale {}", scale(measure)),
        Some(units) if !measure.is_scaled() => format!("units `{units}`"),
        Some(units) => format!("units `{units}` and scale {}", scale(measure)),
    }
}

/// A text that no other measure has, such as `0.01 °C`. A change's text cannot hold a backtick, and
/// `#` starts a fingerprint there, so those are escaped.
pub fn exact_text(measure: &Measure) -> String {
    let Some(units) = &measure.units else { return scale(measure) };
    let units = units.replace('\\', r"\\").replace('`', r"\x60").replace('#', r"\x23");
    format!("{} {units}", scale(measure))
}

/// The shortest digits that give the scale exactly.
fn scale(measure: &Measure) -> String {
    let digits = format!("{:?}", measure.scale);
    digits.strip_suffix(".0").unwrap_or(&digits).into()
}
