//! Turning a plan into the files of an npm package.

mod channels;
mod file;
mod literal;
mod members;
mod module;
mod order;
mod payloads;
mod read;
mod root;
mod syntax;
mod types;
mod write;

use include_dir::{Dir, include_dir};

use self::file::{Codec, File};
use self::types::Side;
use super::lower::Plan;
use crate::backend::scripting::Package;
use crate::files::{Files, Sources};

static RUNTIME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/runtime/typescript");

const SOURCES: Sources =
    Sources { folder: "src", extensions: &["js", "ts"], roots: &["package.json"] };

pub fn emit(plan: &Plan) -> Files {
    let contract = &*plan.contract;
    let codec = Codec::new(plan);
    let mut out = Package::new(contract, "typescript", "//", SOURCES);
    out.add_runtime(contract, &RUNTIME, SOURCES.extensions, "src/runtime");
    root::emit(&codec, &mut out);
    types::emit(&codec, Side::Decoded, &mut out);
    types::emit(&codec, Side::Input, &mut out);
    payloads::emit(&codec, &mut out);
    channels::emit(&codec, &mut out);

    // Each of these has the functions that the files before it call.
    let kinds = [
        ("readers", &codec.readers, read::function as fn(&_, &_, &_) -> _),
        ("writers", &codec.writers, write::function),
        ("orders", &codec.orders, order::function),
        ("defaults", &codec.defaults, literal::function),
    ];
    for (name, functions, function) in kinds {
        let file = File::new(&codec, format!("codec/{name}.js"));
        let items = functions.write_all(|name, job| function(&file, name, job));
        if !items.is_empty() {
            file.finish(&items, &mut out);
        }
    }
    out.files
}
