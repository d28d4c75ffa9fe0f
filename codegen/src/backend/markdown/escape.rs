//! Escaping plain text so that Markdown shows it unchanged.

use crate::diagnostic::is_control_code;

/// Returns Markdown that shows `plain` unchanged, on one line.
pub fn text(plain: &str) -> String {
    let mut escaped = String::new();
    push_text(&mut escaped, plain);
    protect_start(escaped.trim())
}

/// Returns a Markdown code span that shows `plain`, on one line.
pub fn code(plain: &str) -> String {
    let content = visible(plain).replace(['\n', '\t'], " ");
    if content.trim().is_empty() {
        return " ".into();
    }
    let fence = fence_for(&content, 1);
    let pad = if fence.len() > 1 { " " } else { "" };
    format!("{fence}{pad}{content}{pad}{fence}")
}

/// Like [`code`], but also escapes `|`, which would end a table cell.
pub fn code_in_cell(plain: &str) -> String {
    code(plain).replace('|', "\\|")
}

/// Returns the length of the URL at the start of `text`, or zero if `text` starts with none.
pub fn url_length(text: &str) -> usize {
    let Some(rest) = text.strip_prefix("https://").or(text.strip_prefix("http://")) else {
        return 0;
    };
    let is_part = |c: char| c.is_ascii_alphanumeric() || "-._~:/?#@!$&*+,;=%".contains(c);
    let address = rest.split(|c| !is_part(c)).next().unwrap_or_default();
    text.len() - rest.len() + address.trim_end_matches(['.', ',', ';', ':', '!', '?']).len()
}

pub fn push_text(out: &mut String, mut text: &str) {
    while let Some(c) = text.chars().next() {
        let (piece, rest) = text.split_at(url_length(text).max(c.len_utf8()));
        if piece.len() > c.len_utf8() {
            out.extend(["<", piece, ">"]);
        } else if c == '_'
            && out.ends_with(char::is_alphanumeric)
            && rest.starts_with(char::is_alphanumeric)
        {
            out.push(c); // An underscore inside a word does not start emphasis.
        } else {
            push_char(out, c);
        }
        text = rest;
    }
}

pub fn push_char(out: &mut String, c: char) {
    match c {
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '&' | '<' | '>' => out.extend(['\\', c]),
        '\n' | '\r' | '\t' => out.push(' '),
        _ if is_invisible(c) => out.extend(c.escape_unicode()),
        _ => out.push(c),
    }
}

/// Escapes the start of `line` if Markdown would read it as a heading, a list or a rule.
pub fn protect_start(line: &str) -> String {
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &line[..line.len() - after_digits.len()];
    let marks: &[&str] = if digits.is_empty() { &["#", "-", "+", "="] } else { &[". ", ") "] };
    let is_marked =
        marks.iter().any(|mark| after_digits.starts_with(mark) || after_digits == mark.trim());
    format!("{digits}{}{after_digits}", if is_marked { "\\" } else { "" })
}

pub fn fence_for(content: &str, min_len: usize) -> String {
    let longest = content.split(|c| c != '`').map(str::len).max();
    "`".repeat(min_len.max(longest.unwrap_or(0) + 1))
}

/// Whether `c` is a control character or a text-direction override. Rustc refuses such overrides in
/// a comment.
fn is_invisible(c: char) -> bool {
    is_control_code(c) && c != '\n' && c != '\t'
}

pub fn visible(text: &str) -> String {
    let mut shown = String::new();
    for c in text.replace("\r\n", "\n").chars() {
        if is_invisible(c) {
            shown.extend(c.escape_unicode());
        } else {
            shown.push(c);
        }
    }
    shown
}
