//! Tests `check` on large contracts. Work is measured in bytes allocated, so that the tests do not
//! depend on timing.

use postcard_contract::Contract;
use serde_json::{Map, Value, json};

use crate::support::{Sandbox, contract, record};

/// Loads the contract in `text`. Returns the total bytes allocated, and the error text, which is
/// empty on success.
fn load(text: &str) -> (u64, String) {
    let sandbox = Sandbox::new();
    let mut errors = String::new();
    sandbox.write("contract.json", text);
    let allocated = allocation_counter::measure(|| {
        errors = Contract::load(sandbox.path("contract.json"))
            .err()
            .map(|it| it.to_string())
            .unwrap_or_default();
    });
    (allocated.bytes_total, errors)
}

fn with_types(count: usize, def: impl Fn(usize) -> Value) -> Value {
    contract(
        "T0",
        (0..count).map(|index| (format!("T{index}"), def(index))).collect::<Map<_, _>>().into(),
    )
}

#[test]
fn errors_on_one_long_line_take_linear_memory_and_keep_their_column() {
    let text = |count| with_types(count, |_| record(&["é: Missing"])).to_string();
    let [(few, _), (many, errors)] = [250, 1000].map(|count| load(&text(count)));
    assert!(many < 5 * few, "{few} bytes, and then {many}");

    let text = text(1000);
    let column = text[..text.rfind("Missing").unwrap()].chars().count() + 1;
    assert!(errors.contains(&format!("contract.json:1:{column}\n")));
    assert_eq!(errors.matches("unknown type `Missing`").count(), 1000);
}

#[test]
fn the_defaults_of_large_arrays_use_little_memory() {
    let arrays = with_types(300, |index| match index % 3 {
        0 => {
            json!({ "struct": [{ "name": "page", "type": format!("array<u8, {}>", 60_000 - index), "optional": true }] })
        }
        1 => record(&[&format!("held: T{}", index - 1)]),
        _ => {
            json!({ "struct": [{ "name": "held", "type": format!("T{}", index - 2), "default": {} }] })
        }
    });
    let (allocated, errors) = load(&arrays.to_string());
    assert!(errors.is_empty() && allocated < 20 << 20, "{allocated} bytes: {errors}");
}

#[test]
fn the_nesting_limit_does_not_depend_on_the_order_of_the_types() {
    // `Hub` starts two chains of `length` types, and each chain leads back to `Hub`. A search for
    // the deepest nesting that starts at `Hub` follows one chain at a time, but one that starts
    // inside a chain can pass through both. `check` must give the same result whichever type comes
    // first.
    for (length, is_valid) in [(20, true), (35, false)] {
        let mut types = vec![("Hub".to_owned(), record(&["a: list<A0>", "b: list<B0>"]))];
        for (spoke, index) in
            ["A", "B"].into_iter().flat_map(|spoke| (0..length).map(move |at| (spoke, at)))
        {
            let next =
                if index + 1 == length { "Hub".into() } else { format!("{spoke}{}", index + 1) };
            types.push((format!("{spoke}{index}"), record(&[&format!("next: list<{next}>")])));
        }
        let answers = (0..types.len()).step_by(3).map(|first| {
            let ordered: Map<_, _> =
                types.iter().cycle().skip(first).take(types.len()).cloned().collect();
            load(&contract("Hub", ordered.into()).to_string()).1.lines().next().map(String::from)
        });
        let expected =
            (!is_valid).then(|| "error: `A0` nests deeper than the limit of 60 levels".to_owned());
        answers.for_each(|answer| assert_eq!(answer, expected));
    }
}
