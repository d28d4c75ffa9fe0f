//! Tests `import` on types that no other crate can name, and on types that are made of other
//! crates' types.

use serde_json::json;

use crate::support::{Sandbox, record};

#[test]
fn private_types_are_found_by_name_and_combined_across_modules() {
    let sandbox = Sandbox::with_app(
        "private",
        "mod flash { use super::*;
             mod page { use super::*; @ struct Page<T, const N: usize>(heapless::Vec<T, N>); }
             /// What is kept over a reset.
             @ struct Saved { level: u16 }
             macro_rules! wrapper { ($name:ident) => { @ struct $name(i8); } }
             wrapper!(Trim);
             fn load() { #[derive(Serialize, Deserialize)] struct Header { length: u8 } }
         }
         mod radio { use super::*; @ pub(self) enum Band { Low, High } const SLOTS: usize = 3; }
         type Vec<T> = heapless::Vec<T, 2>; // The last line has no line break.",
    );
    let types = ["Saved", "Trim", "bands=Page<Band, SLOTS>", "all=Vec<flash::Saved>", "Header"];
    sandbox.import("app", &types).expect(0, &["payloads: 5", "parts: 0"]);
    let contract = sandbox.contract();
    let origins = contract["payloads"].as_object().unwrap().values().map(|it| &it["origin"]);
    assert_eq!(
        origins.collect::<Vec<_>>(),
        [
            "app::flash::Saved",
            "app::flash::Trim",
            "app::flash::page::Page<app::radio::Band, app::radio::SLOTS>",
            "Vec<app::flash::Saved>",
            "app::flash::load::Header",
        ]
    );
    assert_eq!(contract["payloads"]["all"]["shape"], "list<Saved>");
    assert_eq!(contract["types"]["Saved"]["doc"], "What is kept over a reset.");
    assert_eq!(contract["types"]["PageBand3"]["tuple"], json!(["list<Band, 3>"]));
    sandbox.run("import app --out contract.json --check").expect(0, &[]);
    sandbox.run("verify contract.json app").expect(0, &["payloads: 5"]);
}

#[test]
fn the_contract_records_which_binary_has_a_type() {
    let sandbox =
        Sandbox::with_app("binaries", "@ pub struct Shared(pub bool); @ struct Saved(u8);");
    let binary = |fields: &str| {
        format!(
            "#[derive(serde::Serialize, serde::Deserialize)] struct Saved {{ {fields} }} fn main() {{}}"
        )
    };
    sandbox.write("app/src/main.rs", binary("main: app::Shared"));
    sandbox.write("app/src/bin/test-rig.rs", binary("rig: u32"));
    sandbox.write("app/src/bin/gated.rs", binary("gated: u8").replace("Saved", "Gated"));
    sandbox
        .append("app/Cargo.toml", "[[bin]]\nname = \"gated\"\nrequired-features = [\"extra\"]\n");
    let import =
        |arguments: &str| sandbox.run(&format!("import app --out contract.json {arguments}"));

    import("--bin nothing --type Saved").expect(2, &["no binary called `nothing`"]);
    import("--type Gated").expect(2, &["needs `--features extra`"]);
    import("--type in-library=Saved --type rig=test_rig::Saved").expect(0, &[]);
    import("--bin app --type main=Saved").expect(0, &[]);
    let contract = sandbox.contract();
    for (payload, origin, def) in [
        ("in-library", "app::Saved", json!({ "tuple": ["u8"] })),
        ("rig", "app::bin::test_rig::Saved", record(&["rig: u32"])),
        ("main", "app::bin::app::Saved", record(&["main: Shared"])),
    ] {
        let payload = &contract["payloads"][payload];
        assert_eq!(payload["origin"], origin);
        assert_eq!(contract["types"][payload["shape"].as_str().unwrap()], def);
    }
    import("--check").expect(0, &[]);
    sandbox.run("verify contract.json app").expect(0, &["payloads: 3"]);

    std::fs::rename(sandbox.path("app/src/bin/test-rig.rs"), sandbox.path("app/src/bin/rig.rs"))
        .unwrap();
    import("--check").expect(2, &["app::bin::test_rig::Saved", "the payload's `origin`"]);
}

#[test]
fn a_cdylib_imports_with_the_files_that_it_includes_from_outside() {
    let sandbox = Sandbox::with_app(
        "cdylib",
        "#[path = \"../../common/ids.rs\"] mod ids;
         const SIZE: usize = include_bytes!(\"../../common/table.bin\").len();
         @ struct Event { id: ids::Id, table: [u8; SIZE] }
         #[unsafe(no_mangle)] pub extern \"C\" fn start() {}",
    );
    sandbox.write(
        "common/ids.rs",
        "#[derive(serde::Serialize, serde::Deserialize)] pub struct Id(u64);",
    );
    sandbox.write("common/table.bin", "abc");
    sandbox.append("app/Cargo.toml", "[lib]\ncrate-type = [\"cdylib\"]\n");
    sandbox.import("app", &["Event", "Id"]).expect(0, &[]);
    assert_eq!(sandbox.contract()["types"]["Event"], record(&["id: Id", "table: array<u8, SIZE>"]));
    sandbox.write("common/table.bin", "abcd");
    sandbox.run("import app --out contract.json --check").expect(1, &["\"SIZE\": 4"]);
}

#[test]
fn a_type_may_name_a_dependency_or_an_associated_type() {
    let sandbox = Sandbox::workspace("dependency", &["app", "dep"]);
    sandbox.write(
        "dep/src/lib.rs",
        "#[derive(serde::Serialize, serde::Deserialize)] pub struct Key(pub [u8; 2]);
         pub trait Endpoint { type Request; }
         #[macro_export] macro_rules! endpoint { ($name:ident, $request:ty) => {
             pub struct $name; impl $crate::Endpoint for $name { type Request = $request; } } }",
    );
    sandbox.write_app(
        "@ pub struct Message<K> { from: K }
         mod calls { use super::*; @ pub struct Query(u32); dep::endpoint!(Get, Query); }",
    );
    let types = [
        "gossip=Message<dep::Key>",
        "bare=Message<Key>",
        "id=Message<uuid::Uuid>",
        "dep::Key",
        "<Get as Endpoint>::Request",
    ];
    sandbox.import("app", &types).expect(0, &["payloads: 5"]);
    let payloads = &sandbox.contract()["payloads"];
    assert_eq!(
        payloads["gossip"],
        json!({ "origin": "app::Message<dep::Key>", "shape": "MessageKey" })
    );
    assert_eq!(payloads["bare"], payloads["gossip"]);
    assert_eq!(payloads["key"]["origin"], "dep::Key");
    assert_eq!(
        payloads["get-request"],
        json!({ "origin": "<app::calls::Get as dep::Endpoint>::Request", "shape": "Query" })
    );
    sandbox.run("verify contract.json app").expect(0, &["payloads: 5"]);
    // The dependency's own import passes over the payloads that it cannot name.
    sandbox.run("verify contract.json dep").expect(0, &["payloads: 1", "note: skipped"]);

    sandbox.write("dep/src/lib.rs", sandbox.read("dep/src/lib.rs").replace("; 2]", "; 3]"));
    sandbox.run("import app --out contract.json --check").expect(1, &["array<u8, 3>"]);
    // A type that is gone from the dependency does not become another crate's.
    let source = sandbox.read("dep/src/lib.rs");
    sandbox.write("dep/src/lib.rs", source.replace("Key", "Id"));
    sandbox
        .run("verify contract.json app")
        .expect(2, &["`app::Message<dep::Key>`", "`dep::Key`: "]);
    // One that only the dependency's own import can name does.
    sandbox.write(
        "dep/src/lib.rs",
        source + "#[cfg(feature = \"extra\")] pub struct Gated; struct Hidden;",
    );
    sandbox.edit_contract(|contract| {
        let theirs = |name| json!({ "origin": format!("dep::{name}"), "shape": "u8" });
        contract["payloads"]["gated"] = theirs("Gated");
        contract["payloads"]["hidden"] = theirs("Hidden");
    });
    sandbox.import("app", &[]).expect(0, &["note: skipped", "`gated`, `hidden`"]);
    // A bare name at the top must be the crate's own, so that a slip cannot import something else.
    sandbox.import("app", &["Key"]).expect(2, &["`app::Key`"]);
}

#[test]
fn a_payload_that_was_not_checked_fails_unless_it_is_another_crates() {
    let sandbox = Sandbox::with_app("unchecked", "@ pub struct Ours(u8); @ pub struct Loose(u8);");
    sandbox.import("app", &["Ours", "Loose"]).expect(0, &[]);
    let set_loose = |payload| sandbox.edit_contract(|it| it["payloads"]["loose"] = payload);
    let check = "import app --out contract.json --check";

    set_loose(json!("Loose"));
    sandbox.run(check).expect(0, &[]);
    sandbox.run(&format!("{check} --type Ours")).expect(1, &["`loose` was not checked"]);
    set_loose(json!({ "shape": "tuple<Loose, u8>", "origin": "elsewhere::Pair" }));
    sandbox.run(check).expect(0, &["note: skipped", "`loose`"]);
    sandbox.run("verify contract.json app").expect(0, &["payloads: 1"]);

    sandbox.edit_contract(|it| it["payloads"]["count"] = json!("list<u32>"));
    sandbox.run(check).expect(1, &["`count` was not checked", "`origin`"]);
    sandbox.run("verify contract.json app").expect(1, &["`count` was not checked"]);
    sandbox.import("app", &["count=Vec<u32>"]).expect(0, &[]);
    sandbox.run(check).expect(0, &[]);
}
