//! Comparing channels: their framing, and which message each id stands for.

use std::collections::{HashMap, HashSet};
use std::slice;

use super::api_change::{ApiChange, ItemKind};
use super::finding::{Finding, Severity};
use super::fingerprint;
use super::frame_settings::FrameSettings;
use super::frame_witness::{MAX_WITNESSES, witness};
use super::label::{Label, quoted};
use super::pair::{Match, Pair, Side};
use super::rule::{Rule, Verdict};
use super::spelling::Spelling;
use crate::contract::{Channel, ChannelMessage, Checked, Class};
use crate::value::FrameCodec;

/// A message of the old contract, with the new one that has its name or else its id.
#[derive(Clone, Copy)]
pub struct MessagePair<'c> {
    pub channels: Pair<&'c Channel>,
    pub messages: Pair<&'c ChannelMessage>,
}

impl MessagePair<'_> {
    fn labels(self) -> Pair<Label> {
        let channels = self.channels.map(|channel| Label::of(&channel.item));
        channels.members(ItemKind::Variant, self.messages.map(|message| &message.item))
    }
}

pub struct Channels<'a, 'c> {
    contracts: Pair<&'c Checked>,
    spelling: &'a Spelling,
    /// The channels that both contracts have.
    pub pairs: Vec<Pair<&'c Channel>>,
    /// The messages that keep their ids, and whose names have not gone to another id or channel.
    pub kept: Vec<MessagePair<'c>>,
    /// Each finding, with its channel and the old messages that it affects.
    found: Vec<(Finding<'c>, Pair<&'c Channel>, &'c [ChannelMessage])>,
}

impl<'a, 'c> Channels<'a, 'c> {
    /// Adds a finding to `findings` for each channel that is added or removed.
    pub fn compare(
        contracts: Pair<&'c Checked>,
        spelling: &'a Spelling,
        findings: &mut Vec<Finding<'c>>,
    ) -> Self {
        let mut pairs = Vec::new();
        let mut added = Vec::new();
        let lists = contracts.map(|contract| &contract.channels[..]);
        // In reverse, so that the added channels are known before the removed ones.
        for found in lists.match_up(|it| spelling.key(&it.item.name), |_, _| None).into_iter().rev()
        {
            match found {
                Match::Added(new) => added.push(new),
                Match::Both(pair) => pairs.push(pair),
                Match::Removed(old) if let Some(at) = successor(old, &added) => {
                    pairs.push(Pair { old, new: added.remove(at) })
                }
                Match::Removed(old) => findings.push(
                    Label::of(&old.item).removed(Rule::ChannelRemoved, contracts.new.item.span),
                ),
            }
        }
        findings.extend(added.iter().map(|new| Label::of(&new.item).added(Rule::ChannelAdded)));

        // For each message name, a channel that has it now and did not before.
        let mut arrivals = HashMap::new();
        let names = |it: &Channel| {
            it.messages.iter().map(|it| spelling.key(&it.item.name)).collect::<HashSet<_>>()
        };
        let kept = pairs.iter().map(|pair| (names(pair.old), pair.new));
        for (before, channel) in kept.chain(added.iter().map(|new| (HashSet::new(), *new))) {
            arrivals.extend((&names(channel) - &before).into_iter().map(|name| (name, channel)));
        }
        let mut this = Self { contracts, spelling, pairs, kept: Vec::new(), found: Vec::new() };
        for channels in this.pairs.clone() {
            let settings = this.compare_settings(channels).into_iter().flatten();
            this.found.extend(settings.map(|it| (it, channels, &channels.old.messages[..])));
            if !has_other_ids(channels) {
                this.compare_messages(channels, &arrivals);
            }
        }
        this
    }

    fn compare_settings(&self, channels: Pair<&'c Channel>) -> [Option<Finding<'c>>; 5] {
        let items = channels.map(|channel| &channel.item);
        let labels = items.map(Label::of);
        let name = labels.renamed(ItemKind::Module, items);
        let name = name.map(|it| if self.spelling.same(items) { it } else { it.unconfirmed() });

        let settings = FrameSettings { contracts: self.contracts, channels, labels: &labels };
        let max_frame = settings
            .max_frame(|side| self.contracts[side].longest_accepted_content(channels[side]));
        let header = settings.header().map(|finding| {
            let messages = channels.new.messages.iter().filter(|_| has_other_ids(channels));
            let messages = messages.map(|it| {
                format!("; {} = {}{}", it.item.name, it.id.unwrap_or(0), self.content(it))
            });
            finding.detail(&messages.collect::<String>())
        });
        [name, settings.framing(), settings.crc(), max_frame, header]
    }

    fn compare_messages(
        &mut self,
        channels: Pair<&'c Channel>,
        arrivals: &HashMap<String, &Channel>,
    ) {
        let lists = channels.map(|channel| &channel.messages[..]);
        let by_id: Pair<HashMap<_, _>> =
            lists.map(|list| list.iter().map(|it| (it.id, it)).collect());
        let label = |side: Side, it: &ChannelMessage| {
            Label::of(&channels[side].item).member(ItemKind::Variant, &it.item)
        };
        for found in
            lists.match_up(|it| self.spelling.key(&it.item.name), |_, it| it.id.or(Some(0)))
        {
            let (finding, message) = match found {
                Match::Both(messages) => (
                    self.compare_message(MessagePair { channels, messages }, &by_id, arrivals),
                    messages.old,
                ),
                Match::Removed(old) => (
                    Some(
                        label(Side::Old, old).removed(Rule::MessageRemoved, channels.new.item.span),
                    ),
                    old,
                ),
                // The finding about the message that had this id covers it.
                Match::Added(new) if by_id.old.contains_key(&new.id) => continue,
                Match::Added(new) => {
                    let mut finding = label(Side::New, new)
                        .added(Rule::MessageAdded)
                        .api(ApiChange::MessageAdded);
                    finding.payloads.insert(&self.contracts.new.payload_of(new).item.name);
                    self.found.push((finding, channels, &[]));
                    continue;
                }
            };
            self.found.extend(finding.map(|it| (it, channels, slice::from_ref(message))));
        }
    }

    fn compare_message(
        &mut self,
        pair: MessagePair<'c>,
        by_id: &Pair<HashMap<Option<i128>, &ChannelMessage>>,
        arrivals: &HashMap<String, &Channel>,
    ) -> Option<Finding<'c>> {
        let Pair { old, new } = pair.messages;
        let items = pair.messages.map(|message| &message.item);
        let ids = pair.messages.map(|message| message.id.unwrap_or_default());
        if let Some(finding) = pair.labels().changed(Rule::IdChanged, "id", ids) {
            let successor =
                by_id.new.get(&old.id).map(|it| format!(", with {} = {}", it.item.name, ids.old));
            let is_reused = successor.is_some() || by_id.old.contains_key(&new.id);
            let verdict = if is_reused { Verdict::Misread } else { Verdict::Refused };
            let finding = finding.detail(&successor.unwrap_or_default()).detail(&self.content(new));
            return Some(finding.verdicts(verdict, verdict));
        }
        let keeps_name = self.spelling.same(items);
        if !keeps_name && let Some(other) = arrivals.get(&self.spelling.key(&old.item.name)) {
            let message = format!(
                "it was `{}`, which is now a message of `{}`",
                old.item.name, other.item.name
            );
            let finding = pair.labels().finding(Rule::IdChanged, message);
            let finding = finding.change(items.map(|it| &it.name)).detail(&self.content(new));
            return Some(finding.api(ApiChange::Restructured));
        }
        self.kept.push(pair);
        let finding = pair.labels().renamed(ItemKind::Variant, items)?;
        Some(if keeps_name { finding } else { finding.unconfirmed() })
    }

    /// What a message of the new contract holds, for a change after which that is not compared.
    fn content(&self, message: &ChannelMessage) -> String {
        fingerprint::of_payload(self.contracts.new, self.contracts.new.payload_of(message))
    }

    /// Reports that a message carries another payload, which `harms` old messages or not.
    pub fn report_other_payload(&mut self, pair: MessagePair<'c>, harms: bool) {
        let payloads = Pair::from_fn(|side| self.contracts[side].payload_of(pair.messages[side]));
        let rule = if harms { Rule::IdChanged } else { Rule::Renamed };
        let finding =
            pair.labels().changed(rule, "payload", payloads.map(|it| quoted(Some(&it.item.name))));
        let finding = finding.map(|finding| match payloads.old.class {
            _ if harms => {
                finding.detail(&self.content(pair.messages.new)).api(ApiChange::Restructured)
            }
            // An opaque payload has only its name to say what it holds.
            Class::Opaque { .. } => finding.unconfirmed(),
            Class::Schema(_) | Class::Packed(_) => finding,
        });
        self.found
            .extend(finding.map(|it| (it, pair.channels, slice::from_ref(pair.messages.old))));
    }

    /// Gives each finding its payloads and its witness.
    pub fn into_findings(self) -> impl Iterator<Item = Finding<'c>> {
        let contracts = self.contracts;
        let mut searches = 0..MAX_WITNESSES;
        self.found.into_iter().map(move |(mut finding, channels, messages)| {
            finding
                .payloads
                .extend(messages.iter().map(|it| &*contracts.old.payload_of(it).item.name));
            if finding.severity == Severity::Breaking && searches.next().is_some() {
                let codecs = Pair::from_fn(|side| FrameCodec::new(contracts[side], channels[side]));
                finding.witness = witness(codecs.as_ref(), messages.iter(), finding.rule);
            }
            finding
        })
    }
}

/// Whether just one of the headers holds an id. The finding about the header then covers the
/// messages.
fn has_other_ids(channels: Pair<&Channel>) -> bool {
    channels.map(|channel| channel.select().is_some()).differs()
}

/// The position among `added` of the channel to compare with `old`, whose name is gone. It must
/// have all the old ids. Its name is unconfirmed in any case, so the choice only shapes the report.
fn successor(old: &Channel, added: &[&Channel]) -> Option<usize> {
    let differences = |new: &Channel| {
        let names: HashMap<_, _> = new.messages.iter().map(|it| (it.id, &it.item.name)).collect();
        let renamed =
            old.messages.iter().map(|it| Some(usize::from(**names.get(&it.id)? != it.item.name)));
        Some((renamed.sum::<Option<usize>>()?, (old.framing, old.crc) != (new.framing, new.crc)))
    };
    let candidates = (0..added.len()).filter_map(|at| Some((differences(added[at])?, at)));
    candidates.min().map(|(_, at)| at)
}
