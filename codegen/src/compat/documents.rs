//! Comparing types as RON documents: whether every old file still loads, and means the same.
//!
//! A document names its fields, variants and structs exactly, and their order does not count.

use std::collections::HashSet;
use std::iter::successors;

use itertools::Itertools;

use super::api_change::{ApiChange, ItemKind};
use super::finding::{Finding, Severity};
use super::label::{Label, quoted};
use super::pair::{Match, Pair};
use super::quantity::{Quantity, QuantityKey};
use super::rule::Rule;
use super::rule::Verdict::{self, AllRefused, Misread, Refused, Safe};
use super::shape_kind::ShapeKind::{self, Array, Enum, Pending, Record, Tuple};
use super::{fingerprint, flags, meaning, texts};
use crate::contract::{
    Checked, Envelope, Field, Fields, Form, Item, Scalar, Shape, Style, TypeDef, TypeId,
};
use crate::json;
use crate::source::Source;
use crate::value::{AsJson, from_json};

type Quantities<'c> = Pair<Quantity<'c>>;

pub struct Documents<'c> {
    contracts: Pair<&'c Checked>,
    /// The severity of a change that stops an old file from loading or changes its meaning.
    severity: Severity,
    pub compared: HashSet<(Pair<TypeId>, QuantityKey)>,
    todo: Vec<(Pair<TypeId>, Quantities<'c>)>,
    pub findings: Vec<Finding<'c>>,
}

impl<'c> Documents<'c> {
    pub fn new(contracts: Pair<&'c Checked>, severity: Severity) -> Self {
        Self { contracts, severity, compared: HashSet::new(), todo: vec![], findings: vec![] }
    }

    /// Compares two types that are used at `labels`, and all that they hold.
    pub fn compare(&mut self, labels: &Pair<Label>, ids: Pair<TypeId>) {
        self.queue(labels, ids, labels.as_ref().map(Quantity::unstated));
        while let Some((ids, quantities)) = self.todo.pop() {
            if self.compared.insert((ids, quantities.as_ref().key())) {
                self.compare_types(ids, &quantities);
            }
        }
    }

    /// Reports a change, if there is one, that does `harm` to old files.
    pub fn report(&mut self, finding: impl Into<Option<Finding<'c>>>, harm: Verdict) {
        let fix = Some(
            "undo the change, so that existing files load as before; add an `optional` field or a \
             variant instead",
        );
        self.findings.extend(finding.into().map(|finding| match harm {
            Safe => finding.allowed().verdicts(Safe, Refused),
            _ => Finding { severity: self.severity, fix, ..finding.verdicts(harm, harm) },
        }));
    }

    fn queue(&mut self, labels: &Pair<Label>, ids: Pair<TypeId>, quantities: Quantities<'c>) {
        let defs = self.contracts.defs(ids);
        // A file may write the name of a struct or tuple type, but never that of an enum or flags.
        if !defs.old.body.is_enum() && defs.old.flags.is_none() {
            self.report(self.other_type_name(labels, defs.map(|def| &def.item)), Refused);
        }
        self.todo.push((ids, quantities));
    }

    /// A finding at `labels` if the names differ. A type that is gone gets one for all its uses.
    fn other_type_name(&self, labels: &Pair<Label>, items: Pair<&'c Item>) -> Option<Finding<'c>> {
        let renamed = items.map(Label::of).renamed(ItemKind::Type, items)?;
        let is_gone = self.contracts.new.type_items().all(|it| it.name != items.old.name);
        let replaced =
            labels.changed(Rule::Renamed, "type", items.map(|it| quoted(Some(&it.name))))?;
        Some(if is_gone { renamed } else { replaced.api(ApiChange::Restructured) })
    }

    fn compare_types(&mut self, ids: Pair<TypeId>, quantities: &Quantities<'c>) {
        let defs = self.contracts.defs(ids);
        let labels = defs.map(|def| Label::of(&def.item));
        texts::compare(self.contracts, ids).into_iter().for_each(|it| self.report(it, Misread));
        if defs.old.flags.is_some() || defs.new.flags.is_some() {
            return self.compare_flags(&labels, defs, quantities);
        }
        if !defs.old.body.is_enum() {
            let fields = defs.map(|def| def.body.group(0));
            return self.compare_fields(&labels, ids, fields, quantities);
        }
        let kind = ItemKind::Variant;
        for found in defs.map(|def| def.body.variants()).match_up(|it| &it.item.name, position) {
            match found {
                Match::Both(variants) => {
                    let labels = labels.members(kind, variants.map(|it| &it.item));
                    self.report(labels.renamed(kind, variants.map(|it| &it.item)), Refused);
                    self.compare_fields(&labels, ids, variants.map(|it| &it.fields), quantities);
                }
                Match::Removed(old) => {
                    let label = labels.old.member(kind, &old.item);
                    self.report(label.removed(Rule::VariantRemoved, labels.new.span), Refused);
                }
                Match::Added(new) => {
                    let finding = labels.new.member(kind, &new.item).added(Rule::VariantAdded);
                    self.report(finding.api(ApiChange::VariantAdded(ids)), Safe);
                }
            }
        }
    }

    /// Compares two types, at least one of which is flags.
    fn compare_flags(
        &mut self,
        labels: &Pair<Label>,
        defs: Pair<&'c TypeDef>,
        quantities: &Quantities<'c>,
    ) {
        // A newtype of an integer, as in `Mask(5)`, is read as flags too: a list of one number.
        if defs.old.flags.is_none()
            && let Some(fields) = defs.map(|def| def.body.newtype()).both()
            && fields.old.shape.widening_to(&fields.new.shape).is_some()
        {
            self.compare_measures(&Pair::from_fn(|side| {
                quantities[side].of_part(self.contracts[side], &fields[side].shape, &labels[side])
            }));
            return self.report(flags::first_named(defs.new), Safe);
        }
        let Some(ints) = defs.map(|def| Some(def.flags.as_ref()?.int)).both() else {
            let forms = defs.map(|def| if def.flags.is_some() { "flags" } else { "fields" });
            let finding = labels.changed(Rule::Reshaped, "content", forms);
            return self.report(finding.map(|it| it.api(ApiChange::Restructured)), Refused);
        };
        let shapes = ints.map(|int| Shape::Scalar(Scalar::Int(int)));
        let harm = if shapes.old.widening_to(&shapes.new).is_some() { Safe } else { Refused };
        self.report(
            labels.changed(Rule::ShapeChanged, "`repr`", ints.map(|it| quoted(Some(it)))),
            harm,
        );
        let kind = ItemKind::Flag;
        for found in flags::match_flags(defs.map(TypeDef::named_bits), str::to_owned) {
            match found {
                Match::Both(both) => {
                    let items = both.map(|flag| &flag.item);
                    self.report(labels.members(kind, items).renamed(kind, items), Refused);
                    // A file may also write flags as a number.
                    self.report(flags::moved(labels, both, defs.new.named_bits()), Misread);
                }
                Match::Removed(old) => {
                    let label = labels.old.member(kind, &old.item);
                    self.report(label.removed(Rule::FlagRemoved, labels.new.span), Refused);
                }
                Match::Added(new) => self.report(flags::added(&labels.new, new), Safe),
            }
        }
    }

    fn compare_measures(&mut self, quantities: &Quantities<'c>) {
        match quantities.as_ref().compare(self.contracts) {
            Some(finding) if finding.rule == Rule::UnitsChanged => self.report(finding, Misread),
            other => self.findings.extend(other),
        }
    }

    fn compare_fields(
        &mut self,
        holders: &Pair<Label>,
        ids: Pair<TypeId>,
        fields: Pair<&'c Fields>,
        quantities: &Quantities<'c>,
    ) {
        let styles = fields.map(|it| match it.style {
            Style::Unit => "no fields",
            Style::Tuple => "unnamed fields",
            Style::Struct => "named fields",
        });
        if let Some(finding) = holders.changed(Rule::Reshaped, "content", styles) {
            return self.report(finding.api(ApiChange::Restructured), Refused);
        }
        // A file cannot write a field that has `removed_in`.
        let written = fields
            .map(|it| it.list.iter().filter(|it| it.formats.removed_in.is_none()).collect_vec());
        let kind = ItemKind::Field;
        for found in written.as_ref().map(Vec::as_slice).match_up(|it| &it.item.name, position) {
            match found {
                Match::Both(fields) => {
                    let fields = fields.map(|field| *field);
                    let labels = holders.members(kind, fields.map(|it| &it.item));
                    self.report(labels.renamed(kind, fields.map(|it| &it.item)), Refused);
                    let quantities = Pair::from_fn(|side| {
                        let contract = self.contracts[side];
                        let owner = Some(&contract[ids[side]]);
                        quantities[side].of_field(contract, owner, fields[side], &labels[side])
                    });
                    self.compare_shapes(&labels, fields.map(|it| &it.shape), quantities);
                    let references = fields.map(|it| quoted(it.refers_to.as_ref()));
                    let harm = if fields.new.refers_to.is_some() { Misread } else { Safe };
                    self.report(
                        labels.changed(Rule::RegistryChanged, "registry of keys", references),
                        harm,
                    );
                    if !self.contracts.old[ids.old].is_version(fields.old) {
                        self.compare_defaults(&labels, fields);
                    }
                }
                Match::Removed(old) => {
                    let label = holders.old.member(kind, &old.item);
                    self.report(label.removed(Rule::FieldRemoved, holders.new.span), Refused);
                }
                Match::Added(Field { item, optional, .. }) => {
                    let message = if *optional {
                        "it is new"
                    } else {
                        "it is new and not `optional`, so existing RON files no longer load"
                    };
                    let finding = holders
                        .with_added(holders.new.member(kind, item))
                        .finding(Rule::FieldAdded, message);
                    let finding = finding.change(Pair { old: "", new: &item.name });
                    let api = ApiChange::FieldAdded { is_optional: *optional };
                    self.report(finding.api(api), if *optional { Safe } else { AllRefused });
                }
            }
        }
    }

    fn compare_shapes(
        &mut self,
        labels: &Pair<Label>,
        shapes: Pair<&'c Shape>,
        quantities: Quantities<'c>,
    ) {
        let contracts = self.contracts;
        let finding = |rule| labels.reshaped(rule, contracts, shapes);
        // A file may leave out `Some`, so a value may become optional, unless it can be written as
        // `None` or `Some` itself.
        let is_like_an_option = shapes.old.type_id().is_some_and(|id| {
            let variants = contracts.old[id].body.variants().iter().map(|it| &it.item);
            variants
                .chain([&contracts.old[id].item])
                .any(|it| it.name == "None" || it.name == "Some")
        });
        if shapes.new.option_depth() > shapes.old.option_depth() && !is_like_an_option {
            self.report(finding(Rule::ShapeChanged), Safe);
            let shapes = Pair { new: shapes.new.children()[0], ..shapes };
            return self.compare_shapes(labels, shapes, quantities);
        }
        // A file never writes an alias, so only a person can say that another one means the same.
        let aliases = Pair::from_fn(|side| {
            let chain = successors(shapes[side].aliased(), |(_, shape)| shape.aliased());
            chain.map(|(id, _)| &contracts[side][id].item).collect_vec()
        });
        if let Some(items) = aliases.as_ref().map(|all| all.first().copied()).both()
            && aliases.new.iter().all(|alias| alias.name != items.old.name)
        {
            self.findings.extend(self.other_type_name(labels, items).map(Finding::unconfirmed));
        }
        let children = shapes.map(|it| {
            if let Form::Product(row) = it.form() { row.spread() } else { it.children() }
        });
        let kinds = contracts.kinds(shapes);
        if let (ShapeKind::Scalar(_), ShapeKind::Scalar(_)) = (kinds.old, kinds.new) {
            self.compare_measures(&quantities);
        }
        let still_loads = match (kinds.old, kinds.new) {
            (Pending(_), _) => return,
            (Record(old), Record(new)) | (Enum(old), Enum(new)) => {
                return self.queue(labels, Pair { old, new }, quantities);
            }
            // Flags are also read from a number.
            (ShapeKind::Scalar(_), Record(id))
                if contracts.new[id].flags.is_some()
                    && shapes.old.widening_to(contracts.new.unwrapped(shapes.new)).is_some() =>
            {
                self.compare_measures(&quantities);
                return self.report(flags::first_named(&contracts.new[id]), Safe);
            }
            (ShapeKind::Scalar(old), ShapeKind::Scalar(new)) if old != new => {
                shapes.old.widening_to(shapes.new).is_some()
                    || [old, new] == [Scalar::F32, Scalar::F64]
            }
            (Array { .. } | Tuple, Array { .. } | Tuple) => {
                children.old.len() == children.new.len()
            }
            (old, new) => old == new,
        };
        let bounds = shapes.map(|shape| shape.bound().unwrap_or(usize::MAX));
        if !still_loads {
            let content = fingerprint::of_shape(contracts.new, shapes.new, quantities.new.measure);
            let harm = if is_like_an_option { Misread } else { Refused };
            return self.report(finding(Rule::ShapeChanged).detail(&content), harm);
        } else if kinds.differs() {
            self.report(finding(Rule::ShapeChanged), Safe);
        } else if bounds.new < bounds.old {
            let change = shapes.map(|shape| quoted(shape.bound()));
            self.report(finding(Rule::BoundLowered).change(change), Refused);
        } else if bounds.differs() {
            self.report(finding(Rule::BoundRaised), Safe);
        }
        let count = if matches!((kinds.old, kinds.new), (Array { .. }, Array { .. })) {
            1
        } else {
            usize::MAX
        };
        for (at, shapes) in children.zip().take(count).enumerate() {
            let labels = labels.as_ref().map(|it| it.inside(&format!(".{at}")));
            let quantities = Pair::from_fn(|side| {
                quantities[side].of_part(contracts[side], shapes[side], &labels[side])
            });
            self.compare_shapes(&labels, shapes, quantities);
        }
    }

    /// Compares what a file means when it leaves a field out.
    fn compare_defaults(&mut self, labels: &Pair<Label>, fields: Pair<&'c Field>) {
        let contracts = self.contracts;
        let defaults = Pair::from_fn(|side| {
            contracts[side].default_of_field(fields[side]).filter(|_| fields[side].optional)
        });
        let written = Pair::from_fn(|side| match &defaults[side] {
            Some(value) => {
                AsJson { contract: contracts[side], shape: &fields[side].shape, value }.to_string()
            }
            None => "none, as it is required".into(),
        });
        let Some(finding) = labels.changed(Rule::DefaultChanged, "default", written.as_ref())
        else {
            return;
        };
        let finding = finding.api(ApiChange::of_optional(fields.map(|field| field.optional)));
        let Some(values) = defaults.both() else {
            return self.report(finding, if fields.old.optional { Refused } else { Safe });
        };
        // Read the old default as the new contract would, which fills in any new fields. If that
        // fails, some name in it has changed, so compare the values without their names.
        let json = json::parse(&Source::decode("", written.old.as_bytes())).ok();
        let default_of = |field: &Field| contracts.new.default_of_field(field);
        let reread =
            json.and_then(|it| from_json(contracts.new, &fields.new.shape, &it, &default_of).ok());
        let meaning =
            |side| meaning::of(contracts[side], &fields[side].shape, &values[side], Envelope::ALL);
        if reread.map_or_else(|| Pair::from_fn(meaning).differs(), |it| it != values.new) {
            self.report(finding, Misread);
        }
    }
}

/// Pairs a name that is gone with a new one at its position, so that they are one finding.
fn position<T>(position: usize, _: &T) -> Option<i128> {
    Some(position as i128)
}
