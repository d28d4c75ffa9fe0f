//! Tests `capture`, `encode --frame` and `vectors --frames` on services.

use serde_json::{Value, json};

use super::{LAMP, SAMPLE, desk, lamp, with_keys};
use crate::random_contract::random_contracts;
use crate::support::{Sandbox, json_lines};

/// The `lamp` contract with no framing, so that each line of hex is one frame.
fn lamp_in_packets() -> Value {
    with_keys(&lamp(), LAMP, json!({ "framing": "none" }))
}

/// Captures the one frame `hex`, and asserts that its line encodes back to it if it is good.
fn captured(contract: &Value, arguments: &str, hex: &str) -> Value {
    let sandbox = Sandbox::with(contract);
    let run = sandbox.pipe(&format!("capture contract.json {arguments} --hex"), hex);
    let [line] = &json_lines(&run.stdout)[..] else { panic!("{}{}", run.stdout, run.stderr) };
    assert_eq!(run.status, i32::from(line.get("error").is_some()));
    if run.status == 0 {
        let service = arguments.split(' ').next().unwrap();
        let again =
            sandbox.pipe(&format!("encode contract.json {service} --frame --hex"), &run.stdout);
        assert_eq!(again.expect(0, &[]).stdout.trim(), hex.replace(' ', ""));
    }
    line.clone()
}

#[test]
fn the_frames_of_a_real_postcard_rpc_server_are_read_and_written() {
    let contract = lamp_in_packets();
    let frame = |to: &str, header: Value, message: &str, value: Value| json!({ "offset": 0, "to": to, "header": header, "message": message, "value": value });
    assert_eq!(
        captured(&contract, "lamp --to server", "e0 917c6cf224efede8 00000000 2a"),
        frame("server", json!({ "key": "917c6cf224efede8", "sequence": 0 }), "ping", json!(42))
    );
    assert_eq!(
        captured(&contract, "lamp", "20 bd 00000000 2a"),
        frame("client", json!({ "key": "bd", "sequence": 0 }), "ping", json!(42))
    );
    assert_eq!(
        captured(&contract, "lamp --to client", "20 59 08000000 04"),
        frame("client", json!({ "key": "59", "sequence": 8 }), "error", json!("UnknownKey"))
    );
    let short_header = json!({ "key": "73ce", "sequence": 258, "sequence_bytes": 2 });
    assert_eq!(captured(&contract, "lamp", "50 73ce 0201 2a")["header"], short_header);
    let discovery = captured(&contract, "lamp --to server", "e0 20e82b18595f297a 01000000");
    assert_eq!(discovery["message"], "postcard-rpc/schemas/get");
}

#[test]
fn a_bad_postcard_rpc_frame_says_what_is_wrong() {
    let cases = [
        ("21 bd 00000000 2a", "bad header"),
        ("30 bd 00000000 00000000 2a", "bad header"),
        ("20 bd 0000", "bad header"),
        ("e0 0123456789abcdef 00000000", "unknown key 0123456789abcdef"),
        ("20 bd 00000000", "bad payload"),
        ("20 bd 00000000 2a 00", "bad payload"),
    ];
    for (hex, phrase) in cases {
        let line = captured(&lamp_in_packets(), "lamp", hex);
        assert!(line["error"].as_str().unwrap().contains(phrase), "{line}");
    }
}

#[test]
fn a_folded_key_of_two_messages_is_told_by_its_body_or_not_at_all() {
    let keys = json!({ "shape": "u8", "key": "5900000000000000" });
    let contract = with_keys(&lamp_in_packets(), SAMPLE, keys);
    assert_eq!(captured(&contract, "lamp", "00 59 01 63")["message"], "sample");
    assert_eq!(captured(&contract, "lamp", "00 59 01 01 03")["message"], "error");
    assert_eq!(
        captured(&contract, "lamp", "00 59 01 04")["error"],
        "key 59 could be `sample` or `error`"
    );
}

#[test]
fn the_protocols_error_has_another_name_than_a_topic_called_error() {
    let keys = json!({ "name": "error", "shape": "u8", "key": "0100000000000000" });
    let contract = with_keys(&lamp_in_packets(), SAMPLE, keys);
    assert_eq!(captured(&contract, "lamp", "c0 0100000000000000 01 04")["message"], "error");
    assert_eq!(captured(&contract, "lamp", "00 59 01 04")["message"], "postcard-rpc/error");
}

#[test]
fn the_direction_decides_whether_an_id_is_a_request_or_its_response() {
    let value = |to: &str| captured(&desk(), &format!("scale --to {to}"), "0100 02")["to"].take();
    assert_eq!([value("server"), value("client")], ["server", "client"]);
    assert_eq!(captured(&desk(), "scale --to server", "0200 01 07")["value"], 7);
    assert!(captured(&desk(), "scale --to server", "0500 09 0000803f").get("error").is_some());
    assert_eq!(captured(&desk(), "scale-to-client", "0500 09 0000803f")["message"], "weight");
}

#[test]
fn encode_needs_one_direction_and_a_header_that_suits_the_message() {
    let sandbox = Sandbox::with(&lamp_in_packets());
    let encode = |flags: &str, frame: Value| {
        sandbox.pipe(&format!("encode contract.json lamp --frame --hex{flags}"), frame.to_string())
    };
    let ping = json!({ "message": "ping", "value": 42 });
    encode(" --to server", ping.clone()).expect(0, &["e0917c6cf224efede8000000002a"]);
    encode("", ping.clone()).expect(1, &["needs a direction", "--to server"]);
    let by_key = json!({ "header": { "key": "bd" }, "value": 1 });
    encode(" --to client", by_key).expect(0, &["20bd0000000001"]);
    let cases = [
        (json!({ "to": "client" }), "this frame goes to the client, and not to the server"),
        (json!({ "to": "host" }), "`to` is \"client\" or \"server\""),
        (json!({ "message": "sample" }), "unknown message `sample`"),
        (json!({ "message": null }), "missing key `message`"),
        (json!({ "header": { "key": "be" } }), "the key of `ping` is 917c6cf224efede8, and not be"),
        (json!({ "header": { "key": "bdbdbd" } }), "a key is 2, 4, 8 or 16 hex digits"),
        (json!({ "header": { "seq": 1 } }), "unknown field `seq`"),
        (json!({ "header": { "sequence": 256, "sequence_bytes": 1 } }), "from 0 to 255"),
        (json!({ "header": { "sequence_bytes": 8 } }), "expected 1, 2 or 4"),
        (json!({ "message": "echo", "value": vec![1; 1010] }), "too long"),
    ];
    for (keys, phrase) in cases {
        encode(" --to server", with_keys(&ping, "", keys)).expect(1, &[phrase, "<stdin>:1:"]);
    }
    sandbox.run("encode contract.json lamp").expect(2, &["`lamp` is a service"]);
    sandbox.run("encode contract.json Info --to server").expect(2, &["--frame"]);
    sandbox.run("capture contract.json lam").expect(2, &["did you mean `lamp`?"]);
    sandbox.run("capture contract.json lamp-to-client --to server").expect(2, &["is a channel"]);
}

#[test]
fn vectors_can_be_limited_to_a_service_and_a_direction() {
    let sandbox = Sandbox::with(&desk());
    let channels = |arguments: &str| {
        let run = sandbox.run(&format!("vectors contract.json --frames{arguments}")).expect(0, &[]);
        let mut names =
            Vec::from_iter(json_lines(&run.stdout).iter().map(|it| it["channel"].clone()));
        names.dedup();
        names
    };
    assert_eq!(channels("").len(), 9);
    assert_eq!(channels(" --to server").len(), 4);
    assert_eq!(channels(" scale"), ["scale-to-server", "scale-to-client"]);
    assert_eq!(channels(" scale --to client"), ["scale-to-client"]);
}

#[test]
fn each_test_frame_of_a_service_is_captured_as_it_is_listed() {
    let random = random_contracts(0..12).map(|(_, contract)| contract);
    let mut count = 0;
    for contract in random.chain([lamp(), desk()]) {
        let sandbox = Sandbox::with(&contract);
        for service in contract["services"].as_object().into_iter().flat_map(|it| it.keys()) {
            for to in ["client", "server"] {
                let arguments = format!("contract.json {service} --to {to}");
                let listed =
                    sandbox.run(&format!("vectors {arguments} --frames")).expect(0, &[]).stdout;
                // Lines are split as text, since a value may nest too deep for a JSON parser.
                let hex =
                    listed.lines().map(|line| format!("{}\n", line.split('"').nth(7).unwrap()));
                let run =
                    sandbox.pipe(&format!("capture {arguments} --hex"), String::from_iter(hex));
                let frames = |text: &str| {
                    Vec::from_iter(
                        text.lines().map(|it| it.split_once(",\"to\":").unwrap().1.to_owned()),
                    )
                };
                assert_eq!(frames(&run.expect(0, &[]).stdout), frames(&listed));
                count += listed.lines().count();
            }
        }
    }
    assert!(count > 200, "{count}");
}
