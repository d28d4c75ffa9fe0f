//! Channels: how messages are framed in a byte stream.

use super::crc::Crc;
use super::{
    Checked, Class, Field, Fields, Int, Item, Key, Length, Payload, Shape, Tag, TypeId, Value,
};
use crate::model::{Framing, Trailing};
use crate::runtime::frames::layout::{self, Layout};
use crate::runtime::rpc_header::RpcHeader;
use crate::runtime::wire::Encode;
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Channel {
    pub item: Item,
    pub framing: Framing,
    pub crc: Option<&'static Crc>,
    pub max_frame: Length,
    pub max_frame_span: Span,
    pub header: Option<Header>,
    /// Whether each frame starts with postcard-rpc's header. `header` is then `None`, and each
    /// message has a key.
    pub is_postcard_rpc: bool,
    /// The messages that the channel carries. Only a service's channel may have none. Each has an id
    /// if the header has a field for ids (`select`), which is required when there are several.
    pub messages: Vec<ChannelMessage>,
}

#[derive(Clone, Debug)]
pub struct Header {
    pub id: TypeId,
    /// A payload that holds just the header, named `<channel>.header`, so that the header can be
    /// decoded and compared like any payload.
    pub payload: Payload,
    pub select: Option<Select>,
}

/// The integer field of a header that holds a message's id, or a service's sequence number.
#[derive(Clone, Copy, Debug)]
pub struct Select {
    pub position: usize,
    pub int: Int,
    pub span: Span,
}

/// A message that a channel can carry: its name, its payload, and the id that selects it in a
/// header.
#[derive(Clone, Debug)]
pub struct ChannelMessage {
    pub item: Item,
    pub id: Option<i128>,
    /// The message's key, in a postcard-rpc service.
    pub key: Option<Key>,
    /// Where contract.json pins the key. It is `None` if the key is derived from path and shape.
    pub pinned_at: Option<Span>,
    /// The index of the message's payload in [`Checked::payloads`].
    pub payload: usize,
}

impl Channel {
    pub fn layout(&self) -> Layout {
        let framing = match self.framing {
            Framing::Cobs => layout::Framing::Cobs,
            Framing::Varint => layout::Framing::Varint,
            Framing::U16Le => layout::Framing::LittleEndian(2),
            Framing::U16Be => layout::Framing::BigEndian(2),
            Framing::U32Le => layout::Framing::LittleEndian(4),
            Framing::U32Be => layout::Framing::BigEndian(4),
            Framing::None => layout::Framing::Transport,
        };
        let crc_len = self.crc.map_or(0, |crc| crc.length);
        Layout { framing, crc_len, max_frame: self.max_frame.value }
    }

    /// Whether the framing marks where each frame ends, so that frames can follow one another in a
    /// stream.
    pub fn is_a_stream(&self) -> bool {
        self.framing != Framing::None
    }

    pub fn select(&self) -> Option<Select> {
        self.header.as_ref()?.select
    }

    pub fn select_field<'c>(&self, contract: &'c Checked) -> Option<&'c Field> {
        self.header.as_ref()?.fields(contract).list.get(self.select()?.position)
    }
}

impl Header {
    pub fn fields<'c>(&self, contract: &'c Checked) -> &'c Fields {
        contract[self.id].body.group(0)
    }
}

impl Select {
    pub fn value(self, id: i128) -> Value {
        if self.int.signed { Value::Signed(id) } else { Value::Unsigned(id.cast_unsigned()) }
    }

    /// This field's number, given the values of all the header's fields.
    pub fn number_in(self, header: &[Value]) -> Option<i128> {
        match header.get(self.position)? {
            Value::Signed(number) => Some(*number),
            Value::Unsigned(number) => Some(number.cast_signed()),
            _ => None,
        }
    }

    fn wire_length(self, id: i128) -> usize {
        if self.int.is_fixed() {
            return self.int.bits as usize / 8;
        }
        Tag { number: id, int: self.int.usual() }.wire_length()
    }
}

/// The smallest and largest size in bytes of one message's frame before framing is added: its
/// header, body and CRC together. A versioned payload is measured in its current format.
#[derive(Clone, Copy)]
pub struct ContentLengths {
    /// The fewest bytes that a frame's header, body and CRC take. A payload of fixed-width records
    /// counts as one record. It is `None` if no such message can exist, as when the payload is an
    /// enum with no variants.
    pub least: Option<usize>,
    /// The most bytes that a frame's header, body and CRC take. It is `None` if only the channel's
    /// `max_frame` limits them.
    pub greatest: Option<usize>,
}

impl Checked {
    pub fn payload_of(&self, message: &ChannelMessage) -> &Payload {
        &self.payloads[message.payload]
    }

    pub fn headers(&self) -> impl Iterator<Item = &Header> {
        self.all_channels().filter_map(|channel| channel.header.as_ref())
    }

    /// The fields of a channel's header, except the one that holds the message's id.
    pub fn unselected_fields<'c>(
        &'c self,
        channel: &'c Channel,
    ) -> impl Iterator<Item = &'c Field> {
        let fields = channel.header.iter().flat_map(|header| &header.fields(self).list);
        let select = channel.select_field(self).map(|field| field.id);
        fields.filter(move |field| Some(field.id) != select)
    }

    /// Whether every header field except the id has a default, so that a caller can write a frame
    /// without giving a header.
    pub fn has_default_header(&self, channel: &Channel) -> bool {
        self.unselected_fields(channel).all(|field| self.default_of_field(field).is_some())
    }

    /// Whether the payload of `message` has the type `unit`, and so carries no data.
    pub fn is_empty_message(&self, message: &ChannelMessage) -> bool {
        self.payload_of(message)
            .schema()
            .is_some_and(|schema| *schema.shape.resolved() == Shape::Unit)
    }

    pub fn content_lengths(&self, channel: &Channel, message: &ChannelMessage) -> ContentLengths {
        self.content_lengths_in(channel, message, None)
    }

    /// The most bytes that a header, body and CRC take in any frame that `channel`'s reader
    /// accepts: in any format of an envelope, and with any padding that a payload ignores.
    pub fn longest_accepted_content(&self, channel: &Channel) -> usize {
        let of_message = |message: &ChannelMessage| {
            self.payload_of(message).schema().filter(|it| it.trailing == Trailing::Refuse)?;
            self.longest_content(channel, message)
        };
        let max_frame = channel.max_frame.value;
        let lengths =
            channel.messages.iter().map(|message| of_message(message).unwrap_or(max_frame));
        lengths.max().unwrap_or(0).min(max_frame)
    }

    /// The most bytes that the header, body and CRC of `message` take, in any format of an
    /// envelope. It is `None` if only the channel's `max_frame` limits them.
    pub fn longest_content(&self, channel: &Channel, message: &ChannelMessage) -> Option<usize> {
        let schema = self.payload_of(message).schema();
        let Some((schema, envelope)) = schema.and_then(|it| Some((it, it.envelope?))) else {
            return self.content_lengths(channel, message).greatest;
        };
        let mut formats = self.last_format_of_each_layout(&schema.shape, envelope).into_iter();
        formats.try_fold(0, |longest, format| {
            Some(self.content_lengths_in(channel, message, Some(format)).greatest?.max(longest))
        })
    }

    /// The fewest bytes that the header and CRC of `message` take together. It is `None` if the
    /// header has no values.
    pub fn least_overhead(&self, channel: &Channel, message: &ChannelMessage) -> Option<usize> {
        let mut parts = self.header_and_crc_lengths(channel, message).into_iter();
        parts.try_fold(0, |sum: usize, (least, _)| Some(sum.saturating_add(least?)))
    }

    /// The least and greatest length of the CRC, and of each field of the header of `message`.
    fn header_and_crc_lengths(
        &self,
        channel: &Channel,
        message: &ChannelMessage,
    ) -> Vec<(Option<usize>, Option<usize>)> {
        let exactly = |length| (Some(length), Some(length));
        let mut parts = vec![exactly(channel.layout().crc_len)];
        // Generated clients write the longest header, although a peer may write a shorter one.
        parts.extend(channel.is_postcard_rpc.then(|| exactly(RpcHeader::MAX_LEN)));
        let fields = channel.header.iter().flat_map(|header| &header.fields(self).list);
        parts.extend(fields.enumerate().map(|(position, field)| {
            match channel.select().filter(|it| it.position == position).zip(message.id) {
                Some((select, id)) => exactly(select.wire_length(id)),
                None => (self.min_wire_len(&field.shape), self.max_wire_len(&field.shape)),
            }
        }));
        parts
    }

    /// `greatest` is measured in `format`, if that is given for an envelope.
    fn content_lengths_in(
        &self,
        channel: &Channel,
        message: &ChannelMessage,
        format: Option<u16>,
    ) -> ContentLengths {
        let mut parts = self.header_and_crc_lengths(channel, message);
        parts.push(match &self.payload_of(message).class {
            Class::Schema(schema) => {
                let least = self.min_wire_len(&schema.shape);
                let current = self.max_wire_len(&schema.shape);
                let greatest = format.map_or(current, |it| self.max_wire_len_in(&schema.shape, it));
                // An envelope payload starts with its format version, a `u16` varint. The lengths
                // assume the value 0 for `least`, and `u16::MAX` for `greatest`. Count the bytes
                // of the version that is sent instead.
                let own = schema.envelope.map(|it| format.unwrap_or(it.current).encoded_len());
                let in_place_of = |counted: u16, length: usize| {
                    own.map_or(length, |own| length.saturating_sub(counted.encoded_len()) + own)
                };
                (least.map(|it| in_place_of(0, it)), greatest.map(|it| in_place_of(u16::MAX, it)))
            }
            Class::Packed(fields) => (Some(fields.packed_size()), None),
            Class::Opaque { .. } => (Some(0), None),
        });
        let add = |sum: usize, next: Option<usize>| Some(sum.saturating_add(next?));
        ContentLengths {
            least: parts.iter().map(|part| part.0).try_fold(0, add),
            greatest: parts.iter().map(|part| part.1).try_fold(0, add),
        }
    }

    /// The length of the longest frame that a writer can produce on `channel`, including its
    /// framing, in any format of an envelope.
    pub fn longest_frame(&self, channel: &Channel) -> usize {
        let Layout { framing, max_frame, .. } = channel.layout();
        let lengths = channel.messages.iter().map(|it| self.longest_content(channel, it));
        let longest = lengths.map(|length| length.unwrap_or(max_frame)).max().unwrap_or(0);
        framing.framed_len(longest.min(max_frame))
    }
}
