//! Parsing hex digits and byte strings, with any punctuation between them.

use super::{Unclear, byte_string, is_hex};

const QUOTES: [char; 2] = ['"', '\''];

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;:[]{}()#".contains(c) || QUOTES.contains(&c)
}

pub fn parse(text: &str) -> Result<Vec<u8>, Unclear<'_>> {
    let mut bytes = Vec::new();
    let mut rest = text;
    let mut list = List::default();
    let mut is_quoted = false;
    while let Some(first) = rest.chars().next() {
        let (word, after) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
        let opens_a_string = !is_quoted && after.starts_with(QUOTES);
        rest = match word {
            "" if first == '#' => rest.trim_start_matches(|c| c != '\n' && c != '\r'),
            "" => {
                is_quoted ^= QUOTES.contains(&first);
                list.add_separator(first);
                &rest[first.len_utf8()..]
            }
            "b" | "B" if opens_a_string => byte_string::read(after, &mut bytes)?,
            "br" | "rb" if opens_a_string => {
                let help = "paste a plain byte string, or hex";
                return Err(Unclear::new(word, "a raw byte string is not read").help(help));
            }
            // Skip `bytes` or `bytearray` only if its argument is a byte string or a list. Python's
            // `bytes(3)` means three zeros, and must not be read as `03`.
            "bytearray" | "bytes"
                if ["(b'", "(b\"", "(["].iter().any(|it| after.starts_with(it)) =>
            {
                after
            }
            _ if is_repeated(text, word, after) => {
                let help = "write each byte out";
                return Err(Unclear::new(
                    word,
                    "ambiguous: `[a; b]` may be two bytes, or one repeated",
                )
                .help(help));
            }
            _ => {
                list.add_word(word);
                if let Err(unclear) = read_word(word, &mut bytes) {
                    list.fault.get_or_insert(unclear);
                }
                after
            }
        };
    }
    list.finish().map(|()| bytes)
}

/// Whether `word` is the value in a Rust repeat expression, like the `0` in `[0; 16]`. `after` is
/// the rest of `text` after `word`.
fn is_repeated(text: &str, word: &str, after: &str) -> bool {
    let before = &text[..text.len() - after.len() - word.len()];
    let count = after.trim_start().strip_prefix(';').map(str::trim_start);
    let is_last =
        |count: &str| count.trim_start_matches(char::is_alphanumeric).trim_start().starts_with(']');
    count.is_some_and(is_last) && before.trim_end().ends_with('[')
}

fn read_word<'t>(word: &'t str, bytes: &mut Vec<u8>) -> Result<(), Unclear<'t>> {
    let lower = word.to_ascii_lowercase();
    if let Some(escapes) = lower.strip_prefix("\\x") {
        for digits in escapes.split("\\x") {
            let byte =
                u8::from_str_radix(digits, 16).ok().filter(|_| is_hex(digits) && digits.len() <= 2);
            bytes.push(byte.ok_or_else(|| mixed(word))?);
        }
        return Ok(());
    }
    if lower.contains('\\') {
        return Err(mixed(word));
    }
    for piece in lower.split('-') {
        let digits = piece.strip_prefix("0x").unwrap_or(piece);
        if !is_hex(digits) {
            return Err(Unclear::new(word, "this is not hex"));
        }
        // Pad a single digit with a zero, since Rust's `{:x?}` prints a byte below 0x10 as one
        // digit.
        let decoded = hex::decode(format!("{digits:0>2}"));
        bytes.extend(decoded.map_err(|_| Unclear::new(word, "an odd number of hex digits"))?);
    }
    Ok(())
}

fn mixed(word: &str) -> Unclear<'_> {
    Unclear::new(word, "ambiguous: beside an escape, the rest may be text or hex")
        .help("write a byte string, as in b'\\x02ab', or give each byte its own `\\x`")
}

/// Evidence on whether pasted text is a list of decimal bytes, such as `[1, 10, 104]`, which must
/// not be misread as hex.
#[derive(Default)]
struct List<'t> {
    has_brackets_or_commas: bool,
    has_word_that_is_no_decimal: bool,
    /// The first word that is a different byte in decimal than in hex, such as `10`.
    two_ways: Option<&'t str>,
    /// The error for the first word that is not valid hex. It is held back until the whole text is
    /// read, because for a word such as `104` it is more helpful to report that the list may be
    /// decimal.
    fault: Option<Unclear<'t>>,
}

impl<'t> List<'t> {
    fn add_separator(&mut self, separator: char) {
        self.has_brackets_or_commas |= "[{(,".contains(separator);
    }

    fn add_word(&mut self, word: &'t str) {
        let is_decimal = word.parse::<u8>().is_ok_and(|byte| byte.to_string() == word);
        self.has_word_that_is_no_decimal |= !is_decimal;
        self.two_ways = self.two_ways.or((word.len() > 1).then_some(word));
    }

    fn finish(self) -> Result<(), Unclear<'t>> {
        match self.two_ways {
            Some(word) if self.has_brackets_or_commas && !self.has_word_that_is_no_decimal => {
                Err(Unclear::new(word, "ambiguous: this list may be decimal or hex").help(
                    "print it with `0x`, as Rust's `{:#x?}` does; or, if it is already hex, remove \
                     its brackets and commas",
                ))
            }
            _ => self.fault.map_or(Ok(()), Err),
        }
    }
}
