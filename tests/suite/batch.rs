//! Whatever `check` accepts compiles without a warning, and agrees with postcard.
//!
//! The fixtures, the accepted cases and some random contracts become one workspace. Its `driver`
//! package holds every type against the oracle, and runs the tests in `tests/driver`. Its
//! `strained` package gives the readers of other contracts their worst messages.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use postcard_contract::{Contract, Files, LoadError};
use serde_json::{Map, Value, json};

use crate::random_contract::random_contract;
use crate::strain::{Message, Strain, strains};
use crate::support::{
    choice, contract, data, entries, manifold_with_ui_value, read_json, record, repository, seeds,
};

static WORKSPACE: LazyLock<PathBuf> = LazyLock::new(write_workspace);

#[test]
fn every_crate_agrees_with_postcard_and_passes_its_driver() {
    cargo("test --package driver --package strained --tests");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn no_message_overflows_an_optimized_or_compact_reader() {
    cargo("test --package strained --release");
    cargo("test --package strained --features compact");
}

#[test]
#[ignore = "needs Node and the wasm32 target; .ci/wasm runs it"]
fn no_message_traps_a_reader_in_wasm() {
    let target = "wasm32-unknown-unknown";
    let toolchain =
        env::var_os("WASM_TOOLCHAIN").map(|prefix| Path::new(&prefix).join("bin/rustc"));
    let mut build = cargo_command("rustc --package strained --lib --crate-type cdylib --release");
    succeed(build.args(["--target", target]).envs(toolchain.map(|rustc| ("RUSTC", rustc))));

    let exports = strains().iter().flat_map(|strain| strain.tests().map(|(test, _)| test));
    let mut node = Command::new("node");
    node.arg(repository().join("tests/wasm/v8/run.mjs"));
    node.arg(WORKSPACE.join("target").join(target).join("release/strained.wasm")).args(exports);
    succeed(&mut node);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn every_compact_crate_agrees_with_postcard() {
    cargo("test --package driver --tests --features compact");
}

#[test]
fn every_crate_is_free_of_warnings() {
    cargo("clippy --workspace --exclude driver --exclude strained -- --deny warnings");
    cargo("clippy --workspace --all-features --all-targets -- --deny warnings");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn every_feature_combination_is_free_of_warnings_and_doctests() {
    for features in ["serde", "views", "data", "serde,views", "compact"] {
        cargo(&format!(
            "clippy --workspace --exclude driver --exclude strained --features {features} -- --deny warnings"
        ));
    }
    cargo("doc --workspace --exclude driver --exclude strained --no-deps");
    cargo("doc --workspace --exclude driver --exclude strained --no-deps --all-features");
    let output = cargo(
        "test --workspace --exclude driver --exclude strained --all-features --doc -- --list",
    );
    assert!(!output.contains(": test"), "doc text became a doctest:\n{output}");
}

fn cargo(arguments: &str) -> String {
    succeed(&mut cargo_command(arguments))
}

fn cargo_command(arguments: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.arg("--quiet").args(arguments.split(' ')).current_dir(&*WORKSPACE);
    cargo.env("RUSTDOCFLAGS", "--deny warnings").env("CARGO_TARGET_DIR", WORKSPACE.join("target"));
    cargo.env("REPOSITORY", repository());
    cargo
}

/// Runs a command that must succeed, and returns what it prints.
fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?}\n{stdout}{stderr}");
    stdout.into()
}

fn contracts() -> Vec<(String, Value)> {
    let written =
        [data("cases/accepted"), repository().join("tests/fixtures")].into_iter().flat_map(entries);
    let written =
        written.filter(|(_, path)| path.is_file()).map(|(name, path)| (name, read_json(path)));
    let random = seeds().map(|seed| (format!("random-{seed}"), random_contract(seed)));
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
    let members = [write_driver(&root), write_strained(&root)].concat();
    // The incremental caches of so many crates take gigabytes, and longer to write than they save.
    let profile = "[profile.dev]\ndebug = false\nincremental = false\n";
    let workspace = format!("[workspace]\nresolver = \"3\"\nmembers = {members:?}\n\n{profile}");
    write_if_changed(&root.join("Cargo.toml"), workspace);
    if !root.join("Cargo.lock").exists() {
        fs::copy(repository().join("Cargo.lock"), root.join("Cargo.lock")).unwrap();
    }
    root
}

/// Writes the package `driver` and the crates that it tests, and returns their names.
fn write_driver(root: &Path) -> Vec<String> {
    let (mut crates, mut checks, mut refused) = (Vec::new(), String::new(), 0);
    for (name, json) in contracts() {
        let files = match write_crate(root, &name, &json) {
            Ok(files) => files,
            Err(_) if name.starts_with("random") => {
                refused += 1;
                continue;
            }
            Err(error) => panic!("{error}"),
        };
        // The conformance tests already hold Manifold's types against postcard.
        if name != "described" {
            checks += &oracle_test(&name.replace('-', "_"), &json, &files);
        }
        crates.push(name);
    }
    let accepted = crates.iter().filter(|name| name.starts_with("random")).count();
    assert!(accepted > refused / 2, "too few random contracts are valid to prove much");

    let others = format!(
        "contract-oracle = {{ path = {:?} }}\n\
         fastrand = \"2\"\nhex = \"0.4\"\nserde_json = \"1\"\ntempfile = \"3\"\n",
        repository().join("tests/oracle"),
    );
    write_if_changed(
        &root.join("driver/src/lib.rs"),
        format!("#![recursion_limit = \"1024\"]\n{checks}"),
    );
    write_manifest(root, "driver", crates, &["serde", "views", "data"], &others)
}

/// The same for the package `strained`, whose tests read the messages of each [`Strain`].
fn write_strained(root: &Path) -> Vec<String> {
    let (mut crates, mut tests) = (Vec::new(), String::new());
    for strain @ Strain { name, contract, .. } in strains() {
        write_crate(root, name, contract).unwrap();
        let library = name.replace('-', "_");
        for (test, Message { payload, bytes, ends }) in strain.tests() {
            let file = format!("{test}.bin");
            write_if_changed(&root.join("strained").join(&file), bytes);
            tests += &format!("strain!({test}, {library}, {payload}, {file:?}, {ends:?});\n");
        }
        crates.push(name.clone());
    }
    write_if_changed(&root.join("strained/tests.rs"), tests);
    let guest = repository().join("tests/strained/guest.rs");
    write_manifest(root, "strained", crates, &["views"], &format!("[lib]\npath = {guest:?}\n"))
}

fn write_crate(root: &Path, name: &str, contract: &Value) -> Result<Files, LoadError> {
    let mut contract = contract.clone();
    contract["rust"]["package"] = name.into();
    let path = root.join(format!("contracts/{name}.json"));
    write_if_changed(&path, format!("{contract:#}"));
    let files = Contract::load(&path)?.generate();
    files.write(root.join(name)).unwrap();
    Ok(files)
}

/// Makes a package of the tests in `tests/{package}`. Returns its name with those of `crates`.
///
/// `rest` follows its dependencies.
fn write_manifest(
    root: &Path,
    package: &str,
    mut crates: Vec<String>,
    features: &[&str],
    rest: &str,
) -> Vec<String> {
    let main = repository().join("tests").join(package).join("main.rs");
    let compact: Vec<_> = crates.iter().map(|name| format!("{name}/compact")).collect();
    let mut manifest = format!(
        "[package]\nname = {package:?}\nedition = \"2024\"\n\n\
         [[test]]\nname = {package:?}\npath = {main:?}\n\n[features]\ncompact = {compact:?}\n\n\
         [dependencies]\nallocation-counter = \"0.8\"\n"
    );
    for name in &crates {
        manifest += &format!("{name} = {{ path = \"../{name}\", features = {features:?} }}\n");
    }
    write_if_changed(&root.join(package).join("Cargo.toml"), manifest + rest);
    crates.push(package.into());
    crates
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
fn write_if_changed(path: &Path, contents: impl AsRef<[u8]>) {
    if fs::read(path).ok().as_deref() != Some(contents.as_ref()) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
}
