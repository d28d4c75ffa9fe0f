//! Turning a contract's doc text into escaped and wrapped Python docstrings.

use super::syntax::escaped;
use crate::backend::markdown;

/// The maximum width of a docstring's text, in columns. With the quotes and one level of
/// indentation, a line then has at most 88 columns, as Ruff and Black expect.
const WIDTH: usize = 78;

/// Returns `paragraphs` as an escaped and wrapped Python docstring, or `None` if they hold no text.
pub fn docstring(paragraphs: &[impl AsRef<str>]) -> Option<String> {
    let paragraphs: Vec<_> =
        paragraphs.iter().map(|it| markdown::visible(it.as_ref().trim())).collect();
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '\t' => "\\t".into(),
        // Escape a character that does not print, such as a zero-width space.
        _ if !c.is_ascii() && c.escape_debug().len() > 1 => escaped(c),
        _ => c.into(),
    };
    let text: String = paragraphs.join("\n\n").chars().map(escape).collect();
    let lines = wrap(&text);
    let end = if lines.len() > 1 { "\n" } else { "" };
    (!lines.is_empty()).then(|| format!("\"\"\"{}{end}\"\"\"", lines.join("\n")))
}

/// Returns `statement`, followed by a docstring of the paragraphs `about`.
pub fn documented(statement: String, about: &[impl AsRef<str>]) -> String {
    [statement].into_iter().chain(docstring(about)).collect::<Vec<_>>().join("\n")
}

/// Breaks the long lines of Markdown `text` at spaces. Code blocks, headings and tables stay as they
/// are.
fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut is_in_fence = false;
    // Whether the last output line is the remainder of a line that was too long. The words of the
    // next input line may then be appended to it.
    let mut has_leftover = false;
    for written in text.lines() {
        let mut line = written.trim_end().to_owned();
        let words = written.trim();
        is_in_fence ^= words.starts_with("```") || words.starts_with("~~~");
        let is_verbatim = is_in_fence || line.starts_with("    ") || words.starts_with(['|', '#']);
        if has_leftover && !is_verbatim && words.starts_with(char::is_alphabetic) {
            line = format!("{} {words}", lines.pop().unwrap_or_default());
        }
        let is_broken = !is_verbatim && line.chars().count() > WIDTH;
        if is_broken {
            lines.extend(fill(&line))
        } else {
            lines.push(line)
        }
        // Two spaces at the end of a line are a line break in Markdown.
        has_leftover = is_broken && !written.ends_with("  ");
    }
    lines
}

/// Wraps `line` to [`WIDTH`] columns. If it is a list item, the lines after the first are indented
/// to align with its text.
fn fill(line: &str) -> Vec<String> {
    let words = line.trim_start();
    let indentation = &line[..line.len() - words.len()];
    let hanging = if words.starts_with("- ") || words.starts_with("* ") { "  " } else { "" };
    let mut lines: Vec<String> = Vec::new();
    for word in unbreakable_words(words) {
        match lines.last_mut() {
            Some(last) if last.chars().count() + word.chars().count() < WIDTH => {
                last.extend([" ", &word]);
            }
            Some(_) => lines.push(format!("{indentation}{hanging}{word}")),
            None => lines.push(format!("{indentation}{word}")),
        }
    }
    lines
}

/// Splits `text` at each space where a line may break. A line may not break at repeated spaces, or
/// before a word such as `-` or `1.`, which would start a list, a heading or a quote.
fn unbreakable_words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in text.split(' ') {
        let mark = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_marker = mark.chars().all(|c| "-+*#>=|.)".contains(c)) && !mark.is_empty();
        match words.last_mut() {
            Some(last) if is_marker || word.is_empty() || last.ends_with(' ') => {
                last.extend([" ", word]);
            }
            _ => words.push(word.into()),
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::wrap;

    /// Returns a text of `count` words of nine letters each. Seven such words fit in a docstring's
    /// line.
    fn words(count: usize) -> String {
        vec!["abcdefghi"; count].join(" ")
    }

    #[test]
    fn a_long_paragraph_is_filled_again_and_a_short_one_keeps_its_lines() {
        assert_eq!(wrap(&format!("{}\n{}", words(9), words(6))), [words(7), words(7), words(1)]);
        assert_eq!(wrap("one\ntwo\n\nthree"), ["one", "two", "", "three"]);
    }

    #[test]
    fn list_items_stay_apart() {
        let expected = [format!("- {}", words(7)), format!("  {}", words(2)), "- next".into()];
        assert_eq!(wrap(&format!("- {}\n- next", words(9))), expected);
    }

    #[test]
    fn wrapping_keeps_line_breaks_and_spaces_and_starts_no_list() {
        assert_eq!(wrap(&format!("{}  \nnext", words(8))), [words(7), words(1), "next".into()]);
        let expected = [words(7), "12345678 - `a  b`".into()];
        assert_eq!(wrap(&format!("{} 12345678 - `a  b`", words(7))), expected);
    }

    #[test]
    fn code_blocks_headings_tables_and_long_words_are_not_broken() {
        let long = words(12);
        let texts = [format!("```\n{long}\n```"), format!("    {long}"), format!("| {long} |")];
        for text in texts.into_iter().chain([format!("## {long}\nNext"), "x".repeat(200)]) {
            assert_eq!(wrap(&text).join("\n"), text);
        }
    }
}
