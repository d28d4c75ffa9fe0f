//! Tests `import --port`.

use serde_json::{Value, json};

use super::process::Mock;
use super::scripted::Scripted;
use crate::random_contract::random_contracts;
use crate::services::{lamp, with_keys};
use crate::support::{Run, Sandbox, json_lines, read_json, seeds};

const IMPORT: &str = "import --out device.json";

/// Reads the frames in `hex` as those of a `service` of `contract`.
fn read_frames(
    sandbox: &Sandbox,
    contract: &str,
    service: &str,
    to: &str,
    hex: &str,
) -> Vec<Value> {
    let capture = format!("capture {contract} {service} --hex --to {to}");
    json_lines(&sandbox.pipe(&capture, hex).expect(0, &[]).stdout)
}

#[test]
fn the_contract_of_a_device_reads_and_writes_its_frames_and_suits_every_language() {
    let sandbox = Sandbox::with(&lamp());
    let mock = Mock::on_loopback(&sandbox, "lamp --rate 1000");
    let phrases = [
        "wrote device.json (calls: 8, topics: 2, types: 5, pending parts: 0)",
        "does not report its size limits",
    ];
    sandbox.run(&format!("{IMPORT} {}", mock.tcp())).expect(0, &phrases);
    assert!(!sandbox.read("device.json").contains("key"));
    for language in ["rust", "typescript", "python", "c"] {
        sandbox
            .run(&format!("generate device.json --out {language} --lang {language}"))
            .expect(0, &[]);
    }
    for to in ["client", "server"] {
        let vectors = json_lines(
            &sandbox.run(&format!("vectors contract.json lamp --frames --to {to}")).stdout,
        );
        let hex = String::from_iter(
            vectors.iter().map(|it| format!("{}\n", it["hex"].as_str().unwrap())),
        );
        let values =
            |frames: &[Value]| Vec::from_iter(frames.iter().map(|frame| frame["value"].clone()));
        assert_eq!(
            values(&read_frames(&sandbox, "device.json", "device", to, &hex)),
            values(&vectors)
        );
    }
}

#[test]
fn the_random_services_come_back_with_their_paths_and_keys() {
    let mut imported = 0;
    for (_, contract) in random_contracts(seeds()) {
        let services = contract["services"].as_object().into_iter().flatten();
        for (name, service) in services.filter(|(_, service)| service["protocol"] == "postcard-rpc")
        {
            let framing = if service["framing"] == "none" { "none" } else { "cobs" };
            let keys = json!({ "framing": framing });
            let sandbox = Sandbox::with(&with_keys(&contract, &format!("/services/{name}"), keys));
            let mock = Mock::on_loopback(&sandbox, name);
            let port = format!(
                "--port {}:{}",
                if framing == "none" { "udp" } else { "tcp" },
                mock.address
            );
            sandbox.run(&format!("{IMPORT} {port}")).expect(0, &["wrote"]);
            sandbox.run(&format!("{IMPORT} {port} --check")).expect(0, &["up to date"]);
            imported += 1;
        }
    }
    assert!(imported > 1, "only {imported} services were imported");
}

#[test]
fn a_contract_that_exists_is_compared_and_never_changed() {
    let sandbox = Sandbox::with(&lamp());
    let mock = Mock::on_loopback(&sandbox, "lamp");
    sandbox.run(&format!("import --out contract.json {}", mock.tcp())).expect(0, &["up to date"]);
    let older = with_keys(&lamp(), "/services/lamp/topics/1", json!({ "shape": "u16" }));
    let older = with_keys(&older, "/services/lamp/calls/0", json!({ "path": "led/old" }));
    sandbox.write_json("device.json", &older);
    let phrases = [
        "`brightness/set` has a different type",
        "only the contract has `led/old`",
        "only the device has `led/set`",
    ];
    let run = sandbox.run(&format!("{IMPORT} {}", mock.tcp())).expect(1, &phrases);
    assert_eq!(run.stderr.matches("`led/set`").count(), 1, "a call gets one line, not two");
    assert_eq!(read_json(sandbox.path("device.json")), older);
    sandbox
        .run(&format!("import app --out x.json {}", mock.tcp()))
        .expect(2, &["cannot be used with"]);
}

fn named(name: &str, kind: Value) -> Value {
    json!({ "name": name, "ty": kind })
}

/// A topic to the client, with postcard-schema's key for `path` and the hashed bytes `schema`.
fn topic(path: &str, schema: &[u8]) -> Value {
    let step = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3);
    let key = path.as_bytes().iter().chain(schema).fold(0xcbf2_9ce4_8422_2325, step).to_le_bytes();
    json!({ "Topic": { "path": path, "key": key, "direction": "ToClient" } })
}

/// Imports from a device that sends `parts`, and says that it has `total`, of which `errors` failed.
fn import_from(sandbox: &Sandbox, parts: &[Value], total: usize, errors: usize) -> Run {
    let (mut device, mut tool) =
        Scripted::start(sandbox, "lamp", &format!("{IMPORT} --service probe"));
    let header = json!({ "sequence": device.request()["header"]["sequence"] });
    let totals = json!({
        "types_sent": total, "endpoints_sent": 0, "topics_in_sent": 0, "topics_out_sent": 0, "errors": errors,
    });
    let parts =
        parts.iter().map(|part| json!({ "message": "postcard-rpc/schema/data", "value": part }));
    let reply = json!({ "header": header, "message": "postcard-rpc/schemas/get", "value": totals });
    device.send(&Vec::from_iter(parts.chain([reply])));
    tool.finish()
}

#[test]
fn names_that_a_contract_cannot_have_are_changed_and_their_keys_are_pinned() {
    let sandbox = Sandbox::with(&lamp());
    let byte = named("u8", json!("U8"));
    let parts = [
        json!({ "Type": named("Wrapper<T>", json!({ "Struct": [{ "name": "r#type", "ty": byte }] })) }),
        json!({ "Type": named("Wrapper<T>", json!({ "NewtypeStruct": byte })) }),
        json!({ "Type": named("list", json!({ "Enum": [{ "name": "\u{1b}[2Jé", "ty": "UnitVariant" }] })) }),
        topic("a/b", b"\x7fr#type\x3d"),
        topic("a-b", b"\x9d\x3d"),
        topic("\u{1b}/", &[b"\xe9", "\u{1b}[2Jé".as_bytes(), b"\xb5"].concat()),
        topic("id", b"\x65"),
        topic("id", b"\x3d"),
        topic("big", b"a type that was too long to send"),
    ];
    let run = import_from(&sandbox, &parts, 10, 1)
        .expect(0, &["could not send 1", "`id` twice", "warning: `BigShape` is a pending part"]);
    assert!(!run.stderr.contains('\u{1b}'));
    let contract = read_json(sandbox.path("device.json"));
    assert_eq!(
        contract["types"]["Wrapper"],
        json!({ "struct": [{ "name": "type", "type": "u8" }] })
    );
    let topics = contract["services"]["probe"]["topics"].as_array().unwrap();
    let rows = Value::from_iter(
        topics.iter().map(|it| json!([it["name"], it["shape"], it["key"].is_string()])),
    );
    let expected = json!([
        ["a-b", "Wrapper", true],
        ["a-b2", "Wrapper2", false],
        ["unnamed", "list-type", true],
        ["id", "bytes", true],
        ["big", "pending(BigShape)", true],
    ]);
    assert_eq!(rows, expected);
    sandbox.run("check device.json --lang python").expect(0, &[]);
}

#[test]
fn nothing_is_written_if_parts_are_lost_or_the_device_refuses() {
    let sandbox = Sandbox::with(&lamp());
    import_from(&sandbox, &[topic("a", b"\x3d")], 2, 0).expect(1, &["1 of its 2 parts arrived"]);
    let (mut device, mut tool) = Scripted::start(&sandbox, "lamp", IMPORT);
    let header = json!({ "sequence": device.request()["header"]["sequence"] });
    device.send(&[json!({ "header": header, "message": "error", "value": "UnknownKey" })]);
    tool.finish().expect(1, &["does not describe itself", "--service"]);
    assert!(!sandbox.path("device.json").exists());
}
