//! The latest frames, in bounded memory, and those of them that the list shows.

use std::collections::VecDeque;
use std::rc::Rc;

use itertools::Itertools;

use super::entry::Entry;

/// The most frames in a [`Ring`], and the most bytes in all of them.
pub const MAX_FRAMES: usize = 100_000;
const MAX_BYTES: usize = 16 << 20;

#[derive(Default)]
pub struct History<'c> {
    /// The latest frames. It goes on taking them while the list is paused.
    latest: Ring<'c>,
    /// While the list is paused: `latest` as it was then.
    paused: Option<Ring<'c>>,
    /// The latest frames that pass the filter. It keeps rare ones long after `latest` has lost them.
    shown: Ring<'c>,
    /// The number of frames, and of bytes, that have come since the list was last resumed.
    since_resumed: (usize, usize),
}

/// Frames in order, of which the oldest are dropped to keep within the limits.
#[derive(Clone, Default)]
struct Ring<'c> {
    entries: VecDeque<Rc<Entry<'c>>>,
    bytes: usize,
}

impl<'c> Ring<'c> {
    fn push(&mut self, entry: Rc<Entry<'c>>) {
        self.bytes += entry.bytes.len();
        while (self.entries.len() >= MAX_FRAMES || self.bytes > MAX_BYTES)
            && let Some(oldest) = self.entries.pop_front()
        {
            self.bytes -= oldest.bytes.len();
        }
        self.entries.push_back(entry);
    }
}

impl<'c> History<'c> {
    /// `passes` says whether the frame passes the filter. It is not called while the list is paused.
    pub fn push(&mut self, entry: Entry<'c>, passes: impl FnOnce() -> bool) {
        let entry = Rc::new(entry);
        if !self.is_paused() && passes() {
            self.show(Rc::clone(&entry));
        }
        self.latest.push(entry);
    }

    fn show(&mut self, entry: Rc<Entry<'c>>) {
        let (frames, bytes) = self.since_resumed;
        self.since_resumed = (frames + 1, bytes + entry.bytes.len());
        self.shown.push(entry);
    }

    pub fn shown(&self) -> &VecDeque<Rc<Entry<'c>>> {
        &self.shown.entries
    }

    /// All the frames that are kept, in order, whether or not they are in the list.
    pub fn kept(&self) -> impl Iterator<Item = &Entry<'c>> {
        let rings = [&self.shown, &self.latest].into_iter().chain(&self.paused);
        let entries = rings.map(|ring| &ring.entries).kmerge_by(|a, b| a.number < b.number);
        entries.dedup_by(|a, b| a.number == b.number).map(|entry| &**entry)
    }

    /// Whether showing `entry` would drop a frame that has been shown since the list was resumed.
    pub fn is_too_full_for(&self, entry: &Entry<'_>) -> bool {
        let (frames, bytes) = self.since_resumed;
        frames > 0 && (frames >= MAX_FRAMES || bytes + entry.bytes.len() > MAX_BYTES)
    }

    /// The position in the list of the first frame that has come since it was resumed.
    pub fn first_since_resumed(&self) -> usize {
        self.shown().len().saturating_sub(self.since_resumed.0)
    }

    pub fn is_paused(&self) -> bool {
        self.paused.is_some()
    }

    pub fn pause(&mut self) {
        self.paused.get_or_insert_with(|| self.latest.clone());
    }

    /// Shows the frames that came during the pause, as far as they are kept and pass the filter.
    pub fn resume(&mut self, passes: impl Fn(&Entry<'c>) -> bool) {
        let Some(paused) = self.paused.take() else { return };
        let last_seen = paused.entries.back().map_or(0, |entry| entry.number);
        let unseen = self.latest.entries.iter().filter(|it| it.number > last_seen && passes(it));
        self.since_resumed = (0, 0);
        Vec::from_iter(unseen.cloned()).into_iter().for_each(|entry| self.show(entry));
    }

    /// Applies a new filter to the frames that are kept.
    pub fn filter(&mut self, passes: impl Fn(&Entry<'c>) -> bool) {
        let kept = &self.paused.as_ref().unwrap_or(&self.latest).entries;
        // The list may hold frames that are older than all of those.
        let first_kept = kept.front().map_or(0, |entry| entry.number);
        let older = std::mem::take(&mut self.shown).entries;
        let all = older.iter().take_while(|entry| entry.number < first_kept).chain(kept);
        all.filter(|entry| passes(entry)).for_each(|entry| self.shown.push(Rc::clone(entry)));
    }
}
