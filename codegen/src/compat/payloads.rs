//! Comparing two payloads: their sites, class and formats, and then their shapes.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::api_change::ApiChange;
use super::finding::Finding;
use super::fingerprint;
use super::label::{Label, quoted};
use super::pair::{Pair, Side};
use super::rule::{Rule, Verdict};
use super::walk::Walk;
use super::witness::Evidence;
use crate::contract::{Envelope, Payload, Shape};

impl<'c> Walk<'_, 'c> {
    pub fn compare_sites(&mut self) {
        let payloads = self.payload().payloads;
        let sites: Pair<BTreeSet<_>> =
            payloads.map(|it| it.sites.iter().map(|it| &*it.name).collect());
        for (side, rule, verb) in
            [(Side::Old, Rule::SiteRemoved, "removed"), (Side::New, Rule::SiteAdded, "new")]
        {
            for site in sites[side].difference(&sites[side.other()]) {
                let finding = labels(payloads).finding(rule, format!("site `{site}` is {verb}"));
                self.note(finding.change(Pair::from_fn(|it| if it == side { *site } else { "" })));
            }
        }
    }

    /// Compares the messages of the payloads at the current node.
    pub fn compare_payloads(&mut self) {
        let payload = self.payload();
        let labels = labels(payload.payloads);
        let class = labels.changed(
            Rule::ClassChanged,
            "`class`",
            payload.payloads.map(|it| it.class.name()),
        );
        let versionings =
            payload.envelopes().map(|it| if it.is_some() { "envelope" } else { "track" });
        if let Some(finding) =
            class.or(labels.changed(Rule::VersioningChanged, "`versioning`", versionings))
        {
            let content = fingerprint::of_payload(self.contracts.new, payload.payloads.new);
            let finding = finding.detail(&content).api(ApiChange::Restructured);
            return self.report(finding, Evidence::Values(payload.whole(None)));
        }
        let ignores = payload.ignores_trailing_bytes();
        let rules = ignores.map(|ignores| if ignores { "`ignore`" } else { "`refuse`" });
        if let Some(mut finding) = labels.changed(Rule::TrailingChanged, "`trailing`", rules) {
            if ignores.old {
                let fix =
                    "keep ignoring trailing bytes until the next track, since senders may pad";
                finding = finding.breaking(fix).verdicts(Verdict::Refused, Verdict::Safe);
            }
            self.report(finding, Evidence::Padding);
        }
        let formats = payload.envelopes().both().map(|it| self.compare_envelopes(&labels, it));
        let Some(formats) = formats.unwrap_or(Some(Envelope::ALL)) else { return };
        let roots = Pair::from_fn(|side| {
            let shape = payload.payloads[side].schema().map_or(&Shape::Unit, |it| &it.shape);
            self.layouts[side].root(shape, labels[side].clone(), formats)
        });
        let Some(records) = payload.payloads.map(Payload::record).both() else {
            return self.compare_members(roots);
        };
        let rows =
            Pair::from_fn(|side| self.layouts[side].fields(&roots[side], None, records[side]));
        self.compare_rows(&roots, rows);
    }

    /// Reports the formats that are added or dropped, and returns those that both contracts read.
    fn compare_envelopes(
        &mut self,
        labels: &Pair<Label>,
        Pair { old, new }: Pair<Envelope>,
    ) -> Option<Envelope> {
        if new.current > old.current {
            let message = format!("the current format is now {}", new.current);
            self.note(
                self.with_new_formats(labels.finding(Rule::FormatAdded, message), old.current),
            );
        }
        let shared = old.shared_with(new);
        if let Some(format) = [old.oldest, old.current].into_iter().find(|it| !new.has(*it)) {
            let mut finding =
                labels.finding(Rule::FormatDropped, format!("format {format} is no longer read"));
            if new.current < old.oldest {
                finding.new_to_old = Verdict::AllRefused;
            }
            let evidence = Evidence::Values(self.payload().whole(Some(format)));
            self.report(finding.change(Pair { old: Some(old), new: shared }.map(quoted)), evidence);
        }
        shared
    }

    /// Adds to `finding` what each format after `last` adds, changes and removes.
    fn with_new_formats(&self, mut finding: Finding<'c>, last: u16) -> Finding<'c> {
        let Pair { old, new } = self.contracts;
        let mut changes = BTreeMap::<_, Vec<_>>::new();
        for id in new.marked_types(self.payload().payloads.new.schema().map(|it| &it.shape)) {
            let namesake = old.type_ids().find(|it| old[*it].item.name == new[id].item.name);
            let mut record = |format: Option<u16>, verb, path: &str, api: Option<ApiChange<'c>>| {
                let Some(format) = format.filter(|format| *format > last) else { return };
                changes.entry((format, verb)).or_default().push(format!("`{path}`"));
                // No code uses a type that the old contract lacks.
                finding.api.extend(namesake.and(api));
            };
            for variant in new[id].body.variants() {
                let path = format!("{}::{}", new[id].item.name, variant.item.name);
                let api = namesake.map(|old| ApiChange::VariantAdded(Pair { old, new: id }));
                record(variant.formats.added_in, "adds", &path, api);
            }
            for (path, field) in new[id].members() {
                let added = ApiChange::FieldAdded { is_optional: field.may_be_left_out() };
                record(
                    field.revisions().next().and_then(|it| it.formats.added_in),
                    "adds",
                    &path,
                    Some(added),
                );
                for (old, new) in field.revisions().tuple_windows() {
                    let api = ApiChange::FieldWidened(Pair { old: &old.shape, new: &new.shape });
                    record(new.formats.added_in, "changes", &path, Some(api));
                    record(
                        old.formats.removed_in.filter(|it| Some(*it) != new.formats.added_in),
                        "removes",
                        &path,
                        None,
                    );
                }
                let api = ApiChange::of_optional(Pair { old: field.optional, new: true });
                record(field.formats.removed_in, "removes", &path, api);
            }
        }
        for ((format, verb), paths) in changes {
            finding.message += &format!("; format {format} {verb} {}", paths.join(", "));
        }
        finding
    }
}

fn labels(payloads: Pair<&Payload>) -> Pair<Label> {
    payloads.map(|payload| Label::of(&payload.item))
}
