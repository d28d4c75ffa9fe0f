//! Compares the generated output for a few small fixtures with stored snapshots, so that any change
//! to it shows in review.
//!
//! `UPDATE_EXPECT=1 cargo test snapshots` rewrites the snapshots.

use std::fs;
use std::path::Path;

use postcard_contract::Contract;

use crate::support::{Sandbox, data, entries, fixture, read_json};

#[test]
fn rust_crates_match_their_snapshots() {
    let fixtures = ["tour", "profile-3", "packed", "heater"].map(|name| (name, fixture(name)));
    let firmware =
        ["station", "motor"].map(|name| (name, data(&format!("cases/firmware/{name}.json"))));
    for (name, path) in fixtures.into_iter().chain(firmware) {
        let files = Contract::load(path).unwrap().generate();
        // Leave out the runtime, which is a copy of `codegen/src/runtime` and is reviewed there.
        let files = files.iter().filter(|(path, _)| !path.starts_with("src/runtime"));
        let text: String = files.map(|(path, text)| format!("===== {path}\n{text}\n")).collect();
        expect_test::expect_file![data(&format!("snapshots/{name}.txt"))].assert_eq(&text);
    }
}

#[test]
fn rust_services_match_their_snapshot() {
    let files = Contract::load(data("cases/rust-options/panel.json")).unwrap().generate();
    let files =
        files.iter().filter(|(path, _)| path.starts_with("src/services") || *path == "Cargo.toml");
    let text: String = files.map(|(path, text)| format!("===== {path}\n{text}\n")).collect();
    expect_test::expect_file![data("snapshots/panel-services.txt")].assert_eq(&text);
}

#[test]
fn typescript_and_python_packages_match_their_snapshots() {
    fn listing(dir: &Path, prefix: &str) -> String {
        let listed = entries(dir).into_iter().filter(|(stem, _)| {
            !stem.ends_with("runtime") && !["REFERENCE", "cjs", ".contract-path"].contains(&&**stem)
        });
        let each = listed.map(|(_, path)| {
            let name = format!("{prefix}{}", path.file_name().unwrap().display());
            match fs::read_to_string(&path) {
                Ok(text) => format!("===== {name}\n{text}\n"),
                Err(_) => listing(&path, &format!("{name}/")),
            }
        });
        each.collect()
    }
    let sandbox = Sandbox::with(&read_json(data("cases/languages/showcase.json")));
    for language in ["typescript", "python"] {
        sandbox
            .run(&format!("generate contract.json --lang {language} --out {language}"))
            .expect(0, &[]);
        let text = listing(&sandbox.path(language), "");
        expect_test::expect_file![data(&format!("snapshots/showcase-{language}.txt"))]
            .assert_eq(&text);
    }
}

#[test]
fn c_libraries_match_their_snapshots() {
    for (folder, name) in [("languages", "showcase"), ("services", "lamp"), ("services", "desk")] {
        let sandbox = Sandbox::with(&read_json(data(&format!("cases/{folder}/{name}.json"))));
        sandbox.run("generate contract.json --lang c --out out").expect(0, &[]);
        // The other files are copies of the runtime, or say for a service what `showcase` shows.
        let mut paths =
            vec![format!("include/{name}_contract.h"), format!("src/{name}_channels.c")];
        if folder == "languages" {
            let stems = ["codecs.h", "decode.c", "encode.c", "key_order.c", "defaults.c"];
            paths.extend(stems.map(|stem| format!("src/{name}_{stem}")));
            paths.push("CMakeLists.txt".into());
        }
        let file =
            |path: &String| format!("===== {path}\n{}\n", sandbox.read(&format!("out/{path}")));
        expect_test::expect_file![data(&format!("snapshots/{name}-c.txt"))]
            .assert_eq(&String::from_iter(paths.iter().map(file)));
    }
}

#[test]
fn python_clients_match_their_snapshot() {
    let mut text = String::new();
    for (contract, service) in [("lamp", "lamp"), ("desk", "keyboard"), ("desk", "datagrams")] {
        let sandbox = Sandbox::with(&read_json(data(&format!("cases/services/{contract}.json"))));
        sandbox.run("generate contract.json --lang python --out python").expect(0, &[]);
        let path = format!("src/{contract}_contract/services/{service}.py");
        let source = fs::read_to_string(sandbox.path("python").join(&path)).unwrap();
        text += &format!("===== {path}\n{source}\n");
    }
    expect_test::expect_file![data("snapshots/services-python.txt")].assert_eq(&text);
}

#[test]
fn typescript_clients_match_their_snapshot() {
    let mut text = String::new();
    for (contract, service) in [("lamp", "lamp"), ("desk", "keyboard"), ("desk", "datagrams")] {
        let sandbox = Sandbox::with(&read_json(data(&format!("cases/services/{contract}.json"))));
        sandbox.run("generate contract.json --lang typescript --out out").expect(0, &[]);
        for name in ["js", "d.ts"].map(|extension| format!("src/services/{service}.{extension}")) {
            let code = fs::read_to_string(sandbox.path("out").join(&name)).unwrap();
            text += &format!("===== {name}\n{code}\n");
        }
    }
    expect_test::expect_file![data("snapshots/services-typescript.txt")].assert_eq(&text);
}
