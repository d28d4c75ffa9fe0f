//! The Rust crate.
//!
//! Emitters name contract types in full (`crate::types::Node`), the file's own items through
//! `self::`, and the standard library and runtime briefly (`Vec`, `Reader`). [`paths`] then
//! shortens and imports what is safe in each file, so no emitter has to think about shadowing.

mod builders;
mod decode;
mod definition;
mod encode;
mod lints;
mod literal;
pub mod manifest;
pub mod names;
mod packed;
mod paths;
mod payloads;
mod pending;
mod print;
mod registries;
mod root;
mod runtime;
mod serde;
mod shapes;
mod types;
mod views;

use proc_macro2::{Ident, TokenStream};

use self::names::Namer;
use crate::contract::{Checked, TypeId};
use crate::files::Files;

pub fn emit(contract: &Checked, files: &mut Files) {
    let mut namer = Namer::default();
    let modules =
        contract.types.iter().map(|def| namer.claim(names::module_of_type(&def.item.name)));
    let mut out = Crate { contract, modules: modules.collect(), files };
    manifest::emit(&mut out);
    runtime::emit(&mut out);
    types::emit(&mut out);
    views::emit(&mut out);
    pending::emit(&mut out);
    payloads::emit(&mut out);
    registries::emit(&mut out);
    let has_builders = builders::emit(&mut out);
    root::emit(&mut out, has_builders);
}

/// The crate that is being written.
struct Crate<'a> {
    contract: &'a Checked,
    /// For each type, the name of its files.
    modules: Vec<Ident>,
    files: &'a mut Files,
}

impl Crate<'_> {
    fn module(&self, id: TypeId) -> Ident {
        self.modules[id.0].clone()
    }

    /// Adds a file after the header, which is written as `comment`s.
    fn text_file(&mut self, path: &str, comment: &str, text: &str) {
        let [first, second] = super::header(self.contract);
        self.files.insert(path, format!("{comment} {first}\n{comment} {second}\n\n{text}"));
    }

    /// Adds the file of the module at `path`, such as `types/node`.
    fn rust_file(&mut self, path: &str, tokens: TokenStream) {
        let mut file: syn::File = syn::parse2(tokens).expect("emitters write valid Rust");
        paths::shorten(&mut file, path);
        lints::allow_where_the_contract_decides(&mut file);
        self.text_file(&format!("src/{path}.rs"), "//", &print::print(file));
    }
}
