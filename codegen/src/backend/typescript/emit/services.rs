//! Generating the JavaScript module for each of the contract's services: a table of its calls and
//! topics, and a `Client` whose methods pass them to the runtime's `Session`.

use super::channels::add_layout;
use super::file::{Context, File};
use super::literal::default_of;
use super::module::Module;
use super::syntax::{self, access, block, doc, integer, is_bigint, item_doc, object, string};
use super::types::{TypeUse, Types};
use crate::backend::doc_text::{doc_paragraphs, method_paragraphs};
use crate::backend::scripting::{FunctionTarget, Package};
use crate::backend::typescript::names;
use crate::contract::{ChannelMessage, Header, Select, Service, ServiceMember};

pub fn emit(context: &Context<'_>, out: &mut Package) {
    for service in &context.contract.services {
        let mut module =
            Module::new(context, &format!("services/{}", names::file(&service.item.name)));
        module.export(
            &["The service's name in the contract."],
            format!("export const NAME = {};", string(&service.item.name)),
        );
        add_layout(&mut module, &service.channels.to_server);
        if let Some(header) = service.header() {
            module.define(header_codec(&module.code, service, header));
        }
        let members = Vec::from_iter(service.calls_and_topics());
        let entries = members.iter().map(|member| table_entry(&module.code, service, member));
        module.define(format!("const members = {};", object(entries)));
        module.define(client(&module, service, &members));
        let mut about = vec![format!("A client of the `{}` service.", service.item.name)];
        about.extend(doc_paragraphs(context.contract, &service.item, None));
        module.declare(&about, &declared_client(&module.declarations, &members));
        module.finish(out);
    }
}

fn table_entry(file: &File<'_, '_>, service: &Service, member: &ServiceMember<'_>) -> String {
    let select = service.channels.to_server.select();
    let part = |property: &str, message: &ChannelMessage, function: &str| {
        let key = message.key.map(|key| string(&key.to_string()));
        let id = key.or_else(|| Some(integer(message.id?, select?.int)));
        let payload = file.import_payload(file.contract.payload_of(message), false);
        let codec = format!("{function}: {payload}.{function}");
        let parts = id.map(|id| format!("id: {id}")).into_iter().chain([codec]);
        format!("{property}: {}", object(parts))
    };
    let parts = [
        Some(format!("name: {}", string(&member.item.name))),
        member.to_server().map(|message| part("toServer", message, "encode")),
        member.to_client().map(|message| part("toClient", message, "decode")),
    ];
    format!("{}: {}", names::method(member.item), object(parts.into_iter().flatten()))
}

/// Returns the definition of the constant `header`, with which the runtime reads and writes the id
/// and the sequence number in a service's own header.
fn header_codec<'c>(file: &File<'_, 'c>, service: &Service, header: &'c Header) -> String {
    let fields = &header.fields(file.contract).list;
    let mut parameters = Vec::new();
    let mut written: Vec<_> = fields.iter().map(|_| None).collect();
    let mut read = Vec::new();
    let mut parts = Vec::new();
    if let Some(Select { position, .. }) = header.select {
        parameters.push("id");
        written[position] = Some("id");
        read.push(format!("id: fields{}", access(&fields[position], false)));
    }
    if let Some(Select { position, int, .. }) = service.sequence {
        let field = format!("fields{}", access(&fields[position], false));
        let (to_field, from_field) = match is_bigint(int) {
            true => ("BigInt(sequence)", format!("Number({field})")),
            false => ("sequence", field),
        };
        parameters.push("sequence");
        written[position] = Some(to_field);
        read.push(format!("sequence: {from_field}"));
        parts.extend(service.last_sequence().map(|number| format!("maxSequence: {number}")));
        parts.extend(int.nonzero.then(|| "topicSequence: 1".into()));
    }

    let target = FunctionTarget::Type(header.id);
    let reading = format!("{}(r, \"\");", file.reader(target.clone()));
    let keep = if read.is_empty() { "" } else { "const fields = " };
    parts
        .push(block("read(r)", &[format!("{keep}{reading}"), format!("return {};", object(read))]));

    let values = fields.iter().zip(written).map(|(field, value)| {
        let value = value.map(String::from).or_else(|| default_of(file, field));
        value.expect("`check` requires a default for each other field")
    });
    let value = syntax::construct(None, header.fields(file.contract), values.collect());
    let head = match parameters.is_empty() {
        true => "write(w)".into(),
        false => format!("write(w, {{ {} }})", parameters.join(", ")),
    };
    parts.push(block(&head, &[format!("{}(w, {value}, \"header\");", file.writer(target))]));

    let id_type = match header.select {
        Some(select) if is_bigint(select.int) => "bigint",
        Some(_) => "number",
        None => "undefined",
    };
    syntax::typed("header", &format!("{}<{id_type}>", file.import("Header")), &object(parts))
}

fn client(module: &Module<'_, '_>, service: &Service, members: &[ServiceMember<'_>]) -> String {
    let file = &module.code;
    let protocol = match service.header() {
        _ if service.is_postcard_rpc() => {
            format!("{}(layout, members)", file.import("PostcardRpc"))
        }
        Some(_) => format!("{}(layout, members, header)", file.import("OwnHeader")),
        None => format!("{}(layout, members)", file.import("OwnHeader")),
    };
    let [transport, options] =
        ["Transport", "ClientOptions"].map(|it| file.qualified("clients", it));
    let session = format!("new {}(new {protocol}, transport, options)", file.import("Session"));
    let own = [
        "#session;".into(),
        format!(
            "/**\n * @param {{{transport}}} transport\n * @param {{{options}}} [options]\n */\n{}",
            block("constructor(transport, options)", &[format!("this.#session = {session};")])
        ),
        block("get badFrames()", &["return this.#session.badFrames;".into()]),
        block("close()", &["return this.#session.close();".into()]),
    ];
    let methods = members.iter().map(|member| {
        let name = names::method(member.item);
        let (parameters, arguments) = match member.to_server() {
            None => ("options", "options"),
            Some(message) if file.contract.is_empty_message(message) => {
                ("options", "null, options")
            }
            Some(_) => ("value, options", "value, options"),
        };
        let verb = match (member.to_server(), member.to_client()) {
            (Some(_), Some(_)) => "call",
            (Some(_), None) => "publish",
            (None, _) => "subscribe",
        };
        let body = format!("return this.#session.{verb}(members.{name}, {arguments});");
        let signature = format!("{}[{}]", module.own("Client"), string(&name));
        format!(
            "/** @type {{{signature}}} */\n{}",
            block(&format!("{name}({parameters})"), &[body])
        )
    });
    block("export class Client", &[Vec::from_iter(own.into_iter().chain(methods)).join("\n\n")])
}

fn declared_client(file: &File<'_, '_>, members: &[ServiceMember<'_>]) -> String {
    let contract = file.contract;
    let public = |name| file.qualified("clients", name);
    let own = [
        (
            "Starts to read from `transport`, which the client then owns.",
            format!(
                "constructor(transport: {}, options?: {});",
                public("Transport"),
                public("ClientOptions")
            ),
        ),
        (
            "The number of received frames that were damaged, or had an unknown id or key.",
            "readonly badFrames: number;".into(),
        ),
        (
            "Rejects every call with a `LinkClosedError`, ends the subscriptions, and closes the \
            transport.\nResolves when its streams are unlocked.",
            "close(): Promise<void>;".into(),
        ),
    ];
    let own = own.into_iter().map(|(about, item)| doc(&[about]) + &item);
    let methods = members.iter().map(|member| {
        let type_of =
            |message, type_use| Types { file, type_use }.of_shape(contract.shape_of(message));
        let sent = member.to_server().filter(|message| !contract.is_empty_message(message));
        let value = sent.map(|message| format!("value: {}, ", type_of(message, TypeUse::Input)));
        let received = member.to_client().map(|message| type_of(message, TypeUse::Decoded));
        let (options, returns) = match (member.to_server(), received) {
            (None, Some(each)) => {
                ("SubscribeOptions", format!("{}<{each}>", public("Subscription")))
            }
            (_, Some(response)) => ("CallOptions", format!("Promise<{response}>")),
            (_, None) => ("CallOptions", "Promise<void>".into()),
        };
        format!(
            "{}{}({}options?: {}): {returns};",
            item_doc(member.item, &method_paragraphs(contract, member)),
            names::method(member.item),
            value.unwrap_or_default(),
            public(options)
        )
    });
    block("export class Client", &[Vec::from_iter(own.chain(methods)).join("\n")])
}
