//! Tests `import` on published crates. The tests download them, so this repository holds no copy.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

use super::crates::files;
use crate::support::{Sandbox, data, probes, repository};

fn cargo(dir: &Path, arguments: &[&str]) -> String {
    let mut command = Command::new(env::var_os("CARGO").unwrap());
    // Use the same target directory, profile and flags as the program that `import` builds, so that
    // shared dependencies are built once.
    command.env("CARGO_TARGET_DIR", probes().join("postcard-contract/target"));
    command.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
    command.env("CARGO_ENCODED_RUSTFLAGS", "--cap-lints=allow");
    let output = command.args(arguments).current_dir(dir).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Puts the files of a published crate in the directory `theirs` of `sandbox`.
pub fn download(sandbox: &Sandbox, name: &str, version: &str) {
    let manifest = format!(
        "[package]\nname = \"download\"\nedition = \"2024\"\n[workspace]\n\
         [dependencies]\n{name} = {{ version = \"={version}\", default-features = false }}\n"
    );
    sandbox.write("download/Cargo.toml", manifest);
    sandbox.write("download/src/lib.rs", "");
    let arguments = ["metadata", "--format-version=1", "--filter-platform=host-tuple"];
    let metadata = cargo(&sandbox.path("download"), &arguments);
    let metadata: Value = serde_json::from_str(&metadata).unwrap();
    let mut packages = metadata["packages"].as_array().unwrap().iter();
    let manifest = packages.find(|it| it["name"] == name).unwrap()["manifest_path"].as_str();
    for (path, bytes) in files(Path::new(manifest.unwrap()).parent().unwrap()) {
        sandbox.write(&PathBuf::from("theirs").join(path).display().to_string(), bytes);
    }
}

/// A workspace with a copy of a published crate in `theirs`, and a package `writer` that depends on
/// it.
pub struct Published {
    pub sandbox: Sandbox,
    feature: &'static str,
}

impl Published {
    pub fn fetch(name: &str, version: &str, feature: &'static str) -> Self {
        let sandbox = Sandbox::named(name);
        download(&sandbox, name, version);
        sandbox.write("Cargo.toml", "[workspace]\nresolver = \"2\"\nmembers = [\"writer\"]\n");
        sandbox.write("Cargo.lock", fs::read(repository().join("Cargo.lock")).unwrap());
        sandbox.write("writer/src/main.rs", "fn main() {}");
        sandbox.write(
            "writer/Cargo.toml",
            format!(
                "[package]\nname = \"writer\"\nedition = \"2024\"\n\
                 [dependencies]\n{name} = {{ path = \"../theirs\", features = [\"{feature}\"] }}\n\
                 postcard = {{ version = \"1\", default-features = false, features = [\"alloc\"] }}\n\
                 serde = {{ version = \"1\", features = [\"derive\"] }}\n"
            ),
        );
        Self { sandbox, feature }
    }

    /// Imports `types` from the published crate. Asserts that the contract has no pending parts,
    /// and passes `check` and `verify` with no manual edits.
    pub fn import(&self, types: impl IntoIterator<Item: AsRef<str>>) {
        let Self { sandbox, feature } = self;
        let types: String =
            types.into_iter().map(|it| format!(" --type {}", it.as_ref())).collect();
        let import = format!("import theirs --features {feature} --out contract.json");
        sandbox.run(&format!("{import}{types}")).expect(0, &["pending parts: 0"]);
        sandbox.run(&format!("{import} --check")).expect(0, &[]);
        sandbox.run("check contract.json").expect(0, &[]);
        sandbox.run(&format!("verify contract.json theirs --features {feature}")).expect(0, &[]);
    }

    /// Decodes the message in `hex`, asserts that it encodes back to the same bytes, and returns
    /// its JSON.
    pub fn round_trip(&self, payload: &str, hex: &str) -> String {
        let run = |command: &str, input: &str| {
            let arguments = format!("{command} contract.json {payload} --hex");
            self.sandbox.pipe(&arguments, input).expect(0, &[]).stdout
        };
        let json = run("decode", hex);
        assert_eq!(run("encode", &json).trim(), hex, "{payload}: {json}");
        json
    }

    /// Runs `program` from `tests/data/crates/writers`, which prints lines of `payload hex word`.
    /// Asserts that each message round-trips and that its JSON contains `word`. Returns the number
    /// of lines.
    fn check_messages_from(&self, program: &str) -> usize {
        let source = fs::read(data(&format!("crates/writers/{program}.rs"))).unwrap();
        self.sandbox.write("writer/src/main.rs", source);
        let lines = cargo(&self.sandbox.path("writer"), &["run", "--quiet", "--target=host-tuple"]);
        for line in lines.lines() {
            let [payload, hex, word] = line.split(' ').collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            let json = self.round_trip(payload, hex);
            assert!(json.contains(word), "no `{word}` in {json}");
        }
        lines.lines().count()
    }
}

#[test]
#[ignore = "fetches and builds a published crate"]
fn the_recursive_schemas_of_postcard_rpc_import_and_round_trip() {
    let rpc = Published::fetch("postcard-rpc", "0.12.1", "use-std");
    rpc.import(["error=WireError", "schema=OwnedSchemaData", "totals=SchemaTotals"]);
    assert_eq!(rpc.check_messages_from("rpc"), 14);
}

#[test]
#[ignore = "fetches and builds a published crate"]
fn the_self_validating_keys_and_urls_of_iroh_import_and_round_trip() {
    let iroh = Published::fetch("iroh-base", "1.6.0", "key");
    iroh.import(["address=EndpointAddr", "signature=Signature"]);
    assert_eq!(iroh.check_messages_from("iroh"), 6);
}
