//! Tests that an output folder holds one language and nothing stale, that the commands which it
//! names work, and that runs on it take turns.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use postcard_contract::{Contract, OutputError};
use serde_json::{Value, json};

use crate::support::{Run, Sandbox, contract, link};

const LANGUAGES: [&str; 4] = ["rust", "typescript", "python", "c"];

/// Each file and directory under `dir`, with its bytes if it is a file.
fn tree(dir: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut found = BTreeMap::new();
    let mut dirs = vec![dir.to_owned()];
    while let Some(next) = dirs.pop() {
        for path in next.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            found.insert(path.strip_prefix(dir).unwrap().into(), fs::read(&path).ok());
            dirs.extend(path.is_dir().then_some(path));
        }
    }
    found
}

fn generate(language: &str, out: &str) -> String {
    format!("generate contract.json --out {out} --lang {language}")
}

fn small() -> Value {
    contract("u8", json!({}))
}

fn as_module(mut contract: Value) -> Value {
    contract["rust"] = json!({ "layout": "module" });
    contract
}

#[test]
fn no_language_is_generated_into_the_folder_of_another() {
    for (first, contract) in
        LANGUAGES.map(|it| (it, small())).into_iter().chain([("rust", as_module(small()))])
    {
        let sandbox = Sandbox::with(&contract);
        sandbox.run(&generate(first, "out")).expect(0, &[]);
        let before = tree(&sandbox.path("out"));
        for second in LANGUAGES.into_iter().filter(|second| *second != first) {
            for flag in ["", " --check"] {
                sandbox
                    .run(&(generate(second, "out") + flag))
                    .expect(2, &[&format!("`--lang {first}`")]);
            }
        }
        if first != "rust" {
            sandbox.run("generate contract.json --out out").expect(2, &[first]);
            let files = Contract::load(sandbox.path("contract.json")).unwrap().generate();
            for result in [files.compare(sandbox.path("out")), files.write(sandbox.path("out"))] {
                assert!(
                    matches!(result, Err(OutputError::OtherLanguage { language, .. }) if language == first)
                );
            }
        }
        assert!(tree(&sandbox.path("out")) == before);
    }
}

#[test]
fn nothing_is_left_of_a_contract_with_another_name_or_layout() {
    let changes = LANGUAGES.map(|language| (language, link(), small())).into_iter().chain([
        ("rust", link(), as_module(small())),
        ("rust", as_module(link()), small()),
        ("rust", as_module(link()), as_module(small())),
    ]);
    for (language, old, new) in changes {
        let sandbox = Sandbox::with(&old);
        sandbox.run(&generate(language, "out")).expect(0, &[]);
        sandbox.write_json("contract.json", &new);
        sandbox.run(&(generate(language, "out") + " --check")).expect(1, &["left over: out"]);
        sandbox.run(&generate(language, "out")).expect(0, &["deleted out"]);
        sandbox.run(&generate(language, "fresh")).expect(0, &[]);
        let [out, fresh] = ["out", "fresh"].map(|dir| tree(&sandbox.path(dir)));
        assert_eq!(Vec::from_iter(out.keys()), Vec::from_iter(fresh.keys()));
        assert!(out == fresh);
    }
}

#[test]
fn a_renamed_python_package_loses_its_bytecode_and_keeps_the_users_files() {
    let sandbox = Sandbox::with(&link());
    sandbox.run(&generate("python", "out")).expect(0, &[]);
    let old = |name: &str| format!("out/src/link_contract/{name}");
    sandbox.write(&old("payloads/__pycache__/log.cpython-310.pyc"), "");
    sandbox.write(&old("mine.py"), "MINE = 1");
    sandbox.write(&old("types.py.orig"), sandbox.read(&old("types.py")));
    sandbox.write_json("contract.json", &small());
    sandbox.run(&generate("python", "out")).expect(0, &["mine.py was not generated"]);
    let left = Vec::from_iter(tree(&sandbox.path(&old(""))).into_keys());
    assert_eq!(left, ["mine.py", "types.py.orig"].map(PathBuf::from));
}

/// Runs the `postcard-contract` command that `text` quotes after the word "run", in `dir`.
fn run_quoted_command(sandbox: &Sandbox, text: &str, dir: &str) -> Run {
    let (_, rest) = text.split_once("run `postcard-contract ").unwrap();
    let arguments = shlex::split(rest.split_once('`').unwrap().0).unwrap();
    let mut command = sandbox.command(&arguments[0]);
    Run::of(command.args(&arguments[1..]).current_dir(sandbox.path(dir)), "")
}

#[test]
fn the_command_in_each_header_works_as_written_wherever_the_project_lies() {
    let first = Sandbox::new();
    first.write_json("project/protocol/wire.json", &small());
    for language in LANGUAGES {
        let paths = format!("project/protocol/wire.json --out project/code/{language}");
        first.run(&format!("generate {paths} --lang {language}")).expect(0, &[]);
    }
    let moved = Sandbox::new();
    fs::rename(first.path("project"), moved.path("elsewhere")).unwrap();
    for language in LANGUAGES {
        let out = format!("elsewhere/code/{language}");
        let header = moved.read(&format!("{out}/REFERENCE.md"));
        run_quoted_command(&moved, &header, "elsewhere").expect(0, &["up to date"]);
        for (dir, name) in [("elsewhere", "one"), (&out, "two"), (&format!("{out}/src"), "example")]
        {
            let mut changed = small();
            changed["name"] = name.into();
            moved.write_json("elsewhere/protocol/wire.json", &changed);
            run_quoted_command(&moved, &header, dir).expect(0, &["updated"]);
            let paths = format!("elsewhere/protocol/wire.json --out {out}");
            moved.run(&format!("generate {paths} --lang {language} --check")).expect(0, &[]);
        }
        let recorded = moved.read(&format!("{out}/.contract-path"));
        assert!(recorded.ends_with("\n../../protocol/wire.json\n"), "{recorded}");
    }
    fs::remove_file(moved.path("elsewhere/protocol/wire.json")).unwrap();
    moved.run("generate").expect(2, &["the contract is not where"]);
    first.run("generate").expect(2, &["`--out DIR`"]);
}

#[test]
fn the_command_in_a_drift_failure_works_as_written() {
    for language in LANGUAGES {
        let sandbox = Sandbox::new();
        sandbox.write_json("Ann's files/contract.json", &small());
        let check = || {
            let mut command = sandbox.command(&format!("generate --check --lang {language}"));
            Run::of(command.args(["Ann's files/contract.json", "--out=-my code"]), "")
        };
        run_quoted_command(&sandbox, &check().expect(1, &[]).stderr, "").expect(0, &["updated"]);
        check().expect(0, &["up to date"]);
    }
}

#[test]
fn a_run_waits_for_the_lock_and_leaves_no_lock_file() {
    let sandbox = Sandbox::with(&small());
    let lock_file = "out/.postcard-contract-lock";
    sandbox.write(lock_file, "");
    let lock = File::options().write(true).open(sandbox.path(lock_file)).unwrap();
    lock.lock().unwrap();
    let mut waiting = sandbox.command(&generate("rust", "out")).spawn().unwrap();
    // `--check` takes no lock. By the time that it and a whole other run are over, `waiting` would
    // have written its files.
    sandbox.run(&(generate("rust", "out") + " --check")).expect(1, &["missing"]);
    sandbox.run(&generate("rust", "other")).expect(0, &[]);
    thread::sleep(Duration::from_millis(300));
    assert!(waiting.try_wait().unwrap().is_none() && !sandbox.path("out/src").exists());
    drop(lock);
    assert!(waiting.wait().unwrap().success());
    assert!(tree(&sandbox.path("out")) == tree(&sandbox.path("other")));
}

#[test]
fn a_folder_that_is_up_to_date_is_not_written_to() {
    let sandbox = Sandbox::with(&small());
    sandbox.run(&generate("rust", "out")).expect(0, &[]);
    let modified = || sandbox.path("out").metadata().unwrap().modified().unwrap();
    let before = modified();
    for flag in ["", " --check"] {
        sandbox.run(&(generate("rust", "out") + flag)).expect(0, &["up to date"]);
    }
    assert_eq!(modified(), before);
}
