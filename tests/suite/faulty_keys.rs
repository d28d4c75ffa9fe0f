//! Tests that a key that is missing, or whose value has the wrong type, gets one error: it hides
//! no fault of the keys beside it, and causes no error elsewhere.

use std::collections::BTreeSet;

use postcard_contract::Contract;
use serde_json::{Value, json};

use crate::support::{Sandbox, contract, data, fixture, included_files, read_json, record};

/// Valid contracts that between them have each kind of object.
fn contracts() -> Vec<Value> {
    let fixtures = [
        "addresses",
        "extras",
        "heater",
        "keyboard",
        "narrow-revisions",
        "packed",
        "profile-3",
        "shop",
        "tour",
    ];
    let cases = [
        "channels/link",
        "languages/ecosystem",
        "rust-options/boiler",
        "rust-options/gauge",
        "rust-options/sensor",
        "services/desk",
        "services/lamp",
    ];
    let cases = cases.map(|name| data(&format!("cases/{name}.json")));
    fixtures
        .map(fixture)
        .into_iter()
        .chain(cases)
        .map(read_json)
        .chain([mended_by_options(), imported_service()])
        .collect()
}

/// A contract that is valid only because of its Rust options.
fn mended_by_options() -> Value {
    let types = json!({
        "Pair": record(&["lowPower: u8", "low_power: Large"]),
        "Large": record(&["first: array<u8, 40000>", "second: array<u64, 5000>"]),
    });
    let mut contract = contract("Pair", types);
    contract["name"] = "5g".into();
    contract["rust"] = json!({ "package": "five-g", "types": {
        "Pair": { "fields": { "lowPower": { "name": "other" } } },
        "Large": { "fields": { "second": { "box": true } } },
    } });
    contract
}

/// A contract with the keys that `import` gives a service.
fn imported_service() -> Value {
    let mut contract = contract("u8", json!({}));
    let keys = json!({ "request": "0101010101010101", "response": "0202020202020202" });
    contract["services"] = json!({ "lamp": {
        "protocol": "postcard-rpc", "max_frame": 64, "origin": "icd",
        "calls": [{ "name": "get", "path": "get", "request": "u8", "response": "u8", "keys": keys, "origin": "icd::Get" }],
        "topics": [{ "name": "tick", "path": "tick", "to": "client", "shape": "u8", "key": "0303030303030303", "origin": "icd::Tick" }],
    } });
    contract
}

/// The JSON pointer of each value inside `value`, apart from those that may be any JSON.
fn pointers(value: &Value, at: &str) -> Vec<String> {
    let children: Vec<_> = match value {
        Value::Object(members) => members.iter().map(|(key, it)| (key.clone(), it)).collect(),
        Value::Array(items) => (0..).map(|index: usize| index.to_string()).zip(items).collect(),
        _ => Vec::new(),
    };
    let is_any_json = |key: &str| {
        at == "/rust/dependencies"
            || (key == "default" && value.get("enum").is_none())
            || key == "scale"
    };
    let children = children.into_iter().filter(|(key, _)| !is_any_json(key));
    let each = children.flat_map(|(key, child)| {
        let pointer = format!("{at}/{key}");
        pointers(child, &pointer).into_iter().chain([pointer])
    });
    each.collect()
}

fn errors(sandbox: &Sandbox, contract: &Value) -> Vec<String> {
    sandbox.write_json("contract.json", contract);
    included_files(contract).for_each(|(name, text)| sandbox.write(name, text));
    let report = Contract::load(sandbox.path("contract.json")).err().map(|it| it.to_string());
    let lines = report.iter().flat_map(|report| report.lines());
    lines.filter_map(|line| line.strip_prefix("error: ")).map(String::from).collect()
}

/// Returns `contract` with a fraction, which no key takes, at `pointer`.
fn with_wrong_type(contract: &Value, pointer: &str) -> Value {
    let mut contract = contract.clone();
    *contract.pointer_mut(pointer).unwrap() = json!(0.5);
    contract
}

/// Returns `contract` without the key at `pointer`, if that is a key which its object must have.
fn without_required_key(contract: &Value, pointer: &str) -> Option<Value> {
    let required = "format name version track payloads id status shape record bit \
                    current type work entry key_field directory sides stage framing \
                    max_frame messages payload into struct enum flags alias request \
                    response path to";
    let (parent, key) = pointer.rsplit_once('/')?;
    let mut contract = contract.clone();
    let object = contract.pointer_mut(parent)?.as_object_mut()?;
    let is_optional_here = (parent.starts_with("/rust") && key != "into")
        || (parent.contains("/messages/") && key == "name")
        || (key == "struct" && object.contains_key("name"))
        || parent == "/payloads"
        || parent.ends_with("/keys")
        || (key == "payloads" && object.contains_key("services"));
    let is_required = required.split(' ').any(|it| it == key) && !is_optional_here;
    is_required.then(|| object.remove(key)).map(|_| contract)
}

#[test]
fn a_missing_or_mistyped_key_gives_exactly_one_error() {
    let sandbox = Sandbox::new();
    let mut failures = Vec::new();
    let mut count = 0;
    for contract in contracts() {
        assert_eq!(errors(&sandbox, &contract), [""; 0]);
        for pointer in pointers(&contract, "") {
            let missing = without_required_key(&contract, &pointer);
            for faulty in missing.into_iter().chain([with_wrong_type(&contract, &pointer)]) {
                let errors = errors(&sandbox, &faulty);
                if errors.len() != 1 {
                    failures.push(format!("{} {pointer}: {errors:?}", contract["name"]));
                }
                count += 1;
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(count > 1500, "{count}");
}

#[test]
fn a_missing_or_mistyped_key_hides_no_fault_of_the_keys_beside_it() {
    // Each of these keys is checked after it is read, and `!` is a fault in any of them.
    let checked = "name version since type shape crc header payload entry constant directory \
                   request response package replace from try_from into";
    let sandbox = Sandbox::new();
    let mut failures = Vec::new();
    let mut pairs = BTreeSet::new();
    for contract in contracts() {
        let all = pointers(&contract, "");
        for pointer in &all {
            let (parent, key) = pointer.rsplit_once('/').unwrap();
            if !checked.split(' ').any(|it| it == key)
                || !contract.pointer(pointer).unwrap().is_string()
            {
                continue;
            }
            let mut faulty = contract.clone();
            *faulty.pointer_mut(pointer).unwrap() = json!("/!");
            let own_error = errors(&sandbox, &faulty).into_iter().find(|error| {
                ["/!", "`directory`", "expected", "hex digits"]
                    .iter()
                    .any(|phrase| error.contains(phrase))
            });
            let own_error = own_error.expect(pointer);
            for sibling in all.iter().filter(|it| *it != pointer) {
                let (its_parent, its_key) = sibling.rsplit_once('/').unwrap();
                // A file of another `format` is not read any further.
                if its_parent != parent || sibling == "/format" {
                    continue;
                }
                let missing = without_required_key(&faulty, sibling);
                for both in missing.into_iter().chain([with_wrong_type(&faulty, sibling)]) {
                    if !errors(&sandbox, &both).contains(&own_error) {
                        failures.push(format!("{} {sibling} hides {key}", contract["name"]));
                    }
                }
                pairs.insert((key.to_owned(), its_key.to_owned()));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(pairs.len() > 70, "{}", pairs.len());
}

#[test]
fn sites_that_cannot_be_read_leave_no_wit_list_unclaimed() {
    let sandbox = Sandbox::new();
    sandbox
        .write("wit/net.wit", "package demo:net; world plugin { export run: func() -> list<u8>; }");
    let mut contract = contract("u8", json!({}));
    contract["wit"] = "wit".into();
    contract["payloads"]["message"]["sites"] = json!(["demo:net/plugin.run#result"]);
    assert_eq!(errors(&sandbox, &contract), [""; 0]);
    for pointer in pointers(&contract, "") {
        assert_eq!(errors(&sandbox, &with_wrong_type(&contract, &pointer)).len(), 1, "{pointer}");
    }
}
