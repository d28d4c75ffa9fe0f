//! Telling a move from a rename. Bytes cannot, so this goes by where each name ends up.

use std::collections::{BTreeSet, HashMap};

use heck::ToSnakeCase;

use super::Both;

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

/// The old and new position of the first name that is on both sides, but not in the same place.
pub fn first_moved(names: &Both<Vec<Option<String>>>) -> Option<Both<usize>> {
    let recased = |name: &Option<String>| name.as_deref().map(folded);
    displaced(names)
        .or_else(|| displaced(&names.each_ref().map(|side| side.iter().map(recased).collect())))
}

fn displaced([old, new]: &Both<Vec<Option<String>>>) -> Option<Both<usize>> {
    let changed = || (0..old.len().max(new.len())).filter(|at| old.get(*at) != new.get(*at));
    let arrivals: HashMap<_, _> =
        changed().rev().filter_map(|to| Some((new.get(to)?.as_ref()?, to))).collect();
    changed().find_map(|from| Some([from, *arrivals.get(old.get(from)?.as_ref()?)?]))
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

/// What one place on the wire has lost and gained of its names.
pub struct Shift {
    position: usize,
    lost: BTreeSet<Clue>,
    gained: BTreeSet<Clue>,
}

impl Shift {
    /// Of all the values at `position`, given the names of each.
    pub fn new<'a>(
        position: usize,
        values: impl IntoIterator<Item = Both<&'a [Name<'a>]>>,
    ) -> Self {
        let (mut lost, mut gained) = (BTreeSet::new(), BTreeSet::new());
        for names in values.into_iter().filter(|[old, new]| old != new) {
            let [old, new] = names.map(clues);
            lost.extend(&old - &new);
            gained.extend(&new - &old);
        }
        // What moves within one position is found when that is entered.
        Self { position, lost: &lost - &gained, gained: &gained - &lost }
    }
}

/// Each pair of shifts where a clue leaves the first and pushes another out of the second.
fn takeovers(shifts: &[Shift]) -> impl Iterator<Item = Both<&Shift>> {
    let pushed_out = shifts.iter().rev().filter(|shift| !shift.lost.is_empty());
    let arrivals: HashMap<_, _> =
        pushed_out.flat_map(|to| to.gained.iter().map(move |clue| (clue, to))).collect();
    let departures = shifts.iter().flat_map(|from| from.lost.iter().map(move |clue| (clue, from)));
    departures.filter_map(move |(clue, from)| Some([from, arrivals.get(clue)?]))
}

/// The positions between which a name has passed, to take the place of another.
pub fn first_takeover(shifts: &[Shift]) -> Option<Both<usize>> {
    takeovers(shifts).next().map(|pair| pair.map(|shift| shift.position))
}

/// The same, if the names go round. Two renames may well share a word, but they do not trade.
pub fn first_trade(shifts: &[Shift]) -> Option<Both<usize>> {
    let passes: Vec<_> = takeovers(shifts).map(|pair| pair.map(|shift| shift.position)).collect();
    let [givers, takers]: Both<BTreeSet<_>> =
        [0, 1].map(|end| passes.iter().map(|pass| pass[end]).collect());
    passes.into_iter().find(|[from, to]| takers.contains(from) && givers.contains(to))
}
