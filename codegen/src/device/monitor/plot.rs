//! The values of chosen fields over time, in bounded memory.

use std::collections::VecDeque;

use itertools::Itertools;

use super::entry::Entry;
use super::tree::Row;
use crate::contract::{Direction, Measure, Value, rounded};
use crate::value::{Numeric, TraceEntry};

pub const MAX_SERIES: usize = 8;
/// How many seconds of a port's values are plotted.
pub const LIVE_SECONDS: f64 = 20.0;
const MAX_BUCKETS: usize = 2048;

/// The values of one field of one message.
pub struct Series<'c> {
    message: &'c str,
    to: Direction,
    pub path: String,
    measure: Option<Box<Measure>>,
    is_live: bool,
    pub buckets: VecDeque<Bucket>,
    /// The distance along the x axis that one bucket covers.
    bucket_width: f64,
    /// The latest value, before it is scaled.
    latest: Option<f64>,
}

/// The range of the values that are close to `x`. Keeping both ends keeps a single spike visible.
#[derive(Clone, Copy)]
pub struct Bucket {
    /// Seconds since the first frame, or the frame's number if there are no times.
    pub x: f64,
    pub least: f64,
    pub greatest: f64,
}

impl<'c> Series<'c> {
    /// A series of the field `row` in frames like `entry`. If `is_live`, it keeps only the latest
    /// [`LIVE_SECONDS`].
    pub fn new(entry: &Entry<'c>, row: &Row, is_live: bool) -> Option<Self> {
        Some(Self {
            message: entry.message.filter(|_| row.is_number)?,
            to: entry.to,
            path: row.path.clone(),
            measure: row.measure.clone(),
            is_live,
            buckets: VecDeque::new(),
            bucket_width: 0.0,
            latest: None,
        })
    }

    /// Whether `entry` is a good frame of this series' message.
    pub fn follows(&self, entry: &Entry<'_>) -> bool {
        (Some(self.message), self.to) == (entry.message, entry.to) && !entry.is_bad
    }

    pub fn is_of(&self, entry: &Entry<'_>, row: &Row) -> bool {
        (Some(self.message), self.to, &self.path) == (entry.message, entry.to, &row.path)
    }

    /// Such as `sample.temp = 21.5 °C`.
    pub fn title(&self) -> String {
        let field =
            self.path.strip_prefix("value").map_or_else(|| format!(".{}", self.path), Into::into);
        let latest = self.latest.map(|value| match &self.measure {
            Some(measure) => format!(" = {}", measure.quantity(&Value::F64(value.to_bits()))),
            None => format!(" = {}", rounded(value, 17)),
        });
        format!("{}{field}{}", self.message, latest.unwrap_or_default())
    }

    /// Adds the field's value in a frame, if it has one. `trace` refers to the frame's `bytes`.
    pub fn add(&mut self, x: f64, trace: &[TraceEntry], bytes: &[u8]) {
        let Some(value) = trace.iter().find_map(|entry| self.value_in(entry, bytes)) else {
            return;
        };
        self.latest = Some(value);
        let y = value * self.measure.as_ref().map_or(1.0, |measure| measure.scale);
        if !y.is_finite() {
            return;
        }
        let new = Bucket { x, least: y, greatest: y };
        match self.buckets.back_mut() {
            Some(last) if x - last.x <= self.bucket_width => *last = last.joined(new),
            _ => self.buckets.push_back(new),
        }
        while self
            .buckets
            .pop_front_if(|first| self.is_live && x - first.x > LIVE_SECONDS)
            .is_some()
        {}
        if self.buckets.len() > MAX_BUCKETS {
            self.widen_buckets(x);
        }
    }

    /// Merges buckets until about half as many reach up to `last_x`.
    fn widen_buckets(&mut self, last_x: f64) {
        let width = 2.0 * (last_x - self.buckets[0].x) / MAX_BUCKETS as f64;
        let merged =
            self.buckets.drain(..).coalesce(|first, next| match next.x - first.x <= width {
                true => Ok(first.joined(next)),
                false => Err((first, next)),
            });
        self.buckets = merged.collect();
        self.bucket_width = width;
    }

    fn value_in(&self, entry: &TraceEntry, bytes: &[u8]) -> Option<f64> {
        match (entry.numeric?, self.path.strip_prefix(&entry.path)?) {
            (Numeric::One(value), "") => Some(value),
            (Numeric::Bytes(count), rest) => {
                let index: usize = rest.strip_prefix('[')?.strip_suffix(']')?.parse().ok()?;
                bytes[entry.bytes.end - count..entry.bytes.end].get(index).map(|it| f64::from(*it))
            }
            (Numeric::One(_), _) => None,
        }
    }
}

impl Bucket {
    fn joined(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            greatest: self.greatest.max(other.greatest),
            ..self
        }
    }
}
