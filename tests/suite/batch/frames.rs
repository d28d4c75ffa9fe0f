//! Writes the test that compares each generated channel with `vectors --frames` and `capture`.

use contract_oracle::perturbations;
use fastrand::Rng;
use serde_json::Value;

use crate::support::{Sandbox, json_lines};

/// Returns the source of the test for the crate `library`, and adds its number of frames to
/// `count`.
pub fn test(library: &str, contract: &Value, count: &mut usize) -> String {
    let Some(channels) = contract["channels"].as_object() else { return String::new() };
    let sandbox = Sandbox::with(contract);
    let mut rng = Rng::with_seed(1);
    let lines = json_lines(&sandbox.run("vectors contract.json --frames").expect(0, &[]).stdout);
    let literal = |bytes: &[u8]| format!("b\"{}\"", bytes.escape_ascii());
    let mut checks = String::new();
    for (name, channel) in channels {
        let mut vectors = String::new();
        let mut damaged = Vec::new();
        for line in lines.iter().filter(|line| line["channel"] == **name) {
            let bytes = hex::decode(line["hex"].as_str().unwrap()).unwrap();
            vectors += &format!("({}, {}), ", literal(&bytes), is_current(contract, line));
            damaged.extend(rng.choice(perturbations(&mut rng.clone(), &bytes)));
            damaged.push(bytes);
        }
        // `capture --hex` reads one frame per line, so it cannot be given an empty frame.
        damaged.retain(|bytes| !bytes.is_empty());
        let text: String = damaged.iter().map(|bytes| hex::encode(bytes) + "\n").collect();
        sandbox.write("damaged.hex", text);
        let run = sandbox.run(&format!("capture contract.json {name} damaged.hex --hex"));
        let (skips, frames): (Vec<_>, Vec<_>) =
            json_lines(&run.stdout).into_iter().partition(|it| it.get("skipped").is_some());
        let are_good = Vec::from_iter(frames.iter().map(|it| it.get("value").is_some()));
        assert_eq!(run.status, i32::from(are_good.contains(&false)), "{}", run.stderr);
        *count += are_good.len();

        let subject = if channel["framing"] == "none" { "datagrams" } else { "stream" };
        // A channel with no framing has no reader, and so no count of skipped bytes.
        let skips = skips.iter().filter(|_| subject == "stream");
        let skipped: u64 = skips.map(|it| it["skipped"].as_u64().unwrap()).sum();
        let pieces = Vec::from_iter(damaged.iter().map(|bytes| literal(bytes))).join(", ");
        checks += &format!(
            "    let channel = contract_oracle::{subject}!({library}::channels::{});\n    \
             channel.check_vectors(&[{vectors}]);\n    \
             channel.check_verdicts(&[{pieces}], &{are_good:?}, {skipped});\n",
            module_name(name),
        );
    }
    format!("#[test]\nfn {library}_frames() {{\n{checks}}}\n")
}

/// Whether the frame in `line` (a line of `vectors --frames` output) holds the current version of
/// its payload. Always true unless the payload is an envelope, which starts with a version number.
///
/// Each contract of the batch has at most one envelope, whose first field is `format`.
fn is_current(contract: &Value, line: &Value) -> bool {
    let mut payloads = contract["payloads"].as_object().unwrap().values();
    let current = payloads.find_map(|payload| payload["envelope"]["current"].as_u64());
    line["value"]["format"].as_u64().is_none_or(|format| Some(format) == current)
}

/// The name of a channel's module, by the rules in docs/reference/rust.md.
fn module_name(name: &str) -> String {
    match name {
        "type" | "self" | "channels" | "con" | "payloads" => format!("{name}_"),
        _ => name.to_lowercase().replace('-', "_"),
    }
}
