//! Changes to aliases and constants that no message shows, although code may use them.

use std::collections::{HashMap, HashSet};

use super::api_change::ApiChange;
use super::finding::{Finding, Label};
use super::pair::Pair;
use super::rule::Rule;
use crate::contract::Checked;

/// The rules that report a change to a length or bound.
const OF_LENGTHS: [Rule; 5] = [
    Rule::BoundRaised,
    Rule::BoundLowered,
    Rule::ShapeChanged,
    Rule::MaxFrameRaised,
    Rule::MaxFrameLowered,
];

/// Reports the changes that `known`, the findings so far, do not cover.
pub fn compare<'c>(
    Pair { old, new }: Pair<&'c Checked>,
    known: &[Finding<'c>],
) -> Vec<Finding<'c>> {
    let gone = |noun: &str, item| {
        Finding::removed(
            Rule::Renamed,
            &Label::of(item),
            new.item.span,
            format!("no {noun} has this name any more"),
        )
    };
    let reported =
        known.iter().flat_map(|finding| &finding.changes).map(|change| &*change.old_path);
    let names: HashSet<_> = new.type_items().map(|item| &*item.name).chain(reported).collect();
    let aliases = old.aliases.iter().filter(|alias| !names.contains(&*alias.item.name));
    let mut findings: Vec<_> = aliases.map(|alias| gone("alias", &alias.item)).collect();

    let constants: HashMap<_, _> = new.constants.iter().map(|it| (&it.item.name, it)).collect();
    let has_other_lengths = known.iter().any(|finding| OF_LENGTHS.contains(&finding.rule));
    for old in &old.constants {
        let Some(&new) = constants.get(&old.item.name) else {
            findings.push(gone("constant", &old.item));
            continue;
        };
        // A constant that is a length is reported in each shape that has it.
        if old.value != new.value && !(old.is_used && new.is_used && has_other_lengths) {
            let constants = Pair { old, new };
            let finding = Finding::changed(
                Rule::ValueChanged,
                constants.map(|it| Label::of(&it.item)).as_ref(),
                "value",
                constants.map(|it| it.value),
            );
            findings.push(finding.with_api(ApiChange::ConstantChanged));
        }
    }
    findings
}
