//! Generating the JavaScript module for each of the contract's payloads.

use super::file::Context;
use super::module::{Module, optional, required};
use super::syntax::{array, block, string};
use super::types::{TypeUse, Types};
use crate::backend::payload_constants::payload_constants;
use crate::backend::scripting::{FunctionTarget, JsonSyntax, Package};
use crate::backend::typescript::names;
use crate::contract::{Class, Payload, Trailing};

pub fn emit(context: &Context<'_>, out: &mut Package) {
    for (position, payload) in context.contract.payloads.iter().enumerate() {
        let mut module =
            Module::new(context, &format!("payloads/{}", names::file(&payload.item.name)));
        module.deprecated = payload.item.deprecated.as_deref();
        constants(&mut module, payload);
        types(&mut module, payload);
        functions(&mut module, position, payload);
        json_functions(&mut module, position);
        module.finish(out);
    }
}

fn constants(module: &mut Module<'_, '_>, payload: &Payload) {
    module.export(
        &["The payload's name in the contract."],
        format!("export const NAME = {};", string(&payload.item.name)),
    );
    module.declare(
        &["The WIT function parameters and results (sites) that carry this payload."],
        "export const SITES: readonly string[];",
    );
    let sites = array(payload.sites.iter().map(|site| string(&site.name)));
    module.define(format!(
        "/** @type {{typeof {}}} */\nexport const SITES = {sites};",
        module.own("SITES")
    ));
    for constant in payload_constants(payload) {
        let name = names::constant(constant.name);
        module.export(&[constant.doc], format!("export const {name} = {};", constant.value));
    }
}

fn types(module: &mut Module<'_, '_>, payload: &Payload) {
    let [decoded, input] = [TypeUse::Decoded, TypeUse::Input]
        .map(|type_use| Types { file: &module.declarations, type_use });
    let (value, input) = match &payload.class {
        Class::Schema(schema) => (decoded.of_shape(&schema.shape), input.of_shape(&schema.shape)),
        Class::Packed(fields) => {
            let record = block("export interface Record", &decoded.properties(None, fields));
            let records = block("", &input.properties(None, fields));
            module.declare(&["One record."], &record);
            ("Record[]".into(), format!("{}[]", records.trim_start()))
        }
        Class::Opaque { .. } => (decoded.bytes(), input.bytes()),
    };
    module.declare(&["What `decode` returns."], &format!("export type Value = {value};"));
    module.declare(&["What `encode` takes."], &format!("export type Input = {input};"));
}

fn functions(module: &mut Module<'_, '_>, position: usize, payload: &Payload) {
    let code = &module.code;
    let schema = payload.schema();
    let target = FunctionTarget::of_payload(code.contract, position);
    let reader = code.reader(target.clone());
    let writer = code.writer(target);
    let trailing = schema.map_or(Trailing::Refuse, |schema| schema.trailing);
    let read = format!("{}(bytes, limits, {reader}, \"{trailing}\")", code.import("readMessage"));
    let write = format!("{}(value, {writer}", code.import("writeMessage"));
    let [limits, bytes] =
        ["Limits", "Bytes"].map(|name| module.declarations.qualified("api", name));
    let input = [required("bytes", "Uint8Array"), optional("limits", &limits)];
    let envelope = schema.and_then(|it| it.envelope);

    let about = "Reads a whole message, or throws a `DecodeError`.";
    module.function(about, "decode", &input, "Value", &[format!("return {read};")]);
    let format = if envelope.is_some() { ", FORMAT_VERSION" } else { "" };
    let about = "Writes a message, or throws an `EncodeError` if `value` does not fit its shape.";
    module.function(
        about,
        "encode",
        &[required("value", "Input")],
        &bytes,
        &[format!("return {write}{format});")],
    );

    if envelope.is_none() {
        return;
    }
    let [peek, checked] = ["readVersion", "checkedFormat"].map(|name| module.code.import(name));
    let about = "Returns a message's format number, even if `decode` would refuse it.";
    module.function(
        about,
        "peekVersion",
        &input[..1],
        "number",
        &[format!("return {peek}(bytes);")],
    );
    let body = format!("return {{ value: decode(bytes, limits), version: {peek}(bytes) }};");
    let about = "Like `decode`, but also returns the message's format number.";
    module.function(about, "decodeVersioned", &input, "{ value: Value; version: number }", &[body]);
    let body = [
        format!("const format = {checked}(version, OLDEST_FORMAT_VERSION, FORMAT_VERSION);"),
        format!("return {write}, format);"),
    ];
    let about = "Writes the format `version`, without the fields that it lacks.";
    module.function(
        about,
        "encodeAt",
        &[required("value", "Input"), required("version", "number")],
        &bytes,
        &body,
    );
}

fn json_functions(module: &mut Module<'_, '_>, position: usize) {
    let code = &module.code;
    let target = FunctionTarget::of_payload(code.contract, position);
    let shape = code.shape_function(target.clone());
    let to_json =
        format!("{}(value, {}, {shape})", code.qualified("json", "toJson"), code.writer(target));
    let from_json =
        format!("{}(text, limits, decode, {shape})", code.qualified("json", "fromJson"));
    let limits = module.declarations.qualified("api", "Limits");

    let about =
        "Writes a message as JSON, or throws an `EncodeError` if `value` does not fit its shape.";
    let parameters = [required("value", "Input")];
    module.function(about, "toJson", &parameters, "string", &[format!("return {to_json};")]);
    let about = "Reads a message from JSON, or throws a `JsonError`.";
    let parameters = [required("text", "string"), optional("limits", &limits)];
    module.function(about, "fromJson", &parameters, "Value", &[format!("return {from_json};")]);
}
