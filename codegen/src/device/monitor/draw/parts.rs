//! The pieces that several panes are made of.

use std::ops::Range;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType};
use tui_input::Input;

use crate::inspect::control_codes;

/// The most characters that are shown of one text.
const MAX_CHARACTERS: usize = 4096;

/// All text goes on the screen through this, so that none reaches the terminal as control codes.
pub fn text(text: &str) -> Span<'static> {
    let end = text.char_indices().nth(MAX_CHARACTERS).map_or(text.len(), |(offset, _)| offset);
    let (start, rest) = text.split_at(end);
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

/// Draws text that the user is editing, in as many rows of `area` as it needs, and puts the cursor
/// in it. Returns the number of those rows. If there are too few, those up to the cursor are shown.
pub fn edit(prompt: &str, input: &Input, frame: &mut Frame<'_>, area: Rect) -> u16 {
    let [label, field] = Layout::horizontal([Length(prompt.len() as u16), Fill(1)]).areas(area);
    frame.render_widget(text(prompt).bold(), label);
    let mut rows = Vec::new();
    let (mut row, mut column, mut cursor) = (String::new(), 0, (0, 0));
    // The space is where the cursor stands at the end of the text.
    for (position, character) in input.value().chars().chain([' ']).enumerate() {
        let width = text(character.encode_utf8(&mut [0; 4])).width() as u16;
        if column > 0 && width > field.width.saturating_sub(column) {
            rows.push(std::mem::take(&mut row));
            column = 0;
        }
        if position == input.cursor() {
            cursor = (column, rows.len());
        }
        row.push(character);
        column += width;
    }
    rows.push(row);
    let first = cursor.1.saturating_sub(usize::from(field.height.saturating_sub(1)));
    let shown = rows[first..].iter().zip(field.rows());
    shown.for_each(|(row, area)| frame.render_widget(text(row), area));
    frame.set_cursor_position((field.x + cursor.0, field.y + (cursor.1 - first) as u16));
    rows.len().min(field.height.into()) as u16
}
