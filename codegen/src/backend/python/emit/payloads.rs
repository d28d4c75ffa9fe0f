//! Generating the Python module for each of the contract's payloads.

use super::annotations::Annotations;
use super::deprecation::{docs_of, marked};
use super::docstring::{docstring, documented};
use super::file::{Context, File};
use super::syntax::{self, TopLevel, string, tuple};
use crate::backend::payload_constants::payload_constants;
use crate::backend::python::names;
use crate::backend::scripting::{FunctionTarget, JsonSyntax, Package};
use crate::contract::{Class, Payload, Trailing};

pub fn emit(context: &Context<'_>, out: &mut Package) {
    for (position, payload) in context.lowered.contract.payloads.iter().enumerate() {
        let name = &payload.item.name;
        let file = &File::new(context, format!("payloads/{}", names::module(name)));
        let sites = tuple(payload.sites.iter().map(|site| string(&site.name)));
        let sites =
            format!("SITES: {} = {sites}", file.qualified("typing", "Final[tuple[str, ...]]"));
        let mut items = vec![
            documented(
                file.constant("NAME", string(name)),
                &["The payload's name in the contract."],
            ),
            documented(
                sites,
                &["The WIT function parameters and results (sites) that carry this payload."],
            ),
        ];
        let constants = payload_constants(payload).into_iter();
        items.extend(
            constants.map(|it| {
                documented(file.constant(&names::constant(it.name), it.value), &[it.doc])
            }),
        );
        items.extend(aliases(file, payload));
        let mut items: Vec<_> = items.into_iter().map(TopLevel::Statement).collect();
        let functions =
            functions(file, position, payload).into_iter().chain(json_functions(file, position));
        items.extend(functions.map(|it| marked(file, payload.item.deprecated.as_ref(), it)));
        let about =
            [vec![format!("The payload `{name}`.")], docs_of(file.contract, &payload.item, None)]
                .concat();
        file.finish(&about, &items, out);
    }
}

/// Returns the definition of a public Python function, with the docstring `about`.
pub fn public(
    about: &str,
    name: &str,
    parameters: &str,
    returns: &str,
    body: &[String],
) -> TopLevel {
    let body: Vec<_> = docstring(&[about]).into_iter().chain(body.iter().cloned()).collect();
    syntax::function(name, parameters, returns, &body)
}

pub fn limits_parameter(file: &File<'_, '_>) -> String {
    format!("limits: {} = {}", file.import("Limits"), file.runtime("DEFAULT_LIMITS"))
}

fn aliases(file: &File<'_, '_>, payload: &Payload) -> Vec<String> {
    let annotations = Annotations::new(file);
    let value = |annotation: &str, is_quoted| {
        documented(
            annotations.alias("Value", annotation, is_quoted),
            &["The type of this payload's messages."],
        )
    };
    match &payload.class {
        Class::Schema(schema) => {
            vec![value(&annotations.of_shape(&schema.shape), file.lowered.is_quoted(&schema.shape))]
        }
        Class::Packed(_) => {
            let record = annotations.alias(
                "Record",
                &file.qualified("types", &names::record_class(payload)),
                false,
            );
            vec![documented(record, &["One record."]), value("list[Record]", false)]
        }
        Class::Opaque { .. } => vec![value("bytes", false)],
    }
}

fn functions(file: &File<'_, '_>, position: usize, payload: &Payload) -> Vec<TopLevel> {
    let target = FunctionTarget::of_payload(file.contract, position);
    let schema = payload.schema();
    let ignores = schema.is_some_and(|schema| schema.trailing == Trailing::Ignore);
    let trailing = if ignores { ", ignores_trailing=True" } else { "" };
    let read = format!(
        "return {}(data, limits, {}{trailing})",
        file.runtime("decode"),
        file.reader(target.clone())
    );
    let write = |format: &str| {
        format!("return {}(value, {}{format})", file.runtime("encode"), file.writer(target.clone()))
    };
    let data = format!("data: {}", file.import("Buffer"));
    let input = format!("{data}, {}", limits_parameter(file));
    let is_envelope = schema.is_some_and(|it| it.envelope.is_some());

    let mut functions = vec![public(
        "Reads a whole message, or raises a `DecodeError`.",
        "decode",
        &input,
        "Value",
        &[read],
    )];
    let about = "Writes a message, or raises an `EncodeError` if `value` is not valid.";
    functions.push(public(
        about,
        "encode",
        "value: Value",
        "bytes",
        &[write(if is_envelope { ", FORMAT_VERSION" } else { "" })],
    ));
    if is_envelope {
        let about = "Returns a message's format number, even if `decode` would refuse it.";
        functions.push(public(
            about,
            "peek_version",
            &data,
            "int",
            &[format!("return {}(data)", file.runtime("peek_version"))],
        ));
        let about = "Like `decode`, but also returns the message's format number.";
        let body = ["return decode(data, limits), peek_version(data)".into()];
        functions.push(public(about, "decode_versioned", &input, "tuple[Value, int]", &body));
        let about = "Writes the format `version`, without the fields that it lacks.";
        let check = format!(
            "version = {}(version, OLDEST_FORMAT_VERSION, FORMAT_VERSION)",
            file.runtime("checked_format")
        );
        functions.push(public(
            about,
            "encode_at",
            "value: Value, version: int",
            "bytes",
            &[check, write(", version")],
        ));
    }
    functions
}

fn json_functions(file: &File<'_, '_>, position: usize) -> [TopLevel; 2] {
    let target = FunctionTarget::of_payload(file.contract, position);
    let shape = file.shape_function(target.clone());
    let about = "Writes a message as JSON, or raises an `EncodeError` if `value` is not valid.";
    let body = format!(
        "return {}(value, {}, {shape})",
        file.qualified("json", "to_json"),
        file.writer(target)
    );
    let to_json = public(about, "to_json", "value: Value", "str", &[body]);
    let about = "Reads a message from JSON, or raises a `JsonError`.";
    let body =
        format!("return {}(text, limits, decode, {shape})", file.qualified("json", "from_json"));
    let parameters = format!("text: str, {}", limits_parameter(file));
    [to_json, public(about, "from_json", &parameters, "Value", &[body])]
}
