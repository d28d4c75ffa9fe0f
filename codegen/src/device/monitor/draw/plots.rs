//! A chart for each plotted field. Each has its own axes, so that no colour is needed to tell them
//! apart and their units may differ.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::symbols::Marker;
use ratatui::text::Line;
use ratatui::widgets::canvas::{Canvas, Line as Segment};

use super::parts::{pane, text};
use crate::contract::rounded;
use crate::device::monitor::plot::{Bucket, Series};
use crate::device::monitor::state::Monitor;

/// The least size of a chart, with its border.
const MIN_WIDTH: u16 = 40;
const MIN_HEIGHT: u16 = 5;

/// Draws the latest series that fit, one above the other as far as there is room.
pub fn draw(monitor: &Monitor<'_>, frame: &mut Frame<'_>, area: Rect) {
    let series = &monitor.frames.series;
    let rows = usize::from(area.height / MIN_HEIGHT).min(series.len()).max(1);
    let columns = usize::from(area.width / MIN_WIDTH).min(series.len().div_ceil(rows)).max(1);
    let bands = Layout::vertical(vec![Fill(1); rows]).split(area);
    let cells =
        bands.iter().flat_map(|it| Layout::horizontal(vec![Fill(1); columns]).split(*it).to_vec());
    let hidden = series.len().saturating_sub(rows * columns);
    let unit = if monitor.frames.first_time.is_some() { " s" } else { "" };
    for (series, cell) in series[hidden..].iter().zip(cells) {
        chart(series, unit, frame, cell);
    }
    if hidden > 0 {
        frame.render_widget(
            Line::from(text(&format!(" {hidden} more "))).right_aligned(),
            area.inner(Margin::new(1, 0)),
        );
    }
}

/// `unit` is that of the x axis.
fn chart(series: &Series<'_>, unit: &str, frame: &mut Frame<'_>, area: Rect) {
    let inside = pane(&series.title(), false, frame, area);
    let Some((first, last)) = series.buckets.front().zip(series.buckets.back()) else { return };
    let least = series.buckets.iter().map(|it| it.least).fold(f64::INFINITY, f64::min);
    let greatest = series.buckets.iter().map(|it| it.greatest).fold(f64::NEG_INFINITY, f64::max);

    let decimals = usize::from(!unit.is_empty());
    let span = format!(" {:.decimals$} to {:.decimals$}{unit} ", first.x, last.x);
    let border = Rect { y: inside.bottom(), height: 1, ..inside }.intersection(area);
    frame.render_widget(Line::from(text(&span)).right_aligned(), border);
    let labels = [greatest, least].map(|value| label(value, greatest - least));
    let width = labels.iter().map(String::len).max().unwrap_or(0) as u16;
    let [axis, plot] = Layout::horizontal([Length(width), Fill(1)]).spacing(1).areas(inside);
    for (label, row) in labels.iter().zip([axis.rows().next(), axis.rows().next_back()]) {
        row.into_iter().for_each(|row| {
            frame.render_widget(Line::from(text(label)).right_aligned().dim(), row)
        });
    }

    let ends = |Bucket { x, least: low, greatest: high }: &Bucket| {
        [low, high].map(|y| (fraction(*x, first.x, last.x), fraction(*y, least, greatest)))
    };
    let points = Vec::from_iter(series.buckets.iter().flat_map(ends));
    let canvas =
        Canvas::default().marker(Marker::Braille).x_bounds([0.0, 1.0]).y_bounds([0.0, 1.0]);
    let canvas = canvas.paint(|context| {
        for [(x1, y1), (x2, y2)] in points.array_windows() {
            context.draw(&Segment::new(*x1, *y1, *x2, *y2, Color::Yellow));
        }
    });
    frame.render_widget(canvas, plot);
}

/// Writes `value` with 7 digits, or with more if it would be off by over a hundredth of the `range`
/// of its axis, as a clock's value would.
fn label(value: f64, range: f64) -> String {
    // Scaling can leave an error in a value's last bits.
    let tolerance = range / 100.0 + value.abs() * 2.0 * f64::EPSILON;
    let is_close =
        |text: &String| text.parse().is_ok_and(|it: f64| (it - value).abs() <= tolerance);
    (7..17)
        .map(|digits| rounded(value, digits))
        .find(is_close)
        .unwrap_or_else(|| rounded(value, 17))
}

/// How far `value` is along the way from `start` to `end`, or a half if they are the same.
fn fraction(value: f64, start: f64, end: f64) -> f64 {
    // Halving keeps the difference of two huge numbers finite.
    if start < end { (value / 2.0 - start / 2.0) / (end / 2.0 - start / 2.0) } else { 0.5 }
}
