//! Checks on how shapes use types, which need the types' facts.

use std::collections::BTreeSet;

use super::facts::least_wire_sizes;
use crate::contract::{Checked, Form, Formats, Group, Leaf, PendingId, Shape};
use crate::diagnostic::Faults;
use crate::source::Span;

/// Refuses unordered map keys, and entries that a few bytes could multiply without bound.
pub fn check_containers(contract: &Checked, groups: &[Group], faults: &mut Faults) {
    // An entry may be empty in one format alone, so look on both sides of every change.
    let marks = contract.field_marks().into_iter();
    let mut formats: BTreeSet<u16> = marks.map(|mark| mark.saturating_sub(1)).collect();
    formats.insert(Formats::NEWEST);

    let mut refused = BTreeSet::new();
    for format in formats.into_iter().rev() {
        let least = least_wire_sizes(contract, groups, format);
        let is_empty = |entry: &&Shape| entry.form().least_wire(&|id| least[id.0]) == Some(0);
        for (part, span) in containers(contract, format) {
            if part.children().iter().all(is_empty) && refused.insert(span) {
                let when = match format {
                    Formats::NEWEST => String::new(),
                    _ => format!(" in format {format}"),
                };
                let part = contract.spell(part);
                let message = format!("the entries of `{part}` take no bytes on the wire{when}");
                let help = "a short message could claim billions of them; send a count instead";
                faults.error(span, message).help(help);
            }
        }
    }
    for (shape, span, _) in contract.written_shapes() {
        for part in shape.parts() {
            if let Some(key) = part.key()
                && contract.is_unordered(key)
            {
                let (key, cause) = (contract.spell(key), unordered_part(contract, key));
                let message = format!("`{key}` cannot be a map key: `{cause}` has no total order");
                faults.error(span, message).help("use a `list` of `tuple<key, value>`");
            }
        }
    }
}

/// The lists and maps that can occur in a message of `format`.
fn containers(contract: &Checked, format: u16) -> impl Iterator<Item = (&Shape, Span)> {
    let roots = contract.schemas().map(|(_, schema)| (&schema.shape, schema.shape_span));
    let mut todo: Vec<_> = match format {
        Formats::NEWEST => {
            contract.written_shapes().map(|(shape, span, _)| (shape, span)).collect()
        }
        _ => roots.collect(),
    };
    let mut entered = BTreeSet::new();
    std::iter::from_fn(move || {
        loop {
            let (shape, span) = todo.pop()?;
            todo.extend(shape.children().into_iter().map(|child| (child, span)));
            match shape.form() {
                Form::Repetition(_) => return Some((shape, span)),
                Form::Named(id) if format != Formats::NEWEST && entered.insert(id) => {
                    let groups = contract[id].body.groups();
                    let groups = groups.filter(|(variant, _)| {
                        variant.is_none_or(|variant| variant.formats.has(format))
                    });
                    let fields = groups.flat_map(|(_, fields)| fields.in_format(format));
                    todo.extend(fields.map(|field| (&field.shape, field.shape_span)));
                }
                _ => {}
            }
        }
    })
}

fn unordered_part(contract: &Checked, key: &Shape) -> String {
    let types = contract.reach([key]).types.into_iter();
    let shapes = types.flat_map(|id| contract[id].body.fields()).map(|field| &field.shape);
    let cause = [key]
        .into_iter()
        .chain(shapes)
        .flat_map(Shape::parts)
        .find(|part| part.leaf().is_some_and(Leaf::is_unordered));
    contract.spell(cause.unwrap_or(key))
}

pub fn warn_of_unreached(contract: &Checked, faults: &mut Faults) {
    let entries: Vec<_> =
        contract.registries.iter().map(|registry| Shape::Named(registry.entry)).collect();
    let reach = contract.reach(contract.schemas().map(|(_, schema)| &schema.shape).chain(&entries));
    for id in contract.type_ids().filter(|id| !reach.types.contains(id)) {
        let item = &contract[id].item;
        faults.warning(item.span, format!("nothing reaches type `{}`", item.name));
    }
    for (index, part) in contract.pending.iter().enumerate() {
        if !reach.pending.contains(&PendingId(index)) {
            let item = &part.item;
            faults.warning(item.span, format!("nothing reaches pending part `{}`", item.name));
        }
    }
}
