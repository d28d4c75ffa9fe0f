//! Tests `generate` and `generate --check` on an output directory whose files have been edited,
//! added or deleted.

use std::fs;

use serde_json::json;

use crate::support::{Sandbox, contract, record};

const GENERATE: &str = "generate contract.json --out out";
const CHECK: &str = "generate contract.json --out out --check";

fn generated() -> Sandbox {
    let types =
        json!({ "Pair": record(&["left: Side", "right: string"]), "Side": record(&["x: u8"]) });
    let sandbox = Sandbox::with(&contract("Pair", types));
    sandbox.run(GENERATE).expect(0, &[]);
    sandbox
}

#[test]
fn check_lists_every_stale_file_with_a_diff_and_writes_nothing() {
    let sandbox = generated();
    sandbox.write_json(
        "contract.json",
        &contract("Pair", json!({ "Pair": record(&["left: u64", "right: string"]) })),
    );
    fs::remove_file(sandbox.path("out/src/lib.rs")).unwrap();
    let expected = [
        "changed: out/src/types/pair.rs",
        "-    pub left: Side,\n+    pub left: u64,",
        "missing: out/src/lib.rs",
        "left over: out/src/types/side.rs",
        "run `postcard-contract generate contract.json --out out`",
    ];
    sandbox.run(CHECK).expect(1, &expected);
    sandbox.run(CHECK).expect(1, &expected);
    sandbox.run(GENERATE).expect(0, &[]);
    sandbox.run(CHECK).expect(0, &["up to date"]);
    assert!(!sandbox.path("out/src/types/side.rs").exists());
}

#[test]
fn only_changed_files_are_touched_and_crlf_is_no_change() {
    let sandbox = generated();
    let crlf = sandbox.read("out/src/types.rs").replace('\n', "\r\n");
    sandbox.write("out/src/types.rs", &crlf);
    sandbox.run(CHECK).expect(0, &[]);
    sandbox.write("contract.json", sandbox.read("contract.json").replace("\"u8\"", "\"i8\""));
    // They are the type, the reference page, and the root with its fingerprint.
    sandbox.run(GENERATE).expect(0, &["updated 3 files"]);
    assert_eq!(sandbox.read("out/src/types.rs"), crlf);
}

#[test]
fn rustfmt_leaves_the_crate_alone() {
    let sandbox = generated();
    let mut cargo = std::process::Command::new(env!("CARGO"));
    assert!(
        cargo.args(["fmt", "--all"]).current_dir(sandbox.path("out")).status().unwrap().success()
    );
    sandbox.run(CHECK).expect(0, &[]);
}

#[test]
fn generate_restores_a_deleted_or_conflicted_source_tree() {
    let sandbox = generated();
    sandbox.write("out/src/lib.rs", "<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> main\n");
    sandbox.write("out/src/types.rs", "");
    sandbox.run(GENERATE).expect(0, &["updated 2 files"]);
    fs::remove_dir_all(sandbox.path("out/src")).unwrap();
    sandbox.run(GENERATE).expect(0, &[]);
    sandbox.run(CHECK).expect(0, &[]);
}

#[test]
fn an_invalid_contract_leaves_the_old_output_untouched() {
    let sandbox = generated();
    let good = sandbox.read("contract.json");
    sandbox.write("contract.json", good.replace("\"u8\"", "\"u9\""));
    sandbox.run(GENERATE).expect(1, &["unknown type `u9`"]);
    sandbox.write("contract.json", good);
    sandbox.run(CHECK).expect(0, &[]);
}

#[test]
fn files_that_were_not_generated_are_never_deleted_or_overwritten() {
    let sandbox = generated();
    sandbox.write("out/src/mine.rs", "fn mine() {}");
    sandbox.run(GENERATE).expect(0, &["mine.rs was not generated"]);
    assert_eq!(sandbox.read("out/src/mine.rs"), "fn mine() {}");

    sandbox.write("other/Cargo.toml", "[package]");
    sandbox
        .run("generate contract.json --out other")
        .expect(2, &["refusing to overwrite", "Cargo.toml"]);
    assert_eq!(sandbox.read("other/Cargo.toml"), "[package]");
    assert!(!sandbox.path("other/src").exists(), "nothing is written after a refusal");
}

#[test]
fn init_writes_a_valid_contract_and_never_overwrites_one() {
    let sandbox = Sandbox::new();
    sandbox.run("init proto").expect(0, &["generate proto/contract.json --out generated"]);
    sandbox.run("generate proto/contract.json --out generated").expect(0, &["updated"]);
    sandbox.run("init proto").expect(2, &["already exists"]);
    sandbox.run("check absent.json").expect(2, &["cannot read absent.json"]);
}

#[test]
fn a_file_counts_as_generated_only_if_it_starts_with_the_header_and_is_in_this_crate() {
    let sandbox = generated();
    let header = sandbox.read("out/src/lib.rs").lines().next().unwrap().to_owned();
    let mentions =
        [format!("//! Mine.\n{header}\n"), format!("const HEADER: &str = {header:?};\n")];
    for (index, text) in mentions.iter().enumerate() {
        sandbox.write(&format!("out/src/mine_{index}.rs"), text);
    }
    let inner = ["out/src/inner", "out/src/types", "out/src"]
        .map(|dir| format!("generate contract.json --out {dir}"));
    inner.iter().for_each(|command| drop(sandbox.run(command).expect(0, &[])));
    sandbox.write("out/src/types/stale.rs", &header);

    sandbox.run(GENERATE).expect(
        0,
        &[
            "deleted out/src/types/stale.rs",
            "updated 1 file",
            "mine_0.rs was not",
            "mine_1.rs was not",
        ],
    );
    assert!(!sandbox.path("out/src/types/stale.rs").exists());
    inner
        .iter()
        .for_each(|command| drop(sandbox.run(&format!("{command} --check")).expect(0, &[])));

    for mine in [&mentions[0], "fn mine() {}\n<<<<<<< HEAD\n=======\n>>>>>>> main\n"] {
        sandbox.write("out/src/lib.rs", mine);
        sandbox.run(GENERATE).expect(2, &["refusing to overwrite", "lib.rs"]);
    }
}

#[cfg(unix)]
#[test]
fn nothing_is_written_or_deleted_through_a_symlink() {
    for link in ["out/src", "out/src/types"] {
        let sandbox = generated();
        fs::rename(sandbox.path(link), sandbox.path("elsewhere")).unwrap();
        std::os::unix::fs::symlink(sandbox.path("elsewhere"), sandbox.path(link)).unwrap();
        let before = sandbox.read("out/src/types/side.rs");
        sandbox
            .write_json("contract.json", &contract("Pair", json!({ "Pair": record(&["x: u8"]) })));
        sandbox.run(GENERATE).expect(2, &["through a link", &format!("  {link}\n")]);
        assert_eq!(sandbox.read("out/src/types/side.rs"), before);
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_everything_as_it_was() {
    let sandbox = generated();
    let good = sandbox.read("contract.json");
    sandbox.write("contract.json", good.replace("\"u8\"", "\"i8\""));
    for arguments in [GENERATE, "release contract.json", "init fresh"] {
        // `ulimit -f 0` limits files to zero bytes, so each write fails as it would on a full disk.
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {arguments}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_tool")]).current_dir(sandbox.path(""));
        assert_eq!(shell.output().unwrap().status.code(), Some(2), "{arguments}");
    }
    for dir in ["released", "fresh"] {
        assert_eq!(sandbox.path(dir).read_dir().unwrap().count(), 0);
    }
    sandbox.write("contract.json", good);
    sandbox.run(CHECK).expect(0, &[]);
}

#[test]
fn concurrent_runs_all_succeed_over_the_truncated_files_of_a_killed_run() {
    let sandbox = Sandbox::with(&contract("u8", json!({})));
    sandbox.write("out/Cargo.toml", "");
    sandbox.write("out/src/lib.rs", "// @gen");
    sandbox.write("out/src/.postcard-contract-tmp-killed", "");
    for run in [(); 4].map(|()| sandbox.command(GENERATE).spawn().unwrap()) {
        let output = run.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    sandbox.run(CHECK).expect(0, &[]);
    assert!(!sandbox.path("out/src/.postcard-contract-tmp-killed").exists());
}

#[test]
fn the_module_layout_is_checked_for_drift_and_leaves_the_users_files_alone() {
    let with_side = |side: &str| {
        let types =
            json!({ "Pair": record(&[&format!("left: {side}")]), side: record(&["x: u8"]) });
        let mut module = contract("Pair", types);
        module["rust"] = json!({ "layout": "module" });
        module
    };
    let sandbox = Sandbox::with(&with_side("Side"));
    sandbox.run(GENERATE).expect(0, &[]);
    assert!(sandbox.path("out/mod.rs").exists() && !sandbox.path("out/Cargo.toml").exists());
    sandbox.write("out/impls.rs", "impl Pair {}\n");
    sandbox.run(CHECK).expect(0, &["up to date"]);

    sandbox.write_json("contract.json", &with_side("Edge"));
    let expected = [
        "changed: out/types/pair.rs",
        "missing: out/types/edge.rs",
        "left over: out/types/side.rs",
    ];
    sandbox.run(CHECK).expect(1, &expected);
    sandbox.run(GENERATE).expect(0, &[]);
    assert!(!sandbox.path("out/types/side.rs").exists() && sandbox.path("out/impls.rs").exists());
}
