//! Records a generated Rust crate's verdicts, which the TypeScript and Python packages must match.
//! A verdict is the result of decoding an input: the re-encoded bytes, or the error.
//!
//! The batch driver and the suite both compile this file. `tests/languages` replays the recorded
//! JSON lines.

use std::fmt::{Debug, Display};
use std::fs;
use std::path::Path;

use contract_oracle::perturbations;
use fastrand::Rng;
use serde_json::{Value, json};

/// How many times each seed message is passed to `perturbations`, which returns a new set of
/// randomly corrupted copies each time.
const ROUNDS: usize = 2;

/// A whole varint that is past the last index of most enums, and sets seven bits of flags. It takes
/// the place of each byte in turn, in every seed message of up to [`MAX_SWEPT_LEN`] bytes.
const UNKNOWN_TAG: u8 = 0x7f;
const MAX_SWEPT_LEN: usize = 24;

/// A payload's or channel's name, and a function that decodes bytes and returns the result as JSON.
///
/// A payload's function returns the verdict. A channel's returns an object with the `verdict` and,
/// if the channel has a reader, that reader's final `skipped`.
pub type Recorder = (&'static str, fn(&[u8]) -> Value);

pub fn error(kind: &impl Debug, message: &impl Display) -> Value {
    let kind = format!("{kind:?}");
    json!({ "kind": kind.split([' ', '(']).next(), "message": message.to_string() })
}

/// Builds the [`Recorder`] of a payload that `$decode` reads and `$encode` writes. For a versioned
/// payload, pass its module as `$envelope`: the result then also has the value encoded in each
/// supported format version.
macro_rules! message_recorder {
    ($name:expr, $decode:expr, $encode:expr $(, $envelope:path)?) => {
        ($name, |bytes| match $decode(bytes) {
            Ok(value) => serde_json::json!({
                "again": hex::encode($encode(&value)),
                $("formats": ({
                    use $envelope as envelope;
                    let formats = envelope::OLDEST_FORMAT_VERSION..=envelope::FORMAT_VERSION;
                    Vec::from_iter(formats.map(|format| match envelope::encode_at(&value, format) {
                        Ok(bytes) => serde_json::json!([format, { "again": hex::encode(bytes) }]),
                        Err(error) => {
                            let kind = &recorder::error(error.kind(), &error)["kind"];
                            serde_json::json!([format, { "kind": kind, "path": error.path() }])
                        }
                    }))
                }),)?
            }),
            Err(error) => {
                let mut verdict = recorder::error(error.kind(), &error);
                verdict["offset"] = error.offset().into();
                verdict["path"] = error.path().into();
                verdict
            }
        })
    };
}
pub(crate) use message_recorder;

/// Decodes the seed messages in `dir/seeds/{name}.jsonl` and corrupted copies of them, and writes
/// the results to `dir/verdicts/{name}.jsonl`.
pub fn record(dir: &Path, name: &str, payloads: &[Recorder], channels: &[Recorder]) {
    let seeds = fs::read_to_string(dir.join(format!("seeds/{name}.jsonl"))).unwrap();
    let seeds: Vec<Value> = seeds.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let mut lines = String::new();
    let mut rng = Rng::with_seed(18);
    let recorders = payloads.iter().map(|it| ("payload", it));
    for (key, (subject, recorder)) in recorders.chain(channels.iter().map(|it| ("channel", it))) {
        // Always try these fixed inputs, so that errors are tested even for a payload that has no
        // valid messages to corrupt.
        let mut inputs = vec![vec![], vec![0], vec![1; 9], vec![0xff; 20]];
        for seed in seeds.iter().filter(|seed| seed[key] == *subject) {
            let bytes = bytes_in(&seed["hex"]).unwrap();
            let formats = recorder(&bytes).get("formats").cloned().unwrap_or_default();
            let older =
                formats.as_array().into_iter().flatten().filter_map(|it| bytes_in(&it[1]["again"]));
            for bytes in older.filter(|older| *older != bytes).chain([bytes.clone()]) {
                let rounds = if bytes.len() < 2000 { ROUNDS } else { 0 };
                let damaged = (0..rounds).flat_map(|_| perturbations(&mut rng, &bytes));
                // On a channel, follow every second corrupted frame with the intact one, to test
                // how the reader recovers.
                let after: &[u8] = if key == "channel" { &bytes } else { &[] };
                inputs.extend(
                    damaged.zip([&[], after].repeat(100)).map(|(it, after)| [&it, after].concat()),
                );
                if key == "payload" && bytes.len() <= MAX_SWEPT_LEN {
                    inputs.extend((0..bytes.len()).map(|position| {
                        [&bytes[..position], &[UNKNOWN_TAG], &bytes[position + 1..]].concat()
                    }));
                }
                inputs.push(bytes);
            }
        }
        inputs.sort();
        inputs.dedup();
        for bytes in inputs {
            let result = recorder(&bytes);
            let mut line = if key == "channel" { result } else { json!({ "verdict": result }) };
            line[key] = json!(subject);
            line["hex"] = hex::encode(&bytes).into();
            lines += &format!("{line}\n");
        }
    }
    fs::create_dir_all(dir.join("verdicts")).unwrap();
    fs::write(dir.join(format!("verdicts/{name}.jsonl")), lines).unwrap();
}

fn bytes_in(hex: &Value) -> Option<Vec<u8>> {
    hex::decode(hex.as_str()?).ok()
}
