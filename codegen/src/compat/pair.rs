//! Something of the old contract, with its counterpart in the new one.

use std::ops::{Index, IndexMut, Range};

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

impl<'a, T> Pair<&'a [T]> {
    /// The range of each slice that is left without the items that are alike at the start and end.
    pub fn differing(self, mut are_alike: impl FnMut(Pair<&'a T>) -> bool) -> Pair<Range<usize>> {
        let start = self.zip().take_while(|pair| are_alike(*pair)).count();
        let from_the_end = self.map(|items| items[start..].iter().rev()).zip();
        let end = from_the_end.take_while(|pair| are_alike(*pair)).count();
        self.map(|items| start..items.len() - end)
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
