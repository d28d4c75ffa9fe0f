//! Generating each payload's type, constants and public functions.

use std::collections::HashSet;

use super::api::{Api, ArenaUse, Function, input_parameters, with_output_parameters};
use super::comments::documented;
use super::context::Context;
use super::read::Readers;
use super::syntax::{Place, block};
use super::walk::Walk;
use super::write::Writers;
use crate::backend::c::c_type::CType;
use crate::backend::markdown;
use crate::backend::payload_constants::payload_constants;
use crate::codec_plan::ShapePlan;
use crate::contract::{Class, Envelope, Payload, Trailing};

pub struct Codecs {
    /// The payloads' part of the public header.
    pub declarations: Vec<String>,
    /// The items of the source file that reads.
    pub decoders: Vec<String>,
    /// The items of the source file that writes.
    pub encoders: Vec<String>,
    /// The prototypes of the functions in those files that channels and services call.
    pub shared: Vec<String>,
}

pub fn emit(context: &Context<'_>) -> Codecs {
    let contract = context.contract;
    let readers = Readers::new(context);
    let writers = Writers::new(context);
    let mut api = Api::default();
    let mut decoders = Vec::new();
    let mut shared = Vec::new();
    let messages = contract.all_channels().flat_map(|channel| &channel.messages);
    let in_frames = HashSet::<usize>::from_iter(messages.map(|message| message.payload));
    for (position, payload) in contract.payloads.iter().enumerate() {
        let emitter =
            PayloadEmitter { context, payload, c_type: context.memory.type_of_payload(position) };
        let attribute = context.deprecation(&payload.item);
        api.heading("payload", &payload.item);
        emitter.add_type_and_constants(&mut api);
        let envelope = payload.schema().and_then(|schema| schema.envelope);
        for function in
            [emitter.decode(&readers)].into_iter().chain(envelope.map(|_| emitter.peek_format()))
        {
            api.declarations.push(function.declaration(&attribute));
            decoders.push(function.definition());
        }

        let mut write = writers.signature(&emitter.name("write"), &emitter.c_type);
        if in_frames.contains(&position) {
            shared.push(format!("{write};"));
        } else {
            write = format!("static {write}");
        }
        api.definitions.push(block(&write, &emitter.write(&writers)));
        api.add(&emitter.encode(None), &attribute);
        envelope.into_iter().for_each(|it| api.add(&emitter.encode(Some(it)), &attribute));
    }
    let mut seen = HashSet::new();
    for id in contract.headers().map(|header| header.id).filter(|id| seen.insert(*id)) {
        shared.push(readers.signature(&readers.functions().of_type(id), &CType::Named(id)) + ";");
        shared.push(writers.signature(&writers.functions().of_type(id), &CType::Named(id)) + ";");
    }
    Codecs {
        declarations: api.declarations,
        decoders: [readers.finish(), decoders].concat(),
        encoders: [writers.finish(), api.definitions].concat(),
        shared,
    }
}

struct PayloadEmitter<'a, 'c> {
    context: &'a Context<'c>,
    payload: &'c Payload,
    c_type: CType,
}

impl<'c> PayloadEmitter<'_, 'c> {
    fn name(&self, suffix: &str) -> String {
        self.context.prefix.within(&self.payload.item, suffix)
    }

    fn add_type_and_constants(&self, api: &mut Api) {
        let context = self.context;
        let item = &self.payload.item;
        let mut paragraphs = context.paragraphs(item, None);
        if let Class::Opaque { described_by: Some(source) } = &self.payload.class {
            paragraphs.push(format!("Its bytes are described by: {}", markdown::text(source)));
        }
        let declaration = context.declare(&self.c_type, &self.name("t"));
        api.declarations.push(documented(
            &paragraphs,
            &format!("typedef {declaration}{};", context.deprecation(item)),
        ));
        let schema = self.payload.schema();
        if let Some(length) =
            schema.and_then(|it| context.contract.max_wire_len_in_any_format(&it.shape))
        {
            let name = context.prefix.macro_within(item, "MAX_ENCODED_LEN");
            api.add_macro("The maximum length of an encoded message, in bytes.", &name, length);
        }
        for constant in payload_constants(self.payload) {
            api.add_macro(
                constant.doc,
                &context.prefix.macro_within(item, constant.name),
                constant.value,
            );
        }
    }

    /// Returns the statements that declare `reader`, and start it on the input parameters.
    fn start_reader(&self, arena: ArenaUse) -> Vec<String> {
        let reader = self.context.name("reader");
        vec![
            format!("{reader} state;"),
            format!("{reader} *reader = &state;"),
            self.context
                .statement("reader_start", &[&"reader", &"bytes", &"length", &arena.pointer()]),
        ]
    }

    fn decode(&self, readers: &Readers<'_, 'c>) -> Function {
        let context = self.context;
        let arena = ArenaUse(context.memory.payload_needs_arena(self.payload));
        let (read, trailing) = match &self.payload.class {
            Class::Schema(schema) => {
                let plan = ShapePlan::new(context.contract, &schema.shape);
                (
                    readers.value(&plan, &(self.c_type.clone(), Place::behind("value"))),
                    schema.trailing,
                )
            }
            Class::Packed(fields) => (readers.records(fields, &self.c_type), Trailing::Refuse),
            Class::Opaque { .. } => (
                vec!["value->data = bytes;".into(), "value->length = length;".into()],
                Trailing::Ignore,
            ),
        };
        let finish = if trailing == Trailing::Refuse { "reader_result" } else { "reader_status" };
        let finish = format!("return {}", context.statement(finish, &[&"reader"]));
        let value = [format!("{} *value", self.name("t"))];
        Function {
            doc: format!("Reads a whole message into `value`.{}", arena.doc()),
            result: context.name("status"),
            name: self.name(&arena.name("decode")),
            parameters: arena.parameters(context, &input_parameters(), &value),
            body: [self.start_reader(arena), read, vec![finish]].concat(),
        }
    }

    fn peek_format(&self) -> Function {
        let context = self.context;
        let read = format!("*format = {}", context.statement("read_u16", &[&"reader"]));
        let finish = format!("return {}", context.statement("reader_status", &[&"reader"]));
        Function {
            doc: "Reads only the format number that a message starts with, even if it is not supported.".into(),
            result: context.name("status"),
            name: self.name("peek_format"),
            parameters: [input_parameters(), vec!["uint16_t *format".into()]].concat(),
            body: [self.start_reader(ArenaUse(false)), vec![read, finish]].concat(),
        }
    }

    /// Returns the body of the function that writes the payload with a writer that it is given.
    fn write(&self, writers: &Writers<'_, 'c>) -> Vec<String> {
        match &self.payload.class {
            Class::Schema(schema) => {
                let plan = ShapePlan::new(self.context.contract, &schema.shape);
                writers.value(&plan, &(self.c_type.clone(), Place::behind("value")))
            }
            Class::Packed(fields) => writers.records(fields, &self.c_type),
            Class::Opaque { .. } => writers.opaque(&self.c_type),
        }
    }

    /// Returns `encode`, or with the formats of an envelope, `encode_at`.
    fn encode(&self, formats: Option<Envelope>) -> Function {
        let context = self.context;
        let mut body = context.start_writer();
        body.extend(formats.map(|Envelope { oldest, current }| {
            context.statement("writer_set_format", &[&"&writer", &"format", &oldest, &current])
        }));
        body.push(format!("{}(&writer, value);", self.name("write")));
        body.push(format!(
            "return {}",
            context.statement("writer_result", &[&"&writer", &"written"])
        ));
        let value = format!("const {} *value", self.name("t"));
        let format = formats.map(|_| "uint16_t format".into());
        let (suffix, doc) = match formats {
            None => ("encode", "Writes `value` to `out`, and its length to `written`."),
            Some(_) => (
                "encode_at",
                "Writes `value` in `format`, for a peer that does not support a newer format.",
            ),
        };
        Function {
            doc: doc.into(),
            result: context.name("status"),
            name: self.name(suffix),
            parameters: with_output_parameters([value].into_iter().chain(format)),
            body,
        }
    }
}
