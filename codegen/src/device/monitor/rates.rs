//! How many frames of each message come in a second.

use std::collections::VecDeque;
use std::time::Duration;

use crate::inspect::chunk::Time;
use crate::inspect::tally::{Counted, Tally};

/// A port's rates are those of this long a time.
const WINDOW: Duration = Duration::from_secs(2);
const SNAPSHOT_PERIOD: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Rates<'c> {
    pub tally: Tally<'c>,
    /// The counts at earlier times, oldest first. Rates are measured from the oldest.
    snapshots: VecDeque<(Time, Vec<u64>)>,
    latest: Option<Time>,
}

pub struct Rate<'c> {
    pub counted: Counted<'c>,
    pub count: u64,
    /// It is `None` until time has passed, and for a file that has no times.
    pub per_second: Option<f64>,
}

impl<'c> Rates<'c> {
    /// Notes that all frames up to `now` have been counted. If `is_live`, rates are of the latest
    /// [`WINDOW`], and otherwise of all the time since the first call.
    pub fn advance(&mut self, now: Time, is_live: bool) {
        let now = *self.latest.insert(self.latest.unwrap_or(now).max(now));
        let is_due = |(time, _): &(Time, _)| is_live && now.since(*time) >= SNAPSHOT_PERIOD;
        if self.snapshots.back().is_none_or(is_due) {
            self.snapshots.push_back((now, self.tally.counts.values().copied().collect()));
        }
        while self.snapshots.get(1).is_some_and(|(time, _)| now.since(*time) >= WINDOW) {
            self.snapshots.pop_front();
        }
    }

    /// The kinds of error, and then the messages, each in the order in which they first came.
    pub fn rows(&self) -> Vec<Rate<'c>> {
        let rows = self.tally.counts.iter().enumerate().map(|(index, (counted, count))| {
            let per_second =
                self.snapshots.front().zip(self.latest).and_then(|((start, counts), now)| {
                    let seconds = Some(now.since(*start).as_secs_f64()).filter(|it| *it > 0.0)?;
                    Some((count - counts.get(index).unwrap_or(&0)) as f64 / seconds)
                });
            Rate { counted: *counted, count: *count, per_second }
        });
        let mut rows = Vec::from_iter(rows);
        rows.sort_by_key(|row| !row.counted.is_error());
        rows
    }
}
