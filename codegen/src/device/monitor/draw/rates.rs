//! The count and the rate of each message, and of each kind of error.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::parts::{pane, text};
use crate::contract::Direction;
use crate::device::monitor::rates::Rate;
use crate::device::monitor::state::Monitor;
use crate::inspect::tally::Counted;

/// The least width of one column of rates.
const COLUMN_WIDTH: u16 = 38;

pub fn draw(monitor: &Monitor<'_>, frame: &mut Frame<'_>, area: Rect) {
    let rates = monitor.frames.rates.rows();
    let column_count = (area.width.saturating_sub(2) / COLUMN_WIDTH).max(1);
    let room = usize::from(column_count) * usize::from(area.height.saturating_sub(2));
    let title = match rates.len().saturating_sub(room) {
        0 => "Counts and rates".into(),
        hidden => format!("Counts and rates, {hidden} more"),
    };
    let inside = pane(&title, false, frame, area);
    let columns = Layout::horizontal(vec![Fill(1); column_count.into()]).spacing(2).split(inside);
    for (rate, row) in rates.iter().zip(columns.iter().flat_map(|column| column.rows())) {
        draw_rate(rate, frame, row);
    }
}

fn draw_rate(Rate { counted, count, per_second }: &Rate<'_>, frame: &mut Frame<'_>, row: Rect) {
    let label = match counted {
        Counted::Message(name, Direction::ToServer) => text(&format!("→ {name}")).green(),
        Counted::Message(name, Direction::ToClient) => text(&format!("← {name}")),
        Counted::Error(kind) => text(&format!("! {kind}")).red().bold(),
    };
    let rate = per_second.map(|rate| format!(" {rate:>5.*}/s", usize::from(rate < 99.95)));
    let numbers = format!(" {count}{}", rate.unwrap_or_default());
    let [left, right] = Layout::horizontal([Fill(1), Length(numbers.len() as u16)]).areas(row);
    frame.render_widget(Line::from(label), left);
    frame.render_widget(text(&numbers), right);
}
