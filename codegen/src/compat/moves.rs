//! Telling a move from a rename. Bytes cannot, so this goes by where each name ends up.
//!
//! There are three signs of a move, from the surest to the weakest:
//!
//! - A whole name is *displaced*: `x, y` becomes `y, x`.
//! - Two positions *trade* words: `min_x, max_x` becomes `max_pos, min_pos`.
//! - One word *takes over* from another: `min_x, min_y, max_x, max_y` becomes `low: P, min: P`.
//!   This counts only where the grouping changes too.
//!
//! A word is only a hint, so it counts only between positions whose values look alike on the wire.

use std::collections::{BTreeSet, HashMap};

use heck::ToSnakeCase;

use super::kind::Outline;
use super::pair::{Pair, Side};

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

/// What the positions are, between which names may pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Among {
    /// Neighbours, which one slip can swap.
    Siblings,
    /// The contents of variants. They are far apart, so words do not count, and shapes must match.
    Cousins,
}

fn clues(names: &[Name<'_>], among: Among) -> BTreeSet<Clue> {
    let mut clues = BTreeSet::new();
    for name in names {
        match *name {
            Name::Member(name) => {
                clues.insert(Clue::Member(folded(name)));
                if among == Among::Siblings {
                    clues.extend(
                        name.to_snake_case().split('_').map(|word| Clue::Word(word.into())),
                    );
                }
            }
            Name::Type(name) => clues.extend([Clue::Type(name.into())]),
        }
    }
    clues
}

/// A clue, and the outline of its value if it can only pass to a value of the same one.
type Sign = (Clue, Outline);

/// What one position has lost and gained of its names.
pub struct NameChange {
    position: usize,
    lost: BTreeSet<Sign>,
    gained: BTreeSet<Sign>,
}

impl NameChange {
    /// Of all the values at `position`, given the names and the old outline of each.
    pub fn new<'a>(
        position: usize,
        among: Among,
        values: impl IntoIterator<Item = (Pair<&'a [Name<'a>]>, Outline)>,
    ) -> Self {
        let mut own = Pair::<BTreeSet<Sign>>::default();
        for (names, outline) in values {
            let sign = |clue: &Clue| match (clue, among) {
                (Clue::Type(_), _) | (Clue::Member(_), Among::Siblings) => {
                    (clue.clone(), Outline::new())
                }
                (Clue::Word(_), _) | (Clue::Member(_), Among::Cousins) => {
                    (clue.clone(), outline.clone())
                }
            };
            let clues = names.map(|names| clues(names, among));
            for side in Side::BOTH {
                own[side].extend(clues[side].difference(&clues[side.other()]).map(sign));
            }
        }
        // What moves within one position is found when that is entered.
        let Pair { old: lost, new: gained } = Pair::from_fn(|side| {
            let opposite: BTreeSet<_> = own[side.other()].iter().map(|(clue, _)| clue).collect();
            own[side].iter().filter(|(clue, _)| !opposite.contains(clue)).cloned().collect()
        });
        Self { position, lost, gained }
    }

    /// Whether `clue` came in place of another. From `group` to `group_id`, a word is only gained.
    fn is_pushed_out_by(&self, clue: &Clue) -> bool {
        let is_word = matches!(clue, Clue::Word(_));
        self.lost.iter().any(|(lost, _)| !is_word || !matches!(lost, Clue::Member(_)))
    }
}

/// Each time that a clue leaves one position, and pushes another clue out of a second.
fn takeovers(changes: &[NameChange]) -> Vec<Move> {
    let arrivals = changes.iter().rev().flat_map(|change| {
        let signs = change.gained.iter().filter(|(clue, _)| change.is_pushed_out_by(clue));
        signs.map(|sign| (sign, change.position))
    });
    let arrivals: HashMap<_, _> = arrivals.collect();
    let moves = changes.iter().flat_map(|change| {
        let arrived = change.lost.iter().filter_map(|sign| arrivals.get(sign));
        arrived.map(|to| Move { from: change.position, to: *to })
    });
    moves.collect()
}

pub fn first_takeover(changes: &[NameChange]) -> Option<Move> {
    takeovers(changes).first().copied()
}

/// The first takeover in which the names go round. Two renames may well share a word, but they
/// do not trade.
pub fn first_trade(changes: &[NameChange]) -> Option<Move> {
    let all = takeovers(changes);
    let (givers, takers): (BTreeSet<_>, BTreeSet<_>) =
        all.iter().map(|it| (it.from, it.to)).unzip();
    all.into_iter().find(|Move { from, to }| takers.contains(from) && givers.contains(to))
}
