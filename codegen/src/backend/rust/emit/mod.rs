//! Writing the files of the generated Rust crate or module.
//!
//! Emitters name contract types in full (`crate::types::Node`), the file's own items through
//! `self::`, and the standard library and runtime by short names (`Vec`, `Reader`). [`short_paths`]
//! then shortens and imports what is safe in each file, so no emitter has to think about shadowing.

mod accessors;
mod aliases;
mod assumed_defaults;
mod builders;
mod cfg_conditions;
mod channels;
mod codec_adapters;
mod constants;
mod conversions;
mod data;
mod decode;
mod defmt;
mod doc;
mod encode;
mod field_syntax;
mod flags;
mod from_str;
mod import_order;
mod included;
mod into_owned;
mod lints;
mod literal;
mod manifest;
mod module_layout;
mod payloads;
mod pending;
mod print;
mod registries;
mod repr;
mod root;
mod runtime_api;
mod runtime_module;
mod runtime_source;
mod serde_adapters;
mod serde_attributes;
mod serde_tags;
mod services;
mod short_paths;
mod syntax;
mod table_macros;
mod table_printing;
mod text_forms;
mod type_context;
mod type_definition;
mod types;
mod verbatim;
mod views;

use proc_macro2::{Ident, TokenStream};

pub use self::accessors::signatures as accessor_signatures;
use super::plan::CratePlan;
use super::{deprecation, names};
use crate::backend::{header, reference};
use crate::contract::TypeId;
use crate::files::{Files, Sources};

/// Returns the files of the generated Rust crate or module, including REFERENCE.md.
pub fn emit(plan: &CratePlan) -> Files {
    let header = header::lines(plan.package.regen.as_deref());
    let folders = if plan.package.is_module { &[""] } else { &["src"] };
    let sources = Sources { folders, extensions: &["rs"], roots: &["Cargo.toml", "mod.rs"] };
    let mut out = CrateWriter { plan, header, files: Files::with_sources(sources) };
    if !plan.package.is_module {
        manifest::emit(&mut out);
    }
    runtime_module::emit(&mut out);
    constants::emit(&mut out);
    types::emit(&mut out);
    if plan.has_views() {
        views::emit(&mut out);
    }
    conversions::emit(&mut out);
    data::emit(&mut out);
    pending::emit(&mut out);
    payloads::emit(&mut out);
    channels::emit(&mut out);
    services::emit(&mut out);
    registries::emit(&mut out);
    included::emit(&mut out);
    let has_builders = plan.has_builders && builders::emit(&mut out);
    root::emit(&mut out, has_builders);
    let limits = plan.runtime().default_limits();
    reference::emit(&plan.original, limits, &out.header, &mut out.files);
    out.files
}

/// Collects the files of the generated crate or module.
struct CrateWriter<'p> {
    plan: &'p CratePlan,
    header: [String; 2],
    files: Files,
}

impl CrateWriter<'_> {
    fn module(&self, id: TypeId) -> Ident {
        names::ident(&self.plan[id].module)
    }

    /// Adds the file at `path`, with the generated-file header followed by `text`. `comment` is the
    /// file's line-comment prefix, such as `#`.
    fn text_file(&mut self, path: &str, comment: &str, text: &str) {
        let [first, second] = &self.header;
        self.files.insert(path, format!("{comment} {first}\n{comment} {second}\n\n{text}"));
    }

    /// Tidies and prints `tokens`, and adds them as the file of the module at `path`, such as
    /// `types/node`.
    fn rust_file(&mut self, path: &str, tokens: TokenStream) {
        let mut file: syn::File = syn::parse2(tokens).expect("emitters write valid Rust");
        cfg_conditions::simplify(&mut file, &self.plan.package.features);
        short_paths::shorten(&mut file, path);
        import_order::sort(&mut file);
        lints::allow_lints_caused_by_contract(&mut file);
        if self.plan.package.is_module {
            module_layout::adapt(self.plan, &mut file, path);
        }
        verbatim::unwrap(&mut file);
        let crates = module_layout::crate_declarations(self.plan, path, || file.clone());
        self.source_file(path, print::print(file) + &crates);
    }

    /// Adds a copy of one of the runtime's source files, whose content is `text`, as the module at
    /// `path`.
    fn runtime_file(&mut self, path: &str, text: String) {
        let parse = || syn::parse_file(&text).expect("this crate compiles the runtime's source");
        let crates = module_layout::crate_declarations(self.plan, path, parse);
        self.source_file(path, text + &crates);
    }

    fn source_file(&mut self, path: &str, mut text: String) {
        if self.plan.package.is_module && path == module_layout::ROOT {
            text.insert_str(0, &manifest::as_comment(self.plan));
        }
        self.text_file(&self.source_path(path), "//", &text);
    }

    /// Returns the path of the file of the module at `path`, from the output directory.
    fn source_path(&self, path: &str) -> String {
        let folder = if self.plan.package.is_module { "" } else { "src/" };
        format!("{folder}{path}.rs")
    }
}
