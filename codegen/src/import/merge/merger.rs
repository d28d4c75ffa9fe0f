//! Choosing between a shape of the draft and the one that the contract has in its place.

use std::collections::{BTreeSet, HashMap};

use super::renames::Renames;
use super::{spelling, wire};
use crate::check::shape_syntax::{Head, ShapeExpr};
use crate::import::document::Document;
use crate::import::draft::{Body, Draft, Entry};
use crate::import::object::as_text;
use crate::json::{Json, Node};

pub struct Merger<'a> {
    pub old: &'a Document<'a>,
    pub draft: &'a Draft,
    pub new: spelling::Entries<'a>,
    /// From a type's name to the one that the contract had for it.
    pub renamed: HashMap<&'a str, String>,
    /// By the name that their type has now.
    pub renamed_members: HashMap<String, Renames>,
    pub described: BTreeSet<String>,
    /// Whether a field whose shape has changed loses its default, and the fields that did.
    pub drops_defaults: bool,
    pub dropped_defaults: Vec<String>,
}

/// `term` as text, which is that of `old` if only their spaces differ.
pub fn spelt(term: &ShapeExpr, old: Option<&Node>) -> Json {
    let old = old.and_then(|old| as_text(&old.value));
    let old = old.filter(|old| ShapeExpr::parse(old).is_some_and(|old| old == *term));
    Json::String(old.map_or_else(|| term.to_string(), String::from))
}

impl<'a> Merger<'a> {
    pub fn new(old: &'a Document<'a>, draft: &'a Draft, drops_defaults: bool) -> Self {
        let new = spelling::Entries::of(draft);
        let (renamed, renamed_members, described, dropped_defaults) = Default::default();
        Self {
            old,
            draft,
            new,
            renamed,
            renamed_members,
            described,
            drops_defaults,
            dropped_defaults,
        }
    }

    pub fn term(&mut self, new: &ShapeExpr, old: Option<&ShapeExpr>) -> ShapeExpr {
        if new.is_pending() {
            return self.pending(new, old);
        }
        let Some(old) = old else { return self.within(new, None) };
        if spelling::says_the_same(old, new, self.old, &self.new)
            || new.is_custom && wire::refines(old, new, self.old, &self.new)
        {
            return old.clone();
        }
        if let Some((entry, former)) =
            new.name().and_then(|it| self.new.types.get(&*it)).zip(old.name())
        {
            self.note_rename(entry, &former);
        }
        self.within(new, Some(old).filter(|old| old.parts.len() == new.parts.len()))
    }

    fn within(&mut self, new: &ShapeExpr, old: Option<&ShapeExpr>) -> ShapeExpr {
        let part = |(at, part)| self.term(part, old.and_then(|old: &ShapeExpr| old.parts.get(at)));
        ShapeExpr { parts: new.parts.iter().enumerate().map(part).collect(), ..new.clone() }
    }

    /// What people have put in the place of a pending part stays, as does a type of its name.
    fn pending(&mut self, new: &ShapeExpr, old: Option<&ShapeExpr>) -> ShapeExpr {
        let mut term = old.unwrap_or(new).clone();
        if let Head::Pending(name) = &term.head
            && self.old.types.contains_key(&**name)
        {
            term = Head::of_bare_word(name).into();
        }
        if !term.is_pending() {
            self.described.insert(new.head.word());
        }
        term
    }

    /// A new type in the place of one that has gone takes over what people said of that.
    fn note_rename(&mut self, entry: &'a Entry, former: &str) {
        let is_gone = self.old.types.contains_key(former) && !self.new.types.contains_key(former);
        let is_new = !self.old.types.contains_key(&*entry.name);
        let is_free = || self.renamed.values().all(|name| name != former);
        if is_gone && is_new && !matches!(entry.body, Body::Pending(_)) && is_free() {
            self.renamed.entry(&entry.name).or_insert_with(|| former.into());
        }
    }
}
