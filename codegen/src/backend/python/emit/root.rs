//! Generating the Python package's `pyproject.toml`, its `__init__` modules, and its constants.

use semver::Version;
use toml::toml;

use super::docstring::docstring;
use super::file::{Context, File};
use super::syntax::{LAYOUT, list, string};
use crate::backend::python::names;
use crate::backend::scripting::{Package, doc_paragraphs};
use crate::contract::Item;

/// The names from the runtime that the package's `__init__.py` exports.
const EXPORTS: [&str; 8] =
    ["DecodeError", "EncodeError", "Err", "FrameError", "Limits", "Ok", "Pending", "Some"];

pub fn emit(context: &Context<'_>, out: &mut Package) {
    let contract = &context.lowered.contract;
    manifest(context, out);
    out.add(&context.path("py.typed"), "");

    let mut modules = vec!["payloads".into(), "types".into()];
    let mut imports = vec![("._runtime", EXPORTS.map(String::from).into())];
    folder(context, "payloads", contract.payloads.iter().map(|it| &it.item), out);
    if !contract.channels.is_empty() {
        folder(context, "channels", contract.channels.iter().map(|it| &it.item), out);
        modules.push("channels".into());
        imports.push(("._runtime.frames", vec!["FrameReader".into()]));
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
    all.sort_by_cached_key(|name| natural_order(name));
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

/// Adds `pyproject.toml`. The build backend is Flit, which leaves no files behind in the package's
/// directory.
fn manifest(context: &Context<'_>, out: &mut Package) {
    let manifest = toml! {
        [project]
        name = (out.name.as_str())
        version = (pep_440(&context.lowered.contract.version))
        description = (out.description.as_str())
        requires-python = ">=3.10"

        [build-system]
        requires = ["flit_core>=3.4,<5"]
        build-backend = "flit_core.buildapi"

        [tool.flit.module]
        name = (context.package.as_str())

        // Turn off Ruff's rules against the names `l`, `I` and `O`, since a contract may use those
        // names.
        [tool.ruff.lint]
        ignore = ["E741", "E742"]
    };
    out.add("pyproject.toml", &manifest.to_string());
}

/// Converts a version to PEP 440. `alpha`, `beta` and `rc` pre-releases map directly. Any other
/// becomes `.dev0`, with its text as the local label.
fn pep_440(version: &Version) -> String {
    let pre = version.pre.to_lowercase();
    let release = format!("{}.{}.{}", version.major, version.minor, version.patch);
    let kind = pre.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = Some(&pre[kind.len()..]).filter(|it| !it.is_empty()).unwrap_or("0");
    let (suffix, label) = match kind.strip_suffix(['.', '-']).unwrap_or(kind) {
        _ if pre.is_empty() => (String::new(), ""),
        "alpha" => (format!("a{number}"), ""),
        "beta" => (format!("b{number}"), ""),
        "rc" => (format!("rc{number}"), ""),
        _ => (".dev0".into(), pre.as_str()),
    };
    let words = [label, version.build.as_str()].into_iter().flat_map(|it| it.split(['.', '-']));
    let local = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(".").to_lowercase();
    format!("{release}{suffix}{}{local}", if local.is_empty() { "" } else { "+" })
}

#[cfg(test)]
mod tests {
    use super::pep_440;

    #[test]
    fn every_version_has_a_python_form() {
        let pairs = [
            ("1.2.3", "1.2.3"),
            ("1.0.0-alpha", "1.0.0a0"),
            ("1.0.0-beta.2", "1.0.0b2"),
            ("1.0.0-RC1+Build-7", "1.0.0rc1+build.7"),
            ("1.0.0-nightly.5", "1.0.0.dev0+nightly.5"),
            ("1.0.0-7", "1.0.0.dev0+7"),
            ("1.0.0--", "1.0.0.dev0"),
        ];
        for (semantic, python) in pairs {
            assert_eq!(pep_440(&semantic.parse().unwrap()), python);
        }
    }
}
