//! Finds names and attributes in Rust tokens. Working on tokens also covers the input of macros.

use std::ops::Range;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

pub fn is_punct(token: Option<&TokenTree>, mark: char) -> bool {
    matches!(token, Some(TokenTree::Punct(it)) if it.as_char() == mark)
}

/// Returns the text of `token` without any `r#`, if it is an identifier.
pub fn identifier(token: &TokenTree) -> Option<String> {
    let TokenTree::Ident(it) = token else { return None };
    Some(it.to_string().trim_start_matches("r#").into())
}

pub fn is_capitalized(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

/// Returns the bytes from the start of the first token to the end of the last.
pub fn range_of(tokens: &[TokenTree]) -> Range<usize> {
    let ends = tokens.first().zip(tokens.last());
    ends.map_or(0..0, |(first, last)| first.span().byte_range().start..last.span().byte_range().end)
}

/// Splits `text` into what could be identifiers.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty()).map(String::from)
}

/// Returns the content of the attribute whose brackets are `tokens[at]`, and the range of the
/// whole attribute.
fn attribute_at(tokens: &[TokenTree], at: usize) -> Option<(TokenStream, Range<usize>)> {
    let TokenTree::Group(group) = &tokens[at] else { return None };
    let start =
        at.checked_sub(if is_punct(tokens.get(at.wrapping_sub(1)), '!') { 2 } else { 1 })?;
    let is_attribute = group.delimiter() == Delimiter::Bracket && is_punct(tokens.get(start), '#');
    is_attribute.then(|| (group.stream(), range_of(&tokens[start..=at])))
}

/// An attribute, one of the attributes in a `cfg_attr`, or one path in a `derive`.
pub struct Entry {
    /// The last name in the entry's path.
    pub name: String,
    /// The rest of the entry, such as `= "a.rs"` or `(skip)`.
    pub arguments: TokenStream,
    /// The text to delete in order to remove the entry.
    pub range: Range<usize>,
    pub is_derive: bool,
}

/// Returns the entries of all attributes in `tokens`, at any depth.
pub fn attributes(tokens: TokenStream) -> Vec<Entry> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let of_token = |(at, token): (usize, &TokenTree)| match (attribute_at(&tokens, at), token) {
        (Some((content, range)), _) => entries(&Vec::from_iter(content), range, false),
        (None, TokenTree::Group(group)) => attributes(group.stream()),
        (None, _) => Vec::new(),
    };
    tokens.iter().enumerate().flat_map(of_token).collect()
}

fn entries(tokens: &[TokenTree], range: Range<usize>, is_derive: bool) -> Vec<Entry> {
    let is_in_path = |it: &&TokenTree| identifier(it).is_some() || is_punct(Some(it), ':');
    let (path, rest) = tokens.split_at(tokens.iter().take_while(is_in_path).count());
    let name = path.last().and_then(identifier).unwrap_or_default();
    if let (Some(TokenTree::Group(list)), "cfg_attr" | "derive") = (rest.first(), &*name) {
        let list: Vec<_> = list.stream().into_iter().collect();
        let items = list.split_inclusive(|it| is_punct(Some(it), ','));
        let items = items.skip(usize::from(name == "cfg_attr"));
        return items.flat_map(|item| entries(item, range_of(item), name == "derive")).collect();
    }
    vec![Entry { name, arguments: rest.iter().cloned().collect(), range, is_derive }]
}

/// Returns every name by which `tokens` may refer to an item. A name that follows a dot keeps that
/// dot, since it can only mean a method.
pub fn mentions(tokens: TokenStream) -> Vec<String> {
    let mut names = Vec::new();
    add_mentions(tokens, Reading::CodeAndAttributes, &mut names);
    names
}

/// Returns the names of the types and constants that `tokens` mention outside attributes.
pub fn capitalized_names(tokens: TokenStream) -> Vec<String> {
    const EVERYWHERE: [&str; 7] = ["Err", "None", "Ok", "Option", "Result", "Self", "Some"];
    let mut names = Vec::new();
    add_mentions(tokens, Reading::CodeOnly, &mut names);
    names.retain(|name| is_capitalized(name) && !EVERYWHERE.contains(&name.as_str()));
    names
}

#[derive(Clone, Copy, PartialEq)]
enum Reading {
    CodeOnly,
    CodeAndAttributes,
    InsideAttribute,
}

fn add_mentions(tokens: TokenStream, reading: Reading, names: &mut Vec<String>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    for (at, token) in tokens.iter().enumerate() {
        let before = |distance: usize| tokens.get(at.wrapping_sub(distance));
        if let Some((content, _)) = attribute_at(&tokens, at) {
            let first = content.clone().into_iter().next();
            let is_doc = first.and_then(|it| identifier(&it)).is_some_and(|name| name == "doc");
            if reading != Reading::CodeOnly && !is_doc {
                add_mentions(content, Reading::InsideAttribute, names);
            }
        } else if let TokenTree::Group(group) = token {
            add_mentions(group.stream(), reading, names);
        } else if let Some(name) = identifier(token).filter(|name| name != "_") {
            let is_declared = matches!(tokens.get(at + 1),
                Some(TokenTree::Punct(it)) if it.as_char() == ':' && it.spacing() == Spacing::Alone);
            if is_punct(before(1), '.') && !is_punct(before(2), '.') {
                names.push(format!(".{name}"));
            } else if !is_declared || is_capitalized(&name) {
                names.push(name);
            }
        } else if reading == Reading::InsideAttribute {
            // An attribute such as `serde(with = "codec")` names items in a string.
            names.extend(words(&token.to_string()));
        }
    }
}
