//! Writing the workspace: the generated crates, and the packages that test them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use postcard_contract::Contract;
use serde_json::{Value, json};

use super::oracle::{self, Coverage};
use super::{contracts, frames, judges};
use crate::stress::{Message, StressCase, stress_cases};
use crate::support::{
    Sandbox, data, fixture, has_heap, last_release, manifold_with_ui_value, read_json, repository,
};

const EVERY_FEATURE: &[&str] = &["serde", "views", "data"];

/// The crates whose types replace the contracts' own.
const OWN_TYPES: &str =
    "glam = \"0.30\"\nsmol_str = \"0.3\"\nuuid = { version = \"1\", features = [\"serde\"] }\n";

/// A generated crate that a package depends on, and the features that it asks for.
type Dependency = (String, &'static [&'static str]);

/// Returns the workspace's directory.
pub fn write() -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("batch");
    let members =
        [write_driver(&root), write_stress(&root), write_promised(&root), write_modular(&root)]
            .concat();
    // The incremental caches of so many crates take gigabytes, and longer to write than they save.
    let dev = "[profile.dev]\ndebug = false\nincremental = false\n";
    // As firmware and mods are shipped. It also spares a second pass of the optimizer.
    let release = "[profile.release]\ncodegen-units = 1\n";
    let workspace =
        format!("[workspace]\nresolver = \"3\"\nmembers = {members:?}\n\n{dev}\n{release}");
    write_if_changed(&root.join("Cargo.toml"), workspace);
    if !root.join("Cargo.lock").exists() {
        fs::copy(repository().join("Cargo.lock"), root.join("Cargo.lock")).unwrap();
    }
    root
}

/// Writes the package `driver` and the crates that it tests, and returns their names.
fn write_driver(root: &Path) -> Vec<String> {
    let mut crates = Vec::new();
    let mut tests = oracle::PRELUDE.to_owned() + &judges::prelude();
    let mut coverage = Coverage::default();
    let mut frames = 0;
    for (name, contract) in contracts::all() {
        write_crate(root, &name, &contract);
        let library = name.replace('-', "_");
        tests += &oracle::test(&library, &contract, &mut coverage);
        tests += &frames::test(&library, &contract, &mut frames);
        if judges::is_judged(&name, &contract) {
            tests += &judges::test(&name, &contract, &root.join(&name));
        }
        crates.push((name, if has_heap(&contract) { EVERY_FEATURE } else { &["alloc", "serde"] }));
    }
    let Coverage { types, bounded } = coverage;
    assert!(types >= 300 && bounded >= 40, "only {types} types, {bounded} of them bounded");
    assert!(frames >= 400, "only {frames} frames");
    write_if_changed(&root.join("driver/src/lib.rs"), tests);

    let vectors = Sandbox::with(&read_json(fixture("keyboard"))).run("vectors contract.json");
    write_if_changed(&root.join("contracts/keyboard.jsonl"), vectors.expect(0, &[]).stdout);

    // The conformance tests hold Manifold's types against postcard, so this needs no features.
    write_crate(root, "described", &manifold_with_ui_value());
    crates.push(("described".into(), &[]));

    // The oracle needs views, and could not guess the values that a conversion takes.
    let mut sensor = read_json(data("cases/tailored/sensor.json"));
    write_crate(root, "sensor", &sensor);
    sensor["rust"] = json!({ "views": false, "builders": false });
    write_crate(root, "lean-sensor", &sensor);
    crates.extend([("sensor".into(), EVERY_FEATURE), ("lean-sensor".into(), &["serde"])]);

    for (name, features) in &mut crates {
        match &**name {
            // Only this one's loader is run without a heap in the types.
            "no-alloc-extras" => *features = &["alloc", "data"],
            "link" => *features = &["serde", "views", "tokio-util"],
            "no-alloc-link" => {
                *features = &["alloc", "serde", "embedded-io", "embedded-io-async", "tokio-util"]
            }
            _ => {}
        }
    }

    let others = format!(
        "contract-oracle = {{ path = {:?} }}\n\
         crc = \"3\"\nembedded-io = \"0.7\"\nembedded-io-async = \"0.7\"\ntokio-util = \"0.7\"\n\
         fastrand = \"2\"\nhex = \"0.4\"\nserde_json = \"1\"\ntempfile = \"3\"\n\
         heapless = {{ version = \"0.9\", features = [\"serde\"] }}\n\
         postcard = {{ version = \"1.2\", default-features = false, features = [\"use-crc\", \"use-std\"] }}\n\
         serde = {{ version = \"1\", features = [\"derive\"] }}\nserde_repr = \"0.1\"\n{OWN_TYPES}",
        repository().join("tests/oracle"),
    );
    write_package(root, "driver", crates, &others)
}

/// The same for the package `stress`, whose tests read the messages of each [`StressCase`].
fn write_stress(root: &Path) -> Vec<String> {
    let mut crates = Vec::new();
    let mut tests = String::new();
    for stress @ StressCase { name, contract, messages } in stress_cases() {
        assert!(!messages.is_empty(), "{name}");
        write_crate(root, name, contract);
        let library = name.replace('-', "_");
        let mut by_payload = BTreeMap::<_, String>::new();
        for (test, Message { payload, bytes, ends }) in stress.tests() {
            let file = format!("{test}.bin");
            write_if_changed(&root.join("stress").join(&file), bytes);
            *by_payload.entry(payload).or_default() += &format!("{test} {file:?} {ends:?};\n");
        }
        for (payload, messages) in by_payload {
            tests += &format!("stress!({library}_{payload}, {library}, {payload},\n{messages});\n");
        }
        crates.push((name.clone(), &["views"][..]));
    }
    write_if_changed(&root.join("stress/tests.rs"), tests);
    let guest = repository().join("tests/batch/stress/guest.rs");
    write_package(root, "stress", crates, &format!("[lib]\npath = {guest:?}\ntest = false\n"))
}

/// The same for the package `promised`. Its contracts are loaded where they are, with no edit.
fn write_promised(root: &Path) -> Vec<String> {
    let crates = ["manifold", "packed", "profile"].map(|name| {
        let contract = Contract::load(last_release(name).join("contract.json")).unwrap();
        let package = format!("{name}-contract");
        contract.generate().write(root.join(&package)).unwrap();
        (package, EVERY_FEATURE)
    });
    let others = "hex = \"0.4\"\nserde_json = \"1\"\ntempfile = \"3\"\n";
    write_package(root, "promised", crates.into(), others)
}

/// The same for `modular`, a crate of the 2021 edition with a module for each of some contracts.
fn write_modular(root: &Path) -> Vec<String> {
    let modules = [
        ("firmware", data("cases/modules/firmware.json"), json!([])),
        ("keyboard", fixture("keyboard"), json!(["views", "data", "compact"])),
        ("link", data("cases/channels/link.json"), json!(["std", "embedded-io"])),
        ("sensor", data("cases/tailored/sensor.json"), json!(["serde"])),
        ("station", data("cases/firmware/station.json"), json!(["serde", "alloc"])),
        ("types", fixture("tour"), json!([])),
    ];
    let own = repository().join("tests/batch/modular/main.rs");
    let mut lib = format!("#![no_std]\n\n#[cfg(test)]\n#[path = {own:?}]\nmod a_users_code;\n");
    let mut dependencies = BTreeMap::new();
    for (name, path, features) in modules {
        let mut contract = read_json(path);
        (contract["rust"]["layout"], contract["rust"]["features"]) = ("module".into(), features);
        let dir = root.join("modular/src").join(name);
        write_generated(root, &format!("module-{name}"), &contract, &dir);
        lib += &format!("mod {name};\n");
        // The crate has just the dependencies that its modules say they need.
        let stated = fs::read_to_string(dir.join("mod.rs")).unwrap();
        for (name, spec) in
            stated.lines().filter_map(|it| it.strip_prefix("//   ")?.split_once(" = "))
        {
            dependencies.entry(name.to_owned()).or_insert(spec.to_owned());
        }
    }
    lib += &fs::read_to_string(data("cases/modules/firmware.rs")).unwrap();
    write_if_changed(&root.join("modular/src/lib.rs"), lib);
    let dependencies = dependencies.iter().map(|(name, spec)| format!("{name} = {spec}\n"));
    let manifest = "[package]\nname = \"modular\"\nedition = \"2021\"\n\n[features]\nlogging = []\n\n[dependencies]\n";
    write_if_changed(
        &root.join("modular/Cargo.toml"),
        manifest.to_owned() + &dependencies.collect::<String>(),
    );
    vec!["modular".into()]
}

fn write_crate(root: &Path, name: &str, contract: &Value) {
    let mut contract = contract.clone();
    contract["rust"]["package"] = name.into();
    write_generated(root, name, &contract, &root.join(name));
}

fn write_generated(root: &Path, name: &str, contract: &Value, dir: &Path) {
    let path = root.join(format!("contracts/{name}.json"));
    write_if_changed(&path, format!("{contract:#}"));
    Contract::load(&path).unwrap().generate().write(dir).unwrap();
}

/// Makes a package of the tests in `tests/batch/{package}`. Returns its name with those of `crates`.
///
/// `rest` follows its dependencies.
fn write_package(root: &Path, package: &str, crates: Vec<Dependency>, rest: &str) -> Vec<String> {
    let main = repository().join("tests/batch").join(package).join("main.rs");
    let with_heap = crates.iter().filter(|(_, features)| !features.contains(&"alloc"));
    let compact: Vec<_> = with_heap.map(|(name, _)| format!("{name}/compact")).collect();
    let mut manifest = format!(
        "[package]\nname = {package:?}\nedition = \"2024\"\n\n\
         [[test]]\nname = {package:?}\npath = {main:?}\n\n[features]\ncompact = {compact:?}\n\n\
         [dependencies]\nallocation-counter = \"0.8\"\n"
    );
    for (name, features) in &crates {
        manifest += &format!("{name} = {{ path = \"../{name}\", features = {features:?} }}\n");
    }
    write_if_changed(&root.join(package).join("Cargo.toml"), manifest + rest);
    crates.into_iter().map(|(name, _)| name).chain([package.into()]).collect()
}

/// Leaves an unchanged file alone, so that Cargo rebuilds nothing for it.
fn write_if_changed(path: &Path, contents: impl AsRef<[u8]>) {
    if fs::read(path).ok().as_deref() != Some(contents.as_ref()) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
}
