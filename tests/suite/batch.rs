//! Whatever `check` accepts compiles without a warning, and agrees with postcard.
//!
//! The fixtures, the accepted cases and some random contracts become one workspace. Its `driver`
//! package holds every type against the oracle, and runs the tests in `tests/driver`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use postcard_contract::{Contract, Files};
use serde_json::{Map, Value, json};

use crate::random_contract::random_contract;
use crate::support::{
    choice, contract, data, entries, manifold_with_ui_value, read_json, record, repository,
};

/// `RANDOM_CONTRACTS=100..160` tries other seeds.
const USUAL_SEEDS: std::ops::Range<u64> = 0..12;

static WORKSPACE: LazyLock<PathBuf> = LazyLock::new(write_workspace);

#[test]
fn every_crate_agrees_with_postcard_and_passes_its_driver() {
    cargo("test --package driver --tests");
}

#[test]
fn every_crate_is_free_of_warnings() {
    cargo("clippy --workspace --exclude driver -- --deny warnings");
    cargo("clippy --workspace --all-features --all-targets -- --deny warnings");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn every_feature_combination_is_free_of_warnings_and_doctests() {
    for features in ["serde", "views", "data", "serde,views"] {
        cargo(&format!(
            "clippy --workspace --exclude driver --features {features} -- --deny warnings"
        ));
    }
    cargo("doc --workspace --exclude driver --no-deps");
    cargo("doc --workspace --exclude driver --no-deps --all-features");
    let output = cargo("test --workspace --exclude driver --all-features --doc -- --list");
    assert!(!output.contains(": test"), "doc text became a doctest:\n{output}");
}

fn cargo(arguments: &str) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.arg("--quiet").args(arguments.split(' ')).current_dir(&*WORKSPACE);
    cargo.env("RUSTDOCFLAGS", "--deny warnings").env("CARGO_TARGET_DIR", WORKSPACE.join("target"));
    let output = cargo.env("REPOSITORY", repository()).output().unwrap();
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "cargo {arguments}\n{stdout}{stderr}");
    stdout.into()
}

fn contracts() -> Vec<(String, Value)> {
    let written =
        [data("cases/accepted"), repository().join("tests/fixtures")].into_iter().flat_map(entries);
    let written =
        written.filter(|(_, path)| path.is_file()).map(|(name, path)| (name, read_json(path)));
    let seeds = std::env::var("RANDOM_CONTRACTS").map_or(USUAL_SEEDS, |range| {
        let (start, end) = range.split_once("..").unwrap();
        start.parse().unwrap()..end.parse().unwrap()
    });
    let random = seeds.map(|seed| (format!("random-{seed}"), random_contract(seed)));
    written
        .chain([
            ("at-the-limits".into(), at_the_limits()),
            ("described".into(), manifold_with_ui_value()),
        ])
        .chain(random)
        .collect()
}

/// Types as deep, wide and large as `check` lets them be.
fn at_the_limits() -> Value {
    let mut types = Map::new();
    for (family, wrap, levels) in
        [("Plain", "@", 1), ("Maybe", "option<@>", 2), ("Keyed", "map<u8, @>", 2)]
    {
        let length = 60 / levels - 1;
        for index in 0..length {
            let next = wrap.replace('@', &format!("{family}{}", index + 1));
            let variant = json!({ "index": 0, "name": "Next", "tuple": [next, "u8"] });
            types.insert(format!("{family}{index}"), json!({ "enum": [variant] }));
        }
        types.insert(format!("{family}{length}"), record(&["end: string"]));
    }
    let names: Vec<_> = (0..300).map(|index| format!("V{index}")).collect();
    types.insert("Many".into(), choice(&names.iter().map(String::as_str).collect::<Vec<_>>()));
    types.insert("Wide".into(), json!({ "tuple": vec!["u16"; 100] }));
    types.insert("Large".into(), record(&["page: array<u8, 16384>"]));
    types.insert(
        "Nested".into(),
        json!({ "tuple": [format!("{}u8{}", "map<u8, ".repeat(16), ">".repeat(16))] }),
    );
    contract("Plain0", types.into())
}

fn write_workspace() -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("batch");
    let (mut members, mut dependencies, mut checks) =
        (vec!["driver".to_owned()], String::new(), String::new());
    let mut refused = 0;
    for (name, mut json) in contracts() {
        json["rust"]["package"] = name.as_str().into();
        let path = root.join(format!("contracts/{name}.json"));
        write_if_changed(&path, &format!("{json:#}"));
        let files = match Contract::load(&path) {
            Ok(contract) => contract.generate(),
            Err(_) if name.starts_with("random") => {
                refused += 1;
                continue;
            }
            Err(error) => panic!("{error}"),
        };
        files.write(root.join(&name)).unwrap();
        dependencies += &format!(
            "{name} = {{ path = \"../{name}\", features = [\"serde\", \"views\", \"data\"] }}\n"
        );
        // The conformance tests already hold Manifold's types against postcard.
        if name != "described" {
            checks += &oracle_test(&name.replace('-', "_"), &json, &files);
        }
        members.push(name);
    }
    let accepted = members.iter().filter(|name| name.starts_with("random")).count();
    assert!(accepted > refused / 2, "too few random contracts are valid to prove much");

    let tests = repository().join("tests");
    let workspace = format!(
        "[workspace]\nresolver = \"3\"\nmembers = {members:?}\n\n[profile.dev]\ndebug = false\n"
    );
    write_if_changed(&root.join("Cargo.toml"), &workspace);
    let driver = format!(
        "[package]\nname = \"driver\"\nedition = \"2024\"\n\n[[test]]\nname = \"written\"\npath = {:?}\n\n\
         [dependencies]\ncontract-oracle = {{ path = {:?} }}\n\
         allocation-counter = \"0.8\"\nfastrand = \"2\"\nhex = \"0.4\"\nserde_json = \"1\"\ntempfile = \"3\"\n{dependencies}",
        tests.join("driver/main.rs"),
        tests.join("oracle"),
    );
    write_if_changed(&root.join("driver/Cargo.toml"), &driver);
    write_if_changed(
        &root.join("driver/src/lib.rs"),
        &format!("#![recursion_limit = \"1024\"]\n{checks}"),
    );
    if !root.join("Cargo.lock").exists() {
        fs::copy(repository().join("Cargo.lock"), root.join("Cargo.lock")).unwrap();
    }
    root
}

/// A test that holds each type of a crate against postcard.
fn oracle_test(library: &str, contract: &Value, files: &Files) -> String {
    let (_, index) = files.iter().find(|(path, _)| *path == "src/types.rs").unwrap();
    let exports = index.lines().filter_map(|line| {
        line.strip_prefix("pub use self::")?.strip_suffix(';')?.split_once("::")
    });
    let checks = exports.map(|(module, name)| {
        let payload = contract["payloads"]
            .as_object()
            .unwrap()
            .values()
            .find(|payload| payload["shape"] == name && payload["envelope"].is_object());
        let format = payload.and_then(|payload| payload["envelope"]["current"].as_u64());
        let check = format!("contract_oracle::subject!({library}, {name}, {format:?}).check(12)");
        let (_, source) =
            files.iter().find(|(path, _)| *path == format!("src/types/{module}.rs")).unwrap();
        if source.contains("MAX_ENCODED_LEN") {
            format!("    assert!({check} <= Some({library}::types::{name}::MAX_ENCODED_LEN));\n")
        } else {
            format!("    {check};\n")
        }
    });
    format!("#[test]\nfn {library}() {{\n{}}}\n", checks.collect::<String>())
}

/// Leaves an unchanged file alone, so that Cargo rebuilds nothing for it.
fn write_if_changed(path: &Path, text: &str) {
    if fs::read_to_string(path).ok().as_deref() != Some(text) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}
