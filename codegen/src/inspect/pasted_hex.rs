//! Hex as people paste it: from a dump, a debugger, a log or source code.

use crate::diagnostic::Diagnostic;

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;:[]{}()\"'".contains(c)
}

pub fn parse(text: &str) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    for word in text.split(is_separator).filter(|word| !word.is_empty()) {
        let digits = word.to_ascii_lowercase().replace("\\x", "");
        let digits = digits.strip_prefix("0x").unwrap_or(&digits);
        // `{:x?}` prints small bytes as one digit.
        let decoded = hex::decode(format!("{digits:0>2}")).ok().filter(|_| !digits.is_empty());
        bytes.extend(decoded.ok_or_else(|| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            let is_odd = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
            let cause = if is_odd { "an odd number of hex digits" } else { "this is not hex" };
            Diagnostic::error((start..start + word.len()).into(), cause)
        })?);
    }
    Ok(bytes)
}
