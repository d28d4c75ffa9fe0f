//! The list of frames.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::parts::{list, pane, text};
use crate::contract::Direction;
use crate::device::monitor::entry::summary;
use crate::device::monitor::state::{Mode, Monitor};

pub fn draw(monitor: &Monitor<'_>, frame: &mut Frame<'_>, area: Rect) {
    let frames = &monitor.frames;
    let shown = frames.history.shown();
    let title = match frames.filter.is_empty() {
        true => "Frames".into(),
        false => format!("Frames with `{}`: {}", frames.filter.text, shown.len()),
    };
    let inside = pane(&title, matches!(monitor.mode, Mode::Frames), frame, area);
    let line_of = |position: usize| {
        let entry = &shown[position];
        let decimals = if entry.time.is_some() { 3 } else { 0 };
        let direction = if entry.to == Direction::ToServer { '→' } else { '←' };
        let mark = if entry.is_bad { "! " } else { "" };
        // A character takes up to four bytes.
        let limit = 4 * usize::from(inside.width);
        let summary =
            entry.frame(&monitor.splitter).map(|it| summary(&it, limit)).unwrap_or_default();
        let x = frames.x_of(entry);
        let line = Line::from(text(&format!("{x:7.decimals$} {direction} {mark}{summary}")));
        match entry.to {
            _ if entry.is_bad => line.red().bold(),
            Direction::ToServer => line.green(),
            Direction::ToClient => line,
        }
    };
    list(shown.len(), Some(monitor.chosen_position()), line_of, frame, inside);
}
