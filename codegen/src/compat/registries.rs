//! Comparing the RON files that two contracts load: those of each registry, and those of any type
//! if the contract has `"ron": true`.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::api_change::{ApiChange, ItemKind};
use super::documents::Documents;
use super::finding::{Finding, Label, Severity};
use super::pair::Pair;
use super::rule::{Rule, Verdict};
use super::texts;
use crate::contract::{Checked, Registry, TypeDef, TypeId};

/// `loads_any_type` says which contracts have `"ron": true`. `on_the_wire` is what comparing their
/// messages found.
pub fn compare<'c>(
    contracts: Pair<&'c Checked>,
    loads_any_type: Pair<bool>,
    on_the_wire: &[Finding<'c>],
) -> Vec<Finding<'c>> {
    let mut findings = Vec::new();
    let mut add = |name: &'c str, found: Vec<Finding<'c>>| {
        findings
            .extend(found.into_iter().map(|finding| Finding { documents: vec![name], ..finding }));
    };
    let namesake = |contract: &'c Checked, of: &Registry| {
        contract.registries.iter().find(|it| it.item.name == of.item.name)
    };
    for old in &contracts.old.registries {
        let mut documents = Documents::new(contracts, Severity::Breaking);
        match namesake(contracts.new, old) {
            Some(new) => compare_registries(&mut documents, contracts, Pair { old, new }),
            None => {
                let finding = Finding::removed(
                    Rule::RegistryRemoved,
                    &Label::of(&old.item),
                    contracts.new.item.span,
                    "the registry is removed",
                );
                documents.findings.push(Finding { api: vec![ApiChange::LoaderRemoved], ..finding });
            }
        }
        add(&old.item.name, documents.findings);
    }
    for new in contracts.new.registries.iter().filter(|new| namesake(contracts.old, new).is_none())
    {
        add(
            &new.item.name,
            vec![Finding::added(Rule::RegistryAdded, &Label::of(&new.item), "the registry is new")],
        );
    }
    let successors = successors(contracts, on_the_wire);
    if loads_any_type.old {
        add("ron", compare_all_types(contracts, loads_any_type.new, &successors));
    } else {
        // No document has these text forms, but JSON and `FromStr` still read them.
        let types = contracts.old.type_ids().filter(|id| !contracts.old[*id].facts.is_data);
        let pairs = types.filter_map(|old| Some(Pair { old, new: successors[old.0]? }));
        findings.extend(pairs.flat_map(|ids| texts::compare(contracts, ids)));
    }
    findings
}

fn compare_registries<'c>(
    documents: &mut Documents<'c>,
    contracts: Pair<&'c Checked>,
    registries: Pair<&'c Registry>,
) {
    let labels = registries.map(|registry| Label::of(&registry.item));
    let sides: Pair<BTreeSet<_>> = registries.map(|registry| registry.sides.iter().collect());
    let list = |names: &[String]| format!("`[{}]`", names.join(", "));
    // Each setting, with whether a change to it harms old files.
    let settings = [
        ("directory", registries.map(|it| format!("`{}`", it.directory)), true),
        (
            "key_field",
            Pair::from_fn(|side| format!("`{}`", registries[side].key(contracts[side]).item.name)),
            true,
        ),
        ("sides", registries.map(|it| list(&it.sides)), !sides.old.is_subset(&sides.new)),
        ("stage", registries.map(|it| format!("`{}`", it.stage)), false),
        ("reads", registries.map(|it| list(&it.reads)), false),
    ];
    for (key, values, harms_files) in settings.into_iter().filter(|(_, values, _)| values.differs())
    {
        let labels = labels.as_ref().map(|label| label.inside(format_args!(".{key}")));
        let mut finding =
            Finding::changed(Rule::RegistryChanged, labels.as_ref(), &format!("`{key}`"), values);
        if harms_files {
            finding = finding
                .breaking("restore it, and add a new registry beside this one")
                .with_verdicts(Verdict::Misread, Verdict::Misread);
        }
        documents.findings.push(finding);
    }
    documents.compare(registries.map(|registry| registry.entry));
}

/// Compares every type as a document, since `"ron": true` loads any of them.
fn compare_all_types<'c>(
    contracts: Pair<&'c Checked>,
    still_loads: bool,
    successors: &[Option<TypeId>],
) -> Vec<Finding<'c>> {
    let mut documents = Documents::new(contracts, Severity::Unconfirmed);
    let span = contracts.new.item.span;
    if !still_loads {
        let finding = Finding::removed(
            Rule::RegistryRemoved,
            &Label::new("rust.ron", span),
            span,
            "types no longer load from RON",
        );
        documents.report(
            Finding { api: vec![ApiChange::LoaderRemoved], ..finding },
            Verdict::AllRefused,
        );
    }
    for old in contracts.old.type_ids() {
        successors[old.0].map(|new| documents.compare(Pair { old, new }));
    }
    let compared: HashSet<_> = documents.compared.iter().map(|ids| ids.old).collect();
    for old in contracts.old.type_ids().filter(|id| !compared.contains(id)) {
        let finding = Finding::removed(
            Rule::Renamed,
            &Label::of(&contracts.old[old].item),
            span,
            "the type is removed, so its files no longer load",
        );
        documents.report(finding, Verdict::AllRefused);
    }
    documents.findings
}

/// For each old type, the new struct or enum that has its name, or that it was renamed to.
fn successors(contracts: Pair<&Checked>, on_the_wire: &[Finding<'_>]) -> Vec<Option<TypeId>> {
    let Pair { old, new } = contracts;
    let mut ids: HashMap<_, _> = new.type_ids().map(|id| (&new[id].item.name, id)).collect();
    for change in on_the_wire.iter().flat_map(|finding| &finding.api) {
        if let ApiChange::Renamed(ItemKind::Type, items) = change
            && let Some(&id) = ids.get(&items.new.name)
        {
            ids.entry(&items.old.name).or_insert(id);
        }
    }
    let successor = |def: &TypeDef| {
        ids.get(&def.item.name).copied().filter(|id| new[*id].body.is_enum() == def.body.is_enum())
    };
    old.types.iter().map(successor).collect()
}
