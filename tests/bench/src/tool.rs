//! Timing whole runs of the command-line tool.

use anyhow::Result;

const RUNS: usize = 5;
/// If this environment variable is set, the program runs as `postcard-contract` instead of as the
/// benchmark.
pub const AS_TOOL: &str = "BENCH_AS_TOOL";

/// Calls `run` several times, and returns the median of the seconds that it reports.
pub fn median(mut run: impl FnMut() -> Result<f64>) -> Result<f64> {
    let mut times = (0..RUNS).map(|_| run()).collect::<Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[RUNS / 2])
}
