//! Tests that `import` keeps the short or long forms of a contract.

use serde_json::json;

use crate::support::{Sandbox, choice, contract, with_key};

const IMPORT: &str = "import app --out contract.json";
const FIRST: &str = "@ pub enum Mode { Off, On }";
const SECOND: &str = "
    @ pub enum Mode { Idle, /** Lit. */ On, Auto, Dim(Level) }
    @ pub enum Level { Low }";

#[test]
fn a_short_item_stays_short_until_it_needs_another_key() {
    let sandbox = Sandbox::with_app("short-forms", FIRST);
    let short = contract("Mode", json!({ "Mode": { "enum": ["Off", "On"], "default": "Off" } }));
    sandbox
        .write_json("contract.json", &with_key(&short, "/payloads/message", json!("list< Mode >")));
    sandbox.run(&format!("{IMPORT} --check")).expect(0, &["is up to date"]);
    sandbox.run("verify contract.json app").expect(0, &["payloads: 1", "warnings: 0"]);

    sandbox.write_app(SECOND);
    sandbox.run(IMPORT).expect(0, &[]);
    sandbox.run(&format!("{IMPORT} --type Level")).expect(0, &[]);
    let contract = sandbox.contract();
    let level = json!({ "origin": "app::Level", "shape": "Level" });
    assert_eq!(contract["payloads"], json!({ "message": "list< Mode >", "level": level }));
    let variants = json!(["Idle", { "name": "On", "doc": "Lit." }, "Auto", { "name": "Dim", "tuple": ["Level"] }]);
    let types =
        json!({ "Mode": { "enum": variants, "default": "Idle" }, "Level": { "enum": ["Low"] } });
    assert_eq!(contract["types"], types);
}

#[test]
fn a_new_item_is_long_among_long_ones() {
    let sandbox = Sandbox::with_app("long-forms", SECOND);
    sandbox
        .write_json("contract.json", &contract("Mode", json!({ "Mode": choice(&["Idle", "On"]) })));
    sandbox.run(&format!("{IMPORT} --type message=Mode --type Level")).expect(0, &[]);
    let contract = sandbox.contract();
    let level = json!({
        "class": "schema", "owner": "app", "origin": "app::Level", "shape": "Level", "versioning": "track",
    });
    assert_eq!(contract["payloads"]["level"], level);
    assert_eq!(contract["types"]["Mode"]["enum"][2], json!({ "index": 2, "name": "Auto" }));
    assert_eq!(contract["types"]["Level"], choice(&["Low"]));
}
