//! Tests the warnings that make `compat --strict` fail, and the release snapshots that `compat`
//! compares with.

use serde_json::{Value, json};

use crate::evolution::edited;
use crate::support::{Sandbox, choice, contract};

fn mode() -> Value {
    contract("Mode", json!({ "Mode": choice(&["Off", "On"]) }))
}

fn released() -> Sandbox {
    let sandbox = Sandbox::with(&mode());
    sandbox.run("release contract.json").expect(0, &[]);
    sandbox.run("compat contract.json --strict").expect(0, &["compatible"]);
    sandbox
}

#[track_caller]
fn assert_warns(sandbox: &Sandbox, rule: &str) {
    let warning = format!("warning[{rule}]");
    sandbox.run("compat contract.json").expect(0, &[&warning]);
    sandbox.run("compat contract.json --strict").expect(1, &[&warning, "under --strict: 1"]);
    sandbox.run("compat contract.json --format github").expect(0, &[&format!(",title={rule}::")]);
    let report = sandbox.run("compat contract.json --format json").stdout;
    assert_eq!(serde_json::from_str::<Value>(&report).unwrap()["warnings"][0]["rule"], rule);
}

#[test]
fn a_released_track_needs_a_snapshot() {
    assert_warns(&Sandbox::with(&mode()), "no-snapshot");
    let open = edited(&mode(), "/track/status", json!("open"));
    Sandbox::with(&open).run("compat contract.json --strict").expect(0, &[]);
}

#[test]
fn a_changed_contract_needs_a_new_version() {
    let sandbox = released();
    let grown = edited(&mode(), "/types/Mode", choice(&["Off", "On", "Dim"]));
    sandbox.write("contract.json", format!("\u{feff}{}\r\n", mode()));
    sandbox.run("compat contract.json --strict").expect(0, &[]);
    sandbox.write_json("contract.json", &grown);
    assert_warns(&sandbox, "version-frozen");
    sandbox.write_json("contract.json", &edited(&grown, "/version", json!("1.0.0+again")));
    assert_warns(&sandbox, "version-frozen");
    sandbox.write_json("contract.json", &edited(&grown, "/version", json!("1.1.0")));
    sandbox.run("compat contract.json --strict").expect(0, &[]);
}

#[test]
fn a_since_later_than_the_contracts_version_gets_a_warning() {
    let sandbox = released();
    let mut new = edited(&mode(), "/version", json!("1.1.0"));
    new["types"]["Mode"]["enum"][1]["since"] = json!("1.2.0");
    sandbox.write_json("contract.json", &new);
    assert_warns(&sandbox, "since-later");
    sandbox.run("check contract.json").expect(0, &["warning: `On` has `since` 1.2.0"]);
    sandbox.write_json("contract.json", &edited(&new, "/version", json!("1.2.0-rc.1")));
    sandbox.run("compat contract.json --strict").expect(0, &[]);
}

#[test]
fn concurrent_releases_all_succeed_over_an_empty_snapshot() {
    let sandbox = Sandbox::with(&mode());
    sandbox.write("released/1.0.0.json", "");
    let runs = [(); 4].map(|()| sandbox.command("release contract.json").spawn().unwrap());
    for run in runs {
        let output = run.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    assert_eq!(sandbox.read("released/1.0.0.json"), sandbox.read("contract.json"));
    assert_eq!(sandbox.path("released").read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_symlinked_contract_uses_the_snapshots_beside_its_target() {
    let sandbox = released();
    sandbox.write_json("contract.json", &edited(&mode(), "/types/Mode", choice(&["Off"])));
    sandbox.write("app/other", "");
    std::os::unix::fs::symlink("../contract.json", sandbox.path("app/contract.json")).unwrap();
    sandbox.run("compat app/contract.json").expect(1, &["variant-removed"]);
}
