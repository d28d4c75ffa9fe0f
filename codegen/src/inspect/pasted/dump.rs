//! Parsing the output of `xxd` and `hexdump -C`, where each line has an offset, bytes in hex, and
//! the same bytes as text.

use super::{HOW_TO_DUMP, Unclear, is_hex};
use crate::runtime::wire::Limits;

/// The most rows that are held back while the byte order of a dump is not known.
const MOST_HELD_ROWS: usize = 1 << 16;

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
    // `od -Ax` prints offsets of six digits.
    let is_od_offset = digits.len() == 6 && digits.starts_with("00") && words().next().is_some();
    let is_other_dump = counts_on || stands_apart || digits.len() == 7 || is_od_offset;
    let unclear = Unclear::new(offset, "ambiguous: this may be a dump's offset, or bytes");
    is_other_dump.then(|| Err(unclear.help(HOW_TO_DUMP)))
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
    /// Whether some line has shown that pairs of bytes are in order. Plain `xxd` prints the bytes
    /// `01 02` as `0102`, and `xxd -e -g2` prints `02 01` in the same way.
    is_in_order: bool,
    /// The runs of bytes that wait for a line that shows their order.
    held: Vec<(Vec<u8>, u64)>,
}

impl Dump {
    pub fn up_to(limit: u64) -> Self {
        Self {
            limit,
            start: None,
            length: 0,
            last_row: Vec::new(),
            follows_a_star: false,
            is_in_order: false,
            held: Vec::new(),
        }
    }

    /// Parses one line of the hex dump. Returns the runs of bytes that it adds, each with a repeat
    /// count, since a `*` line repeats the line before it. Bytes whose order is in doubt are
    /// returned with the later line that shows it.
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
        // `xxd` prints an offset as eight digits or more, and no other tool here swaps bytes.
        let is_from_xxd = word.len() > 8 && word.ends_with(':') && !word.starts_with("0x");
        let Row { bytes, order } = row(rest, word.ends_with(':'))?;
        // `xxd -e -g2` pads a last byte that is alone on its line.
        if order == Order::Swapped || (is_from_xxd && bytes.len() == 1 && rest.starts_with(' ')) {
            return Err(unknown_order(rest.trim()));
        }
        self.length = (self.length + repeats * width).saturating_add(bytes.len() as u64);
        self.is_in_order |= order == Order::Shown || !is_from_xxd;
        let must_wait = !self.is_in_order && (order == Order::Unknown || !self.held.is_empty());
        self.held.push((std::mem::replace(&mut self.last_row, bytes.clone()), repeats));
        self.held.push((bytes, 1));
        match must_wait {
            true if self.held.len() > 2 * MOST_HELD_ROWS => Err(unknown_order(word)),
            true => Ok(Vec::new()),
            false => Ok(std::mem::take(&mut self.held)),
        }
    }

    pub fn finish<'t>(&self, last_line: &'t str) -> Result<(), Unclear<'t>> {
        if self.follows_a_star {
            return Err(Unclear::new(last_line, "no offset says where the repeated lines end"));
        }
        if self.held.is_empty() { Ok(()) } else { Err(unknown_order(last_line)) }
    }
}

fn unknown_order(part: &str) -> Unclear<'_> {
    let message = "ambiguous: `xxd` prints pairs in either byte order, and the text beside them \
                   does not show that these are in order";
    Unclear::new(part, message).help(HOW_TO_DUMP)
}

/// The bytes on one line of a dump.
struct Row {
    bytes: Vec<u8>,
    order: Order,
}

/// What one line of a dump says about the order of the two bytes in each group.
#[derive(PartialEq)]
enum Order {
    /// The line shows that they are in order.
    Shown,
    /// The line shows that they are swapped.
    Swapped,
    /// The line has the same bytes in either order.
    Irrelevant,
    Unknown,
}

fn row(line: &str, is_xxd: bool) -> Result<Row, Unclear<'_>> {
    let columns = line.trim_start().split_once(if is_xxd { "  " } else { "|" });
    let (digits, text) = columns.unwrap_or((line, ""));
    let mut bytes = Vec::new();
    let mut swapped = Vec::new();
    let mut ends_in_one_byte = false;
    for group in digits.split('#').next().unwrap_or_default().split_whitespace() {
        let decoded = hex::decode(group).map_err(|_| Unclear::new(group, "this is not hex"))?;
        // Refuse what may be `xxd -e` output, whose groups are byte-reversed. It has groups of more
        // than two bytes, and pads a short group on the left.
        if decoded.len() > 2 || line.starts_with("   ") {
            let message = "ambiguous: `xxd` prints such groups in either byte order, or as bits";
            return Err(Unclear::new(group, message).help(HOW_TO_DUMP));
        }
        // If pasting collapsed the two spaces before `xxd`'s text column, that text can look like
        // more hex: in `6162 ab`, the `ab` may be the text of `61 62`. Refuse such a group.
        if is_xxd && text.is_empty() && bytes == group.as_bytes() {
            return Err(bytes_or_text(group));
        }
        ends_in_one_byte = decoded.len() == 1;
        swapped.extend(decoded.iter().rev());
        bytes.extend(decoded);
    }
    let is_text_of = |bytes: &[u8]| {
        let shown = |byte: &u8| if matches!(byte, b' '..=b'~') { char::from(*byte) } else { '.' };
        bytes.iter().map(shown).collect::<String>().trim() == text.trim()
    };
    // Hex after a wide gap, such as a last byte that `xxd -e` has padded, must not be dropped.
    if let Some(word) = text.split_whitespace().next()
        && is_xxd
        && is_hex(word)
        && !is_text_of(&bytes)
    {
        return Err(bytes_or_text(word));
    }
    // `xxd -e` would have padded a single last byte.
    let order = if ends_in_one_byte || (is_text_of(&bytes) && !is_text_of(&swapped)) {
        Order::Shown
    } else if is_text_of(&swapped) && !is_text_of(&bytes) {
        Order::Swapped
    } else if bytes == swapped {
        Order::Irrelevant
    } else {
        Order::Unknown
    };
    Ok(Row { bytes, order })
}

fn bytes_or_text(word: &str) -> Unclear<'_> {
    let message = "ambiguous: this may be more bytes, or the text of those before it";
    Unclear::new(word, message).help(HOW_TO_DUMP)
}
