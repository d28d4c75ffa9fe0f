//! Changes to aliases and constants that no message shows, although code may use them.

use std::collections::HashSet;

use super::api_change::ApiChange;
use super::finding::Finding;
use super::label::Label;
use super::pair::{Match, Pair};
use super::rule::Rule::{
    self, BoundLowered, BoundRaised, MaxFrameLowered, MaxFrameRaised, ShapeChanged,
};
use crate::contract::Checked;

/// Reports the changes that `known`, the findings so far, do not cover.
pub fn compare<'c>(contracts: Pair<&'c Checked>, known: &[Finding<'c>]) -> Vec<Finding<'c>> {
    let removed = |item| Label::of(item).removed(Rule::Renamed, contracts.new.item.span);
    let reported = known.iter().flat_map(|finding| &finding.changes).map(|it| &*it.old_path);
    let names: HashSet<_> =
        contracts.new.type_items().map(|it| &*it.name).chain(reported).collect();
    let aliases = contracts.old.aliases.iter().filter(|alias| !names.contains(&*alias.item.name));

    let of_lengths = [BoundRaised, BoundLowered, ShapeChanged, MaxFrameRaised, MaxFrameLowered];
    let has_other_lengths = known.iter().any(|finding| of_lengths.contains(&finding.rule));
    let constants = contracts.map(|it| &it.constants[..]).match_up(|it| &it.item.name, |_, _| None);
    let constants = constants.into_iter().filter_map(|found| match found {
        Match::Added(_) => None,
        Match::Removed(old) => Some(removed(&old.item)),
        // A constant that is a length is reported in each shape that has it.
        Match::Both(both) if both.old.is_used && both.new.is_used && has_other_lengths => None,
        Match::Both(both) => {
            let labels = both.map(|constant| Label::of(&constant.item));
            let finding = labels.changed(Rule::ValueChanged, "value", both.map(|it| it.value))?;
            Some(finding.api(ApiChange::ConstantChanged))
        }
    });
    aliases.map(|alias| removed(&alias.item)).chain(constants).collect()
}
