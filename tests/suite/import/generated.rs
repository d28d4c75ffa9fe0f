//! Tests that importing a generated crate, through its `serde` feature, gives back the wire format
//! of its contract.

use serde_json::{Value, json};

use crate::random_contract::random_contracts;
use crate::support::{
    Run, Sandbox, fixture, included_files, long_form, manifold, read_json, repository, seeds,
};

/// Returns `contract` without the types that `import` can recover from the crate. Aliases and types
/// with a removed member stay, since the crate does not show them.
fn without_importable_types(contract: &Value) -> Value {
    let mut stripped = contract.clone();
    let is_contract_only = |def: &Value| {
        ["alias", "removed_in"].iter().any(|it| def.to_string().contains(&format!("\"{it}\":")))
    };
    stripped["types"].as_object_mut().unwrap().retain(|_, def| is_contract_only(def));
    stripped
}

fn assert_same_wire(sandbox: &Sandbox, before: &Value) {
    sandbox.write_json("before.json", before);
    let report = sandbox.run("compat before.json contract.json --format json").expect(0, &[]);
    let report: Value = serde_json::from_str(&report.stdout).unwrap();
    for finding in report["findings"].as_array().unwrap() {
        assert_eq!(
            [&finding["old_to_new"], &finding["new_to_old"]],
            [&json!("safe"); 2],
            "{finding:#}"
        );
    }
}

#[test]
fn importing_manifolds_crate_gives_back_its_contract() {
    let sandbox = Sandbox::named("manifold");
    let mut contract = read_json(manifold());
    contract.as_object_mut().unwrap().remove("wit");
    included_files(&contract).for_each(|(name, text)| sandbox.write(name, text));
    let run = |command: &str, arguments: &str| {
        let mut tool = sandbox.command(command);
        tool.arg(repository().join("generated")).args(arguments.split(' '));
        Run::of(&mut tool, "")
    };
    sandbox.write_json("contract.json", &contract);
    run("verify contract.json", "--features serde").expect(0, &["payloads: 12", "warnings: 0"]);
    run("import", "--features serde --out contract.json --check").expect(0, &["is up to date"]);
    sandbox.write_json("before.json", &contract);
    sandbox.run("compat before.json contract.json").expect(0, &["changes: 0"]);

    // `import` follows only payloads, so it would not restore the types that only a registry uses.
    let mut stripped = without_importable_types(&contract);
    stripped.as_object_mut().unwrap().remove("registries");
    sandbox.write_json("contract.json", &stripped);
    run("import", "--features serde --out contract.json").expect(0, &["wrote"]);
    assert!(sandbox.contract()["types"].as_object().unwrap().len() > 100);
    // Registries and the `ron` option are not in a crate's serde types, and change no bytes.
    contract.as_object_mut().unwrap().retain(|key, _| key != "registries" && key != "rust");
    assert_same_wire(&sandbox, &contract);
}

#[test]
#[ignore = "builds a crate for each contract"]
fn importing_the_crate_of_a_fixture_or_random_contract_keeps_its_wire_format() {
    let fixtures = ["keyboard", "profile-3"].map(|name| read_json(fixture(name)));
    let random = random_contracts(seeds()).take(2).map(|(_, contract)| contract);
    for (number, contract) in fixtures.into_iter().chain(random).enumerate() {
        let sandbox = Sandbox::workspace(&format!("generated-{number}"), &[]);
        sandbox.write("Cargo.toml", "[workspace]\nresolver = \"3\"\nmembers = [\"generated\"]\n");
        sandbox.write_json("contract.json", &contract);
        sandbox.run("generate contract.json --out generated").expect(0, &[]);
        // A payload such as `u8` has no serde type in the crate, and one that is all pending has no
        // message. Give those to another crate.
        let verify = || sandbox.run("verify contract.json generated --features serde");
        let stderr = verify().stderr;
        let unchecked = stderr
            .lines()
            .filter_map(|line| line.split_once("not checked").or(line.split_once("not verified")));
        let unchecked: Vec<_> =
            unchecked.flat_map(|(names, _)| names.split('`').skip(1).step_by(2)).collect();
        let mut contract = long_form(&contract);
        for payload in unchecked {
            contract["payloads"][payload]["origin"] = "other::Plain".into();
        }
        sandbox.write_json("contract.json", &contract);
        verify().expect(0, &["warnings: 0"]);
        sandbox.run("import generated --features serde --out contract.json").expect(0, &[]);
        assert_same_wire(&sandbox, &contract);
    }
}
