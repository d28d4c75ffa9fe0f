//! Tests that the library API, commands and stored files that were new in the release at commit
//! 6ff17af still work. `release_d2e5acf.rs` covers those of the release before it.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use postcard_contract::{Contract, Xtask};
use serde_json::{Value, json};

use super::sandbox_with_copy_of;
use crate::support::{Sandbox, json_lines, parse_vectors, read_json, stored_release};

fn stored(name: &str) -> Sandbox {
    sandbox_with_copy_of(&stored_release("6ff17af").join(name))
}

/// Compiles only while `Xtask` keeps its `typescript` and `python` methods.
const _: fn() -> ExitCode =
    || Xtask::new("contract.json", "generated").typescript("web").python(PathBuf::new()).run();

#[test]
fn the_stored_contract_is_checked_and_generated_in_each_language() {
    let sandbox = stored("hub");
    let manifests =
        [("rust", "Cargo.toml"), ("typescript", "package.json"), ("python", "pyproject.toml")];
    for (language, manifest) in manifests {
        let generate = format!("generate contract.json --lang {language} --out {language}");
        sandbox.run(&format!("check contract.json --lang {language}")).expect(0, &[]);
        sandbox.run(&generate).expect(0, &[]);
        assert!(sandbox.read(&format!("{language}/{manifest}")).contains("\"hub-contract\""));
        fs::remove_file(sandbox.path(&format!("{language}/REFERENCE.md"))).unwrap();
        sandbox.run(&format!("{generate} --check")).expect(1, &["REFERENCE.md"]);
    }
}

#[test]
fn stored_messages_decode_to_the_same_json() {
    // Manifold's test messages are the same in 6ff17af as in d2e5acf, so they are stored only for
    // d2e5acf.
    let cases = [("hub", "6ff17af", 26), ("station", "6ff17af", 36), ("manifold", "d2e5acf", 312)];
    for (name, written_by, count) in cases {
        let contract = stored_release("6ff17af").join(name).join("contract.json");
        let contract = Contract::load(contract).unwrap();
        let lines =
            fs::read_to_string(stored_release(written_by).join(name).join("messages.jsonl"));
        let messages = parse_vectors(&lines.unwrap());
        assert_eq!(messages.len(), count);
        for message in &messages {
            let json = contract.inspect(&message.payload, &message.bytes).unwrap().unwrap();
            assert_eq!(serde_json::from_str::<Value>(&json).unwrap(), message.value);
        }
    }
}

#[test]
fn stored_frames_are_captured_as_the_same_json_and_encoded_again() {
    let channels =
        [("hub", "uart", 24), ("hub", "tcp", 5), ("hub", "radio", 4), ("station", "uart", 19)];
    for (name, channel, count) in channels {
        let sandbox = stored(name);
        let mut frames = json_lines(&sandbox.read("frames.jsonl"));
        frames.retain(|frame| frame["channel"] == channel);
        let hex: Vec<_> = frames.iter().map(|frame| frame["hex"].as_str().unwrap()).collect();
        let run = sandbox.pipe(&format!("capture contract.json {channel} --hex"), hex.join("\n"));
        let captured = json_lines(&run.expect(0, &[]).stdout);
        assert_eq!((frames.len(), captured.len()), (count, count));
        for (captured, frame) in captured.iter().zip(&frames) {
            for key in ["header", "message", "value"] {
                assert_eq!(captured.get(key), frame.get(key), "{frame}");
            }
        }

        let encode = format!("encode contract.json {channel} --frame --hex");
        assert_eq!(sandbox.pipe(&encode, frames[0].to_string()).stdout.trim(), hex[0]);
    }
}

#[test]
fn capture_reads_a_recording_and_reports_a_bad_frame() {
    let sandbox = stored("hub");
    let ping = sandbox.pipe("encode contract.json uart --frame", r#"{ "message": "ping" }"#);
    sandbox.write("recording", [b"noise\0", &ping.expect(0, &[]).bytes[..]].concat());
    let lines =
        json_lines(&sandbox.run("capture contract.json uart recording").expect(1, &[]).stdout);
    assert!(lines[0]["error"].is_string());
    assert_eq!([&lines[0]["offset"], &lines[0]["hex"]], [&json!(0), &json!("6e6f69736500")]);
    assert_eq!([&lines[1]["offset"], &lines[1]["message"]], [&json!(6), &json!("ping")]);

    let vectors = json_lines(&sandbox.run("vectors contract.json --frames").expect(0, &[]).stdout);
    assert!(["channel", "hex", "message"].iter().all(|key| vectors[0][key].is_string()));
}

#[test]
fn a_stored_snapshot_still_guards_its_channels() {
    let sandbox = stored("hub");
    sandbox.run("compat contract.json").expect(0, &[]);
    sandbox.run("release contract.json").expect(0, &["already released"]);

    let mut contract = read_json(sandbox.path("contract.json"));
    contract["channels"]["tcp"]["framing"] = "u16le".into();
    sandbox.write_json("contract.json", &contract);
    let report = sandbox.run("compat contract.json --format json").expect(1, &[]).stdout;
    let report: Value = serde_json::from_str(&report).unwrap();
    let finding = &report["findings"][0];
    assert_eq!([&finding["rule"], &finding["severity"]], ["framing-changed", "breaking"]);
}

#[test]
fn an_imported_contract_still_agrees_with_its_crate() {
    let stored = stored_release("6ff17af").join("imported");
    let sandbox = Sandbox::workspace("promised", &["app"]);
    sandbox.write("app/src/lib.rs", fs::read(stored.join("lib.rs")).unwrap());
    sandbox.write("contract.json", fs::read(stored.join("contract.json")).unwrap());

    let features = "--features extra --no-default-features";
    sandbox.run(&format!("verify contract.json app {features}")).expect(0, &[]);
    sandbox.run(&format!("import app --out contract.json --check {features}")).expect(0, &[]);
    let import = format!("import app --out new.json --type report=Report {features}");
    sandbox.run(&import).expect(0, &[]);
    sandbox.run("compat contract.json new.json").expect(0, &["changes: 0"]);
}
