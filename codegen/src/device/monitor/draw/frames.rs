//! The list of frames.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::parts::{list, pane, text};
use crate::contract::Direction;
use crate::device::monitor::state::{Mode, Monitor};

pub fn draw(monitor: &Monitor<'_>, frame: &mut Frame<'_>, area: Rect) {
    let frames = &monitor.frames;
    let shown = frames.history.shown();
    let title = match shown.front() {
        _ if !frames.filter.is_empty() => {
            format!("Frames with `{}`: {}", frames.filter.text, shown.len())
        }
        Some(first) if first.number > 1 => format!("Frames from number {}", first.number),
        _ => "Frames".into(),
    };
    let inside = pane(&title, matches!(monitor.mode, Mode::Frames), frame, area);
    let line_of = |position: usize| {
        let entry = &shown[position];
        let decimals = if entry.time.is_some() { 3 } else { 0 };
        let direction = if entry.to == Direction::ToServer { '→' } else { '←' };
        let mark = if entry.is_bad { "! " } else { "" };
        let summary = entry.line(&monitor.splitter);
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
