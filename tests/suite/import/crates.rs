//! Helpers that write the Cargo workspaces on which the tests run `import` and `verify`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Run, Sandbox, data, entries, read_json, repository};

/// The dependencies of every test crate. Sharing one list means that cargo builds them only once.
const DEPENDENCIES: &str = r#"
bitflags = { version = "2", features = ["serde"] }
heapless = { version = "0.9", features = ["serde"] }
postcard = { version = "1", default-features = false }
serde = { version = "1", features = ["derive"] }
serde_repr = "0.1"
uuid = { version = "1", default-features = false, features = ["serde"] }
"#;

const PRELUDE: &str = "#![allow(unused_imports)] use serde::{Deserialize, Serialize};";

/// Returns the contents of every file under `dir`, keyed by its path relative to `dir`.
pub fn files(dir: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for (_, path) in entries(dir) {
        let name = PathBuf::from(path.file_name().unwrap());
        if path.is_dir() {
            found.extend(files(&path).into_iter().map(|(rest, bytes)| (name.join(rest), bytes)));
        } else {
            found.insert(name, fs::read(path).unwrap());
        }
    }
    found
}

impl Sandbox {
    /// Creates a workspace with one crate, `app`, whose library is `source`. Each `@` in `source`
    /// becomes `#[derive(Serialize, Deserialize)]`.
    pub fn with_app(name: &str, source: &str) -> Self {
        let sandbox = Self::workspace(name, &["app"]);
        sandbox.write_app(source);
        sandbox
    }

    /// Creates a workspace with copies of the named crates from `tests/data/crates`. The first
    /// crate depends on the others.
    pub fn with_crates(name: &str, crates: &[&str]) -> Self {
        let sandbox = Self::workspace(name, crates);
        for name in crates {
            for (path, bytes) in files(&data(&format!("crates/{name}"))) {
                sandbox.write(&format!("{name}/src/{}", path.display()), bytes);
            }
        }
        sandbox
    }

    pub fn workspace(name: &str, members: &[&str]) -> Self {
        let sandbox = Self::named(name);
        sandbox
            .write("Cargo.toml", format!("[workspace]\nresolver = \"3\"\nmembers = {members:?}\n"));
        sandbox.write("Cargo.lock", fs::read(repository().join("Cargo.lock")).unwrap());
        for (position, name) in members.iter().enumerate() {
            let others = members[1..].iter().filter(|_| position == 0);
            let others: String = others.map(|it| format!("{it}.path = \"../{it}\"\n")).collect();
            let package = format!("name = \"{name}\"\nversion = \"1.2.0\"\nedition = \"2024\"");
            sandbox.write(
                &format!("{name}/Cargo.toml"),
                format!("[package]\n{package}\n[features]\nextra = []\n[dependencies]{DEPENDENCIES}{others}"),
            );
        }
        sandbox
    }

    pub fn write_app(&self, source: &str) {
        let source = source.replace('@', "#[derive(Serialize, Deserialize)]");
        self.write("app/src/lib.rs", format!("{PRELUDE}{source}"));
    }

    /// Writes a package of version 1.0.0 with `tables` in its manifest, for a `[patch]` or a vendor
    /// directory to offer as a published one.
    pub fn write_published(&self, dir: &str, tables: &str, source: &str) {
        let name = dir.rsplit('/').next().unwrap();
        let package =
            format!("[package]\nname = \"{name}\"\nversion = \"1.0.0\"\nedition = \"2021\"");
        self.write(&format!("{dir}/Cargo.toml"), format!("{package}\n{tables}"));
        self.write(&format!("{dir}/src/lib.rs"), source);
    }

    pub fn append(&self, path: &str, text: &str) {
        self.write(path, self.read(path) + text);
    }

    /// Imports `types`, which may have spaces, from the crate in `dir` into `contract.json`.
    pub fn import(&self, dir: &str, types: &[&str]) -> Run {
        let mut command = self.command(&format!("import {dir} --out contract.json"));
        Run::of(command.args(types.iter().flat_map(|it| ["--type", it])), "")
    }

    /// Appends `lines` to the dependencies of `app`.
    pub fn add_dependencies(&self, lines: &str) {
        self.append("app/Cargo.toml", lines);
    }

    /// Makes each of `edits` in turn to `source`, the library of `app` that `contract.json` was
    /// imported from. An edit is the old text, the new text and a phrase. Asserts that after
    /// another import, `compat` fails against a release and prints the phrase.
    pub fn assert_edits_break(&self, source: &str, edits: &[(&str, &str, &str)]) {
        self.run("import app --out contract.json --check").expect(0, &["is up to date"]);
        self.run("release contract.json").expect(0, &[]);
        let released = self.read("contract.json");
        for (old, new, phrase) in edits {
            assert!(source.contains(old), "no `{old}` in the source");
            self.write_app(&source.replacen(old, new, 1));
            self.run("import app --out contract.json").expect(0, &["wrote"]);
            self.run("compat contract.json").expect(1, &[phrase]);
            self.write("contract.json", &released);
        }
        self.write_app(source);
    }

    /// The shape of each field of the contract's struct `name`.
    pub fn field_shapes(&self, name: &str) -> Vec<String> {
        let contract = self.contract();
        let fields = contract["types"][name]["struct"].as_array().unwrap().iter();
        fields.map(|field| field["type"].as_str().unwrap().into()).collect()
    }

    pub fn contract(&self) -> Value {
        read_json(self.path("contract.json"))
    }

    pub fn edit_contract(&self, edit: impl FnOnce(&mut Value)) {
        let mut contract = self.contract();
        edit(&mut contract);
        self.write_json("contract.json", &contract);
    }
}
