//! Checks the contract's `channels`, which say how messages are framed in a byte stream. Reports a
//! channel if a message cannot fit in its frames, or if a reader could not tell its messages apart.

use std::collections::{HashMap, HashSet};

use super::{Resolver, limits};
use crate::contract::{
    CRCS, Channel, ChannelMessage, Checked, Crc, Framing, Header, Item, Length, Payload, Select,
    Shape,
};
use crate::diagnostic::Faults;
use crate::json::{Spanned, Text};
use crate::model::{self, Table};

/// Maps each payload's name to its index in the checked contract, or to `None` if the payload has
/// an error.
type Payloads<'m> = HashMap<&'m str, Option<usize>>;

impl Resolver<'_, '_> {
    /// Resolves every channel. A channel with an error is reported and left out.
    pub(super) fn channels(&mut self, model: &model::Contract, contract: &Checked) -> Vec<Channel> {
        let written = Table::entries(&model.payloads.0).iter();
        let mut payloads: Payloads<'_> = written.map(|(name, _)| (&*name.value, None)).collect();
        let valid = contract.payloads.iter().enumerate();
        payloads.extend(valid.map(|(position, payload)| (&*payload.item.name, Some(position))));

        let channels = Table::entries(&model.channels).iter();
        let resolve = |(name, channel): &(Text, Option<_>)| {
            self.channel(name, channel.as_ref()?, contract, &payloads)
        };
        channels.filter_map(resolve).collect()
    }

    fn channel(
        &mut self,
        name: &Text,
        written: &model::Channel,
        contract: &Checked,
        payloads: &Payloads<'_>,
    ) -> Option<Channel> {
        let item = self.item(name, &written.doc, &written.since);
        // For `crc` and `header`, `None` means an error and `Some(None)` means that the key is
        // absent.
        let crc = written.crc.as_ref().map_or(Some(None), |name| crc(name, self.faults).map(Some));
        let header = (written.header.as_ref())
            .map_or(Some(None), |name| self.header(&item, name, written, contract).map(Some));
        let max_frame = self.max_frame(written);
        let select = header.as_ref().and_then(|header| header.as_ref()?.select);
        let has_valid_ids = check_ids(&item, written, select, self.faults);
        let messages = self.messages(written, payloads).filter(|_| has_valid_ids);
        Some(Channel {
            item,
            framing: written.framing,
            crc: crc?,
            max_frame: max_frame?,
            max_frame_span: written.max_frame.span,
            header: header?,
            messages: messages?,
        })
    }

    fn max_frame(&mut self, channel: &model::Channel) -> Option<Length> {
        let Spanned { value, span } = &channel.max_frame;
        let constants = &self.scope.constants;
        let length = match value {
            model::Length::Number(value) => Length { value: *value as usize, constant: None },
            model::Length::Constant(name) if let Some(it) = constants.get(&**name) => {
                *it.look_up()?
            }
            model::Length::Constant(name) => {
                self.faults.unknown(*span, "constant", name, constants.keys().copied());
                return None;
            }
        };
        let value = length.value;
        let framing = channel.framing;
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

    fn header(
        &mut self,
        channel: &Item,
        name: &Text,
        written: &model::Channel,
        contract: &Checked,
    ) -> Option<Header> {
        let (id, _) = self.scope.struct_named(name, "a channel's header", contract, self.faults)?;
        let item =
            Item { name: format!("{}.header", channel.name), span: name.span, ..Item::default() };
        let payload = Payload::of_shape(item, Shape::Named(id), None);
        let mut header = Header { id, payload, select: None };
        if let Some(Text { value: name, span }) = &written.select {
            let fields = &header.fields(contract).list;
            let Some(position) = fields.iter().position(|field| field.item.name == *name) else {
                self.faults.unknown(*span, "field", name, fields.iter().map(|it| &*it.item.name));
                return None;
            };
            let shape = &fields[position].shape;
            let Some(int) = shape.int().filter(|int| int.bits <= 64) else {
                let message = format!(
                    "`select` names an integer field of up to 64 bits, and `{name}` is `{}`",
                    contract.spell(shape)
                );
                let help =
                    "give the field the integer that has the same bytes, such as `u8` or `u16le`";
                self.faults.error(*span, message).help(help);
                return None;
            };
            header.select = Some(Select { position, int, span: *span });
        }
        Some(header)
    }

    fn messages(
        &mut self,
        channel: &model::Channel,
        payloads: &Payloads<'_>,
    ) -> Option<Vec<ChannelMessage>> {
        let mut unnamed = HashMap::<_, usize>::new();
        let mut messages = Vec::new();
        for message in valid_messages(channel).filter(|message| message.name.is_none()) {
            *unnamed.entry(&message.payload.value).or_default() += 1;
        }
        for model::Message { id, name, payload, doc, since } in valid_messages(channel) {
            let Some(position) = payloads.get(&*payload.value) else {
                let mut known: Vec<_> = payloads.keys().copied().collect();
                known.sort_unstable();
                self.faults.unknown(payload.span, "payload", &payload.value, known);
                continue;
            };
            let id = id.as_ref().map(|id| id.value);
            let mut item = self.item(name.as_ref().unwrap_or(payload), doc, since);
            // A message with no `name` is named after its payload. If several such messages share a
            // payload, each gets its id as a suffix, as in `ping-1` and `ping-2`. If one were left
            // as `ping`, a message added later could take that name, and `ping` would change its
            // id.
            if let Some(id) = id.filter(|_| name.is_none() && unnamed[&payload.value] > 1) {
                item.name += &format!("-{id}").replace("--", "-minus-");
            }
            messages.extend(position.map(|payload| ChannelMessage { item, id, payload }));
        }
        // Check for duplicate names using only the first message with each id. A repeated or
        // missing id has already been reported, and may itself cause a duplicate name.
        let mut ids = HashSet::new();
        let distinct = messages.iter().filter(|message| ids.insert(message.id));
        self.refuse_repeats("message", distinct.map(|message| &message.item));
        (messages.len() == channel.messages.value.len()).then_some(messages)
    }
}

/// Returns the messages of `channel` that were read without an error.
fn valid_messages(channel: &model::Channel) -> impl Iterator<Item = &model::Message> {
    channel.messages.value.iter().filter_map(|message| message.0.as_ref())
}

fn crc(name: &Text, faults: &mut Faults) -> Option<&'static Crc> {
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
/// and fit the header field `select`. Returns `false` after reporting an error.
fn check_ids(
    channel: &Item,
    written: &model::Channel,
    select: Option<Select>,
    faults: &mut Faults,
) -> bool {
    let Spanned { value: all, span } = &written.messages;
    let name = &channel.name;
    let has_ids = valid_messages(written).any(|message| message.id.is_some());
    let fault = match (&written.header, &written.select) {
        _ if all.is_empty() => Some((*span, format!("channel `{name}` has no messages"))),
        _ if all.len() > limits::VARIANTS => Some((
            channel.span,
            format!("`{name}` exceeds the limit of {} messages", limits::VARIANTS),
        )),
        (None, Some(select)) => Some((select.span, "`select` needs a `header` beside it".into())),
        (_, None) if has_ids || all.len() > 1 => Some((
            channel.span,
            format!(
                "channel `{name}` needs a `header` with a `select` field, to hold a message's `id`"
            ),
        )),
        _ => None,
    };
    if let Some((span, message)) = fault {
        faults.error(span, message);
        return false;
    }
    let mut taken = HashMap::new();
    let mut is_valid = true;
    for message in valid_messages(written).filter(|_| written.select.is_some()) {
        let own = &message.name.as_ref().unwrap_or(&message.payload).value;
        let Some(Spanned { value: id, span }) = message.id else {
            faults.error(message.payload.span, format!("message `{own}` is missing `id`"));
            is_valid = false;
            continue;
        };
        let out_of_range =
            select.map(|it| it.int).filter(|int| !int.holds(id) || (int.nonzero && id == 0));
        let fault = match (out_of_range, taken.insert(id, own)) {
            (Some(int), _) => format!("id {id} does not fit the `select` field, a `{int}`"),
            (None, Some(first)) => format!("repeated id {id}: `{first}` has it already"),
            (None, None) => continue,
        };
        faults.error(span, fault);
        is_valid = false;
    }
    is_valid
}

/// Reports each channel header that cannot be used, and each message that can never fit in a frame.
/// Warns of each message of bounded length that may not fit.
/// Call this after `facts::compute`, which finds the wire length of each type.
pub fn check_contents(contract: &Checked, faults: &mut Faults) {
    for channel in &contract.channels {
        if let Some(header) = &channel.header
            && let Some(cause) = header_problem(contract, header)
        {
            let name = &contract[header.id].item.name;
            faults.error(header.payload.item.span, format!("`{name}` cannot be a header: {cause}"));
            continue;
        }
        let max_frame = channel.max_frame.value;
        for message in &channel.messages {
            if let Some(min) = contract.content_lengths(channel, message).least
                && min > max_frame
            {
                let name = &message.item.name;
                faults
                    .error(
                        message.item.span,
                        format!("`{name}` can never fit a `max_frame` of {max_frame}"),
                    )
                    .help(format!("with any header and CRC, it takes at least {min} bytes"));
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
        Some("it is part of an envelope, and a header has no formats")
    } else if def.facts.min_wire_len.is_none() {
        Some("it has no values")
    } else {
        None
    }
}
