//! Generating each channel's frame type, reader and writers.

use super::api::{Api, Function, input_parameters, with_output_parameters};
use super::comments::documented;
use super::context::Context;
use super::enums::typedef_enum;
use super::frames::Frames;
use super::syntax::{switch, typedef_struct, with_break};
use crate::backend::c::c_type::CType;
use crate::backend::c::names;
use crate::contract::{Channel, ChannelMessage};

pub fn emit<'c>(context: &Context<'c>, channel: &'c Channel, api: &mut Api) {
    let frames = Frames { context, owner: &channel.item, channel };
    api.heading("channel", &channel.item);
    add_frame_type(&frames, api);
    frames.add_sizes(api, channel);
    api.definitions.push(frames.define_format());
    api.add_private(&frames.read_content(&frames.name("frame"), "frame", |it| tag(&frames, it)));
    if channel.is_a_stream() {
        frames.add_stream_reader(api, &frames.name("frame_reader"), "reader");
        api.add(&feed(&frames), "");
    } else {
        api.add(&decode_frame(&frames), "");
    }
    api.add(&encode_frame(&frames), "");
    api.add(&encode_content(&frames), "");
}

fn tag(frames: &Frames<'_, '_>, message: &ChannelMessage) -> String {
    frames.context.prefix.of_message(frames.owner, &message.item)
}

fn add_frame_type(frames: &Frames<'_, '_>, api: &mut Api) {
    let messages = Vec::from_iter(&frames.channel.messages);
    let tags = messages.iter().map(|it| frames.enumerator(&it.item, &tag(frames, it)));
    let tag_type = frames.name("message");
    let doc = ["Says which message a frame holds. These numbers are not the messages' ids.".into()];
    api.declarations.push(documented(&doc, &typedef_enum(&tag_type, tags, "")));
    let name = frames.name("frame");
    let code = typedef_struct(&name, &frames.members(&tag_type, &messages));
    let doc = frames.context.paragraphs(frames.owner, None);
    api.declarations.push(documented(&doc, &code));
}

fn feed(frames: &Frames<'_, '_>) -> Function {
    let context = frames.context;
    let arena = frames.arena();
    let before = [
        format!("{} *reader", frames.name("frame_reader")),
        format!("{} *input", context.name("bytes")),
    ];
    let after = [
        format!("{} *frame", frames.name("frame")),
        format!("{} *status", context.name("frame_status")),
    ];
    let status =
        format!("*status = {};", frames.status_of_content("reader->stream.content", "frame"));
    Function {
        doc: format!(
            "Consumes bytes from the front of `input` until a frame is complete or is known to be \
             invalid, and then sets `status` and returns true. Returns false once `input` is empty, \
             so call it in a loop. The frame may point into `reader`, until that is fed again.{}",
            arena.doc()
        ),
        result: "bool".into(),
        name: frames.name(&arena.name("feed")),
        parameters: arena.parameters(context, &before, &after),
        body: [frames.feed("reader"), vec![status, "return true;".into()]].concat(),
    }
}

fn decode_frame(frames: &Frames<'_, '_>) -> Function {
    let arena = frames.arena();
    let frame = [format!("{} *frame", frames.name("frame"))];
    let status = format!("return {};", frames.status_of_content("content", "frame"));
    Function {
        doc: format!("Reads one whole frame, which may then point into `bytes`.{}", arena.doc()),
        result: frames.context.name("frame_status"),
        name: frames.name(&arena.name("decode_frame")),
        parameters: arena.parameters(frames.context, &input_parameters(), &frame),
        body: [frames.open_packet(), vec![status]].concat(),
    }
}

fn encode_frame(frames: &Frames<'_, '_>) -> Function {
    let context = frames.context;
    let mut body = context.start_writer();
    if let Some((header, _)) = frames.header() {
        body.push(format!(
            "{} = frame->header;",
            context.declare(&CType::Named(header.id), "header")
        ));
    }
    let cases = frames.channel.messages.iter().map(|message| {
        let mut write = Vec::new();
        if let Some((header, _)) = frames.header() {
            write.extend(frames.set_id(message));
            write.push(frames.header_codec("write", header, "&header"));
        }
        let value = format!("&frame->as.{}", names::member(&message.item));
        write.push(frames.write_payload(message, &value));
        (tag(frames, message), with_break(write))
    });
    let refusal =
        context.statement("writer_fail", &[&"&writer", &context.error("UNKNOWN_VARIANT")]);
    body.extend([switch("frame->tag", cases.collect(), &with_break(vec![refusal])), frames.seal()]);
    let id = frames.channel.select().map(|_| " The header gets the id of the frame's message.");
    Function {
        doc: format!(
            "Writes `frame` to `out`, and its length to `written`.{}",
            id.unwrap_or_default()
        ),
        result: context.name("status"),
        name: frames.name("encode_frame"),
        parameters: with_output_parameters([format!("const {} *frame", frames.name("frame"))]),
        body,
    }
}

fn encode_content(frames: &Frames<'_, '_>) -> Function {
    let context = frames.context;
    let copy = context.statement("write_byte_array", &[&"&writer", &"bytes", &"length"]);
    Function {
        doc: "Adds the CRC and framing to an already encoded header and body, which may be stored \
              in `out`."
            .into(),
        result: context.name("status"),
        name: frames.name("encode_content"),
        parameters: with_output_parameters(input_parameters()),
        body: [context.start_writer(), vec![copy, frames.seal()]].concat(),
    }
}
