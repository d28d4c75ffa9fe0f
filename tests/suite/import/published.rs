//! Crates that other people wrote. They are fetched here, and nothing of them is kept.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

use super::crates::files;
use crate::support::{Sandbox, data, probes, repository};

fn cargo(sandbox: &Sandbox, arguments: &[&str]) -> String {
    let mut command = Command::new(env::var_os("CARGO").unwrap());
    // As the probe is built, so that the two share their dependencies.
    command.env("CARGO_TARGET_DIR", probes().join("postcard-contract/target"));
    command.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
    let output = command.args(arguments).current_dir(sandbox.path("writer")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// A published crate as `theirs` in a workspace, beside a package `writer` that depends on it.
pub struct Published {
    pub sandbox: Sandbox,
    feature: &'static str,
}

impl Published {
    pub fn fetch(name: &str, version: &str, feature: &'static str) -> Self {
        let sandbox = Sandbox::named(name);
        let write_writer = |source: &str| {
            let manifest = format!(
                "[package]\nname = \"writer\"\nedition = \"2024\"\n\
                 [dependencies]\n{name} = {{ {source}, features = [\"{feature}\"] }}\n\
                 postcard = {{ version = \"1\", default-features = false, features = [\"alloc\"] }}\n\
                 serde = {{ version = \"1\", features = [\"derive\"] }}\n"
            );
            sandbox.write("writer/Cargo.toml", manifest);
        };
        sandbox.write("Cargo.toml", "[workspace]\nresolver = \"2\"\nmembers = [\"writer\"]\n");
        sandbox.write("Cargo.lock", fs::read(repository().join("Cargo.lock")).unwrap());
        sandbox.write("writer/src/main.rs", "fn main() {}");
        write_writer(&format!("version = \"={version}\""));

        let metadata =
            cargo(&sandbox, &["metadata", "--format-version=1", "--filter-platform=host-tuple"]);
        let metadata: Value = serde_json::from_str(&metadata).unwrap();
        let mut packages = metadata["packages"].as_array().unwrap().iter();
        let manifest = packages.find(|it| it["name"] == name).unwrap()["manifest_path"].as_str();
        for (path, bytes) in files(Path::new(manifest.unwrap()).parent().unwrap()) {
            sandbox.write(&PathBuf::from("theirs").join(path).display().to_string(), bytes);
        }
        write_writer("path = \"../theirs\"");
        Self { sandbox, feature }
    }

    /// Nothing is described by hand, and nothing is left pending.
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

    /// Gives the JSON of the message, once that has been written back to the same bytes.
    pub fn read_and_write(&self, payload: &str, hex: &str) -> String {
        let run = |command: &str, input: &str| {
            let arguments = format!("{command} contract.json {payload} --hex");
            self.sandbox.pipe(&arguments, input).expect(0, &[]).stdout
        };
        let json = run("decode", hex);
        assert_eq!(run("encode", &json).trim(), hex, "{payload}: {json}");
        json
    }

    /// Reads each line of payload, hex and an expected word that a program of the test data prints.
    fn read_what_it_writes(&self, program: &str) -> usize {
        let source = fs::read(data(&format!("crates/writers/{program}.rs"))).unwrap();
        self.sandbox.write("writer/src/main.rs", source);
        let lines = cargo(&self.sandbox, &["run", "--quiet", "--target=host-tuple"]);
        for line in lines.lines() {
            let [payload, hex, word] = line.split(' ').collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            let json = self.read_and_write(payload, hex);
            assert!(json.contains(word), "no `{word}` in {json}");
        }
        lines.lines().count()
    }
}

#[test]
#[ignore = "fetches and builds a published crate"]
fn an_rpc_protocol_with_recursive_schemas_is_too() {
    let rpc = Published::fetch("postcard-rpc", "0.12.1", "use-std");
    rpc.import(["error=WireError", "schema=OwnedSchemaData", "totals=SchemaTotals"]);
    assert_eq!(rpc.read_what_it_writes("rpc"), 14);
}

#[test]
#[ignore = "fetches and builds a published crate"]
fn so_are_addresses_with_keys_and_urls_that_check_themselves() {
    let iroh = Published::fetch("iroh-base", "1.6.0", "key");
    iroh.import(["address=EndpointAddr", "signature=Signature"]);
    assert_eq!(iroh.read_what_it_writes("iroh"), 6);
}
