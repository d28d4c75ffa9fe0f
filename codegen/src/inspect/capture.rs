//! Printing the frames of a stream: as lines of JSON, as rows of CSV, or explained.

use std::io::{self, Write};

use serde::Serialize;

use super::chunk::Time;
use super::control_codes::write_json_line;
use super::csv_table::CsvTable;
use super::explain;
use super::splitter::{Event, Found};
use super::tally::Tally;
use crate::value::Frame;

pub struct Capture<'c> {
    pub format: Format<'c>,
    /// The names of the messages to print. If it is empty, all frames are printed.
    pub only: &'c [String],
    /// The count of all frames, printed or not.
    pub tally: Tally<'c>,
}

pub enum Format<'c> {
    Json,
    Csv(CsvTable<'c>),
    Explained,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<Time>,
    offset: u64,
    #[serde(flatten)]
    frame: &'a Frame<'a>,
    /// The frame's bytes in hex. They are printed only for a frame that fails to decode.
    #[serde(skip_serializing_if = "Option::is_none")]
    hex: Option<String>,
}

impl<'c> Capture<'c> {
    pub fn print(&mut self, event: Event<'_, 'c>, out: &mut impl Write) -> io::Result<()> {
        self.tally.add(&event);
        let message = if let Event::Frame(found) = &event { found.frame.message } else { None };
        if !self.only.is_empty() && !self.only.iter().any(|name| message == Some(name)) {
            return Ok(());
        }
        match (&mut self.format, event) {
            (Format::Json, Event::Frame(Found { time, offset, frame, raw, .. })) => {
                let hex = frame.error().map(|_| hex::encode(raw));
                write_json_line(out, &Line { time: *time, offset: *offset, frame, hex })
            }
            (Format::Json, Event::Skipped(skipped)) => write_json_line(out, &skipped),
            (Format::Csv(table), Event::Frame(found)) => table.print(found, out),
            (Format::Csv(_), Event::Skipped(_)) => Ok(()),
            (Format::Explained, Event::Frame(found)) => print_explained(found, out),
            (Format::Explained, Event::Skipped(skipped)) => {
                writeln!(out, "bytes skipped: {}\n", skipped.bytes)
            }
        }
    }

    /// Prints what must be there even if no frame came.
    pub fn finish(&mut self, has_times: bool, out: &mut impl Write) -> io::Result<()> {
        let Format::Csv(table) = &mut self.format else { return Ok(()) };
        table.print_titles(has_times, out)
    }
}

fn print_explained(found: &Found<'_, '_>, out: &mut impl Write) -> io::Result<()> {
    let name = found.frame.message.unwrap_or("a bad frame");
    let to = found.codec.to.map(|to| format!(", to the {to}")).unwrap_or_default();
    let time = found.time.map(|time| format!(", at time {time}")).unwrap_or_default();
    writeln!(out, "{name}{to}, at offset {}{time}", found.offset)?;
    let bytes = found.traced_bytes();
    writeln!(out, "{}", explain::dump(bytes, &found.codec.trace(bytes, &found.frame, None), None))
}
