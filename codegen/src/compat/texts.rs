//! Changes to a type's text forms, which people write in place of its fields.

use itertools::Itertools;

use super::api_change::ApiChange;
use super::finding::Finding;
use super::label::{Label, quoted};
use super::pair::Pair;
use super::rule::Rule;
use crate::contract::{Checked, Fields, PatternPiece, Shape, TypeId};

/// Reports each way in which a string that the old type read may now be refused or misread.
pub fn compare<'c>(contracts: Pair<&'c Checked>, ids: Pair<TypeId>) -> Vec<Finding<'c>> {
    let defs = contracts.defs(ids);
    let labels = defs.map(|def| Label::of(&def.item));
    let groups = defs.map(|def| def.body.groups().collect_vec());
    let groups = groups.as_ref().map(Vec::as_slice);
    let groups =
        groups.match_up(|(variant, _)| variant.map(|it| &it.item.name), |at, _| Some(at as i128));
    let changed =
        groups.into_iter().filter_map(|it| Some(it.both()?.map(|it| it.1))).filter(is_changed);
    let patterns =
        changed.map(|fields| fields.map(|it| quoted(it.text.as_ref().map(|it| &it.written))));
    let findings = patterns.filter_map(|it| labels.changed(Rule::TextChanged, "text form", it));
    let api = (!defs.new.has_text()).then_some(ApiChange::LoaderRemoved);
    let mut findings = findings.map(|finding| finding.api(api)).collect_vec();
    if findings.is_empty() && defs.old.has_text() {
        // The variants of an enum compete for each string, so any change to one may affect all.
        let choices = Pair::from_fn(|side| grammar(contracts[side], &Shape::Named(ids[side])));
        let choices =
            labels.changed(Rule::TextChanged, "text form", choices.map(|it| quoted(Some(it))));
        // A string field ends at any punctuation of the patterns in use, so more of that cuts it
        // short.
        let marks = Pair::from_fn(|side| contracts[side].punctuation_of(ids[side]));
        let has_more = marks.new.chars().any(|mark| !marks.old.contains(mark));
        let marks = labels.changed(
            Rule::TextChanged,
            "text form's punctuation",
            marks.map(|it| quoted(Some(it))),
        );
        findings.extend(choices.filter(|_| defs.old.body.is_enum()).or(marks.filter(|_| has_more)));
    }
    findings
}

/// The strings that a value of `shape` is read from, such as `(.{string}|[{u32}])`.
fn grammar(contract: &Checked, shape: &Shape) -> String {
    let Some(id) = shape.type_id() else {
        let Some(entry) = shape.option_content().or(shape.list_entry()) else {
            return format!("{{{}}}", contract.spell(shape));
        };
        return grammar(contract, entry) + if shape.option_content().is_some() { "?" } else { "*" };
    };
    let mut choices = contract[id].body.groups().filter_map(|(_, fields)| {
        let pieces = fields.text.as_ref()?.pieces.iter().map(|piece| match piece {
            PatternPiece::Literal(text) => text.clone(),
            PatternPiece::Field(at) => grammar(contract, &fields.list[*at].shape),
        });
        Some(pieces.collect::<String>())
    });
    format!("({})", choices.join("|"))
}

fn is_changed(fields: &Pair<&Fields>) -> bool {
    let Some(old) = &fields.old.text else { return false };
    // A placeholder may follow its field to a new name, which has a finding of its own.
    let has_moved = |piece: &PatternPiece| {
        let PatternPiece::Field(at) = piece else { return false };
        let mut namesakes =
            fields.new.list.iter().positions(|it| it.item.name == fields.old.list[*at].item.name);
        namesakes.any(|position| position != *at)
    };
    fields
        .new
        .text
        .as_ref()
        .is_none_or(|new| old.pieces != new.pieces || old.pieces.iter().any(has_moved))
}
