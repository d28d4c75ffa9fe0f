//! The `languages` benchmark: Manifold's TypeScript and Python packages against JSON, msgpack and
//! postcard-bindgen.
//!
//! This program writes the packages and their inputs. The scripts in `tests/languages` time them.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, panic};

use anyhow::{Context, Result, anyhow, ensure};
use contract_bench::table::Table;
use contract_bench::{cargo, in_repository, run};
use postcard_bindgen::{PackageInfo, Version, javascript, python};
use postcard_contract::Contract;
use serde::de::DeserializeOwned;

#[allow(dead_code, unused_imports, clippy::all, reason = "machine-written, and used in part")]
mod mirror {
    include!(concat!(env!("OUT_DIR"), "/bindgen.rs"));
}

/// Times in seconds, keyed by workload and then by operation, such as `decode` or `decode JSON`.
type Times = BTreeMap<String, BTreeMap<String, f64>>;

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let dir = scratch.path();
    let scripts = in_repository("tests/languages");
    write_packages(dir)?;
    write_workloads(dir)?;

    run(Command::new("npm").args(["ci", "--silent"]).current_dir(&scripts))?;
    let script = |name: &str| {
        let mut node = Command::new("node");
        node.arg(scripts.join("typescript").join(name)).arg(dir);
        node
    };
    let columns = ["decode JSON", "encode JSON", "decode bindgen", "encode bindgen"];
    println!("## TypeScript\n\n{}", table(columns, &times(&mut script("bench.js"))?));
    run(&mut script("sizes.js"))?;

    let python = dir.join("venv/bin/python");
    run(Command::new("python3").args(["-m", "venv"]).arg(dir.join("venv")))?;
    let install =
        ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "msgpack==1.2.4"];
    run(Command::new(&python).args(install))?;
    let times =
        times(Command::new(&python).arg("-B").arg(scripts.join("python/bench.py")).arg(dir))?;
    let columns = [
        "decode bindgen",
        "encode bindgen",
        "decode msgpack",
        "encode msgpack",
        "decode json",
        "encode json",
    ];
    println!("\n## Python\n\n{}", table(columns, &times));
    print_key_times(dir)
}

/// Prints the longest time that each package takes on a message of `key_messages.py`, which has
/// maps and sets that are slow in a plain hash table.
fn print_key_times(dir: &Path) -> Result<()> {
    let scripts = in_repository("tests/languages");
    let python = |script: &str| {
        let mut python = Command::new("python3");
        python.arg("-B").arg(scripts.join("python").join(script));
        python
    };
    let packages = dir.join("keys");
    generate("tests/data/cases/languages/ecosystem.json", &packages)?;
    println!("\n## Maps and sets\n\n| Size | Keys | TypeScript | Python |\n|---|---|--:|--:|");
    for megabytes in [1, 10] {
        let messages = packages.join(megabytes.to_string());
        run(python("key_messages.py").arg(&messages).arg(format!("{megabytes}000000")))?;
        let mut node = Command::new("node");
        node.arg(scripts.join("typescript/bench-keys.js")).arg(packages.join("typescript"));
        let results: [BTreeMap<String, (String, f64)>; 2] = [
            times(node.arg(&messages))?,
            times(python("bench_keys.py").arg(packages.join("python")).arg(&messages))?,
        ];
        for (name, (outcome, _)) in results.iter().flatten() {
            ensure!(
                !name.starts_with("ordinary") || outcome != "CollidingKeys",
                "{name} is refused"
            );
        }
        for group in ["ordinary", "chosen"] {
            let [typescript, python] = results.each_ref().map(|times| {
                let of_group = times.iter().filter(|(name, _)| name.starts_with(group));
                of_group.map(|(_, (_, seconds))| *seconds).fold(0.0, f64::max)
            });
            println!("| {megabytes} MB | {group} | {typescript:.2} s | {python:.2} s |");
        }
    }
    Ok(())
}

fn generate(contract: &str, dir: &Path) -> Result<()> {
    for language in ["typescript", "python"] {
        let mut tool = cargo();
        tool.current_dir(in_repository("")).args([
            "run",
            "--quiet",
            "--package",
            "postcard-contract",
            "--",
        ]);
        run(tool
            .args(["generate", contract, "--lang", language, "--out"])
            .arg(dir.join(language)))?;
    }
    Ok(())
}

fn write_packages(dir: &Path) -> Result<()> {
    generate("contract/contract.json", dir)?;
    // Give postcard-bindgen its fastest settings, which turn off its type checks when encoding.
    let package =
        |name: &str| PackageInfo { name: name.into(), version: Version::from_array([0, 1, 0]) };
    let settings = javascript::GenerationSettings::enable_all()
        .runtime_type_checks(false)
        .module_structure(false);
    javascript::build_package(dir, package("bindgen-js"), settings, mirror::all())?;
    let write_python = || {
        let settings = python::GenerationSettings::enable_all()
            .runtime_type_checks(false)
            .module_structure(false);
        python::build_package(dir, package("bindgen"), settings, mirror::all())
    };
    // Retry, because postcard-bindgen sorts its imports by an order that is not total, and so
    // panics for some hash seeds.
    (0..20)
        .find_map(|_| panic::catch_unwind(write_python).ok())
        .context("postcard-bindgen panics")??;
    remove_circular_imports(&dir.join("bindgen/src/bindgen/types"))
}

/// Removes the circular imports between postcard-bindgen's Python modules for recursive types,
/// which Python refuses. Only type annotations use those imports, so the codecs are unchanged.
fn remove_circular_imports(types: &Path) -> Result<()> {
    for entry in fs::read_dir(types)? {
        let path = entry?.path();
        let mut text = String::new();
        for line in fs::read_to_string(&path)?.lines() {
            text += &match line
                .strip_prefix("from bindgen.types.")
                .and_then(|it| it.split_once(" as "))
            {
                Some((_, alias)) => format!("{alias} = object\n"),
                None => format!("{line}\n"),
            };
        }
        fs::write(path, text)?;
    }
    Ok(())
}

/// Writes a file for each workload into `dir/workloads`. Each line is a message in hex, a space,
/// and the message as JSON.
fn write_workloads(dir: &Path) -> Result<()> {
    let contract = Contract::load(in_repository("contract/contract.json"))?;
    fs::create_dir(dir.join("workloads"))?;
    for entry in fs::read_dir(in_repository("tests/data/workloads"))? {
        let path = entry?.path();
        let payload = path.file_stem().and_then(|stem| stem.to_str()).context("no payload")?;
        let mut lines = String::new();
        for hex in fs::read_to_string(&path)?.lines() {
            let json = contract.inspect(payload, &hex::decode(hex)?).context("no payload")?;
            lines += &format!("{hex} {}\n", json.map_err(|error| anyhow!(error))?);
        }
        fs::write(dir.join("workloads").join(payload), lines)?;
    }
    Ok(())
}

fn times<T: DeserializeOwned>(script: &mut Command) -> Result<T> {
    let output = script.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "{script:?} failed");
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// Builds a table of the generated package's speed as a multiple of other libraries'. Each of
/// `columns` names an operation and a library, such as `decode JSON`.
fn table<const N: usize>(columns: [&str; N], times: &Times) -> Table {
    let ratio = |times: &BTreeMap<String, f64>, column: &str| {
        times[column] / times[&column[.."decode".len()]]
    };
    let rows = times
        .iter()
        .map(|(name, times)| (name.as_str(), columns.map(|column| ratio(times, column))));
    Table::of_ratios(columns, &rows.collect::<Vec<_>>())
}
