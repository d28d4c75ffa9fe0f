//! Generating the Python package's `__init__` modules and its constants.

use super::docstring::{docstring, documented};
use super::file::{Context, File};
use super::syntax::{LAYOUT, list, string};
use crate::backend::doc_text::{FINGERPRINT_DOC, doc_paragraphs};
use crate::backend::python::names;
use crate::backend::scripting::Package;
use crate::contract::Item;

/// The names from the runtime that the package's `__init__.py` exports.
const EXPORTS: [&str; 9] = [
    "DecodeError",
    "EncodeError",
    "Err",
    "FrameError",
    "JsonError",
    "Limits",
    "Ok",
    "Pending",
    "Some",
];

/// The names that `__init__.py` also exports if the contract has a service.
const SERVICE_EXPORTS: [&str; 7] = [
    "AsyncPacketTransport",
    "AsyncSubscription",
    "CallError",
    "LinkClosedError",
    "PacketTransport",
    "Subscription",
    "UsbTransport",
];

pub fn emit(context: &Context<'_>, out: &mut Package) {
    let contract = &context.lowered.contract;

    out.add(&context.path("py.typed"), "");

    let mut modules = vec!["payloads".into(), "types".into()];
    identity(context, out);
    let mut imports = vec![
        ("._identity", vec!["FINGERPRINT".into(), "VERSION".into()]),
        ("._runtime", EXPORTS.map(String::from).into()),
    ];
    folder(context, "payloads", contract.payloads.iter().map(|it| &it.item), out);
    if contract.generated_channels().next().is_some() {
        folder(context, "channels", contract.generated_channels().map(|it| &it.item), out);
        modules.push("channels".into());
        imports.push(("._runtime.frames", vec!["FrameReader".into()]));
    }
    if !contract.services.is_empty() {
        folder(context, "services", contract.services.iter().map(|it| &it.item), out);
        modules.push("services".into());
        imports.push(("._runtime.services", SERVICE_EXPORTS.map(String::from).into()));
    }
    if !contract.constants.is_empty() {
        let file = File::new(context, "constants".into());
        let items = contract
            .constants
            .iter()
            .map(|it| file.constant(&names::constant(&it.item.name), it.value).into());
        file.finish(&["The contract's constants."], &items.collect::<Vec<_>>(), out);
        modules.push("constants".into());
    }
    imports.insert(0, (".", modules));
    let about =
        [vec![format!("{}.", out.description)], doc_paragraphs(contract, &contract.item, None)]
            .concat();
    out.add(&context.path("__init__.py"), &exporting(&about, imports));
}

fn identity(context: &Context<'_>, out: &mut Package) {
    let file = File::new(context, "_identity".into());
    let version = file.constant("VERSION", string(&file.contract.version.to_string()));
    let fingerprint =
        file.constant("FINGERPRINT", format!("{:#018X}", file.contract.fingerprint()));
    let items = [
        documented(version, &["The contract's version."]).into(),
        documented(fingerprint, &[FINGERPRINT_DOC]).into(),
    ];
    file.finish(&["The contract's version and fingerprint."], &items, out);
}

fn folder<'c>(
    context: &Context<'_>,
    name: &str,
    items: impl Iterator<Item = &'c Item>,
    out: &mut Package,
) {
    let modules = items.map(|item| names::module(&item.name)).collect();
    let about = [format!("A module for each of the contract's {name}.")];
    out.add(
        &context.path(&format!("{name}/__init__.py")),
        &exporting(&about, vec![(".", modules)]),
    );
}

/// Returns the source of a Python module that re-exports `imports`, each a module and the names to
/// import from it. `about` is its docstring.
fn exporting(about: &[String], imports: Vec<(&str, Vec<String>)>) -> String {
    let mut statements = Vec::new();
    let mut all = Vec::new();
    for (module, mut names) in imports.into_iter().filter(|(_, names)| !names.is_empty()) {
        names.sort_by_cached_key(|name| natural_order(name));
        // A comma after the last name makes formatters keep one name on each line.
        let lines: Vec<_> = names.iter().map(|name| format!("{name},")).collect();
        statements.push(LAYOUT.under(&format!("from {module} import ("), &lines) + "\n)");
        all.extend(names);
    }
    // Linters put constants first.
    let is_constant = |name: &str| !name.contains(|c: char| c.is_ascii_lowercase());
    all.sort_by_cached_key(|name| (!is_constant(name), natural_order(name)));
    let all = (!all.is_empty())
        .then(|| format!("__all__ = {}", list(all.iter().map(|name| string(name)))));
    let parts = docstring(about).into_iter().chain([statements.join("\n")]).chain(all);
    parts.collect::<Vec<_>>().join("\n\n")
}

/// The key by which linters sort imported names: a run of digits compares as a number, unless it
/// starts with a zero.
fn natural_order(name: &str) -> Vec<(u8, usize, Vec<u8>)> {
    let runs =
        name.as_bytes().chunk_by(|left, right| left.is_ascii_digit() && right.is_ascii_digit());
    let key = |run: &[u8]| match run[0] {
        b'1'..=b'9' => (b'1', run.len(), run.to_vec()),
        first => (first, 0, run.to_vec()),
    };
    runs.map(key).collect()
}
