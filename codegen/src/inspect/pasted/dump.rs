//! Parsing the output of `xxd` and `hexdump -C`, where each line has an offset, bytes in hex, and
//! the same bytes as text.

use super::{Unclear, is_hex};
use crate::runtime::wire::Limits;

const USE_A_KNOWN_DUMP: &str =
    "paste the output of plain `xxd` or of `hexdump -C`, or the bytes alone";

/// Parses `text` as a hex dump from `xxd` or `hexdump -C`. Returns `None` if its lines do not start
/// with offsets, so that it is not a dump.
pub fn parse(text: &str) -> Option<Result<Vec<u8>, Unclear<'_>>> {
    Some(recognize(text)?.and_then(|()| read(text)))
}

/// The lines of `text` that are neither blank nor comments.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let lines = text.split(['\n', '\r']).map(str::trim_start);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// Decides from its first two lines whether `text` is a hex dump. Returns `None` if they have no
/// offsets, and an error if the dump is not in the style of `xxd` or `hexdump -C`.
pub fn recognize(text: &str) -> Option<Result<(), Unclear<'_>>> {
    let lines = lines(text);
    let first = lines.clone().next()?;
    let (offset, rest) = first.split_once([' ', '\t'])?;
    let (digits, has_colon) =
        offset.strip_suffix(':').map_or((offset, false), |digits| (digits, true));
    let digits = digits.trim_start_matches("0x");
    // Take the first word as an offset only if it has at least four hex digits. A shorter word is
    // more likely to be data.
    let start =
        usize::from_str_radix(digits, 16).ok().filter(|_| digits.len() >= 4 && is_hex(digits))?;
    let has_text = rest.split('#').next().is_some_and(|code| code.contains(" |"));
    if has_colon || has_text {
        return Some(Ok(()));
    }
    // The rest of this function detects hex dumps from tools other than `xxd` and `hexdump -C`.
    // Such a dump is ambiguous and is refused: some tools print words in the machine's byte order.
    let words = || rest.split_whitespace().take_while(|word| is_hex(word));
    let end = start.saturating_add(words().map(str::len).sum::<usize>() / 2);
    let next = lines.clone().nth(1).and_then(|line| line.split_whitespace().next());
    let counts_on = next.is_some_and(|next| {
        next.len() == digits.len() && usize::from_str_radix(next, 16) == Ok(end)
    });
    let stands_apart =
        rest.starts_with(' ') && words().next().is_some_and(|word| word.len() < digits.len());
    // `hexdump` and `od` print offsets of seven digits. Data in hex always has an even number of
    // digits.
    let is_other_dump = counts_on || stands_apart || digits.len() == 7;
    let unclear = Unclear::new(offset, "ambiguous: this may be a dump's offset, or bytes");
    is_other_dump.then(|| Err(unclear.help(USE_A_KNOWN_DUMP)))
}

fn read(text: &str) -> Result<Vec<u8>, Unclear<'_>> {
    let mut dump = Dump::up_to(Limits::DEFAULT.max_input_bytes as u64);
    let mut bytes = Vec::new();
    for line in lines(text) {
        for (row, times) in dump.line(line)? {
            (0..times).for_each(|_| bytes.extend(&row));
        }
    }
    dump.finish(lines(text).last().unwrap_or(text)).map(|()| bytes)
}

/// A parser that reads a hex dump from `xxd` or `hexdump -C` one line at a time.
pub struct Dump {
    /// The most bytes that the hex dump may decode to.
    limit: u64,
    /// The offset printed on the hex dump's first line, or `None` until that line is read.
    start: Option<u64>,
    length: u64,
    last_row: Vec<u8>,
    /// Whether the last line was `*`, which in a hex dump means that the line before it repeats up
    /// to the next offset.
    follows_a_star: bool,
}

impl Dump {
    pub fn up_to(limit: u64) -> Self {
        Self { limit, start: None, length: 0, last_row: Vec::new(), follows_a_star: false }
    }

    /// Parses one line of the hex dump. Returns the runs of bytes that it adds, each with a repeat
    /// count, since a `*` line repeats the line before it.
    pub fn line<'t>(&mut self, line: &'t str) -> Result<Vec<(Vec<u8>, u64)>, Unclear<'t>> {
        let (word, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        if word == "*" {
            self.follows_a_star = true;
            return Ok(Vec::new());
        }
        let offset = u64::from_str_radix(word.trim_start_matches("0x").trim_end_matches(':'), 16);
        let offset =
            offset.map_err(|_| Unclear::new(word, "a line of a dump starts with its offset"))?;
        let length = offset.checked_sub(*self.start.get_or_insert(offset));
        if length > Some(self.limit) {
            return Err(Unclear::new(word, "this offset is past the size limit of a message"));
        }
        let gap = length.and_then(|it| it.checked_sub(self.length));
        let width = self.last_row.len() as u64;
        let repeats = match (gap, std::mem::take(&mut self.follows_a_star)) {
            (Some(0), _) => 0,
            (Some(gap), true) if gap.is_multiple_of(width) => gap / width,
            _ => {
                return Err(Unclear::new(
                    word,
                    "this offset does not follow from the lines above it",
                ));
            }
        };
        let row = row(rest, word.ends_with(':'))?;
        self.length = (self.length + repeats * width).saturating_add(row.len() as u64);
        Ok(vec![(std::mem::replace(&mut self.last_row, row.clone()), repeats), (row, 1)])
    }

    pub fn finish<'t>(&self, last_line: &'t str) -> Result<(), Unclear<'t>> {
        if self.follows_a_star {
            return Err(Unclear::new(last_line, "no offset says where the repeated lines end"));
        }
        Ok(())
    }
}

fn row(line: &str, is_xxd: bool) -> Result<Vec<u8>, Unclear<'_>> {
    let columns = line.trim_start().split_once(if is_xxd { "  " } else { "|" });
    let (digits, text) = columns.unwrap_or((line, ""));
    let mut bytes = Vec::new();
    for group in digits.split('#').next().unwrap_or_default().split_whitespace() {
        let decoded = hex::decode(group).map_err(|_| Unclear::new(group, "this is not hex"))?;
        // Refuse what may be `xxd -e` output, whose groups are byte-reversed. It has groups of more
        // than two bytes, and pads a short group on the left.
        if decoded.len() > 2 || line.starts_with("   ") {
            let message = "ambiguous: `xxd` prints such groups in either byte order, or as bits";
            return Err(Unclear::new(group, message).help(USE_A_KNOWN_DUMP));
        }
        // If pasting collapsed the two spaces before `xxd`'s text column, that text can look like
        // more hex: in `6162 ab`, the `ab` may be the text of `61 62`. Refuse such a group.
        if is_xxd && text.is_empty() && bytes == group.as_bytes() {
            let message = "ambiguous: this may be more bytes, or the text of those before it";
            return Err(Unclear::new(group, message).help(USE_A_KNOWN_DUMP));
        }
        bytes.extend(decoded);
    }
    Ok(bytes)
}
