//! Tests the names and docs that `import` takes from the crate.

use serde_json::json;

use super::crates::files;
use crate::support::Sandbox;

const IMPORT: &str = "import app --out contract.json --type All";

#[test]
fn const_arguments_give_distinct_names_and_block_comments_lose_their_margin() {
    let source = r#"
        @ pub struct Scale<const E: i8>(i32);
        @ pub struct Tag<const C: char>(u8);
        /**
         * First.
         *
         * * A bullet
         *   that goes on.
         */
        @ pub struct All {
            /** Small.

                **Very** small. */
            milli: Scale<-3>,
            #[doc = "* One\n* Two"] kilo: Scale<3>,
            a: Tag<'a'>, b: Tag<'A'>,
        }"#;
    let sandbox = Sandbox::with_app("const-names", source);
    sandbox.run(IMPORT).expect(0, &[]);
    assert_eq!(sandbox.field_shapes("All"), ["ScaleMinus3", "Scale3", "TagChar61", "TagChar41"]);
    let all = &sandbox.contract()["types"]["All"];
    assert_eq!(all["doc"], "First.\n\n* A bullet\n  that goes on.");
    assert_eq!(all["struct"][0]["doc"], "Small.\n\n**Very** small.");
    assert_eq!(all["struct"][1]["doc"], "* One\n* Two");
    let swap = ("milli: Scale<-3>", "milli: Scale<3>", "ScaleMinus3");
    sandbox.assert_edits_break(source, &[swap]);
}

#[test]
fn an_identifier_that_the_backend_would_respell_gets_a_name_option() {
    let source = r#"
        @ pub enum Kind { i32, _Neg5_5V, Plain, Sized { maxLen: u8 } }
        @ #[serde(rename_all = "kebab-case")] pub enum Mode { LowPower }
        @ pub struct Point_2D(u8);
        @ pub struct lower(u8);
        @ pub struct All { kind: Kind, how: Mode, point: Point_2D, r#type: u8, mV: u16, Mode: lower }"#;
    let sandbox = Sandbox::with_app("kept-identifiers", source);
    sandbox.run(IMPORT).expect(0, &[]);
    let mut expected = json!({
        "All": { "fields": { "mV": { "name": "mV" } } },
        "Kind": { "variants": {
            "i32": { "name": "i32" },
            "_Neg5_5V": { "name": "_Neg5_5V" },
            "Sized": { "fields": { "maxLen": { "name": "maxLen" } } },
        } },
        "Point_2D": { "name": "Point_2D" },
    });
    assert_eq!(sandbox.contract()["rust"]["types"], expected);
    sandbox.run("generate contract.json --out generated").expect(0, &[]);
    let code = files(&sandbox.path("generated/src/types")).into_values().flatten().collect();
    let code = String::from_utf8(code).unwrap();
    for line in ["    _Neg5_5V,", "    i32,", "pub struct Point_2D", "pub mV: u16"] {
        assert!(code.contains(line), "no `{line}` in {code}");
    }

    // A deleted option stays deleted, and a renamed item does not keep its old identifier.
    sandbox.edit_contract(|contract| contract["rust"]["types"]["All"] = json!({}));
    sandbox.write_app(&source.replace("i32", "i64").replace("Point_2D", "Spot"));
    sandbox.run(IMPORT).expect(0, &["wrote"]);
    expected["All"] = json!({});
    expected.as_object_mut().unwrap().remove("Point_2D");
    let expected = expected.to_string().replace("i32", "i64");
    assert_eq!(sandbox.contract()["rust"]["types"], expected.parse::<serde_json::Value>().unwrap());
}
