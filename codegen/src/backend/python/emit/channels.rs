//! Generating the Python module for each of the contract's channels.

use super::annotations::Annotations;
use super::classes::{dataclass, keyword_only};
use super::docstring::documented;
use super::file::{Context, File};
use super::inline::inlined;
use super::literal::of_type;
use super::payloads::{limits_parameter, public};
use super::syntax::{self, TopLevel, block, boolean, call, string, union};
use super::write::check_class;
use crate::backend::doc_text::doc_paragraphs;
use crate::backend::python::names;
use crate::backend::scripting::{FunctionTarget, Package, describe_channel};
use crate::codec_plan::{Encoding, ShapePlan};
use crate::contract::{Channel, ChannelMessage, Crc, Header, Value};

pub const MAX_FRAME_DOC: &str =
    "The maximum total length of a frame's header, body and CRC, in bytes.";

pub fn emit(context: &Context<'_>, out: &mut Package) {
    for channel in context.lowered.contract.generated_channels() {
        let name = &channel.item.name;
        let file = &File::new(context, format!("channels/{}", names::module(name)));
        let mut items = Vec::from(
            [
                documented(
                    file.constant("NAME", string(name)),
                    &["The channel's name in the contract."],
                ),
                documented(file.constant("MAX_FRAME", channel.max_frame.value), &[MAX_FRAME_DOC]),
                format!("_LAYOUT = {}", layout(file, channel)),
            ]
            .map(TopLevel::Statement),
        );
        items.extend(channel.messages.iter().map(|message| frame_class(file, channel, message)));
        let classes: Vec<_> = channel.messages.iter().map(class).collect();
        items.push(
            documented(
                Annotations::new(file).alias("Frame", &union(&classes), false),
                &["The content of one frame."],
            )
            .into(),
        );
        items.extend(functions(file, channel));
        items.extend(json_functions(file));
        let body = [format!("return {}", describe_channel(file, channel))];
        items.push(syntax::function(
            "_describe",
            "",
            &file.qualified("json", "Description"),
            &body,
        ));
        items.push(read(file, channel));
        items.push(write(file, channel));
        items.extend(
            channel.header.iter().filter_map(|header| write_selected_header(file, channel, header)),
        );
        let about = [
            vec![format!("The channel `{name}`.")],
            doc_paragraphs(file.contract, &channel.item, None),
        ]
        .concat();
        file.finish(&about, &items, out);
    }
}

fn class(message: &ChannelMessage) -> String {
    names::variant_class("Frame", &message.item)
}

pub fn in_payload(file: &File<'_, '_>, message: &ChannelMessage, member: &str) -> String {
    let module = names::module(&file.contract.payload_of(message).item.name);
    file.qualified("payloads", &format!("{module}.{member}"))
}

/// Returns the expression for the framing and CRC of `channel`. It refers to `MAX_FRAME`.
pub fn layout(file: &File<'_, '_>, channel: &Channel) -> String {
    let crc = channel.crc.map(|Crc { name, length, algorithm }| {
        let crc::Algorithm { width, poly, init, refin, refout, xorout, .. } = *algorithm;
        let parameters = [
            format!("length={length}"),
            format!("width={width}"),
            format!("poly={poly:#X}"),
            format!("init={init:#X}"),
            format!("refin={}", boolean(refin)),
            format!("refout={}", boolean(refout)),
            format!("xorout={xorout:#X}"),
        ];
        format!("# {name}\n{}", call(&file.qualified("frames", "Crc"), parameters))
    });
    let arguments = [format!("\"{}\"", channel.framing), "MAX_FRAME".into()].into_iter().chain(crc);
    call(&file.qualified("frames", "Layout"), arguments)
}

fn frame_class(file: &File<'_, '_>, channel: &Channel, message: &ChannelMessage) -> TopLevel {
    let contract = file.contract;
    let annotations = Annotations::new(file);
    let name = string(&message.item.name);
    let literal = file.qualified("typing", &format!("Literal[{name}]"));
    let name = format!("message: {}[{literal}] = {name}", file.qualified("typing", "ClassVar"));
    let value = (!contract.is_empty_message(message))
        .then(|| format!("value: {}", in_payload(file, message, "Value")));
    let header = channel.header.as_ref().map(|header| {
        let parts =
            header.fields(contract).list.iter().enumerate().map(|(position, field)| match channel
                .select()
                .filter(|select| select.position == position)
                .zip(message.id)
            {
                Some((select, id)) => Some(select.value(id)),
                None => contract.default_of_field(field),
            });
        let default =
            parts.collect::<Option<_>>().map(|parts| of_type(file, header.id, &Value::seq(parts)));
        let field = keyword_only(file, default.map(|it| format!("default_factory=lambda: {it}")));
        format!("header: {} = {field}", annotations.named(&contract[header.id].item))
    });
    dataclass(
        file,
        &class(message),
        &doc_paragraphs(contract, &message.item, None),
        false,
        [name].into_iter().chain(value).chain(header).collect(),
    )
}

fn functions(file: &File<'_, '_>, channel: &Channel) -> [TopLevel; 3] {
    let buffer = file.import("Buffer");
    let limits = limits_parameter(file);
    let about = "Writes a frame.\n\nIt raises an `EncodeError` if the header or the message is \
                 invalid, and a `FrameError` if it is longer than `MAX_FRAME`.";
    let body = format!("return _LAYOUT.seal({}(frame, _write))", file.runtime("encode"));
    let encode = public(about, "encode", "frame: Frame", "bytes", &[body]);
    let about = "Adds the CRC and framing to an already encoded header and body. Only their length \
                 is checked.";
    let encode_content = public(
        about,
        "encode_content",
        &format!("content: {buffer}"),
        "bytes",
        &["return _LAYOUT.seal(content)".into()],
    );
    let read = if channel.is_a_stream() {
        let reader = file.qualified("frames", "FrameReader");
        let about = "Returns a new frame reader. `limits` apply to each header and body.";
        public(
            about,
            "reader",
            &limits,
            &format!("{reader}[Frame]"),
            &[format!("return {reader}(_LAYOUT, limits, _read)")],
        )
    } else {
        let about = "Reads one whole frame, such as a datagram, or raises a `FrameError`.";
        let body = format!(
            "return {}(_LAYOUT.open(data), limits, _read)",
            file.qualified("frames", "read_content")
        );
        public(about, "decode", &format!("data: {buffer}, {limits}"), "Frame", &[body])
    };
    [encode, encode_content, read]
}

fn json_functions(file: &File<'_, '_>) -> [TopLevel; 2] {
    let about =
        "Writes a frame as a line of JSON, with no line end.\n\nIt raises what `encode` raises.";
    let body = [
        "encode(frame)".into(),
        format!("return {}(frame, _write, _describe)", file.qualified("json", "to_json")),
    ];
    let to_json = public(about, "to_json", "frame: Frame", "str", &body);
    let about = "Reads a frame from a line that `capture` prints, or raises a `JsonError`.";
    let from_json = file.qualified("frames", "frame_from_json");
    let body = [format!("return {from_json}(text, limits, _read, encode, _describe)")];
    let parameters = format!("text: str, {}", limits_parameter(file));
    [to_json, public(about, "from_json", &parameters, "Frame", &body)]
}

fn read(file: &File<'_, '_>, channel: &Channel) -> TopLevel {
    let contract = file.contract;
    let bytes = if channel.header.is_some() { "payload" } else { "content" };
    let frame = |message: &ChannelMessage| {
        let value = format!("{}({bytes}, limits)", in_payload(file, message, "decode"));
        let schema = contract.payload_of(message).schema();
        // If the payload's `decode` always returns `None`, call it in a statement of its own,
        // because mypy refuses code that uses the result of such a function.
        let is_none = schema.is_some_and(|it| {
            inlined(contract, &ShapePlan::new(contract, &it.shape)).encoding == Encoding::Unit
        });
        let (check, value) = match is_none {
            true => (Some(value), (!contract.is_empty_message(message)).then(|| "None".into())),
            false => (None, Some(value)),
        };
        let arguments =
            value.into_iter().chain(channel.header.iter().map(|_| "header=header".into()));
        check
            .into_iter()
            .chain([format!("return {}", call(&class(message), arguments))])
            .collect::<Vec<_>>()
    };
    let mut body = Vec::new();
    if let Some(header) = &channel.header {
        let split = file.qualified("frames", "split");
        let reader = file.reader(FunctionTarget::Type(header.id));
        body.push(format!("header, payload = {split}(content, limits, {reader})"));
    }
    if let Some(field) = channel.select_field(contract) {
        let id = format!("header.{}", names::field_name(&field.item));
        let cases = channel
            .messages
            .iter()
            .map(|it| block(&format!("case {}", it.id.unwrap_or(0)), &frame(it)));
        body.push(block(&format!("match {id}"), &cases.collect::<Vec<_>>()));
        body.push(format!("raise {}({id})", file.qualified("frames", "unknown_id")));
    } else {
        body.extend(frame(&channel.messages[0]));
    }
    syntax::function(
        "_read",
        &format!("content: bytes, limits: {}", file.import("Limits")),
        "Frame",
        &body,
    )
}

fn write(file: &File<'_, '_>, channel: &Channel) -> TopLevel {
    let contract = file.contract;
    let cases = channel.messages.iter().map(|message| {
        let mut body = Vec::new();
        body.extend(channel.header.iter().map(|header| match channel.select().and(message.id) {
            Some(id) => format!("_write_header(w, out, frame.header, {id})"),
            None => format!(
                "{}(w, out, frame.header, \"header\")",
                file.writer(FunctionTarget::Type(header.id))
            ),
        }));
        let envelope = contract.payload_of(message).schema().and_then(|schema| schema.envelope);
        body.extend(envelope.map(|envelope| format!("w.format = {}", envelope.current)));
        if !contract.is_empty_message(message) {
            body.push(format!(
                "{}(w, out, frame.value, \"value\")",
                file.writer(FunctionTarget::of_payload(contract, message.payload))
            ));
        }
        body.extend(body.is_empty().then(|| "pass".into()));
        block(&format!("case {}()", class(message)), &body)
    });
    let other = block("case _", &["raise w.wrong_type(\"a Frame\", frame, at)".into()]);
    let body = block("match frame", &cases.chain([other]).collect::<Vec<_>>());
    syntax::function(
        "_write",
        &format!("w: {}, out: bytearray, frame: object, at: str", file.import("Writer")),
        "None",
        &[body],
    )
}

fn write_selected_header(
    file: &File<'_, '_>,
    channel: &Channel,
    header: &Header,
) -> Option<TopLevel> {
    let select = names::field_name(&channel.select_field(file.contract)?.item);
    let class = Annotations::new(file).named(&file.contract[header.id].item);
    let selected =
        format!("{}(header, {select}=message_id)", file.qualified("dataclasses", "replace"));
    let body = [
        check_class(
            file,
            "header",
            &names::type_name(&file.contract[header.id].item),
            "\"header\"",
        ),
        format!("{}(w, out, {selected}, \"header\")", file.writer(FunctionTarget::Type(header.id))),
    ];
    Some(syntax::function(
        "_write_header",
        &format!("w: Writer, out: bytearray, header: {class}, message_id: int"),
        "None",
        &body,
    ))
}
