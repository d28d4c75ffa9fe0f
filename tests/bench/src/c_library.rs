//! The `c` benchmark: Manifold's C library against postcard with serde, and the motor contract's
//! against nanopb. The scripts and the C programs are in `tests/c`.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use contract_bench::operation::Operation;
use contract_bench::table::Table;
use contract_bench::timing::best_times;
use contract_bench::workload::AnyWorkload;
use contract_bench::{cargo, in_repository, suite};

/// The two sides take turns this often, so that a slow moment on the machine affects both.
const ROUNDS: usize = 10;

/// The time that postcard gets in each round. The C program takes about as long.
const BUDGET: Duration = Duration::from_millis(100);

pub fn run() -> Result<()> {
    let mut tool = cargo();
    tool.current_dir(in_repository("")).args(["build", "--quiet", "--workspace", "--bin", "tool"]);
    contract_bench::run(&mut tool)?;

    let program = output_of(&mut script("bench_host.py"))?;
    let suite = suite::load()?;
    let rows = suite.iter().map(|it| Ok((it.name(), ratios(program.trim().as_ref(), &**it)?)));
    let table = Table::of_ratios(["decode", "encode"], &rows.collect::<Result<Vec<_>>>()?);
    println!("## C\n\nSpeed as a multiple of postcard's `from_bytes` and `to_slice`:\n\n{table}");
    contract_bench::run(&mut script("bench_nanopb.py"))
}

fn script(name: &str) -> Command {
    let mut python = Command::new("python3");
    python.arg("-B").arg(in_repository("tests/c").join(name));
    python
}

/// Returns the C library's speed at decoding and at encoding, as multiples of postcard's.
fn ratios(program: &Path, workload: &dyn AnyWorkload) -> Result<[f64; 2]> {
    let messages = in_repository(&format!("tests/data/workloads/{}.hex", workload.name()));
    let mut laps = [Operation::FromBytes, Operation::ToSlice].map(|it| workload.lap(it));
    let mut ours = [f64::INFINITY; 2];
    let mut theirs = ours;
    for _ in 0..ROUNDS {
        let printed = output_of(Command::new(program).arg(workload.name()).arg(&messages))?;
        let (decode, encode) = printed.trim().split_once(' ').context("expected two times")?;
        ours = [ours[0].min(decode.parse()?), ours[1].min(encode.parse()?)];
        let times = best_times(&mut laps, BUDGET);
        theirs = [theirs[0].min(times[0]), theirs[1].min(times[1])];
    }
    Ok([theirs[0] / ours[0], theirs[1] / ours[1]])
}

fn output_of(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}
