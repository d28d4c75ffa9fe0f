//! Generating the JavaScript module for each of the contract's channels.

use super::file::{Context, File};
use super::literal::default_of;
use super::module::{Module, optional, required};
use super::syntax::{self, LAYOUT, access, block, case, doc, integer, object, string, typed};
use super::types::{TypeUse, Types};
use crate::backend::doc_text::doc_paragraphs;
use crate::backend::scripting::{FunctionTarget, Package, describe_channel};
use crate::backend::typescript::names;
use crate::contract::{Channel, ChannelMessage, Checked, Crc};

pub fn emit<'c>(context: &Context<'c>, out: &mut Package) {
    for channel in context.contract.generated_channels() {
        let mut module =
            Module::new(context, &format!("channels/{}", names::file(&channel.item.name)));
        module.export(
            &["The channel's name in the contract."],
            format!("export const NAME = {};", string(&channel.item.name)),
        );
        add_layout(&mut module, channel);

        let frame = frame_type(&module.declarations, channel, TypeUse::Decoded);
        module
            .declare(&["The content of one frame."], &LAYOUT.under("export type Frame =", &frame));
        let input = frame_type(&module.declarations, channel, TypeUse::Input);
        module.declare(&["What `encode` takes."], &LAYOUT.under("export type Input =", &input));

        let signature = format!(
            "(content: Uint8Array, limits?: {}) => {}",
            module.code.qualified("api", "Limits"),
            module.own("Frame")
        );
        module.define(private("read(content, limits)", &signature, &read(&module.code, channel)));
        let signature = format!(
            "(w: {}, frame: {}) => void",
            module.code.import("Writer"),
            module.own("Input")
        );
        module.define(private("write(w, frame)", &signature, &write(&module.code, channel)));
        let signature = format!("() => {}", module.code.import("Description"));
        let body = [format!("return {};", describe_channel(&module.code, channel))];
        module.define(private("describe()", &signature, &body));
        functions(&mut module, channel);
        json_functions(&mut module);
        module.finish(out);
    }
}

fn private(head: &str, signature: &str, body: &[String]) -> String {
    format!("/** @type {{{signature}}} */\n{}", block(&format!("function {head}"), body))
}

/// Adds the constants `MAX_FRAME` and `layout` to the module of a channel or service.
pub fn add_layout(module: &mut Module<'_, '_>, channel: &Channel) {
    let about = "The maximum total length of a frame's header, body and CRC, in bytes.";
    module.export(&[about], format!("export const MAX_FRAME = {};", channel.max_frame.value));
    module.define(layout(&module.code, channel));
}

fn layout(file: &File<'_, '_>, channel: &Channel) -> String {
    let crc = channel.crc.map(|Crc { name, length, algorithm }| {
        let crc::Algorithm { width, poly, init, refin, refout, xorout, .. } = algorithm;
        let parameters = object([
            format!("length: {length}"),
            format!("width: {width}"),
            format!("poly: {poly:#x}n"),
            format!("init: {init:#x}n"),
            format!("refin: {refin}"),
            format!("refout: {refout}"),
            format!("xorout: {xorout:#x}n"),
        ]);
        format!("// {name}\ncrc: /* @__PURE__ */ new {}({parameters})", file.import("Crc"))
    });
    let layout = object(
        [format!("framing: \"{}\"", channel.framing), "maxFrame: MAX_FRAME".into()]
            .into_iter()
            .chain(crc),
    );
    format!("/** @type {{{}}} */\nconst layout = {layout};", file.import("Layout"))
}

/// Returns the expression for the header that a channel's `encode` uses when the caller gives none.
/// It leaves out the field for the message's id. Returns `None` unless every other field has a
/// default.
fn default_header<'c>(file: &File<'_, 'c>, channel: &'c Channel) -> Option<String> {
    let part = |field| Some(format!("{}: {}", syntax::key(field, false), default_of(file, field)?));
    let parts = || file.contract.unselected_fields(channel).filter_map(part);
    file.contract.has_default_header(channel).then(|| object(parts()))
}

fn frame_type(file: &File<'_, '_>, channel: &Channel, type_use: TypeUse) -> Vec<String> {
    let contract = file.contract;
    let header = channel.header.as_ref().map(|header| {
        let whole = Types { file, type_use }.named(&contract[header.id].item);
        let mark = if type_use == TypeUse::Input && contract.has_default_header(channel) {
            "?"
        } else {
            ""
        };
        match channel.select_field(contract).filter(|_| type_use == TypeUse::Input) {
            Some(select) => {
                let select = string(&names::property(&select.item, false));
                format!(
                    "header{mark}: Omit<{whole}, {select}> & Partial<Pick<{whole}, {select}>>; "
                )
            }
            None => format!("header{mark}: {whole}; "),
        }
    });
    let cases = channel.messages.iter().map(|message| {
        let value = (!contract.is_empty_message(message)).then(|| {
            let module = file.import_payload(contract.payload_of(message), true);
            format!(
                "; value: {module}.{}",
                if type_use == TypeUse::Input { "Input" } else { "Value" }
            )
        });
        let doc = doc(&doc_paragraphs(contract, &message.item, None));
        let name = string(&message.item.name);
        format!(
            "{doc}| {{ {}message: {name}{} }}",
            header.as_deref().unwrap_or_default(),
            value.unwrap_or_default()
        )
    });
    vec![cases.collect::<Vec<_>>().join("\n") + ";"]
}

fn read(file: &File<'_, '_>, channel: &Channel) -> Vec<String> {
    let contract = file.contract;
    let bytes = if channel.header.is_some() { "payload" } else { "content" };
    let frame = |message: &ChannelMessage| {
        let value = format!(
            "{}.decode({bytes}, limits)",
            file.import_payload(contract.payload_of(message), false)
        );
        let mut parts: Vec<_> = channel.header.iter().map(|_| "header".into()).collect();
        parts.push(format!("message: {}", string(&message.item.name)));
        if contract.is_empty_message(message) {
            return vec![format!("{value};"), format!("return {};", object(parts))];
        }
        vec![format!("return {};", object(parts.into_iter().chain([format!("value: {value}")])))]
    };
    let mut body = Vec::new();
    if let Some(header) = &channel.header {
        let split = file.import("split");
        let reader = file.reader(FunctionTarget::Type(header.id));
        body.push(format!("const {{ header, payload }} = {split}(content, limits, {reader});"));
    }
    let Some((select, field)) = channel.select().zip(channel.select_field(contract)) else {
        return [body, frame(&channel.messages[0])].concat();
    };
    let id = format!("header{}", access(field, false));
    let cases = channel
        .messages
        .iter()
        .map(|it| case(&integer(it.id.unwrap_or(0), select.int), &frame(it)));
    body.push(block(&format!("switch ({id})"), &cases.collect::<Vec<_>>()));
    body.push(format!("throw {}({id});", file.import("unknownId")));
    body
}

fn write<'c>(file: &File<'_, 'c>, channel: &'c Channel) -> Vec<String> {
    let contract: &'c Checked = file.contract;
    let mut body = vec!["w.object(frame, \"\");".to_owned()];
    if channel.header.is_some() {
        let header = match default_header(file, channel) {
            Some(default) => format!("frame.header === undefined ? {default} : frame.header"),
            None => "frame.header".into(),
        };
        body.push(typed("header", "NonNullable<typeof frame.header>", &header));
        body.push("w.plainObject(header, \"header\");".into());
    }
    if channel.select().is_some() {
        // Copy the header's fields one by one in the generated code, since the spread `...header`
        // would miss a field that is an inherited getter.
        let field =
            |field| format!("{}: header{}", syntax::key(field, false), access(field, false));
        body.push(format!(
            "const rest = {};",
            object(contract.unselected_fields(channel).map(field))
        ));
    }
    let cases = channel.messages.iter().map(|message| {
        let mut body = Vec::new();
        if let Some(header) = &channel.header {
            let selected = channel.select().zip(channel.select_field(contract)).zip(message.id);
            let value = selected.map_or("header".into(), |((select, field), id)| {
                format!("{{ ...rest, {}: {} }}", syntax::key(field, false), integer(id, select.int))
            });
            body.push(format!(
                "{}(w, {value}, \"header\");",
                file.writer(FunctionTarget::Type(header.id))
            ));
        }
        let envelope = contract.payload_of(message).schema().and_then(|schema| schema.envelope);
        body.extend(envelope.map(|envelope| format!("w.format = {};", envelope.current)));
        if !contract.is_empty_message(message) {
            body.push(format!(
                "{}(w, frame.value, \"value\");",
                file.writer(FunctionTarget::of_payload(contract, message.payload))
            ));
        }
        case(&string(&message.item.name), &[body, vec!["return;".into()]].concat())
    });
    body.push("const { message } = frame;".into());
    body.push(block("switch (message)", &cases.collect::<Vec<_>>()));
    body.push("throw w.unknownVariant(NAME, message, \"message\");".into());
    body
}

fn functions(module: &mut Module<'_, '_>, channel: &Channel) {
    let [limits, bytes] =
        ["Limits", "Bytes"].map(|name| module.declarations.qualified("api", name));
    let [seal, write] = ["seal", "writeMessage"].map(|name| module.code.import(name));
    let about = "Writes a frame. It throws an `EncodeError` if the header or the message is \
                 invalid, and a `FrameError` if it is longer than `MAX_FRAME`.";
    module.function(
        about,
        "encode",
        &[required("frame", "Input")],
        &bytes,
        &[format!("return {seal}(layout, {write}(frame, write));")],
    );
    let about = "Adds the CRC and framing to an already encoded header and body. Only their length \
                 is checked.";
    module.function(
        about,
        "encodeContent",
        &[required("content", "Uint8Array")],
        &bytes,
        &[format!("return {seal}(layout, content);")],
    );
    if channel.is_a_stream() {
        let returns = module.declarations.qualified("api", "FrameReader<Frame>");
        let body =
            format!("return new {}(layout, limits, read);", module.code.import("StreamReader"));
        let about = "Returns a new frame reader. `limits` apply to each header and body.";
        module.function(about, "reader", &[optional("limits", &limits)], &returns, &[body]);
    } else {
        let [open, read] = ["open", "readContent"].map(|name| module.code.import(name));
        let about = "Reads one whole frame, such as a datagram, or throws a `FrameError`.";
        let body = format!("return {read}({open}(layout, bytes), limits, read);");
        module.function(
            about,
            "decode",
            &[required("bytes", "Uint8Array"), optional("limits", &limits)],
            "Frame",
            &[body],
        );
    }
}

fn json_functions(module: &mut Module<'_, '_>) {
    let about =
        "Writes a frame as a line of JSON, with no line end. It throws what `encode` throws.";
    let body = [
        "encode(frame);".into(),
        format!("return {}(frame, write, describe);", module.code.qualified("json", "toJson")),
    ];
    module.function(about, "toJson", &[required("frame", "Input")], "string", &body);
    let about =
        "Reads a frame from a line of JSON, as `capture` prints it, or throws a `JsonError`.";
    let limits = module.declarations.qualified("api", "Limits");
    let parameters = [required("text", "string"), optional("limits", &limits)];
    let from_json = module.code.qualified("frames", "frameFromJson");
    let body = [format!("return {from_json}(text, limits, read, encode, describe);")];
    module.function(about, "fromJson", &parameters, "Frame", &body);
}
