//! The output of `xxd` and `hexdump -C`: lines of an offset, bytes, and the same bytes as text.

use super::{Unclear, is_hex};
use crate::runtime::wire::Limits;

const USE_A_KNOWN_DUMP: &str =
    "paste the output of plain `xxd` or of `hexdump -C`, or the bytes alone";

/// Returns `None` if the text has no offsets.
pub fn parse(text: &str) -> Option<Result<Vec<u8>, Unclear<'_>>> {
    let lines = text.split(['\n', '\r']).map(str::trim_start);
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    let first = lines.clone().next()?;
    let (offset, rest) = first.split_once([' ', '\t'])?;
    let (digits, has_colon) =
        offset.strip_suffix(':').map_or((offset, false), |digits| (digits, true));
    let digits = digits.trim_start_matches("0x");
    // Shorter words are too common as bytes.
    let start =
        usize::from_str_radix(digits, 16).ok().filter(|_| digits.len() >= 4 && is_hex(digits))?;
    let has_text = rest.split('#').next().is_some_and(|code| code.contains(" |"));
    if has_colon || has_text {
        return Some(read(lines));
    }
    // Other dumps have no mark after an offset, and some print words in the machine's byte order.
    let words = || rest.split_whitespace().take_while(|word| is_hex(word));
    let end = start.saturating_add(words().map(str::len).sum::<usize>() / 2);
    let next = lines.clone().nth(1).and_then(|line| line.split_whitespace().next());
    let counts_on = next.is_some_and(|next| {
        next.len() == digits.len() && usize::from_str_radix(next, 16) == Ok(end)
    });
    let stands_apart =
        rest.starts_with(' ') && words().next().is_some_and(|word| word.len() < digits.len());
    // `hexdump` and `od` have offsets of seven digits, which no bytes have.
    let is_other_dump = counts_on || stands_apart || digits.len() == 7;
    let unclear = Unclear::new(offset, "ambiguous: this may be a dump's offset, or bytes");
    is_other_dump.then(|| Err(unclear.help(USE_A_KNOWN_DUMP)))
}

fn read<'t>(lines: impl Iterator<Item = &'t str>) -> Result<Vec<u8>, Unclear<'t>> {
    let (mut bytes, mut start, mut last_row) = (Vec::new(), None, Vec::new());
    // A `*` stands for lines that repeat the last one, up to the next offset.
    let mut star = None;
    for line in lines {
        let (word, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        if word == "*" {
            star = Some(word);
            continue;
        }
        let offset = usize::from_str_radix(word.trim_start_matches("0x").trim_end_matches(':'), 16);
        let offset =
            offset.map_err(|_| Unclear::new(word, "a line of a dump starts with its offset"))?;
        let length = offset.checked_sub(*start.get_or_insert(offset));
        if length > Some(Limits::DEFAULT.max_input_bytes) {
            return Err(Unclear::new(word, "this offset is past the size limit of a message"));
        }
        if star.take().is_some() && !last_row.is_empty() {
            while Some(bytes.len()) < length {
                bytes.extend(&last_row);
            }
        }
        if length != Some(bytes.len()) {
            return Err(Unclear::new(word, "this offset does not follow from the lines above it"));
        }
        last_row = row(rest, word.ends_with(':'))?;
        bytes.extend(&last_row);
    }
    star.map_or(Ok(bytes), |star| {
        Err(Unclear::new(star, "no offset says where the repeated lines end"))
    })
}

fn row(line: &str, is_xxd: bool) -> Result<Vec<u8>, Unclear<'_>> {
    let columns = line.trim_start().split_once(if is_xxd { "  " } else { "|" });
    let (digits, text) = columns.unwrap_or((line, ""));
    let mut bytes = Vec::new();
    for group in digits.split('#').next().unwrap_or_default().split_whitespace() {
        let decoded = hex::decode(group).map_err(|_| Unclear::new(group, "this is not hex"))?;
        // `xxd -e` turns each group round, and pads a short one on its left.
        if decoded.len() > 2 || line.starts_with("   ") {
            let message = "ambiguous: `xxd` prints such groups in either byte order, or as bits";
            return Err(Unclear::new(group, message).help(USE_A_KNOWN_DUMP));
        }
        // Where spaces were squeezed, text that looks like hex has run into the bytes.
        if is_xxd && text.is_empty() && bytes == group.as_bytes() {
            let message = "ambiguous: this may be more bytes, or the text of those before it";
            return Err(Unclear::new(group, message).help(USE_A_KNOWN_DUMP));
        }
        bytes.extend(decoded);
    }
    Ok(bytes)
}
