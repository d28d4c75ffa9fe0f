//! Writes the batch's workspace: the generated crates, and the packages that test them.

use std::collections::BTreeMap;
use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use postcard_contract::{Contract, Files};
use serde_json::{Value, json};

use super::oracle::{self, Coverage};
use super::shared_runtime::{CrateFiles, share_runtimes};
use super::{contracts, frames, recorder_tests};
use crate::stress::{Message, StressCase, stress_cases};
use crate::support::{
    Sandbox, data, fixture, has_heap, included_files, long_form, manifold_with_ui_value, read_json,
    repository, seeds, stored_release,
};

const EVERY_FEATURE: &[&str] = &["serde", "views", "data"];

/// The dependencies whose types replace some of the contracts' own.
const REPLACEMENT_CRATES: &str =
    "glam = \"0.30\"\nsmol_str = \"0.3\"\nuuid = { version = \"1\", features = [\"serde\"] }\n";

/// A generated crate that a package depends on, and the features that the package turns on.
type Dependency = (String, &'static [&'static str]);

/// The workspace while it is being written.
struct Workspace {
    root: PathBuf,
    /// The names of the packages that are written already.
    members: Vec<String>,
    /// The generated crates that are written last, once it is known which can share a runtime.
    unwritten: Vec<(String, CrateFiles)>,
}

/// Writes the workspace unless it is up to date, and returns its directory.
///
/// Generating every crate takes about half a minute, and each job of `.ci/run` is a new process.
pub fn write() -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("batch");
    fs::create_dir_all(&root).unwrap();
    let lock = File::create(root.join("writing.lock")).unwrap();
    lock.lock().unwrap();
    let stamp_path = root.join("inputs.txt");
    let stamp = inputs_stamp();
    if fs::read_to_string(&stamp_path).is_ok_and(|stored| stored == stamp) {
        return root;
    }
    // Clear the stamp first, so that a half-written workspace is never taken to be up to date.
    fs::write(&stamp_path, "").unwrap();

    let mut workspace =
        Workspace { root: root.clone(), members: Vec::new(), unwritten: Vec::new() };
    workspace.add_driver();
    workspace.add_stress();
    workspace.add_promised_d2e5acf();
    workspace.add_promised_6ff17af();
    workspace.add_modular();
    workspace.finish();
    fs::write(stamp_path, stamp).unwrap();
    root
}

/// Text that changes with any input of the workspace: the random seeds, the test data, and this
/// program, which has the generator linked in.
fn inputs_stamp() -> String {
    let mut stamp = format!("{:?}\n", seeds());
    let mut paths = vec![env::current_exe().unwrap(), data("")];
    while let Some(path) = paths.pop() {
        stamp += &format!("{path:?} {:?}\n", path.metadata().unwrap().modified().unwrap());
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        }
    }
    stamp
}

impl Workspace {
    /// Adds the test package `driver`, which compares generated codecs with the `postcard` crate,
    /// and the generated crates that it tests.
    fn add_driver(&mut self) {
        let mut crates = Vec::new();
        let mut tests = oracle::PRELUDE.to_owned() + &recorder_tests::prelude();
        let mut coverage = Coverage::default();
        let mut frames = 0;
        for (name, contract) in contracts::all() {
            let files = self.add_crate(&name, &contract);
            let contract = long_form(&contract);
            let library = name.replace('-', "_");
            tests += &oracle::test(&library, &contract, &mut coverage);
            tests += &frames::test(&library, &contract, &mut frames);
            if recorder_tests::is_recorded(&name, &contract) {
                tests += &recorder_tests::test(&name, &contract, files);
            }
            let features = match &*name {
                // These are the only no-alloc crates whose RON loaders are run.
                "no-alloc-extras" | "no-alloc-boiler" => &["alloc", "data"][..],
                "link" => &["serde", "views", "tokio-util"],
                "no-alloc-link" => {
                    &["alloc", "serde", "embedded-io", "embedded-io-async", "tokio-util"]
                }
                _ if name.starts_with("service-") => &["serde", "views", "tokio-util"],
                _ if name.starts_with("no-alloc-service-") => &["alloc", "serde", "std"],
                _ if has_heap(&contract) => EVERY_FEATURE,
                _ => &["alloc", "serde"],
            };
            crates.push((name, features));
        }
        let Coverage { types, bounded } = coverage;
        assert!(types >= 300 && bounded >= 40, "only {types} types, {bounded} of them bounded");
        assert!(frames >= 400, "only {frames} frames");
        self.write("driver/src/lib.rs", tests);

        let vectors = Sandbox::with(&read_json(fixture("keyboard"))).run("vectors contract.json");
        self.write("contracts/keyboard.jsonl", vectors.expect(0, &[]).stdout);

        // `described` is Manifold's contract with `UiValue` defined. Other tests compare Manifold's
        // types with postcard, so this crate needs no features.
        self.add_crate("described", &manifold_with_ui_value());
        crates.push(("described".into(), &[]));

        // `sensor` and `lean-sensor` are not compared with postcard. That test needs views, which
        // `lean-sensor` lacks, and cannot guess which values the custom conversions of `sensor`
        // accept.
        let mut sensor = read_json(data("cases/rust-options/sensor.json"));
        self.add_crate("sensor", &sensor);
        sensor["rust"] = json!({ "views": false, "builders": false });
        self.add_crate("lean-sensor", &sensor);
        crates.extend([("sensor".into(), EVERY_FEATURE), ("lean-sensor".into(), &["serde"])]);

        let others = format!(
            "contract-oracle = {{ path = {:?} }}\n\
             crc = \"3\"\nembedded-io = \"0.7\"\nembedded-io-async = \"0.7\"\ntokio-util = \"0.7\"\n\
             tokio = {{ version = \"1\", features = [\"macros\", \"rt\", \"test-util\"] }}\n\
             fastrand = \"2\"\nhex = \"0.4\"\nserde_json = \"1\"\ntempfile = \"3\"\n\
             heapless = {{ version = \"0.9\", features = [\"serde\"] }}\n\
             postcard = {{ version = \"1.2\", default-features = false, features = [\"use-crc\", \"use-std\"] }}\n\
             serde = {{ version = \"1\", features = [\"derive\"] }}\nserde_repr = \"0.1\"\n{REPLACEMENT_CRATES}",
            repository().join("tests/oracle"),
        );
        self.add_test_package("driver", &crates, &others);
    }

    /// Adds the test package `stress`, which decodes the worst-case messages of each
    /// [`StressCase`], and the generated crates that it tests.
    fn add_stress(&mut self) {
        let mut crates = Vec::new();
        let mut tests = String::new();
        for stress @ StressCase { name, contract, messages } in stress_cases() {
            assert!(!messages.is_empty(), "{name}");
            self.add_crate(name, contract);
            let library = name.replace('-', "_");
            let mut by_payload = BTreeMap::<_, String>::new();
            for (test, Message { payload, bytes, outcomes }) in stress.tests() {
                let file = format!("{test}.bin");
                self.write(&format!("stress/{file}"), bytes);
                *by_payload.entry(payload).or_default() +=
                    &format!("{test} {file:?} {outcomes:?};\n");
            }
            for (payload, messages) in by_payload {
                tests +=
                    &format!("stress!({library}_{payload}, {library}, {payload},\n{messages});\n");
            }
            crates.push((name.clone(), &["views"][..]));
        }
        self.write("stress/tests.rs", tests);
        let guest = repository().join("tests/batch/stress/guest.rs");
        self.add_test_package(
            "stress",
            &crates,
            &format!("[lib]\npath = {guest:?}\ntest = false\n"),
        );
    }

    /// Adds a test program that uses the generated API of release d2e5acf, and the crates that
    /// today's generator makes from that release's contracts.
    fn add_promised_d2e5acf(&mut self) {
        let crates = ["manifold", "packed", "profile"]
            .map(|name| (self.add_stored_crate("d2e5acf", name), EVERY_FEATURE));
        let others = "hex = \"0.4\"\nserde_json = \"1\"\ntempfile = \"3\"\n";
        self.add_test_package("promised/d2e5acf", &crates, others);
    }

    /// Adds test programs that use the generated API of release 6ff17af, and the crates that
    /// today's generator makes from that release's contracts.
    fn add_promised_6ff17af(&mut self) {
        let features: [(_, &[_]); 2] = [
            ("hub", &["views", "data", "embedded-io", "embedded-io-async", "tokio-util"]),
            ("station", &["alloc", "serde", "embedded-io", "embedded-io-async", "tokio-util"]),
        ];
        let crates =
            features.map(|(name, features)| (self.add_stored_crate("6ff17af", name), features));
        let others = "heapless = \"0.9\"\nhex = \"0.4\"\nserde = \"1\"\nserde_json = \"1\"\ntokio-util = \"0.7\"\n";
        self.add_test_package("promised/6ff17af", &crates, others);

        // The Manifold crate of d2e5acf has the name `manifold-contract` already, so this one gets
        // another.
        let mut manifold = read_json(stored_release("6ff17af").join("manifold/contract.json"));
        manifold.as_object_mut().unwrap().remove("wit");
        self.add_crate("manifold-6ff17af", &manifold);
        let listing = repository().join("tests/batch/promised/6ff17af/manifold.rs");
        let manifest = format!(
            "[package]\nname = \"promised-manifold\"\nedition = \"2024\"\n\n[lib]\npath = {listing:?}\n\n\
             [dependencies]\nserde = \"1\"\n\n[dependencies.manifold_contract]\n\
             package = \"manifold-6ff17af\"\npath = \"../manifold-6ff17af\"\nfeatures = {EVERY_FEATURE:?}\n"
        );
        self.add_package("promised-manifold", manifest);
    }

    /// Adds `modular`, a crate of the 2021 edition that has several contracts as generated modules.
    fn add_modular(&mut self) {
        let modules = [
            ("boiler", data("cases/rust-options/boiler.json"), json!([])),
            ("firmware", data("cases/modules/firmware.json"), json!([])),
            ("heater", fixture("heater"), json!(["serde", "views"])),
            ("keyboard", fixture("keyboard"), json!(["views", "data", "compact"])),
            ("link", data("cases/channels/link.json"), json!(["std", "embedded-io"])),
            ("panel", data("cases/rust-options/panel.json"), json!(["tokio-util"])),
            ("sensor", data("cases/rust-options/sensor.json"), json!(["serde"])),
            ("station", data("cases/firmware/station.json"), json!(["serde", "alloc"])),
            ("types", fixture("tour"), json!([])),
        ];
        let own = repository().join("tests/batch/modular/main.rs");
        let mut lib = format!("#![no_std]\n\n#[cfg(test)]\n#[path = {own:?}]\nmod a_users_code;\n");
        let mut dependencies = BTreeMap::new();
        for (name, path, features) in modules {
            let mut contract = read_json(path);
            contract["rust"]["layout"] = "module".into();
            contract["rust"]["features"] = features;
            let dir = self.root.join("modular/src").join(name);
            self.generate(&format!("module-{name}"), &contract).write(&dir).unwrap();
            lib += &format!("mod {name};\n");
            // The crate gets only the dependencies that the comments of its modules list.
            let stated = fs::read_to_string(dir.join("mod.rs")).unwrap();
            for (name, spec) in
                stated.lines().filter_map(|it| it.strip_prefix("//   ")?.split_once(" = "))
            {
                dependencies.entry(name.to_owned()).or_insert(spec.to_owned());
            }
        }
        lib += &fs::read_to_string(data("cases/modules/firmware.rs")).unwrap();
        self.write("modular/src/lib.rs", lib);
        let mut manifest = "[package]\nname = \"modular\"\nedition = \"2021\"\n\n[features]\nlogging = []\n\n[dependencies]\n".to_owned();
        manifest.extend(dependencies.iter().map(|(name, spec)| format!("{name} = {spec}\n")));
        self.add_package("modular", manifest);
    }

    /// Writes the remaining crates and the workspace's manifest.
    fn finish(mut self) {
        for (name, files) in share_runtimes(std::mem::take(&mut self.unwritten)) {
            for (path, text) in files {
                self.write(&format!("{name}/{path}"), text);
            }
            self.members.push(name);
        }
        // The incremental caches of so many crates take gigabytes, and longer to write than they
        // save.
        let dev = "[profile.dev]\ndebug = false\nincremental = false\n";
        // Firmware and mods are shipped with one codegen unit. It also saves a pass of the
        // optimizer.
        let release = "[profile.release]\ncodegen-units = 1\n";
        let members = &self.members;
        self.write(
            "Cargo.toml",
            format!("[workspace]\nresolver = \"3\"\nmembers = {members:?}\n\n{dev}\n{release}"),
        );
        if !self.root.join("Cargo.lock").exists() {
            fs::copy(repository().join("Cargo.lock"), self.root.join("Cargo.lock")).unwrap();
        }
    }

    /// Adds the crate of `contract` as the package `name`, and returns its files as they were
    /// generated.
    fn add_crate(&mut self, name: &str, contract: &Value) -> &CrateFiles {
        let mut contract = contract.clone();
        contract["rust"]["package"] = name.into();
        let files = self.generate(name, &contract);
        let files = files.iter().map(|(path, text)| (path.into(), text.into())).collect();
        &self.unwritten.push_mut((name.into(), files)).1
    }

    /// Generates a crate from the contract `name` that is stored for `release`, and adds it
    /// unmodified, with its own runtime. Returns the package's name.
    fn add_stored_crate(&mut self, release: &str, name: &str) -> String {
        let contract = Contract::load(stored_release(release).join(name).join("contract.json"));
        let package = format!("{name}-contract");
        contract.unwrap().generate().write(self.root.join(&package)).unwrap();
        self.members.push(package.clone());
        package
    }

    /// Generates the files of `contract`, and leaves the contract in `contracts/` for the fuzzers.
    fn generate(&self, name: &str, contract: &Value) -> Files {
        let path = format!("contracts/{name}.json");
        self.write(&path, format!("{contract:#}"));
        for (name, text) in included_files(contract) {
            self.write(&format!("contracts/{name}"), text);
        }
        Contract::load(self.root.join(path)).unwrap().generate()
    }

    /// Adds a package for the tests in `tests/batch/{folder}`, which depends on `crates`.
    ///
    /// `manifest_end` is the text that follows those dependencies in its manifest.
    fn add_test_package(&mut self, folder: &str, crates: &[Dependency], manifest_end: &str) {
        let main = repository().join("tests/batch").join(folder).join("main.rs");
        let package = folder.replace('/', "-");
        let with_heap = crates.iter().filter(|(_, features)| !features.contains(&"alloc"));
        let compact: Vec<_> = with_heap.map(|(name, _)| format!("{name}/compact")).collect();
        let mut manifest = format!(
            "[package]\nname = {package:?}\nedition = \"2024\"\n\n\
             [[test]]\nname = {package:?}\npath = {main:?}\n\n[features]\ncompact = {compact:?}\n\n\
             [dependencies]\nallocation-counter = \"0.8\"\n"
        );
        for (name, features) in crates {
            manifest += &format!("{name} = {{ path = \"../{name}\", features = {features:?} }}\n");
        }
        self.add_package(&package, manifest + manifest_end);
    }

    fn add_package(&mut self, name: &str, manifest: String) {
        self.write(&format!("{name}/Cargo.toml"), manifest);
        self.members.push(name.into());
    }

    /// Writes a file of the workspace. An unchanged file is left alone, so that Cargo rebuilds
    /// nothing.
    fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        if fs::read(&path).ok().as_deref() != Some(contents.as_ref()) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
    }
}
