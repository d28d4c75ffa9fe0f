//! Tests `compat` on flags, units and scale, fallbacks, a type's default and deprecation.

use serde_json::{Value, json};

use crate::evolution::{assert_findings, assert_witness_holds, compat, edited};
use crate::support::{Sandbox, choice, contract, envelope, heater, record, with_key};

/// Flags in a `u8`, each written as its name and its bit.
fn flags(list: &[(&str, u32)]) -> Value {
    let list = list.iter().map(|(name, bit)| json!({ "name": name, "bit": bit }));
    json!({ "repr": "u8", "flags": Value::from_iter(list) })
}

fn outputs(list: &[(&str, u32)]) -> Value {
    contract("Outputs", json!({ "Outputs": flags(list) }))
}

/// A struct with one field, `temp`, which has `shape` and the keys of `measure`.
fn reading(shape: &str, mut measure: Value) -> Value {
    measure["name"] = json!("temp");
    measure["type"] = json!(shape);
    contract("Reading", json!({ "Reading": { "struct": [measure] } }))
}

fn causes(variants: &[&str], fallback: Option<&str>) -> Value {
    let mut cause = choice(variants);
    cause["fallback"] = json!(fallback);
    contract("Cause", json!({ "Cause": cause }))
}

fn first_finding(old: &Value, new: &Value) -> Value {
    let mut report: Value = serde_json::from_str(&compat(old, new, "json").stdout).unwrap();
    report["findings"][0].take()
}

/// Asserts the only finding, that both contracts read its witness as it says, and that the text
/// report has `phrases`.
#[track_caller]
fn assert_break(old: &Value, new: &Value, expected: &str, phrases: &[&str]) {
    assert_findings(old, new, &[expected]);
    let witness = &first_finding(old, new)["witness"];
    assert_witness_holds(old, witness, "old");
    assert_witness_holds(new, witness, "new");
    compat(old, new, "text").expect(1, phrases);
}

/// Every kind of place that can hold the type `T`, as a contract with `definition` for `T`.
fn places_of(definition: &Value) -> Vec<Value> {
    let types = json!({
        "T": definition, "Newtype": { "tuple": ["T"] }, "Alias": { "alias": "T" },
        "Either": choice(&["None", "One: T"]), "Pair": record(&["kind: u8", "t: T"]),
    });
    let shapes = "T;Newtype;Alias;Either;Pair;tuple<u8, T>;option<T>;list<T, 2>;array<T, 2>;set<T>;\
                  map<T, u8>;map<u8, list<Newtype>>;result<u8, T>";
    let mut all: Vec<_> = shapes.split(';').map(|shape| contract(shape, types.clone())).collect();

    let mut framed = contract("u8", types.clone());
    framed["channels"] = json!({ "uart": {
        "framing": "cobs", "max_frame": 64, "header": "Pair", "select": "kind",
        "messages": [{ "id": 1, "payload": "message" }],
    } });
    let mut versioned = envelope("Top", json!({ "oldest": 1, "current": 2 }), types);
    versioned["types"]["Top"] = record(&["format: u16", "t: T"]);
    versioned["types"]["Top"]["struct"][1]["removed_in"] = json!(2);
    all.extend([framed, versioned]);
    all
}

#[test]
fn a_change_of_meaning_is_found_wherever_its_type_is_used() {
    let volts = |scale: f64| json!({ "alias": "u16", "units": "V", "scale": scale });
    let cause = |fallback: &str| json!({ "enum": ["A", "B"], "fallback": fallback });
    for (old, new, expected) in [
        (flags(&[("A", 0)]), flags(&[("A", 1)]), "breaking flag-moved T::A"),
        (flags(&[("A", 0)]), flags(&[("B", 0)]), "unconfirmed renamed T::B"),
        (volts(0.1), volts(0.01), "breaking units-changed T"),
        (cause("A"), cause("B"), "breaking fallback-changed T"),
    ] {
        for (old, new) in places_of(&old).iter().zip(&places_of(&new)) {
            assert_findings(old, new, &[expected]);
            assert_eq!(first_finding(old, new)["witness"].is_object(), expected.starts_with('b'));
        }
    }
}

#[test]
fn bits_may_gain_names() {
    let named = outputs(&[("Heat", 0), ("Fan", 2)]);
    let plain = contract("u8", json!({}));
    assert_findings(&plain, &named, &["allowed reshaped message", "allowed flag-added Outputs"]);
    let newtype = edited(&named, "/types/Outputs", json!({ "tuple": ["u8"] }));
    assert_findings(&newtype, &named, &["allowed flag-added Outputs"]);
    compat(&newtype, &named, "text").expect(0, &["`Heat`, `Fan`", "  Python, C and Rust code"]);
    let alias = edited(&named, "/types/Outputs", json!({ "alias": "u8" }));
    compat(&alias, &named, "text").expect(0, &["allowed[flag-added]"]);

    assert_findings(&outputs(&[("Heat", 0)]), &named, &["allowed flag-added Outputs::Fan"]);
    assert_findings(&named, &outputs(&[("Fan", 2), ("Heat", 0)]), &[]);
    assert_findings(
        &named,
        &outputs(&[("HEAT", 0), ("Fan", 2)]),
        &["allowed renamed Outputs::HEAT"],
    );
    let renamed = named.to_string().replace("Outputs", "Relays").parse().unwrap();
    assert_findings(&named, &renamed, &["allowed renamed Relays"]);
}

#[test]
fn a_flag_keeps_its_bit_and_its_name() {
    let old = outputs(&[("Heat", 0), ("Fan", 2)]);
    let moved = outputs(&[("Heat", 1), ("Fan", 2)]);
    let shown = ["old reads bit 0 as `Heat`", "new reads bit 0, which has no name"];
    assert_break(&old, &moved, "breaking flag-moved Outputs::Heat", &shown);
    assert_findings(
        &old,
        &outputs(&[("Heat", 2), ("Fan", 0)]),
        &["breaking flag-moved Outputs::Heat", "breaking flag-moved Outputs::Fan"],
    );
    assert_findings(&old, &outputs(&[("Heat", 0)]), &["unconfirmed flag-removed Outputs::Fan"]);
    let removed = ["Heat", "Fan"].map(|name| format!("unconfirmed flag-removed Outputs::{name}"));
    for plain in [json!({ "tuple": ["u8"] }), json!({ "alias": "u8" })] {
        assert_findings(&old, &edited(&old, "/types/Outputs", plain), &[&removed[0], &removed[1]]);
    }
    let wider = edited(&old, "/types/Outputs/repr", json!("u16"));
    assert_break(&old, &wider, "breaking shape-changed Outputs", &["`u8` is now `u16`"]);

    let two =
        |first, second| contract("tuple<A, B>", json!({ "A": flags(first), "B": flags(second) }));
    assert_findings(
        &two(&[("Heat", 0), ("Fan", 1)], &[("Low", 0)]),
        &two(&[("Heat", 0)], &[("Low", 0), ("Fan", 1)]),
        &["breaking flag-moved A::Fan", "allowed flag-added B::Fan"],
    );
    // Names that only their spelling tells apart are compared exactly.
    let swapped = [[("a_b", 0), ("ab", 1)], [("a_b", 1), ("ab", 0)]].map(|list| outputs(&list));
    compat(&swapped[0], &swapped[1], "text").expect(1, &["breaking[flag-moved] Outputs::a_b"]);
}

#[test]
fn a_measure_may_be_stated_but_not_changed_or_dropped() {
    let scaled = json!({ "units": "°C", "scale": 0.01 });
    for (old, new, expected) in [
        (json!({}), scaled.clone(), "allowed units-added"),
        (json!({ "scale": 0.01 }), scaled.clone(), "allowed units-added"),
        (json!({ "units": "°C" }), scaled.clone(), "breaking units-changed"),
        (scaled.clone(), json!({ "units": "°C" }), "breaking units-changed"),
        (scaled.clone(), json!({ "units": "K", "scale": 0.01 }), "breaking units-changed"),
        (json!({ "units": "2 m" }), json!({ "units": "m", "scale": 2 }), "breaking units-changed"),
        (scaled.clone(), json!({ "scale": 0.01 }), "unconfirmed units-removed"),
        (scaled.clone(), json!({}), "unconfirmed units-removed"),
    ] {
        for shape in ["i16", "option<array<f32, 2>>", "bytes"] {
            let expected = format!("{expected} Reading.temp");
            assert_findings(
                &reading(shape, old.clone()),
                &reading(shape, new.clone()),
                &[&expected],
            );
        }
    }
    let old = reading("i16", scaled);
    let new = edited(&old, "/types/Reading/struct/0/scale", json!(0.1));
    let shown = ["as `0.01 °C`", "as `0.1 °C`", "TypeScript, Python, C and Rust code"];
    assert_break(&old, &new, "breaking units-changed Reading.temp", &shown);

    let mut aliased = reading("Celsius", json!({}));
    aliased["types"]["Celsius"] = json!({ "alias": "i16", "units": "°C", "scale": 0.01 });
    assert_findings(&old, &aliased, &[]);
    let on_field = with_key(&old, "/types/Celsius", json!({ "alias": "i16" }));
    let on_field = edited(&on_field, "/types/Reading/struct/0/type", json!("Celsius"));
    assert_findings(&aliased, &on_field, &[]);
    assert_findings(
        &aliased,
        &edited(&on_field, "/types/Reading/struct/0/units", json!("K")),
        &["breaking units-changed Reading.temp"],
    );
}

#[test]
fn each_use_of_a_newtype_has_its_own_measure() {
    let of = |units: [&str; 2]| {
        let fields = ["a", "b"].into_iter().zip(units);
        let fields =
            fields.map(|(name, units)| json!({ "name": name, "type": "Raw", "units": units }));
        let body = json!({ "struct": Value::from_iter(fields) });
        contract("Body", json!({ "Body": body, "Raw": { "tuple": ["list<u16>"] } }))
    };
    assert_break(&of(["V", "A"]), &of(["V", "mA"]), "breaking units-changed Body.b", &[]);
}

#[test]
fn a_measure_is_compared_in_packed_records_and_across_revisions() {
    let old = heater();
    let changed = edited(&old, "/payloads/samples/record/1/units", json!("V"));
    assert_findings(&old, &changed, &["breaking units-changed samples.supply"]);
    let changed = edited(&old, "/types/Settings/struct/2/scale", json!(100));
    assert_findings(&old, &changed, &["breaking units-changed Settings.power"]);

    let types = json!({
        "Top": record(&["format: u16", "range: tuple<Volts, u8>"]),
        "Volts": { "alias": "u8", "units": "V" },
    });
    let old = envelope("Top", json!({ "current": 1 }), types);
    let mut new = edited(&old, "/payloads/message/envelope", json!({ "oldest": 1, "current": 2 }));
    let fields = new["types"]["Top"]["struct"].as_array_mut().unwrap();
    fields[1]["removed_in"] = json!(2);
    fields.push(json!({ "name": "range", "type": "option<tuple<u8, Volts>>", "added_in": 2 }));
    compat(&old, &new, "text").expect(1, &["unconfirmed[units-removed] Top.range"]);
}

#[test]
fn a_fallback_may_be_added_but_not_changed_or_removed() {
    let variants = ["Stall", "Unknown"];
    let old = causes(&variants, Some("Unknown"));
    let strict = causes(&variants, None);
    assert_findings(&strict, &old, &["allowed fallback-added Cause"]);
    let shown = ["old reads Unknown (the fallback, for the unknown index 2)", "new refuses"];
    assert_break(&old, &strict, "breaking fallback-removed Cause", &shown);
    let changed = causes(&variants, Some("Stall"));
    assert_break(&old, &changed, "breaking fallback-changed Cause", &["new reads Stall (the"]);
    let renamed = causes(&["Stall", "Other"], Some("Other"));
    assert_findings(&old, &renamed, &["unconfirmed renamed Cause::Other"]);

    // The variants keep their bytes, but an unknown tag of two bytes does not.
    let by_value = with_key(&old, "/types/Cause/repr", json!("u8"));
    let by_value = with_key(&by_value, "/types/Cause/tag", json!("value"));
    assert_break(&old, &by_value, "breaking shape-changed Cause", &[]);
}

#[test]
fn a_variant_that_one_side_lacks_is_said_to_be_read_as_the_fallback() {
    let two = causes(&["Unknown", "Stall"], Some("Unknown"));
    let three = causes(&["Unknown", "Stall", "Jam"], Some("Unknown"));
    assert_findings(&two, &three, &["allowed variant-added Cause::Jam"]);
    assert_eq!(first_finding(&two, &three)["new_to_old"], "fallback");
    compat(&two, &three, "markdown")
        .expect(0, &["an old reader reads it as the fallback, `Unknown`"]);

    let shown = ["old reads Jam", "new reads Unknown (the fallback"];
    assert_break(&three, &two, "breaking variant-removed Cause::Jam", &shown);
    assert_eq!(first_finding(&three, &two)["old_to_new"], "misread");

    let holding = causes(&["Unknown", "Stall", "Jam: u8"], None);
    compat(&two, &holding, "text")
        .expect(1, &["does not skip what it holds", "[fallback-removed]"]);
}

#[test]
fn a_types_default_is_breaking_where_an_older_format_gets_it() {
    let old = heater();
    for (pointer, default, expected) in [
        ("/types/Window/default", json!([1800, 2300]), "breaking default-changed Settings.window"),
        ("/types/Alarms/default", json!([]), "breaking default-changed Settings.alarms"),
        ("/types/Channel/default", json!(2), "allowed default-changed Channel"),
    ] {
        let finding = first_finding(&old, &edited(&old, pointer, default));
        let line = ["severity", "rule", "path"].map(|key| finding[key].as_str().unwrap()).join(" ");
        assert_eq!(line, expected);
    }
}

#[test]
fn a_deprecation_is_listed_and_a_short_form_is_no_change() {
    let old = heater();
    let new = with_key(&old, "/types/Status/struct/0/deprecated", json!("use <b>*heat*</b>"));
    assert_findings(&old, &new, &["allowed deprecated Status.temp"]);
    compat(&old, &new, "markdown").expect(0, &[r"\*heat\*"]);
    assert_findings(&new, &old, &[]);

    let long = causes(&["Stall", "Jam"], None);
    let short = edited(&long, "/payloads/message", json!("Cause"));
    assert_findings(&long, &edited(&short, "/types/Cause/enum", json!(["Stall", "Jam"])), &[]);
}

/// A contract whose registry holds a field of the type `T`, which no message has.
fn in_registry(definition: Value) -> Value {
    let mut item = record(&["id: string", "t: T"]);
    item["struct"][1]["optional"] = json!(true);
    let mut contract = contract("u8", json!({ "Item": item, "T": definition }));
    contract["registries"] = json!({ "shop:item": {
        "entry": "Item", "key_field": "id", "directory": "items", "sides": ["server"], "stage": "startup",
    } });
    contract
}

#[test]
fn a_registry_fails_exactly_when_its_files_stop_loading() {
    let heat = flags(&[("Heat", 0)]);
    let wide = with_key(&heat, "/repr", json!("u16"));
    for (old, new, written, loads) in [
        (json!({ "alias": "u8" }), heat.clone(), "5", true),
        (json!({ "alias": "u16" }), heat.clone(), "300", false),
        (json!({ "tuple": ["u8"] }), heat.clone(), "T(5)", true),
        (json!({ "tuple": ["u8"] }), heat.clone(), "(5)", true),
        (json!({ "tuple": ["u16"] }), heat.clone(), "T(300)", false),
        (json!({ "tuple": ["tuple<u8>"] }), heat.clone(), "T((5,))", false),
        (heat.clone(), flags(&[("Fan", 1), ("Heat", 0)]), r#"["Heat", 2]"#, true),
        (heat.clone(), flags(&[("HEAT", 0)]), r#"["Heat"]"#, false),
        (heat.clone(), flags(&[("Fan", 1)]), r#"["Heat"]"#, false),
        (heat.clone(), json!({ "alias": "u8" }), r#"["Heat"]"#, false),
        (heat.clone(), json!({ "tuple": ["u8"] }), r#"["Heat"]"#, false),
        (heat.clone(), wide.clone(), r#"["Heat"]"#, true),
        (wide, heat.clone(), "[256]", false),
    ] {
        let [old, new] = [old, new].map(in_registry);
        for (contract, loads) in [(&old, true), (&new, loads)] {
            let file = format!("(id: \"a\", t: {written})");
            let run = Sandbox::with(contract).pipe("encode contract.json Item --ron --hex", file);
            assert_eq!(run.status == 0, loads, "{written}: {}", run.stderr);
        }
        compat(&old, &new, "text").expect(i32::from(!loads), &["documents: shop:item"]);
    }
    let old = in_registry(heat);
    let renamed = old.to_string().replace("\"T\"", "\"Relays\"").parse().unwrap();
    assert_findings(&old, &renamed, &[]);
}

#[test]
fn a_registry_fails_when_its_files_mean_something_else() {
    let volts = |scale: f64| json!({ "alias": "list<u16>", "units": "V", "scale": scale });
    let preset = |default: u8| json!({ "tuple": ["u8"], "default": default });
    for (old, new, expected) in [
        (flags(&[("Heat", 0)]), flags(&[("Heat", 1)]), "breaking flag-moved T::Heat"),
        (volts(0.1), volts(1.0), "breaking units-changed T"),
        (volts(0.1), json!({ "alias": "list<u16>" }), "unconfirmed units-removed Item.t"),
        (preset(1), preset(2), "breaking default-changed Item.t"),
    ] {
        let [old, new] = [old, new].map(in_registry);
        assert_findings(&old, &new, &[expected]);

        // One edit is one finding, even if messages hold the type too.
        let sent = [&old, &new].map(|it| edited(it, "/payloads/message/shape", json!("Item")));
        let report = compat(&sent[0], &sent[1], "text").stdout;
        assert_eq!(report.matches("to accept").count(), 1, "{report}");
    }
}

/// Accepts every failing finding, and releases the contract as `version`.
fn accept_and_release(sandbox: &Sandbox, contract: &Value, version: &str, breaking: &str) {
    sandbox.write_json("contract.json", &edited(contract, "/version", json!(version)));
    sandbox.run(format!("compat contract.json --accept why {breaking}").trim()).expect(0, &[]);
    sandbox.run("release contract.json").expect(0, &[]);
}

#[test]
fn two_releases_cannot_launder_a_change() {
    let in_units = |units: &str| reading("i16", json!({ "units": units }));
    let fallback = |name| causes(&["A", "B"], name);
    let both = outputs(&[("Heat", 0), ("Fan", 1)]);
    for (first, second, breaking, third, expected) in [
        (in_units("°C"), reading("i16", json!({})), "", in_units("K"), "[units-changed]"),
        (
            both.clone(),
            outputs(&[("Heat", 0)]),
            "",
            outputs(&[("Heat", 0), ("Fan", 2)]),
            "[flag-moved]",
        ),
        (
            outputs(&[("A", 0)]),
            outputs(&[("B", 0)]),
            "",
            outputs(&[("B", 0), ("A", 1)]),
            "[flag-moved]",
        ),
        (both, outputs(&[("Heat", 0)]), "", outputs(&[("Heat", 0), ("Pump", 1)]), "[renamed]"),
        (
            fallback(Some("A")),
            fallback(None),
            "--breaking Cause",
            fallback(Some("B")),
            "[fallback-changed]",
        ),
        (
            causes(&["A", "B", "C"], None),
            fallback(None),
            "--breaking Cause::C",
            fallback(Some("A")),
            "[variant-removed]",
        ),
    ] {
        let sandbox = Sandbox::with(&first);
        sandbox.run("release contract.json").expect(0, &[]);
        accept_and_release(&sandbox, &second, "1.1.0", breaking);
        sandbox.write_json("contract.json", &edited(&third, "/version", json!("1.2.0")));
        sandbox.run("compat contract.json").expect(1, &[expected, "against released/1.0.0.json"]);
    }
}

#[test]
fn an_accepted_change_does_not_cover_a_further_edit() {
    let in_units = |shape, units: &str| reading(shape, json!({ "units": units }));
    let listed = |list| edited(&outputs(list), "/payloads/message/shape", json!("list<Outputs>"));
    let cause = |name| causes(&["A", "B", "C"], Some(name));
    let plain = contract("u8", json!({}));
    for (old, accepted, path, further) in [
        (in_units("i16", "V"), in_units("i16", "mV"), "Reading.temp", in_units("i16", "m`V")),
        (
            in_units("i16", "V"),
            in_units("list<i16>", "V"),
            "Reading.temp",
            in_units("list<i16>", "mV"),
        ),
        (outputs(&[("A", 0)]), outputs(&[("A", 1)]), "Outputs::A", outputs(&[("A", 2)])),
        (outputs(&[("A", 0)]), outputs(&[("A", 1)]), "Outputs::A", outputs(&[("A", 1), ("B", 0)])),
        (outputs(&[("A", 0)]), listed(&[("A", 0)]), "message", listed(&[("A", 1)])),
        (cause("A"), cause("B"), "Cause", cause("C")),
        (plain, cause("A"), "message", cause("B")),
    ] {
        let sandbox = Sandbox::with(&accepted);
        sandbox.write_json("old.json", &old);
        let command = "compat old.json contract.json";
        sandbox.run(&format!("{command} --accept why"));
        sandbox.run(&format!("{command} --accept why --breaking {path}"));
        sandbox.run(command).expect(0, &["accepted["]);
        sandbox.write_json("contract.json", &further);
        sandbox.run(command).expect(1, &["breaking["]);
    }
}
