//! Tests `import` and `verify` on types that have only one of `Serialize` and `Deserialize`.

use expect_test::expect_file;
use serde_json::{Value, json};

use super::crates::files;
use crate::support::{Sandbox, choice, data, record};

/// Types whose contract must not depend on which traits they derive.
const EITHER_WAY: &str = "
    /// A report.
    @ pub struct Report<'a> {
        mode: Mode, count: std::num::NonZeroU16, name: heapless::String<4>, note: &'a str,
        inner: Option<Vec<Inner>>, #[serde(skip)] cache: u8, pages: (Page<u8>, Page<Mode>),
    }
    @ #[serde(rename_all = \"lowercase\")] pub enum Mode { Off, Idle {}, On(bool), At(u8, i64) }
    @ pub struct Inner(Unit, Wrapped, Box<[Mode; 2]>, heapless::Vec<Level, 3>);
    @ pub struct Unit;
    @ #[serde(transparent)] pub struct Wrapped(u32);
    @ #[repr(u8)] pub enum Level { Low = 1, High = 5 }
    @ pub struct Page<T> { items: std::collections::BTreeMap<u8, T>, last: Result<T, usize> }";

fn deriving(traits: &str, source: &str) -> String {
    source.replace('@', &format!("#[derive({traits})]"))
}

/// Verifies the contract `imported`, with `value` at the JSON `pointer` under its types.
fn expect_disagreement(
    sandbox: &Sandbox,
    imported: &Value,
    pointer: &str,
    value: Value,
    why: &str,
) {
    let mut contract = imported.clone();
    *contract.pointer_mut(&format!("/types/{pointer}")).unwrap() = value;
    sandbox.write_json("contract.json", &contract);
    sandbox.run("verify contract.json app").expect(1, &[why, "witness: "]);
}

#[test]
fn a_type_has_the_same_contract_with_either_trait_as_with_both() {
    let sandbox = Sandbox::with_app("either-way", EITHER_WAY);
    sandbox.run("import app --out contract.json --type Report").expect(0, &["pending parts: 0"]);
    for traits in ["Serialize", "Deserialize"] {
        sandbox.write_app(&deriving(traits, EITHER_WAY));
        sandbox.run(&format!("import app --out {traits}.json --type Report")).expect(0, &[]);
        assert_eq!(sandbox.read(&format!("{traits}.json")), sandbox.read("contract.json"));
        sandbox.run("verify contract.json app").expect(0, &["agrees with `app`", "warnings: 0"]);
    }
}

#[test]
fn types_that_are_only_written_import_as_their_snapshot_and_pass_verify() {
    let sandbox = Sandbox::with_crates("sender", &["sender", "readings"]);
    let before = files(&sandbox.path(""));
    let types = "--type Tell --type units=Vec<&Page<&[Level]>>";
    sandbox.run(&format!("import sender --out contract.json {types}")).expect(0, &["parts: 0"]);
    sandbox.run("verify contract.json sender").expect(0, &["payloads: 2", "warnings: 0"]);
    sandbox.run("import sender --out contract.json --check").expect(0, &["is up to date"]);
    let mut after = files(&sandbox.path(""));
    after.remove(std::path::Path::new("contract.json"));
    assert!(before == after, "the crate was touched");
    expect_file![data("snapshots/imported/sender.json")].assert_eq(&sandbox.read("contract.json"));
}

#[test]
fn verify_holds_a_contract_against_what_a_crate_writes() {
    let source = "
        @ pub enum Tell<'a> { Pong, Levels(&'a [u16]), Span(Span) }
        @ pub struct Span { low: u16, high: u16, scaled: Scaled }
        pub struct Scaled(u8);
        impl Serialize for Scaled {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_u32(u32::from(self.0) << 20)
            }
        }";
    let sandbox = Sandbox::with_app("written", &deriving("Serialize", source));
    sandbox.run("import app --out contract.json --type Tell").expect(0, &[]);
    let levels = r#"{"Levels":[300,7]}"#;
    sandbox.pipe("encode contract.json tell --hex", levels).expect(0, &["0102ac0207"]);
    let imported = sandbox.contract();
    let writes = "the crate writes a message that the contract refuses";
    let never = "the contract reads a message that the crate cannot write";
    let cases = [
        ("Tell", choice(&["Pong", "Levels: list<u16>"]), writes),
        ("Tell", choice(&["Pong", "Levels: list<u16>", "Span: Span", "Gone"]), never),
        ("Tell/enum/1/tuple/0", json!("list<u32>"), never),
        ("Tell/enum/1/tuple/0", json!("set<u16>"), "keeps the entries' order"),
        ("Span", record(&["high: u16", "low: u16", "scaled: Scaled"]), "has another name"),
        ("Span", record(&["low: u16", "high: u16"]), writes),
        ("Scaled/alias", json!("u16"), writes),
    ];
    for (pointer, value, why) in cases {
        expect_disagreement(&sandbox, &imported, pointer, value, why);
    }
}

#[test]
fn verify_holds_a_contract_against_what_a_crate_reads() {
    let source = r#"
        @ pub enum Ask { Ping, #[serde(skip_deserializing)] Local, Get(Query) }
        @ pub struct Query {
            #[serde(skip_deserializing)] cache: u8,
            #[serde(skip_serializing)] key: u8,
            #[serde(skip_serializing_if = "Vec::is_empty")] tags: Vec<u16>,
        }"#;
    let sandbox = Sandbox::with_app("read", &deriving("Deserialize", source));
    sandbox.run("import app --out contract.json --type Ask").expect(0, &["pending parts: 0"]);
    sandbox.run("verify contract.json app").expect(0, &["warnings: 0"]);
    let imported = sandbox.contract();
    assert_eq!(imported["types"]["Query"], record(&["key: u8", "tags: list<u16>"]));
    let get = r#"{"Get":{"key":9,"tags":[]}}"#;
    sandbox.pipe("encode contract.json ask --hex", get).expect(0, &["010900"]);
    let cases = [
        ("Ask", choice(&["Ping"]), "the crate reads a message"),
        ("Ask", choice(&["Ping", "Get: Query", "Gone"]), "the crate refuses a message"),
        ("Query/struct/1/type", json!("set<u16>"), "keeps the entries' order"),
    ];
    for (pointer, value, why) in cases {
        expect_disagreement(&sandbox, &imported, pointer, value, why);
    }
}

#[test]
fn a_written_shape_that_is_not_certain_is_pending_and_says_why() {
    let by_hand = |name: &str, body: &str| {
        format!(
            "impl Serialize for {name} {{
                fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {{
                    {body}
                }}
            }}"
        )
    };
    let source = [
        "@ pub enum All {
             Known(u8), A(Moody), B(Graded), C(Filtered), D(Failing), E(Hooked), F(Option<Hooked>),
             G(Lopsided), H(Endless), I(Absent),
         }
         pub struct Moody(u32); pub struct Graded(u8); pub struct Filtered(Vec<u8>);
         pub enum Failing { Fine, Broken } pub struct Endless(u64); pub struct Absent;
         @ enum Grade { Low, Rare }
         @ pub struct Hooked { count: u8, #[serde(skip)] hook: fn() }
         #[derive(Deserialize)] pub struct Lopsided(u16);"
            .into(),
        by_hand("Moody", "if self.0 < 200 { out.serialize_u8(0) } else { out.serialize_i32(0) }"),
        by_hand("Graded", "if self.0 == 77 { Grade::Rare } else { Grade::Low }.serialize(out)"),
        by_hand("Filtered", "out.collect_seq(self.0.iter().filter(|it| **it > 0))"),
        by_hand(
            "Failing",
            "if let Self::Fine = self { out.serialize_unit() } else { panic!(\"not today\") }",
        ),
        by_hand("Lopsided", "out.serialize_u32(self.0.into())"),
        by_hand("Endless", "out.collect_seq(0..self.0 as usize)"),
        by_hand("Absent", "out.serialize_none()"),
    ];
    let sandbox = Sandbox::with_app("uncertain", &deriving("Serialize", &source.concat()));
    sandbox.run("import app --out contract.json --type All").expect(0, &["app/src/lib.rs:"]);
    let imported = sandbox.contract();
    let expected = [
        ("Moody", "writes different shapes"),
        ("Graded", "may have more variants"),
        ("Filtered", "without its length"),
        ("Failing", "not today"),
        ("AllE", "no value of `fn()`"),
        ("AllF", "no value of `fn()`"),
        ("Lopsided", "reads a `u16` where it writes a `u32`"),
        ("Absent", "did not show all of its shape"),
    ];
    let pending = imported["pending"].as_object().unwrap();
    for (part, why) in expected {
        let work = pending.get(part).and_then(|it| it["work"].as_str());
        assert!(work.is_some_and(|it| it.contains(why)), "{part}: {pending:#?}");
    }
    assert_eq!(pending.len(), expected.len());
    assert_eq!(imported["types"]["Endless"], json!({ "alias": "list<usize>" }));
    sandbox.run("verify contract.json app").expect(0, &["agrees with `app`"]);
}

#[test]
fn private_one_way_types_import_from_firmware_of_an_old_edition() {
    let sandbox = Sandbox::workspace("one-way-firmware", &["app"]);
    sandbox.write("app/Cargo.toml", sandbox.read("app/Cargo.toml").replace("2024", "2018"));
    let source = r#"
        #![no_std]
        #![no_main]
        mod link {
            #[derive(serde::Serialize)] enum Tell<'a> { Pong, Levels(&'a [Level]) }
            #[derive(serde::Serialize)] struct Level(u16);
            #[derive(serde::Deserialize)] enum Ask { Ping, Get(u8) }
        }
        #[panic_handler]
        fn halt(_: &core::panic::PanicInfo) -> ! {
            loop { unsafe { core::arch::asm!("wfi", in("r0") 0) } }
        }"#;
    sandbox.write("app/src/main.rs", source);
    sandbox.run("import app --out contract.json --type Tell --type Ask").expect(0, &["parts: 0"]);
    let types = &sandbox.contract()["types"];
    assert_eq!(types["Tell"]["enum"][1]["tuple"], json!(["list<Level>"]));
    assert_eq!(types["Ask"]["enum"][1]["tuple"], json!(["u8"]));
    sandbox.run("verify contract.json app").expect(0, &["payloads: 2"]);
}

#[test]
fn a_field_that_is_sometimes_left_out_is_an_error_in_a_type_that_is_only_written() {
    let source =
        r#"@ pub struct Sparse(#[serde(skip_serializing_if = "Option::is_none")] Option<u8>, u8);"#;
    let sandbox = Sandbox::with_app("sparse", &deriving("Serialize", source));
    let run = sandbox.run("import app --out contract.json --type Sparse");
    run.expect(1, &["postcard cannot read back `skip_serializing_if`"]);
}

#[test]
fn a_type_with_both_traits_imports_although_a_macro_hides_them_and_changes_its_fields() {
    let source = "
        macro_rules! widened {
            (pub struct $name:ident($field:ty);) => { @ pub struct $name($field, bool); };
        }
        widened! { pub struct Pair(u8); }";
    let sandbox = Sandbox::with_app("widened", source);
    sandbox.run("import app --out contract.json --type Pair").expect(0, &[]);
    assert_eq!(sandbox.contract()["types"]["Pair"], json!({ "tuple": ["u8", "bool"] }));

    sandbox.write_app(&deriving("Serialize", source));
    sandbox
        .run("import app --out contract.json")
        .expect(2, &["`app::Pair` has no `Deserialize`", "E0063"]);
}
