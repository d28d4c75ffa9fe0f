//! Turning a plan into the files of a Python package.

mod annotations;
mod channels;
mod classes;
mod file;
mod inline;
mod literal;
mod order;
mod payloads;
mod read;
mod root;
mod syntax;
mod types;
mod write;

use include_dir::{Dir, include_dir};

use self::file::{Codec, File};
use super::lower::Plan;
use super::names;
use crate::backend::scripting::Package;
use crate::files::{Files, Sources};

static RUNTIME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/runtime/python");

const SOURCES: Sources =
    Sources { folder: "src", extensions: &["py"], roots: &["pyproject.toml", "py.typed"] };

pub fn emit(plan: &Plan) -> Files {
    let mut out = Package::new(&plan.contract, "python", "#", SOURCES);
    let codec = Codec::new(plan, names::module(&out.name));
    out.add_runtime(&plan.contract, &RUNTIME, SOURCES.extensions, &codec.path("_runtime"));
    root::emit(&codec, &mut out);
    payloads::emit(&codec, &mut out);
    channels::emit(&codec, &mut out);

    // Each of these has the functions that the files before it call.
    let kinds = [
        (
            "_readers",
            "Reading each type and collection.",
            &codec.readers,
            read::function as fn(&_, &_, &_) -> _,
        ),
        ("_writers", "Writing each type and collection.", &codec.writers, write::function),
        ("_orders", "What each key of a map or set is sorted by.", &codec.orders, order::function),
    ];
    for (name, about, functions, function) in kinds {
        let file = File::new(&codec, name.into());
        let items = functions.write_all(|name, job| function(&file, name, job));
        if !items.is_empty() {
            file.finish(&[about], &items, &mut out);
        }
    }
    types::emit(&codec, &mut out);
    out.files
}
