//! Edits that add, remove, move or regroup fields and variants.

use super::places::{insert, pick, swap_two, take};
use super::{Edit, allowed, other};
use crate::gate_property::model::{Definition, Field, Members, Shape};
use crate::gate_property::random::{Draft, FIELD_NAMES, VARIANT_NAMES};

pub const EDITS: &[Edit] = &[
    allowed("group fields under fresh names", |draft| {
        let field_name = draft.fresh("group");
        let type_name = draft.fresh("Group");
        group(draft, field_name, type_name)
    }),
    allowed("add a member that takes no bytes", |draft| {
        let field = Field::new(draft.fresh("empty"), draft.empty_shape());
        match pick(&mut draft.rng, draft.contract.member_lists())? {
            Members::Named(fields) => insert(&mut draft.rng, fields, field),
            Members::Positional(shapes) => insert(&mut draft.rng, shapes, field.shape),
        }
        Some(())
    }),
    allowed("remove a member that takes no bytes", |draft| {
        match pick_empty_member(draft)? {
            (Members::Named(fields), index) => _ = fields.remove(index),
            (Members::Positional(shapes), index) => _ = shapes.remove(index),
        }
        Some(())
    }),
    allowed("move a member that takes no bytes", |draft| {
        match pick_empty_member(draft)? {
            (Members::Named(fields), index) => fields[..=index].rotate_right(1),
            (Members::Positional(shapes), index) => shapes[index..].rotate_left(1),
        }
        Some(())
    }),
    allowed("append a variant outside the envelope", |draft| {
        draft.outside_envelope(|draft| {
            let name = draft.fresh("Appended");
            let variant = draft.variant(name, 0);
            pick(&mut draft.rng, draft.contract.variant_lists())?.push(variant);
            Some(())
        })
    }),
    other("group fields under any names", |draft| {
        let field_name = draft.name(FIELD_NAMES);
        let type_name = draft.unused_type_name();
        group(draft, field_name, type_name)
    }),
    other("ungroup fields", |draft| {
        let name = draft.pick_type(|definition| definition.fields().is_some())?;
        let inner = draft.contract.types[&name].fields()?.clone();
        let (outer, index) = pick_holder(draft, &name)?;
        outer.splice(index..=index, inner);
        Some(())
    }),
    other("move a field into the struct beside it", move_in),
    other("move a field out of its struct", move_out),
    other("move a field to any struct", |Draft { contract, rng, .. }| {
        let source = pick(rng, contract.field_lists())?;
        let field = take(rng, source)?;
        let target = pick(rng, contract.field_lists())?;
        insert(rng, target, field);
        Some(())
    }),
    other("move a field from a header to a payload", move_out_of_header),
    other("swap two fields", |draft| {
        swap_two(&mut draft.rng, draft.contract.field_lists().flatten())
    }),
    other("add a field", |draft| {
        let field = Field::new(draft.name(FIELD_NAMES), draft.scalar());
        let fields = pick(&mut draft.rng, draft.contract.field_lists())?;
        insert(&mut draft.rng, fields, field);
        Some(())
    }),
    other("remove a field", |Draft { contract, rng, .. }| {
        let fields = pick(rng, contract.field_lists())?;
        take(rng, fields).map(drop)
    }),
    other("swap two variants", |draft| {
        swap_two(&mut draft.rng, draft.contract.variant_lists().flatten())
    }),
    other("insert a variant", |draft| {
        let name = draft.name(VARIANT_NAMES);
        let variant = draft.variant(name, 0);
        let variants = pick(&mut draft.rng, draft.contract.variant_lists())?;
        insert(&mut draft.rng, variants, variant);
        Some(())
    }),
    other("insert a variant and rename the rest", |draft| {
        let variants = pick(&mut draft.rng, draft.contract.variant_lists())?;
        let mut first = variants[0].clone();
        first.name = "Reset".into();
        variants.insert(0, first);
        variants.iter_mut().for_each(|variant| variant.name.insert_str(0, "Cmd"));
        Some(())
    }),
    other("remove a variant", |Draft { contract, rng, .. }| {
        let variants = pick(rng, contract.variant_lists())?;
        take(rng, variants).map(drop)
    }),
];

/// Moves some neighbouring fields into a new struct, which takes their place as one field.
fn group(draft: &mut Draft, field_name: String, type_name: String) -> Option<()> {
    let outer = pick(&mut draft.rng, draft.contract.field_lists())?;
    let start = draft.rng.choice(0..outer.len())?;
    let end = draft.rng.usize(start..outer.len());
    let holder = Field::new(field_name, Shape::Named(type_name.clone()));
    let inner: Vec<_> = outer.splice(start..=end, [holder]).collect();
    // Revisions of one field share a name. In different structs they would be two fields.
    if inner.iter().any(|field| outer.iter().any(|other| other.name == field.name)) {
        return None;
    }
    draft.define(type_name, Definition::Record(Members::Named(inner)));
    Some(())
}

/// Picks a member that takes no bytes and has no format mark. Returns its list and its index there.
fn pick_empty_member(draft: &mut Draft) -> Option<(&mut Members, usize)> {
    let before = draft.contract.clone();
    let candidates = draft.contract.member_lists().filter_map(|members| {
        let index = members.shapes().iter().position(|shape| before.size(shape).most == 0)?;
        let has_mark = matches!(members, Members::Named(fields) if fields[index].has_mark());
        (!has_mark).then_some((members, index))
    });
    pick(&mut draft.rng, candidates)
}

/// Picks a field of the type `type_name`. Returns its list and its index there.
fn pick_holder<'a>(draft: &'a mut Draft, type_name: &str) -> Option<(&'a mut Vec<Field>, usize)> {
    let shape = Shape::Named(type_name.into());
    let candidates = draft.contract.field_lists().filter_map(|fields| {
        let index = fields.iter().position(|field| field.shape == shape)?;
        Some((fields, index))
    });
    pick(&mut draft.rng, candidates)
}

fn fields_of<'a>(draft: &'a mut Draft, type_name: &str) -> Option<&'a mut Vec<Field>> {
    draft.contract.types.get_mut(type_name)?.field_lists().next()
}

/// Moves the field just before or after a struct into that struct, which keeps the order of bytes.
fn move_in(draft: &mut Draft) -> Option<()> {
    let name = draft.pick_type(|definition| definition.fields().is_some())?;
    let takes_previous = draft.rng.bool();
    let (outer, index) = pick_holder(draft, &name)?;
    let neighbour = if takes_previous { index.checked_sub(1)? } else { index + 1 };
    let field = (neighbour < outer.len()).then(|| outer.remove(neighbour))?;
    let inner = fields_of(draft, &name)?;
    inner.insert(if takes_previous { 0 } else { inner.len() }, field);
    Some(())
}

/// Moves the first or last field of a struct to just outside it, which keeps the order of bytes.
fn move_out(draft: &mut Draft) -> Option<()> {
    let name = draft.pick_type(|each| each.fields().is_some_and(|fields| !fields.is_empty()))?;
    let takes_first = draft.rng.bool();
    let inner = fields_of(draft, &name)?;
    let field = inner.remove(if takes_first { 0 } else { inner.len() - 1 });
    let (outer, index) = pick_holder(draft, &name)?;
    outer.insert(if takes_first { index } else { index + 1 }, field);
    Some(())
}

/// Moves the last field of a header to the start of a payload, which keeps that frame's bytes.
fn move_out_of_header(draft: &mut Draft) -> Option<()> {
    let channel = draft.rng.choice(&draft.contract.channels)?.clone();
    let message = draft.rng.choice(&channel.messages)?;
    let Shape::Named(name) = draft.contract.payload(&message.payload)?.shape.clone() else {
        return None;
    };
    let field = fields_of(draft, &channel.header?.type_name)?.pop()?;
    fields_of(draft, &name)?.insert(0, field);
    Some(())
}
