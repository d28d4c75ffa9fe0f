//! Reading pasted hex as a stream, one line at a time and in constant memory.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::columns::Columns;
use super::dump::{self, Dump};
use super::{Unclear, words};
use crate::diagnostic::one_line;

/// The most bytes of text that are parsed at once. A longer line is split into pieces.
const PIECE: usize = 64 << 10;
/// How many characters of an invalid word an error message quotes.
const MOST_QUOTED: usize = 40;

pub struct HexStream<R> {
    text: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    /// The number of the line that is being read, counting from 1.
    line: u64,
    /// Text held back from the end of the last piece of a long line, because it may be half a word.
    /// It is put in front of the next piece.
    carried: Vec<u8>,
    kind: InputKind,
    columns: Columns,
}

enum InputKind {
    Unknown,
    /// Only the input's first line has been read, and this variant holds it. That line looks like
    /// plain hex, but the second line may show that the input is a hex dump with offsets.
    PerhapsWords(String),
    Words,
    Dump(Dump),
}

/// The bytes parsed from one line of pasted hex. A very long line is parsed in several pieces.
pub struct Piece {
    /// The parsed bytes, as runs that each have a repeat count. The count is above 1 only for a `*`
    /// line in a hex dump.
    pub rows: Vec<(Vec<u8>, u64)>,
    /// Whether these bytes reach the end of a line of text. On a channel with no framing, that ends
    /// a frame. It is always false for a hex dump, whose line breaks mean nothing.
    pub ends_a_line: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum HexError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {line}: {part}{message}{}", help.map(|it| format!("; {it}")).unwrap_or_default())]
    Unclear { line: u64, part: String, message: &'static str, help: Option<&'static str> },
}

impl<R: Read> HexStream<R> {
    pub fn new(source: R) -> Self {
        let mut builder = DecodeReaderBytesBuilder::new();
        let text = builder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(source);
        Self {
            text: BufReader::new(text),
            line: 1,
            carried: Vec::new(),
            kind: InputKind::Unknown,
            columns: Columns::default(),
        }
    }

    /// Whether reading the next piece may have to wait for more input.
    pub fn may_block(&self) -> bool {
        !self.text.buffer().iter().any(is_a_break)
    }

    /// Reads and parses the next line of text, or the next piece of a very long line. Returns
    /// `None` at the end of the input.
    pub fn next_piece(&mut self) -> Result<Option<Piece>, HexError> {
        let line = self.line;
        let locate = |Unclear { part, message, help }: Unclear<'_>| {
            let part = one_line(&part.chars().take(MOST_QUOTED).collect::<String>());
            let part = if part.is_empty() { part } else { format!("`{part}`: ") };
            HexError::Unclear { line, part, message, help }
        };
        let Some((text, ends_a_line)) = self.next_text()? else {
            if let InputKind::Dump(dump) = &self.kind {
                dump.finish("").map_err(locate)?;
            }
            return Ok(None);
        };
        let whole_line = &text;
        let Some(text) = dump::lines(&text).next() else {
            if !self.is_a_dump() {
                self.columns.refuse(whole_line).map_err(locate)?;
            }
            return Ok(Some(Piece {
                rows: Vec::new(),
                ends_a_line: ends_a_line && !self.is_a_dump(),
            }));
        };
        match &self.kind {
            InputKind::Unknown => {
                self.kind = match dump::recognize(text).transpose().map_err(locate)? {
                    Some(()) => InputKind::Dump(Dump::up_to(u64::MAX)),
                    None => InputKind::PerhapsWords(text.into()),
                };
            }
            InputKind::PerhapsWords(first) => {
                dump::recognize(&format!("{first}\n{text}")).transpose().map_err(locate)?;
                self.kind = InputKind::Words;
            }
            InputKind::Words | InputKind::Dump(_) => {}
        }
        Ok(Some(match &mut self.kind {
            InputKind::Dump(dump) => {
                Piece { rows: dump.line(text).map_err(locate)?, ends_a_line: false }
            }
            _ => {
                self.columns.refuse(whole_line).map_err(locate)?;
                Piece { rows: vec![(words::parse(text).map_err(locate)?, 1)], ends_a_line }
            }
        }))
    }

    fn is_a_dump(&self) -> bool {
        matches!(self.kind, InputKind::Dump(_))
    }

    /// Reads the next line of text, or the next piece of a very long line. The `bool` is whether
    /// the text reaches the end of its line. Returns `None` at the end of the input.
    fn next_text(&mut self) -> io::Result<Option<(String, bool)>> {
        let mut text = std::mem::take(&mut self.carried);
        while text.len() < PIECE {
            let available = self.text.fill_buf()?;
            let end = available.iter().position(is_a_break);
            let taken = end.map_or(available.len(), |end| end + 1);
            text.extend(&available[..taken]);
            self.text.consume(taken);
            if end.is_some() || taken == 0 {
                self.line += u64::from(text.ends_with(b"\n"));
                return Ok(
                    (!text.is_empty()).then(|| (String::from_utf8_lossy(&text).into(), true))
                );
            }
        }
        // The line is too long and continues in the next piece. If a `#` comment has begun, start
        // that piece with `#` too. Otherwise hold back a word that may be incomplete.
        self.carried = if text.contains(&b'#') { vec![b'#'] } else { cut(&mut text) };
        Ok(Some((String::from_utf8_lossy(&text).into(), false)))
    }
}

fn is_a_break(byte: &u8) -> bool {
    b"\n\r".contains(byte)
}

/// Splits off and returns the end of `text` that must wait for the rest of its line, because it may
/// be an incomplete word. If that word is very long, only an unpaired last hex digit is split off.
fn cut(text: &mut Vec<u8>) -> Vec<u8> {
    let digits = text.iter().rev().take_while(|byte| byte.is_ascii_hexdigit()).count();
    let between = text.iter().rposition(|byte| b" \t,;:-\\".contains(byte));
    let Some(at) = between.filter(|at| text.len() - at <= PIECE / 2) else {
        return text.split_off(text.len() - digits % 2);
    };
    let mut rest = text.split_off(at);
    // The next piece must not start with a hyphen, which is valid only between digits, as in
    // `01-02`.
    rest.retain(|byte| *byte != b'-');
    rest
}
