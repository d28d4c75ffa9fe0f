//! The `monitor` benchmark: how many frames a second the whole program takes from a serial port while
//! it draws, and its memory.

mod terminal;

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Result, ensure};
use contract_bench::in_repository;
use contract_bench::table::{Table, ratio};
use contract_bench::tool::AS_TOOL;

use self::terminal::{Monitor, new_pty};

const TARGET_RATE: usize = 100_000;
/// The frames that are written at once. At the target rate, they are those of a millisecond.
const BATCH: usize = 100;
const PACED_SECONDS: usize = 5;
const FLOOD_FRAMES: usize = 2_000_000;

/// What the user does in each run: its name, further flags, keys, and what the screen then has.
const USES: [(&str, &str, &str, &str); 5] = [
    ("Watching", "", "", "live"),
    ("Paused", "", " ", "PAUSED"),
    ("With a filter", "", "fheat !21\r", "`heat !21`"),
    ("With two plots", "", "\tjjjjpjjjjp ", "status.tilt[0]"),
    (
        "With a filter, two plots and `--record`",
        " --record run.rec",
        "\tjjjjpjjjjp fheat !21\r",
        "`heat !21`",
    ),
];

fn main() -> Result<ExitCode> {
    if env::var_os(AS_TOOL).is_some() {
        // The monitor must take its size from the benchmark's terminal, and not from the user's.
        rustix::process::setsid()?;
        return Ok(postcard_contract::main());
    }
    let dir = tempfile::tempdir()?;
    fs::copy(in_repository("tests/data/fixtures/heater.json"), dir.path().join("contract.json"))?;
    let batch = batch_of_frames(dir.path())?;
    let mut table = Table::new(
        "Use",
        [
            "Most frames a second",
            "Times 100,000",
            "Of one core, at 100,000",
            "Behind at the end",
            "Peak MiB after 0.5, 2.5 and 4.5 million",
        ],
    );
    for (name, flags, keys, text) in USES {
        let (mut device, port) = new_pty()?;
        let mut monitor = Monitor::start(
            dir.path(),
            &format!("monitor contract.json uart --port {port}{flags}"),
        )?;
        let mut sender = Sender { device: &mut device, batch: &batch, sent: 0 };
        sender.send(BATCH, None, &mut monitor)?;
        monitor.expect(keys, text)?;

        let before = monitor.processor_time()?;
        let paced = sender.send(PACED_SECONDS * TARGET_RATE, Some(TARGET_RATE), &mut monitor)?;
        let load = (monitor.processor_time()? - before) / paced;
        let early_memory = monitor.peak_memory()?;
        let rate = FLOOD_FRAMES as f64 / sender.send(FLOOD_FRAMES, None, &mut monitor)?;
        let flooded_memory = monitor.peak_memory()?;
        sender.send(FLOOD_FRAMES, None, &mut monitor)?;
        let final_memory = monitor.peak_memory()?;
        ensure!(final_memory < flooded_memory + 2.0, "{name}: memory grows by a byte a frame");
        table.row(
            name,
            [
                format!("{:.0},000", rate / 1e3),
                ratio(rate / TARGET_RATE as f64),
                format!("{:.0}%", load * 100.0),
                format!("{:.0} ms", (paced - PACED_SECONDS as f64) * 1e3),
                format!("{early_memory:.0}, {flooded_memory:.0}, {final_memory:.0}"),
            ],
        );
    }
    println!("## The monitor\n\nA frame has {} bytes on average.\n\n{table}", batch.len() / BATCH);
    Ok(ExitCode::SUCCESS)
}

/// The bytes of [`BATCH`] frames of the heater's status, whose values vary.
fn batch_of_frames(dir: &Path) -> Result<Vec<u8>> {
    let lines = (0..BATCH).map(|index| {
        let temp = 2000 + 7 * index;
        let fields = format!(r#""temp": {temp}, "tilt": [0.{index}, 9.8], "uptime": 1{index}000"#);
        format!(r#"{{"message": "status", "value": {{{fields}, "outputs": ["Heat"], "cause": "Stall"}}}}"#)
    });
    fs::write(dir.join("frames"), String::from_iter(lines))?;
    let mut tool = Command::new(env::current_exe()?);
    tool.env(AS_TOOL, "1").current_dir(dir).args([
        "encode",
        "contract.json",
        "uart",
        "--frame",
        "frames",
    ]);
    let output = tool.output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}

struct Sender<'a> {
    device: &'a mut File,
    batch: &'a [u8],
    sent: usize,
}

impl Sender<'_> {
    /// Sends so many `frames`, at `rate` a second or else as fast as they are taken. Returns the
    /// seconds until the screen has counted them all, with none bad.
    fn send(&mut self, frames: usize, rate: Option<usize>, monitor: &mut Monitor) -> Result<f64> {
        let start = Instant::now();
        for sent in (0..frames).step_by(BATCH) {
            let due = rate
                .map_or(Duration::ZERO, |rate| Duration::from_secs_f64(sent as f64 / rate as f64));
            thread::sleep(due.saturating_sub(start.elapsed()));
            self.device.write_all(self.batch)?;
        }
        self.sent += frames;
        monitor.expect("", &format!(" {} frames  0 bad", self.sent))?;
        Ok(start.elapsed().as_secs_f64())
    }
}
