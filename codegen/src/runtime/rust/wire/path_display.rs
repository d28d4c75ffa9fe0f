//! Shortening a long error path for display.

use core::fmt;

use super::COMPACT;
use super::minimal_fmt::write_ascii;

/// An error path of up to this many bytes is displayed in full.
const SHORT: usize = 100;
/// The maximum number of path segments in a sequence whose repeats are collapsed for display. For
/// example, `(.children[0] ×9)` collapses a sequence of two segments.
const LONGEST_RUN: usize = 12;
/// Roughly how many bytes are displayed at each end of a path that is still long after its repeats
/// are collapsed.
const EACH_END: usize = 80;

/// Writes `path`, collapsing repeated segments as in `(.next ×40)`. If the result is still long,
/// replaces its middle with `…`.
pub(super) fn write_shortened(path: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if COMPACT {
        return write_end(path, f);
    }
    let mut at = 0;
    let mut shown = 0;
    let mut gap = "…";
    while at < path.len() {
        let rest = path.as_bytes().get(at..).unwrap_or_default();
        let run = (path.len() > SHORT).then(|| repeated_run(rest)).flatten();
        let (length, times) = run.unwrap_or((segment_length(rest), 1));
        let segments = path.get(at..at + length).unwrap_or_default();
        at += length * times;
        if shown < EACH_END || path.len() - at < EACH_END {
            if times > 1 {
                write!(f, "({segments} ×{})", times as u64)
            } else {
                f.write_str(segments)
            }?;
            shown += length;
        } else {
            f.write_str(core::mem::take(&mut gap))?;
        }
    }
    Ok(())
}

/// Writes only the last `SHORT` bytes of `path`. Builds that favour small code use this, because
/// collapsing repeated segments would add a kilobyte of code.
fn write_end(path: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let cut = path.len().saturating_sub(SHORT);
    if cut > 0 {
        f.write_str("…")?;
    }
    // A path contains only ASCII, so it can be cut at any byte.
    let end = path.as_bytes().get(cut..).unwrap_or_default();
    end.iter().try_for_each(|byte| write_ascii(*byte, f))
}

/// Returns the length in bytes of the first segment of `path`, such as `.name` or `[3]`.
fn segment_length(path: &[u8]) -> usize {
    1 + path.iter().skip(1).take_while(|byte| !b".[".contains(byte)).count()
}

/// Finds a sequence of segments that repeats at least three times at the start of `path`. Returns
/// its length in bytes and the number of repeats.
fn repeated_run(path: &[u8]) -> Option<(usize, usize)> {
    let mut length = 0;
    for _ in 0..LONGEST_RUN {
        length += segment_length(path.get(length..)?);
        let run = path.get(..length)?;
        // Prefer `(.children[0] ×9)` to `([0].children ×9)`: a sequence that contains a name must
        // not start with an index.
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
