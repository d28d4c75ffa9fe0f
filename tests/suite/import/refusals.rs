//! Tests the errors and pending parts that `import` reports for types that it cannot describe.

use serde_json::json;

use crate::support::{Sandbox, choice, contract, record, with_slashes};

/// Returns the `file:line:` prefix of the first line in the `odd` crate that contains `text`.
fn line_of(sandbox: &Sandbox, text: &str) -> String {
    let line = sandbox.read("odd/src/lib.rs").lines().position(|line| line.contains(text));
    format!("odd/src/lib.rs:{}:", line.unwrap() + 1)
}

#[test]
fn a_serde_attribute_that_postcard_cannot_read_back_is_reported_at_its_line() {
    let sandbox = Sandbox::with_crates("unreadable", &["odd"]);
    // Line numbers must stay right with non-ASCII text, a byte order mark and CRLF line endings.
    let source = sandbox.read("odd/src/lib.rs").replace("`import`", "ïmpört");
    sandbox.write("odd/src/lib.rs", format!("\u{feff}{}", source.replace('\n', "\r\n")));
    let run = sandbox.run("import odd --out contract.json --type Unreadable").expect(1, &[]);
    let reports: Vec<_> = run.stderr.split("error: postcard cannot read back ").skip(1).collect();
    let expected = [
        ("untagged", "(untagged)"),
        ("tag", "tag = "),
        ("flatten", "(flatten)"),
        ("skip_serializing_if", "Option::is_none"),
        ("skip_serializing", "(skip_serializing)"),
        ("skip", "(skip)"),
    ];
    assert_eq!(reports.len(), expected.len(), "{}", run.stderr);
    for (report, (attribute, text)) in reports.into_iter().zip(expected) {
        assert!(report.starts_with(&format!("`{attribute}`")), "{report}");
        assert!(with_slashes(report).contains(&line_of(&sandbox, text)), "{report}");
    }
    assert!(!sandbox.path("contract.json").exists());

    // Declaring the unreadable types as pending, as the error's help suggests, lets `import`
    // succeed.
    let mut with_pending = contract("u8", json!({}));
    for name in ["Untagged", "Tagged", "Flat", "Sparse", "Shifted"] {
        with_pending["pending"][name] = json!({ "work": "ours" });
    }
    sandbox.write_json("contract.json", &with_pending);
    sandbox.run("import odd --out contract.json --type Unreadable").expect(0, &["parts: 5"]);
    let fields = &sandbox.contract()["types"]["Unreadable"]["struct"];
    assert_eq!(fields[3]["type"], "list<pending(Sparse)>");
}

#[test]
fn a_type_that_cannot_be_inferred_is_pending_until_it_is_described_by_hand() {
    let sandbox = Sandbox::with_crates("unknown", &["odd"]);
    let at = line_of(&sandbox, "pub struct Lopsided");
    sandbox.run("import odd --out contract.json --type Unknown").expect(0, &[&at, "parts: 6"]);
    let imported = sandbox.contract();
    for (part, why) in [
        ("Anything", "`deserialize_any`"),
        ("Lopsided", "reads a `u16` where it writes a `u32`"),
        ("Moody", "depending on the values"),
        ("Hidden", "reads a length where it writes nothing"),
        ("UnknownUnnamedMember1", "no value was found"),
        ("UnknownMember9", "`list<unit>`"),
    ] {
        assert!(imported["pending"][part]["work"].as_str().unwrap().contains(why), "{part}");
    }
    let variants = &imported["types"]["Unknown"]["enum"];
    assert_eq!(variants[2]["tuple"], json!(["option<pending(Lopsided)>"]));
    assert_eq!(variants[5]["struct"], record(&["key: Password", "after: list<i8>"])["struct"]);
    sandbox.run("verify contract.json odd").expect(0, &["it panics: wrong"]);

    sandbox.edit_contract(|contract| {
        let pending = contract["pending"].as_object_mut().unwrap();
        pending.retain(|name, _| !["Lopsided", "UnknownUnnamedMember1"].contains(&&**name));
        pending["Moody"]["work"] = json!("the mood team");
        contract["types"]["Side"] = choice(&["Left", "Right"]);
        contract["types"]["Lopsided"] = json!({ "tuple": ["u16"] });
        contract["types"]["Unknown"]["enum"][2]["tuple"][0] = json!("option<Lopsided>");
        contract["types"]["Unknown"]["enum"][6]["tuple"][1] = json!("Side");
    });
    let described = sandbox.read("contract.json");
    sandbox
        .run("import odd --out contract.json")
        .expect(0, &["only `verify` can check", "up to date"]);
    assert_eq!(sandbox.read("contract.json"), described);
    sandbox.run("verify contract.json odd").expect(0, &[]);

    // Make the contract's hand-written `Lopsided` wrong. `import` trusts such a type, but `verify`
    // runs the crate's code and finds the mismatch.
    sandbox.edit_contract(|contract| contract["types"]["Lopsided"]["tuple"][0] = json!("u8"));
    sandbox.run("verify contract.json odd").expect(1, &["error: Lopsided", "witness: 0201"]);

    sandbox.run("import odd --out other.json --type Fatal").expect(2, &["giving up", "status: 7"]);
}

#[test]
fn a_type_whose_serialize_disagrees_with_its_deserialize_becomes_pending() {
    let sandbox = Sandbox::with_crates("untrue", &["untrue"]);
    let run = sandbox.run("import untrue --out contract.json --type All --type Even").expect(
        0,
        &["`untrue::Secret` refused every value", "`All` has other members for another target"],
    );
    assert_eq!(run.stderr.matches("refused every value").count(), 1);
    let imported = sandbox.contract();
    let pending: Vec<_> = imported["pending"].as_object().unwrap().keys().collect();
    assert_eq!(pending, ["Event", "Header", "OffByOne", "Swapped", "TwoOrders"]);
    // The crate's `Even` changes some numbers as it reads them. Its wire format is still a `u8`, so
    // it is imported and not left pending.
    assert_eq!(imported["types"]["Even"], json!({ "alias": "u8" }));
}

#[test]
fn a_command_that_cannot_run_says_why_and_writes_nothing() {
    let sandbox = Sandbox::with_app(
        "cannot-run",
        "pub mod a { use super::*; @ pub struct Twin; } pub mod b { use super::*; @ pub struct Twin; }
         pub struct Plain;",
    );
    let import = |arguments: &str, phrases: &[&str]| {
        sandbox.run(&format!("import {arguments} --out contract.json")).expect(2, phrases);
        assert!(!sandbox.path("contract.json").exists());
    };
    import("app", &["name a type with `--type`"]);
    import("nowhere --type X", &["nowhere", "Cargo.toml"]);
    import(". --type X", &["is a workspace", "app"]);
    import("app --type Twin", &["may be any of `app::a::Twin`, `app::b::Twin`"]);
    import("app --type x=a::Twin --type x=b::Twin", &["two types would be the payload `x`"]);
    import("app --type a.b=a::Twin", &["not a valid payload name"]);
    import("app --type a::Twin>();evil()", &["is not a Rust type"]);
    import("app --type Missing", &["must exist", "`app::Missing`: cannot find type"]);
    import("app --type Plain", &["`Serialize` or `Deserialize`", "Plain`: the type has neither"]);
    import("app --type a::Twin --features missing", &["`missing`"]);

    sandbox.write_app("pub const BROKEN: u8 = \"text\";");
    import("app --type X", &["`app` does not build", "error[E0308]: mismatched types"]);
    sandbox.append("app/Cargo.toml", "[lib]\nproc-macro = true\n");
    import("app --type X", &["is a procedural macro"]);

    sandbox.write("contract.json", "{ \"format\": 1,");
    sandbox.run("import app --out contract.json --type X").expect(1, &["invalid JSON"]);
    assert_eq!(sandbox.read("contract.json"), "{ \"format\": 1,");
}
