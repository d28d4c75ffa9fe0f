//! Parsing a pasted Python or Rust byte string, such as `b'\x02ab'`.

use super::{Unclear, is_hex};

/// Parses a quoted byte string, and appends its bytes to `bytes`. `text` must start at the opening
/// quote. Returns the text after the closing quote.
pub fn read<'t>(text: &'t str, bytes: &mut Vec<u8>) -> Result<&'t str, Unclear<'t>> {
    let is_triple = text.starts_with("'''") || text.starts_with(r#"""""#);
    let (quote, mut rest) = text.split_at(if is_triple { 3 } else { 1 });
    loop {
        if let Some(after) = rest.strip_prefix(quote) {
            return Ok(after);
        }
        let first = &rest[..rest.ceil_char_boundary(1)];
        let is_continued = first == "\\" && rest[1..].starts_with(['\n', '\r']);
        let (byte, length) = match first {
            _ if is_continued || ["", "\n", "\r"].contains(&first) => {
                return Err(Unclear::new(quote, "this byte string does not end on its line"));
            }
            "\\" => escape(rest, quote != "\"")?,
            _ if first.is_ascii() => (first.as_bytes()[0], 1),
            _ => {
                return Err(Unclear::new(first, "a byte string holds only ASCII")
                    .help("write other bytes as `\\xNN`"));
            }
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

/// Decodes the backslash escape at the start of `text`, and returns its byte and its length. Unless
/// `is_python` is set, `\01` is refused, because Python and Rust read it differently.
fn escape(text: &str, is_python: bool) -> Result<(u8, usize), Unclear<'_>> {
    let octal = text[1..].bytes().take(3).take_while(|digit| (b'0'..=b'7').contains(digit)).count();
    let unknown =
        || Unclear::new(&text[..text.ceil_char_boundary(2)], "this is not a valid byte escape");
    let byte = match text.as_bytes().get(1).ok_or_else(unknown)? {
        b'x' => {
            let digits = text.get(2..4).filter(|digits| is_hex(digits));
            let byte = digits.and_then(|digits| u8::from_str_radix(digits, 16).ok());
            return Ok((byte.ok_or_else(|| unknown().help("`\\x` takes two hex digits"))?, 4));
        }
        b'0' if octal > 1 && !is_python => {
            let message =
                "ambiguous: Python reads this as octal, and Rust as a zero byte and digits";
            return Err(Unclear::new(&text[..=octal], message).help("write the byte as `\\xNN`"));
        }
        b'0'..=b'7' => {
            return Ok((
                u8::from_str_radix(&text[1..=octal], 8).map_err(|_| unknown())?,
                1 + octal,
            ));
        }
        b'a' => 7,
        b'b' => 8,
        b't' => b'\t',
        b'n' => b'\n',
        b'v' => 11,
        b'f' => 12,
        b'r' => b'\r',
        same @ (b'\\' | b'\'' | b'"') => *same,
        _ => return Err(unknown()),
    };
    Ok((byte, 2))
}
