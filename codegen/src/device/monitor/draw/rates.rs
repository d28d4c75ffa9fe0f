//! The count and the rate of each message, and of each kind of error.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::parts::{pane, text};
use crate::contract::Direction;
use crate::device::monitor::rates::Rate;
use crate::device::monitor::state::{Monitor, View};
use crate::inspect::tally::Counted;

pub fn draw(monitor: &mut Monitor<'_>, frame: &mut Frame<'_>, area: Rect) {
    let rates = monitor.frames.rates.rows();
    let hidden = rates.len().saturating_sub(area.height.saturating_sub(2).into());
    let title = match hidden {
        0 => "Counts and rates".into(),
        _ => format!("Counts and rates, {hidden} more"),
    };
    let has_focus = monitor.view == View::Rates;
    monitor.scroll = if has_focus { monitor.scroll.min(hidden) } else { 0 };
    let inside = pane(&title, has_focus, frame, area);
    for (rate, row) in rates.iter().skip(monitor.scroll).zip(inside.rows()) {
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
