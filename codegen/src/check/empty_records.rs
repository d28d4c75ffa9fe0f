//! Finds the structs and tuples that take no bytes on the wire, either always or only in the format
//! versions that lack their fields.
//!
//! One such type can contain thousands of others, so decoders use the result to skip it without
//! visiting them.

use std::collections::BTreeSet;

use crate::contract::{Checked, Emptiness, Formats, Group, TypeDef, TypeId};

pub fn compute(contract: &mut Checked, groups: &[Group]) {
    for group in groups {
        let marks = marks_that_matter(contract, group);
        let starts = [None].into_iter().chain(marks.iter().copied().map(Some));
        let ends = marks.iter().copied().map(Some).chain([None]);
        for (added_in, removed_in) in starts.zip(ends) {
            // Repeat until no more types are found to take no bytes. Finding one may show that a
            // type which contains it takes no bytes either.
            let mut unknown = group.clone();
            while let Some((at, levels)) = unknown.iter().enumerate().find_map(|(at, id)| {
                Some((at, levels_if_empty(contract, &contract[*id], added_in.unwrap_or(0))?))
            }) {
                let formats = Formats { added_in, removed_in };
                extend(&mut contract[unknown.swap_remove(at)], Emptiness { formats, levels });
            }
        }
    }
}

/// Returns the format versions at which a struct or tuple in `group` may change between taking
/// bytes and taking none: those where one of its fields is added or removed, or where a type that
/// it holds starts or stops being empty.
fn marks_that_matter(contract: &Checked, group: &[TypeId]) -> BTreeSet<u16> {
    let bodies = group.iter().map(|id| &contract[*id].body).filter(|body| !body.is_enum());
    let formats = bodies.flat_map(|body| {
        let held = body.held_types().flat_map(|id| &contract[id].facts.empty_in);
        body.revisions().map(|field| field.formats).chain(held.map(|empty| empty.formats))
    });
    formats.flat_map(Formats::marks).collect()
}

/// Records a range of envelope formats in which `def` takes no bytes, merging it with the previous
/// range if possible.
fn extend(def: &mut TypeDef, next: Emptiness) {
    match def.facts.empty_in.last_mut() {
        Some(last)
            if (last.formats.removed_in, last.levels) == (next.formats.added_in, next.levels) =>
        {
            last.formats.removed_in = next.formats.removed_in;
        }
        _ => def.facts.empty_in.push(next),
    }
}

/// Returns `None` if `def` takes any bytes in format version `format`. Otherwise returns how many
/// levels of recursive types its value has, counting `def` itself if it is recursive. Decoders
/// count those levels towards their depth limit.
fn levels_if_empty(contract: &Checked, def: &TypeDef, format: u16) -> Option<usize> {
    let mut fields = def.body.revisions().filter(|field| field.formats.has(format));
    let deepest = (!def.body.is_enum()).then(|| {
        fields.try_fold(0, |max, field| {
            Some(contract.levels_if_empty(&field.shape, format)?.max(max))
        })
    });
    Some(deepest?? + usize::from(def.facts.recursive))
}
