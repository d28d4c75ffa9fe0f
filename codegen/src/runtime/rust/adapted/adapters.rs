//! The steps themselves, which both runtimes have.

use core::marker::PhantomData;

/// An integer that the wire has as the narrower `Old`.
#[derive(Clone, Copy, Debug)]
pub struct Narrow<Old, P>(pub P, PhantomData<Old>);

impl<Old, P> Narrow<Old, P> {
    /// With the way to an `Old`.
    pub const fn by(way: P) -> Self {
        Self(way, PhantomData)
    }
}

/// An option of which the wire has just the content.
#[derive(Clone, Copy, Debug)]
pub struct Present<P>(pub P);

/// A string, list, set or map that the wire holds to a bound which its Rust type lacks.
#[derive(Clone, Copy, Debug)]
pub struct AtMost<const N: usize, P>(pub P);

/// A string of the user's own type, which is made from a `&str` and lends one.
#[derive(Clone, Copy, Debug)]
pub struct Text;

/// Any other type of the user's own, with the way to what the wire has for it.
#[derive(Clone, Copy, Debug)]
pub struct Across<B, P>(pub B, pub P);

/// The conversions between a type of the user's own and that of its shape.
pub trait Bridge: Copy + 'static {
    /// The user's type.
    type Own: 'static;
    /// The shape's.
    type Wire<'a>;

    /// There is none if the user's type has no such value.
    fn from_wire(wire: Self::Wire<'_>) -> Option<Self::Own>;

    /// What is written for `own`.
    fn to_wire(own: &Self::Own) -> Self::Wire<'_>;
}
