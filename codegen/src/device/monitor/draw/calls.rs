//! The list of calls, and the request that is being edited with its reply.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::parts::{edit, list, pane, text};
use crate::device::monitor::call_form::{CallForm, Status};

pub fn choices(form: &CallForm<'_>, frame: &mut Frame<'_>, area: Rect) {
    let inside = pane("Calls", true, frame, area);
    let width = form.choices.iter().map(|choice| choice.name.len()).max().unwrap_or(0);
    let line_of = |position: usize| {
        let choice = &form.choices[position];
        let noun = if choice.is_call { "call " } else { "topic" };
        let doc = choice.doc.and_then(|doc| doc.lines().next()).unwrap_or_default();
        Line::from_iter([
            text(&format!("{:width$}  ", choice.name)).bold(),
            text(&format!("{noun}  {doc}")),
        ])
    };
    list(form.choices.len(), Some(form.chosen), line_of, frame, inside);
}

pub fn request(form: &mut CallForm<'_>, frame: &mut Frame<'_>, area: Rect) {
    let inside = pane(form.choices[form.chosen].name, true, frame, area);
    let upper_half = Rect { height: inside.height.div_ceil(2), ..inside };
    let rows = edit("Request: ", form.request(), frame, upper_half);
    let [_, reply] = Layout::vertical([Length(rows + 1), Fill(1)]).areas(inside);
    let status = match &form.status {
        Status::NothingSent => text(""),
        Status::Waiting => text("waiting for the reply"),
        Status::Done(reply) => text(reply).green(),
        Status::Failed(why) => text(why).red().bold(),
    };
    frame.render_widget(Paragraph::new(status).wrap(Wrap { trim: false }), reply);
}
