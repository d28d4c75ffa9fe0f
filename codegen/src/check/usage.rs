//! Checks on how shapes use types, which need the types' facts.

use std::collections::BTreeSet;

use super::facts::{least_by, least_wire_sizes};
use super::graph::Group;
use super::limits;
use crate::contract::{Checked, Form, Formats, Leaf, PendingId, Row, Shape, TypeDef, TypeId};
use crate::diagnostic::Faults;
use crate::source::Span;

/// Every shape that is written in the contract, with its place and the type that holds it.
fn written_shapes(contract: &Checked) -> impl Iterator<Item = (&Shape, Span, Option<TypeId>)> {
    let in_types = contract.type_ids().flat_map(|id| {
        let fields = contract[id].body.fields();
        fields.map(move |field| (&field.shape, field.shape_span, Some(id)))
    });
    let payloads = contract.schemas();
    in_types.chain(payloads.map(|(_, schema)| (&schema.shape, schema.shape_span, None)))
}

/// Returns whether every value is small enough for later steps to build one.
pub fn check_sizes(contract: &Checked, groups: &[Group], faults: &mut Faults) -> bool {
    let parts = least_by(contract, groups, least_parts);
    let is_too_large = |id: TypeId| {
        contract[id].facts.layout.size > size_limit(&contract[id])
            || parts[id.0].is_some_and(|parts| parts > limits::VALUE_PARTS)
    };
    let mut all_fit = true;
    for id in contract.type_ids() {
        let TypeDef { item, facts, body, .. } = &contract[id];
        let name = &item.name;
        if facts.recursive && parts[id.0].is_none() {
            let message = format!("`{name}` has no finite value: it always holds itself");
            let help = "break the cycle with an `option`, a `list`, or a variant that ends it";
            faults.error(item.span, message).help(help);
        }
        all_fit &= !is_too_large(id);
        let mut held = body.fields().flat_map(|field| field.shape.named_types());
        // Blame the innermost type alone.
        if is_too_large(id) && (facts.recursive || !held.any(is_too_large)) {
            let kind = if facts.recursive { "recursive type" } else { "type" };
            let limit = size_limit(&contract[id]);
            let message = format!("{kind} `{name}` exceeds the limit of {limit} bytes in memory");
            faults.error(item.span, message).help("move its large parts into a `list`");
        }
    }
    for (shape, span, holder) in written_shapes(contract) {
        // A field is part of its type's size, but an entry of a list or map is not.
        let is_on_heap = |part: &&Shape| matches!(part.form(), Form::Repetition(_));
        let entries = shape.parts().into_iter().filter(is_on_heap).flat_map(Shape::children);
        let mut values = entries.chain(holder.is_none().then_some(shape));
        let limit = limits::VALUE_SIZE;
        if let Some(value) = values.find(|value| contract.layout(value, None).size > limit)
            && !value.named_types().any(is_too_large)
        {
            let value = contract.spell(value);
            faults.error(span, format!("`{value}` exceeds the limit of {limit} bytes in memory"));
            all_fit = false;
        }
    }
    all_fit
}

fn size_limit(def: &TypeDef) -> usize {
    if def.facts.recursive { limits::RECURSIVE_VALUE_SIZE } else { limits::VALUE_SIZE }
}

/// How many values make up the smallest one. Empty enums and pending parts count as finite.
fn least_parts(def: &TypeDef, of_type: &[Option<usize>]) -> Option<usize> {
    fn inside(form: &Form<'_>, of_type: &[Option<usize>]) -> Option<usize> {
        let of_row =
            |row: &Row<'_>| row.total(|shape| Some(inside(&shape.form(), of_type)?.max(1)));
        match form {
            Form::Leaf(_) | Form::Repetition(_) => Some(0),
            Form::Product(row) => of_row(row),
            Form::Sum(rows) if rows.is_empty() => Some(0),
            Form::Sum(rows) => rows.iter().filter_map(of_row).min(),
            Form::Named(id) => of_type[id.0],
        }
    }
    Some(inside(&def.body.form_of_value(), of_type)?.saturating_add(1))
}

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
    for (shape, span, _) in written_shapes(contract) {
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
        Formats::NEWEST => written_shapes(contract).map(|(shape, span, _)| (shape, span)).collect(),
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
