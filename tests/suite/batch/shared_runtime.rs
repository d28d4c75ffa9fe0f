//! Lets generated crates that have the same runtime depend on one copy, which is compiled once.
//!
//! Crates share only if their runtimes and their dependencies are equal, byte for byte. A crate
//! that lacks a part of the runtime or a dependency therefore still fails to build. The first crate
//! of each such group stays as it was generated, so the lints also see that runtime as a private
//! module.

use std::collections::BTreeMap;

use quote::ToTokens;
use syn::Item;

/// The text of each file of a crate, by its path.
pub type CrateFiles = BTreeMap<String, String>;

/// The submodules of the generated `runtime` module that a crate cannot share with others:
/// generated code adds inherent methods to their types, which Rust allows only in the defining
/// crate.
const KEPT_PARTS: [&str; 2] = ["info", "payload"];

/// Saves compile time by moving identical copies of the generated `runtime` module into a shared
/// crate. For each group of three or more `crates` with the same runtime and dependencies, adds
/// that shared crate and makes all but the first depend on it. Skips the crates that
/// [`keeps_its_runtime`] names.
pub fn share_runtimes(mut crates: Vec<(String, CrateFiles)>) -> Vec<(String, CrateFiles)> {
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    for (index, (name, files)) in crates.iter().enumerate() {
        // Generated code adds a service's methods to the runtime's client, which Rust allows only
        // in the defining crate.
        if !keeps_its_runtime(name) && !files.contains_key("src/services.rs") {
            let runtime = Vec::from_iter(files.iter().filter(|(path, _)| is_runtime(path)));
            groups.entry((runtime, after_package_table(files))).or_default().push(index);
        }
    }
    // With fewer than three crates, the shared copy would cost as much as it saves.
    let groups: Vec<_> = groups.into_values().filter(|group| group.len() >= 3).collect();
    for group in groups {
        let (first_name, first) = &crates[group[0]];
        let name = format!("runtime-of-{first_name}");
        let runtime = runtime_crate(&name, first);
        let module = reexporting_module(first);
        for &index in &group[1..] {
            depend_on(&name, &module, &mut crates[index].1);
        }
        crates.push((name, runtime));
    }
    crates
}

/// Whether the crate `name` keeps its own copy of the runtime. `empty-types`, `packed` and the
/// `random-…` crates are the likeliest to draw a warning about unused runtime code.
/// `manifold-6ff17af` must have exactly the API that a user would get.
fn keeps_its_runtime(name: &str) -> bool {
    matches!(name, "empty-types" | "packed" | "manifold-6ff17af") || name.starts_with("random-")
}

fn is_runtime(path: &str) -> bool {
    path == "src/runtime.rs" || path.starts_with("src/runtime/")
}

/// The features and dependencies in a crate's manifest.
fn after_package_table(files: &CrateFiles) -> &str {
    let manifest = &files["Cargo.toml"];
    &manifest[manifest.find("[lib]").unwrap()..]
}

/// A crate called `name` that exports the whole runtime of the crate `files`.
fn runtime_crate(name: &str, files: &CrateFiles) -> CrateFiles {
    let runtime = files.iter().filter(|(path, _)| is_runtime(path));
    let public = |text: &str| {
        text.replace("pub(crate)", "pub").replace("pub(in super::super::super)", "pub")
    };
    let mut runtime: CrateFiles =
        runtime.map(|(path, text)| (path.clone(), public(text))).collect();

    let root = syn::parse_file(&files["src/lib.rs"]).unwrap().items;
    let extern_crates = root.iter().filter(|item| matches!(item, Item::ExternCrate(_)));
    let extern_crates: String = extern_crates.map(|it| it.to_token_stream().to_string()).collect();
    // Making private items public raises warnings that no user would see.
    let lib = format!("#![no_std]\n#![allow(warnings)]\n{extern_crates}\npub mod runtime;\n");
    runtime.insert("src/lib.rs".into(), lib);

    let rest = after_package_table(files).replace("[lib]", "[lib]\ndoc = false\ndoctest = false");
    let manifest = format!("[package]\nname = {name:?}\nedition = \"2024\"\n\n{rest}");
    runtime.insert("Cargo.toml".into(), manifest);
    runtime
}

/// Returns a `runtime.rs` that re-exports the shared runtime. `files` is any crate of the group
/// that shares it.
///
/// It repeats the runtime's macros, because they are not exported.
fn reexporting_module(files: &CrateFiles) -> String {
    let mut module = "#![allow(unused_macros)]\npub use shared::runtime::*;\n".to_owned();
    module.extend(KEPT_PARTS.map(|part| format!("pub mod {part};\n")));
    for (_, text) in files.iter().filter(|(path, _)| is_runtime(path)) {
        let items = syn::parse_file(text).unwrap().items.into_iter();
        let macros = items.filter(|item| matches!(item, Item::Macro(it) if it.ident.is_some()));
        module.extend(macros.map(|item| format!("{}\n", item.to_token_stream())));
    }
    module
}

/// Replaces the runtime of the crate `files` with `module` and a dependency on the crate `runtime`.
fn depend_on(runtime: &str, module: &str, files: &mut CrateFiles) {
    let kept = KEPT_PARTS.map(|part| format!("src/runtime/{part}.rs"));
    files.retain(|path, _| !is_runtime(path) || kept.contains(path));
    files.insert("src/runtime.rs".into(), module.into());

    let mut manifest: toml::Table = files["Cargo.toml"].parse().unwrap();
    for (feature, enables) in manifest["features"].as_table_mut().unwrap() {
        enables.as_array_mut().unwrap().push(format!("shared/{feature}").into());
    }
    let dependency =
        format!("[dependencies.shared]\npackage = {runtime:?}\npath = \"../{runtime}\"");
    files.insert("Cargo.toml".into(), format!("{manifest}\n{dependency}\n"));
}
