//! Matching payloads, and comparing all that lies outside their shapes.

use std::collections::BTreeSet;

use super::comparison::MayGrow;
use super::finding::Finding;
use super::pair::Pair;
use super::rule::{Rule, Verdict};
use super::search;
use super::witness::{self, Target};
use crate::contract::{Checked, Envelope, Formats, Payload};
use crate::value::Codec;

/// The name and the findings of each payload of either contract.
pub fn compare_all<'c>(
    contracts: Pair<&'c Checked>,
    may_grow: MayGrow<'c>,
) -> impl Iterator<Item = (&'c str, Vec<Finding>)> {
    let (mut all, mut matched) = (Vec::new(), BTreeSet::new());
    for old in &contracts.old.payloads {
        if let Some(new) = successor(old, contracts) {
            matched.insert(&new.item.name);
            let pair = Matched { contracts, payloads: Pair { old, new }, findings: Vec::new() };
            all.push((&*new.item.name, pair.run(may_grow)));
        } else {
            let (name, span) = (&*old.item.name, contracts.new.item.span);
            all.push((
                name,
                vec![Finding::new(Rule::PayloadRemoved, name, span, "the payload is removed")],
            ));
        }
    }
    for new in contracts.new.payloads.iter().filter(|new| !matched.contains(&new.item.name)) {
        let (name, span) = (&*new.item.name, new.item.span);
        all.push((name, vec![Finding::new(Rule::PayloadAdded, name, span, "the payload is new")]));
    }
    all.into_iter()
}

/// A payload is known to its peers by its sites, so a new one that has just those is only renamed.
fn successor<'c>(old: &Payload, contracts: Pair<&'c Checked>) -> Option<&'c Payload> {
    let is_renamed = |new: &&Payload| {
        let is_new_name = contracts.old.payload(&new.item.name).is_none();
        !old.sites.is_empty() && is_new_name && sites(new) == sites(old)
    };
    let renamed = || contracts.new.payloads.iter().find(is_renamed);
    contracts.new.payload(&old.item.name).or_else(renamed)
}

fn sites(payload: &Payload) -> BTreeSet<&String> {
    payload.sites.iter().map(|site| &site.name).collect()
}

/// One payload in both contracts.
struct Matched<'c> {
    contracts: Pair<&'c Checked>,
    payloads: Pair<&'c Payload>,
    findings: Vec<Finding>,
}

impl<'c> Matched<'c> {
    fn run(mut self, may_grow: MayGrow<'c>) -> Vec<Finding> {
        self.name_and_sites();
        let classes = self.payloads.map(|payload| payload.class.name());
        if classes.differs() {
            let message = format!("it was {}, and is now {}", classes.old, classes.new);
            self.report_with_witness(Rule::ClassChanged, message, Formats::NEWEST);
        } else if let Some(codecs) = self.codecs() {
            for format in self.formats_to_compare() {
                self.findings.extend(search::run(
                    &self.payloads.new.item,
                    codecs,
                    format,
                    may_grow,
                ));
            }
        }
        self.findings
    }

    /// There are none if either payload is opaque.
    fn codecs(&self) -> Option<Pair<Codec<'c>>> {
        Pair::from_fn(|side| Codec::of(self.contracts[side], self.payloads[side])).both()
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

    /// Reports changes of versioning, and returns the formats in which to compare the shapes.
    fn formats_to_compare(&mut self) -> Vec<u16> {
        let envelopes = self.payloads.map(|payload| payload.schema()?.envelope);
        match (envelopes.old, envelopes.new) {
            (None, None) => vec![Formats::NEWEST],
            (Some(old), Some(new)) => {
                self.formats_added_or_dropped(Pair { old, new });
                self.distinct_formats(Pair { old, new })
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
            self.report(Rule::FormatAdded, format!("the current format is now {}", new.current));
        }
        let is_dropped = |format: &u16| !(new.oldest..=new.current).contains(format);
        if let Some(format) = [old.oldest, old.current].into_iter().find(is_dropped) {
            let message = format!("format {format} is no longer read");
            let finding = self.report_with_witness(Rule::FormatDropped, message, format);
            // The new side now writes a format from before any that the old side reads.
            if new.current < old.oldest {
                finding.new_to_old = Verdict::Refused;
            }
        }
    }

    /// Of the formats that both sides read, the first, and each one at which a layout may change.
    fn distinct_formats(&self, Pair { old, new }: Pair<Envelope>) -> Vec<u16> {
        let shared = old.oldest.max(new.oldest)..=old.current.min(new.current);
        let types = self.contracts.old.types.iter().chain(&self.contracts.new.types);
        let members = types.flat_map(|def| {
            let variants = def.body.variants().iter().map(|variant| variant.formats);
            variants.chain(def.body.fields().map(|field| field.formats))
        });
        let formats: BTreeSet<_> =
            members.flat_map(Formats::marks).chain([*shared.start()]).collect();
        formats.into_iter().filter(|format| shared.contains(format)).collect()
    }

    fn report(&mut self, rule: Rule, message: String) -> &mut Finding {
        let item = &self.payloads.new.item;
        self.findings.push_mut(Finding::new(rule, &item.name, item.span, message))
    }

    fn report_with_witness(&mut self, rule: Rule, message: String, format: u16) -> &mut Finding {
        let name = &self.payloads.new.item.name;
        let find = |codecs| witness::find(name, codecs, format, &Target::whole_message(codecs));
        let witness = self.codecs().and_then(find);
        let finding = self.report(rule, message);
        finding.witness = witness;
        finding
    }
}
