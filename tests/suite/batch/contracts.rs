//! The contracts whose types are all compared with the postcard crate.

use serde_json::{Map, Value, json};

use crate::random_contract::{random_contracts, random_contracts_with_no_heap};
use crate::random_options::with_rust_options;
use crate::support::{
    as_it_was, boiler, choice, contract, data, entries, fixture, link, read_json, record, seeds,
    without_heap,
};

/// Each contract, with the name of its crate.
pub fn all() -> Vec<(String, Value)> {
    let written = [data("cases/accepted"), data("fixtures")].into_iter().flat_map(entries);
    let written =
        written.filter(|(_, path)| path.is_file()).map(|(name, path)| (name, read_json(path)));
    let random = random_contracts(seeds())
        .map(|(seed, json)| (format!("random-{seed}"), with_options_if_odd(seed, json)));
    let options =
        entries(data("cases/options")).into_iter().filter(|(name, _)| name != "bad-dependency");
    let options = options.map(|(name, path)| (name, read_json(path)));
    written
        .chain(options)
        .chain([("at-the-limits".into(), at_the_limits())])
        .chain(random)
        .chain(gauges())
        .chain([("link".into(), link()), ("no-alloc-link".into(), without_heap(link()))])
        .chain([("boiler".into(), boiler()), ("no-alloc-boiler".into(), without_heap(boiler()))])
        .chain(with_no_heap())
        .chain(with_services())
        .collect()
}

/// The contracts whose clients and servers `driver` tests, each with and without a heap.
fn with_services() -> impl Iterator<Item = (String, Value)> {
    let paths = [("lamp", "services"), ("desk", "services"), ("panel", "rust-options")];
    paths.into_iter().flat_map(|(name, folder)| {
        let contract = read_json(data(&format!("cases/{folder}/{name}.json")));
        let no_alloc = (format!("no-alloc-service-{name}"), without_heap(contract.clone()));
        [(format!("service-{name}"), contract), no_alloc]
    })
}

/// Gives Rust options to the random contracts with an odd `seed`.
fn with_options_if_odd(seed: u64, contract: Value) -> Value {
    if seed % 2 == 1 { with_rust_options(contract, seed) } else { contract }
}

/// Three variants of the contract `gauge.json`, whose fields change type between formats: as it was
/// in format 1, with `"alloc": false`, and unchanged.
fn gauges() -> [(String, Value); 3] {
    let gauge = read_json(data("cases/rust-options/gauge.json"));
    [
        ("gauge-1", as_it_was(&gauge, 1)),
        ("no-alloc-gauge", without_heap(gauge.clone())),
        ("gauge", gauge),
    ]
    .map(|(name, contract)| (name.into(), contract))
}

/// The contracts with `"alloc": false`, and a copy of `station` with a heap to compare errors with.
fn with_no_heap() -> Vec<(String, Value)> {
    let station = read_json(data("cases/firmware/station.json"));
    let mut with_heap = station.clone();
    let mut extras = read_json(fixture("extras"));
    with_heap["rust"]["alloc"] = true.into();
    extras["types"]["shop-item"]["struct"][0]["type"] = "string<16>".into();
    extras["rust"]["types"]["Price"]["attributes"] = json!(["#[serde(transparent)]"]);

    let accepted = ["empty-types", "local-names"]
        .map(|name| (name, read_json(data(&format!("cases/accepted/{name}.json")))));
    let fixtures = ["heater", "stamps"].map(|name| (name, read_json(fixture(name))));
    let others = [("station", station), ("extras", extras)].into_iter().chain(fixtures);
    let written = accepted.into_iter().chain(others);
    let written = written.map(|(name, json)| (format!("no-alloc-{name}"), without_heap(json)));
    // Only every fourth seed is used, because each crate takes seconds to build.
    let random = random_contracts_with_no_heap(seeds().step_by(4));
    let random = random.map(|(seed, json)| {
        (format!("no-alloc-random-{seed}"), with_options_if_odd(seed / 4, json))
    });
    written.chain(random).chain([("station".into(), with_heap)]).collect()
}

/// A contract whose types are as deep, wide and large as `check` allows.
fn at_the_limits() -> Value {
    let mut types = Map::new();
    for (family, wrap, levels) in
        [("Plain", "@", 1), ("Maybe", "option<@>", 2), ("Keyed", "map<u8, @>", 2)]
    {
        let length = 60 / levels - 1;
        for index in 0..length {
            let next = wrap.replace('@', &format!("{family}{}", index + 1));
            let variant = json!({ "index": 0, "name": "Next", "tuple": [next, "u8"] });
            types.insert(format!("{family}{index}"), json!({ "enum": [variant] }));
        }
        types.insert(format!("{family}{length}"), record(&["end: string"]));
    }
    let names: Vec<_> = (0..300).map(|index| format!("V{index}")).collect();
    types.insert("Many".into(), choice(&names.iter().map(String::as_str).collect::<Vec<_>>()));
    types.insert("Wide".into(), json!({ "tuple": vec!["u16"; 100] }));
    types.insert("Large".into(), record(&["page: array<u8, 16384>"]));
    types.insert(
        "Nested".into(),
        json!({ "tuple": [format!("{}u8{}", "map<u8, ".repeat(16), ">".repeat(16))] }),
    );
    contract("Plain0", types.into())
}
