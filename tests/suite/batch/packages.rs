//! Writes the input of `tests/languages` and `tests/c`: each contract with its TypeScript and Python
//! packages, and the messages that they are tested on.

#[path = "../../batch/driver/recorder.rs"]
mod recorder;

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use self::recorder::{Recorder, message_recorder};
use super::{contracts, json_cases, recorder_tests};
use crate::stress::stress_cases;
use crate::support::{Run, Sandbox, data, entries, manifold, packages, read_json, with_payload};

/// Writes the TypeScript and Python packages and the messages to test them on. Also records the
/// results of Manifold's Rust crate on those messages; the package `driver` records those of the
/// other crates.
pub fn write() {
    let dir = packages();
    _ = fs::remove_dir_all(&dir);
    let mut written = 0;
    for (name, contract) in
        contracts::all().into_iter().filter(|(name, it)| recorder_tests::is_recorded(name, it))
    {
        let contract = recorder_tests::with_every_type(&name, &contract);
        let vectors = write_json_cases(&dir, &name, &contract);
        write_file(&dir.join(format!("seeds/{name}.jsonl")), seeds(&vectors));
        written += generate(&dir, &name, contract);
    }
    assert!(written >= 64, "only {written} packages");

    write_manifold(&dir);
    for (name, path) in
        ["cases/languages", "cases/services"].map(data).into_iter().flat_map(entries)
    {
        let contract = read_json(path);
        write_json_cases(&dir, &name, &contract);
        assert_eq!(generate(&dir, &name, contract), 2);
    }
    for stress in stress_cases() {
        assert_eq!(generate(&dir.join("stress"), &stress.name, stress.contract.clone()), 2);
        let lines = stress.messages.iter().map(|message| {
            // `outcomes` lists the allowed results of reading this message in Rust. TypeScript and
            // Python may give the result of either `decode` or `view`: like `view`, they use no
            // memory for a field's default string. Their `usize` has 64 bits, so results marked
            // `64:` (for 64-bit targets) apply.
            let allowed = message.outcomes[..2].iter().flat_map(|list| list.split('|'));
            let allowed = Vec::from_iter(allowed.map(|it| it.trim_start_matches("64:")));
            format!("{}\n", json!({ "payload": message.payload, "hex": hex::encode(&message.bytes), "ends": allowed }))
        });
        write_file(&dir.join(format!("stress/messages/{}.jsonl", stress.name)), lines.collect());
    }
}

/// Writes the TypeScript and Python packages of Manifold's contract, and its test messages. Also
/// records how the Rust crate decodes those messages, which the packages must match.
fn write_manifold(dir: &Path) {
    let mut contract = read_json(manifold());
    contract.as_object_mut().unwrap().remove("wit");
    let vectors = write_json_cases(dir, "manifold", &contract);
    let mut lines = seeds(&vectors) + &fs::read_to_string(data("vectors.jsonl")).unwrap();
    for (payload, path) in entries(data("workloads")) {
        let messages = fs::read_to_string(path).unwrap();
        lines.extend(
            messages
                .lines()
                .take(20)
                .map(|hex| format!("{}\n", json!({ "payload": payload, "hex": hex }))),
        );
    }
    write_file(&dir.join("seeds/manifold.jsonl"), lines);

    let payloads = contract["payloads"].as_object().unwrap().iter();
    let recorders = payloads.filter(|(_, it)| it["class"] == "schema").map(|(name, _)| -> Recorder {
        use manifold_contract::payloads::{mod_declarations as declarations, start_context as context};
        match &**name {
            context::NAME => message_recorder!(context::NAME, context::decode, context::encode, context),
            declarations::NAME => message_recorder!(declarations::NAME, declarations::decode, declarations::encode, declarations),
            _ => with_payload!(*name, module => message_recorder!(module::NAME, module::decode, module::encode)),
        }
    });
    recorder::record(dir, "manifold", &recorders.collect::<Vec<_>>(), &[]);
    assert_eq!(generate(dir, "manifold", contract), 2);
}

/// Writes the cases that the packages' JSON is tested on. Returns the vectors of the contract's
/// payloads and channels, which are most of those cases.
fn write_json_cases(dir: &Path, name: &str, contract: &Value) -> String {
    let sandbox = Sandbox::with(contract);
    let mut vectors = sandbox.run("vectors contract.json").expect(0, &[]).stdout;
    let all = ["channels", "services"].into_iter().filter_map(|key| contract[key].as_object());
    // A postcard-rpc service has no channel modules.
    for (name, _) in all.flatten().filter(|(_, it)| it.get("protocol").is_none()) {
        vectors +=
            &sandbox.run(&format!("vectors contract.json --frames {name}")).expect(0, &[]).stdout;
    }
    let cases = json_cases::lines(name, contract, &vectors);
    write_file(&dir.join(format!("json/{name}.jsonl")), cases);
    vectors
}

/// The bytes of `vectors`, as JSON lines. `tests/batch/driver/recorder.rs` makes more test inputs by
/// mutating them.
fn seeds(vectors: &str) -> String {
    // Drop each line's `value`: nothing needs it, and it may nest too deep for a JSON parser.
    let without_value =
        |line: &str| line.split("\",\"").take(2).collect::<Vec<_>>().join("\",\"") + "\"}\n";
    vectors.lines().map(without_value).collect()
}

/// Saves a contract for `tests/c`, generates both its packages, and returns how many were written.
///
/// A language may refuse only a random contract, and only because two names become the same in it.
fn generate(dir: &Path, name: &str, mut contract: Value) -> usize {
    contract["name"] = name.into();
    write_file(&dir.join(format!("contracts/{name}.json")), contract.to_string());
    let sandbox = Sandbox::with(&contract);
    let is_generated = |language: &&str| {
        let mut command =
            sandbox.command(&format!("generate contract.json --lang {language} --out"));
        let run = Run::of(command.arg(dir.join(language).join(name)), "");
        let mut errors = run.stderr.lines().filter(|line| line.starts_with("error"));
        let is_random_name_clash = name.starts_with("random-")
            && run.status == 1
            && errors.all(|it| it.contains("are both"));
        assert!(run.status == 0 || is_random_name_clash, "{name}: {}", run.stderr);
        run.status == 0
    };
    ["typescript", "python"].into_iter().filter(is_generated).count()
}

fn write_file(path: &Path, text: String) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}
