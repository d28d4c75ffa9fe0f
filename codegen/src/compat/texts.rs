//! Changes to a type's text forms, which people write in place of its fields.

use super::api_change::ApiChange;
use super::finding::{Finding, Label};
use super::pair::Pair;
use super::rule::Rule;
use crate::contract::{Checked, Fields, PatternPiece, TypeId};

/// Reports each way in which a string that the old type read may now be refused or misread.
pub fn compare<'c>(contracts: Pair<&'c Checked>, ids: Pair<TypeId>) -> Vec<Finding<'c>> {
    let defs = Pair::from_fn(|side| &contracts[side][ids[side]]);
    let labels = defs.map(|def| Label::of(&def.item));
    let mut findings = Vec::new();
    for (variant, old) in defs.old.body.groups() {
        let name = variant.map(|it| &it.item.name);
        let new = defs.new.body.groups().find(|(it, _)| it.map(|it| &it.item.name) == name);
        // A variant that is gone has a finding of its own.
        let Some(fields) = new.map(|(_, new)| Pair { old, new }).filter(|it| is_changed(*it))
        else {
            continue;
        };
        let patterns = fields
            .map(|it| it.text.as_ref().map_or("none".into(), |it| format!("{:?}", it.written)));
        let api = Vec::from_iter((!defs.new.has_text()).then_some(ApiChange::LoaderRemoved));
        findings.push(Finding {
            api,
            ..Finding::changed(Rule::TextChanged, labels.as_ref(), "text form", patterns)
        });
    }
    // A string field ends at any punctuation of the patterns in use, so more of that cuts it short.
    if findings.is_empty() && defs.old.is_read_from_strings() {
        let punctuation = Pair::from_fn(|side| contracts[side].punctuation_of(ids[side]));
        if punctuation.new.chars().any(|it| !punctuation.old.contains(it)) {
            let quoted = punctuation.map(|it| format!("{it:?}"));
            findings.push(Finding::changed(
                Rule::TextChanged,
                labels.as_ref(),
                "text form's punctuation",
                quoted,
            ));
        }
    }
    findings
}

fn is_changed(fields: Pair<&Fields>) -> bool {
    let Some(old) = &fields.old.text else { return false };
    let Some(new) = &fields.new.text else { return true };
    // A placeholder may follow its field to a new name, which has a finding of its own.
    let has_moved = |piece: &PatternPiece| {
        let PatternPiece::Field(position) = piece else { return false };
        let name = &fields.old.list[*position].item.name;
        fields
            .new
            .list
            .iter()
            .position(|it| it.item.name == *name)
            .is_some_and(|it| it != *position)
    };
    old.written != new.written && (old.pieces != new.pieces || old.pieces.iter().any(has_moved))
}
