//! Tests the `decode`, `encode` and `vectors` commands on length bounds, `result`s, number types
//! and trailing bytes, and on the contract in `docs/reference/common-types.md`.

use std::fs;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::support::{Sandbox, contract, fixture, parse_vectors, read_json, repository};

#[track_caller]
fn assert_round_trip(sandbox: &Sandbox, payload: &str, hex: &str, json: &Value) {
    let decoded =
        sandbox.pipe(&format!("decode contract.json {payload} --hex"), hex).expect(0, &[]);
    assert_eq!(&serde_json::from_str::<Value>(&decoded.stdout).unwrap(), json);
    let encoded = sandbox.pipe(&format!("encode contract.json {payload} --hex"), json.to_string());
    assert_eq!(encoded.expect(0, &[]).stdout.trim(), hex);
}

#[test]
fn each_shape_round_trips_through_its_json_form() {
    let types = json!({ "Marker": { "unit": true } });
    for (shape, hex, json) in [
        ("tuple<unit, Marker, u8>", "07", json!([null, null, 7])),
        (
            "tuple<option<unit>, option<Marker>, option<unit>>",
            "010100",
            json!([{ "Some": null }, { "Some": null }, null]),
        ),
        ("list<result<u8, unit>>", "02000701", json!([{ "Ok": 7 }, { "Err": null }])),
        ("tuple<i16le, i16be, u32be>", "fefffffe00000102", json!([-2, -2, 258])),
        ("tuple<isize, nonzero<usize>>", "03ac02", json!([-2, 300])),
        ("set<u8>", "020109", json!([1, 9])),
        ("set<u8, 2>", "020901", json!([9, 1])),
        ("map<u16be, bytes<1>, 2>", "0100020107", json!({ "2": [7] })),
        ("map<string<1>, u8>", "01016107", json!({ "a": 7 })),
        ("map<Marker, u8>", "0107", json!([[null, 7]])),
    ] {
        assert_round_trip(&Sandbox::with(&contract(shape, types.clone())), "message", hex, &json);
    }
}

#[test]
fn the_inspector_gives_the_same_errors_as_the_generated_crate() {
    let sandbox = Sandbox::with(&read_json(fixture("keyboard")));
    for (payload, hex, error) in [
        ("reply", "00 00 05", "Ok.report: length 5 exceeds the bound of 4 at byte 2"),
        ("reply", "01 01", "Err: unknown value -1 of Code at byte 1"),
        ("numbers", "01 01 00", "id: zero for a nonzero integer at byte 2"),
        ("stamp", "00 00 00 00 00", "1 trailing byte at byte 4"),
    ] {
        sandbox.pipe(&format!("decode contract.json {payload} --hex"), hex).expect(1, &[error]);
    }
    let explained =
        sandbox.pipe("decode contract.json reply --hex --explain", "01 0a ff ff").expect(0, &[]);
    let last = explained.stdout.lines().last().unwrap();
    assert_eq!(last.split_whitespace().collect::<Vec<_>>(), ["2", "ff", "ff", "ignored"]);
    sandbox
        .pipe("encode contract.json label", r#""123456789""#)
        .expect(1, &["9 bytes exceed the bound of 8"]);
}

#[test]
fn vectors_reach_each_bound_and_fit_a_32_bit_target() {
    let shape =
        "tuple<string<9>, set<u8, 256>, map<string<2>, u8, 40>, list<usize, 5>, list<u8, 0>>";
    let run =
        Sandbox::with(&contract(shape, json!({}))).run("vectors contract.json").expect(0, &[]);
    let values: Vec<_> =
        parse_vectors(&run.stdout).into_iter().map(|vector| vector.value).collect();
    let length = |value: &Value| match value {
        Value::String(text) => text.len(),
        Value::Object(map) => map.len(),
        list => list.as_array().unwrap().len(),
    };
    let longest =
        [0, 1, 2, 3, 4].map(|at| values.iter().map(|value| length(&value[at])).max().unwrap());
    assert_eq!(longest, [9, 256, 40, 5, 0]);

    let run = Sandbox::with(&contract("array<usize, 30>", json!({}))).run("vectors contract.json");
    let sizes =
        parse_vectors(&run.stdout).into_iter().flat_map(|it| it.value.as_array().unwrap().clone());
    assert_eq!(sizes.map(|size| size.as_u64().unwrap()).max(), Some(u32::MAX.into()));
}

#[test]
fn the_common_types_in_the_manual_match_what_serde_writes() {
    let page = fs::read_to_string(repository().join("docs/reference/common-types.md")).unwrap();
    let (_, rest) = page.split_once("```json file=common.json").unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("contract.json", rest.split_once("```").unwrap().0);
    fn check(sandbox: &Sandbox, payload: &str, value: impl Serialize, json: Value) {
        assert_round_trip(
            sandbox,
            payload,
            &hex::encode(postcard::to_stdvec(&value).unwrap()),
            &json,
        );
    }
    let loopback = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1];
    check(&sandbox, "duration", Duration::MAX, json!({ "secs": u64::MAX, "nanos": 999_999_999 }));
    check(&sandbox, "ip", IpAddr::from([192, 0, 2, 200]), json!({ "V4": [192, 0, 2, 200] }));
    check(&sandbox, "ip", IpAddr::from(loopback), json!({ "V6": loopback }));
    check(
        &sandbox,
        "socket",
        SocketAddr::from(([192, 0, 2, 200], 8080)),
        json!({ "V4": [[192, 0, 2, 200], 8080] }),
    );
    check(
        &sandbox,
        "socket",
        "[::1%3]:443".parse::<SocketAddr>().unwrap(),
        json!({ "V6": [loopback, 443] }),
    );
    check(&sandbox, "uuid", Uuid::from_bytes(loopback), json!(loopback));

    // The page warns of two values that its contract accepts but serde does not preserve. Confirm
    // both: serde refuses a UUID of the wrong length, and carries a `Duration`'s excess nanoseconds
    // into its seconds.
    assert!(postcard::from_bytes::<Uuid>(&[1, 0]).is_err());
    let carried = postcard::to_stdvec(&(1u64, 1_500_000_000u32)).unwrap();
    assert_eq!(postcard::from_bytes(&carried), Ok(Duration::from_millis(2500)));
}
