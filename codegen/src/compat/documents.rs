//! Comparing types as RON documents: whether every old file still loads, and means the same.
//!
//! A document names its fields, variants and structs exactly, and their order does not count.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use super::api_change::{ApiChange, ItemKind};
use super::finding::{Finding, Label, Severity};
use super::meaning;
use super::pair::{Pair, Side};
use super::rule::{Rule, Verdict};
use super::shape_kind::ShapeKind;
use super::texts;
use crate::contract::{
    Checked, Envelope, Field, Fields, Form, Item, Scalar, Shape, Style, TypeId, Variant,
};
use crate::json;
use crate::source::Source;
use crate::value::{AsJson, from_json};

const KEEP_FILES_LOADING: &str =
    "keep what old files write and leave out; add a new field as `optional`, or a new variant";

pub struct Documents<'c> {
    contracts: Pair<&'c Checked>,
    /// The severity of a change that stops an old file from loading or changes its meaning.
    severity: Severity,
    pub compared: HashSet<Pair<TypeId>>,
    queue: VecDeque<Pair<TypeId>>,
    pub findings: Vec<Finding<'c>>,
}

impl<'c> Documents<'c> {
    pub fn new(contracts: Pair<&'c Checked>, severity: Severity) -> Self {
        Self {
            contracts,
            severity,
            compared: HashSet::new(),
            queue: VecDeque::new(),
            findings: Vec::new(),
        }
    }

    /// Compares two types, and all that they hold.
    pub fn compare(&mut self, ids: Pair<TypeId>) {
        self.queue.push_back(ids);
        while let Some(ids) = self.queue.pop_front() {
            if self.compared.insert(ids) {
                self.compare_types(ids);
            }
        }
    }

    /// Reports a change that stops some old files from loading, or changes what they mean.
    pub fn report(&mut self, finding: Finding<'c>, old_to_new: Verdict) {
        let fix = Some(KEEP_FILES_LOADING);
        self.findings.push(Finding {
            severity: self.severity,
            fix,
            ..finding.with_verdicts(old_to_new, old_to_new)
        });
    }

    /// Reports a change that lets files write more than before.
    fn note(&mut self, finding: Finding<'c>) {
        self.findings.push(finding.allowed().with_verdicts(Verdict::Safe, Verdict::Refused));
    }

    fn compare_types(&mut self, ids: Pair<TypeId>) {
        let defs = Pair::from_fn(|side| &self.contracts[side][ids[side]]);
        let items = defs.map(|def| &def.item);
        let labels = items.map(Label::of);
        for finding in texts::compare(self.contracts, ids) {
            self.report(finding, Verdict::Misread);
        }
        if !defs.old.body.is_enum() {
            // A file may write the name of a struct or tuple type, but never that of an enum.
            if items.old.name != items.new.name {
                self.report(
                    Finding::renamed(labels.as_ref(), ItemKind::Type, items),
                    Verdict::Refused,
                );
            }
            return self.compare_fields(&labels, ids, defs.map(|def| def.body.group(0)));
        }
        let variants = defs.map(|def| def.body.variants());
        let items = variants.map(|all| all.iter().map(|variant| &variant.item).collect());
        for at in self.pair_by_name(&labels, ItemKind::Variant, &items) {
            let label = |side, variant: &Variant| {
                Label::member(&labels[side], "::", &variant.item.name, variant.item.span)
            };
            match (at.old.map(|it| &variants.old[it]), at.new.map(|it| &variants.new[it])) {
                (Some(old), Some(new)) => {
                    let variants = Pair { old, new };
                    self.compare_fields(
                        &Pair::from_fn(|side| label(side, variants[side])),
                        ids,
                        variants.map(|it| &it.fields),
                    );
                }
                (Some(old), None) => {
                    let finding = Finding::removed(
                        Rule::VariantRemoved,
                        &label(Side::Old, old),
                        labels.new.span,
                        "it is removed",
                    );
                    self.report(finding, Verdict::Refused);
                }
                (None, Some(new)) => {
                    let finding =
                        Finding::added(Rule::VariantAdded, &label(Side::New, new), "it is new");
                    self.note(finding.with_api(ApiChange::VariantAdded(ids)));
                }
                (None, None) => {}
            }
        }
    }

    fn compare_fields(
        &mut self,
        holders: &Pair<Label>,
        ids: Pair<TypeId>,
        fields: Pair<&'c Fields>,
    ) {
        // A file cannot write a field that has `removed_in`.
        let written = fields.map(|all| {
            all.list.iter().filter(|it| it.formats.removed_in.is_none()).collect::<Vec<_>>()
        });
        if fields.old.style != fields.new.style {
            let styles = fields.map(|it| match it.style {
                Style::Unit => "no fields",
                Style::Tuple => "unnamed fields",
                Style::Struct => "named fields",
            });
            let finding = Finding::changed(Rule::Reshaped, holders.as_ref(), "content", styles);
            return self.report(finding.with_api(ApiChange::Restructured), Verdict::Refused);
        }
        let items = written.as_ref().map(|all| all.iter().map(|field| &field.item).collect());
        for at in self.pair_by_name(holders, ItemKind::Field, &items) {
            let fields = Pair::from_fn(|side| Some(written[side][at[side]?]));
            let label = |side, field: &Field| {
                Label::member(&holders[side], ".", &field.item.name, field.item.span)
            };
            match (fields.old, fields.new) {
                (Some(old), Some(new)) => {
                    let fields = Pair { old, new };
                    let labels = Pair::from_fn(|side| label(side, fields[side]));
                    self.compare_shapes(&labels, fields.map(|field| &field.shape));
                    if !self.contracts.old[ids.old].is_version(old) {
                        self.compare_settings(labels.as_ref(), fields);
                    }
                }
                (Some(old), None) => {
                    let finding = Finding::removed(
                        Rule::FieldRemoved,
                        &label(Side::Old, old),
                        holders.new.span,
                        "a file can no longer have it",
                    );
                    self.report(finding, Verdict::Refused);
                }
                (None, Some(new)) => {
                    let labels = Pair { old: &holders.old, new: &label(Side::New, new) };
                    let message = if new.optional {
                        "it is new, and optional"
                    } else {
                        "it is new, and every file must have it"
                    };
                    let finding = Finding::new(Rule::FieldAdded, labels, message)
                        .with_change(Pair { old: "", new: &new.item.name })
                        .with_api(ApiChange::FieldAdded { is_optional: new.optional });
                    if new.optional {
                        self.note(finding)
                    } else {
                        self.report(finding, Verdict::AllRefused)
                    }
                }
                (None, None) => {}
            }
        }
    }

    /// Pairs the positions of fields or variants that have the same name. Where one name is gone and
    /// a new one has its position, the two are paired as well, and reported as one rename.
    fn pair_by_name(
        &mut self,
        holders: &Pair<Label>,
        kind: ItemKind,
        items: &Pair<Vec<&'c Item>>,
    ) -> Vec<Pair<Option<usize>>> {
        let positions: Pair<HashMap<_, _>> =
            items.as_ref().map(|all| all.iter().map(|it| &it.name).zip(0..).collect());
        let mut unpaired: BTreeSet<_> = (0..items.new.len())
            .filter(|it| !positions.old.contains_key(&items.new[*it].name))
            .collect();
        let mut pairs = Vec::new();
        for (old, item) in items.old.iter().enumerate() {
            let mut new = positions.new.get(&item.name).copied();
            if new.is_none() && unpaired.remove(&old) {
                new = Some(old);
                let items = Pair { old: *item, new: items.new[old] };
                let separator = if kind == ItemKind::Variant { "::" } else { "." };
                let labels = Pair::from_fn(|side| {
                    holders[side].member(separator, &items[side].name, items[side].span)
                });
                self.report(Finding::renamed(labels.as_ref(), kind, items), Verdict::Refused);
            }
            pairs.push(Pair { old: Some(old), new });
        }
        pairs.extend(unpaired.into_iter().map(|new| Pair { old: None, new: Some(new) }));
        pairs
    }

    fn compare_shapes(&mut self, labels: &Pair<Label>, shapes: Pair<&'c Shape>) {
        use ShapeKind::{Array, Enum, Pending, Record, Tuple};
        let contracts = self.contracts;
        let finding = |rule| Finding::of_shapes(rule, labels.as_ref(), contracts, shapes);
        // A file never writes an alias, so only a person can say that a new one means the same.
        let aliases =
            Pair::from_fn(|side| shapes[side].aliased().map(|(id, _)| &contracts[side][id].item));
        if let Some(items) = aliases.both().filter(|it| it.old.name != it.new.name) {
            let is_kept = std::iter::successors(shapes.new.aliased(), |(_, it)| it.aliased())
                .any(|(id, _)| contracts.new[id].item.name == items.old.name);
            self.findings.extend(
                (!is_kept).then(|| {
                    Finding::renamed(labels.as_ref(), ItemKind::Type, items).unconfirmed()
                }),
            );
        }
        // A file may leave out `Some`, so a value may become optional.
        if shapes.new.option_depth() > shapes.old.option_depth() {
            self.note(finding(Rule::ShapeChanged));
            return self.compare_shapes(labels, Pair { new: shapes.new.children()[0], ..shapes });
        }
        let children = shapes.map(|shape| match shape.form() {
            Form::Product(row) => row.spread(),
            _ => shape.children(),
        });
        let kinds = Pair::from_fn(|side| ShapeKind::of(contracts[side], shapes[side]));
        let still_loads = match (kinds.old, kinds.new) {
            (Pending(_), _) => return,
            (Record(old), Record(new)) | (Enum(old), Enum(new)) => {
                return self.queue.push_back(Pair { old, new });
            }
            (ShapeKind::Scalar(old), ShapeKind::Scalar(new)) if old != new => {
                let is_wider = shapes.old.widening_to(shapes.new).is_some()
                    || [old, new] == [Scalar::F32, Scalar::F64];
                is_wider.then(|| self.note(finding(Rule::ShapeChanged))).is_some()
            }
            (Array { .. } | Tuple, Array { .. } | Tuple) => {
                children.old.len() == children.new.len()
            }
            (old, new) => old == new,
        };
        if !still_loads {
            return self.report(finding(Rule::ShapeChanged), Verdict::Refused);
        }
        let bounds = shapes.map(|shape| shape.bound().unwrap_or(usize::MAX));
        match bounds.new.cmp(&bounds.old) {
            Ordering::Less => self.report(finding(Rule::BoundLowered), Verdict::Refused),
            Ordering::Greater => self.note(finding(Rule::BoundRaised)),
            Ordering::Equal => {}
        }
        let mut children: Vec<_> = children.zip().enumerate().collect();
        if matches!((kinds.old, kinds.new), (Array { .. }, Array { .. })) {
            children.truncate(1);
        }
        for (position, shapes) in children {
            self.compare_shapes(
                &labels.as_ref().map(|it| it.inside(format_args!(".{position}"))),
                shapes,
            );
        }
    }

    /// Compares what a file means when it leaves a field out, and what the field's strings refer to.
    fn compare_settings(&mut self, labels: Pair<&Label>, fields: Pair<&'c Field>) {
        let references =
            fields.map(|it| it.refers_to.as_ref().map_or("none".into(), |it| format!("`{it}`")));
        if references.differs() {
            let finding =
                Finding::changed(Rule::RegistryChanged, labels, "registry of keys", references);
            if fields.new.refers_to.is_some() {
                self.report(finding, Verdict::Misread)
            } else {
                self.note(finding)
            }
        }
        let defaults = Pair::from_fn(|side| {
            self.contracts[side].default_of_field(fields[side]).filter(|_| fields[side].optional)
        });
        let written = Pair::from_fn(|side| {
            let as_json = |value| {
                AsJson { contract: self.contracts[side], shape: &fields[side].shape, value }
                    .to_string()
            };
            defaults[side].as_ref().map_or("none, as it is required".into(), as_json)
        });
        if !written.differs() {
            return;
        }
        let mut finding =
            Finding::changed(Rule::DefaultChanged, labels, "default", written.as_ref());
        if fields.old.optional != fields.new.optional {
            finding.api.push(ApiChange::OptionalChanged { is_optional: fields.new.optional });
        }
        match (&defaults.old, &defaults.new) {
            (None, _) => self.note(finding),
            (Some(_), None) => self.report(finding, Verdict::Refused),
            (Some(old), Some(new)) => {
                // Read the old default as the new contract would, which fills in any new fields.
                let contract = self.contracts.new;
                let json = json::parse(&Source::decode("", written.old.as_bytes())).ok();
                let reread = json.and_then(|json| {
                    from_json(contract, &fields.new.shape, &json, &|it| {
                        contract.default_of_field(it)
                    })
                    .ok()
                });
                // If that fails, some name in it has changed, so compare the values without names.
                let values = Pair { old, new };
                let by_position = || {
                    Pair::from_fn(|side| {
                        meaning::of(
                            self.contracts[side],
                            &fields[side].shape,
                            values[side],
                            Envelope::ALL,
                        )
                    })
                    .differs()
                };
                if reread.map_or_else(by_position, |reread| reread != *new) {
                    self.report(finding, Verdict::Misread);
                }
            }
        }
    }
}
