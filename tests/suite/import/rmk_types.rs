//! Tests `import` on the published `rmk-types` crate, which ships snapshots of the values and
//! frames that the RMK keyboard firmware sends.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::published::Published;
use crate::support::{json_lines, record};

const PROTOCOL: &str = "theirs/src/protocol/rynk";

/// One line of `wire_values.snap`: a Rust type, its variant if it is an enum, and a value's bytes.
struct Sample<'a> {
    rust: &'a str,
    variant: Option<&'a str>,
    hex: String,
}

/// One line of the table in `rmk-types`' `command.rs`. `request` is `None` for a topic, which the
/// keyboard sends unasked.
struct Command<'a> {
    name: &'a str,
    id: u16,
    request: Option<&'a str>,
    answer: &'a str,
}

#[test]
#[ignore = "fetches and builds a published crate"]
fn the_values_and_frames_of_rmk_types_round_trip() {
    let rmk = Published::fetch("rmk-types", "0.4.0", "host");
    let [values, frames, source] =
        ["snapshots/wire_values.snap", "snapshots/wire_frames.snap", "command.rs"]
            .map(|file| rmk.sandbox.read(&format!("{PROTOCOL}/{file}")));
    let samples: Vec<_> = entries(&values).map(sample).collect();
    let commands: Vec<_> = source.lines().filter_map(command).collect();
    assert_eq!((samples.len(), commands.len()), (85, 50));

    let carried =
        commands.iter().flat_map(|command| command.request.into_iter().chain([command.answer]));
    let types = samples.iter().map(|sample| sample.rust).chain(carried.filter(|it| is_a_type(it)));
    let types: BTreeSet<_> = types.chain(["RynkError"]).collect();
    rmk.import(types.into_iter().map(|rust| format!("{}={rust}", payload_of(rust))));
    assert_eq!(
        rmk.sandbox.contract()["types"]["Combo"]["struct"][0]["type"],
        "list<KeyAction, COMBO_SIZE>"
    );

    for Sample { rust, variant, hex } in samples {
        let json = rmk.round_trip(&payload_of(rust), &hex);
        assert!(variant.is_none() || json.split('"').nth(1) == variant, "{rust}: {json}");
    }
    rmk.sandbox.edit_contract(|contract| add_service(contract, &commands));
    rmk.sandbox.run("import theirs --out contract.json --check").expect(0, &["is up to date"]);
    assert_eq!(check_frames(&rmk, &frames), [38, 45]);
}

fn entries(snapshot: &str) -> impl Iterator<Item = &str> {
    snapshot.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn sample(line: &str) -> Sample<'_> {
    let (label, hex) = line.split_once(' ').unwrap();
    let end = label.find([':', '{', '(']).filter(|_| !label.contains('<')).or(label.find("::"));
    let (rust, rest) = label.split_at(end.unwrap());
    let variant = rest.strip_prefix("::").map(|it| it.split(['(', '{']).next().unwrap());
    Sample { rust, variant: variant.filter(|it| *it != "CURRENT"), hex: hex.replace(' ', "") }
}

/// Parses `Name = 0x0001: Request => Answer;` or `Name = 0x8001: Answer;`. Returns `None` for any
/// other line.
fn command(line: &str) -> Option<Command<'_>> {
    let (name, rest) = line.trim().strip_suffix(';')?.split_once(" = 0x")?;
    let (id, types) = rest.split_once(": ")?;
    let (request, answer) =
        types.split_once(" => ").map_or((None, types), |(it, to)| (Some(it), to));
    Some(Command { name, id: u16::from_str_radix(id, 16).ok()?, request, answer })
}

fn is_a_type(rust: &str) -> bool {
    rust.starts_with(char::is_uppercase)
}

fn payload_of(rust: &str) -> String {
    rust.chars().filter(char::is_ascii_alphabetic).collect()
}

/// Adds the service `keyboard` to `contract`, with a call or a topic for each of `commands`.
fn add_service(contract: &mut Value, commands: &[Command<'_>]) {
    let shape = |rust| match rust {
        "()" => "unit",
        _ if is_a_type(rust) => contract["payloads"][payload_of(rust)]["shape"].as_str().unwrap(),
        _ => rust,
    };
    let mut calls = Vec::new();
    let mut topics = Vec::new();
    for Command { name, id, request, answer } in commands {
        let answer = shape(answer);
        match request.map(shape) {
            Some(request) => {
                let response = format!("result<{answer}, {}>", shape("RynkError"));
                calls.push(
                    json!({ "name": name, "id": id, "request": request, "response": response }),
                );
            }
            None => topics.push(json!({ "name": name, "id": id, "to": "client", "shape": answer })),
        }
    }
    contract["types"]["Head"] = record(&["command: u16le", "sequence: u8"]);
    contract["services"]["keyboard"] = json!({
        "framing": "cobs", "max_frame": 512, "header": "Head", "select": "command", "sequence": "sequence",
        "calls": calls, "topics": topics,
    });
}

/// Runs `capture` on the snapshot's frames for each direction, and asserts that each frame encodes
/// back to its bytes. Returns the number of frames to the server and to the client.
fn check_frames(rmk: &Published, snapshot: &str) -> [usize; 2] {
    ["server", "client"].map(|to| {
        let own = entries(snapshot).filter(|line| line.contains(" request ") == (to == "server"));
        let frames: Vec<_> = own.map(|line| line.rsplit_once("  ").unwrap()).collect();
        let stream: String = frames.iter().map(|(_, hex)| hex.replace(' ', "")).collect();
        let capture = format!("capture contract.json keyboard --to {to}");
        let run = rmk.sandbox.pipe(&capture, hex::decode(stream).unwrap());
        let lines = json_lines(&run.expect(0, &[]).stdout);
        assert_eq!(lines.len(), frames.len());
        for (line, (label, hex)) in lines.iter().zip(&frames) {
            assert_eq!(line["to"], to);
            assert_eq!(line["message"].as_str(), label.split(' ').next());
            for case in ["Ok", "Err"] {
                assert_eq!(
                    line["value"].get(case).is_some(),
                    label.contains(&format!(" reply {case}(")),
                    "{label}"
                );
            }
            let run =
                rmk.sandbox.pipe("encode contract.json keyboard --frame --hex", line.to_string());
            assert_eq!(run.stdout.trim(), hex.replace(' ', ""));
        }
        frames.len()
    })
}
