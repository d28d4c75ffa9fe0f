//! Checks the contract's `channels`, which say how messages are framed in a byte stream. Reports a
//! channel if a message cannot fit in its frames, or if a reader could not tell its messages apart.

use std::collections::{HashMap, HashSet};

use super::{Resolver, items, limits};
use crate::contract::{
    CRCS, Channel, ChannelMessage, Checked, Crc, Framing, Header, Item, Length, Payload, Select,
    Shape,
};
use crate::diagnostic::Faults;
use crate::json::{Spanned, Text};
use crate::model::{self, Table, Tried};

/// Maps each payload's name to its index in the checked contract, or to `None` if the payload has
/// an error.
type Payloads<'m> = HashMap<&'m str, Option<usize>>;

impl Resolver<'_, '_> {
    /// Resolves every channel. A faulty part of a channel is reported, and then left out or
    /// replaced by a placeholder.
    pub(super) fn channels(&mut self, model: &model::Contract, contract: &Checked) -> Vec<Channel> {
        let written = Table::entries(&model.payloads).iter();
        let mut payloads: Payloads<'_> = written.map(|(name, _)| (&*name.value, None)).collect();
        let valid = contract.payloads.iter().enumerate();
        payloads.extend(valid.map(|(position, payload)| (&*payload.item.name, Some(position))));

        let channels = Table::entries(&model.channels).iter();
        let payloads = (!model.object.is_faulty("payloads")).then_some(&payloads);
        let resolve = |(name, channel): &(Text, Option<model::Channel>)| {
            let Some(channel) = channel else {
                self.item(name, &None, &None);
                return None;
            };
            Some(self.channel(name, channel, contract, payloads))
        };
        channels.filter_map(resolve).collect()
    }

    /// `payloads` is `None` if the contract's `payloads` could not be read.
    fn channel(
        &mut self,
        name: &Text,
        written: &model::Channel,
        contract: &Checked,
        payloads: Option<&Payloads<'_>>,
    ) -> Channel {
        let item = self.item(name, &written.doc, &written.since);
        let crc = written.crc.as_ref().and_then(|name| crc(name, self.faults));
        let header = written.header.as_ref();
        let header = header.and_then(|name| self.header(&item, name, &written.select, contract));
        let framing = written.framing.0.unwrap_or(Framing::None);
        let max_frame = self.max_frame(&written.max_frame, framing);
        let select = header.as_ref().and_then(|header| header.select);
        let has_valid_ids = check_ids(&item, written, select, self.faults);
        let mut messages = self.messages(written, payloads);
        if !has_valid_ids {
            messages.iter_mut().for_each(|message| message.id = None);
        }
        Channel {
            max_frame_span: written.max_frame.0.as_ref().map_or(item.span, |it| it.span),
            item,
            framing,
            crc,
            max_frame,
            header,
            is_postcard_rpc: false,
            messages,
        }
    }

    /// Resolves a `max_frame`. The limit of all frames stands in for one that is faulty.
    pub(super) fn max_frame(
        &mut self,
        Tried(written): &Tried<Spanned<model::Length>>,
        framing: Framing,
    ) -> Length {
        let length = written.as_ref().and_then(|it| self.frame_length(it, framing));
        length.unwrap_or(Length { value: limits::FRAME_SIZE, constant: None })
    }

    fn frame_length(
        &mut self,
        Spanned { value, span }: &Spanned<model::Length>,
        framing: Framing,
    ) -> Option<Length> {
        let constants = &self.scope.constants;
        let length = match value {
            model::Length::Number(value) => Length { value: *value as usize, constant: None },
            model::Length::Constant(name) if let Some(it) = constants.get(&**name) => {
                *it.look_up()?
            }
            model::Length::Constant(_) if self.scope.lacks_constants => return None,
            model::Length::Constant(name) => {
                self.faults.unknown(*span, "constant", name, constants.keys().copied());
                return None;
            }
        };
        let value = length.value;
        let message = match framing {
            Framing::U16Le | Framing::U16Be if value > u16::MAX.into() => {
                format!("`max_frame` is {value}, and a `{framing}` length goes up to {}", u16::MAX)
            }
            _ if value > limits::FRAME_SIZE => {
                format!("`max_frame` exceeds the limit of {} bytes", limits::FRAME_SIZE)
            }
            _ => return Some(length),
        };
        self.faults.error(*span, message);
        None
    }

    /// Resolves the `header` and `select` of `owner`, which is a channel or a service.
    pub(super) fn header(
        &mut self,
        owner: &Item,
        name: &Text,
        select: &Option<Text>,
        contract: &Checked,
    ) -> Option<Header> {
        let (id, _) = self.scope.struct_named(name, "a channel's header", contract, self.faults)?;
        let item =
            Item { name: format!("{}.header", owner.name), span: name.span, ..Item::default() };
        let payload = Payload::of_shape(item, Shape::Named(id), None);
        let mut header = Header { id, payload, select: None };
        if let Some(select) = select {
            header.select = Some(self.integer_field("select", select, &header, contract)?);
        }
        Some(header)
    }

    /// Looks up the field of `header` that `key` names, which must be an integer.
    pub(super) fn integer_field(
        &mut self,
        key: &str,
        Text { value: name, span }: &Text,
        header: &Header,
        contract: &Checked,
    ) -> Option<Select> {
        let fields = &header.fields(contract).list;
        let Some(position) = fields.iter().position(|field| field.item.name == *name) else {
            self.faults.unknown(*span, "field", name, fields.iter().map(|it| &*it.item.name));
            return None;
        };
        let shape = &fields[position].shape;
        let Some(int) = shape.int().filter(|int| int.bits <= 64) else {
            let message = format!(
                "`{key}` names an integer field of up to 64 bits, and `{name}` is `{}`",
                contract.spell(shape)
            );
            let help =
                "give the field an integer shape that has the same bytes, such as `u8` or `u16le`";
            self.faults.error(*span, message).help(help);
            return None;
        };
        Some(Select { position, int, span: *span })
    }

    fn messages(
        &mut self,
        channel: &model::Channel,
        payloads: Option<&Payloads<'_>>,
    ) -> Vec<ChannelMessage> {
        let mut unnamed = HashMap::<_, usize>::new();
        let mut messages = Vec::new();
        let without_name = valid_messages(channel).filter(|message| message.name.is_none());
        for payload in without_name.flat_map(|message| &message.payload.0) {
            *unnamed.entry(&payload.value).or_default() += 1;
        }
        for model::Message { id, name, payload, doc, since, object } in valid_messages(channel) {
            let payload = payload.0.as_ref();
            let position = payload.zip(payloads).and_then(|(it, all)| self.position_of(it, all));
            // A payload's own name has been checked where the payload is defined.
            let mut item = match name.as_ref().or(position.and(payload)) {
                Some(name) => self.item(name, doc, since),
                None => {
                    since.iter().for_each(|since| _ = items::version(since, self.faults));
                    continue;
                }
            };
            let (Some(payload), Some(position)) = (payload, position) else { continue };
            if object.is_faulty("name") {
                continue;
            }
            let id = id.as_ref().map(|id| id.value);
            // A message with no `name` is named after its payload. If several such messages share a
            // payload, each gets its id as a suffix, as in `ping-1` and `ping-2`. If one were left
            // as `ping`, a message added later could take that name, and `ping` would change its
            // id.
            if let Some(id) = id.filter(|_| name.is_none() && unnamed[&payload.value] > 1) {
                item.name += &format!("-{id}").replace("--", "-minus-");
            }
            messages.push(ChannelMessage {
                item,
                id,
                key: None,
                pinned_at: None,
                payload: position,
            });
        }
        // Keep only the first message with each id. A repeated or missing id has already been
        // reported, and may itself cause a duplicate name.
        let mut ids = HashSet::new();
        messages.retain(|message| ids.insert(message.id));
        self.refuse_repeats("message", messages.iter().map(|message| &message.item));
        messages
    }

    fn position_of(&mut self, payload: &Text, payloads: &Payloads<'_>) -> Option<usize> {
        let found = payloads.get(&*payload.value);
        if found.is_none() {
            let mut known: Vec<_> = payloads.keys().copied().collect();
            known.sort_unstable();
            self.faults.unknown(payload.span, "payload", &payload.value, known);
        }
        *found?
    }
}

/// Returns the messages of `channel` that are objects.
fn valid_messages(channel: &model::Channel) -> impl Iterator<Item = &model::Message> {
    channel.messages.0.iter().flat_map(|all| &all.value).filter_map(|message| message.0.as_ref())
}

pub fn crc(name: &Text, faults: &mut Faults) -> Option<&'static Crc> {
    let found = CRCS.iter().find(|crc| crc.name == name.value);
    if found.is_none() {
        // Suggest a CRC only if its name differs in nothing but case or punctuation. A fuzzy match
        // for a name such as `CRC_32` would suggest an unrelated algorithm.
        let normalized = name.value.to_uppercase().replace(['-', '/', ' '], "_");
        let help = match CRCS.iter().find(|crc| crc.name == normalized) {
            Some(crc) => format!("did you mean `{}`?", crc.name),
            None => {
                "write a constant of the `crc` crate, such as `CRC_32_ISCSI`, `CRC_32_ISO_HDLC` \
                     (zlib's) or `CRC_16_IBM_3740` (CCITT-FALSE)"
                    .into()
            }
        };
        faults.error(name.span, format!("unknown CRC `{}`", name.value)).help(help);
    }
    found
}

/// Checks that a reader can tell the channel's messages apart by their ids: each id must be unique,
/// and fit the header field `select`. Returns `false` if one of them has an error.
fn check_ids(
    channel: &Item,
    written: &model::Channel,
    select: Option<Select>,
    faults: &mut Faults,
) -> bool {
    let Some(Spanned { value: all, span }) = &written.messages.0 else { return false };
    let name = &channel.name;
    let has_ids = valid_messages(written).any(|message| message.id.is_some());
    let fault = match (&written.header, &written.select) {
        _ if all.is_empty() => Some((*span, format!("channel `{name}` has no messages"))),
        _ if all.len() > limits::VARIANTS => Some((
            channel.span,
            format!("`{name}` exceeds the limit of {} messages", limits::VARIANTS),
        )),
        (None, Some(select)) if !written.object.is_faulty("header") => {
            Some((select.span, "`select` needs a `header` beside it".into()))
        }
        (_, None) if (has_ids || all.len() > 1) && !written.object.is_faulty("select") => Some((
            channel.span,
            format!(
                "channel `{name}` needs a `header` with a `select` field, to hold a message's `id`"
            ),
        )),
        _ => None,
    };
    let mut is_valid = fault.is_none();
    if let Some((span, message)) = fault {
        faults.error(span, message);
    }
    let mut taken = HashMap::new();
    for message in valid_messages(written) {
        let name = message.name.as_ref().or(message.payload.0.as_ref());
        let own = name.map_or("?", |name| &name.value);
        let Some(Spanned { value: id, span }) = message.id else {
            if written.select.is_none() {
                continue;
            }
            if !message.object.is_faulty("id") {
                let span = message.payload.0.as_ref().map_or(message.object.brace(), |it| it.span);
                faults.error(span, format!("message `{own}` is missing `id`"));
            }
            is_valid = false;
            continue;
        };
        if let Some(fault) = id_fault(id, select, taken.insert(id, own)) {
            faults.error(span, fault);
            is_valid = false;
        }
    }
    is_valid
}

/// Returns what is wrong with `id`, if anything. `holder` names an earlier message that has it.
pub fn id_fault(id: i128, select: Option<Select>, holder: Option<&str>) -> Option<String> {
    match select.map(|it| it.int).filter(|int| !int.holds(id) || (int.nonzero && id == 0)) {
        Some(int) => Some(format!("id {id} does not fit the `select` field, a `{int}`")),
        None => Some(format!("repeated id {id}: `{}` already has it", holder?)),
    }
}

/// Reports each channel header that cannot be used, and each message that can never fit in a frame.
/// Warns of each message of bounded length that may not fit.
/// Call this once `contract` has its `groups`, and the wire length of each type.
pub fn check_contents(contract: &Checked, faults: &mut Faults) {
    // The two channels of a service share their header, and the name of each call.
    let mut reported = HashSet::new();
    for channel in contract.all_channels() {
        if let Some(header) = &channel.header
            && let Some(cause) = header_problem(contract, header)
        {
            let name = &contract[header.id].item.name;
            let span = header.payload.item.span;
            if reported.insert(span) {
                faults.error(span, format!("`{name}` cannot be a header: {cause}"));
            }
            continue;
        }
        let max_frame = channel.max_frame.value;
        for message in &channel.messages {
            if let Some(min) = contract.content_lengths(channel, message).least
                && min > max_frame
            {
                let Item { name, span, .. } = &message.item;
                if reported.insert(*span) {
                    faults
                        .error(
                            *span,
                            format!("`{name}` can never fit a `max_frame` of {max_frame}"),
                        )
                        .help(format!("with any header and CRC, it takes at least {min} bytes"));
                }
            } else if let Some(longest) = contract.longest_content(channel, message)
                && longest > max_frame
            {
                let name = &message.item.name;
                let warning = format!("`{name}` may not fit a `max_frame` of {max_frame}");
                faults.warning(message.item.span, warning).help(format!(
                    "with any header and CRC, it takes up to {longest} bytes; raise `max_frame` to \
                     that, or lower the message's bounds"
                ));
            }
        }
    }
}

/// Returns why the struct that `header` names cannot be a channel's header, or `None` if it can.
fn header_problem(contract: &Checked, header: &Header) -> Option<&'static str> {
    let def = &contract[header.id];
    if def.envelope.is_some() || def.facts.has_marks {
        Some("it is part of an envelope, and a header cannot change between formats")
    } else if def.facts.min_wire_len.is_none() {
        Some("it has no values")
    } else {
        None
    }
}
