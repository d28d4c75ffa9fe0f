//! All that the monitor shows, and how frames and the user's commands change it.

use std::collections::HashMap;
use std::convert::Infallible;
use std::rc::Rc;

use tui_input::Input;

use super::call_form::{CallForm, Status};
use super::entry::Entry;
use super::history::History;
use super::plot::{MAX_SERIES, Series};
use super::query::Query;
use super::rates::Rates;
use super::tree::{self, Row, Toggled};
use crate::contract::Direction;
use crate::inspect::chunk::{Chunk, Time};
use crate::inspect::splitter::{Event, Splitter};

pub struct Monitor<'c> {
    pub(super) title: String,
    pub(super) splitter: Splitter<'c>,
    pub(super) frames: Frames<'c>,
    /// Why no more frames will come, once that is so.
    pub(super) ended: Option<String>,
    pub(super) mode: Mode,
    pub(super) view: View,
    /// The position in the list of the chosen frame. Unless the list is paused, it is not used, and
    /// the newest frame is the chosen one.
    chosen: usize,
    /// The position of the chosen field among the rows of the tree.
    pub(super) field: usize,
    toggled: HashMap<(Option<&'c str>, Direction), Toggled>,
    /// The first row that is drawn of the view of rates, or of a whole value.
    pub(super) scroll: usize,
    /// The rows of the tree, with the number of the frame that they are of.
    tree: Option<(u64, Rc<[Row]>)>,
    pub(super) search: Query,
    /// A message for the user, which lasts until the next key.
    pub(super) notice: String,
}

/// What each frame updates.
pub(super) struct Frames<'c> {
    /// Whether the frames come from a port, and not from a file.
    pub is_live: bool,
    pub history: History<'c>,
    pub filter: Query,
    pub rates: Rates<'c>,
    pub series: Vec<Series<'c>>,
    pub calls: Option<CallForm<'c>>,
    /// The time of the first frame, from which the list's times count.
    pub first_time: Option<Time>,
}

/// What the keys act on.
pub(super) enum Mode {
    Frames,
    Fields,
    /// The whole text of the chosen field.
    Value,
    Filter(Input),
    Search(Input),
    ChooseCall,
    EditRequest,
    Help,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum View {
    Overview,
    Plots,
    Rates,
}

impl<'c> Frames<'c> {
    fn add(&mut self, event: Event<'_, 'c>) -> Result<(), Infallible> {
        self.rates.tally.add(&event);
        let Event::Frame(found) = event else { return Ok(()) };
        self.first_time = self.first_time.or(found.time);
        let entry = Entry::new(self.rates.tally.frames, found);
        if self.series.iter().any(|series| series.follows(&entry)) {
            let paths = Vec::from_iter(self.series.iter().map(|series| &*series.path));
            let trace = found.codec.trace(&entry.bytes, &found.frame, Some(&paths));
            let x = self.x_of(&entry);
            let following = self.series.iter_mut().filter(|series| series.follows(&entry));
            following.for_each(|series| series.add(x, &trace, &entry.bytes));
        }
        self.calls.iter_mut().for_each(|calls| calls.look_for_reply(found));
        // A file can wait, so none of its frames is dropped before the user has had it in the list.
        if !self.is_live && self.history.is_too_full_for(&entry) {
            self.history.pause();
        }
        self.history.push(entry, || self.filter.matches(&found.frame));
        Ok(())
    }

    /// Seconds since the first frame, or the frame's number if there are no times.
    pub fn x_of(&self, entry: &Entry<'_>) -> f64 {
        let seconds = entry.time.zip(self.first_time).map(|(time, first)| time.since(first));
        seconds.map_or(entry.number as f64, |it| it.as_secs_f64())
    }
}

impl<'c> Monitor<'c> {
    /// `calls` is for a service on a port that can be written.
    pub fn new(
        title: String,
        splitter: Splitter<'c>,
        is_live: bool,
        calls: Option<CallForm<'c>>,
    ) -> Self {
        let frames = Frames {
            is_live,
            history: History::default(),
            filter: Query::default(),
            rates: Rates::default(),
            series: Vec::new(),
            calls,
            first_time: None,
        };
        Self {
            title,
            splitter,
            frames,
            ended: None,
            mode: Mode::Frames,
            view: View::Overview,
            chosen: 0,
            field: 0,
            toggled: HashMap::new(),
            scroll: 0,
            tree: None,
            search: Query::default(),
            notice: String::new(),
        }
    }

    /// Whether to read on. A file is not read while the list is paused.
    pub(super) fn takes_chunks(&self) -> bool {
        self.ended.is_none() && (self.frames.is_live || !self.is_paused())
    }

    pub(super) fn receive(&mut self, chunk: &Chunk) {
        let was_paused = self.is_paused();
        let Ok(()) = self.splitter.feed(chunk, |event| self.frames.add(event));
        chunk.time.into_iter().for_each(|time| self.advance(time));
        if self.is_paused() && !was_paused {
            self.chosen = self.frames.history.first_since_resumed();
            self.notice = "The list is full. Space reads the next part of the file.".into();
        }
    }

    /// Notes that all chunks up to `now` have been received.
    pub(super) fn advance(&mut self, now: Time) {
        self.frames.rates.advance(now, self.frames.is_live);
        self.frames.calls.iter_mut().for_each(|calls| calls.advance(now));
    }

    /// Ends the stream. Unless it `is_whole`, `why` is an error.
    pub(super) fn end(&mut self, why: String, is_whole: bool) {
        let Ok(()) = self.splitter.finish(is_whole, |event| self.frames.add(event));
        let waiting = self.frames.calls.iter_mut().filter(|it| it.status == Status::Waiting);
        waiting.for_each(|calls| calls.give_up(&format!("no reply: {why}")));
        self.ended = Some(why);
        if !self.frames.is_live {
            self.choose(self.frames.history.first_since_resumed());
        }
    }

    pub(super) fn is_paused(&self) -> bool {
        self.frames.history.is_paused()
    }

    pub(super) fn chosen_position(&self) -> usize {
        let last = self.frames.history.shown().len().saturating_sub(1);
        if self.is_paused() { self.chosen.min(last) } else { last }
    }

    pub(super) fn chosen_entry(&self) -> Option<Rc<Entry<'c>>> {
        self.frames.history.shown().get(self.chosen_position()).cloned()
    }

    /// Chooses the frame at `position` in the list, and pauses the list so that it stays there.
    pub(super) fn choose(&mut self, position: usize) {
        self.frames.history.pause();
        self.chosen = position;
    }

    pub(super) fn toggle_pause(&mut self) {
        if !self.is_paused() {
            return self.choose(self.chosen_position());
        }
        let Frames { history, filter, .. } = &mut self.frames;
        history.resume(|entry| passes(filter, entry, &self.splitter));
        self.mode = Mode::Frames;
    }

    pub(super) fn set_filter(&mut self, text: &str) {
        let number = self.chosen_entry().map_or(0, |entry| entry.number);
        let Frames { history, filter, .. } = &mut self.frames;
        *filter = Query::new(text);
        history.filter(|entry| passes(filter, entry, &self.splitter));
        self.chosen = history.shown().partition_point(|entry| entry.number < number);
    }

    /// Chooses the next frame that matches the search, going round at the end of the list.
    pub(super) fn find(&mut self, is_forward: bool) {
        if self.search.is_empty() {
            return self.notice = "Press / to search.".into();
        }
        let shown = self.frames.history.shown();
        let from = self.chosen_position();
        let step = |distance| if is_forward { distance } else { shown.len() - distance };
        let mut positions = (1..=shown.len()).map(|distance| (from + step(distance)) % shown.len());
        match positions.find(|position| passes(&self.search, &shown[*position], &self.splitter)) {
            Some(position) => self.choose(position),
            None => self.notice = format!("No frame in the list has `{}`.", self.search.text),
        }
    }

    /// The rows of the chosen frame's tree. A large frame has none until the list is paused.
    pub(super) fn rows(&mut self) -> Rc<[Row]> {
        let entry = self.chosen_entry().filter(|entry| self.is_paused() || !entry.is_large());
        let Some(entry) = entry else { return Rc::default() };
        self.tree.take_if(|(number, _)| *number != entry.number);
        let toggled = self.toggled.entry((entry.message, entry.to)).or_default();
        let build = || tree::rows(entry.trace(&self.splitter, None), &entry.bytes, toggled).into();
        let rows = Rc::clone(&self.tree.get_or_insert_with(|| (entry.number, build())).1);
        self.field = self.field.min(rows.len().saturating_sub(1));
        rows
    }

    /// Opens or closes the chosen field.
    pub(super) fn set_open(&mut self, is_open: bool) {
        let rows = self.rows();
        let row = rows.get(self.field).filter(|row| row.has_children && row.is_open != is_open);
        let Some((entry, row)) = self.chosen_entry().zip(row) else { return };
        let toggled = self.toggled.entry((entry.message, entry.to)).or_default();
        if !toggled.remove(&row.path) {
            toggled.insert(row.path.clone());
        }
        self.tree = None;
    }

    /// Plots the chosen field, from the frames that are kept onwards, or stops plotting it.
    pub(super) fn toggle_plot(&mut self) {
        let rows = self.rows();
        let Some((entry, row)) = self.chosen_entry().zip(rows.get(self.field)) else { return };
        let frames = &mut self.frames;
        if let Some(position) = frames.series.iter().position(|series| series.is_of(&entry, row)) {
            frames.series.remove(position);
        } else if frames.series.len() == MAX_SERIES {
            self.notice = format!("At most {MAX_SERIES} fields are plotted. x removes them.");
        } else if let Some(mut series) = Series::new(&entry, row, frames.is_live) {
            for entry in frames.history.kept() {
                if series.follows(entry) {
                    let trace = entry.trace(&self.splitter, Some(&[&series.path]));
                    series.add(frames.x_of(entry), &trace, &entry.bytes);
                }
            }
            frames.series.push(series);
        } else {
            self.notice = "Only a number can be plotted.".into();
        }
    }
}

fn passes<'c>(query: &Query, entry: &Entry<'c>, splitter: &Splitter<'c>) -> bool {
    query.is_empty() || entry.frame(splitter).is_some_and(|frame| query.matches(&frame))
}
