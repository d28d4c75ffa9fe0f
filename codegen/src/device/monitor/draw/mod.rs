//! Drawing the monitor's screen. Colour only repeats what the text and its marks already say.

mod calls;
mod fields;
mod frames;
mod parts;
mod plots;
mod rates;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use self::parts::{edit, pane, text};
use super::keys::HELP;
use super::state::{Mode, Monitor, View};

/// The width of the panes on the right, which is that of a row of eight bytes.
const RIGHT_WIDTH: u16 = 31;

pub fn screen(monitor: &mut Monitor<'_>, frame: &mut Frame<'_>, has_colour: bool) {
    let [top, body, bottom] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(frame.area());
    status(monitor, frame, top);
    match (&monitor.mode, monitor.view) {
        (Mode::Help, _) => help(frame, body),
        (Mode::Value, _) => fields::whole_value(monitor, frame, body),
        (_, View::Plots) if !monitor.frames.series.is_empty() => plots::draw(monitor, frame, body),
        (_, View::Rates) => rates::draw(monitor, frame, body),
        _ => overview(monitor, frame, body),
    }
    match &monitor.mode {
        Mode::Filter(input) | Mode::Search(input) => {
            let hints = format!("  {}", monitor.key_hints());
            let [field, rest] =
                Layout::horizontal([Fill(1), Length(hints.len() as u16)]).areas(bottom);
            let prompt = if let Mode::Filter(_) = monitor.mode { "Filter: " } else { "Search: " };
            edit(prompt, input, frame, field);
            frame.render_widget(text(&hints).cyan(), rest);
        }
        _ if monitor.notice.is_empty() => {
            frame.render_widget(text(&monitor.key_hints()).cyan(), bottom)
        }
        _ => frame.render_widget(text(&monitor.notice).yellow().bold(), bottom),
    }
    if !has_colour {
        frame.buffer_mut().content.iter_mut().for_each(|cell| cell.fg = Color::Reset);
    }
}

fn status(monitor: &Monitor<'_>, frame: &mut Frame<'_>, area: Rect) {
    let tally = &monitor.frames.rates.tally;
    let state = match &monitor.ended {
        Some(why) => why,
        None if !monitor.takes_chunks() => "PAUSED, with more to read",
        None if monitor.is_paused() => "PAUSED",
        None if monitor.frames.is_live => "live",
        None => "reading",
    };
    let counts = format!("  {} frames  {} bad  {state} ", tally.frames, tally.bad);
    let [title, rest] = Layout::horizontal([Fill(1), Length(counts.len() as u16)]).areas(area);
    frame.render_widget(Line::from(text(&format!(" {}", monitor.title))).bold().reversed(), title);
    frame.render_widget(Line::from(text(&counts)).reversed(), rest);
}

fn overview(monitor: &mut Monitor<'_>, frame: &mut Frame<'_>, area: Rect) {
    let plot_height = Fill((!monitor.frames.series.is_empty()).into());
    let [upper, lower, plot] = Layout::vertical([Fill(1), Fill(1), plot_height]).areas(area);
    let columns = Layout::horizontal([Fill(1), Length(RIGHT_WIDTH)]);
    let [list, counts] = columns.areas(upper);
    frames::draw(monitor, frame, list);
    rates::draw(monitor, frame, counts);
    match (&monitor.mode, &mut monitor.frames.calls) {
        (Mode::ChooseCall, Some(form)) => calls::choices(form, frame, lower),
        (Mode::EditRequest, Some(form)) => calls::request(form, frame, lower),
        _ => fields::draw(monitor, frame, columns.areas(lower)),
    }
    plots::draw(monitor, frame, plot);
}

fn help(frame: &mut Frame<'_>, area: Rect) {
    let lines = HELP.map(|(keys, meaning)| {
        Line::from_iter([text(&format!("{keys:10}")).bold(), text(meaning)])
    });
    let inside = pane("Keys", true, frame, area);
    frame.render_widget(Paragraph::new(lines.to_vec()), inside);
}
