//! Tests which Cargo features `import` and `verify` build a crate with, and the contract's record
//! of them.

use std::fs;

use serde_json::{Value, json};

use super::crates::files;
use crate::json_schema::is_valid;
use crate::support::{Sandbox, repository};

const IMPORT: &str = "import app --out contract.json";
const CHECK: &str = "import app --out contract.json --check";
const VERIFY: &str = "verify contract.json app";

const SERDE: &str = "serde = { version = \"1\", features = [\"derive\"] }";
const ORDER: &str = "#[derive(serde::Serialize, serde::Deserialize)]
    pub enum Order { Go, #[cfg(feature = \"extra\")] Turn, #[cfg(feature = \"more\")] Wait, Stop }";

/// Creates a workspace with the library `app`. Its features `extra` and `more` each add a variant
/// to `Order`, and its default feature `std` changes nothing.
fn workspace(name: &str) -> Sandbox {
    let sandbox = Sandbox::named(name);
    sandbox.write("Cargo.lock", fs::read(repository().join("Cargo.lock")).unwrap());
    let features = "[features]\ndefault = [\"std\"]\nstd = []\nextra = []\nmore = []";
    library(&sandbox, "app", &format!("[dependencies]\n{SERDE}\n{features}"), ORDER);
    sandbox
}

/// Writes the manifest of the package `name`, which ends with `tables`. Every package in the
/// sandbox becomes a member of the workspace.
fn package(sandbox: &Sandbox, name: &str, tables: &str) {
    let package = format!("[package]\nname = \"{name}\"\nversion = \"1.0.0\"\nedition = \"2024\"");
    sandbox.write(&format!("{name}/Cargo.toml"), format!("{package}\n{tables}\n"));
    let manifests = files(&sandbox.path("")).into_keys().filter(|it| it.ends_with("Cargo.toml"));
    let members: Vec<_> =
        manifests.filter_map(|it| Some(it.parent()?.file_name()?.to_owned())).collect();
    sandbox.write("Cargo.toml", format!("[workspace]\nresolver = \"3\"\nmembers = {members:?}\n"));
}

fn library(sandbox: &Sandbox, name: &str, tables: &str, source: &str) {
    package(sandbox, name, tables);
    sandbox.write(&format!("{name}/src/lib.rs"), source);
}

fn program(sandbox: &Sandbox, name: &str, tables: &str) {
    package(sandbox, name, tables);
    sandbox.write(&format!("{name}/src/main.rs"), "fn main() {}");
}

/// A `[dependencies]` table that has `app`, with `keys` after its path.
fn on_app(keys: &str) -> String {
    format!("[dependencies]\napp = {{ path = \"../app\", {keys} }}")
}

fn variants(sandbox: &Sandbox) -> Value {
    sandbox.contract()["types"]["Order"]["enum"].take()
}

#[test]
fn the_features_that_a_member_turns_on_are_used_and_followed() {
    let sandbox = workspace("features-followed");
    program(&sandbox, "device", &on_app("features = [\"extra\"]"));
    let before = files(&sandbox.path(""));
    sandbox
        .run(&format!("{IMPORT} --type Order"))
        .expect(0, &["`--features extra`, as in `device`"]);
    assert_eq!(variants(&sandbox), json!(["Go", "Turn", "Stop"]));
    let record = json!({ "app": { "features": ["extra"], "from_workspace": true } });
    assert_eq!(sandbox.contract()["crates"], record);
    sandbox.run(CHECK).expect(0, &["is up to date"]);
    let mut after = files(&sandbox.path(""));
    after.retain(|path, _| !path.ends_with("contract.json"));
    assert!(before == after, "the workspace was touched");

    program(&sandbox, "device", &on_app("features = [\"extra\", \"more\"]"));
    sandbox.run(CHECK).expect(1, &["\"Wait\""]);
    sandbox.run(VERIFY).expect(1, &["Order"]);

    program(&sandbox, "device", &on_app("features = []"));
    sandbox.run(IMPORT).expect(0, &[]);
    assert_eq!(variants(&sandbox), json!(["Go", "Stop"]));
    assert_eq!(sandbox.contract().get("crates"), None);
}

#[test]
fn members_may_differ_only_in_features_that_leave_the_contract_alone() {
    let sandbox = workspace("features-differ");
    program(&sandbox, "device", &on_app("default-features = false, features = [\"extra\"]"));
    program(&sandbox, "host", &on_app("features = [\"extra\"]"));
    sandbox.run(&format!("{IMPORT} --type Order")).expect(0, &["as in `device`", "as in `host`"]);
    assert_eq!(variants(&sandbox), json!(["Go", "Turn", "Stop"]));

    program(&sandbox, "host", &on_app("features = []"));
    let choice = [
        "which give different contracts",
        "  device: --no-default-features --features extra\n",
        "  host: --features default\n",
        "+      \"Turn\",",
    ];
    let before = sandbox.read("contract.json");
    sandbox.run(IMPORT).expect(2, &choice);
    sandbox.run(VERIFY).expect(2, &choice);
    assert_eq!(sandbox.read("contract.json"), before);

    sandbox.run(&format!("{IMPORT} --features default")).expect(0, &[]);
    assert_eq!(variants(&sandbox), json!(["Go", "Stop"]));
    assert_eq!(
        sandbox.contract()["crates"],
        json!({ "app": { "features": [], "default_features": true } })
    );
    sandbox.run(CHECK).expect(0, &[]);
}

#[test]
fn a_flag_for_one_feature_does_not_hide_those_of_the_members() {
    let sandbox = workspace("features-added");
    program(&sandbox, "device", &on_app("features = []"));
    sandbox.run(&format!("{IMPORT} --type Order --features more")).expect(0, &[]);
    program(&sandbox, "device", &on_app("features = [\"extra\"]"));
    sandbox.run(CHECK).expect(1, &["\"Turn\""]);

    program(&sandbox, "host", &on_app("features = []"));
    sandbox.run(IMPORT).expect(
        2,
        &["  device: --features default,extra,more\n", "  host: --features default,more\n"],
    );
    // Flags that name all the features of a member choose that member.
    sandbox.run(&format!("{IMPORT} --features extra")).expect(0, &[]);
    assert_eq!(variants(&sandbox), json!(["Go", "Turn", "Stop"]));
}

#[test]
fn the_first_resolver_gives_a_program_the_features_of_its_tests() {
    let sandbox = workspace("features-first-resolver");
    let for_tests = on_app("features = [\"extra\"]").replace("[dep", "[dev-dep");
    program(&sandbox, "device", &format!("{}\n{for_tests}", on_app("features = []")));
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml").replace("resolver = \"3\"", ""));
    sandbox.run(&format!("{IMPORT} --type Order")).expect(0, &[]);
    assert_eq!(variants(&sandbox), json!(["Go", "Turn", "Stop"]));
}

#[test]
fn a_member_whose_features_do_not_build_is_not_passed_over() {
    let sandbox = workspace("features-broken");
    sandbox.write("app/src/lib.rs", ORDER.replace("Wait", "Wait(Absent)"));
    program(&sandbox, "device", &on_app("features = [\"more\"]"));
    program(&sandbox, "host", &on_app("features = []"));
    let phrases = ["cannot be compared", "  device: --features default,more\n", "Absent"];
    sandbox.run(&format!("{IMPORT} --type Order")).expect(2, &phrases);
    assert!(!sandbox.path("contract.json").exists());
}

#[test]
fn flags_are_recorded_so_that_later_runs_need_none() {
    let sandbox = workspace("features-recorded");
    let flags = "--no-default-features --features app/more,extra";
    sandbox.run(&format!("{IMPORT} --type Order {flags}")).expect(0, &[]);
    assert_eq!(variants(&sandbox), json!(["Go", "Turn", "Wait", "Stop"]));
    let record = json!({ "features": ["app/more", "extra"], "default_features": false });
    assert_eq!(sandbox.contract()["crates"]["app"], record);
    sandbox.run(IMPORT).expect(0, &["is up to date"]);
    sandbox.run(VERIFY).expect(0, &[]);

    // New flags replace the record of this crate, and leave that of another.
    let other = json!({ "features": ["usb"] });
    sandbox.edit_contract(|contract| contract["crates"]["other"] = other.clone());
    program(&sandbox, "device", &on_app("features = [\"more\"]"));
    let warning = ["warning: each member of the workspace", "  device: --features default,more\n"];
    sandbox.run(&format!("{IMPORT} --features default,extra")).expect(0, &warning);
    assert_eq!(variants(&sandbox), json!(["Go", "Turn", "Stop"]));
    assert_eq!(
        sandbox.contract()["crates"],
        json!({ "app": { "features": ["extra"], "default_features": true }, "other": other })
    );
}

#[test]
fn a_record_is_no_change_to_a_release() {
    let sandbox = workspace("features-released");
    sandbox.run(&format!("{IMPORT} --type Order --features extra")).expect(0, &[]);
    sandbox.edit_contract(|contract| _ = contract.as_object_mut().unwrap().remove("crates"));
    sandbox.run("release contract.json").expect(0, &[]);
    sandbox.run("generate contract.json --out generated").expect(0, &[]);
    sandbox.run(&format!("{CHECK} --features extra")).expect(0, &[]);

    sandbox.run(&format!("{IMPORT} --features extra")).expect(0, &["wrote"]);
    assert_eq!(sandbox.contract()["crates"], json!({ "app": { "features": ["extra"] } }));
    assert!(is_valid(&sandbox.contract()));
    sandbox.run("generate contract.json --out generated --check").expect(0, &[]);
    sandbox.run("release contract.json").expect(0, &["already released"]);
    let report = sandbox.run("compat contract.json").expect(0, &["changes: 0"]);
    assert!(!(report.stdout + &report.stderr).contains("frozen"));

    sandbox.edit_contract(|contract| contract["crates"]["app"]["features"] = "extra".into());
    assert!(!is_valid(&sandbox.contract()));
    sandbox.run("check contract.json").expect(1, &["expected an array"]);
}

#[test]
fn the_features_of_local_dependencies_count_too() {
    let sandbox = workspace("features-below");
    let id = "#[cfg(feature = \"wide\")] pub type Id = u32; #[cfg(not(feature = \"wide\"))] pub type Id = u8;";
    library(&sandbox, "ids", "[features]\nwide = []", id);
    let size =
        "pub use ids::Id; pub const SIZE: usize = if cfg!(feature = \"long\") { 3 } else { 2 };";
    library(
        &sandbox,
        "sizes",
        "[dependencies]\nids.path = \"../ids\"\n[features]\nlong = []",
        size,
    );
    let row =
        "#[derive(serde::Serialize, serde::Deserialize)] pub struct Row([sizes::Id; sizes::SIZE]);";
    library(&sandbox, "app", &format!("[dependencies]\n{SERDE}\nsizes.path = \"../sizes\""), row);
    let below = "ids = { path = \"../ids\", features = [\"wide\"] }
                 sizes = { path = \"../sizes\", features = [\"long\"] }";
    program(&sandbox, "device", &format!("{}\n{below}", on_app("features = []")));
    let encode = |json| sandbox.pipe("encode contract.json row --hex", json);

    sandbox.run(&format!("{IMPORT} --type Row")).expect(0, &["`--features ids/wide,sizes/long`"]);
    encode("[1, 2, 300]").expect(0, &["0102ac02"]);
    sandbox.run(&format!("{CHECK} --features ids/wide,sizes/long")).expect(0, &[]);
    sandbox.run(&format!("{IMPORT} --features default,sizes/long")).expect(0, &[]);
    encode("[1, 2, 200]").expect(0, &["0102c8\n"]);
    sandbox
        .run(&format!("{IMPORT} --features device/usb"))
        .expect(2, &["does not depend on `device`"]);
}

/// Each member reaches `app` in another way. The error that names the choice lists the features
/// that were worked out for each, and those are held against what cargo itself says.
#[test]
fn the_features_of_each_member_are_those_that_cargo_gives_it() {
    let sandbox = workspace("features-rules");
    let optional = "[dependencies]\napp = { path = \"../app\", optional = true }\n[features]";
    let relay = format!("{optional}\nweak = [\"app?/extra\"]\nstrong = [\"app/extra\"]");
    library(&sandbox, "relay", &relay, "");
    library(
        &sandbox,
        "derive",
        &format!("[lib]\nproc-macro = true\n{}", on_app("features = [\"more\"]")),
        "",
    );
    let on_relay = |features| format!("relay = {{ path = \"../relay\", features = {features} }}");
    let plain = on_app("features = []");
    let more = "app = { path = \"../app\", features = [\"more\"] }";
    let renamed = "[dependencies]\nwire = { package = \"app\", path = \"../app\" }";
    let members = [
        ("strong", format!("[dependencies]\n{}", on_relay("[\"strong\"]")), "extra"),
        ("weak-on", format!("[dependencies]\n{}", on_relay("[\"weak\", \"app\"]")), "extra"),
        ("weak-off", format!("{plain}\n{}", on_relay("[\"weak\"]")), "default"),
        (
            "renamed",
            format!("{renamed}\n[features]\ndefault = [\"a\"]\na = [\"wire/extra\"]"),
            "extra",
        ),
        (
            "opted-in",
            format!("{optional}\ndefault = [\"dep:app\"]\noff = [\"app/more\"]"),
            "default",
        ),
        (
            "tested",
            format!("{plain}\n[dev-dependencies]\n{more}\n[build-dependencies]\n{more}"),
            "default",
        ),
        ("with-macro", format!("{plain}\nderive.path = \"../derive\""), "default"),
        ("targeted", "[target.'cfg(any(unix, windows))'.dependencies]\n".to_owned() + more, "more"),
        (
            "patched",
            "[dependencies]\napp = { version = \"1\", features = [\"more\"] }".into(),
            "more",
        ),
    ];
    members.iter().for_each(|(name, tables, _)| program(&sandbox, name, tables));
    program(&sandbox, "opted-out", &format!("{optional}\ndefault = [\"app?/more\"]"));
    sandbox.write(
        "Cargo.toml",
        sandbox.read("Cargo.toml") + "[patch.crates-io]\napp.path = \"app\"\n",
    );

    let error = sandbox.run(&format!("{IMPORT} --type Order")).expect(2, &[]).stderr;
    let builds = error.lines().filter_map(|it| it.strip_prefix("  ")?.split_once(": --features "));
    let mut found: Vec<_> = builds
        .flat_map(|(names, feature)| {
            names.split(", ").map(move |it| (it, feature.trim_start_matches("default,")))
        })
        .collect();
    let mut expected = members.each_ref().map(|(name, _, feature)| (*name, *feature));
    found.sort_unstable();
    expected.sort_unstable();
    assert_eq!(found, expected, "{error}");

    for (name, feature) in expected {
        let mut tree = std::process::Command::new(env!("CARGO"));
        tree.args(["tree", "--offline", "--edges=normal,no-proc-macro", "--prefix=none"]);
        tree.args(["--format={p} [{f}]", "--package", name]).current_dir(sandbox.path(""));
        let output = tree.output().unwrap();
        let tree = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let app = tree.lines().find(|line| line.starts_with("app v")).expect(&tree);
        let more = if feature == "default" { String::new() } else { format!(",{feature}") };
        assert!(app.contains(&format!("[default{more},std]")), "{name}: {app}");
    }
}
