//! Tests that `import --service` finds postcard-rpc's tables in every form and place.

use serde_json::json;

use super::rpc_crates::{LAMP, edited};
use crate::support::Sandbox;

#[test]
#[ignore = "fetches and builds postcard-rpc"]
fn every_form_of_a_row_is_read() {
    let sandbox = Sandbox::with_rpc("rpc-forms", &["app"]);
    let source = r#"
        % pub struct Chunk<'a> { data: &'a [u8] }
        pub type Reply<'a> = Option<&'a str>;
        pub type Line = str;
        pub type Image = heapless::Vec<u8, 2000>;
        const PATH: &str = concat!("by/", "constant");
        const INWARD: TopicDirection = TopicDirection::ToServer;
        /// Declared alone.
        endpoint!(AloneEndpoint, heapless::Vec<u8, 4>, Option<u8>, PATH);
        endpoint!(Unnamed, u8, u8);
        topic!(LoneTopic, u16, "lone");
        pub struct ByHand;
        impl rpc::Endpoint for ByHand {
            type Request = bool;
            type Response = ();
            const PATH: &'static str = "hand";
            const REQ_KEY: rpc::Key = rpc::Key::for_path::<bool>("hand");
            const RESP_KEY: rpc::Key = rpc::Key::for_path::<()>("hand");
        }
        mod hidden {
            use super::*;
            use rpc::endpoints as table;
            #[derive(serde::Serialize, Schema)] pub struct Sent<'a> { values: &'a [i16] }
            table! {
                list = CALLS;
                omit_std = true;
                | EndpointTy    | RequestTy | ResponseTy | Path                | Cfg |
                | ----------    | --------- | ---------- | ----                | --- |
                // Writes a chunk,
                // and answers.
                | WriteEndpoint | Chunk<'a> | Reply<'b>  | "write"             | |
                // --- Reading ---
                | ReadEndpoint  | (u8, u16) | Sent<'a>   | "read"              | cfg(not(feature = "extra")) | // Reads.
                | ReadEndpoint  | u8        | u8         | "read/extra"        | cfg(feature = "extra") |
                // | Retired    | u8        | u8         | "retired"           | |
                | Show          | Image     | [u8; 2]    | "show"              |
                | Reset         | ()        | ()         | "reset"             | |
                | OwnPing       | u32       | u32        | "postcard-rpc/ping" | |
            }
            topics! { list = IN; direction = INWARD;
                | TopicTy    | MessageTy | Path   |
                | -------    | --------- | ----   |
                | WriteTopic | [u8]      | "data" |
                | Level      | u32       | "postcard-rpc/logging" |
            }
            rpc::topics! { list = OUT; direction = TopicDirection::ToClient;
                | TopicTy | MessageTy | Path    |
                | ------- | --------- | ----    |
                | Text    | str       | "data"  |
                | Lines   | Line      | "lines" |
                | Wave    | [i16]     | "wave"  |
                | Chunks  | Chunk<'a> | "chunk" |
                | OwnLog  | str       | "postcard-rpc/logging" |
            }
        }
        endpoint!(OwnSchemas, (), rpc::standard_icd::SchemaTotals, "postcard-rpc/schemas/get");
        macro_rules! declare { ($name:ident) => { endpoint!($name, u8, u8); } }
        fn serve() {
            topics! { list = LOCAL; direction = TopicDirection::ToClient;
                | TopicTy | MessageTy | Path    |
                | ------- | --------- | ----    |
                | Local   | u8        | "local" |
            }
        }
        #[cfg(test)] fn in_tests() { endpoint!(Mock, u8, u8); }"#;
    sandbox.write_library(source);
    let run = sandbox.run("import app --out contract.json --service all").expect(
        0,
        &["`LoneTopic` is in no `topics!` table, so it has no direction", "`max_frame` of 2015"],
    );
    let unread = ["macro_rules! declare", "list = LOCAL"].map(|text| {
        let line = 2 + source.lines().position(|line| line.contains(text)).unwrap();
        format!("lib.rs:{line} cannot be read")
    });
    assert_eq!(run.stderr.matches("cannot be read").count(), 2, "{}", run.stderr);
    run.expect(0, &[&unread[0], &unread[1]]);
    assert_eq!(
        sandbox.rows("all", "calls", &["name", "path", "request", "response", "doc"]),
        [
            "alone | by/constant | bytes<4> | option<u8> | Declared alone.",
            "unnamed | Unnamed | u8 | u8",
            "by-hand | hand | bool | unit",
            "write | write | Chunk | Reply | Writes a chunk,\nand answers.",
            "read | read | tuple<u8, u16> | Sent | Reads.",
            "show | show | Image | array<u8, 2>",
            "reset | reset | unit | unit",
        ]
    );
    let topics = [
        "write-topic | data | server | bytes",
        "level | postcard-rpc/logging | server | u32",
        "text | data | client | string",
        "lines | lines | client | Line",
        "wave | wave | client | list<i16>",
        "chunks | chunk | client | Chunk",
    ];
    assert_eq!(sandbox.rows("all", "topics", &["name", "path", "to", "shape"]), topics);
    assert!(!sandbox.read("contract.json").contains("\"key"));

    sandbox
        .run("import app --out contract.json --check")
        .expect(1, &["their direction is unknown"]);
    sandbox.edit_contract(|contract| {
        let lone = json!({ "name": "lone", "path": "lone", "to": "server", "shape": "unit" });
        contract["services"]["all"]["topics"].as_array_mut().unwrap().push(lone);
    });
    sandbox.reimport().expect(0, &["topics: 7"]);
    assert_eq!(sandbox.rows("all", "topics", &["name", "to", "shape"])[6], "lone | server | u16");
    sandbox.assert_in_step();

    // A bound that a person wrote in place of the row's alias stays.
    sandbox.edit_contract(|contract| {
        contract["services"]["all"]["topics"][3]["shape"] = json!("string<16>");
    });
    sandbox
        .run("import app --out contract.json --check")
        .expect(0, &["is up to date", "a bound in `string<16>` that the crate lacks"]);

    sandbox.write_library(&edited(source, &[("OwnPing       | u32", "OwnPing | u8")]));
    sandbox.reimport().expect(2, &["`app::hidden::OwnPing` has postcard-rpc's own path"]);
}

#[test]
#[ignore = "fetches and builds postcard-rpc"]
fn the_tables_may_be_in_a_dependency_a_module_or_firmware() {
    let sandbox = Sandbox::with_rpc("rpc-places", &["app", "icd"]);
    let fan = "pub mod fan { use super::*; endpoint!(Spin, u8, (), \"led/set\"); }";
    sandbox.write_tables(
        "icd/src/lib.rs",
        "#![no_std]",
        &format!("pub mod lamp {{ use super::*; {LAMP} }} {fan}"),
    );
    sandbox.write("app/src/main.rs", "fn main() {}");
    sandbox.run("import app --out contract.json --service lamp").expect(
        2,
        &[
            "`icd::lamp::SetLedEndpoint` and `icd::fan::Spin` both have the path",
            "--service lamp=MODULE",
        ],
    );
    sandbox
        .run("import app --out contract.json --service lamp=lamp --service fan=icd::fan")
        .expect(0, &["calls: 3"]);
    assert_eq!(sandbox.contract()["services"]["lamp"]["origin"], "icd::lamp");

    // `hal` does not build for this machine, so the firmware is cut down to its tables.
    sandbox.write("app/.cargo/config.toml", "[build]\ntarget = \"thumbv7em-none-eabihf\"\n");
    sandbox.write_published("hal", "", "#![no_std] compile_error!(\"only for the device\");");
    sandbox.append("Cargo.toml", "[patch.crates-io]\nhal.path = \"hal\"\n");
    sandbox.add_dependencies("hal = \"1\"\n");
    sandbox.write_tables(
        "app/src/main.rs",
        "#![no_std] #![no_main]",
        r#"#[hal::entry] fn main() -> ! { hal::serve(ENDPOINTS) }
        % #[derive(hal::Format)] pub struct Slot { number: u8 }
        endpoints! { list = ENDPOINTS;
            | EndpointTy | RequestTy | ResponseTy | Path     | Cfg |
            | ---------- | --------- | ---------- | ----     | --- |
            | Erase      | Slot      | bool       | "erase"  | cfg(target_os = "none") |
            | Mock       | ()        | ()         | "mock"   | cfg(unix) |
        }"#,
    );
    sandbox
        .run("import app --out contract.json --service boot")
        .expect(0, &["written for another machine"]);
    assert_eq!(sandbox.rows("boot", "calls", &["name", "request"]), ["erase | Slot"]);
    assert_eq!(sandbox.contract()["services"]["boot"]["calls"][0].get("keys"), None);

    // Each crate checks its own services, and leaves the others' alone.
    sandbox
        .run("import icd --out contract.json --check")
        .expect(0, &["service `boot`", "is up to date"]);
    sandbox.edit_contract(|contract| contract["services"]["fan"]["origin"] = json!("former::fan"));
    sandbox
        .run("import icd --out contract.json --check")
        .expect(1, &["service `fan` was not checked"]);
    sandbox.edit_contract(|contract| contract["services"]["fan"]["origin"] = json!("icd::gone"));
    sandbox
        .run("import app --out contract.json")
        .expect(1, &["service `fan`: `icd::gone` has no rows"]);
}

#[test]
fn a_service_needs_tables_and_a_name_of_its_own() {
    // This `endpoint!` is not postcard-rpc's.
    let source =
        "macro_rules! endpoint { ($($any:tt)*) => {} } endpoint!(Get, u8, u8); @ pub struct A(u8);";
    let sandbox = Sandbox::with_app("rpc-none", source);
    let import = |flags: &str| sandbox.run(&format!("import app --out contract.json {flags}"));
    import("--service lamp").expect(2, &["`app` has no rows of postcard-rpc's `endpoints!`"]);
    import("--service a.b").expect(2, &["`a.b` is not a valid service name"]);
    assert!(!sandbox.path("contract.json").exists());
}
