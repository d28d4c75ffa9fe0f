//! Tests that `decode` and `capture` refuse a dump that may stand for other bytes.
//! `codegen/src/inspect/pasted/real_dump_tests.rs` tries the real programs with many more flags.

use serde_json::{Value, json};

use crate::support::{Sandbox, contract, json_lines};

/// Returns the bytes that `decode` and `capture` each read in `text`, or `None` for a refusal.
fn read(sandbox: &Sandbox, text: &str) -> [Option<Vec<u8>>; 2] {
    ["decode contract.json bytes --hex", "capture contract.json link --hex"].map(|command| {
        let run = sandbox.pipe(command, text);
        assert!(run.status == 0 || run.stderr.contains("<stdin>:"), "{text}\n{}", run.stderr);
        let lists: Vec<Value> = match command.starts_with("decode") {
            _ if run.status != 0 => return None,
            true => vec![serde_json::from_str(&run.stdout).unwrap()],
            false => json_lines(&run.stdout).iter().map(|line| line["value"].clone()).collect(),
        };
        let records = lists.iter().flat_map(|list| list.as_array().unwrap());
        Some(records.map(|record| record["byte"].as_u64().unwrap() as u8).collect())
    })
}

/// A sandbox whose payload and channel take any bytes.
fn sandbox() -> Sandbox {
    let mut contract = contract("u8", json!({}));
    contract["payloads"]["bytes"] = json!({ "class": "packed", "owner": "example", "record": [{ "name": "byte", "type": "u8" }] });
    contract["channels"] = json!({ "link": { "framing": "none", "max_frame": 999, "messages": [{ "payload": "bytes" }] } });
    Sandbox::with(&contract)
}

#[test]
fn a_dump_that_may_be_other_bytes_is_refused_with_a_way_to_dump_them() {
    let sandbox = sandbox();
    // The bytes `02 61 62 00` from `od -An -x`, `od -An -tx4`, `od -An -tu1` and `xxd -e -g2`, and
    // then `01 02 03 04` from `xxd`, which is also `02 01 04 03` from `xxd -e -g2`.
    let dumps = [
        " 6102 0062\n",
        " 00626102\n",
        "   2  97  98   0\n",
        "00000000: 6102 0062                                .ab.\n",
        "00000000: 0102 0304                                ....\n",
    ];
    for text in dumps {
        for command in ["decode contract.json bytes --hex", "capture contract.json link --hex"] {
            let run = sandbox.pipe(command, text).expect(1, &["ambiguous", "`xxd -p`"]);
            assert_eq!(run.stdout, "");
        }
    }
}

#[test]
fn pairs_from_xxd_are_read_once_any_line_shows_their_order() {
    let sandbox = sandbox();
    let first = "00000000: 0102 0304  ....\n";
    for (last, bytes) in
        [("00000004: 0561       .a", &b"\x05a"[..]), ("00000004: 05         .", b"\x05")]
    {
        let bytes = Some([&[1, 2, 3, 4], bytes].concat());
        assert_eq!(read(&sandbox, &format!("{first}{last}")), [bytes.clone(), bytes]);
    }
}
