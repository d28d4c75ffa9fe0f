//! Printing the blocks of parsed Markdown: paragraphs, headings, lists, tables and code blocks.

use pulldown_cmark::{Event, Tag};

use super::escape::{fence_for, visible};
use super::inline::inline;
use super::tree::{Node, children, plain};

const WIDTH: usize = 92;

fn is_block(node: &Node<'_>) -> bool {
    match node {
        Node::Leaf(event) => *event == Event::Rule,
        Node::Branch(tag, _) => {
            !matches!(tag, Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. })
        }
    }
}

pub fn blocks(nodes: &[Node<'_>]) -> Vec<String> {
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

fn indent(lines: Vec<String>, first: &str, later: &str) -> Vec<String> {
    let prefixes = [first].into_iter().chain(std::iter::repeat(later));
    let lines = prefixes.zip(lines).map(|(prefix, line)| format!("{prefix}{line}"));
    lines.map(|line| line.trim_end().into()).collect()
}

/// Wraps a paragraph into lines. A line breaks only before a letter, because another character at
/// the start of a line, such as `-`, could begin a new Markdown block.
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
