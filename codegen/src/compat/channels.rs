//! Comparing channels: their framing, and which message each id stands for.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::slice;

use super::api_change::{ApiChange, ItemKind};
use super::finding::{Finding, Label, Severity};
use super::frame_witness::witness;
use super::layout::Layout;
use super::pair::Pair;
use super::rule::{Rule, Verdict};
use super::spelling::Spelling;
use crate::contract::{Channel, ChannelMessage, Checked, Envelope};
use crate::value::FrameCodec;

/// A witness takes many frames to find, so only this many findings get one.
const MAX_WITNESSES: usize = 50;

/// An id that both contracts use in the same channel, for a message that has not moved.
#[derive(Clone, Copy)]
pub struct KeptId<'c> {
    pub channels: Pair<&'c Channel>,
    pub messages: Pair<&'c ChannelMessage>,
    pub keeps_name: bool,
}

pub struct Channels<'a, 'c> {
    contracts: Pair<&'c Checked>,
    spelling: &'a Spelling,
    /// Each channel that both contracts have.
    pub pairs: Vec<Pair<&'c Channel>>,
    pub kept_ids: Vec<KeptId<'c>>,
    pub findings: Vec<Finding<'c>>,
    witnesses_left: usize,
}

impl<'a, 'c> Channels<'a, 'c> {
    pub fn compare(contracts: Pair<&'c Checked>, spelling: &'a Spelling) -> Self {
        let mut this = Self {
            contracts,
            spelling,
            pairs: Vec::new(),
            kept_ids: Vec::new(),
            findings: Vec::new(),
            witnesses_left: MAX_WITNESSES,
        };
        let lists = contracts.map(|contract| &contract.channels);
        let namesakes = spelling.namesakes(lists.map(|list| list.iter().map(|it| &*it.item.name)));
        let mut added: Vec<_> = lists
            .new
            .iter()
            .enumerate()
            .filter(|(at, _)| !namesakes.contains(&Some(*at)))
            .map(|it| it.1)
            .collect();
        for (old, namesake) in lists.old.iter().zip(&namesakes) {
            let renamed = || this.successor(old, &added).map(|position| added.remove(position));
            match namesake.map(|position| &lists.new[position]).or_else(renamed) {
                Some(new) => this.pairs.push(Pair { old, new }),
                None => this.findings.push(Finding::removed(
                    Rule::ChannelRemoved,
                    &Label::of(&old.item),
                    contracts.new.item.span,
                    "the channel is removed",
                )),
            }
        }
        // For each message name, a channel that has it now and did not before.
        let mut arrivals = HashMap::new();
        let kept = this.pairs.iter().map(|pair| (&pair.old.messages[..], pair.new));
        for (before, channel) in kept.chain(added.iter().map(|new| (&[][..], *new))) {
            let before: HashSet<_> = before.iter().map(|it| spelling.key(&it.item.name)).collect();
            let names = channel.messages.iter().map(|it| spelling.key(&it.item.name));
            arrivals
                .extend(names.filter(|name| !before.contains(name)).map(|name| (name, channel)));
        }
        for channels in this.pairs.clone() {
            let codecs = this.codecs(channels);
            this.compare_settings(&codecs);
            this.compare_headers(&codecs);
            // If only one header holds an id, the finding about the header covers the messages.
            if !channels.map(|channel| channel.select().is_some()).differs() {
                this.compare_messages(&codecs, &arrivals);
            }
        }
        this.findings.extend(added.iter().map(|new| {
            Finding::added(Rule::ChannelAdded, &Label::of(&new.item), "the channel is new")
        }));
        this
    }

    /// The position among `added` of the channel to compare `old` with, whose name is gone. It has
    /// all the old ids. The new name is unconfirmed in any case, so the choice only shapes the report.
    fn successor(&self, old: &Channel, added: &[&Channel]) -> Option<usize> {
        let differences = |new: &Channel| {
            let names: HashMap<_, _> =
                new.messages.iter().map(|it| (it.id, &*it.item.name)).collect();
            let is_renamed = |it: &ChannelMessage| {
                Some(usize::from(
                    !self.spelling.same(Pair { old: &it.item.name, new: names.get(&it.id)? }),
                ))
            };
            let renamed = old.messages.iter().map(is_renamed).sum::<Option<usize>>()?;
            Some((renamed, (old.framing, old.crc) != (new.framing, new.crc)))
        };
        let candidates = added
            .iter()
            .enumerate()
            .filter_map(|(position, new)| Some((differences(new)?, position)));
        candidates.min().map(|(_, position)| position)
    }

    fn codecs(&self, channels: Pair<&'c Channel>) -> Pair<FrameCodec<'c>> {
        Pair::from_fn(|side| FrameCodec::new(self.contracts[side], channels[side]))
    }

    fn compare_settings(&mut self, codecs: &Pair<FrameCodec<'c>>) {
        let channels = codecs.as_ref().map(|codec| codec.channel);
        let labels = channels.map(|channel| Label::of(&channel.item));
        let labels = labels.as_ref();
        let names = channels.map(|channel| &*channel.item.name);
        if names.differs() {
            let finding = Finding::renamed(labels, ItemKind::Module, channels.map(|it| &it.item));
            self.add_for_channel(
                codecs,
                if self.spelling.same(names) { finding } else { finding.unconfirmed() },
            );
        }
        let framings = channels.map(|channel| format!("`{}`", channel.framing));
        if framings.differs() {
            let api = Vec::from_iter(
                channels.map(Channel::is_a_stream).differs().then_some(ApiChange::Restructured),
            );
            self.add_for_channel(
                codecs,
                Finding {
                    api,
                    ..Finding::changed(Rule::FramingChanged, labels, "framing", framings)
                },
            );
        }
        let crcs = channels.map(|it| it.crc.map_or("none".into(), |crc| format!("`{}`", crc.name)));
        if crcs.differs() {
            self.add_for_channel(codecs, Finding::changed(Rule::CrcChanged, labels, "CRC", crcs));
        }
        let limits = channels.map(|channel| channel.max_frame.value);
        if limits.differs() {
            let (rule, roomier) = if limits.new < limits.old {
                (Rule::MaxFrameLowered, &codecs.old)
            } else {
                (Rule::MaxFrameRaised, &codecs.new)
            };
            let mut finding = Finding::changed(rule, labels, "`max_frame`", limits);
            let longest = roomier.contract.longest_accepted_content(roomier.channel);
            if longest <= limits.old.min(limits.new) {
                finding.message += &format!("; no frame is longer than {longest} bytes");
                finding = finding.allowed().with_verdicts(Verdict::Safe, Verdict::Safe);
            }
            self.add_for_channel(codecs, finding);
        }
    }

    /// Compares where the id is. The header's shape is compared as a payload's is.
    fn compare_headers(&mut self, codecs: &Pair<FrameCodec<'c>>) {
        let positions = codecs.as_ref().map(|FrameCodec { contract, channel, .. }| {
            let fields = &channel.header.as_ref()?.fields(contract).list;
            let layout = Layout::new(contract);
            let before = |position| {
                fields[..position]
                    .iter()
                    .map(|it| layout.width(&it.shape, Envelope::ALL))
                    .sum::<usize>()
            };
            Some(channel.select().map(|select| before(select.position)))
        });
        if positions.differs() {
            let described = Pair::from_fn(|side| {
                match (positions[side], codecs[side].channel.select_field(codecs[side].contract)) {
                    (Some(Some(position)), Some(field)) => {
                        format!("id `{}` at position {position}", field.item.name)
                    }
                    (Some(_), _) => "no id".into(),
                    (None, _) => "no header".into(),
                }
            });
            let labels = codecs.as_ref().map(|codec| Label::of(&codec.channel.item));
            let message =
                format!("its frames had {}, and now have {}", described.old, described.new);
            let finding = Finding::new(Rule::HeaderChanged, labels.as_ref(), message);
            self.add_for_channel(
                codecs,
                finding.with_change(described).with_api(ApiChange::Restructured),
            );
        }
    }

    fn compare_messages(
        &mut self,
        codecs: &Pair<FrameCodec<'c>>,
        arrivals: &HashMap<String, &Channel>,
    ) {
        let channels = codecs.as_ref().map(|codec| codec.channel);
        let lists = channels.map(|channel| &channel.messages);
        let namesakes =
            self.spelling.namesakes(lists.map(|list| list.iter().map(|it| &*it.item.name)));
        let mut explained = HashSet::new();
        for (old, namesake) in lists.old.iter().zip(namesakes) {
            let namesake = namesake.map(|position| &lists.new[position]);
            let at_its_id = codecs.new.message_with(old.id);
            explained.extend(namesake.into_iter().chain(at_its_id).map(|new| new.id));
            let Some(new) = namesake.or(at_its_id) else {
                let message = format!("no message has {} any more", describe_id(old));
                let finding = Finding::removed(
                    Rule::MessageRemoved,
                    &label(channels.old, old),
                    channels.new.item.span,
                    message,
                );
                self.add_for_message(codecs, finding, old);
                continue;
            };
            let messages = Pair { old, new };
            let labels = Pair::from_fn(|side| label(channels[side], messages[side]));
            let moved_to =
                arrivals.get(&self.spelling.key(&old.item.name)).filter(|_| namesake.is_none());
            let finding = if old.id != new.id {
                let ids = messages.map(|it| it.id.unwrap_or_default());
                let finding = Finding::changed(Rule::IdChanged, labels.as_ref(), "id", ids);
                match at_its_id {
                    Some(other) => finding.with_change(Pair {
                        old: ids.old.to_string(),
                        new: format!("{}, with {} = {}", ids.new, other.item.name, ids.old),
                    }),
                    None if codecs.old.message_with(new.id).is_some() => finding,
                    None => finding.with_verdicts(Verdict::Refused, Verdict::Refused),
                }
            } else if let Some(other) = moved_to {
                let message = format!(
                    "{} was `{}`, which is now a message of `{}`",
                    describe_id(old),
                    old.item.name,
                    other.item.name
                );
                let finding = Finding::new(Rule::IdChanged, labels.as_ref(), message);
                finding
                    .with_change(messages.map(|it| &it.item.name))
                    .with_api(ApiChange::Restructured)
            } else {
                self.kept_ids.push(KeptId { channels, messages, keeps_name: namesake.is_some() });
                if old.item.name == new.item.name {
                    continue;
                }
                let finding = Finding::renamed(
                    labels.as_ref(),
                    ItemKind::Variant,
                    messages.map(|it| &it.item),
                );
                if namesake.is_some() { finding } else { finding.unconfirmed() }
            };
            self.add_for_message(codecs, finding, old);
        }
        for new in lists.new.iter().filter(|new| !explained.contains(&new.id)) {
            let finding = Finding::added(
                Rule::MessageAdded,
                &label(channels.new, new),
                format!("{} is new", describe_id(new)),
            );
            let payloads = vec![&*self.contracts.new.payload_of(new).item.name];
            self.findings.push(Finding { payloads, ..finding.with_api(ApiChange::MessageAdded) });
        }
    }

    /// Reports that an id carries another payload. `differences` lists how that payload breaks the
    /// old messages.
    pub fn report_other_payload(&mut self, id: KeptId<'c>, differences: &str) {
        let names =
            Pair::from_fn(|side| &self.contracts[side].payload_of(id.messages[side]).item.name);
        let labels = Pair::from_fn(|side| label(id.channels[side], id.messages[side]));
        let message = format!(
            "{} carried `{}`, and now carries `{}`",
            describe_id(id.messages.old),
            names.old,
            names.new
        );
        let change = Pair { old: names.old.clone(), new: format!("{}{differences}", names.new) };
        let finding = Finding::new(Rule::IdChanged, labels.as_ref(), message).with_change(change);
        self.add_for_message(
            &self.codecs(id.channels),
            finding.with_api(ApiChange::Restructured),
            id.messages.old,
        );
    }

    fn add_for_channel(&mut self, codecs: &Pair<FrameCodec<'c>>, finding: Finding<'c>) {
        self.add(codecs, finding, &codecs.old.channel.messages);
    }

    fn add_for_message(
        &mut self,
        codecs: &Pair<FrameCodec<'c>>,
        finding: Finding<'c>,
        old: &'c ChannelMessage,
    ) {
        self.add(codecs, finding, slice::from_ref(old));
    }

    /// Adds a finding that affects `messages`, which are the old channel's.
    fn add(
        &mut self,
        codecs: &Pair<FrameCodec<'c>>,
        mut finding: Finding<'c>,
        messages: &'c [ChannelMessage],
    ) {
        let payloads: BTreeSet<_> =
            messages.iter().map(|it| &*self.contracts.old.payload_of(it).item.name).collect();
        finding.payloads = payloads.into_iter().collect();
        if finding.severity == Severity::Breaking && self.witnesses_left > 0 {
            self.witnesses_left -= 1;
            finding.witness = witness(codecs.as_ref(), messages, finding.rule);
        }
        self.findings.push(finding);
    }
}

fn label(channel: &Channel, message: &ChannelMessage) -> Label {
    Label::of(&channel.item).member("::", &message.item.name, message.item.span)
}

fn describe_id(message: &ChannelMessage) -> String {
    message.id.map_or("the channel's only message".into(), |id| format!("id {id}"))
}
