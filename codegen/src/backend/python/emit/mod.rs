//! Writing the files of a Python package.

mod annotations;
mod channels;
mod classes;
mod deprecation;
mod docstring;
mod file;
mod inline;
mod json;
mod literal;
mod manifest;
mod payloads;
mod read;
mod read_values;
mod root;
mod services;
mod sort_keys;
mod syntax;
mod types;
mod write;
mod write_primitives;

use include_dir::{Dir, include_dir};

pub use self::annotations::primitive_type;
use self::file::{Context, File};
use super::lower::Lowered;
use super::names;
use crate::backend::scripting::Package;
use crate::files::{Files, Sources};

static RUNTIME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/runtime/python");

const REFERENCE: &str = "REFERENCE.md";

const READERS_DOC: &str = "Reading each type and collection.

Each function reads at `offset`, and returns the value and the offset after it. It reads a common \
case, such as a one-byte varint, straight from `data`. For any other case it calls the reader `r`, \
which makes every check.";

const SOURCES: Sources =
    Sources { folders: &["src"], extensions: &["py"], roots: &["pyproject.toml", "py.typed"] };

pub fn emit(lowered: &Lowered) -> Files {
    let mut out = Package::new(&lowered.contract, "python", "#", SOURCES);
    let context = Context::new(lowered, names::module(&out.name));
    out.add_runtime(&lowered.contract, &RUNTIME, SOURCES.extensions, &context.path("_runtime"));
    manifest::emit(&context, &mut out);
    root::emit(&context, &mut out);
    payloads::emit(&context, &mut out);
    channels::emit(&context, &mut out);
    services::emit(&context, &mut out);

    // The order matters: generating one of these modules can request more functions from the
    // modules that follow it in this list.
    let kinds = [
        ("_readers", READERS_DOC, &context.readers, read::function as fn(&_, &_, &_) -> _),
        (
            "_shapes",
            "The description of each type that the JSON functions use.",
            &context.shapes,
            json::shape_function,
        ),
        ("_forms", "The text forms that JSON may use.", &context.forms, json::form_function),
        ("_writers", "Writing each type and collection.", &context.writers, write::function),
        (
            "_orders",
            "The sort key of each type that is the key of a map or set.",
            &context.orders,
            sort_keys::function,
        ),
    ];
    for (name, about, functions, function) in kinds {
        let file = File::new(&context, name.into());
        let items = functions.write_all(|name, target| function(&file, name, target)).concat();
        if !items.is_empty() {
            file.finish(&[about], &items, &mut out);
        }
    }
    types::emit(&context, &mut out);
    // A wheel holds only what is in the package's folder.
    let page =
        out.files.iter().find(|(path, _)| *path == REFERENCE).map(|(_, page)| page.to_owned());
    out.files.insert(&context.path(REFERENCE), page.unwrap_or_default());
    out.files
}
