//! Tests `compat --against`, which reads the old contract from a Git revision.

use std::process::Command;

use serde_json::{Value, json};

use crate::evolution::edited;
use crate::support::{Run, Sandbox, choice, contract};

const COMPAT: &str = "compat proto/contract.json --against";

fn mode(variants: &[&str]) -> Value {
    contract("Mode", json!({ "Mode": choice(variants) }))
}

fn git(sandbox: &Sandbox, arguments: &str) {
    let mut git = Command::new("git");
    git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
    let output = git.args(arguments.split(' ')).current_dir(sandbox.path("")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn commit(sandbox: &Sandbox) {
    git(sandbox, "add .");
    git(sandbox, "commit -qm edit");
}

/// Returns a Git repository where `proto/contract.json` has the variants `Off` and `On` at `HEAD`,
/// and only `Off` in the working tree. A decoy `contract.json` at the root never had `On`.
fn repository() -> Sandbox {
    let sandbox = Sandbox::with(&mode(&["Off"]));
    git(&sandbox, "init -q -b main");
    sandbox.write_json("proto/contract.json", &mode(&["Off", "On"]));
    commit(&sandbox);
    sandbox.write_json("proto/contract.json", &mode(&["Off"]));
    sandbox
}

#[test]
fn the_old_contract_can_be_read_from_a_git_revision() {
    let sandbox = repository();
    sandbox
        .run(&format!("{COMPAT} HEAD"))
        .expect(1, &["variant-removed", "against HEAD:proto/contract.json"]);
    sandbox.run(&format!("{COMPAT} nowhere")).expect(2, &["at `nowhere`"]);
    sandbox.run(&format!("{COMPAT} nowhere...")).expect(2, &["at `nowhere...`"]);
    for unset in ["", "..."] {
        sandbox.run(&format!("{COMPAT} {unset}")).expect(2, &["is empty"]);
    }
    sandbox.write_json("fresh.json", &mode(&["Off"]));
    sandbox.run("compat fresh.json --against HEAD").expect(2, &["fresh.json", "not in 'HEAD'"]);
}

#[test]
fn three_dots_compare_a_branch_with_its_merge_base() {
    let sandbox = repository();
    git(&sandbox, "branch topic");
    sandbox.write_json("proto/contract.json", &mode(&["Off", "On", "Dim"]));
    commit(&sandbox);
    git(&sandbox, "checkout -q topic");
    sandbox.run(&format!("{COMPAT} main")).expect(1, &["Mode::Dim"]);
    sandbox.run(&format!("{COMPAT} main...")).expect(0, &["changes: 0"]);
    sandbox.write_json("proto/contract.json", &mode(&["Off"]));
    sandbox.run(&format!("{COMPAT} main...")).expect(1, &["Mode::On"]);
}

#[test]
fn the_contract_is_found_when_a_hook_sets_git_dir_or_git_work_tree() {
    let sandbox = repository();
    let run = |dir: &str, file: &str, variables: &[(&str, &str)]| {
        let mut command = sandbox.command(&format!("compat {file} --against HEAD"));
        let command = command.current_dir(sandbox.path(dir)).envs(variables.iter().copied());
        Run::of(command, "").expect(1, &["variant-removed"]);
    };
    let git_dir = sandbox.path(".git");
    run("", "proto/contract.json", &[("GIT_DIR", ".git")]);
    run("proto", "contract.json", &[("GIT_DIR", git_dir.to_str().unwrap())]);

    std::fs::rename(&git_dir, sandbox.path("store")).unwrap();
    run("", "proto/contract.json", &[("GIT_DIR", "store")]);
    run("proto", "contract.json", &[("GIT_DIR", "../store"), ("GIT_WORK_TREE", "..")]);
}

#[test]
fn an_annotation_names_the_file_from_the_root_of_the_repository() {
    let sandbox = repository();
    let whole = sandbox.path("proto/contract.json");
    for file in ["contract.json", "./../proto/contract.json", whole.to_str().unwrap()] {
        let mut command = sandbox.command("compat --against HEAD --format github");
        Run::of(command.arg(file).current_dir(sandbox.path("proto")), "").expect(
            1,
            &["::error file=proto/contract.json,", "::warning file=proto/contract.json,"],
        );
    }
}

#[cfg(unix)]
#[test]
fn a_symlink_is_resolved_as_it_was_at_the_revision() {
    use std::fs::remove_file;
    use std::os::unix::fs::symlink;

    let sandbox = repository();
    let link = |target: &str, name: &str| symlink(target, sandbox.path(name)).unwrap();
    link("proto/contract.json", "link.json");
    sandbox
        .run("compat link.json --against HEAD --format github")
        .expect(1, &["::error file=proto/contract.json,"]);

    sandbox.write_json("proto/contract.json", &mode(&["Off", "On"]));
    sandbox.write_json("draft/contract.json", &mode(&["Off"]));
    link("proto", "current");
    commit(&sandbox);
    sandbox.run("compat link.json --against HEAD").expect(0, &["changes: 0"]);
    remove_file(sandbox.path("current")).unwrap();
    link("draft", "current");
    sandbox.run("compat current/contract.json --against HEAD").expect(1, &["variant-removed"]);
}

#[test]
fn the_manuals_ci_recipe_sees_a_break_in_a_pull_request_and_in_a_push() {
    let sandbox = repository();
    git(&sandbox, "tag before");
    git(&sandbox, "checkout -qb topic");
    commit(&sandbox);
    sandbox.run(&format!("{COMPAT} main...")).expect(1, &["Mode::On"]);
    // After a push, `main` is HEAD itself, so the recipe names the commit before the push.
    git(&sandbox, "checkout -qB main");
    sandbox.run(&format!("{COMPAT} main...")).expect(0, &["changes: 0"]);
    sandbox.run(&format!("{COMPAT} before...")).expect(1, &["Mode::On"]);
}

#[test]
fn an_accepted_change_passes_against_a_revision_before_and_after_it_is_merged() {
    let sandbox = repository();
    sandbox
        .run(&format!("{COMPAT} HEAD"))
        .expect(1, &["--against HEAD --accept WHY --breaking Mode::On"]);
    sandbox
        .run(&format!("{COMPAT} HEAD --accept unused --breaking Mode::On"))
        .expect(0, &["accepted["]);
    assert!(sandbox.path("proto/accepted.json").exists());

    sandbox.write_json("proto/contract.json", &mode(&["Off", "On"]));
    sandbox.run(&format!("{COMPAT} HEAD")).expect(0, &["accepted-unused"]);
    sandbox.write_json("proto/contract.json", &mode(&["Off"]));
    commit(&sandbox);
    let merged = sandbox.run(&format!("{COMPAT} HEAD")).expect(0, &["changes: 0"]);
    assert!(!merged.stderr.contains("accepted-unused"), "{}", merged.stderr);
}

#[test]
fn an_entry_that_only_a_revision_needs_is_not_unused_until_the_next_version() {
    let at = |version: &str, variants| edited(&mode(variants), "/version", json!(version));
    let sandbox = repository();
    sandbox.run("release proto/contract.json").expect(0, &[]);
    sandbox.write_json("proto/contract.json", &at("1.1.0", &["Off", "Blnk"]));
    commit(&sandbox);
    sandbox.write_json("proto/contract.json", &at("1.1.0", &["Off", "Blink"]));
    sandbox.run(&format!("{COMPAT} HEAD --accept typo --strict")).expect(0, &["accepted: 1"]);
    sandbox.run("compat proto/contract.json --strict").expect(0, &[]);
    sandbox.write_json("proto/contract.json", &at("1.2.0", &["Off", "Blink"]));
    sandbox.run("compat proto/contract.json --strict").expect(1, &["accepted-unused"]);
}
