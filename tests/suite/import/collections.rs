//! Tests the order and the bounds of imported collections.

use serde_json::json;

use crate::support::Sandbox;

const IMPORT: &str = "import app --out contract.json --type All";

#[test]
fn a_map_or_set_that_keeps_its_order_still_does_in_the_contract() {
    let source = "
        use indexmap::{IndexMap, IndexSet};
        type Hasher = std::hash::RandomState;
        @ #[serde(transparent)] pub struct Names(IndexMap<u8, bool, Hasher>);
        @ pub struct All {
            map: IndexMap<u8, u8, Hasher>, set: Option<IndexSet<u16, Hasher>>, names: Names,
            bounded: heapless::LinearMap<u8, u8, 4>, keys: heapless::index_set::FnvIndexSet<u8, 4>,
        }";
    let sandbox = Sandbox::with_app("ordered", source);
    sandbox.add_dependencies(r#"indexmap = { version = "2", features = ["serde"] }"#);
    sandbox.run(IMPORT).expect(0, &[]);
    let shapes =
        ["list<tuple<u8, u8>>", "option<list<u16>>", "Names", "map<u8, u8, 4>", "set<u8, 4>"];
    assert_eq!(sandbox.field_shapes("All"), shapes);
    sandbox.run("verify contract.json app").expect(0, &[]);

    // Each collection has the key 9 before the key 1.
    let hex = ["0209000100", "01020901", "0209000100", "0209000100", "020901"].concat();
    let value = sandbox.pipe("decode contract.json all --hex", &hex).expect(0, &[]).stdout;
    let encoded = sandbox.pipe("encode contract.json all --hex", &value).expect(0, &[]).stdout;
    assert_eq!(encoded.trim(), hex);

    // A contract that has them as a map and a set loses the order, so importing replaces those.
    let imported = sandbox.contract();
    sandbox.edit_contract(|contract| {
        contract["types"]["All"]["struct"][0]["type"] = json!("map<u8, u8>");
        contract["types"]["All"]["struct"][1]["type"] = json!("option<set<u16>>");
        contract["types"]["Names"]["alias"] = json!("map<u8, bool>");
    });
    sandbox.run("release contract.json").expect(0, &[]);
    sandbox.run(IMPORT).expect(0, &["wrote"]);
    assert_eq!(sandbox.contract(), imported);
    sandbox.run("compat contract.json").expect(1, &["--breaking All.map"]);
    let paths = "--breaking All.map --breaking All.set --breaking All.names";
    sandbox.run(&format!("compat contract.json --accept ordered {paths}")).expect(0, &[]);
}

#[test]
fn importing_again_keeps_a_bound_that_only_the_contract_has() {
    let source = "
        pub type Note = String;
        pub type Name = String;
        pub type Counts = Vec<u16>;
        @ pub struct All {
            name: String, data: Vec<u8>, rows: Option<Vec<(u16, String)>>, label: String, note: Note,
            table: std::collections::BTreeMap<u8, u32>, own: heapless::String<4>,
            first: Name, names: Vec<Name>, last: Name, counts: Counts, few: Vec<u16>,
        }";
    let sandbox = Sandbox::with_app("own-bounds", source);
    sandbox.import("app", &["All", "name=Name"]).expect(0, &[]);
    let mut shapes = [
        "string<NAME>",
        "bytes<32>",
        "option<list<tuple<u16, string<3>>, ROWS>>",
        "Label",
        "Note",
        "map<u8, u32, 8>",
        "string<4>",
        "string<9>",
        "list<string<10>>",
        "Label",
        "list<u16, 2>",
        "Few",
    ];
    sandbox.edit_contract(|contract| {
        contract["constants"] = json!({ "NAME": 16, "ROWS": 5 });
        contract["types"]["Label"] = json!({ "alias": "string<7>" });
        contract["types"]["Few"] = json!({ "alias": "list<u16, 3>" });
        contract["payloads"]["name"]["shape"] = json!("string<11>");
        contract["types"]["Note"]["alias"] = json!("string<80>");
        for (position, shape) in shapes.iter().enumerate() {
            contract["types"]["All"]["struct"][position]["type"] = json!(shape);
        }
    });
    let warning = "a bound in `string<NAME>` that the crate lacks";
    sandbox.run(&format!("{IMPORT} --check")).expect(0, &["is up to date", warning]);

    // A bound outlives a change to the entries, and the crate's own bound wins.
    let source = source.replace("u16", "i64").replace("<4>", "<6>");
    sandbox.write_app(&source.replace("first", "given").replace("Note", "Memo"));
    sandbox.run(IMPORT).expect(0, &["wrote"]);
    shapes[2] = "option<list<tuple<i64, string<3>>, ROWS>>";
    shapes[4] = "Memo";
    shapes[6] = "string<6>";
    shapes[10] = "list<i64, 2>";
    shapes[11] = "list<i64, 3>";
    assert_eq!(sandbox.contract()["types"]["Memo"]["alias"], "string<80>");
    assert_eq!(sandbox.contract()["payloads"]["name"]["shape"], "string<11>");
    assert_eq!(sandbox.field_shapes("All"), shapes);
    assert_eq!(sandbox.contract()["constants"], json!({ "NAME": 16, "ROWS": 5 }));
}

#[test]
fn a_history_buffer_has_no_bound() {
    let source =
        "@ pub struct All { last: heapless::HistoryBuf<u16, 2>, queue: heapless::Deque<u16, 2> }";
    let sandbox = Sandbox::with_app("history", source);
    sandbox.run(IMPORT).expect(0, &[]);
    assert_eq!(sandbox.field_shapes("All"), ["list<u16>", "list<u16, 2>"]);
    sandbox.run("verify contract.json app").expect(0, &[]);
}
