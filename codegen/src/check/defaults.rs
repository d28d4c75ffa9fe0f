//! Computes the default of each field and type.
//!
//! A written default may leave out optional fields, and so depend on other defaults. Defaults are
//! therefore resolved in rounds, and one that depends on itself is an error.

use std::collections::{BTreeMap, BTreeSet};

use super::limits;
use crate::contract::{Body, Checked, Field, FieldId, Fields, Group, Leaf, Shape, TypeId, Value};
use crate::diagnostic::{Diagnostic, Faults};
use crate::json::{Json, Node};
use crate::source::Span;
use crate::value::{self, FromJsonError};

/// The defaults that are written in the contract. They are collected while types are read, and
/// converted to values once every type is known.
#[derive(Default)]
pub struct Defaults<'m> {
    unresolved: BTreeMap<FieldId, &'m Node>,
    /// The `default` of each tuple type or flags type that has one, until it is resolved.
    tuples: BTreeMap<TypeId, &'m Node>,
    /// For each enum that names a default variant, the variant's index and the span of that name.
    variants: BTreeMap<TypeId, (usize, Span)>,
    /// The fields whose shape or default has an error. Errors in defaults that involve them are not
    /// reported, since they would only be follow-on errors.
    faulty_fields: BTreeSet<FieldId>,
    /// The types that have an error. `spread_faults` adds the types that contain a faulty field or
    /// type.
    faulty_types: BTreeSet<TypeId>,
}

impl<'m> Defaults<'m> {
    pub fn add_field(&mut self, field: FieldId, default: &'m Node) {
        self.unresolved.insert(field, default);
    }

    /// Lets a field keep its default when a newer format version redeclares it with a wider type.
    /// Copies the default of the old declaration `earlier` to `latest`, unless `latest` has its
    /// own. Returns whether the default was copied.
    pub fn inherit(&mut self, earlier: &Field, latest: &Field) -> bool {
        // Copy only if every value of the earlier shape fits the latest, as from `u16` to `u32`.
        // Any other change is reported elsewhere, and the copy would add a second error.
        let is_wanted = !self.unresolved.contains_key(&latest.id)
            && earlier.shape.widening_to(&latest.shape).is_some();
        let written = self.unresolved.get(&earlier.id).copied().filter(|_| is_wanted);
        self.unresolved.extend(written.map(|written| (latest.id, written)));
        written.is_some()
    }

    pub fn is_faulty(&self, field: &Field) -> bool {
        self.faulty_fields.contains(&field.id)
    }

    pub fn add_variant(&mut self, owner: TypeId, index: usize, written_at: Span) {
        self.variants.insert(owner, (index, written_at));
    }

    pub fn add_tuple(&mut self, id: TypeId, default: &'m Node) {
        self.tuples.insert(id, default);
    }

    pub fn mark_faulty_field(&mut self, field: FieldId) {
        self.faulty_fields.insert(field);
    }

    /// Marks `field` as faulty unless it has a written default, which must still be checked.
    pub fn excuse_missing_default(&mut self, field: FieldId) {
        if !self.unresolved.contains_key(&field) {
            self.mark_faulty_field(field);
        }
    }

    pub fn mark_faulty_type(&mut self, id: TypeId) {
        self.faulty_types.insert(id);
    }

    pub fn resolve(mut self, contract: &mut Checked, groups: &[Group], faults: &mut Faults) {
        for group in groups {
            self.spread_faults(contract, group);
            let mut progress = true;
            while std::mem::take(&mut progress) {
                for id in group {
                    progress |= self.resolve_fields(contract, *id, faults);
                    progress |= self.resolve_tuple(contract, *id, faults);
                    progress |= self.resolve_type(contract, *id);
                }
            }
            self.spread_faults(contract, group);
        }
        for id in contract.type_ids() {
            self.report_missing(contract, id, faults);
        }
    }

    /// Converts the JSON defaults of the fields of type `id` to values, skipping any that depend on
    /// a default that is not known yet. Returns whether it made progress.
    fn resolve_fields(&mut self, contract: &mut Checked, id: TypeId, faults: &mut Faults) -> bool {
        let mut resolved = BTreeMap::new();
        for field in contract[id].body.revisions() {
            let Some(written) = self.unresolved.get(&field.id) else { continue };
            let fault = match self.read(contract, &field.shape, written) {
                Err(FromJsonError::NoDefault) => continue,
                Err(FromJsonError::Mismatch(fault)) => fault,
                Ok(value) => {
                    resolved.insert(field.id, value);
                    continue;
                }
            };
            if !self.involves_a_fault(field) {
                report_wrong(&field.item.name, fault, faults);
            }
            self.unresolved.remove(&field.id);
            self.faulty_fields.insert(field.id);
        }
        let progress = !resolved.is_empty();
        contract[id].body.for_each_revision(|field| {
            if let Some(value) = resolved.remove(&field.id) {
                self.unresolved.remove(&field.id);
                // Keep any default that is already set. The version field at the start of an
                // envelope (a versioned payload) has one: the current format version.
                field.default.get_or_insert(value);
            }
        });
        progress
    }

    /// Gives each element of the tuple type `id` its part of the type's written default, unless
    /// that depends on a default that is not known yet. Returns whether it made progress.
    fn resolve_tuple(&mut self, contract: &mut Checked, id: TypeId, faults: &mut Faults) -> bool {
        let Some(written) = self.tuples.get(&id) else { return false };
        let shape = Shape::Named(id);
        // Like any key that is `null`, it counts as left out, unless `null` is a value of the type.
        if !matches!(written.value, Json::Null) || contract.is_nullable(&shape) {
            match self.read(contract, &shape, written) {
                Err(FromJsonError::NoDefault) => return false,
                Err(FromJsonError::Mismatch(fault)) => {
                    if self.faulty_types.insert(id) {
                        report_wrong(&contract[id].item.name, fault, faults);
                    }
                }
                Ok(value) => {
                    for (field, part) in contract[id].body.fields_mut().zip(value.items()) {
                        field.default = Some(part.clone().shared());
                    }
                }
            }
        }
        self.tuples.remove(&id);
        true
    }

    fn read(
        &self,
        contract: &Checked,
        shape: &Shape,
        written: &Node,
    ) -> Result<Value, FromJsonError> {
        let value = value::from_json(contract, shape, written, &|it| self.of_field(contract, it))?;
        if value.parts() > limits::VALUE_PARTS {
            let message = format!("it exceeds the limit of {} values", limits::VALUE_PARTS);
            return Err(FromJsonError::Mismatch(Diagnostic::error(written.span, message)));
        }
        Ok(value.shared())
    }

    /// Tries to compute the default of type `id`. Returns whether this call found it.
    fn resolve_type(&self, contract: &mut Checked, id: TypeId) -> bool {
        let def = &contract[id];
        if def.default.is_some() || self.tuples.contains_key(&id) {
            return false;
        }
        let of_fields = |fields: &Fields| -> Option<Vec<Value>> {
            fields.list.iter().map(|field| self.of_field(contract, field)).collect()
        };
        let default = match (&def.body, self.variants.get(&id)) {
            (Body::Record(fields), _) => of_fields(fields).map(Value::seq),
            (Body::Enum(variants), Some((index, _))) => {
                of_fields(&variants[*index].fields).map(|fields| variants[*index].holding(fields))
            }
            (Body::Enum(variants), None) => {
                let first = variants.first().filter(|first| first.fields.list.is_empty());
                first.map(|first| first.holding(Vec::new()))
            }
        };
        contract[id].default =
            default.map(Value::shared).filter(|value| value.parts() <= limits::VALUE_PARTS);
        contract[id].default.is_some()
    }

    fn of_field(&self, contract: &Checked, field: &Field) -> Option<Value> {
        let is_resolved = !self.unresolved.contains_key(&field.id);
        is_resolved.then(|| contract.default_of_field(field))?
    }

    fn report_missing(&self, contract: &Checked, id: TypeId, faults: &mut Faults) {
        let def = &contract[id];
        if let (None, Some((index, span))) = (&def.default, self.variants.get(&id))
            && !def.body.group(*index).list.iter().any(|field| self.involves_a_fault(field))
        {
            let name = &def.body.variants()[*index].item.name;
            let message =
                format!("`{name}` cannot be the default: one of its fields has no default");
            faults.error(*span, message);
        }
        if let Some(written) = self.tuples.get(&id).filter(|_| !self.faulty_types.contains(&id)) {
            report_unresolved(&def.item.name, written, faults);
        }
        for field in def.body.fields() {
            let name = &field.item.name;
            if self.involves_a_fault(field) {
                continue;
            }
            if let Some(written) = self.unresolved.get(&field.id) {
                report_unresolved(name, written, faults);
            } else if (field.optional || field.is_absent_in_some_format() || field.is_assumed)
                && contract.default_of_field(field).is_none()
            {
                let shape = contract.spell(&field.shape);
                let message = format!("field `{name}` needs a default, and `{shape}` has none");
                let help = match field.shape.leaf() {
                    Some(Leaf::Pending(_)) => {
                        "a pending part has no values; wrap it in an `option`"
                    }
                    _ => "give the field a `default`, or wrap its shape in an `option`",
                };
                faults.error(field.item.span, message).help(help);
            }
        }
    }

    /// Marks all the mutually recursive types in `group` as faulty if one of them contains a faulty
    /// field or type.
    fn spread_faults(&mut self, contract: &Checked, group: &Group) {
        let mut fields = group.iter().flat_map(|id| contract[*id].body.fields());
        if fields.any(|field| self.involves_a_fault(field)) {
            self.faulty_types.extend(group);
        }
    }

    fn involves_a_fault(&self, field: &Field) -> bool {
        self.is_faulty(field) || field.shape.named_types().any(|id| self.faulty_types.contains(&id))
    }
}

fn report_wrong(name: &str, fault: Diagnostic, faults: &mut Faults) {
    let fault = faults.push(fault);
    fault.message = format!("wrong default for `{name}`: {}", fault.message);
}

fn report_unresolved(name: &str, written: &Node, faults: &mut Faults) {
    let message =
        format!("the default for `{name}` leaves out a field that has no default of its own");
    let help = "a default cannot depend on itself; write the field out";
    faults.error(written.span, message).help(help);
}
