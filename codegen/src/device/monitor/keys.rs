//! What each key does, and the text that tells the user so.

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

use super::query::Query;
use super::state::{Mode, Monitor, View};
use crate::inspect::chunk::Time;

/// How many rows Page Up and Page Down move.
const PAGE: usize = 10;

pub const HELP: [(&str, &str); 15] = [
    ("↑ ↓ j k", "Choose a frame, a field or a call. Choosing a frame pauses the list"),
    ("PgUp PgDn", "Move by ten. Home and End, or g and G, go to the first and the last"),
    ("Space", "Pause or resume the list. Rates, plots and recording go on"),
    ("Tab", "Go from the list to the chosen frame's fields, and back"),
    ("Enter", "Show the chosen field's text on the whole screen"),
    ("← →", "Close or open a field"),
    ("f", "Filter: show the frames whose line has each word, and no `!word`"),
    ("", "Only bad frames have the word `bad`"),
    ("/ n N", "Search in the same way; go to the next or the previous match"),
    ("p", "Plot the chosen field, or stop plotting it"),
    ("x", "Remove all plots"),
    ("v", "Show only the plots, only the rates, or everything"),
    ("c", "Make a call: choose it, edit its request, and send it with Enter"),
    ("Esc", "Go back"),
    ("q Ctrl-C", "Quit"),
];

/// What a key asks of the code that does the I/O.
#[derive(Debug, PartialEq, Eq)]
pub enum Action {
    Quit,
    Send(Vec<u8>),
}

impl Monitor<'_> {
    /// The line that names the main keys of the current mode.
    pub(super) fn key_hints(&self) -> String {
        let call = if self.frames.calls.is_some() { "c call  " } else { "" };
        let pause = if self.is_paused() { "resume" } else { "pause" };
        match self.mode {
            Mode::Frames if self.view != View::Overview => {
                "v next view  Esc back  ? help  q quit".into()
            }
            Mode::Frames => format!(
                "Space {pause}  Tab fields  f filter  / search  {call}v view  ? help  q quit"
            ),
            Mode::Fields => {
                format!(
                    "←→ fold  Enter show all  p plot  Tab frames  Space {pause}  ? help  q quit"
                )
            }
            Mode::Filter(_) | Mode::Search(_) => "Enter apply  Esc cancel".into(),
            Mode::Value => "↑↓ scroll  Esc back  q quit".into(),
            Mode::ChooseCall => "↑↓ choose  Enter edit the request  Esc back  q quit".into(),
            Mode::EditRequest => "Enter send  ←→ move  Ctrl-U clear  Esc back  Ctrl-C quit".into(),
            Mode::Help => "Any key closes this help".into(),
        }
    }

    pub(super) fn press(&mut self, key: KeyEvent, now: Time) -> Option<Action> {
        self.notice.clear();
        if key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL) {
            return Some(Action::Quit);
        }
        match (&mut self.mode, key.code) {
            (Mode::Value, KeyCode::Esc | KeyCode::Enter) => self.mode = Mode::Fields,
            (Mode::EditRequest, KeyCode::Esc) => self.mode = Mode::ChooseCall,
            (Mode::EditRequest, KeyCode::Enter) => return self.send(now),
            (Mode::EditRequest, _) => {
                _ = self.frames.calls.as_mut()?.request().handle_event(&Event::Key(key))
            }
            (Mode::Help, _) | (_, KeyCode::Esc) => {
                (self.mode, self.view) = (Mode::Frames, View::Overview)
            }
            (Mode::Filter(input), KeyCode::Enter) => {
                let text = input.value_and_reset();
                self.mode = Mode::Frames;
                self.set_filter(&text);
            }
            (Mode::Search(input), KeyCode::Enter) => {
                self.search = Query::new(input.value());
                self.mode = Mode::Frames;
                self.find(true);
            }
            (Mode::Filter(input) | Mode::Search(input), _) => {
                _ = input.handle_event(&Event::Key(key))
            }
            (_, KeyCode::Char('q')) => return Some(Action::Quit),
            (Mode::ChooseCall, KeyCode::Enter) => self.mode = Mode::EditRequest,
            (Mode::ChooseCall, code) => {
                let calls = self.frames.calls.as_mut()?;
                calls.choose(moved(calls.chosen, calls.choices.len(), code)?);
            }
            (Mode::Value, code) => self.scroll(code),
            (Mode::Frames | Mode::Fields, code) => self.browse(code),
        }
        None
    }

    fn send(&mut self, now: Time) -> Option<Action> {
        let calls = self.frames.calls.as_mut()?;
        match &self.ended {
            Some(why) => calls.fail(why),
            None => return calls.submit(now).map(Action::Send),
        }
        None
    }

    fn browse(&mut self, code: KeyCode) {
        let is_in_fields = matches!(self.mode, Mode::Fields);
        match code {
            KeyCode::Char(' ') => self.toggle_pause(),
            KeyCode::Char('?') => self.mode = Mode::Help,
            KeyCode::Char('f') => self.enter(Mode::Filter(self.frames.filter.text.clone().into())),
            KeyCode::Char('/') => self.enter(Mode::Search(Input::default())),
            KeyCode::Char(key @ ('n' | 'N')) => self.find(key == 'n'),
            KeyCode::Char('x') => self.frames.series.clear(),
            KeyCode::Char('c') if self.frames.calls.is_some() => self.enter(Mode::ChooseCall),
            KeyCode::Char('c') => {
                self.notice = "A call needs a service on a port, and no `--to`.".into()
            }
            KeyCode::Char('v') => {
                self.mode = Mode::Frames;
                self.view = match self.view {
                    View::Overview if !self.frames.series.is_empty() => View::Plots,
                    View::Overview | View::Plots => View::Rates,
                    View::Rates => View::Overview,
                };
            }
            KeyCode::Enter if is_in_fields && !self.rows().is_empty() => self.enter(Mode::Value),
            KeyCode::Tab | KeyCode::BackTab if is_in_fields => self.mode = Mode::Frames,
            KeyCode::Tab | KeyCode::BackTab | KeyCode::Enter => {
                self.choose(self.chosen_position());
                self.enter(Mode::Fields);
            }
            KeyCode::Char('p') if is_in_fields => self.toggle_plot(),
            KeyCode::Char('p') => self.notice = "Choose a field first, with Tab and ↓.".into(),
            KeyCode::Left | KeyCode::Right if is_in_fields => self.set_open(code == KeyCode::Right),
            _ if self.view == View::Rates => self.scroll(code),
            _ if is_in_fields => {
                let count = self.rows().len();
                self.field = moved(self.field, count, code).unwrap_or(self.field);
            }
            _ => {
                let count = self.frames.history.shown().len();
                moved(self.chosen_position(), count, code)
                    .into_iter()
                    .for_each(|it| self.choose(it));
            }
        }
    }

    /// Drawing brings the position back to the last row.
    fn scroll(&mut self, code: KeyCode) {
        self.scroll = moved(self.scroll, usize::MAX - PAGE, code).unwrap_or(self.scroll);
    }

    fn enter(&mut self, mode: Mode) {
        self.scroll = 0;
        self.mode = mode;
        self.view = View::Overview;
    }
}

/// The row among `count` that `code` moves to from `position`, if it is a key that moves.
fn moved(position: usize, count: usize, code: KeyCode) -> Option<usize> {
    let last = count.checked_sub(1)?;
    let position = match code {
        KeyCode::Up | KeyCode::Char('k') => position.saturating_sub(1),
        KeyCode::Down | KeyCode::Char('j') => position + 1,
        KeyCode::PageUp => position.saturating_sub(PAGE),
        KeyCode::PageDown => position + PAGE,
        KeyCode::Home | KeyCode::Char('g') => 0,
        KeyCode::End | KeyCode::Char('G') => last,
        _ => return None,
    };
    Some(position.min(last))
}
