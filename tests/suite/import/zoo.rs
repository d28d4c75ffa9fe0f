//! Tests `import` on `zoo`, a test crate with one example of each kind of type and serde attribute.

use expect_test::expect_file;
use serde_json::json;

use super::crates::files;
use crate::support::{Sandbox, data};

const TYPES: &str = "--type Standard<'a> --type Bounded --type Pages --type Expr --type Attributes \
                     --type all=Vec<net::Report> --type hidden::deep::Secret --type Coded \
                     --type crate::ByHand --type net::Config --type net::disk::Config";

#[test]
fn the_zoo_crate_imports_as_its_snapshot_and_passes_verify() {
    let sandbox = Sandbox::with_crates("zoo", &["zoo", "units"]);
    let before = files(&sandbox.path(""));
    sandbox
        .run(&format!("import zoo --out contract.json {TYPES}"))
        .expect(0, &["which variant of `zoo::coded::Sign` has which number", "pending parts: 0"]);
    let text = sandbox.read("contract.json");

    let verified = sandbox.run("verify contract.json zoo").expect(0, &["agrees with `zoo`"]);
    let warnings = verified.stdout.lines().filter(|line| line.starts_with("warning"));
    let warned_types: Vec<_> = warnings.map(|line| line.split(": ").nth(1).unwrap()).collect();
    assert_eq!(warned_types, ["Duration", "Percent", "Uuid"]);

    sandbox.run("import zoo --out contract.json --check").expect(0, &["is up to date"]);
    let mut after = files(&sandbox.path(""));
    assert_eq!(after.remove(std::path::Path::new("contract.json")).unwrap(), text.as_bytes());
    assert!(before == after, "the crate was touched");
    sandbox.run("generate contract.json --out generated").expect(0, &[]);

    sandbox.run("verify contract.json zoo --features extra").expect(1, &["Code", "Options"]);
    sandbox.run("import zoo --out contract.json --features extra").expect(0, &[]);
    let types = &sandbox.contract()["types"];
    assert_eq!(types["Code"]["enum"][1], json!({ "name": "Extra", "value": 2 }));
    assert_eq!(types["Options"]["struct"][9], json!({ "name": "extra", "type": "bool" }));
    assert_eq!(types["Options"]["struct"][10], json!({ "name": "also", "type": "u16" }));
    expect_file![data("snapshots/imported/zoo.json")].assert_eq(&text);
}
