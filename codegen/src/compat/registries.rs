//! Comparing the RON files that two contracts load: those of each registry, and those of any type
//! if the contract has `"ron": true`.

use std::collections::{HashMap, HashSet};

use super::api_change::{ApiChange, ItemKind};
use super::documents::Documents;
use super::finding::{Finding, Severity};
use super::label::{Label, quoted};
use super::pair::{Match, Pair};
use super::rule::{Rule, Verdict};
use super::texts;
use crate::contract::{Checked, Registry, TypeId};

/// `loads_any_type` says which contracts have `"ron": true`. `on_the_wire` is what comparing their
/// messages found.
pub fn compare<'c>(
    contracts: Pair<&'c Checked>,
    loads_any_type: Pair<bool>,
    on_the_wire: &[Finding<'c>],
) -> Vec<Finding<'c>> {
    let span = contracts.new.item.span;
    let removed =
        |label: Label| label.removed(Rule::RegistryRemoved, span).api(ApiChange::LoaderRemoved);
    let named = |name: &'c str, all: Vec<Finding<'c>>| {
        all.into_iter().map(move |it| Finding { documents: [name].into(), ..it })
    };
    let mut findings = Vec::new();
    for found in contracts.map(|it| &it.registries[..]).match_up(|it| &it.item.name, |_, _| None) {
        findings.extend(match found {
            Match::Both(both) => named(&both.old.item.name, compare_registries(contracts, both)),
            Match::Removed(old) => named(&old.item.name, vec![removed(Label::of(&old.item))]),
            Match::Added(new) => {
                named(&new.item.name, vec![Label::of(&new.item).added(Rule::RegistryAdded)])
            }
        });
    }
    let types = type_pairs(contracts, on_the_wire).into_iter();
    if !loads_any_type.old {
        // No document has the text forms of these types, but JSON and `FromStr` read them.
        let types = types.filter(|ids| {
            contracts.old[ids.old].has_text() && !contracts.old[ids.old].facts.is_data
        });
        findings.extend(types.flat_map(|ids| texts::compare(contracts, ids)));
        return findings;
    }
    let mut documents = Documents::new(contracts, Severity::Unconfirmed);
    documents.report(
        (!loads_any_type.new).then(|| removed(Label::new("rust.ron", span))),
        Verdict::AllRefused,
    );
    types
        .for_each(|ids| documents.compare(&contracts.defs(ids).map(|it| Label::of(&it.item)), ids));
    let compared: HashSet<_> = documents.compared.iter().map(|(ids, _)| ids.old).collect();
    for id in contracts.old.type_ids().filter(|id| !compared.contains(id)) {
        documents.report(
            Label::of(&contracts.old[id].item).removed(Rule::Renamed, span),
            Verdict::AllRefused,
        );
    }
    findings.extend(named("ron", documents.findings));
    findings
}

fn compare_registries<'c>(
    contracts: Pair<&'c Checked>,
    registries: Pair<&'c Registry>,
) -> Vec<Finding<'c>> {
    let mut documents = Documents::new(contracts, Severity::Breaking);
    let labels = registries.map(|registry| Label::of(&registry.item));
    documents.compare(&labels, registries.map(|registry| registry.entry));
    let loses_a_side = registries.old.sides.iter().any(|side| !registries.new.sides.contains(side));
    // Each setting, with whether a change to it harms old files.
    let settings = [
        ("directory", registries.map(|it| it.directory.clone()), true),
        (
            "key_field",
            Pair::from_fn(|side| registries[side].key(contracts[side]).item.name.clone()),
            true,
        ),
        ("sides", registries.map(|it| format!("[{}]", it.sides.join(", "))), loses_a_side),
        ("stage", registries.map(|it| it.stage.clone()), false),
        ("reads", registries.map(|it| format!("[{}]", it.reads.join(", "))), false),
    ];
    for (key, values, harms_files) in settings {
        let labels = labels.as_ref().map(|label| label.inside(&format!(".{key}")));
        let finding = labels.changed(
            Rule::RegistryChanged,
            &format!("`{key}`"),
            values.map(|it| quoted(Some(it))),
        );
        let fix = "restore it, and add a new registry beside this one";
        let harmful =
            |it: Finding<'c>| it.breaking(fix).verdicts(Verdict::Misread, Verdict::Misread);
        documents.findings.extend(if harms_files { finding.map(harmful) } else { finding });
    }
    documents.findings
}

/// Pairs each old struct or enum with the new one that has its name, or that it was renamed to.
fn type_pairs(contracts: Pair<&Checked>, on_the_wire: &[Finding<'_>]) -> Vec<Pair<TypeId>> {
    let Pair { old, new } = contracts;
    let mut ids: HashMap<_, _> = new.type_ids().map(|id| (&new[id].item.name, id)).collect();
    for change in on_the_wire.iter().flat_map(|finding| &finding.api) {
        if let ApiChange::Renamed(ItemKind::Type, items) = change
            && let Some(&id) = ids.get(&items.new.name)
        {
            ids.entry(&items.old.name).or_insert(id);
        }
    }
    let pairs =
        old.type_ids().filter_map(|id| Some(Pair { old: id, new: *ids.get(&old[id].item.name)? }));
    pairs.filter(|ids| !contracts.defs(*ids).map(|def| def.body.is_enum()).differs()).collect()
}
