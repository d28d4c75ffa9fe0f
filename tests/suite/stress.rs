//! Stress tests: contracts with the messages that cost a reader the most stack, memory or time.
//!
//! The tests here decode the messages with `Contract::inspect`, which needs no generated code. The
//! tests in `tests/suite/batch` decode them with the generated crates.

use std::sync::LazyLock;
use std::thread;

use manifold_contract::Encode;
use postcard_contract::Contract;
use serde_json::{Value, json};

use crate::random_stress::random_stress;
use crate::support::{
    Sandbox, choice, contract, data, entries, envelope, manifold, read_json, record, seeds,
};

/// A test contract, and the messages that take the most stack, memory or time to decode with it.
pub struct StressCase {
    pub name: String,
    pub contract: Value,
    pub messages: Vec<Message>,
}

/// A message that is built to be costly to decode, and the results that decoding it may give.
pub struct Message {
    pub payload: &'static str,
    pub bytes: Vec<u8>,
    /// The allowed outcomes of `decode`, `view` and `validate`, in that order. Each lists `Ok` or
    /// kinds of error, as in `Ok|TooDeep`.
    pub outcomes: [&'static str; 3],
}

impl StressCase {
    /// Each message, with the name of the generated test function that reads it.
    pub fn tests(&self) -> impl Iterator<Item = (String, &Message)> {
        let library = self.name.replace('-', "_");
        let messages = self.messages.iter().enumerate();
        messages.map(move |(index, message)| (format!("{library}_{index}"), message))
    }
}

const TOO_MUCH_MEMORY: &str = "TooMuchMemory";

/// Returns every test contract with its costliest messages: the contracts stored in
/// `tests/data/cases/messages`, those from [`built_cases`], and random ones (six by default).
pub fn stress_cases() -> &'static [StressCase] {
    static CASES: LazyLock<Vec<StressCase>> = LazyLock::new(|| {
        let stored = entries(data("cases/messages")).into_iter().map(|(name, path)| {
            let (bytes, outcomes) = stored_message(&name);
            one_message(&name, read_json(path), bytes, outcomes)
        });
        stored.chain(built_cases()).chain(seeds().step_by(2).map(random_stress)).collect()
    });
    &CASES
}

fn one_message(
    name: &str,
    contract: Value,
    bytes: Vec<u8>,
    outcomes: [&'static str; 3],
) -> StressCase {
    StressCase {
        name: name.into(),
        contract,
        messages: vec![Message { payload: "message", bytes, outcomes }],
    }
}

/// Returns a message of a versioned payload: the format version 1, and then a list of `count`
/// entries, each of which is a single zero byte.
pub fn zeros_in_first_format(count: usize) -> Vec<u8> {
    (1u16, vec![0u8; count]).to_bytes()
}

/// Returns the costliest message for the contract `name` in `tests/data/cases/messages`, and the
/// outcomes that `decode`, `view` and `validate` may give for it, in that order.
fn stored_message(name: &str) -> (Vec<u8>, [&'static str; 3]) {
    match name {
        "absent-array" => {
            (zeros_in_first_format(2_000_000), [TOO_MUCH_MEMORY, TOO_MUCH_MEMORY, "Ok"])
        }
        "filled-default" => (zeros_in_first_format(1_000_000), [TOO_MUCH_MEMORY, "Ok", "Ok"]),
        "large-leaf" => ([vec![0; 127], vec![1, 0]].concat(), ["Ok"; 3]),
        "large-list-entry" => (vec![1; 255], ["TooDeep"; 3]),
        "wide-recursive-enum" => ([vec![1; 126], vec![0; 1765]].concat(), ["Ok"; 3]),
        other => panic!("no message for `{other}`"),
    }
}

/// Builds the stress test contracts that are too large or repetitive to store as files, each with
/// its costliest messages.
fn built_cases() -> [StressCase; 7] {
    // Stress case: a recursive `Tree` in which each level is inside an option and 15 nested maps.
    let nested = format!("{}Tree{}", "map<u8, ".repeat(15), ">".repeat(15));
    let types = json!({ "Tree": choice(&["End", &format!("Next: option<{nested}>")]) });
    let bytes = [[vec![1, 1], [1, 0].repeat(15)].concat().repeat(127), vec![0]].concat();
    let nested = one_message("nested-maps", contract("Tree", types), bytes, ["Ok|TooDeep"; 3]);

    // Stress case: a recursive enum of 1,000 variants, some of which have several fields to drop.
    let variants = (0..1000).map(|index| match index {
        0 | 2.. if index % 64 != 2 => json!({ "index": index, "name": format!("V{index}") }),
        _ => json!({ "index": index, "name": format!("V{index}"), "tuple": ["string", "Tree", "array<u64, 200>"] }),
    });
    let types = json!({ "Tree": { "enum": variants.collect::<Vec<_>>() } });
    let bytes = [[1, 0].repeat(127), vec![0; 1 + 127 * 200]].concat();
    let many = one_message("many-variants", contract("Tree", types), bytes, ["Ok|TooDeep"; 3]);

    // Stress case: a `Tree` that holds a map, whose large entries hold more `Tree`s. The message
    // nests them as deeply as the depth limit allows.
    let entry = "tuple<array<u8, 9000>, option<array<Tree, 300>>>";
    let types = json!({ "Tree": record(&[&format!("kids: map<u8, {entry}>")]) });
    let level = [vec![1, 7], (0..9000).map(|index| index as u8).collect(), vec![1]].concat();
    let bytes = [level.repeat(127), vec![0; 1 + 127 * 299]].concat();
    let large_entries = one_message("large-entries", contract("Tree", types), bytes, ["Ok"; 3]);

    // Stress case: recursive structs that take no bytes in envelope format 1, but still count
    // towards the depth limit.
    let link = |to: &str| json!({ "name": "link", "type": format!("option<{to}>"), "added_in": 2 });
    let types = json!({
        "Root": record(&["format: u16", "chain: Chain"]),
        "Chain": choice(&["End: Pair", "Next: Chain"]),
        "Pair": record(&["left: Half", "right: Half"]),
        "Half": { "struct": [link("Half")] },
    });
    let chain = |length, outcome| Message {
        payload: "message",
        bytes: [vec![1; length], vec![0]].concat(),
        outcomes: [outcome; 3],
    };
    let empty = StressCase {
        name: "empty-levels".into(),
        contract: envelope("Root", json!({ "current": 2, "oldest": 1 }), types),
        messages: vec![chain(127, "Ok"), chain(128, "TooDeep")],
    };

    // Two recursive map keys that differ only at the end. Comparing them recurses to their full
    // depth, and each stack frame has room for the fields of 300 variants.
    let mut key = choice(&["End", "More: Key"]);
    let others = (2..300).map(
        |index| json!({ "index": index, "name": format!("V{index}"), "tuple": vec!["u32"; 4] }),
    );
    key["enum"].as_array_mut().unwrap().extend(others);
    let two_keys = |levels| Message {
        payload: "message",
        bytes: [vec![2], vec![1; levels], vec![0, 0], vec![1; levels + 1], vec![0, 0]].concat(),
        outcomes: [if levels < 30 { "Ok" } else { "Ok|TooDeep" }; 3],
    };
    let keys = StressCase {
        name: "wide-keys".into(),
        contract: contract("map<Key, u8>", json!({ "Key": key })),
        messages: [126, 80, 40, 20].map(two_keys).into(),
    };

    // Stress case: many structs that take one byte in memory and none on the wire in envelope
    // format 1, each with 500 empty fields.
    let mut part = json!({ "struct": [{ "name": "late", "type": "u8", "added_in": 2 }] });
    let empties = (0..500).map(|index| json!({ "name": format!("e{index}"), "type": "Empty" }));
    part["struct"].as_array_mut().unwrap().extend(empties);
    let types = json!({
        "Root": record(&["format: u16", "items: list<tuple<u8, array<Part, 120>>>"]),
        "Part": part,
        "Empty": record(&[]),
    });
    let formats = json!({ "current": 2, "oldest": 1 });
    let bytes = zeros_in_first_format(2_000_000);
    let outcomes = [TOO_MUCH_MEMORY, TOO_MUCH_MEMORY, "Ok"];
    let empty_fields =
        one_message("hollow-parts", envelope("Root", formats, types), bytes, outcomes);

    // Stress case: `usize` and `isize` values at the limits of a 32-bit target. The wasm test runs
    // these messages on such a target.
    let sizes = |size: u64, offset: i64, outcome| Message {
        payload: "message",
        bytes: (size, offset).to_bytes(),
        outcomes: [outcome; 3],
    };
    let max = u32::MAX.into();
    let min = i32::MIN.into();
    let too_large = "64:Ok|32:TooLargeForTarget";
    let sizes = StressCase {
        name: "sizes".into(),
        contract: contract("tuple<usize, isize>", json!({})),
        messages: vec![
            sizes(max, min, "Ok"),
            sizes(max + 1, 0, too_large),
            sizes(0, min - 1, too_large),
        ],
    };
    [nested, many, large_entries, empty, keys, empty_fields, sizes]
}

fn load(contract: &Value) -> Contract {
    Contract::load(Sandbox::with(contract).path("contract.json")).unwrap()
}

/// The warnings that `check` gives for `contract`.
pub fn warnings(contract: &Value) -> String {
    load(contract).warnings().to_string()
}

#[test]
fn the_inspector_reads_each_contracts_worst_message_from_a_small_stack() {
    for StressCase { name, contract, messages } in stress_cases() {
        let contract = load(contract);
        let Message { payload, bytes, outcomes } = &messages[0];
        let outcome = thread::scope(|scope| {
            let inspect = || contract.inspect(payload, bytes).unwrap().map(drop);
            thread::Builder::new().stack_size(64 << 10).spawn_scoped(scope, inspect).unwrap().join()
        });
        // `Contract::inspect` builds values that take more memory than generated types do, so allow
        // it to report the memory limit for any message.
        let is_allowed = match outcome.unwrap() {
            Ok(()) => outcomes[2].contains("Ok"),
            Err(error) => {
                error.contains("memory limit")
                    || (outcomes[2] == "TooDeep" && error.contains("depth limit"))
            }
        };
        assert!(is_allowed, "{name}");
    }
}

#[test]
fn the_inspector_counts_the_defaults_that_it_fills_in() {
    let sandbox = Sandbox::with(&read_json(data("cases/messages/filled-default.json")));
    let run = sandbox.pipe("decode contract.json message", zeros_in_first_format(1_000_000));
    run.expect(1, &["].note: value exceeds the memory limit (max_allocated_bytes)"]);
}

#[test]
fn check_warns_of_the_innermost_type_that_needs_too_much_stack_by_itself() {
    let mut types = json!({ "Layer0": record(&["page: array<u8, 60000>"]) });
    for layer in 1..40 {
        types[format!("Layer{layer}")] = record(&[&format!("inner: Layer{}", layer - 1)]);
    }
    let run = Sandbox::with(&contract("Layer39", types)).run("check contract.json");
    let run = run.expect(0, &["warning: reading `Layer", "may overflow a 2 MiB stack"]);
    assert_eq!(run.stderr.matches("warning:").count(), 1);

    let map = contract("map<u8, array<u8, 65000>>", json!({}));
    assert!(warnings(&map).contains("reading `map<u8, array<u8, 65000>>`"));

    let odd = ["Next: Even", "Leaf: map<u8, array<u8, 65000>>"];
    let even = ["Next: Odd"];
    let cycle = contract("Odd", json!({ "Odd": choice(&odd), "Even": choice(&even) }));
    assert_eq!(warnings(&cycle).matches("warning:").count(), 1);
}

#[test]
fn check_counts_the_stack_of_the_levels_that_recursion_is_always_allowed() {
    let beside_pages = |next: &str| {
        let node = choice(&["Pages: map<u8, array<u8, 46000>>", next]);
        warnings(&contract("Node", json!({ "Node": node })))
    };
    assert_eq!(beside_pages("Next: u8"), "");
    assert!(beside_pages("Next: Node").contains("reading `Node` may overflow"));
}

#[test]
fn check_has_no_warning_for_any_stress_contract() {
    for StressCase { name, contract, .. } in stress_cases() {
        assert_eq!(warnings(contract), "", "{name}");
    }
}

/// Manifold's readers must limit recursion only by counting levels. Measuring the stack as well is
/// slower, and makes the depth limit vary with the build.
#[test]
fn manifolds_readers_count_levels_and_do_not_measure_the_stack() {
    let files = Contract::load(manifold()).unwrap().generate();
    let readers = files.iter().filter(|(path, _)| !path.starts_with("src/runtime"));
    let nesting: Vec<_> = readers.filter(|(_, text)| text.contains("r.nested")).collect();
    assert!(!nesting.is_empty());
    assert!(nesting.iter().all(|(_, text)| !text.contains("nested_with_stack_check")));
}
