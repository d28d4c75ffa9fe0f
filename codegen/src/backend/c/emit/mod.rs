//! Writing the files of a C library.

mod api;
mod channels;
mod cmake;
mod comments;
mod context;
mod crc;
mod definitions;
mod dispatcher;
mod enum_tags;
mod enums;
mod frames;
mod functions;
mod integers;
mod key_order;
mod literal;
mod payloads;
mod places;
mod public_header;
mod read;
mod services;
mod syntax;
mod walk;
mod write;

use itertools::Itertools;

use self::api::Api;
use self::context::Context;
use super::c_type::CType;
use super::lower::Lowered;
use super::runtime::{self, Part};
use crate::backend::{header, reference};
use crate::contract::{Int, Service};
use crate::files::{Files, Sources};

const SOURCES: Sources =
    Sources { folders: &["include", "src"], extensions: &["c", "h"], roots: &["CMakeLists.txt"] };

pub fn emit(lowered: &Lowered) -> Files {
    let context = &Context::new(lowered);
    let header = header::lines(Some("postcard-contract generate --lang c"));
    let mut out = Output { context, header, files: Files::with_sources(SOURCES) };
    // The library has a depth limit but none on a message's length, so the page states neither.
    reference::emit(context.contract, None, &out.header, &mut out.files);

    let types = definitions::emit(context);
    let codecs = payloads::emit(context);
    let frames = channels_and_services(context);
    let parts = runtime_parts(context);
    for file in runtime::files(context.prefix).filter(|file| parts.contains(&file.part)) {
        out.add(&file.path, "//", &file.text);
    }
    let declarations = [codecs.declarations, frames.declarations].concat();
    let items = public_header::emit(context, types, declarations);
    out.add(&format!("include/{}.h", context.name("contract")), "//", &items.join("\n\n"));

    out.add_private_header(&parts, codecs.shared);
    out.add_source("decode", "Reading each type and payload.", codecs.decoders);
    out.add_source("encode", "Writing each type and payload.", codecs.encoders);
    out.add_source(
        "channels",
        "Reading and writing the frames of each channel and service.",
        frames.definitions,
    );
    if parts.contains(&Part::Keys) {
        out.add_source(
            "key_order",
            "The order of the keys of maps and sets.",
            key_order::emit(context),
        );
    }
    let data = public_header::default_data(context, |declaration, value| {
        format!("{declaration} = {value};")
    });
    out.add_source("defaults", "The constants that defaults point to.", data.unwrap_or_default());

    let sources =
        Vec::from_iter(out.files.iter().map(|(path, _)| path).filter(|it| it.ends_with(".c")));
    let cmake = cmake::emit(context, &sources);
    out.add("CMakeLists.txt", "#", &cmake);
    out.files
}

fn channels_and_services(context: &Context<'_>) -> Api {
    let contract = context.contract;
    let crcs = contract.all_channels().filter_map(|channel| channel.crc).unique_by(|crc| crc.name);
    let mut api =
        Api { definitions: crcs.map(|it| crc::define(context, it)).collect(), ..Api::default() };
    contract.generated_channels().for_each(|channel| channels::emit(context, channel, &mut api));
    contract.services.iter().for_each(|service| services::emit(context, service, &mut api));
    api
}

/// The parts of the runtime that the contract needs. Call this once the codecs are generated.
fn runtime_parts(context: &Context<'_>) -> Vec<Part> {
    let contract = context.contract;
    let mut all_types = context.memory.used_types.iter();
    let needs = [
        (Part::Codecs, true),
        (Part::Int128, all_types.any(|it| matches!(it, CType::Int(Int { bits: 128, .. })))),
        (Part::Keys, !context.keyed_entries.borrow().is_empty()),
        (Part::Frames, contract.has_frames()),
        (Part::PostcardRpc, contract.services.iter().any(Service::is_postcard_rpc)),
    ];
    needs.into_iter().filter_map(|(part, is_needed)| is_needed.then_some(part)).collect()
}

struct Output<'a, 'c> {
    context: &'a Context<'c>,
    header: [String; 2],
    files: Files,
}

impl Output<'_, '_> {
    /// Adds a file that has the generated header and then `text`. `comment` starts a line comment.
    fn add(&mut self, path: &str, comment: &str, text: &str) {
        self.files.insert(path, header::above(text, &self.header, comment));
    }

    /// Adds the source file `motor_<stem>.c`, unless it would have no `items`.
    fn add_source(&mut self, stem: &str, about: &str, items: Vec<String>) {
        if !items.is_empty() {
            let include = format!("#include \"{}.h\"", self.context.name("codecs"));
            let text = format!("// {about}\n\n{include}\n\n{}", items.join("\n\n"));
            self.add(&format!("src/{}.c", self.context.name(stem)), "//", &text);
        }
    }

    /// Adds the header that every generated source file includes. `shared` are the prototypes of the
    /// functions that one of those files calls in another.
    fn add_private_header(&mut self, parts: &[Part], shared: Vec<String>) {
        let context = self.context;
        let headers = parts.iter().flat_map(|part| match part {
            Part::Codecs => &["read_values", "write_values"][..],
            Part::Int128 => &["int128"],
            Part::Keys => &["keys"],
            Part::Frames => &["framing"],
            Part::PostcardRpc => &["rpc"],
        });
        let include = |stem: &str| format!("#include \"{}.h\"", context.name(stem));
        let guard = context.macro_name("CONTRACT_CODECS_H");
        let ids = context.keyed_entries.borrow().values().join(",\n");
        let ids = (!ids.is_empty()).then(|| {
            format!(
                "/// The numbers of the types of maps and sets.\n{};",
                syntax::block("enum", &[ids])
            )
        });
        let items = [
            "// What the generated sources share.".into(),
            format!("#ifndef {guard}\n#define {guard}"),
            headers.map(|stem| include(stem)).join("\n"),
            format!(
                "// This comes after the runtime, which turns off the warnings for what is deprecated.\n{}",
                include("contract")
            ),
        ];
        let text = items.into_iter().chain(ids).chain(shared).chain(["#endif".into()]).join("\n\n");
        self.add(&format!("src/{}.h", context.name("codecs")), "//", &text);
    }
}
