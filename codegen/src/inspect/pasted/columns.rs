//! Refuses text that is laid out as `od` prints numbers with no offsets. Such text looks like hex
//! bytes, but may be words in the machine's byte order, decimal, octal or characters.

use super::{HOW_TO_DUMP, Unclear, is_hex};

/// Checks the lines of one input in turn.
#[derive(Default)]
pub struct Columns {
    longest_line: usize,
}

impl Columns {
    /// Fails if `line`, with its indentation, could be such a row of numbers.
    pub fn refuse<'t>(&mut self, line: &'t str) -> Result<(), Unclear<'t>> {
        let code = line.split('#').next().unwrap_or_default().trim_end();
        let cells = cells(code);
        // One word below a longer line is the end of wrapped hex. If this were a row of `od`, that
        // longer line would have been refused.
        let is_a_last_word = cells.len() == 1 && code.len() < self.longest_line;
        self.longest_line = self.longest_line.max(code.len());
        // `od -c` prints a `#` as it does any character, and it then starts no comment.
        let with_comment = self::cells(line);
        let offset = with_comment.first().filter(|it| it.padding == 0 && is_hex(it.word));
        let characters = &with_comment[usize::from(offset.is_some())..];
        let is_text = characters.len() > 1 && characters.iter().all(Cell::is_from_od_c);
        let message = match &cells[..] {
            _ if is_text => NOT_HEX,
            [] | [Cell { padding: 0, .. }] => return Ok(()),
            _ if is_a_last_word => return Ok(()),
            [first, ..] if cells.iter().all(|cell| cell.is_hex_word_like(first)) => {
                "ambiguous: groups of 2, 4 or 8 bytes may be in either byte order"
            }
            _ if cells.iter().all(Cell::is_other_number) => NOT_HEX,
            _ => return Ok(()),
        };
        Err(Unclear::new(line.trim(), message).help(HOW_TO_DUMP))
    }
}

const NOT_HEX: &str = "ambiguous: these columns may be hex, or decimal, octal or text from `od`";

/// A word of a line.
struct Cell<'t> {
    /// How many spaces come before the word.
    padding: usize,
    word: &'t str,
}

fn cells(line: &str) -> Vec<Cell<'_>> {
    let mut cells = Vec::new();
    let mut end = 0;
    for word in line.split_whitespace() {
        let start = word.as_ptr().addr() - line.as_ptr().addr();
        let padding = line[end..start].matches(' ').count();
        cells.push(Cell { padding, word });
        end = start + word.len();
    }
    cells
}

impl Cell<'_> {
    /// Whether this is a 16-bit, 32-bit or 64-bit number in hex, of the same width as `other`.
    fn is_hex_word_like(&self, other: &Self) -> bool {
        let [own, other] =
            [self, other].map(|cell| cell.word.trim_start_matches("0x").trim_end_matches(','));
        is_hex(own) && [4, 8, 16].contains(&own.len()) && own.len() == other.len()
    }

    /// Whether `od` prints this word in some format other than hex. A line's first word may have
    /// lost its padding when it was pasted.
    fn is_other_number(&self) -> bool {
        let word = self.word;
        let has_leading_zero = word.len() > 1 && word.starts_with('0');
        let is_decimal = !has_leading_zero && word.parse::<f64>().is_ok();
        match word.len() {
            // Octal fills its column with zeros.
            3 | 6 | 11 | 22 if word.bytes().all(|digit| matches!(digit, b'0'..=b'7')) => true,
            // The largest numbers of each size fill their columns.
            3 | 5 | 10 | 20 if is_decimal => true,
            // `od -a` prints a form feed as `ff`.
            length => {
                self.padding != 1 && (length == 1 || word == "ff" || (is_decimal && length < 25))
            }
        }
    }

    /// Whether this is a character, an escape such as `\n` or an octal byte, in four columns.
    fn is_from_od_c(&self) -> bool {
        let word = self.word;
        let is_octal = word.len() == 3 && word.bytes().all(|digit| digit.is_ascii_digit());
        (word.len() == 1 || is_octal || word.starts_with('\\') && word.len() == 2)
            && (self.padding + word.len()).is_multiple_of(4)
    }
}
