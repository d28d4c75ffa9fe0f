//! Tests accepted.json, which records the failing changes that a person has let through.

use serde_json::{Value, json};

use crate::channels::uart_with;
use crate::evolution::edited;
use crate::support::{Sandbox, choice, contract, data, entries, read_json, record};

const COMPAT: &str = "compat contract.json --strict";

fn air(version: &str, name: &str, fields: &[&str]) -> Value {
    edited(&contract(name, json!({ name: record(fields) })), "/version", json!(version))
}

/// A sandbox that has released `old`, and whose contract is now `new`, at version 1.1.0.
fn after_release(old: &Value, new: &Value) -> Sandbox {
    let sandbox = Sandbox::with(old);
    sandbox.run("release contract.json").expect(0, &[]);
    sandbox.write_json("contract.json", &edited(new, "/version", json!("1.1.0")));
    sandbox
}

fn renamed() -> Sandbox {
    after_release(&air("1.0.0", "Air", &["temp: u8"]), &air("1.1.0", "Air", &["heat: u8"]))
}

/// Runs the command that each failing finding prints, and returns whether there was one.
fn accept_as_printed(sandbox: &Sandbox, command: &str) -> bool {
    let report: Value =
        serde_json::from_str(&sandbox.run(&format!("{command} --format json")).stdout).unwrap();
    let commands =
        report["findings"].as_array().unwrap().iter().filter_map(|it| it["accept"].as_str());
    let runs = commands.map(|it| sandbox.run(it.strip_prefix("postcard-contract ").unwrap()));
    runs.inspect(|run| assert!(run.status < 2, "{}", run.stderr)).count() > 0
}

#[test]
fn accept_records_every_unconfirmed_finding_and_no_breaking_one() {
    let sandbox = after_release(
        &air("1.0.0", "Air", &["a: u8", "b: u8", "c: u8"]),
        &air("1.1.0", "Air", &["x: u8", "y: u8", "c: i8"]),
    );
    sandbox.run("release contract.json").expect(
        1,
        &[
            "to accept: postcard-contract compat contract.json --accept WHY\n",
            "to accept: postcard-contract compat contract.json --accept WHY --breaking Air.c\n",
        ],
    );
    sandbox
        .run("compat contract.json --accept clearer")
        .expect(1, &["accepted[renamed] Air.y", "breaking[shape-changed]"]);
    let before = sandbox.read("accepted.json");
    for (arguments, phrase) in [
        ("--accept why --breaking Air.d", "did you mean"),
        ("--accept ", "needs a reason"),
        ("--breaking Air.c", "--accept"),
    ] {
        sandbox.run(&format!("compat contract.json {arguments}")).expect(2, &[phrase]);
    }
    sandbox.run("compat contract.json --accept again").expect(1, &["nothing to accept"]);
    assert_eq!(sandbox.read("accepted.json"), before);

    sandbox.run("compat contract.json --accept signed --breaking Air.c").expect(0, &[]);
    sandbox
        .run(COMPAT)
        .expect(0, &["accepted because: clearer", "accepted because: signed", "accepted: 3"]);
    sandbox.run("release contract.json").expect(0, &["released version 1.1.0"]);
}

#[test]
fn an_entry_keeps_covering_its_change_in_later_versions() {
    let sandbox = renamed();
    sandbox.run("compat contract.json --accept clearer").expect(0, &[]);
    sandbox.run("release contract.json").expect(0, &[]);
    // A new name for the struct gives the finding against 1.0.0 another path.
    sandbox.write_json("contract.json", &air("1.2.0", "Climate", &["heat: u8"]));
    sandbox.run(COMPAT).expect(0, &["accepted[renamed] Climate.heat"]);
    sandbox.run("release contract.json").expect(0, &[]);
    // With a new spelling, no entry matches against 1.0.0, but each step since then is accepted.
    sandbox.write_json("contract.json", &air("1.3.0", "Climate", &["HEAT: u8"]));
    sandbox.run(COMPAT).expect(0, &["allowed[renamed] Climate.HEAT"]);
    let entries = sandbox.read("accepted.json");
    sandbox.write("accepted.json", entries.replace("heat", "other"));
    sandbox.run(COMPAT).expect(1, &["it was called `temp`"]);
    sandbox.write("accepted.json", entries);

    sandbox.write_json("contract.json", &air("1.3.0", "Climate", &["warmth: u8"]));
    sandbox.run(COMPAT).expect(
        1,
        &[
            "unconfirmed[renamed] Climate.warmth: it was called `heat`",
            "error: 1 unconfirmed change on released track 1\n",
        ],
    );
    assert!(accept_as_printed(&sandbox, COMPAT));
    sandbox.run(COMPAT).expect(0, &[]);
}

#[test]
fn an_entry_does_not_cover_a_further_edit_at_the_same_place() {
    let fields = |fields: &[&str]| air("1.0.0", "Air", fields);
    let variants = |variants: &[&str]| contract("Mode", json!({ "Mode": choice(variants) }));
    let shape = |shape| {
        contract(shape, json!({ "Room": { "tuple": ["u8"] }, "Seat": { "tuple": ["u8"] } }))
    };
    let holder = |(shape, first, second): (_, &str, &str)| {
        contract(
            shape,
            json!({ "S": record(&[&format!("{first}: u8"), &format!("{second}: u8")]) }),
        )
    };
    let message = |(id, payload): (u8, _)| {
        uart_with(json!({ "messages": [{ "id": id, "name": "note", "payload": payload }] }))
    };
    for [old, accepted, further] in [
        [&["a: u8"][..], &["b: u8"], &["c: u8"]].map(fields),
        [&["a: u8"][..], &["a: u16"], &["a: u32"]].map(fields),
        [&["a: string<8>"][..], &["a: string<4>"], &["a: string<2>"]].map(fields),
        [&["a: u8"][..], &["a: u8", "b: u8"], &["a: u8", "b: u8", "c: u8"]].map(fields),
        [&["a: u8"][..], &["a: u8", "b: u8"], &["a: u8", "b: i8"]].map(fields),
        [&["a: u8"][..], &["a: u8", "b: u8"], &["b: u8", "a: u8"]].map(fields),
        [&["a: u8"][..], &["a: u8", "b: u8"], &["a: i8", "b: u8"]].map(fields),
        [&["a: u8", "b: u8"][..], &["a: u8"], &["a: u8", "c: u8"]].map(fields),
        [
            &["a: u8", "b: u8", "c: u8"][..],
            &["b: u8", "a: u8", "c: u8"],
            &["b: u8", "c: u8", "a: u8"],
        ]
        .map(fields),
        [&["A", "B"][..], &["A"], &["A", "C"]].map(variants),
        [&["A", "B"][..], &["A", "X", "B"], &["A", "Y", "B"]].map(variants),
        [&["A", "B: u8"][..], &["B: u8", "A"], &["B: i8", "A"]].map(variants),
        ["tuple<u8, u8>", "tuple<i8, u8>", "tuple<i8, i8>"].map(shape),
        ["tuple<Room, Room>", "tuple<Seat, Room>", "tuple<Seat, Seat>"].map(shape),
        ["list<u8, 4>", "list<u8, 2>", "list<i8, 2>"].map(shape),
        [&["A", "B", "C"][..], &["A", "C"], &["A", "C", "D"]].map(variants),
        [("array<S, 2>", "lo", "hi"), ("array<S, 3>", "lo", "hi"), ("array<S, 3>", "hi", "lo")]
            .map(holder),
        [("S", "lo", "hi"), ("option<S>", "lo", "hi"), ("option<S>", "hi", "lo")].map(holder),
        [("u8", "lo", "hi"), ("tuple<u8, S>", "lo", "hi"), ("tuple<u8, S>", "hi", "lo")]
            .map(holder),
        [
            ("tuple<u8, u8>", "lo", "hi"),
            ("tuple<u8, u8, S>", "lo", "hi"),
            ("tuple<u8, u8, S>", "hi", "lo"),
        ]
        .map(holder),
        [(1, "log"), (5, "log"), (5, "message")].map(message),
    ] {
        // The accepted change is either released before the further edit, or not yet.
        for is_released in [false, true] {
            let sandbox = after_release(&old, &accepted);
            assert!(accept_as_printed(&sandbox, COMPAT), "{accepted}");
            sandbox.run(if is_released { "release contract.json" } else { COMPAT }).expect(0, &[]);
            sandbox.write_json("contract.json", &edited(&further, "/version", json!("1.2.0")));
            sandbox.run("compat contract.json").expect(1, &["on released track"]);
            assert!(accept_as_printed(&sandbox, COMPAT));
            sandbox.run("compat contract.json").expect(0, &[]);
        }
    }
}

#[test]
fn allowed_edits_after_a_released_break_need_no_further_entry() {
    let sandbox = after_release(
        &air("1.0.0", "Air", &["a: u8", "b: u8"]),
        &air("1.1.0", "Air", &["a: u8", "b: u8", "c: u8"]),
    );
    assert!(accept_as_printed(&sandbox, COMPAT));
    sandbox.run("release contract.json").expect(0, &[]);
    let mut grouped = air("1.2.0", "Climate", &["both: Both", "c: u8"]);
    grouped["types"]["Both"] = record(&["a: u8", "b: u8"]);
    sandbox.write_json("contract.json", &grouped);
    sandbox.run(COMPAT).expect(0, &["allowed[reshaped] Climate"]);

    let of = |id: u8, variants| {
        let mut contract = uart_with(json!({ "messages": [{ "id": id, "payload": "log" }] }));
        contract["types"]["Level"] = choice(variants);
        edited(&contract, "/payloads/log/shape", json!("Level"))
    };
    let sandbox = after_release(&of(1, &["Low"]), &of(2, &["Low"]));
    assert!(accept_as_printed(&sandbox, COMPAT));
    sandbox.run("release contract.json").expect(0, &[]);
    sandbox
        .write_json("contract.json", &edited(&of(2, &["Low", "High"]), "/version", json!("1.2.0")));
    sandbox.run(COMPAT).expect(0, &["allowed[variant-added] Level::High"]);
}

#[test]
fn an_entry_that_matches_nothing_is_a_warning() {
    let sandbox = renamed();
    sandbox.run("compat contract.json --accept clearer").expect(0, &[]);
    // Another comparison does not need the entry, but the one with the snapshots does.
    sandbox.run("compat contract.json contract.json --strict").expect(0, &[]);

    sandbox.write_json("contract.json", &air("1.1.0", "Air", &["temp: u8"]));
    sandbox
        .run("compat contract.json")
        .expect(0, &["warning[accepted-unused]", "--> accepted.json:4\n"]);
    sandbox.run(COMPAT).expect(1, &["under --strict: 1"]);
    sandbox
        .run("compat contract.json --format github")
        .expect(0, &["::warning file=accepted.json,line=4,"]);
}

#[test]
fn a_faulty_file_is_a_located_error_and_is_not_overwritten() {
    let sandbox = renamed();
    sandbox.run("compat contract.json --accept clearer").expect(0, &[]);
    let good = sandbox.read("accepted.json");
    sandbox.write("accepted.json", format!("\u{feff}{}", good.replace('\n', "\r\n")));
    sandbox.run(COMPAT).expect(0, &["accepted: 1"]);
    for (from, to, phrase) in [
        ("\"format\": 1", "\"format\": 2", "newer postcard-contract"),
        ("\"why\"", "\"reason\"", "unknown field `reason`"),
        ("clearer", " ", "must give a reason"),
        ("unconfirmed", "allowed", "`breaking` or `unconfirmed`"),
        ("    {\n", "<<<<<<< ours\n    {\n", "merge conflict"),
    ] {
        let faulty = good.replace(from, to);
        sandbox.write("accepted.json", &faulty);
        sandbox.run("compat contract.json --accept again").expect(1, &[phrase, "accepted.json:"]);
        assert_eq!(sandbox.read("accepted.json"), faulty);
    }
}

/// Users keep their accepted.json for good, so every later release must match the same entries. The
/// stored contracts have a change of each kind that fails. Never edit the stored entries.
#[test]
fn a_stored_file_of_format_1_still_covers_its_changes() {
    let sandbox = Sandbox::new();
    for (name, path) in entries(data("releases/accepted-format-1")) {
        sandbox.write_json(&format!("{name}.json"), &read_json(path));
    }
    sandbox.run("compat old.json new.json --strict").expect(0, &["accepted["]);
}
