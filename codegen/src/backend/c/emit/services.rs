//! Generating each service's server: its description, and the functions that write replies and topics.

use itertools::Itertools;

use super::api::{Api, Function, with_output_parameters};
use super::comments::documented;
use super::context::Context;
use super::dispatcher::{Dispatcher, routes};
use super::frames::Frames;
use super::syntax::{block, braces};
use crate::backend::c::c_type::CType;
use crate::backend::c::names;
use crate::contract::{ChannelMessage, Direction, Framing, Service, ServiceMember};

pub fn emit<'c>(context: &Context<'c>, service: &'c Service, api: &mut Api) {
    let frames = Frames { context, owner: &service.item, channel: &service.channels.to_server };
    let server = Server { frames: &frames, service };
    api.heading("service", &service.item);
    // No declaration follows this text, so it is a plain comment, with one slash fewer.
    let doc = documented(&context.paragraphs(&service.item, None), "");
    api.declarations
        .extend((!doc.is_empty()).then(|| doc.lines().map(|line| &line[1..]).join("\n")));
    frames.add_sizes(api, &service.channels.to_client);
    api.definitions.push(if service.is_postcard_rpc() {
        server.describe()
    } else {
        frames.define_format()
    });

    // The dispatcher calls the private function that answers a ping, so that comes first. In the
    // header, the request type comes before the functions that answer it.
    let mut senders = Api::default();
    for member in service.calls_and_topics() {
        let Some(message) = member.to_client() else { continue };
        if member.topic_direction() == Some(Direction::ToClient) {
            server.add_topic(&mut senders, &member, message);
        } else if member.is_standard {
            api.add_private(&server.reply(&member, message));
        } else {
            senders.add(&server.reply(&member, message), "");
        }
    }
    if !frames.channel.messages.is_empty() {
        Dispatcher { frames: &frames, service }.emit(api);
    }
    api.declarations.extend(senders.declarations);
    api.definitions.extend(senders.definitions);
}

struct Server<'a, 'c> {
    frames: &'a Frames<'a, 'c>,
    service: &'c Service,
}

impl Server<'_, '_> {
    /// Returns the constants that describe a postcard-rpc service to the runtime.
    fn describe(&self) -> String {
        let frames = self.frames;
        let context = frames.context;
        let routes = routes(self.service);
        let keys = routes
            .iter()
            .map(|(member, message)| format!("{}, // {}", key(message), member.item.name));
        let head = format!("static const {} {}[] =", context.name("rpc_key"), frames.name("keys"));
        let keys = block(&head, &Vec::from_iter(keys));
        let members = [
            format!(".format = {},", frames.format_initializer()),
            format!(".uses_cobs = {},", frames.channel.framing == Framing::Cobs),
            format!(".keys = {},", frames.name("keys")),
            format!(".key_count = {},", routes.len()),
            format!(".call_count = {},", self.service.calls.len()),
            format!(".shortest_key = {},", self.service.shortest_key_width() as u8),
        ];
        let head =
            format!("static const {} {} =", context.name("rpc_server"), frames.name("service"));
        format!("{keys};\n\n{};", block(&head, &members))
    }

    /// The parameter `name` for the value of `message`, unless that is `unit`.
    fn value_parameter(&self, message: &ChannelMessage, name: &str) -> Option<String> {
        let is_empty = self.frames.context.contract.is_empty_message(message);
        (!is_empty).then(|| format!("const {} *{name}", self.frames.payload_name(message, "t")))
    }

    /// Returns the statements that write the header of `message`, and then its value from the
    /// parameter `name`. A pointer `caller` says to whom, unless this is a topic with an own header.
    fn write_content(&self, message: &ChannelMessage, name: &str, is_reply: bool) -> Vec<String> {
        let frames = self.frames;
        let context = frames.context;
        let mut body = context.start_writer();
        if self.service.is_postcard_rpc() {
            body.push(format!("static const {} key = {};", context.name("rpc_key"), key(message)));
            body.push(context.statement("rpc_write_header", &[&"&writer", &"caller", &"&key"]));
        } else {
            body.extend(self.write_own_header(message, is_reply));
        }
        body.extend(
            self.value_parameter(message, name).map(|_| frames.write_payload(message, name)),
        );
        body
    }

    fn write_own_header(&self, message: &ChannelMessage, is_reply: bool) -> Vec<String> {
        let frames = self.frames;
        let context = frames.context;
        let is_unused = is_reply && self.service.sequence.is_none();
        let mut body = Vec::from_iter(is_unused.then(|| "(void)caller;".into()));
        let Some((header, _)) = frames.header() else { return body };
        let c_type = CType::Named(header.id);
        body.push(format!(
            "{} = {};",
            context.declare(&c_type, "header"),
            context.initializer(&c_type, None)
        ));
        body.extend(frames.set_id(message));
        if let Some(sequence) = self.service.sequence {
            let field = &header.fields(context.contract).list[sequence.position];
            let place = format!("header.{}", names::member(&field.item));
            body.push(match is_reply {
                true => format!("{place} = ({})caller->sequence;", context.int_type(sequence.int)),
                false => format!("{place} = {};", u8::from(sequence.int.nonzero)),
            });
        }
        body.push(frames.header_codec("write", header, "&header"));
        body
    }

    fn reply(&self, call: &ServiceMember<'_>, response: &ChannelMessage) -> Function {
        let frames = self.frames;
        let context = frames.context;
        let mut doc = format!("Writes the reply to a call of `{}`.", call.item.name);
        let mut body = self.write_content(response, "response", true);
        if self.service.is_postcard_rpc() {
            doc += " If encoding fails, `out` holds an error reply instead. Always send `written` \
                    bytes.";
            let service = format!("&{}", frames.name("service"));
            let arguments: [&dyn std::fmt::Display; 5] =
                [&service, &"caller", &"&writer", &"capacity", &"written"];
            body.push(format!("return {}", context.statement("rpc_seal_reply", &arguments)));
        } else {
            body.push(frames.seal());
        }
        let caller = format!("const {} *caller", context.name("caller"));
        Function {
            doc,
            result: context.name("status"),
            name: context.prefix.of_sender(frames.owner, "reply", call.item),
            parameters: with_output_parameters(
                [caller].into_iter().chain(self.value_parameter(response, "response")),
            ),
            body,
        }
    }

    fn add_topic(&self, api: &mut Api, topic: &ServiceMember<'_>, message: &ChannelMessage) {
        let frames = self.frames;
        let context = frames.context;
        let is_a_stream = frames.channel.is_a_stream();
        let has_packets = !is_a_stream || self.service.is_postcard_rpc();
        let forms = [
            (is_a_stream, false, "to_stream", "a frame of a byte stream, such as a UART"),
            (has_packets, true, "to_packet", "a packet with no framing, such as for USB"),
        ];
        for (_, is_packet, verb, output) in forms.into_iter().filter(|(has_form, ..)| *has_form) {
            let mut body = self.write_content(message, "message", false);
            if self.service.is_postcard_rpc() {
                let caller = context.name("caller");
                let subscriber = context.statement("rpc_topic_caller", &[&is_packet]);
                let service = format!("&{}", frames.name("service"));
                body.insert(0, format!("const {caller} subscriber = {subscriber}\nconst {caller} *caller = &subscriber;"));
                body.push(format!(
                    "return {}",
                    context.statement("rpc_seal", &[&service, &"caller", &"&writer", &"written"])
                ));
            } else {
                body.push(frames.seal());
            }
            let own = format!("Writes the topic `{}` as {output}.", topic.item.name);
            let function = Function {
                doc: [vec![own], context.paragraphs(topic.item, None)].concat().join("\n\n"),
                result: context.name("status"),
                name: context.prefix.of_sender(frames.owner, verb, topic.item),
                parameters: with_output_parameters(self.value_parameter(message, "message")),
                body,
            };
            api.add(&function, &context.deprecation(topic.item));
        }
    }
}

/// The initializer of the postcard-rpc key of `message`.
fn key(message: &ChannelMessage) -> String {
    let bytes = message.key.iter().flat_map(|key| key.as_bytes());
    braces([braces(bytes.map(|byte| format!("{byte:#04x}")))])
}
