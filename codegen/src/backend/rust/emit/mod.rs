//! The Rust crate, or module.
//!
//! Emitters name contract types in full (`crate::types::Node`), the file's own items through
//! `self::`, and the standard library and runtime briefly (`Vec`, `Reader`). [`paths`] then
//! shortens and imports what is safe in each file, so no emitter has to think about shadowing.

mod accessors;
mod adapters;
mod aliases;
mod assumptions;
mod bridges;
mod builders;
mod channels;
mod codec_adapters;
mod conditions;
mod constants;
mod data;
mod decode;
mod definition;
mod defmt;
mod doc;
mod encode;
mod from_str;
mod imports;
mod items;
mod lints;
mod literal;
mod manifest;
mod members;
mod module;
mod owning;
mod paths;
mod payloads;
mod pending;
mod print;
mod registries;
mod repr;
mod root;
mod runtime;
mod runtime_api;
mod runtime_source;
mod serde;
mod shapes;
mod syntax;
mod table_layout;
mod tables;
mod text;
mod types;
mod verbatim;
mod views;

use proc_macro2::{Ident, TokenStream};

use super::names;
use super::plan::Plan;
use crate::backend::{header, reference};
use crate::contract::TypeId;
use crate::files::{Files, Sources};

/// The crate, and its reference page.
pub fn emit(plan: &Plan) -> Files {
    let header = header::lines(plan.package.regen.as_deref());
    let folder = if plan.package.is_module { "" } else { "src" };
    let sources = Sources { folder, extensions: &["rs"], roots: &["Cargo.toml", "mod.rs"] };
    let mut out = Crate { plan, header, files: Files::with_sources(sources) };
    if !plan.package.is_module {
        manifest::emit(&mut out);
    }
    runtime::emit(&mut out);
    constants::emit(&mut out);
    types::emit(&mut out);
    if plan.has_views() {
        views::emit(&mut out);
    }
    bridges::emit(&mut out);
    data::emit(&mut out);
    pending::emit(&mut out);
    payloads::emit(&mut out);
    channels::emit(&mut out);
    registries::emit(&mut out);
    let has_builders = plan.has_builders && builders::emit(&mut out);
    root::emit(&mut out, has_builders);
    let limits = plan.runtime().default_limits();
    reference::emit(&plan.original, limits, &out.header, &mut out.files);
    out.files
}

/// The crate that is being written.
struct Crate<'p> {
    plan: &'p Plan,
    header: [String; 2],
    files: Files,
}

impl Crate<'_> {
    fn module(&self, id: TypeId) -> Ident {
        names::ident(&self.plan[id].module)
    }

    /// Adds a file after the header, which is written as `comment`s.
    fn text_file(&mut self, path: &str, comment: &str, text: &str) {
        let [first, second] = &self.header;
        self.files.insert(path, format!("{comment} {first}\n{comment} {second}\n\n{text}"));
    }

    /// Adds the file of the module at `path`, such as `types/node`.
    fn rust_file(&mut self, path: &str, tokens: TokenStream) {
        let mut file: syn::File = syn::parse2(tokens).expect("emitters write valid Rust");
        conditions::settle(&mut file, &self.plan.package.features);
        paths::shorten(&mut file, path);
        imports::sort(&mut file);
        lints::allow_where_the_contract_decides(&mut file);
        if self.plan.package.is_module {
            module::adapt(self.plan, &mut file, path);
        }
        verbatim::unwrap(&mut file);
        let crates = module::crate_declarations(self.plan, path, || file.clone());
        self.source_file(path, print::print(file) + &crates);
    }

    /// Adds the file of the module at `path`, given the `text` of a file of the runtime.
    fn runtime_file(&mut self, path: &str, text: String) {
        let parse = || syn::parse_file(&text).expect("this crate compiles the runtime's source");
        let crates = module::crate_declarations(self.plan, path, parse);
        self.source_file(path, text + &crates);
    }

    fn source_file(&mut self, path: &str, mut text: String) {
        let is_module = self.plan.package.is_module;
        if is_module && path == module::ROOT {
            text.insert_str(0, &manifest::as_comment(self.plan));
        }
        let folder = if is_module { "" } else { "src/" };
        self.text_file(&format!("{folder}{path}.rs"), "//", &text);
    }
}
