//! Changes to aliases and constants that no message shows, but Rust code may.

use std::collections::{HashMap, HashSet};

use super::finding::Finding;
use super::members::Label;
use super::pair::Pair;
use super::rule::Rule;
use crate::contract::Checked;

/// `on_the_wire` is all else that was found.
pub fn compare(Pair { old, new }: Pair<&Checked>, on_the_wire: &[Finding]) -> Vec<Finding> {
    let gone = |noun: &str, name: &str| {
        Finding::new(
            Rule::Renamed,
            name,
            new.item.span,
            format!("no {noun} has this name any more"),
        )
    };
    let types: HashSet<_> = new.type_items().map(|item| &item.name).collect();
    let aliases = old.aliases.iter().map(|alias| &alias.item.name);
    let mut findings: Vec<_> =
        aliases.filter(|name| !types.contains(name)).map(|name| gone("alias", name)).collect();

    let constants: HashMap<_, _> = new.constants.iter().map(|it| (&it.item.name, it)).collect();
    let of_lengths = [
        Rule::BoundRaised,
        Rule::BoundLowered,
        Rule::ShapeChanged,
        Rule::MaxFrameRaised,
        Rule::MaxFrameLowered,
    ];
    let has_judged_lengths = on_the_wire.iter().any(|finding| of_lengths.contains(&finding.rule));
    for before in &old.constants {
        match constants.get(&before.item.name) {
            None => findings.push(gone("constant", &before.item.name)),
            // A length is judged in each shape that has it.
            Some(now)
                if now.value != before.value
                    && !(now.is_used && before.is_used && has_judged_lengths) =>
            {
                let message = format!("it was {}, and is now {}", before.value, now.value);
                findings.push(Label::of(&now.item).finding(Rule::ValueChanged, message));
            }
            Some(_) => {}
        }
    }
    findings
}
