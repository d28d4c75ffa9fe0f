//! Showing the path into a deep value in few characters.

use core::fmt;

use super::COMPACT;
use super::spelling::write_ascii;

/// A path of up to this many bytes is shown whole.
const SHORT: usize = 100;
/// The most steps in a run that is shown once for all its repeats.
const LONGEST_RUN: usize = 12;
/// About how many bytes are shown of each end of a path that is still long.
const EACH_END: usize = 80;

/// Writes a run of steps that repeats as `(.next ×40)`, and `…` for the middle of what is left.
pub(super) fn write_shortened(path: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if COMPACT {
        return write_end(path, f);
    }
    let (mut at, mut shown, mut gap) = (0, 0, "…");
    while at < path.len() {
        let rest = path.as_bytes().get(at..).unwrap_or_default();
        let run = (path.len() > SHORT).then(|| repeated_run(rest)).flatten();
        let (length, times) = run.unwrap_or((step_length(rest), 1));
        let steps = path.get(at..at + length).unwrap_or_default();
        at += length * times;
        if shown < EACH_END || path.len() - at < EACH_END {
            if times > 1 { write!(f, "({steps} ×{})", times as u64) } else { f.write_str(steps) }?;
            shown += length;
        } else {
            f.write_str(core::mem::take(&mut gap))?;
        }
    }
    Ok(())
}

/// Looking for repeats would add a kilobyte to a small guest.
fn write_end(path: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let cut = path.len().saturating_sub(SHORT);
    if cut > 0 {
        f.write_str("…")?;
    }
    // Names are ASCII, so a byte is a character.
    path.bytes().skip(cut).try_for_each(|byte| write_ascii(byte, f))
}

fn step_length(path: &[u8]) -> usize {
    1 + path.iter().skip(1).take_while(|byte| !b".[".contains(byte)).count()
}

/// The length of the steps that `path` starts with three times or more, and how often.
fn repeated_run(path: &[u8]) -> Option<(usize, usize)> {
    let mut length = 0;
    for _ in 0..LONGEST_RUN {
        length += step_length(path.get(length..)?);
        let run = path.get(..length)?;
        // A run reads best from a name, so one that starts at an index has no name in it.
        if run.starts_with(b"[") && run.contains(&b'.') {
            return None;
        }
        let is_repeat = |at: usize| {
            let after = path.get(at..).and_then(|rest| rest.strip_prefix(run));
            matches!(after, Some([] | [b'.' | b'[', ..]))
        };
        let times = (0..).take_while(|count| is_repeat(count * length)).count();
        if times >= 3 {
            return Some((length, times));
        }
    }
    None
}
