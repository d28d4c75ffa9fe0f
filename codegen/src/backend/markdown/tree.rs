//! Parsing Markdown into a tree.

use pulldown_cmark::{Event, Options, Parser, Tag};

/// Markdown that nests deeper than this is flattened, so that printing it cannot overflow the
/// stack.
const MAX_NESTING: usize = 16;

pub enum Node<'t> {
    Leaf(Event<'t>),
    Branch(Tag<'t>, Vec<Node<'t>>),
}

pub fn parse(doc: &str) -> Vec<Node<'_>> {
    let mut open = Vec::new();
    let mut nodes = Vec::new();
    let mut flattened = 0;
    for event in Parser::new_ext(doc, Options::ENABLE_TABLES) {
        match event {
            Event::Start(_) if open.len() == MAX_NESTING => flattened += 1,
            Event::End(_) if flattened > 0 => flattened -= 1,
            Event::Start(tag) => open.push((tag, std::mem::take(&mut nodes))),
            Event::End(_) => {
                if let Some((tag, siblings)) = open.pop() {
                    let children = std::mem::replace(&mut nodes, siblings);
                    nodes.push(Node::Branch(tag, children));
                }
            }
            Event::Text(text) if let Some(Node::Leaf(Event::Text(last))) = nodes.last_mut() => {
                // The parser splits text at punctuation. Join it again, so that a URL is seen
                // whole.
                let mut joined = std::mem::replace(last, "".into()).into_string();
                joined.push_str(&text);
                *last = joined.into();
            }
            leaf => nodes.push(Node::Leaf(leaf)),
        }
    }
    nodes
}

pub fn children<'n, 't>(node: &'n Node<'t>) -> &'n [Node<'t>] {
    match node {
        Node::Branch(_, children) => children,
        Node::Leaf(_) => &[],
    }
}

pub fn plain(nodes: &[Node<'_>]) -> String {
    let pieces = nodes.iter().map(|node| match node {
        Node::Leaf(Event::Text(text) | Event::Code(text) | Event::InlineHtml(text)) => {
            text.to_string()
        }
        Node::Leaf(_) => " ".into(),
        Node::Branch(_, children) => plain(children),
    });
    pieces.collect()
}
