//! What channels and services share: the format of their frames, and reading a header and body.

use super::api::{Api, ArenaUse, Function};
use super::comments::{described, documented};
use super::context::Context;
use super::crc;
use super::syntax::{block, braces, number, switch, typedef_struct, with_break};
use crate::backend::c::c_type::CType;
use crate::backend::c::names;
use crate::contract::{Channel, ChannelMessage, Framing, Header, Item};
use crate::runtime::frames::layout;

/// The frames of a channel, or those that a service's server reads.
pub struct Frames<'a, 'c> {
    pub context: &'a Context<'c>,
    /// The channel or service, whose name the generated names have.
    pub owner: &'c Item,
    pub channel: &'c Channel,
}

impl<'c> Frames<'_, 'c> {
    pub fn name(&self, suffix: &str) -> String {
        self.context.prefix.within(self.owner, suffix)
    }

    pub fn arena(&self) -> ArenaUse {
        ArenaUse(self.context.memory.channel_needs_arena(self.channel))
    }

    /// The initializer of the runtime's description of the frames.
    pub fn format_initializer(&self) -> String {
        let (width, is_big_endian) = match self.channel.layout().framing {
            layout::Framing::LittleEndian(width) => (width, false),
            layout::Framing::BigEndian(width) => (width, true),
            layout::Framing::Cobs | layout::Framing::Varint | layout::Framing::Transport => {
                (0, false)
            }
        };
        let crc = self.channel.crc.map(|it| format!("&{}", crc::name(self.context, it)));
        braces([
            format!(".max_frame = {}", self.context.prefix.macro_within(self.owner, "MAX_FRAME")),
            format!(".crc = {}", crc.as_deref().unwrap_or("NULL")),
            format!(".length_width = {width}"),
            format!(".is_length_big_endian = {is_big_endian}"),
        ])
    }

    pub fn define_format(&self) -> String {
        let format_type = self.context.name("frame_format");
        format!(
            "static const {format_type} {} = {};",
            self.name("frame_format"),
            self.format_initializer()
        )
    }

    /// A pointer to the runtime's description of the frames.
    pub fn format(&self) -> String {
        match self.channel.is_postcard_rpc {
            true => format!("&{}.format", self.name("service")),
            false => format!("&{}", self.name("frame_format")),
        }
    }

    /// Adds the macros for the sizes of frames. `outgoing` is the channel whose frames are written.
    pub fn add_sizes(&self, api: &mut Api, outgoing: &Channel) {
        let name = |constant| self.context.prefix.macro_within(self.owner, constant);
        let doc = "The maximum total length of a frame's header, body and CRC, in bytes.";
        api.add_macro(doc, &name("MAX_FRAME"), self.channel.max_frame.value);
        // The length sizes an array, and C has no array of no entries.
        let length = self.context.contract.longest_frame(outgoing).max(1);
        let doc = "The maximum length of an encoded frame in bytes, including its framing.";
        api.add_macro(doc, &name("MAX_ENCODED_FRAME_LEN"), length);
    }

    /// Returns the members that hold a frame's header and one of `messages`, which `tag_type` selects.
    pub fn members(&self, tag_type: &str, messages: &[&ChannelMessage]) -> Vec<String> {
        let context = self.context;
        let header =
            self.channel.header.iter().map(|it| context.declare(&CType::Named(it.id), "header;"));
        let values = Vec::from_iter(messages.iter().map(|message| {
            format!("{} {};", self.payload_name(message, "t"), names::member(&message.item))
        }));
        let union = (!values.is_empty()).then(|| block("union", &values) + " as;");
        header.chain([format!("{tag_type} tag;")]).chain(union).collect()
    }

    /// Returns the enumerator `name` for `item`, which is a message, call or topic.
    pub fn enumerator(&self, item: &Item, name: &str) -> String {
        documented(&self.context.paragraphs(item, None), name)
    }

    pub fn payload_name(&self, message: &ChannelMessage, suffix: &str) -> String {
        self.context.prefix.within(&self.context.contract.payload_of(message).item, suffix)
    }

    /// Adds the struct `name`, which collects the frames of a stream, and the function that resets it.
    pub fn add_stream_reader(&self, api: &mut Api, name: &str, variable: &str) {
        let context = self.context;
        let layout = self.channel.layout();
        // The zero that ends a COBS frame is not stored, and neither is a length.
        let room = match layout.framing {
            layout::Framing::Cobs => layout.framing.framed_len(layout.max_frame) - 1,
            _ => layout.max_frame.max(1),
        };
        let members =
            [format!("{} stream;", context.name("stream")), format!("uint8_t buffer[{room}];")];
        let doc =
            "Collects frames from a byte stream. Initialize it to all zeros, as `static` does.";
        api.declarations.push(described(doc, &typedef_struct(name, &members)));
        let finish = Function {
            doc:
                "Resets the reader, so that the next byte starts a frame. Call it after a pause or \
                 on a new connection. Returns an error if a frame was incomplete."
                    .into(),
            result: context.name("status_kind"),
            name: self.name("finish"),
            parameters: vec![format!("{name} *{variable}")],
            body: vec![format!(
                "return {}",
                context.statement("finish_stream", &[&format!("&{variable}->stream")])
            )],
        };
        api.add(&finish, "");
    }

    /// Returns the statements that feed `input` to the reader `variable`. They return false if no
    /// frame is complete, and otherwise set `kind`.
    pub fn feed(&self, variable: &str) -> Vec<String> {
        let function =
            if self.channel.framing == Framing::Cobs { "feed_cobs" } else { "feed_with_length" };
        let [stream, buffer] = [format!("&{variable}->stream"), format!("{variable}->buffer")];
        let call =
            self.context.call(function, &[&self.format(), &stream, &buffer, &"input", &"&kind"]);
        vec![
            format!(
                "{} kind = {};",
                self.context.name("status_kind"),
                self.context.macro_name("OK")
            ),
            block(&format!("if (!{call})"), &["return false;".into()]),
        ]
    }

    /// Returns the statements that set `kind` and `content` from the frame in the input parameters.
    pub fn open_packet(&self) -> Vec<String> {
        let context = self.context;
        let open = context.statement("check_content", &[&self.format(), &"&content"]);
        vec![
            format!("{} content = {{bytes, length}};", context.name("bytes")),
            format!("const {} kind = {open}", context.name("status_kind")),
        ]
    }

    /// Returns the statement that adds the CRC and framing to what `writer` holds, and returns.
    pub fn seal(&self) -> String {
        let function = match self.channel.framing {
            Framing::Cobs => "seal_cobs",
            Framing::None => "seal_packet",
            _ => "seal_with_length",
        };
        format!(
            "return {}",
            self.context.statement(function, &[&self.format(), &"&writer", &"written"])
        )
    }

    /// The header, and the name of its member that holds the message's id, if it has one.
    pub fn header(&self) -> Option<(&'c Header, Option<String>)> {
        let select = self.channel.select_field(self.context.contract);
        Some((self.channel.header.as_ref()?, select.map(|field| names::member(&field.item))))
    }

    /// Returns the statement that puts the id of `message` in the variable `header`, if it has one.
    pub fn set_id(&self, message: &ChannelMessage) -> Option<String> {
        Some(format!("header.{} = {};", self.header()?.1?, number(message.id?)))
    }

    /// Returns a call of the function that reads or writes the header. `verb` says which.
    pub fn header_codec(&self, verb: &str, header: &Header, address: &str) -> String {
        let stem = CType::Named(header.id).stem(self.context.contract);
        let cursor = if verb == "read" { "&reader" } else { "&writer" };
        self.context.statement(&format!("{verb}_{stem}"), &[&cursor, &address])
    }

    /// Returns the statement that writes the payload of `message` from the pointer `address`.
    pub fn write_payload(&self, message: &ChannelMessage, address: &str) -> String {
        format!("{}(&writer, {address});", self.payload_name(message, "write"))
    }

    /// Returns the statements that decode `content` into the member of `*variable` for `message`, and
    /// set `cause` to the decoder's status.
    pub fn read_payload(&self, message: &ChannelMessage, variable: &str, tag: &str) -> Vec<String> {
        let context = self.context;
        let arena =
            ArenaUse(context.memory.payload_needs_arena(context.contract.payload_of(message)));
        let decode = self.payload_name(message, &arena.name("decode"));
        let value = format!("&{variable}->as.{}", names::member(&message.item));
        vec![
            format!("{variable}->tag = {tag};"),
            format!("cause = {decode}(content.data, content.length, {}{value});", arena.argument()),
        ]
    }

    /// Returns the function that decodes a frame's header and body into `*variable`, which has the
    /// type `type_name`. `tag_of` gives each message's tag.
    pub fn read_content(
        &self,
        type_name: &str,
        variable: &str,
        tag_of: impl Fn(&ChannelMessage) -> String,
    ) -> Function {
        let context = self.context;
        let status_from =
            |kind| context.statement("frame_status_from", &[&context.error(kind), &"cause"]);
        let mut body = vec![format!("{} cause;", context.name("status"))];
        if let Some((header, _)) = self.header() {
            let arena = self.arena().pointer();
            body.extend([
                format!("{} reader;", context.name("reader")),
                context.statement(
                    "reader_start",
                    &[&"&reader", &"content.data", &"content.length", &arena],
                ),
                self.header_codec("read", header, &format!("&{variable}->header")),
                format!("cause = {}", context.statement("reader_status", &[&"&reader"])),
                format!(
                    "if (cause.kind != {}) return {}",
                    context.macro_name("OK"),
                    status_from("BAD_HEADER")
                ),
                "content.data = reader.next;".into(),
                format!("content.length = {}", context.statement("reader_unread", &[&"&reader"])),
            ]);
        }
        // A frame that fails after its header must give back what the header took from the arena.
        let header = self.channel.header.as_ref();
        let allocating = header.filter(|it| context.memory.payload_needs_arena(&it.payload));
        let give_back = allocating.map(|_| context.statement("reader_give_back", &[&"&reader"]));
        let read = |message| self.read_payload(message, variable, &tag_of(message));
        match self.header().and_then(|(_, select)| select) {
            Some(select) => {
                let cases =
                    self.channel.messages.iter().map(|message| {
                        (number(message.id.unwrap_or(0)), with_break(read(message)))
                    });
                let unknown = context.statement("frame_status_of", &[&context.error("UNKNOWN_ID")]);
                let subject = format!("{variable}->header.{select}");
                let refusal = give_back.clone().into_iter().chain([format!("return {unknown}")]);
                body.push(switch(&subject, cases.collect(), &Vec::from_iter(refusal)));
            }
            None => body.extend(self.channel.messages.iter().flat_map(read)),
        }
        body.extend(
            give_back.map(|it| format!("if (cause.kind != {}) {it}", context.macro_name("OK"))),
        );
        body.push(format!("return {}", status_from("BAD_PAYLOAD")));
        let content = [format!("{} content", context.name("bytes"))];
        Function {
            doc: "Decodes a frame's header and body.".into(),
            result: context.name("frame_status"),
            name: self.name("read_content"),
            parameters: self.arena().parameters(
                context,
                &content,
                &[format!("{type_name} *{variable}")],
            ),
            body,
        }
    }

    /// Returns an expression for the status of a frame whose framing and CRC gave `kind`. If they are
    /// valid, it decodes `content` into `variable`.
    pub fn status_of_content(&self, content: &str, variable: &str) -> String {
        let context = self.context;
        let read = format!(
            "{}({content}, {}{variable})",
            self.name("read_content"),
            self.arena().argument()
        );
        let fault = context.call("frame_status_of", &[&"kind"]);
        format!("kind != {} ? {fault}\n    : {read}", context.macro_name("OK"))
    }
}
