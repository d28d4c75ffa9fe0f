//! Checks the keys and entries of lists, sets and maps. Runs after `facts::compute`.

use std::collections::BTreeSet;

use crate::contract::{Checked, Form, Formats, Group, Leaf, Shape};
use crate::diagnostic::Faults;
use crate::source::Span;

/// Reports map and set keys that have no total order. Also reports collections whose entries take
/// no bytes, since a short message could claim billions of those.
pub fn check(contract: &Checked, groups: &[Group], faults: &mut Faults) {
    let mut refused = BTreeSet::new();
    for format in formats_with_empty_entries(contract).into_iter().rev() {
        for (part, span) in containers(contract, format) {
            if has_empty_entries(contract, part, format) && refused.insert(span) {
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
    let causes = unordered_parts(contract, groups);
    for (shape, span, _) in contract.written_shapes() {
        for part in shape.own_parts() {
            if let Some(key) = part.key()
                && let Some(cause) = unordered_part(key, &causes)
            {
                let key = contract.spell(key);
                let cause = contract.spell(cause);
                let (role, help) = if part.is_set() {
                    ("in a set", "use a `list`")
                } else {
                    ("a map key", "use a `list` of `tuple<key, value>`")
                };
                let message = format!("`{key}` cannot be {role}: `{cause}` has no total order");
                faults.error(span, message).help(help);
            }
        }
    }
}

fn has_empty_entries(contract: &Checked, shape: &Shape, format: u16) -> bool {
    let is_empty = |entry: &&Shape| contract.is_empty(entry, format);
    matches!(shape.form(), Form::Repetition(entry, _) if entry.shapes.iter().all(is_empty))
}

/// Returns the format versions to search for collections whose entries take no bytes: the newest,
/// and each older one in which some field has such a collection. Versions matter because fields can
/// be added and removed, so a struct may be empty in only some of them.
fn formats_with_empty_entries(contract: &Checked) -> BTreeSet<u16> {
    let groups = contract.types.iter().flat_map(|def| def.body.groups());
    let fields = groups.flat_map(|(variant, fields)| {
        let of_variant = variant.map(|variant| variant.formats).unwrap_or_default();
        fields.revisions().map(move |field| (&field.shape, [of_variant, field.formats]))
    });
    let marks = contract.field_marks();
    let mut formats = BTreeSet::from([Formats::NEWEST]);
    for (shape, conditions) in fields {
        let empty_in = shape.named_types().flat_map(|id| &contract[id].facts.empty_in);
        let is_repetition = |part: &&Shape| matches!(part.form(), Form::Repetition(..));
        let lists: Vec<_> = shape.parts().into_iter().filter(is_repetition).collect();
        if lists.is_empty() || empty_in.count() == 0 {
            continue;
        }
        // A collection's entry may take no bytes in an old envelope format, and gain a field later.
        // So test the format number just before each `added_in` or `removed_in`.
        let before = marks.iter().map(|mark| mark.saturating_sub(1));
        formats.extend(before.filter(|format| {
            conditions.iter().all(|formats| formats.has(*format))
                && lists.iter().any(|list| has_empty_entries(contract, list, *format))
        }));
    }
    formats
}

/// Returns the lists, sets and maps that can occur in a message of format version `format`. Each
/// comes with the span in contract.json of the type expression that contains it.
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
            if shape.is_alias() && format == Formats::NEWEST {
                continue;
            }
            todo.extend(shape.children().into_iter().map(|child| (child, span)));
            match shape.form() {
                Form::Repetition(..) => return Some((shape, span)),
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

/// Returns, for each type id, what keeps that type from having a total order: a float inside it, or
/// a `pending(Name)` placeholder, which may turn out to hold one. The entry is `None` if the type
/// is ordered.
fn unordered_parts<'c>(contract: &'c Checked, groups: &[Group]) -> Vec<Option<&'c Shape>> {
    let mut causes = vec![None; contract.types.len()];
    for group in groups {
        let mut fields = group.iter().flat_map(|id| contract[*id].body.fields());
        let cause = fields.find_map(|field| unordered_part(&field.shape, &causes));
        group.iter().for_each(|id| causes[id.0] = cause);
    }
    causes
}

fn unordered_part<'c>(shape: &'c Shape, of_type: &[Option<&'c Shape>]) -> Option<&'c Shape> {
    shape.parts().into_iter().find_map(|part| match part.type_id() {
        Some(id) => of_type[id.0],
        None => part.leaf().is_some_and(Leaf::is_unordered).then_some(part),
    })
}
