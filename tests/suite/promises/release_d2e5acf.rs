//! Tests that the library API, commands and stored files of the release at commit d2e5acf still
//! work.

use std::error::Error;
use std::ffi::OsString;
use std::fmt::{Debug, Display};
use std::path::PathBuf;
use std::process::ExitCode;

use postcard_contract::{Contract, Drift, Files, LoadError, OutputError, Report, Xtask};
use serde_json::{Value, json};

use super::sandbox_with_copy_of;
use crate::support::{Sandbox, parse_vectors, stored_release};

fn stored(name: &str) -> Sandbox {
    sandbox_with_copy_of(&stored_release("d2e5acf").join(name))
}

#[test]
fn a_program_on_the_library_builds_and_runs() -> Result<(), Box<dyn Error>> {
    let sandbox = stored("manifold");
    let contract: Contract = Contract::load(sandbox.path("contract.json"))?;
    let warnings: &Report = contract.warnings();
    assert!(warnings.is_empty() && warnings.to_string().is_empty());

    let files: Files = contract.generate();
    let out: PathBuf = sandbox.path("out");
    let listed: Vec<(&str, &str)> = files.iter().collect();
    let drift: Drift = files.compare(&out)?;
    assert_eq!(drift.paths().count(), listed.len());
    assert!(drift.to_string().contains("Cargo.toml") && !files.write(&out)?.is_empty());
    assert!(files.compare(&out)?.is_empty());

    sandbox.write("mine/Cargo.toml", "[package]");
    match files.write(sandbox.path("mine")) {
        Err(OutputError::InTheWay(paths)) => assert_eq!(paths, [sandbox.path("mine/Cargo.toml")]),
        Err(OutputError::Io { path, source }) => panic!("{}: {source}", path.display()),
        other => panic!("{other:?}"),
    }
    let absent = sandbox.path("absent.json");
    assert!(
        matches!(Contract::load(&absent), Err(LoadError::Io { path, source: _ }) if path == absent)
    );
    sandbox.write("absent.json", "{}");
    assert!(
        matches!(Contract::load(&absent), Err(LoadError::Faulty(report)) if !report.is_empty())
    );
    assert!(LoadError::TooLarge("a.json".into()).to_string().contains("a.json"));
    Ok(())
}

/// Compiles only while the library's types keep their traits, and `Xtask` its methods.
const _: fn() = || {
    fn is_shared<T: Debug + Send + Sync + Unpin + 'static>() {}
    fn is_plain<T: Clone + Debug + Display + Send + Sync>() {}
    fn is_an_error<T: Error + Send + Sync + 'static>() {}
    fn chore(_: Vec<OsString>) -> ExitCode {
        ExitCode::SUCCESS
    }
    let _ = [is_shared::<Contract>, is_shared::<Xtask>, is_shared::<Files>];
    let _ = [is_plain::<Report>, is_plain::<Drift>];
    let _ = [is_an_error::<LoadError>, is_an_error::<OutputError>, is_an_error::<Report>];
    let _: Files = Files::default().clone();
    let _: ExitCode = Xtask::new("contract.json", PathBuf::new()).chore("a", "b", chore).run();
};

#[test]
fn the_stored_contract_passes_each_command() {
    let sandbox = stored("manifold");
    for (command, status) in [
        ("check contract.json", 0),
        ("generate contract.json --out out --check", 1),
        ("generate contract.json --out out", 0),
        ("generate contract.json --out out --check", 0),
        ("pending contract.json", 0),
        ("pending contract.json --deny", 1),
        ("compat contract.json", 0),
        ("compat contract.json contract.json --format github", 0),
        ("compat contract.json --against nowhere", 2),
        ("release contract.json", 1),
        ("vectors contract.json", 0),
        ("init fresh", 0),
        ("check absent.json", 2),
    ] {
        assert_eq!(sandbox.run(command).status, status, "{command}");
    }
    let explain = "decode contract.json plugin-command --hex --explain";
    sandbox.pipe(explain, "00ab").expect(0, &["SelectHotbarSlot", "171"]);
}

#[test]
fn stored_messages_decode_to_the_same_json() {
    for (name, count) in [("manifold", 312), ("packed", 4), ("profile", 18)] {
        let sandbox = stored(name);
        let messages = parse_vectors(&sandbox.read("messages.jsonl"));
        let contract = Contract::load(sandbox.path("contract.json")).unwrap();
        assert_eq!(messages.len(), count);
        for message in &messages {
            let json = contract.inspect(&message.payload, &message.bytes).unwrap().unwrap();
            assert_eq!(serde_json::from_str::<Value>(&json).unwrap(), message.value);
        }
        // The last stored message is in its payload's current format version, which is the one that
        // `encode` writes, so decoding and encoding it gives back the same bytes.
        let last = &messages[count - 1];
        sandbox.write("message", &last.bytes);
        let json = sandbox.run(&format!("decode contract.json {} message", last.payload)).stdout;
        let encoded = sandbox.pipe(&format!("encode contract.json {}", last.payload), json);
        assert_eq!(encoded.bytes, last.bytes);
    }
}

#[test]
fn stored_snapshots_still_guard_their_track() {
    let sandbox = stored("profile");
    sandbox.run("compat contract.json").expect(0, &[]);
    sandbox.run("release contract.json").expect(0, &["already released"]);

    // Change the type of `Item.note`. Only format version 1 of the payload has that field, and
    // `compat` must still report the change as breaking.
    let mut contract: Value = serde_json::from_str(&sandbox.read("contract.json")).unwrap();
    contract["types"]["Item"]["struct"][1]["type"] = json!("u8");
    sandbox.write_json("contract.json", &contract);
    let report = sandbox.run("compat contract.json --format json").expect(1, &[]).stdout;
    let report: Value = serde_json::from_str(&report).unwrap();
    let finding = &report["findings"][0];
    let expected = json!({
        "rule": "shape-changed", "severity": "breaking", "path": "Item.note",
        "payloads": ["profile"], "old_to_new": "misread", "new_to_old": "misread",
        "breaks_rust": true, "file": "contract.json",
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&finding[key], value, "{key}");
    }
    let texts = ["/message", "/fix", "/against", "/witness/payload", "/witness/hex"];
    assert!(texts.iter().all(|key| finding.pointer(key).is_some_and(Value::is_string)));
    assert!(report["breaking"] == true && finding["line"].is_u64());
}
