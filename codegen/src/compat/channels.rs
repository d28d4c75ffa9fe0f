//! Comparing all of a frame that lies outside its header's and payload's shapes.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::slice;

use super::atoms;
use super::finding::{Finding, Severity};
use super::frame_witness::witness;
use super::matching::Successors;
use super::members::Label;
use super::moves::{self, Among, Move, Name, NameChange};
use super::pair::Pair;
use super::rule::{Rule, Verdict};
use crate::contract::{Channel, ChannelMessage, Checked, Payload};
use crate::value::FrameCodec;

/// Each takes many frames to find, and nobody reads more than so many.
const MOST_WITNESSES: usize = 50;

pub fn compare<'c>(
    contracts: Pair<&'c Checked>,
    channels: &[Pair<Option<&'c Channel>>],
    payloads: &[Pair<Option<&'c Payload>>],
) -> Vec<Finding> {
    let successors = payloads.iter().filter_map(|pair| pair.both());
    let successors =
        successors.map(|Pair { old, new }| (&*old.item.name, &*new.item.name)).collect();
    let (mut findings, mut witnesses) = (Vec::new(), MOST_WITNESSES);
    for pair in channels {
        match (pair.old, pair.new) {
            (Some(old), Some(new)) => {
                let channels = Pair { old, new };
                let codecs = Pair::from_fn(|side| FrameCodec::new(contracts[side], channels[side]));
                let (findings, witnesses) = (&mut findings, &mut witnesses);
                Matched { contracts, channels, codecs, findings, witnesses }.run(&successors);
            }
            (Some(old), None) => {
                let (name, span) = (&old.item.name, contracts.new.item.span);
                findings.push(Finding::new(
                    Rule::ChannelRemoved,
                    name,
                    span,
                    "the channel is removed",
                ));
            }
            (None, new) => {
                findings.extend(new.map(|new| {
                    Label::of(&new.item).finding(Rule::ChannelAdded, "the channel is new")
                }))
            }
        }
    }
    findings
}

/// One channel in both contracts.
struct Matched<'a, 'c> {
    contracts: Pair<&'c Checked>,
    channels: Pair<&'c Channel>,
    codecs: Pair<FrameCodec<'c>>,
    findings: &'a mut Vec<Finding>,
    /// How many more may be looked for.
    witnesses: &'a mut usize,
}

impl<'c> Matched<'_, 'c> {
    /// `successors` has each old payload's name in the new contract.
    fn run(mut self, successors: &HashMap<&str, &str>) {
        let names = self.channels.map(|channel| &channel.item.name);
        if names.differs() {
            self.of_channel(Rule::Renamed, format!("it was called `{}`", names.old));
        }
        self.layout();
        self.header();
        // If just one side has ids, its header says so already.
        if !self.channels.map(|channel| channel.select().is_some()).differs() {
            self.messages(successors);
        }
    }

    fn layout(&mut self) {
        let change = |what, Pair { old, new }| format!("its {what} was {old}, and is now {new}");
        let framings = self.channels.map(|channel| format!("`{}`", channel.framing));
        if framings.differs() {
            let breaks_rust = self.channels.map(Channel::is_a_stream).differs();
            self.of_channel(Rule::FramingChanged, change("framing", framings)).breaks_rust =
                breaks_rust;
        }
        let crcs =
            self.channels.map(|it| it.crc.map_or("none".into(), |crc| format!("`{}`", crc.name)));
        if crcs.differs() {
            self.of_channel(Rule::CrcChanged, change("CRC", crcs));
        }
        let bounds = self.channels.map(|channel| channel.max_frame.value);
        if bounds.differs() {
            let rule =
                if bounds.new < bounds.old { Rule::MaxFrameLowered } else { Rule::MaxFrameRaised };
            self.of_channel(rule, change("`max_frame`", bounds.map(|it| it.to_string())));
        }
    }

    fn header(&mut self) {
        let headers = self.channels.map(|channel| channel.header.is_some());
        let selects = Pair::from_fn(|side| {
            let (channel, contract) = (self.channels[side], self.contracts[side]);
            let fields = &channel.header.as_ref()?.fields(contract).list;
            let before = &fields[..channel.select()?.position];
            let place: usize = before.iter().map(|it| atoms::count(contract, &it.shape)).sum();
            Some((&channel.select_field(contract)?.item.name, place))
        });
        let message = match (selects.old, selects.new) {
            _ if headers.differs() => {
                format!("it {} has a header", if headers.new { "now" } else { "no longer" })
            }
            (None, None) => return,
            (Some(_), None) => "its header no longer holds an id".into(),
            (None, Some(_)) => "its header now holds an id".into(),
            // The same place on the wire, whatever the names and grouping.
            (Some((_, old)), Some((_, new))) if old == new => return,
            (Some((old, _)), Some((new, _))) if old == new => {
                format!("`{new}`, which holds the id, has another place in the header")
            }
            (Some((old, _)), Some((new, _))) => {
                format!("the id was in `{old}`, and is now in `{new}`")
            }
        };
        self.of_channel(Rule::HeaderChanged, message);
    }

    fn messages(&mut self, successors: &HashMap<&str, &str>) {
        let Pair { old: olds, new: news } = self.channels.map(|channel| &channel.messages);
        let mut explained = HashSet::new();
        for (old, namesake) in olds.iter().zip(self.namesakes()) {
            let moved = namesake.filter(|new| new.id != old.id);
            let in_its_place = self.codecs.new.message_with(old.id);
            explained.extend(moved.into_iter().chain(in_its_place).map(|new| new.id));
            let payload = &self.contracts.old.payload_of(old).item.name;
            match (moved, in_its_place) {
                (Some(new), _) => {
                    let [before, now] = [old, new].map(|it| it.id.unwrap_or_default());
                    let message = format!("its id was {before}, and is now {now}");
                    let is_reused = in_its_place.or(self.codecs.old.message_with(new.id)).is_some();
                    let finding = self.of_message(Rule::IdChanged, new, Some(old), message);
                    if !is_reused {
                        (finding.old_to_new, finding.new_to_old) =
                            (Verdict::Refused, Verdict::Refused);
                    }
                }
                (None, None) => {
                    let Channel { item, .. } = self.channels.new;
                    let path = format!("{}::{}", item.name, old.item.name);
                    let message =
                        format!("no message has id {} any more", old.id.unwrap_or_default());
                    let finding = Finding::new(Rule::MessageRemoved, path, item.span, message);
                    self.add(
                        Finding { payloads: vec![payload.clone()], ..finding },
                        slice::from_ref(old),
                    );
                }
                (None, Some(new)) => {
                    let now = &self.contracts.new.payload_of(new).item.name;
                    if successors.get(&**payload) != Some(&&**now) {
                        let what = old.id.map_or("the channel".into(), |id| format!("id {id}"));
                        let message =
                            format!("{what} carried `{payload}`, and now carries `{now}`");
                        self.of_message(Rule::IdChanged, new, Some(old), message).breaks_rust =
                            true;
                    } else if new.item.name != old.item.name {
                        let message = format!("it was called `{}`", old.item.name);
                        self.of_message(Rule::Renamed, new, None, message);
                    }
                }
            }
        }
        for new in news.iter().filter(|new| !explained.contains(&new.id)) {
            let message = format!("id {} is new", new.id.unwrap_or_default());
            self.of_message(Rule::MessageAdded, new, None, message);
        }
    }

    /// For each old message, the new one that has its name, or has traded a word with it.
    fn namesakes(&self) -> Vec<Option<&'c ChannelMessage>> {
        let lists = self.channels.map(|channel| &channel.messages);
        let items = lists.map(|list| list.iter().map(|message| &message.item).collect());
        let by_name = Successors::by_name(items, |_| true).of_old.into_iter();
        let mut namesakes: Vec<_> = by_name.map(|at| Some(&lists.new[at?])).collect();
        let in_place = |position: usize| self.codecs.new.message_with(lists.old[position].id);
        let changes = (0..namesakes.len()).filter(|at| namesakes[*at].is_none()).filter_map(|at| {
            let messages = Pair { old: &lists.old[at], new: in_place(at)? };
            let names = messages.map(|message| [Name::Member(&message.item.name)]);
            let values = [(names.as_ref().map(|names| &names[..]), Vec::new())];
            Some(NameChange::new(at, Among::Siblings, values))
        });
        if let Some(Move { from, to }) = moves::first_trade(&changes.collect::<Vec<_>>()) {
            namesakes[from] = in_place(to);
        }
        namesakes
    }

    fn of_channel(&mut self, rule: Rule, message: String) -> &mut Finding {
        let (Pair { old, new }, contract) = (self.channels, self.contracts.new);
        let payloads = new.messages.iter().map(|it| contract.payload_of(it).item.name.clone());
        let payloads = payloads.collect::<BTreeSet<_>>().into_iter().collect();
        self.add(Finding { payloads, ..Label::of(&new.item).finding(rule, message) }, &old.messages)
    }

    /// The witness is a frame of `old`.
    fn of_message(
        &mut self,
        rule: Rule,
        new: &ChannelMessage,
        old: Option<&ChannelMessage>,
        message: String,
    ) -> &mut Finding {
        let path = format!("{}::{}", self.channels.new.item.name, new.item.name);
        let payloads = vec![self.contracts.new.payload_of(new).item.name.clone()];
        let finding = Finding { payloads, ..Finding::new(rule, path, new.item.span, message) };
        self.add(finding, old.map(slice::from_ref).unwrap_or_default())
    }

    fn add(&mut self, mut finding: Finding, shown_by: &[ChannelMessage]) -> &mut Finding {
        if finding.severity == Severity::Breaking && *self.witnesses > 0 {
            *self.witnesses -= 1;
            finding.witness = witness(self.codecs.as_ref(), shown_by, finding.rule);
        }
        self.findings.push_mut(finding)
    }
}
