//! The `compat` benchmark: the time that `compat` takes when every part of a large contract
//! changes.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Result, ensure};
use contract_bench::table::{Table, ratio};
use contract_bench::tool::{AS_TOOL, median};
use serde_json::{Value, json};

/// Each edit, as the text that it replaces throughout a contract, and the replacement.
const EDITS: [(&str, &str, &str); 3] = [
    ("Nothing", "", ""),
    ("Every name", "\"name\":\"n", "\"name\":\"m"),
    ("Every shape", "u8", "i8"),
];

fn contract(payloads: impl Iterator<Item = String>, types: Value) -> Value {
    let payloads = payloads.enumerate().map(|(index, shape)| {
        let payload =
            json!({ "class": "schema", "owner": "o", "shape": shape, "versioning": "track" });
        (format!("p{index}"), payload)
    });
    json!({
        "format": 1, "name": "large", "version": "1.0.0", "track": { "id": "1", "status": "released" },
        "payloads": Value::from_iter(payloads), "types": types,
    })
}

/// `count` payloads, each of whose messages holds all of `count` types.
fn payloads_of_types(count: usize) -> Value {
    let record = |fields: Vec<(String, String)>| {
        let fields = fields.into_iter().map(|(name, shape)| json!({ "name": name, "type": shape }));
        json!({ "struct": Value::from_iter(fields) })
    };
    let leaves =
        (0..count).map(|index| (format!("T{index}"), record(vec![("n".into(), "u8".into())])));
    let mut types = Value::from_iter(leaves);
    // A struct has at most 512 fields.
    for (name, range) in [("First", 0..count / 2), ("Second", count / 2..count)] {
        types[name] =
            record(range.map(|index| (format!("f{index}"), format!("T{index}"))).collect());
    }
    contract((0..count).map(|_| "tuple<First, Second>".into()), types)
}

/// A channel of `count` messages, each with a payload of its own.
fn channel(count: usize) -> Value {
    let types = json!({ "Header": { "struct": [{ "name": "id", "type": "u16" }] } });
    let mut contract = contract((0..count).map(|_| "u8".into()), types);
    let messages = (0..count)
        .map(|id| json!({ "id": id, "name": format!("n{id}"), "payload": format!("p{id}") }));
    contract["channels"] = json!({ "link": {
        "framing": "cobs", "max_frame": 64, "header": "Header", "select": "id",
        "messages": Value::from_iter(messages),
    } });
    contract
}

/// The median seconds that the tool takes to compare `contract` with an edited copy.
fn time(dir: &Path, contract: &Value, from: &str, to: &str) -> Result<f64> {
    let old = contract.to_string();
    fs::write(dir.join("new.json"), old.replace(from, to))?;
    fs::write(dir.join("old.json"), old)?;
    let mut tool = Command::new(env::current_exe()?);
    tool.env(AS_TOOL, "").current_dir(dir).args(["compat", "old.json", "new.json"]);
    median(|| {
        let start = Instant::now();
        let output = tool.output()?;
        let seconds = start.elapsed().as_secs_f64();
        ensure!(
            output.stdout.is_empty() == (from == to),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(seconds)
    })
}

fn main() -> Result<ExitCode> {
    if env::var_os(AS_TOOL).is_some() {
        return Ok(postcard_contract::main());
    }
    let dir = tempfile::tempdir()?;
    let mut table = Table::new("Contract, and what is edited", EDITS.map(|(name, ..)| name));
    let workloads = [
        ("1,000 payloads of 1,000 types", [100, 1000].map(payloads_of_types)),
        ("A channel of 4,000 messages", [400, 4000].map(channel)),
    ];
    for (name, [small, large]) in workloads {
        let cells = EDITS.into_iter().map(|(_, from, to)| {
            let seconds = time(dir.path(), &large, from, to)?;
            Ok(format!("{seconds:.2} s ({})", ratio(seconds / time(dir.path(), &small, from, to)?)))
        });
        table.row(name, cells.collect::<Result<Vec<_>>>()?);
    }
    println!(
        "## Comparing\n\nIn brackets, as a multiple of a contract a tenth the size.\n\n{table}"
    );
    Ok(ExitCode::SUCCESS)
}
