//! Telling a move from a rename. Bytes cannot, so this goes by where each name ends up.
//!
//! There are three signs of a move, from the surest to the weakest:
//!
//! - A whole name is *displaced*: `x, y` becomes `y, x`.
//! - Two positions *trade* words: `min_x, max_x` becomes `max_pos, min_pos`.
//! - One word *takes over* from another: `min_x, min_y, max_x, max_y` becomes `low: P, min: P`.
//!   This counts only where the grouping changes too.
//!
//! A word is only a hint, so it counts only between positions that held the same shapes.

use std::collections::{BTreeSet, HashMap};

use heck::ToSnakeCase;

use super::pair::Pair;
use crate::contract::Shape;

/// Positions in the old row and in the new one.
#[derive(Clone, Copy)]
pub struct Move {
    pub from: usize,
    pub to: usize,
}

/// Something that says what a value means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Name<'c> {
    Member(&'c str),
    Type(&'c str),
}

/// A name without its casing.
pub fn folded(name: &str) -> String {
    name.replace(['_', '-'], "").to_lowercase()
}

/// The first name that is on both sides, but not at the same position.
pub fn first_displaced(names: &Pair<Vec<Option<String>>>) -> Option<Move> {
    // As they are written first, since `Mb` and `MB` may be two names.
    let recased = |names: &Vec<Option<String>>| {
        names.iter().map(|name| name.as_deref().map(folded)).collect()
    };
    displaced(names).or_else(|| displaced(&names.as_ref().map(recased)))
}

fn displaced(Pair { old, new }: &Pair<Vec<Option<String>>>) -> Option<Move> {
    let changed = || (0..old.len().max(new.len())).filter(|at| old.get(*at) != new.get(*at));
    // In reverse, so that the first of several wins.
    let arrivals: HashMap<_, _> =
        changed().rev().filter_map(|to| Some((new.get(to)?.as_ref()?, to))).collect();
    changed().find_map(|from| Some(Move { from, to: *arrivals.get(old.get(from)?.as_ref()?)? }))
}

/// A name, or a word of one: `min_x` may become `min.x`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Clue {
    Member(String),
    Type(String),
    Word(String),
}

fn clues(names: &[Name<'_>]) -> BTreeSet<Clue> {
    let mut clues = BTreeSet::new();
    for name in names {
        match *name {
            Name::Member(name) => {
                clues.insert(Clue::Member(folded(name)));
                clues.extend(name.to_snake_case().split('_').map(|word| Clue::Word(word.into())));
            }
            Name::Type(name) => clues.extend([Clue::Type(name.into())]),
        }
    }
    clues
}

/// What one position has lost and gained of its names.
pub struct NameChange<'s> {
    position: usize,
    shapes: Vec<&'s Shape>,
    lost: BTreeSet<Clue>,
    gained: BTreeSet<Clue>,
}

impl<'s> NameChange<'s> {
    /// Of all the values at `position`, given the old shape and the names of each.
    pub fn new<'a>(
        position: usize,
        shapes: Vec<&'s Shape>,
        values: impl IntoIterator<Item = Pair<&'a [Name<'a>]>>,
    ) -> Self {
        let (mut lost, mut gained) = (BTreeSet::new(), BTreeSet::new());
        for names in values.into_iter().filter(Pair::differs) {
            let Pair { old, new } = names.map(clues);
            lost.extend(&old - &new);
            gained.extend(&new - &old);
        }
        // What moves within one position is found when that is entered.
        Self { position, shapes, lost: &lost - &gained, gained: &gained - &lost }
    }

    /// What another position must have too, for `clue` to pass between them.
    fn sign<'a>(&'a self, clue: &'a Clue) -> (&'a Clue, &'a [&'s Shape]) {
        (clue, if matches!(clue, Clue::Word(_)) { &self.shapes } else { &[] })
    }

    /// Whether `clue` came in place of another. From `group` to `group_id`, a word is only gained.
    fn is_pushed_out_by(&self, clue: &Clue) -> bool {
        let is_word = matches!(clue, Clue::Word(_));
        self.lost.iter().any(|lost| !is_word || !matches!(lost, Clue::Member(_)))
    }
}

/// Each time that a clue leaves one position, and pushes another clue out of a second.
fn takeovers(changes: &[NameChange<'_>]) -> Vec<Move> {
    let arrivals = changes.iter().rev().flat_map(|change| {
        let clues = change.gained.iter().filter(|clue| change.is_pushed_out_by(clue));
        clues.map(|clue| (change.sign(clue), change.position))
    });
    let arrivals: HashMap<_, _> = arrivals.collect();
    let moves = changes.iter().flat_map(|change| {
        let arrived = change.lost.iter().filter_map(|clue| arrivals.get(&change.sign(clue)));
        arrived.map(|to| Move { from: change.position, to: *to })
    });
    moves.collect()
}

pub fn first_takeover(changes: &[NameChange<'_>]) -> Option<Move> {
    takeovers(changes).first().copied()
}

/// The first takeover in which the names go round. Two renames may well share a word, but they
/// do not trade.
pub fn first_trade(changes: &[NameChange<'_>]) -> Option<Move> {
    let all = takeovers(changes);
    let (givers, takers): (BTreeSet<_>, BTreeSet<_>) =
        all.iter().map(|it| (it.from, it.to)).unzip();
    all.into_iter().find(|Move { from, to }| takers.contains(from) && givers.contains(to))
}
