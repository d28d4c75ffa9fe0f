//! Writing the files of an npm package.

mod channels;
mod commonjs;
mod field_access;
mod file;
mod flags;
mod json;
mod literal;
mod manifest;
mod module;
mod payloads;
mod read;
mod root;
mod services;
mod sort_keys;
mod syntax;
mod types;
mod write;

use include_dir::{Dir, include_dir};

use self::file::{Context, File};
use self::types::TypeUse;
pub use self::types::{is_128_bits, primitive_type};
use super::lower::Lowered;
use crate::backend::scripting::Package;
use crate::files::{Files, Sources};

static RUNTIME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/runtime/typescript");

const SOURCES: Sources =
    Sources { folders: &["src"], extensions: &["js", "ts"], roots: &["package.json"] };

pub fn emit(lowered: &Lowered) -> Files {
    let contract = &*lowered.contract;
    let context = Context::new(lowered);
    let mut out = Package::new(contract, "typescript", "//", SOURCES);
    out.add_runtime(contract, &RUNTIME, SOURCES.extensions, "src/runtime");
    root::emit(&context, &mut out);
    types::emit(&context, TypeUse::Decoded, &mut out);
    types::emit(&context, TypeUse::Input, &mut out);
    payloads::emit(&context, &mut out);
    channels::emit(&context, &mut out);
    services::emit(&context, &mut out);

    // The order matters: generating one of these files can request more functions from the files
    // that follow it in this list.
    let kinds = [
        ("readers", &context.readers, read::function as fn(&_, &_, &_) -> _),
        ("shapes", &context.shapes, json::shape_function),
        ("forms", &context.forms, json::form_function),
        ("writers", &context.writers, write::function),
        ("orders", &context.orders, sort_keys::function),
        ("defaults", &context.defaults, literal::function),
    ];
    for (name, functions, function) in kinds {
        let file = File::new(&context, &format!("codec/{name}"));
        let items = functions.write_all(|name, target| function(&file, name, target));
        if !items.is_empty() {
            file.finish(&items, &mut out);
        }
    }
    commonjs::emit(&mut out);
    out.files
}
