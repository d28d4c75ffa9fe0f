//! The pieces that several panes are made of.

use std::ops::Range;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Paragraph};
use tui_input::Input;

use crate::inspect::control_codes;

/// The most characters that are shown of one text.
const MAX_CHARACTERS: usize = 4096;

/// All text goes on the screen through this, so that none reaches the terminal as control codes.
pub fn text(text: &str) -> Span<'static> {
    let (start, rest) = text.split_at(byte_offset(text, MAX_CHARACTERS));
    Span::raw(control_codes::escaped(start).into_owned() + if rest.is_empty() { "" } else { "…" })
}

/// Draws a border with a title, and returns the area inside it. The pane that the keys act on has a
/// thick border.
pub fn pane(title: &str, has_focus: bool, frame: &mut Frame<'_>, area: Rect) -> Rect {
    let border = if has_focus { BorderType::Thick } else { BorderType::Plain };
    let block = Block::bordered().border_type(border).title(text(&format!(" {title} ")).bold());
    frame.render_widget(&block, area);
    block.inner(area)
}

/// The rows among `count` that fit in `area`, with the row `chosen` near the middle.
pub fn visible(count: usize, chosen: usize, area: Rect) -> Range<usize> {
    let height = usize::from(area.height);
    let start = chosen.saturating_sub(height / 2).min(count.saturating_sub(height));
    start..count.min(start + height)
}

/// Draws the rows of a list that are [`visible`], and marks the one that is `chosen`, if any.
pub fn list(
    count: usize,
    chosen: Option<usize>,
    line_of: impl Fn(usize) -> Line<'static>,
    frame: &mut Frame<'_>,
    area: Rect,
) {
    for (position, row) in visible(count, chosen.unwrap_or(0), area).zip(area.rows()) {
        let mut line = line_of(position);
        let is_chosen = chosen == Some(position);
        line.spans.insert(0, Span::raw(if is_chosen { ">" } else { " " }));
        let is_cut = line.width() > usize::from(row.width);
        frame.render_widget(if is_chosen { line.reversed() } else { line }, row);
        if let Some(last) = row.columns().next_back().filter(|_| is_cut) {
            frame.render_widget("…", last);
        }
    }
}

/// Draws a line that the user is editing, and puts the cursor in it.
pub fn edit_line(prompt: &str, input: &Input, frame: &mut Frame<'_>, area: Rect) {
    let [label, field] = Layout::horizontal([Length(prompt.len() as u16), Fill(1)]).areas(area);
    frame.render_widget(text(prompt).bold(), label);
    // Show the text that leads up to the cursor, and as much as fits after it.
    let (before, after) = input.value().split_at(byte_offset(input.value(), input.cursor()));
    let room = usize::from(field.width.saturating_sub(1));
    let skipped = before.chars().count().saturating_sub(room);
    let before = text(&before[byte_offset(before, skipped)..]);
    let scroll = before.width().saturating_sub(room);
    let column = (before.width() - scroll) as u16;
    let line = Paragraph::new(Line::from_iter([before, text(after)])).scroll((0, scroll as u16));
    frame.render_widget(line, field);
    frame.set_cursor_position((field.x + column, field.y));
}

/// The offset in `text` after so many `characters`.
fn byte_offset(text: &str, characters: usize) -> usize {
    text.char_indices().nth(characters).map_or(text.len(), |(offset, _)| offset)
}
