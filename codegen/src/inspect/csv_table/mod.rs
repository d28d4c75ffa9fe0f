//! Printing the frames of one message as a table of CSV.

mod cells;
mod columns;

use std::io::{self, Write};

use csv::{QuoteStyle, WriterBuilder};
use itertools::Itertools;

pub use self::columns::TooManyColumns;
use self::columns::{Column, Columns};
use super::splitter::Found;
use crate::contract::{Direction, Field, Shape, Value};
use crate::value::{Codec, Described, FrameCodec, FramePayload};

pub struct CsvTable<'c> {
    message: &'c str,
    to: Direction,
    /// The codec of the message's payload, unless that is opaque.
    payload: Option<Codec<'c>>,
    /// The fields of the channel's header other than the id, each with its position in the header.
    header: Vec<(usize, &'c Field)>,
    header_columns: Columns<'c>,
    /// What the paths of the payload's columns start with. It is empty unless two titles would then
    /// be the same, as when the payload has a field called `header`.
    payload_prefix: &'static str,
    /// The title of each column but the time, until the titles are printed.
    titles: Option<Vec<String>>,
}

impl<'c> CsvTable<'c> {
    /// A table of the frames of `message` that go in the direction `to`, on the channel of `codec`.
    pub fn new(
        codec: &FrameCodec<'c>,
        message: &'c str,
        to: Direction,
    ) -> Result<Self, TooManyColumns> {
        let FrameCodec { contract, channel, .. } = *codec;
        let fields = channel.header.iter().flat_map(|header| &header.fields(contract).list);
        let id = channel.select().map(|select| select.position);
        let mut table = Self {
            message,
            to,
            payload: codec.codec_of(message),
            header: fields.enumerate().filter(|(position, _)| Some(*position) != id).collect(),
            header_columns: Columns(contract),
            payload_prefix: "",
            titles: None,
        };
        if !table.row(&[], None, cells::title)?.iter().all_unique() {
            table.payload_prefix = "value";
        }
        table.titles = Some(table.row(&[], None, cells::title)?);
        Ok(table)
    }

    /// Prints a row for `found` if it is a good frame of this table's message. A packed payload gets
    /// a row for each record.
    pub fn print(&mut self, found: &Found<'_, 'c>, out: &mut impl Write) -> io::Result<()> {
        let Found { frame, time, to, .. } = found;
        let (Ok(payload), true) =
            (&frame.payload, (frame.message, *to) == (Some(self.message), self.to))
        else {
            return Ok(());
        };
        self.print_titles(time.is_some(), out)?;
        let opaque;
        let values = match (payload, self.payload.map(|codec| codec.described)) {
            (FramePayload::Described(it), Some(Described::Packed(_))) => it.value().items(),
            (FramePayload::Described(it), _) => std::slice::from_ref(it.value()),
            (FramePayload::Opaque(bytes), _) => {
                opaque = [Value::Bytes(bytes.clone())];
                &opaque
            }
        };
        values.iter().try_for_each(|value| {
            let row = self.row(frame.header_fields(), Some(value), cells::cell);
            let time = time.map(|time| time.to_string());
            print_row(time.into_iter().chain(row.map_err(io::Error::other)?), out)
        })
    }

    /// Prints the row of titles, unless it has been printed.
    pub fn print_titles(&mut self, has_times: bool, out: &mut impl Write) -> io::Result<()> {
        let Some(titles) = self.titles.take() else { return Ok(()) };
        print_row(has_times.then(|| "time (Unix s)".into()).into_iter().chain(titles), out)
    }

    /// Returns the `text` of each column, for a frame with these values.
    fn row(
        &self,
        header: &[Value],
        payload: Option<&Value>,
        text: fn(Column<'_>) -> String,
    ) -> Result<Vec<String>, TooManyColumns> {
        let mut row = columns::Row::new(text);
        for (position, field) in &self.header {
            row.inside("header", |row| {
                self.header_columns.field(field, header.get(*position), row)
            })?;
        }
        row.inside(self.payload_prefix, |row| match self.payload {
            Some(Codec { contract, described: Described::Schema(schema), .. }) => {
                Columns(contract).value(&schema.shape, payload, None, row)
            }
            Some(Codec { contract, described: Described::Packed(fields), .. }) => {
                Columns(contract).fields(fields, payload, None, row)
            }
            None => self.header_columns.value(&Shape::Bytes, payload, None, row),
        })?;
        Ok(row.cells)
    }
}

fn print_row(cells: impl Iterator<Item = String>, out: &mut impl Write) -> io::Result<()> {
    let cells = Vec::from_iter(cells);
    // A spreadsheet may split at these too, unless they are in quotes.
    let has_a_separator = cells.iter().any(|cell| cell.contains([';', '\t']));
    let style = if has_a_separator { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
    // A `csv::Writer` flushes what it writes to, which would take a system call for each row.
    let mut row =
        WriterBuilder::new().quote_style(style).buffer_capacity(256).from_writer(Vec::new());
    row.write_record(cells)?;
    out.write_all(&row.into_inner().map_err(|error| error.into_error())?)
}
