//! Tests `compat` on random contracts and random sequences of edits, for two properties:
//!
//! 1. If `compat` passes a change, every old message still decodes, and each value keeps its names.
//!    A judge that shares no code with `compat` decides that from real bytes.
//! 2. `compat` passes every change that is made only of allowed edits.
//!
//! `GATE_EDITS=1000..2000` runs other seeds, and `COMPAT_TOOL=PATH` tests another build of the tool.

mod decoder;
mod edits;
mod json;
mod judge;
mod model;
mod random;
mod sampler;
mod tally;
mod validity;

use std::env;
use std::ops::Range;
use std::process::{Command, Stdio};

use fastrand::Rng;
use serde_json::Value;

use self::decoder::decode_payload;
use self::edits::Case;
use self::judge::Judge;
use self::sampler::sample_payload;
use self::tally::Tally;
use crate::support::{Run, Sandbox};

#[test]
fn compat_passes_no_harmful_change_and_every_allowed_one() {
    let sandbox = Sandbox::new();
    let mut tally = Tally::default();
    for seed in seeds() {
        run_case(seed, &sandbox, &mut tally);
    }
    tally.print();
    tally.assert_no_failures();
    tally.assert_coverage();
}

fn seeds() -> Range<u64> {
    env::var("GATE_EDITS").map_or(0..300, |range| {
        let (start, end) = range.split_once("..").expect("GATE_EDITS is START..END");
        start.parse().unwrap()..end.parse().unwrap()
    })
}

fn run_case(seed: u64, sandbox: &Sandbox, tally: &mut Tally) {
    let case = Case::random(seed);
    tally.count(&case);
    sandbox.write_json("old.json", &case.old.to_json("1.0.0"));
    sandbox.write_json("new.json", &case.new.to_json("1.1.0"));

    let run = compat(sandbox);
    if run.stdout.is_empty() || run.status > 1 {
        let is_invalid = |file| sandbox.run(&format!("check {file}")).status == 1;
        if run.status <= 2 && ["new.json", "old.json"].into_iter().any(is_invalid) {
            tally.invalid += 1;
        } else {
            tally.fail("compat gives no verdict", seed, &case, &run.stderr);
        }
        return;
    }

    let mut rng = Rng::with_seed(seed);
    let mut judge = Judge::new(&case.old, &case.new);
    let harm = judge.find_harm(&mut rng);
    let is_allowed = case.has_only_allowed_edits();
    tally.decoded += judge.decoded;
    tally.harmful += usize::from(harm.is_some());
    tally.only_allowed += usize::from(is_allowed);
    if is_allowed && let Some(harm) = &harm {
        tally.fail("the judge finds harm in allowed edits", seed, &case, harm);
    }

    if run.status == 1 {
        tally.failed += 1;
        if is_allowed {
            tally.fail("compat fails allowed edits", seed, &case, &failing_findings(&run));
        }
        return;
    }
    tally.passed += 1;
    tally.passed_with_other_edits += usize::from(!is_allowed);
    if let Some(harm) = &harm {
        tally.fail("compat passes a harmful change", seed, &case, harm);
    }
    match compare_readers(&case, sandbox, &mut rng) {
        Ok(count) => tally.inspected += count,
        Err(difference) => tally.fail("the judge's decoder is wrong", seed, &case, &difference),
    }
}

/// Runs `compat` on the sandbox's two contracts. It prints nothing to standard output if one of
/// them is invalid.
fn compat(sandbox: &Sandbox) -> Run {
    let arguments = "compat old.json new.json --strict --format json";
    let Some(tool) = env::var_os("COMPAT_TOOL") else { return sandbox.run(arguments) };
    let mut command = Command::new(tool);
    command.args(arguments.split(' ')).current_dir(sandbox.path(""));
    Run::of(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), "")
}

/// The findings in `compat`'s report that are not allowed, one to a line.
fn failing_findings(run: &Run) -> String {
    let report: Value = run.stdout.parse().unwrap();
    let findings = report["findings"].as_array().unwrap().iter();
    let failing = findings.filter(|finding| finding["severity"] != "allowed");
    let mut lines: Vec<_> = failing.map(Value::to_string).collect();
    lines.push(format!("warnings: {}", report["warnings"]));
    lines.join("\n")
}

/// Reads a few old messages under the new contract, with both the judge's decoder and the product's
/// reader. Returns how many there were, or describes the first on which the two differ.
fn compare_readers(case: &Case, sandbox: &Sandbox, rng: &mut Rng) -> Result<usize, String> {
    // Loading also applies Rust's own rules, which `compat` does not.
    let Ok(product) = postcard_contract::Contract::load(sandbox.path("new.json")) else {
        return Ok(0);
    };
    let mut count = 0;
    for old in &case.old.payloads {
        let Some(new) = case.new.payload(&old.name) else { continue };
        let samples = sample_payload(&case.old, old, rng);
        for bytes in rng.choose_multiple(samples, 3) {
            let ours = decode_payload(&case.new, new, &bytes).map(|decoded| decoded.json);
            let theirs = product.inspect(&new.name, &bytes).unwrap();
            let parsed = theirs.as_ref().ok().map(|json| json.parse::<Value>().unwrap());
            if ours != parsed {
                let bytes = hex::encode(bytes);
                let ours = ours.map(|json| json.to_string());
                return Err(format!("{bytes} as `{}`:\n  {ours:?}\n  {theirs:?}", new.name));
            }
            count += 1;
        }
    }
    Ok(count)
}
