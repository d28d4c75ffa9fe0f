//! Comparing which envelope formats have a member, and what readers fill in for it in the others.
//!
//! A default that is filled in is part of what a message means, although it is none of its bytes.

use itertools::Itertools;

use super::api_change::{ApiChange, ItemKind};
use super::finding::Finding;
use super::label::{Label, quoted};
use super::meaning;
use super::member::{Member, Members, Name};
use super::pair::{Pair, Side};
use super::payload_pair::Target;
use super::quantity::Quantity;
use super::rows::Rows;
use super::rule::{KEEP_NAMES, Rule, Verdict};
use super::walk::Walk;
use super::witness::Evidence;
use crate::contract::{Field, Fields, Shape};
use crate::value::AsJson;

impl<'c> Walk<'_, 'c> {
    /// Reports the formats that only one of `members` is in, and narrows both to the others.
    /// Returns `false` if no format has both.
    pub fn compare_formats(&mut self, members: &mut Members<'c>) -> bool {
        let formats = members.as_ref().map(|member| member.formats);
        for (side, rule) in [(Side::New, Rule::FieldAdded), (Side::Old, Rule::FieldRemoved)] {
            let ends = [formats[side].oldest, formats[side].current];
            if let Some(format) = ends.into_iter().find(|it| !formats[side.other()].has(*it))
                && let Some(finding) = members.labels().changed(rule, "range of formats", formats)
            {
                let mut target = where_absent(members, format);
                target.shapes[side].push(members[side].shape);
                self.report(finding, Evidence::Values(target));
            }
        }
        let Some(shared) = formats.old.shared_with(formats.new) else { return false };
        for side in Side::BOTH {
            members[side].formats = shared;
            members[side].fills.clear();
        }
        true
    }

    /// Compares what readers fill in for two members that the same formats lack.
    pub fn compare_fills(&mut self, members: &Members<'c>) {
        let contracts = self.contracts;
        for format in members.old.fills.iter().chain(&members.new.fills).map(|it| it.first_format) {
            let started =
                members.as_ref().map(|it| it.fills.iter().filter(|it| it.first_format <= format));
            let Some(fills) = started.map(|it| it.max_by_key(|it| it.first_format)).both() else {
                continue;
            };
            let meanings = Pair::from_fn(|side| {
                let Member { shape, formats, .. } = members[side];
                Some(meaning::of(contracts[side], shape, fills[side].value.as_ref()?, formats))
            });
            if meanings.old.is_some() && !meanings.differs() {
                continue;
            }
            let defaults = Pair::from_fn(|side| match &fills[side].default {
                Some(value) => {
                    AsJson { contract: contracts[side], shape: &fills[side].field.shape, value }
                        .to_string()
                }
                None => "carried from its other revision".into(),
            });
            if meanings.both().is_none() && !defaults.differs() {
                continue;
            }
            let Pair { old, new } = &defaults;
            let message = format!(
                "format {format} does not have this field; its value in that format was {old}, and \
                 is now {new}"
            );
            let shown = Pair::from_fn(|side| {
                format!("reads {} = {}", fills[side].field.item.name, defaults[side])
            });
            let finding =
                fills.map(|fill| fill.label.clone()).finding(Rule::DefaultChanged, message);
            let finding = finding.change(defaults).verdicts(Verdict::Misread, Verdict::Misread);
            let fix = "restore the default, and have writers set the field to the new value";
            return self.report(
                finding.breaking(fix),
                Evidence::Defaults(where_absent(members, format), shown),
            );
        }
    }

    /// Notes a change to a field's `optional` or `default`, which only code and JSON see.
    pub fn compare_written_defaults(&mut self, members: &Members<'c>) {
        let Some(fields) = members.as_ref().map(|member| member.field).both() else { return };
        let defaults = Pair::from_fn(|side| {
            // The default of a version field is the current format, which has a rule of its own.
            let default = fields[side]
                .default
                .as_ref()
                .filter(|_| !self.payload().is_version_field(side, fields[side]))?;
            Some(meaning::of(
                self.contracts[side],
                members[side].shape,
                default,
                members[side].formats,
            ))
        });
        let api = ApiChange::of_optional(fields.map(|field| field.optional));
        if defaults.differs() || api.is_some() {
            self.note(
                members
                    .labels()
                    .finding(
                        Rule::DefaultChanged,
                        "its `default` key or its `optional` key has changed",
                    )
                    .api(api),
            );
        }
    }

    /// Notes a change to the `default` of a tuple type or flags, which only code sees. What a format
    /// that lacks a field of that type gets is compared as a fill.
    pub fn compare_tuple_defaults(&mut self, members: &Members<'c>) {
        let Some(defs) = members.type_ids().map(|ids| self.contracts.defs(ids)) else { return };
        if defs.old.stated_tuple_default().or(defs.new.stated_tuple_default()).is_none() {
            return;
        }
        let defaults = Pair::from_fn(|side| {
            let Member { shape, formats, .. } = members[side];
            Some(meaning::of(self.contracts[side], shape, defs[side].default.as_ref()?, formats))
        });
        if defaults.differs() {
            self.note(members.labels().finding(Rule::DefaultChanged, "its `default` differs"));
        }
    }

    /// Compares the `rows` inside `holders`, and checks that no field of a later format has taken
    /// an old value's name. `fields` are all those of the new holder, if it has any.
    pub fn compare_fields(
        &mut self,
        holders: &Members<'c>,
        rows: Rows<'c>,
        fields: Option<&'c Fields>,
    ) {
        let is_later = |it: &Field| it.formats.added_in > Some(holders.new.formats.current);
        let later = fields.iter().flat_map(|it| &it.list).filter(|it| it.revisions().all(is_later));
        let revisions =
            fields.iter().flat_map(|it| &it.list).flat_map(|it| it.revisions().tuple_windows());
        for (old, new) in revisions.filter(|(_, new)| is_later(new)) {
            let revisions = Pair { old, new };
            self.compare_aliases_of_revisions(holders, revisions);
            let labels = holders.labels().members(ItemKind::Field, revisions.map(|it| &it.item));
            self.compare_measures_of_revisions(&labels, revisions.map(|it| &it.shape));
        }
        let mut taken = Vec::new();
        for new in later.map(|field| &field.item) {
            self.gained_names.push((Name::Member(ItemKind::Field, new), self.here));
            let old_items =
                rows.old.iter().filter(|it| it.width > 0).filter_map(|it| Some(&it.field?.item));
            taken.extend(
                old_items.map(|old| Pair { old, new }).filter(|it| self.spelling.same(*it)),
            );
        }
        // A value that has moved into a group keeps its name, so nothing else would report this.
        if self.is_harmless(|walk| walk.compare_rows(holders, rows)) {
            for items in taken {
                let labels = holders.labels().members(ItemKind::Field, items);
                let message = "a field that a new format adds has taken its name, and gets a \
                               default in old messages";
                self.note(labels.finding(Rule::FieldMoved, message).breaking(KEEP_NAMES));
            }
        }
    }

    /// A reader carries an old value into its field's later revision, so that must keep the value's
    /// aliases. Both `revisions` belong to the new contract.
    fn compare_aliases_of_revisions(&mut self, holders: &Members<'c>, revisions: Pair<&'c Field>) {
        let contract = self.contracts.new;
        let Pair { mut old, mut new } = revisions.map(|it| it.shape.aliases().into_iter());
        if !old.all(|alias| new.contains(&alias)) {
            let labels = holders.labels().members(ItemKind::Field, revisions.map(|it| &it.item));
            let shapes = revisions.map(|it| quoted(Some(contract.spell_with_aliases(&it.shape))));
            self.note(labels.changed(Rule::Renamed, "type", shapes).map(Finding::unconfirmed));
        }
    }

    /// Compares the measures inside two revisions of a field, such as those of a tuple's elements.
    /// `check` has compared the measure of the whole field. Both `shapes` are the new contract's.
    fn compare_measures_of_revisions(&mut self, labels: &Pair<Label>, mut shapes: Pair<&'c Shape>) {
        let contract = self.contracts.new;
        while shapes.new.option_depth() > shapes.old.option_depth() {
            shapes.new = shapes.new.children()[0];
        }
        if contract.is_numeric(shapes.old) {
            return;
        }
        for (at, parts) in shapes.map(Shape::children).zip().enumerate() {
            let labels = labels.as_ref().map(|label| label.inside(&format!(".{at}")));
            let quantities = Pair::from_fn(|side| {
                Quantity::unstated(&labels[side]).of_part(contract, parts[side], &labels[side])
            });
            self.note(quantities.as_ref().compare(Pair::from_fn(|_| contract)));
            self.compare_measures_of_revisions(&labels, parts);
        }
    }

    /// Such as ` in formats 2 to 3`, or nothing if every format that is compared has `member`.
    pub fn describe_formats(&self, member: &Member<'c>) -> String {
        let all = self.payload().shared_formats().filter(|all| *all != member.formats);
        all.map(|_| format!(" in formats {}", member.formats)).unwrap_or_default()
    }
}

/// Where `members` would be in a message of `format`, which may lack them.
fn where_absent<'c>(members: &Members<'c>, format: u16) -> Target<'c> {
    let routes = members.as_ref().map(|member| member.route.cut_at_absent_field(format));
    Target { routes, shapes: Pair::default(), format }
}
