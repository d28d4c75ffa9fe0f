//! Comparing which envelope formats have a member, and what readers fill in for it in the others.
//!
//! A default that is filled in is part of what a message means, although it is none of its bytes.

use super::api_change::ApiChange;
use super::finding::Finding;
use super::meaning;
use super::member::{AbsentField, Member, Name};
use super::pair::{Pair, Side};
use super::payload_pair::Target;
use super::rule::{Rule, Verdict};
use super::walk::{Members, Walk, labels, target};
use super::witness::Evidence;
use crate::contract::{Checked, Envelope, Fields, TypeId};
use crate::value::AsJson;

impl<'c> Walk<'_, 'c> {
    /// Compares the members' formats and fills, and narrows both members to the formats that have
    /// both. Returns `false` if there is no such format.
    pub fn compare_formats(&mut self, members: &mut Members<'c>) -> bool {
        let formats = members.as_ref().map(|member| member.formats);
        if !formats.differs() {
            self.compare_fills(members);
        }
        for (side, rule, change) in
            [(Side::New, Rule::FieldAdded, "now"), (Side::Old, Rule::FieldRemoved, "no longer")]
        {
            let ends = [formats[side].oldest, formats[side].current];
            let Some(format) = ends.into_iter().find(|it| !formats[side.other()].has(*it)) else {
                continue;
            };
            let finding =
                Finding::new(rule, labels(members), format!("format {format} {change} has it"));
            let mut target = Target { format, ..target(members) };
            target.routes[side.other()] = target.routes[side.other()].cut_at_absent_field(format);
            target.shapes[side.other()].clear();
            self.report(finding.with_change(formats.map(describe_range)), Evidence::Values(target));
        }
        let Some(shared) = formats.old.shared_with(formats.new) else { return false };
        for side in Side::BOTH {
            members[side].formats = shared;
            members[side].fills.clear();
        }
        true
    }

    fn compare_fills(&mut self, members: &Members<'c>) {
        for format in members.old.fills.iter().chain(&members.new.fills).map(|it| it.first_format) {
            let fills = members.as_ref().map(|member| {
                let started = member.fills.iter().filter(|fill| fill.first_format <= format);
                started.max_by_key(|fill| fill.first_format)
            });
            let Some(fills) = fills.both() else { continue };
            let describe =
                || Pair::from_fn(|side| fills[side].field.describe(self.contracts[side]));
            let is_changed = match fills.map(|fill| fill.value.as_ref()).both() {
                Some(values) => {
                    let Member { formats, .. } = members.old;
                    Pair::from_fn(|side| {
                        meaning::of(
                            self.contracts[side],
                            members[side].shape,
                            values[side],
                            formats,
                        )
                    })
                    .differs()
                }
                None => describe().differs(),
            };
            if !is_changed {
                continue;
            }
            let described = describe();
            let message = format!(
                "format {format} lacks it, so it was read as {}, and is now read as {}",
                described.old, described.new
            );
            let finding =
                Finding::new(Rule::DefaultChanged, fills.map(|fill| &fill.field.label), message)
                    .with_change(described.as_ref())
                    .with_verdicts(Verdict::Misread, Verdict::Misread)
                    .breaking(
                        "restore the default, and have writers set the field to the new value",
                    );
            let shown = Pair::from_fn(|side| {
                format!("reads {} = {}", fills[side].field.latest.item.name, described[side])
            });
            let routes = members.as_ref().map(|member| member.route.cut_at_absent_field(format));
            let target = Target { routes, shapes: Pair::default(), format };
            return self.report(finding, Evidence::Defaults(target, shown));
        }
    }

    /// Notes a change to a field's `optional` or `default`, which only code and JSON see.
    pub fn compare_written_defaults(&mut self, members: &Members<'c>) {
        let Some(fields) = members.as_ref().map(|member| member.field).both() else { return };
        let settings = Pair::from_fn(|side| {
            let field = fields[side];
            // The default of a version field is the current format, which has a rule of its own.
            let default =
                field.default.as_ref().filter(|_| !self.payload().is_version_field(side, field));
            (
                field.optional,
                default.map(|it| {
                    meaning::of(self.contracts[side], &field.shape, it, members[side].formats)
                }),
            )
        });
        if settings.differs() {
            let mut finding = Finding::new(
                Rule::DefaultChanged,
                labels(members),
                "its `optional` or `default` differs",
            );
            if fields.old.optional != fields.new.optional {
                finding.api.push(ApiChange::OptionalChanged { is_optional: fields.new.optional });
            }
            self.note(finding);
        }
    }

    /// Records the names of the `fields` that only formats after `formats` have. An old value must
    /// not have lost its name to one of them.
    pub fn record_fields_of_new_formats(
        &mut self,
        fields: &'c Fields,
        owner: TypeId,
        formats: Envelope,
    ) {
        let is_later = |added_in: Option<u16>| added_in > Some(formats.current);
        let later =
            fields.list.iter().filter(|it| it.revisions().all(|it| is_later(it.formats.added_in)));
        self.gained_names
            .extend(later.map(|field| (Name::Member(&field.item, Some(owner)), self.here)));
    }

    /// Such as ` in formats 2 to 3`, or nothing if every format that is compared has `member`.
    pub fn describe_formats(&self, member: &Member<'c>) -> String {
        let is_in_all = self.payload().shared_formats().is_none_or(|all| all == member.formats);
        if is_in_all { String::new() } else { format!(" in {}", describe_range(member.formats)) }
    }
}

fn describe_range(Envelope { oldest, current }: Envelope) -> String {
    format!("formats {oldest} to {current}")
}

impl AbsentField<'_> {
    fn describe(&self, contract: &Checked) -> String {
        match &self.default {
            Some(value) => AsJson { contract, shape: &self.latest.shape, value }.to_string(),
            None => "the value of its other revision".into(),
        }
    }
}
