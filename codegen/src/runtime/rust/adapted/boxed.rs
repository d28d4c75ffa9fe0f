//! Reading and writing values that the contract's `box` option stores in a `Box`.

use alloc::boxed::Box;
use core::ops::Deref;

#[cfg(any(test, feature = "views"))]
use super::borrowed::Arena;
use super::wire::adapters::EntryWriter;
use super::wire::entries::EntryReader;
use super::wire::{Error, Format, Reader, Sink};

/// Reads and writes a `Box`, using `P` for its content.
#[derive(Clone, Copy, Debug)]
pub struct Boxed<P>(pub P);

/// Reads a boxed value in borrowed form (a view): reads the content with `P`, stores it in the
/// arena `A`, and returns a reference to it.
#[derive(Clone, Copy, Debug)]
pub struct BoxedIn<A, P>(pub A, pub P);

impl<'a, T, P: EntryReader<'a, T>> EntryReader<'a, Box<T>> for Boxed<P> {
    #[inline]
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<Box<T>, Error> {
        r.charge(1, size_of::<T>())?;
        self.0.read(r).map(Box::new)
    }
}

#[cfg(any(test, feature = "views"))]
impl<'a, T: Copy, P: EntryReader<'a, T>> EntryReader<'a, &'a T> for BoxedIn<&'a Arena, P> {
    #[inline]
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<&'a T, Error> {
        let slot = &mut r.room_for(1, self.0)?[0];
        self.1.read(r).map(|value| &*slot.write(value))
    }
}

impl<T: Deref, W: EntryWriter<T::Target>> EntryWriter<T> for Boxed<W> {
    #[inline]
    fn write<S: Sink>(self, value: &T, out: S) -> S {
        self.0.write(value, out)
    }
}
