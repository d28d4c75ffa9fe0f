//! Checking that an included file is valid Rust syntax, and needs no other file.

use std::thread;

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::{Item, Visibility};

/// The most tokens, other than literals and commas, from the start of a statement to any place in
/// it, added up over the statements around that place. Syn recurses at most once for each of them.
const MAX_DEPTH: usize = 2000;
/// Enough stack for a debug build of syn at [`MAX_DEPTH`].
const STACK_BYTES: usize = 128 << 20;

/// Returns whether the file `text` has any item that is not private. An error starts with its line
/// and column, as in `3:7: expected an expression`.
pub fn check(text: &str) -> Result<bool, String> {
    // A span means nothing outside its thread, so describe the error there.
    let parse = || {
        has_exports(text).map_err(|error| {
            let start = error.span().start();
            // An error at the end of the input has an empty span at its start.
            match error.span().byte_range().end {
                0 if error.to_string().starts_with("unexpected end") => {
                    format!("{}:1: {error}", text.lines().count())
                }
                _ => format!("{}:{}: {error}", start.line, start.column + 1),
            }
        })
    };
    thread::scope(|scope| {
        let parser = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, parse);
        let parser = parser.map_err(|error| format!("1:1: cannot start the parser: {error}"))?;
        parser.join().unwrap_or_else(|_| Err("1:1: the parser failed".into()))
    })
}

fn has_exports(text: &str) -> syn::Result<bool> {
    let tokens = text.parse::<TokenStream>().map_err(|error| {
        syn::Error::new(error.span(), "an unbalanced bracket, or an invalid literal or comment")
    })?;
    check_tokens(tokens.clone(), 0)?;
    let file: syn::File = syn::parse2(tokens)?;
    Ok(file.items.iter().filter_map(visibility).any(|it| !matches!(it, Visibility::Inherited)))
}

/// Refuses what would read another file, and what nests too deep to parse.
fn check_tokens(tokens: TokenStream, outer_depth: usize) -> syn::Result<()> {
    use TokenTree::{Group, Ident, Literal, Punct};

    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut depth = outer_depth;
    for (position, token) in tokens.iter().enumerate() {
        let so_far = &tokens[..=position];
        match so_far {
            [.., Ident(word), Ident(_), Punct(end)] if word == "mod" && end.as_char() == ';' => {
                return refuse(
                    word.span(),
                    "a `mod` in another file is not copied; list that file too",
                );
            }
            [.., Ident(name), Punct(bang), Group(_)]
                if bang.as_char() == '!'
                    && ["include", "include_str", "include_bytes"].iter().any(|it| name == it) =>
            {
                return refuse(name.span(), "the file that this macro reads is not copied");
            }
            _ if starts_a_statement(so_far) => depth = outer_depth + 1,
            [.., Literal(_)] => {}
            [.., Punct(comma)] if comma.as_char() == ',' => {}
            // An attribute or doc comment is read without recursion.
            [.., Punct(pound)] if pound.as_char() == '#' => {}
            [.., Punct(pound), Group(_)] | [.., Punct(pound), Punct(_)]
                if pound.as_char() == '#' => {}
            [.., Punct(pound), Punct(_), Group(_)] if pound.as_char() == '#' => {}
            _ => depth += 1,
        }
        if depth > MAX_DEPTH {
            return refuse(
                token.span(),
                "this expression is too long or too deeply nested; split it",
            );
        }
        if let Group(group) = token {
            check_tokens(group.stream(), depth + 1)?;
        }
    }
    Ok(())
}

/// Whether the last of `tokens` ends or starts an item, a statement or a `match` arm's pattern.
fn starts_a_statement(tokens: &[TokenTree]) -> bool {
    use TokenTree::{Group, Ident, Punct};

    match tokens {
        [.., Punct(end)] if end.as_char() == ';' => true,
        [.., Punct(first), Punct(second)] => (first.as_char(), second.as_char()) == ('=', '>'),
        [.., Group(block), next] if block.delimiter() == Delimiter::Brace => match next {
            Ident(word) => !["as", "else", "if", "in"].iter().any(|it| word == it),
            Punct(pound) => pound.as_char() == '#',
            _ => false,
        },
        _ => false,
    }
}

fn refuse(span: Span, message: &str) -> syn::Result<()> {
    Err(syn::Error::new(span, message))
}

fn visibility(item: &Item) -> Option<&Visibility> {
    match item {
        Item::Const(item) => Some(&item.vis),
        Item::Enum(item) => Some(&item.vis),
        Item::Fn(item) => Some(&item.vis),
        Item::Mod(item) => Some(&item.vis),
        Item::Static(item) => Some(&item.vis),
        Item::Struct(item) => Some(&item.vis),
        Item::Trait(item) => Some(&item.vis),
        Item::Type(item) => Some(&item.vis),
        Item::Union(item) => Some(&item.vis),
        Item::Use(item) => Some(&item.vis),
        _ => None,
    }
}
