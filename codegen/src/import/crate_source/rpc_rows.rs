//! Reads the rows of postcard-rpc's `endpoints!` and `topics!` tables, its `endpoint!` and `topic!`
//! macros, and hand-written impls of its traits.
//!
//! The source gives only a row's marker type, its docs, and how its types are written. Its path,
//! keys and direction come from the compiled crate. A literal path is read only to tell whose
//! service a row may belong to.

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use cargo_platform::Cfg;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Attribute, Generics, ImplItem, ItemImpl, ItemMacro, LitStr, Token, Type};

use super::attributes::Attributes;
use super::items::{Def, DefKind, FieldDef, RpcRow, RpcTrait, SerdeTraits, path_segments};
use crate::source::Source;

/// Reads the rows in one file.
pub struct RowReader<'r> {
    pub file: &'r Rc<Source>,
    pub path: &'r Path,
    pub cfg: &'r [Cfg],
}

/// The parts of one row as they are written.
struct WrittenRow {
    marker: Ident,
    types: Vec<Type>,
    path: Option<String>,
    attributes: Vec<Attribute>,
    /// Where the row is in its file.
    range: Range<usize>,
}

impl RowReader<'_> {
    /// Returns the rows that the macro call `item` declares, apart from those that a `cfg`
    /// excludes.
    pub fn of_macro(&self, item: &ItemMacro) -> Vec<RpcRow> {
        let called = path_segments(&item.mac.path);
        let tokens: Vec<_> = item.mac.tokens.clone().into_iter().collect();
        // A table is known by its form, since its macro may be imported under another name.
        let (kind, list, rows) = match (table(&tokens), called.last().map(String::as_str)) {
            (Some((kind, list, rows)), _) => (kind, Some(list), rows),
            (None, Some(name @ ("endpoint" | "topic"))) => {
                let kind = if name == "topic" { RpcTrait::Topic } else { RpcTrait::Endpoint };
                (kind, None, Vec::from_iter(single_row(item, kind)))
            }
            (None, _) => return Vec::new(),
        };
        let row = |written: WrittenRow| {
            let path = written.path.clone();
            let marker = self.marker(written, kind)?;
            Some(RpcRow { marker, kind, path, list: list.clone(), declared_by: called.clone() })
        };
        rows.into_iter().filter_map(row).collect()
    }

    /// Returns the row that `item` amounts to, if it implements `Endpoint` or `Topic`.
    pub fn of_impl(&self, item: &ItemImpl) -> Option<RpcRow> {
        let declared_by = path_segments(&item.trait_.as_ref()?.0);
        let has_key = |kind: &RpcTrait| {
            let is_key =
                |it: &_| matches!(it, ImplItem::Const(it) if it.ident == kind.messages()[0].1);
            item.items.iter().any(is_key)
        };
        let kind = [RpcTrait::Endpoint, RpcTrait::Topic].into_iter().find(has_key)?;
        let Type::Path(target) = &*item.self_ty else { return None };
        let is_generic = item.generics.params.len() > item.generics.lifetimes().count();
        let name = target.path.segments.first().filter(|_| target.path.segments.len() == 1);
        let types = kind.messages().iter().map(|(name, _)| {
            item.items.iter().find_map(|member| match member {
                ImplItem::Type(it) if it.ident == name => Some(it.ty.clone()),
                _ => None,
            })
        });
        let path = item.items.iter().find_map(|member| match member {
            ImplItem::Const(it) if it.ident == "PATH" => literal(it.expr.to_token_stream()),
            _ => None,
        });
        let written = WrittenRow {
            path: path.clone(),
            marker: name.filter(|_| !is_generic)?.ident.clone(),
            types: types.collect::<Option<_>>()?,
            attributes: item.attrs.clone(),
            range: item.span().byte_range(),
        };
        Some(RpcRow { marker: self.marker(written, kind)?, kind, path, list: None, declared_by })
    }

    /// Returns the file and line of each table or row at any depth in `tokens`. A call that only
    /// passes on a macro's input does not count, since that input is read where it is written.
    pub fn places_of_tables(&self, tokens: TokenStream) -> Vec<String> {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut places = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            let TokenTree::Group(group) = token else { continue };
            let input: Vec<_> = group.stream().into_iter().collect();
            let is_table = match &tokens[..at] {
                [.., TokenTree::Ident(name), bang] if is_punct(bang, '!') => {
                    let has = |mark| input.iter().any(|it| is_punct(it, mark));
                    match &*name.to_string() {
                        "endpoints" | "topics" => has('|'),
                        "endpoint" | "topic" => has(','),
                        _ => table(&input).is_some(),
                    }
                }
                _ => false,
            };
            if is_table {
                let line = self.file.line(group.span().byte_range().start);
                places.push(format!("{}:{line}", self.file.name));
            } else {
                places.extend(self.places_of_tables(group.stream()));
            }
        }
        places
    }

    fn marker(&self, written: WrittenRow, kind: RpcTrait) -> Option<Def> {
        let mut attributes = Attributes::read(&written.attributes, self.cfg)?;
        attributes.doc = attributes.doc.or_else(|| comment(&self.file.text, written.range));
        let fields = kind.messages().iter().zip(written.types).map(|((name, _), ty)| FieldDef {
            name: (*name).into(),
            attributes: Attributes::default(),
            span: ty.span().byte_range().into(),
            ty,
        });
        Some(Def {
            name: written.marker.to_string(),
            file: Rc::clone(self.file),
            path: self.path.into(),
            span: written.marker.span().byte_range().into(),
            attributes,
            parameters: Vec::new(),
            generics: Generics::default(),
            end: 0,
            traits: SerdeTraits::default(),
            kind: DefKind::Struct(fields.collect()),
            build_conditions: Vec::new(),
        })
    }
}

fn is_punct(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(it) if it.as_char() == mark)
}

/// Returns the text of `tokens`, if they are just a string literal.
fn literal(tokens: TokenStream) -> Option<String> {
    syn::parse2::<LitStr>(tokens).ok().map(|it| it.value())
}

/// Parses the input of `endpoints!` or `topics!` into its kind, the name of its list, and its rows.
fn table(tokens: &[TokenTree]) -> Option<(RpcTrait, String, Vec<WrittenRow>)> {
    let cells: Vec<_> =
        tokens.split(|it| is_punct(it, '|')).filter(|cell| !cell.is_empty()).collect();
    let [[TokenTree::Ident(key), _, TokenTree::Ident(list), ..], [TokenTree::Ident(heading)], ..] =
        cells[..]
    else {
        return None;
    };
    let kind = match &*heading.to_string() {
        "EndpointTy" if key == "list" => RpcTrait::Endpoint,
        "TopicTy" if key == "list" => RpcTrait::Topic,
        _ => return None,
    };
    // A row may leave out its `Cfg` cell, so each row is found from its path, the only literal.
    let paths = (0..cells.len()).filter(|at| matches!(cells[*at], [TokenTree::Literal(_)]));
    let width = 1 + kind.messages().len();
    let starts: Vec<_> = paths.filter_map(|at| at.checked_sub(width)).collect();
    let ends = starts.iter().copied().skip(1).chain([cells.len()]);
    let rows = starts.iter().zip(ends).filter_map(|(start, end)| row(&cells[*start..end], width));
    Some((kind, list.to_string(), rows.collect()))
}

/// Parses the `cells` of a row, of which `width` come before its path.
fn row(cells: &[&[TokenTree]], width: usize) -> Option<WrittenRow> {
    let stream = |cell: &&[TokenTree]| TokenStream::from_iter(cell.to_vec());
    let [TokenTree::Ident(marker)] = cells.first()? else { return None };
    let types = cells.get(1..width)?.iter().map(|cell| syn::parse2(stream(cell)).ok());
    let meta = cells.get(width + 1).map(stream).unwrap_or_default();
    Some(WrittenRow {
        marker: marker.clone(),
        path: cells.get(width).map(stream).and_then(literal),
        types: types.collect::<Option<_>>()?,
        attributes: Attribute::parse_outer.parse2(quote::quote!(#[#meta])).unwrap_or_default(),
        range: marker.span().byte_range().start..cells.last()?.last()?.span().byte_range().end,
    })
}

/// Parses a call such as `endpoint!(Get, u8, u16, PATH)`.
fn single_row(item: &ItemMacro, kind: RpcTrait) -> Option<WrittenRow> {
    let parser = |input: ParseStream<'_>| {
        let marker = input.parse()?;
        let types =
            kind.messages().iter().map(|_| input.parse::<Token![,]>().and_then(|_| input.parse()));
        let types = types.collect::<syn::Result<_>>()?;
        let rest = input.parse::<TokenStream>()?;
        let path = literal(rest.into_iter().filter(|it| !is_punct(it, ',')).collect());
        let range = item.span().byte_range();
        Ok(WrittenRow { marker, types, path, attributes: item.attrs.clone(), range })
    };
    item.mac.parse_body_with(parser).ok()
}

/// Returns the `//` comment at the end of the row that fills `range` of `text`, or else the one on
/// the lines just above it. A row that is commented out is no comment, nor is a ruler.
fn comment(text: &str, range: Range<usize>) -> Option<String> {
    fn prose(line: &str) -> Option<&str> {
        let line = line.trim().strip_prefix("//")?.trim_start_matches('/').trim();
        (!["|", "--", "=="].iter().any(|start| line.starts_with(start))).then_some(line)
    }
    let is_border = |it: char| it == '|' || it.is_whitespace();
    let rest = text.get(range.end..)?.lines().next().unwrap_or_default();
    let mut before = text.get(..range.start)?.rsplit('\n');
    let starts_its_line = before.next()?.chars().all(is_border);
    let mut lines: Vec<_> = match prose(rest.trim_start_matches(is_border)) {
        Some(line) => vec![line],
        None => before.filter(|_| starts_its_line).map_while(prose).collect(),
    };
    lines.reverse();
    Some(lines.join("\n").trim().to_owned()).filter(|comment| !comment.is_empty())
}
