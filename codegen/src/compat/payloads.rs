//! Comparing two payloads: their sites, class and formats, and then their shapes.

use std::collections::{BTreeMap, BTreeSet};

use super::api_change::ApiChange;
use super::finding::{Finding, Label};
use super::pair::Pair;
use super::rule::{Rule, Verdict};
use super::walk::Walk;
use super::witness::Evidence;
use crate::contract::{Envelope, Payload, Shape, Trailing};

impl<'c> Walk<'_, 'c> {
    pub fn compare_sites(&mut self) {
        let labels = self.payload_labels();
        let sites: Pair<BTreeSet<_>> =
            self.payload().payloads.map(|it| it.sites.iter().map(|site| &*site.name).collect());
        for old in sites.old.difference(&sites.new) {
            let finding = Finding::new(
                Rule::SiteRemoved,
                labels.as_ref(),
                format!("site `{old}` is removed"),
            );
            self.note(finding.with_change(Pair { old: *old, new: "" }));
        }
        for new in sites.new.difference(&sites.old) {
            let finding =
                Finding::new(Rule::SiteAdded, labels.as_ref(), format!("site `{new}` is new"));
            self.note(finding.with_change(Pair { old: "", new: *new }));
        }
    }

    /// Compares the messages of the payloads at the current node.
    pub fn compare_payloads(&mut self) {
        let payload = self.payload();
        let labels = self.payload_labels();
        let classes = payload.payloads.map(|it| it.class.name());
        let versionings =
            payload.envelopes().map(|it| if it.is_some() { "envelope" } else { "track" });
        for (rule, key, values) in [
            (Rule::ClassChanged, "`class`", classes),
            (Rule::VersioningChanged, "`versioning`", versionings),
        ] {
            if values.differs() {
                let finding = Finding::changed(rule, labels.as_ref(), key, values)
                    .with_api(ApiChange::Restructured);
                return self.report(finding, Evidence::Values(payload.whole(None)));
            }
        }
        self.compare_trailing();
        let formats = match payload.envelopes().both() {
            Some(envelopes) => self.compare_envelopes(envelopes),
            None => Some(Envelope::ALL),
        };
        let Some(formats) = formats else { return };
        let roots = Pair::from_fn(|side| {
            let shape =
                payload.payloads[side].schema().map_or(&Shape::Unit, |schema| &schema.shape);
            self.layouts[side].root(shape, labels[side].clone(), formats)
        });
        match payload.payloads.map(Payload::record).both() {
            Some(records) => self.compare_rows(
                &roots,
                Pair::from_fn(|side| self.layouts[side].fields(&roots[side], None, records[side])),
            ),
            None => self.compare_members(roots),
        }
    }

    fn payload_labels(&self) -> Pair<Label> {
        self.payload().payloads.map(|payload| Label::of(&payload.item))
    }

    fn compare_trailing(&mut self) {
        let rules = self.payload().payloads.map(|it| Some(it.schema()?.trailing)).both();
        let Some(ignores) =
            rules.filter(Pair::differs).map(|it| it.map(|rule| rule == Trailing::Ignore))
        else {
            return;
        };
        let message = format!(
            "bytes after a message are now {}",
            if ignores.new { "ignored" } else { "an error" }
        );
        let mut finding =
            Finding::new(Rule::TrailingChanged, self.payload_labels().as_ref(), message);
        if ignores.old {
            finding = finding
                .breaking("keep ignoring them until the next track, since senders may pad")
                .with_verdicts(Verdict::Refused, Verdict::Safe);
        }
        self.report(finding, Evidence::Padding);
    }

    /// Reports the formats that are added or dropped, and returns those that both contracts read.
    fn compare_envelopes(&mut self, envelopes: Pair<Envelope>) -> Option<Envelope> {
        let Pair { old, new } = envelopes;
        let labels = self.payload_labels();
        if new.current > old.current {
            let message =
                format!("the current format is now {}, which older readers refuse", new.current);
            let finding = self.with_new_formats(
                Finding::new(Rule::FormatAdded, labels.as_ref(), message),
                old.current,
            );
            self.note(finding);
        }
        if let Some(format) = [old.oldest, old.current].into_iter().find(|format| !new.has(*format))
        {
            let still_read = old
                .shared_with(new)
                .map_or("none".into(), |it| format!("{} to {}", it.oldest, it.current));
            let change =
                Pair { old: format!("{} to {}", old.oldest, old.current), new: still_read };
            let message = format!("format {format} is no longer read");
            let mut finding =
                Finding::new(Rule::FormatDropped, labels.as_ref(), message).with_change(change);
            if new.current < old.oldest {
                finding.new_to_old = Verdict::AllRefused;
            }
            self.report(finding, Evidence::Values(self.payload().whole(Some(format))));
        }
        old.shared_with(new)
    }

    /// Adds to `finding` what each format after `last` adds, changes and removes.
    fn with_new_formats(&self, mut finding: Finding<'c>, last: u16) -> Finding<'c> {
        let Pair { old, new } = self.contracts;
        let mut changes = BTreeMap::<_, Vec<_>>::new();
        let mut record = |format: Option<u16>, verb, path: &str| {
            format
                .filter(|it| *it > last)
                .map(|format| changes.entry((format, verb)).or_default().push(format!("`{path}`")))
                .is_some()
        };
        for id in new.marked_types(self.payload().payloads.new.schema().map(|schema| &schema.shape))
        {
            let def = &new[id];
            // A type that the old contract lacks is new to all code.
            let namesake = old.type_ids().find(|id| old[*id].item.name == def.item.name);
            let mut api = Vec::new();
            for variant in def.body.variants() {
                if record(
                    variant.formats.added_in,
                    "adds",
                    &format!("{}::{}", def.item.name, variant.item.name),
                ) {
                    api.extend(namesake.map(|old| ApiChange::VariantAdded(Pair { old, new: id })));
                }
            }
            for (path, field) in def.members() {
                let revisions: Vec<_> = field.revisions().collect();
                for (position, revision) in revisions.iter().enumerate() {
                    let earlier = revisions[..position].last();
                    let is_change = earlier
                        .is_some_and(|it| it.formats.removed_in == revision.formats.added_in);
                    if record(
                        revision.formats.added_in,
                        if is_change { "changes" } else { "adds" },
                        &path,
                    ) {
                        api.push(earlier.map_or(
                            ApiChange::FieldAdded { is_optional: field.may_be_left_out() },
                            |it| {
                                ApiChange::FieldWidened(Pair { old: &it.shape, new: &field.shape })
                            },
                        ));
                    }
                    let is_replaced = revisions
                        .get(position + 1)
                        .is_some_and(|it| it.formats.added_in == revision.formats.removed_in);
                    if !is_replaced
                        && record(revision.formats.removed_in, "removes", &path)
                        && !field.optional
                    {
                        api.push(ApiChange::OptionalChanged { is_optional: true });
                    }
                }
            }
            finding.api.extend(api.into_iter().filter(|_| namesake.is_some()));
        }
        for ((format, verb), paths) in changes {
            finding.message += &format!("; format {format} {verb} {}", paths.join(", "));
        }
        finding
    }
}
