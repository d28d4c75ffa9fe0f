//! Checks the `units` and `scale` of fields and aliases.

use super::scope::Scope;
use super::{Resolver, items, limits};
use crate::contract::{Checked, Field, Measure, Shape};
use crate::diagnostic::Faults;
use crate::json::{Spanned, Text};

impl Resolver<'_, '_> {
    /// Returns `None` if neither key is stated, or if one has an error.
    pub(super) fn measure(
        &mut self,
        units: &Option<Text>,
        scale: &Option<Spanned<f64>>,
    ) -> Option<Measure> {
        let span = units.as_ref().map(|it| it.span).or(scale.as_ref().map(|it| it.span))?;
        let units = units.as_ref().map(|units| self.units(units).ok_or(())).transpose();
        if let Some(scale) = scale.as_ref().filter(|scale| !scale.value.is_normal()) {
            let help = "the quantity is the value times the scale, as in `\"scale\": 0.01`";
            self.faults.error(scale.span, "a `scale` is a finite number other than 0").help(help);
            return None;
        }
        Some(Measure { units: units.ok()?, scale: scale.as_ref().map_or(1.0, |it| it.value), span })
    }

    fn units(&mut self, text: &Text) -> Option<String> {
        if text.value.chars().count() > limits::UNITS_LENGTH {
            let message =
                format!("`units` exceeds the limit of {} characters", limits::UNITS_LENGTH);
            self.faults.error(text.span, message);
            return None;
        }
        items::one_line("units", text, self.faults)
    }
}

/// Reports each measure that is not on a number, or that contradicts another on the same number.
pub fn check(contract: &Checked, scope: &Scope<'_>, faults: &mut Faults) {
    let in_types = contract.types.iter().flat_map(|def| def.body.fields());
    let in_records = contract.payloads.iter().filter_map(|it| it.record()).flat_map(|it| &it.list);
    let fields: Vec<_> = in_types.chain(in_records).collect();
    let on_fields = fields.iter().flat_map(|it| it.revisions()).map(|it| (&it.shape, &it.measure));
    let on_aliases = contract.aliases.iter().map(|alias| (&alias.shape, &alias.measure));
    for (shape, measure) in on_fields.chain(on_aliases) {
        if let Some(measure) = measure
            && !shape.named_types().any(|id| scope.faulty_types.contains(&id))
        {
            check_shape(contract, shape, measure, faults);
        }
    }
    fields.into_iter().for_each(|field| check_revisions(contract, field, faults));
}

fn check_shape(contract: &Checked, shape: &Shape, measure: &Measure, faults: &mut Faults) {
    let spelt = contract.spell_with_aliases(shape);
    if !contract.is_numeric(shape) {
        let message = format!("`units` and `scale` are for numbers, and `{spelt}` is not one");
        let help =
            "they go on an integer or float, or an option, list, set, array or newtype of one";
        faults.error(measure.span, message).help(help);
    } else if let Some(inner) = contract.measure_of_shape(shape) {
        let message = format!("`{spelt}` already has units or a scale, `{inner}`, from its alias");
        faults.error(measure.span, message).help("state `units` and `scale` in one place");
    }
}

/// A reader carries the number of an older format over unchanged, so it must measure the same.
fn check_revisions(contract: &Checked, field: &Field, faults: &mut Faults) {
    let mut stated = field.revisions().filter_map(|revision| {
        let measure = revision.measure.as_ref().or(contract.measure_of_shape(&revision.shape))?;
        Some((measure, revision.item.span))
    });
    if let Some((old, _)) = stated.next()
        && let Some((new, span)) = stated.find(|(new, _)| *new != old)
    {
        let name = &field.item.name;
        let message = format!("field `{name}` cannot be converted from `{old}` to `{new}`");
        faults.error(span, message).help("use two names, and convert in your own code");
    }
}
