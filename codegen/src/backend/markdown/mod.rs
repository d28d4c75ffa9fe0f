//! Rewriting a contract's Markdown so that no renderer finds a doctest, a dead link or HTML in it.

use pulldown_cmark::{Event, Options, Parser, Tag};

const WIDTH: usize = 92;
/// Structure that nests deeper than this is flattened, which bounds the recursion.
const MOST_NESTING: usize = 16;

enum Node<'t> {
    Leaf(Event<'t>),
    Branch(Tag<'t>, Vec<Node<'t>>),
}

/// The lines of `doc`, wrapped.
pub fn lines(doc: &str) -> Vec<String> {
    blocks(&parse(doc))
}

/// `doc` on one line, fit for a table cell.
pub fn one_line(doc: &str) -> String {
    inline(&parse(doc), true)
}

/// Plain text as Markdown that shows it unchanged, on one line.
pub fn text(plain: &str) -> String {
    let mut escaped = String::new();
    push_text(&mut escaped, plain);
    protect_start(escaped.trim())
}

/// Plain text as a code span, on one line.
pub fn code(plain: &str) -> String {
    let content = visible(plain).replace(['\n', '\t'], " ");
    if content.trim().is_empty() {
        return " ".into();
    }
    let fence = fence_for(&content, 1);
    let pad = if fence.len() > 1 { " " } else { "" };
    format!("{fence}{pad}{content}{pad}{fence}")
}

/// Like [`code`], for a table cell, which a bare `|` would end.
pub fn code_in_cell(plain: &str) -> String {
    code(plain).replace('|', "\\|")
}

fn parse(doc: &str) -> Vec<Node<'_>> {
    let (mut open, mut nodes, mut flattened) = (Vec::new(), Vec::new(), 0);
    for event in Parser::new_ext(doc, Options::ENABLE_TABLES) {
        match event {
            Event::Start(_) if open.len() == MOST_NESTING => flattened += 1,
            Event::End(_) if flattened > 0 => flattened -= 1,
            Event::Start(tag) => open.push((tag, std::mem::take(&mut nodes))),
            Event::End(_) => {
                if let Some((tag, siblings)) = open.pop() {
                    let children = std::mem::replace(&mut nodes, siblings);
                    nodes.push(Node::Branch(tag, children));
                }
            }
            Event::Text(text) if let Some(Node::Leaf(Event::Text(last))) = nodes.last_mut() => {
                // The parser splits text at punctuation, but a URL must be seen whole.
                let mut joined = std::mem::replace(last, "".into()).into_string();
                joined.push_str(&text);
                *last = joined.into();
            }
            leaf => nodes.push(Node::Leaf(leaf)),
        }
    }
    nodes
}

fn is_block(node: &Node<'_>) -> bool {
    match node {
        Node::Leaf(event) => *event == Event::Rule,
        Node::Branch(tag, _) => {
            !matches!(tag, Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. })
        }
    }
}

fn blocks(nodes: &[Node<'_>]) -> Vec<String> {
    let runs = nodes.chunk_by(|a, b| !is_block(a) && !is_block(b));
    let blocks: Vec<_> = runs.map(block).filter(|lines| !lines.is_empty()).collect();
    blocks.join(&String::new())
}

fn block(run: &[Node<'_>]) -> Vec<String> {
    match run {
        [Node::Leaf(Event::Rule)] => vec!["***".into()],
        [Node::Branch(Tag::Heading { level, .. }, children)] => {
            vec![format!("{} {}", "#".repeat(*level as usize), inline(children, false))]
        }
        [Node::Branch(Tag::CodeBlock(_), children)] => {
            let content = visible(&plain(children)).replace('\t', "    ");
            let fence = fence_for(&content, 3);
            let lines = content.lines().map(String::from);
            [format!("{fence}text")].into_iter().chain(lines).chain([fence]).collect()
        }
        [Node::Branch(Tag::BlockQuote(_), children)] => indent(blocks(children), "> ", "> "),
        [Node::Branch(Tag::List(first), items)] => {
            let items = items.iter().zip(0..).flat_map(|(item, index)| {
                let bullet = first.map_or("- ".into(), |first| format!("{}. ", first + index));
                indent(blocks(children(item)), &bullet, &" ".repeat(bullet.len()))
            });
            items.collect()
        }
        [Node::Branch(Tag::Table(columns), rows)] => {
            let rows = rows.iter().map(|row| {
                let cells = children(row).iter().map(|cell| inline(children(cell), true));
                format!("| {} |", cells.collect::<Vec<_>>().join(" | "))
            });
            let mut lines: Vec<String> = rows.collect();
            lines.insert(lines.len().min(1), format!("|{}", "---|".repeat(columns.len())));
            lines
        }
        _ => wrap(&inline(run, false)),
    }
}

fn children<'n, 't>(node: &'n Node<'t>) -> &'n [Node<'t>] {
    match node {
        Node::Branch(_, children) => children,
        Node::Leaf(_) => &[],
    }
}

fn indent(lines: Vec<String>, first: &str, later: &str) -> Vec<String> {
    let prefixes = [first].into_iter().chain(std::iter::repeat(later));
    let lines = prefixes.zip(lines).map(|(prefix, line)| format!("{prefix}{line}"));
    lines.map(|line| line.trim_end().into()).collect()
}

fn inline(nodes: &[Node<'_>], in_cell: bool) -> String {
    let mut out = String::new();
    push_inline(&mut out, nodes, in_cell);
    protect_start(out.trim())
}

fn push_inline(out: &mut String, nodes: &[Node<'_>], in_cell: bool) {
    let push_code = |out: &mut String, content: &str| {
        if out.ends_with('`') {
            out.push(' '); // Or the two fences would read as one.
        }
        out.push_str(&if in_cell { code_in_cell(content) } else { code(content) });
    };
    for node in nodes {
        match node {
            Node::Leaf(Event::Code(content)) => push_code(out, content),
            Node::Leaf(Event::Text(text) | Event::Html(text) | Event::InlineHtml(text)) => {
                push_text(out, text);
            }
            Node::Leaf(_) => out.push(' '),
            Node::Branch(Tag::CodeBlock(_), children) => {
                push_code(out, plain(children).trim());
                out.push(' ');
            }
            Node::Branch(tag @ (Tag::Emphasis | Tag::Strong), children) => {
                let mark = if *tag == Tag::Strong { "**" } else { "*" };
                out.extend([mark, &inline(children, in_cell), mark]);
            }
            Node::Branch(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }, children) => {
                let label = plain(children);
                if label == **dest_url {
                    push_text(out, &label);
                } else if url_length(dest_url) == dest_url.len() && !dest_url.is_empty() {
                    let label = label.chars().fold(String::new(), |mut label, c| {
                        push_char(&mut label, c);
                        label
                    });
                    out.push_str(&format!("[{label}]({dest_url})"));
                } else {
                    // Only the web is reachable from every place that shows this text.
                    push_inline(out, children, in_cell);
                    push_text(out, &format!(" ({dest_url})"));
                }
            }
            Node::Branch(_, children) => {
                if !out.is_empty() && !out.ends_with(' ') {
                    out.push(' ');
                }
                push_inline(out, children, in_cell);
                out.push(' ');
            }
        }
    }
}

fn plain(nodes: &[Node<'_>]) -> String {
    let pieces = nodes.iter().map(|node| match node {
        Node::Leaf(Event::Text(text) | Event::Code(text) | Event::InlineHtml(text)) => {
            text.to_string()
        }
        Node::Leaf(_) => " ".into(),
        Node::Branch(_, children) => plain(children),
    });
    pieces.collect()
}

/// The length of the web address at the start of `text`, or zero.
fn url_length(text: &str) -> usize {
    let Some(rest) = text.strip_prefix("https://").or(text.strip_prefix("http://")) else {
        return 0;
    };
    let is_part = |c: char| c.is_ascii_alphanumeric() || "-._~:/?#@!$&*+,;=%".contains(c);
    let address = rest.split(|c| !is_part(c)).next().unwrap_or_default();
    text.len() - rest.len() + address.trim_end_matches(['.', ',', ';', ':', '!', '?']).len()
}

fn push_text(out: &mut String, mut text: &str) {
    while let Some(c) = text.chars().next() {
        let (piece, rest) = text.split_at(url_length(text).max(c.len_utf8()));
        if piece.len() > c.len_utf8() {
            out.extend(["<", piece, ">"]);
        } else if c == '_'
            && out.ends_with(char::is_alphanumeric)
            && rest.starts_with(char::is_alphanumeric)
        {
            out.push(c); // Inside a word it marks nothing.
        } else {
            push_char(out, c);
        }
        text = rest;
    }
}

fn push_char(out: &mut String, c: char) {
    match c {
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '&' | '<' | '>' => out.extend(['\\', c]),
        '\n' | '\r' | '\t' => out.push(' '),
        _ if is_invisible(c) => out.extend(c.escape_unicode()),
        _ => out.push(c),
    }
}

/// Keeps the start of a line from reading as a heading, a list or a rule.
fn protect_start(line: &str) -> String {
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &line[..line.len() - after_digits.len()];
    let marks: &[&str] = if digits.is_empty() { &["#", "-", "+", "="] } else { &[". ", ") "] };
    let is_marked =
        marks.iter().any(|mark| after_digits.starts_with(mark) || after_digits == mark.trim());
    format!("{digits}{}{after_digits}", if is_marked { "\\" } else { "" })
}

/// Breaks only before a letter, since other characters may start a block.
fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line)
                if line.len() + word.len() < WIDTH || !word.starts_with(char::is_alphabetic) =>
            {
                line.extend([" ", word]);
            }
            _ if word.is_empty() => {}
            _ => lines.push(word.into()),
        }
    }
    lines
}

fn fence_for(content: &str, least: usize) -> String {
    let longest = content.split(|c| c != '`').map(str::len).max();
    "`".repeat(least.max(longest.unwrap_or(0) + 1))
}

/// Control characters, and those that reorder the source around them, which rustc refuses.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || (c.is_control() && c != '\n' && c != '\t')
}

fn visible(text: &str) -> String {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formatting_survives() {
        let doc = "A *b* **c** `d<T>` [e](https://e.example).\n\n- one\n- two\n\n> quoted";
        assert_eq!(lines(doc).join("\n"), doc);
    }

    #[test]
    fn what_rustdoc_would_act_on_becomes_text() {
        assert_eq!(
            lines("[mV] <T> at http://a.example/b_c."),
            [r"\[mV\] \<T\> at <http://a.example/b_c>."]
        );
        assert_eq!(lines("    panic!()"), ["```text", "panic!()", "```"]);
        assert_eq!(lines("[see](Missing)"), ["see (Missing)"]);
    }

    #[test]
    fn a_cell_is_one_line_with_no_bare_pipe() {
        assert_eq!(one_line("a | b\n\n- `c|d`\n- e"), r"a \| b `c\|d` e");
    }
}
