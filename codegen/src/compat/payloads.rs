//! Comparing all that lies outside the shapes of a payload, and starting on those.

use std::collections::BTreeMap;

use super::comparison::Comparison;
use super::fills::Holder;
use super::finding::Finding;
use super::formats;
use super::matching::{shared_formats, sites};
use super::members::{self, Label, Member};
use super::pair::Pair;
use super::rule::{Rule, Verdict};
use super::setting::{Routes, Setting};
use super::witness::{Evidence, Target};
use crate::contract::{Envelope, Formats, Payload, Trailing, Variant};
use crate::value::{Codec, Described};

/// Returns what needs no search, and leaves the rest to `comparison`.
///
/// `position` is the payload's among all.
pub fn compare<'c>(
    comparison: &mut Comparison<'c>,
    position: usize,
    payloads: Pair<Option<&'c Payload>>,
) -> Vec<Finding> {
    match (payloads.old, payloads.new) {
        (Some(old), Some(new)) => {
            Matched { comparison, position, payloads: Pair { old, new }, findings: Vec::new() }
                .run()
        }
        (Some(old), None) => {
            let span = comparison.contracts.new.item.span;
            vec![Finding::new(Rule::PayloadRemoved, &old.item.name, span, "the payload is removed")]
        }
        (None, new) => {
            let added = new
                .map(|new| Label::of(&new.item).finding(Rule::PayloadAdded, "the payload is new"));
            added.into_iter().collect()
        }
    }
}

/// One payload in both contracts.
struct Matched<'a, 'c> {
    comparison: &'a mut Comparison<'c>,
    position: usize,
    payloads: Pair<&'c Payload>,
    findings: Vec<Finding>,
}

impl<'c> Matched<'_, 'c> {
    fn run(mut self) -> Vec<Finding> {
        self.name_and_sites();
        let classes = self.payloads.map(|payload| payload.class.name());
        if classes.differs() {
            let message = format!("it was {}, and is now {}", classes.old, classes.new);
            self.report_with_witness(Rule::ClassChanged, message, Formats::NEWEST);
        } else {
            self.trailing();
            self.formats_to_compare().into_iter().for_each(|format| self.start(format));
        }
        self.findings
    }

    /// There is none if either payload is opaque.
    fn setting(&self, format: u16) -> Option<Setting<'c>> {
        let contracts = self.comparison.contracts;
        let codecs =
            Pair::from_fn(|side| Codec::of(contracts[side], self.payloads[side])).both()?;
        let (payload, shared) = (&self.payloads.new.item.name, shared_formats(self.payloads));
        Some(Setting { payload, codecs, format, shared })
    }

    fn start(&mut self, format: u16) {
        let Some(setting) = self.setting(format) else { return };
        let (label, routes) = (Label::of(&self.payloads.new.item), Routes::default());
        let rows = setting.codecs.map(|codec| match codec.described {
            Described::Schema(schema) => vec![Member::unnamed(&schema.shape, &label)],
            Described::Packed(fields) => members::of_fields(fields, setting.payload, format, 0),
        });
        self.comparison.start(self.position, &label, setting);
        if let Some(schemas) = self.payloads.map(Payload::schema).both() {
            self.comparison
                .compare_fills(schemas.map(|schema| Holder::Shape(&schema.shape)), &routes);
        }
        self.comparison.compare_rows(rows, &label, &routes);
    }

    fn name_and_sites(&mut self) {
        let names = self.payloads.map(|payload| &payload.item.name);
        if names.differs() {
            self.report(Rule::Renamed, format!("it was called `{}`", names.old));
        }
        let Pair { old, new } = self.payloads.map(sites);
        for site in old.difference(&new) {
            self.report(Rule::SiteRemoved, format!("site `{site}` is removed"));
        }
        for site in new.difference(&old) {
            self.report(Rule::SiteAdded, format!("site `{site}` is new"));
        }
    }

    fn trailing(&mut self) {
        match self.payloads.map(|payload| Some(payload.schema()?.trailing)).both() {
            Some(Pair { old: Trailing::Refuse, new: Trailing::Ignore }) => {
                self.report(Rule::TrailingIgnored, "bytes after a message are now ignored".into());
            }
            Some(Pair { old: Trailing::Ignore, new: Trailing::Refuse }) => {
                let format = shared_formats(self.payloads).map_or(Formats::NEWEST, |it| it.current);
                let setting = self.setting(format);
                let witness = setting.and_then(|setting| Evidence::Padding.witness(setting, false));
                let message = "bytes after a message are now an error".into();
                self.report(Rule::TrailingRefused, message).witness = witness;
            }
            _ => {}
        }
    }

    /// Reports changes of versioning, and returns the formats in which to compare the shapes.
    fn formats_to_compare(&mut self) -> Vec<u16> {
        let envelopes = self.payloads.map(|payload| payload.schema()?.envelope);
        match (envelopes.old, envelopes.new) {
            (None, None) => vec![Formats::NEWEST],
            (Some(old), Some(new)) => {
                self.formats_added_or_dropped(Pair { old, new });
                let roots = self.payloads.map(|payload| Some(&payload.schema()?.shape)).both();
                let Some((roots, shared)) = roots.zip(old.shared_with(new)) else {
                    return Vec::new();
                };
                let Comparison { contracts, unchanged, .. } = *self.comparison;
                formats::to_compare(contracts, unchanged, roots, shared).into_iter().collect()
            }
            (was_envelope, _) => {
                let change = if was_envelope.is_some() { "no longer" } else { "now" };
                let message = format!("it is {change} an envelope");
                self.report_with_witness(Rule::VersioningChanged, message, Formats::NEWEST);
                Vec::new()
            }
        }
    }

    fn formats_added_or_dropped(&mut self, Pair { old, new }: Pair<Envelope>) {
        if new.current > old.current {
            let changes = self.changes_after(old.current).concat();
            self.report(
                Rule::FormatAdded,
                format!("the current format is now {}{changes}", new.current),
            );
        }
        if let Some(format) = [old.oldest, old.current].into_iter().find(|format| !new.has(*format))
        {
            let message = format!("format {format} is no longer read");
            let finding = self.report_with_witness(Rule::FormatDropped, message, format);
            // The new side now writes a format from before any that the old side reads.
            if new.current < old.oldest {
                finding.new_to_old = Verdict::Refused;
            }
        }
    }

    /// What each format after `last` adds, changes and removes, as clauses.
    fn changes_after(&self, last: u16) -> Vec<String> {
        let (contract, mut changes) = (self.comparison.contracts.new, BTreeMap::<_, Vec<_>>::new());
        for id in contract.marked_types(self.payloads.new.schema().map(|schema| &schema.shape)) {
            let def = &contract[id];
            let mut note = |format: u16, verb, path: &str| {
                if format > last {
                    changes.entry((format, verb)).or_default().push(format!("`{path}`"));
                }
            };
            for Variant { item, formats, .. } in def.body.variants() {
                let path = format!("{}::{}", def.item.name, item.name);
                formats.marks().for_each(|mark| note(mark, "adds", &path));
            }
            for (path, field) in def.members() {
                let added = || field.revisions().filter_map(|revision| revision.formats.added_in);
                let removed =
                    || field.revisions().filter_map(|revision| revision.formats.removed_in);
                for mark in added() {
                    let verb = if removed().any(|it| it == mark) { "changes" } else { "adds" };
                    note(mark, verb, &path);
                }
                for mark in removed().filter(|mark| added().all(|it| it != *mark)) {
                    note(mark, "removes", &path);
                }
            }
        }
        let clauses = changes.into_iter();
        clauses
            .map(|((format, verb), paths)| format!("; format {format} {verb} {}", paths.join(", ")))
            .collect()
    }

    fn report(&mut self, rule: Rule, message: String) -> &mut Finding {
        self.findings.push_mut(Label::of(&self.payloads.new.item).finding(rule, message))
    }

    fn report_with_witness(&mut self, rule: Rule, message: String, format: u16) -> &mut Finding {
        let witness = self.setting(format).and_then(|setting| {
            let whole =
                Target { routes: Routes::default(), shapes: setting.codecs.map(Codec::root) };
            Evidence::Values(whole).witness(setting, false)
        });
        let finding = self.report(rule, message);
        finding.witness = witness;
        finding
    }
}
