//! The chosen frame, as a tree of fields beside its bytes.

use std::ops::Range;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::parts::{list, pane, text, visible};
use crate::device::monitor::state::{Mode, Monitor};

const BYTES_PER_ROW: usize = 8;

pub fn draw(monitor: &mut Monitor<'_>, frame: &mut Frame<'_>, [left, right]: [Rect; 2]) {
    let rows = monitor.rows();
    let has_focus = matches!(monitor.mode, Mode::Fields);
    let Some(entry) = monitor.chosen_entry() else {
        pane("No frame yet", has_focus, frame, left);
        pane("Bytes", false, frame, right);
        return;
    };
    let hint = if entry.is_large() && rows.is_empty() { " (Tab shows it)" } else { "" };
    let title = format!("Frame {}: {}{hint}", entry.number, entry.message.unwrap_or("bad"));
    let inside = pane(&title, has_focus, frame, left);
    let line_of = |position: usize| {
        let row = &rows[position];
        let fold = match (row.has_children, row.is_open) {
            (false, _) => ' ',
            (true, true) => '▾',
            (true, false) => '▸',
        };
        let is_plotted = monitor.frames.series.iter().any(|series| series.is_of(&entry, row));
        let indent = "  ".repeat(row.depth.min(10));
        let gap = if row.label.is_empty() { "" } else { "  " };
        Line::from_iter([
            text(&format!("{indent}{fold} {}{gap}", row.label)).cyan(),
            if row.path.is_empty() { text(&row.text).red().bold() } else { text(&row.text) },
            text(if is_plotted { "  (plotted)" } else { "" }).yellow(),
        ])
    };
    // With the keys elsewhere, leave out as much of the header as the payload needs room for.
    match has_focus {
        true => list(rows.len(), Some(monitor.field), line_of, frame, inside),
        false => {
            let payload = rows.iter().position(|row| !row.path.starts_with("header")).unwrap_or(0);
            let skipped = rows.len().saturating_sub(inside.height.into()).min(payload);
            list(rows.len() - skipped, None, |position| line_of(position + skipped), frame, inside)
        }
    }

    let lit = rows.get(monitor.field).filter(|_| has_focus).map_or(0..0, |row| row.bytes.clone());
    let inside = pane(&format!("{} bytes", entry.bytes.len()), false, frame, right);
    let row_count = entry.bytes.len().div_ceil(BYTES_PER_ROW);
    for (position, area) in visible(row_count, lit.start / BYTES_PER_ROW, inside).zip(inside.rows())
    {
        frame.render_widget(row_of_bytes(&entry.bytes, position * BYTES_PER_ROW, &lit), area);
    }
}

/// The text of the chosen field, over as many lines as it takes.
pub fn whole_value(monitor: &mut Monitor<'_>, frame: &mut Frame<'_>, area: Rect) {
    let rows = monitor.rows();
    let Some(row) = rows.get(monitor.field) else { return };
    let inside = pane(if row.path.is_empty() { "error" } else { &row.path }, true, frame, area);
    let mut lines = vec![Line::default()];
    for grapheme in text(&row.text).styled_graphemes(Style::new()) {
        let span = Span::raw(grapheme.symbol.to_owned());
        match lines.last_mut() {
            Some(line) if line.width() + span.width() <= inside.width.into() => {
                line.push_span(span)
            }
            _ => lines.push(span.into()),
        }
    }
    monitor.scroll = monitor.scroll.min(lines.len().saturating_sub(inside.height.into()));
    for (line, area) in lines.iter().skip(monitor.scroll).zip(inside.rows()) {
        frame.render_widget(line, area);
    }
}

/// The bytes from `start`, in hex. Those that are `lit` are in brackets, and in reverse video.
fn row_of_bytes(bytes: &[u8], start: usize, lit: &Range<usize>) -> Line<'static> {
    let offsets = start..bytes.len().min(start + BYTES_PER_ROW);
    let is_lit = |offset: usize| lit.contains(&offset) && offsets.contains(&offset);
    let mut line = Line::from(Span::raw(format!("{start:4}")).dim());
    for offset in offsets.start..=offsets.end {
        line.push_span(match (offset.checked_sub(1).is_some_and(is_lit), is_lit(offset)) {
            (false, true) => "[",
            (true, false) => "]",
            _ => " ",
        });
        if let Some(byte) = bytes[..offsets.end].get(offset) {
            let digits = Span::raw(format!("{byte:02x}"));
            line.push_span(if is_lit(offset) { digits.yellow().reversed() } else { digits });
        }
    }
    line
}
