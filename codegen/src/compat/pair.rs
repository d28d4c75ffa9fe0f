//! Something of the old contract, with its counterpart in the new one.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pair<T> {
    pub old: T,
    pub new: T,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Old,
    New,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Old, Self::New];

    pub fn other(self) -> Self {
        match self {
            Self::Old => Self::New,
            Self::New => Self::Old,
        }
    }
}

impl<T> Pair<T> {
    pub fn from_fn(mut of_side: impl FnMut(Side) -> T) -> Self {
        Self { old: of_side(Side::Old), new: of_side(Side::New) }
    }

    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Pair<U> {
        Pair { old: convert(self.old), new: convert(self.new) }
    }

    pub fn as_ref(&self) -> Pair<&T> {
        Pair { old: &self.old, new: &self.new }
    }

    pub fn differs(&self) -> bool
    where
        T: PartialEq,
    {
        self.old != self.new
    }
}

impl<T> Pair<Option<T>> {
    /// The pair, if both sides have a value.
    pub fn both(self) -> Option<Pair<T>> {
        Some(Pair { old: self.old?, new: self.new? })
    }
}

/// An item of a list, as the two contracts have it.
#[derive(Clone, Copy)]
pub enum Match<T> {
    Both(Pair<T>),
    Removed(T),
    Added(T),
}

impl<'a, T> Pair<&'a [T]> {
    /// Pairs the items that have the same `name`, and then the others that have the same `number`.
    /// The old items come first, in order.
    pub fn match_up<N: Eq + Hash>(
        self,
        name: impl Fn(&'a T) -> N,
        number: impl Fn(usize, &T) -> Option<i128>,
    ) -> Vec<Match<&'a T>> {
        let names: HashMap<_, _> = self.new.iter().map(&name).zip(0..).collect();
        let mut free: Vec<_> = self.new.iter().map(Some).collect();
        let by_name: Vec<_> =
            self.old.iter().map(|old| free[*names.get(&name(old))?].take()).collect();
        let numbers: HashMap<_, _> =
            (0..free.len()).filter_map(|at| Some((number(at, free[at]?)?, at))).collect();
        let mut matches = Vec::new();
        for (at, old) in self.old.iter().enumerate() {
            let new = by_name[at].or_else(|| free[*numbers.get(&number(at, old)?)?].take());
            matches.push(new.map_or(Match::Removed(old), |new| Match::Both(Pair { old, new })));
        }
        matches.extend(free.into_iter().flatten().map(Match::Added));
        matches
    }
}

impl<T> Match<T> {
    pub fn both(self) -> Option<Pair<T>> {
        if let Self::Both(pair) = self { Some(pair) } else { None }
    }
}

impl<T: IntoIterator> Pair<T> {
    /// What the sides have at each position, as far as both go.
    pub fn zip(self) -> impl Iterator<Item = Pair<T::Item>> {
        self.old.into_iter().zip(self.new).map(|(old, new)| Pair { old, new })
    }
}

impl<T> Index<Side> for Pair<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Old => &self.old,
            Side::New => &self.new,
        }
    }
}

impl<T> IndexMut<Side> for Pair<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Old => &mut self.old,
            Side::New => &mut self.new,
        }
    }
}
