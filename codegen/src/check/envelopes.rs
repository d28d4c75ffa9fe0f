//! Checks envelope payloads, whose messages start with a format number, and the `added_in` and
//! `removed_in` keys of their fields and variants.

use std::collections::BTreeMap;

use super::scope::Scope;
use crate::contract::{
    Body, Checked, Envelope, Formats, Group, Item, Payload, Scalar, Schema, Shape, Style, TypeId,
    Value,
};
use crate::diagnostic::Faults;

/// `has_placeholders` says that a faulty type or payload may hide which types a payload reaches.
pub fn check(
    contract: &mut Checked,
    groups: &[Group],
    scope: &Scope<'_>,
    has_placeholders: bool,
    faults: &mut Faults,
) {
    let is_sound = |(_, schema): &(_, &Schema)| {
        schema.shape.type_id().is_none_or(|id| !starts_with_a_fault(contract, id, scope))
    };
    let schemas = contract.schemas().filter(is_sound);
    let roots: Vec<_> = schemas.filter_map(|(_, schema)| root(contract, schema, faults)).collect();
    for (id, envelope) in roots {
        let def = &mut contract[id];
        def.envelope.get_or_insert(envelope);
        if let Some(version) = def.body.fields_mut().next() {
            version.default = Some(Value::Unsigned(envelope.current.into()));
        }
    }
    refuse_held_envelopes(contract, faults);
    find_marks(contract, groups);
    for (id, envelope) in check_marks(contract, has_placeholders, faults) {
        forget_marks_before(&mut contract[id].body, envelope.oldest);
    }
}

/// Whether the first field of type `id` may be a placeholder, whose shape is `u8`.
fn starts_with_a_fault(contract: &Checked, id: TypeId, scope: &Scope<'_>) -> bool {
    let first = contract[id].body.fields().next();
    scope.faulty_types.contains(&id) && first.is_some_and(|field| field.shape == *Shape::BYTE)
}

/// Returns the top-level struct of an envelope (a payload that starts with its format's version
/// number), with the range of versions that it supports. Returns `None` if the payload is not an
/// envelope, or after reporting that it is not a struct whose first field is a `u16`.
fn root(contract: &Checked, schema: &Schema, faults: &mut Faults) -> Option<(TypeId, Envelope)> {
    let envelope = schema.envelope?;
    if let Some(id) = schema.shape.type_id()
        && let Body::Record(fields) = &contract[id].body
        && let (Style::Struct, Some(first)) = (fields.style, fields.list.first())
        && *first.shape.resolved() == Shape::Scalar(Scalar::U16)
    {
        if first.formats.is_marked() {
            faults.error(
                first.item.span,
                "every format has the format number, so this field cannot have `added_in` or \
                 `removed_in`",
            );
        }
        return Some((id, envelope));
    }
    let shape = contract.spell(&schema.shape);
    let message =
        format!("envelope `{shape}` must be a struct whose first field is the `u16` format number");
    let help = r#"start it with `{ "name": "format_version", "type": "u16" }`"#;
    faults.error(schema.shape_span, message).help(help);
    None
}

fn refuse_held_envelopes(contract: &Checked, faults: &mut Faults) {
    let fields = contract.types.iter().flat_map(|def| def.body.fields());
    let in_fields = fields.map(|field| (&field.shape, field.shape_span, None));
    let schemas = contract.schemas();
    let in_payloads =
        schemas.map(|(_, schema)| (&schema.shape, schema.shape_span, schema.envelope));
    for (shape, span, as_envelope) in in_fields.chain(in_payloads) {
        for def in shape.named_types().map(|id| &contract[id]) {
            if def.envelope.is_some() && def.envelope != as_envelope {
                let name = &def.item.name;
                let message =
                    format!("`{name}` is an envelope's struct, so nothing else may hold it");
                let help = "move the shared fields into a type of their own";
                faults.error(span, message).help(help);
            }
        }
    }
}

fn find_marks(contract: &mut Checked, groups: &[Group]) {
    let found = contract.leading_to(groups, |id| contract[id].body.marked().next().is_some());
    for (def, has_marks) in contract.types.iter_mut().zip(found) {
        def.facts.has_marks = has_marks;
    }
}

/// Checks that each type whose fields or variants have `added_in` or `removed_in` is used by
/// exactly one payload, and that this payload is an envelope (it starts with its format's version
/// number). Returns those types, each with its payload's range of versions.
fn check_marks(
    contract: &Checked,
    has_placeholders: bool,
    faults: &mut Faults,
) -> Vec<(TypeId, Envelope)> {
    let marked = contract.type_ids().filter(|id| contract[*id].body.marked().next().is_some());
    let mut reached_by: BTreeMap<TypeId, Vec<(&Payload, &Schema)>> =
        marked.map(|id| (id, Vec::new())).collect();
    for (payload, schema) in contract.schemas() {
        let mut has_marks = false;
        for id in contract.marked_types([&schema.shape]) {
            if let Some(payloads) = reached_by.get_mut(&id) {
                payloads.push((payload, schema));
                has_marks = true;
            }
        }
        if has_marks && schema.envelope.is_some() && !schema.states_oldest {
            let name = &payload.item.name;
            let message =
                format!("envelope `{name}` uses `added_in` or `removed_in`, but has no `oldest`");
            let help = "set `envelope.oldest` to the oldest format that decoders must still read";
            faults.error(payload.item.span, message).help(help);
        }
    }
    let mut owned = Vec::new();
    for (id, payloads) in reached_by {
        let def = &contract[id];
        if let [(_, schema)] = payloads[..]
            && let Some(envelope) = schema.envelope
        {
            check_numbers(&def.body, envelope, faults);
            owned.push((id, envelope));
            continue;
        }
        if payloads.is_empty() && has_placeholders {
            continue;
        }
        let names: Vec<_> = payloads
            .iter()
            .map(|(payload, schema)| {
                let kind = if schema.envelope.is_some() { "envelope" } else { "track payload" };
                format!("{kind} `{}`", payload.item.name)
            })
            .collect();
        let by = if names.is_empty() { "no payload".into() } else { names.join(" and ") };
        let message =
            format!("`{}` has `added_in` or `removed_in`, but is used by {by}", def.item.name);
        let help = if payloads.iter().any(|(_, schema)| schema.envelope.is_some()) {
            format!(
                "give the envelope its own copy of `{}`, and of each shared type that holds it, \
                 under new names; put `added_in` and `removed_in` only in the copy, which `compat` \
                 reports as a rename",
                def.item.name
            )
        } else {
            "`added_in` and `removed_in` are allowed only in a type that is used by one envelope \
             and by no other payload"
                .into()
        };
        let span = def.body.marked().next().map_or(def.item.span, |(item, _)| item.span);
        faults.error(span, message).help(help);
    }
    owned
}

fn check_numbers(body: &Body, Envelope { oldest, current }: Envelope, faults: &mut Faults) {
    for (Item { name, span, .. }, formats) in body.marked() {
        if let Some(mark) = formats.added_in.max(formats.removed_in).filter(|mark| *mark > current)
        {
            let message = format!(
                "`{name}` is added or removed in format {mark}, but `envelope.current` is \
                 {current}"
            );
            faults.error(*span, message).help("raise `envelope.current`");
        }
        if formats.removed_in.is_some_and(|removed| removed <= formats.added_in.unwrap_or(0)) {
            faults.error(
                *span,
                format!("the `removed_in` of `{name}` must be greater than its `added_in`"),
            );
        }
    }
    let mut latest = oldest;
    for variant in body.variants() {
        let added = variant.formats.added_in.unwrap_or(oldest).max(oldest);
        if added < latest {
            let name = &variant.item.name;
            let message = format!("variant `{name}` follows one that was added in format {latest}");
            let help = "add variants at the end, so that older formats keep their indexes";
            faults.error(variant.item.span, message).help(help);
        }
        latest = latest.max(added);
    }
}

/// Removes from `body` the history that only matters to format versions before `oldest`, which are
/// no longer read. It drops a field's old declarations that were removed by then. It also clears
/// each `added_in` of `oldest` or less, so that the field or variant needs no version test and no
/// default.
fn forget_marks_before(body: &mut Body, oldest: u16) {
    let forget = |formats: &mut Formats| {
        formats.added_in.take_if(|added| *added <= oldest);
    };
    if let Body::Enum(variants) = body {
        variants.iter_mut().for_each(|variant| forget(&mut variant.formats));
    }
    for field in body.fields_mut() {
        field.earlier.retain(|revision| revision.formats.removed_in > Some(oldest));
    }
    body.for_each_revision(|field| forget(&mut field.formats));
}
