//! Printing the inline content of parsed Markdown on one line: text, emphasis, code and links.

use pulldown_cmark::{Event, Tag};

use super::escape::{code, code_in_cell, protect_start, push_char, push_text, url_length};
use super::tree::{Node, plain};

pub fn inline(nodes: &[Node<'_>], in_cell: bool) -> String {
    let mut out = String::new();
    push_inline(&mut out, nodes, in_cell);
    protect_start(out.trim())
}

fn push_inline(out: &mut String, nodes: &[Node<'_>], in_cell: bool) {
    let push_code = |out: &mut String, content: &str| {
        if out.ends_with('`') {
            out.push(' '); // Two adjacent code spans would merge without a space.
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
                    // A link to anything but a web URL would be dead in some outputs, so print it
                    // as plain text: `label (destination)`.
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
