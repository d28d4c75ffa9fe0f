//! Runs a program on an emulated Cortex-M3.

use std::fs::{self, File};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use wait_timeout::ChildExt;

use crate::image::Image;

const QEMU: &str = "qemu-system-arm";
/// How long to wait for QEMU. A timeout is needed because a processor that faults loops for ever.
pub const TIMEOUT: Duration = Duration::from_secs(120);

/// The processor's registers just before it executes one instruction.
pub struct Registers {
    pub stack_pointer: u32,
    pub link_register: u32,
    pub program_counter: u32,
}

/// Runs `image`, sends it each request over semihosting, and returns its replies.
pub fn exchange(image: &Image, requests: &[Vec<u8>]) -> Result<Vec<Vec<u8>>> {
    run(Command::new(QEMU), image, requests)
}

/// Runs `image` on `requests`, as [`exchange`] does. Returns the replies, and the registers before
/// each instruction that was executed.
pub fn trace(image: &Image, requests: &[Vec<u8>]) -> Result<(Vec<Vec<u8>>, Vec<Registers>)> {
    let help = Command::new(QEMU).arg("-help").output().context("cannot run qemu-system-arm")?;
    let mut qemu = Command::new(QEMU);
    let log = crate::scratch().join("trace.log");
    // QEMU 8.1 renamed `-singlestep` to `one-insn-per-tb`.
    if String::from_utf8_lossy(&help.stdout).contains("one-insn-per-tb") {
        qemu.args(["-accel", "tcg,one-insn-per-tb=on"]);
    } else {
        qemu.arg("-singlestep");
    }
    qemu.args(["-d", "cpu,nochain", "-D"]).arg(&log);
    let replies = run(qemu, image, requests)?;
    let log = fs::read_to_string(log)?;
    let registers = log.lines().filter(|line| line.starts_with("R12=")).map(|line| {
        let mut values = line.split(['=', ' ']).skip(3).step_by(2);
        let mut next = || u32::from_str_radix(values.next()?, 16).ok();
        Some(Registers { stack_pointer: next()?, link_register: next()?, program_counter: next()? })
    });
    Ok((replies, registers.collect::<Option<_>>().context("cannot read QEMU's log")?))
}

/// Runs `image` until `talk` returns, and returns its result. `talk` gets the desktop's end of the
/// program's UART.
pub fn over_uart(image: &Image, talk: fn(ChildStdout, ChildStdin) -> Result<bool>) -> Result<bool> {
    let mut qemu = Command::new(QEMU);
    add_board_arguments(&mut qemu, image).args(["-serial", "stdio"]);
    qemu.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = qemu.spawn().context("cannot run qemu-system-arm")?;
    let pipes = child.stdout.take().zip(child.stdin.take());
    let (from_device, to_device) = pipes.context("QEMU has no pipes")?;
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(talk(from_device, to_device)));
    let outcome = receiver.recv_timeout(TIMEOUT);
    child.kill()?;
    child.wait()?;
    outcome.with_context(|| format!("{} does not answer", image.path.display()))?
}

fn add_board_arguments<'c>(qemu: &'c mut Command, image: &Image) -> &'c mut Command {
    qemu.args(["-machine", "lm3s6965evb", "-cpu", "cortex-m3", "-nic", "none"]);
    qemu.args(["-display", "none", "-monitor", "none"]);
    qemu.args(["-semihosting-config", "enable=on,target=native", "-kernel"]).arg(&image.path)
}

fn run(mut qemu: Command, image: &Image, requests: &[Vec<u8>]) -> Result<Vec<Vec<u8>>> {
    let [input, output, errors] = ["in", "out", "err"].map(|name| crate::scratch().join(name));
    let framed = requests.iter().map(|it| [&(it.len() as u16).to_le_bytes(), &it[..]].concat());
    fs::write(&input, framed.collect::<Vec<_>>().concat())?;

    add_board_arguments(&mut qemu, image).args(["-serial", "none"]);
    qemu.stdin(File::open(input)?).stdout(File::create(&output)?).stderr(File::create(&errors)?);
    let mut child = qemu.spawn().context("cannot run qemu-system-arm")?;
    let Some(status) = child.wait_timeout(TIMEOUT)? else {
        child.kill()?;
        bail!("{} does not stop", image.path.display());
    };
    ensure!(
        status.success(),
        "{}: {status}: {}",
        image.path.display(),
        fs::read_to_string(errors)?
    );

    let output = fs::read(output)?;
    let mut replies = Vec::new();
    let mut rest = &output[..];
    while let Some((length, after)) = rest.split_first_chunk() {
        let length = u16::from_le_bytes(*length).into();
        let (reply, after) = after.split_at_checked(length).context("a reply is cut off")?;
        replies.push(reply.to_vec());
        rest = after;
    }
    ensure!(
        replies.len() == requests.len(),
        "{} requests got {} replies",
        requests.len(),
        replies.len()
    );
    Ok(replies)
}
