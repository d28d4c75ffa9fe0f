//! The adapter types for older shapes and user types, shared by the heap and no-alloc runtimes.

use core::marker::PhantomData;

/// The adapter for an integer that an older format encodes as the narrower type `Old`.
#[derive(Clone, Copy, Debug)]
pub struct Narrow<Old, P>(pub P, PhantomData<Old>);

impl<Old, P> Narrow<Old, P> {
    /// Creates the adapter. `adapter` reads and writes the `Old` value.
    pub const fn by(adapter: P) -> Self {
        Self(adapter, PhantomData)
    }
}

/// The adapter for an optional field that an older format encodes as just its content, with no
/// option tag.
#[derive(Clone, Copy, Debug)]
pub struct Present<P>(pub P);

/// The adapter for a string, list, set or map that an older format limits to a length of `N`,
/// though its Rust type allows more.
#[derive(Clone, Copy, Debug)]
pub struct AtMost<const N: usize, P>(pub P);

/// The adapter for a user's string type, which implements `From<&str>` and `AsRef<str>`.
#[derive(Clone, Copy, Debug)]
pub struct Text;

/// The adapter for a user's type that the [`Bridge`] `B` converts to and from its shape's usual
/// type. `P` is the adapter for that usual type.
#[derive(Clone, Copy, Debug)]
pub struct Across<B, P>(pub B, pub P);

/// Converts between a user's type and the Rust type that its shape would normally have.
pub trait Bridge: Copy + 'static {
    /// The user's type.
    type Own: 'static;
    /// The Rust type that the shape would normally have, which is what gets encoded.
    type Wire<'a>;

    /// Converts a decoded value to the user's type. Returns `None` if that type cannot represent
    /// the value.
    fn from_wire(wire: Self::Wire<'_>) -> Option<Self::Own>;

    /// Converts the user's value to the value that is encoded.
    fn to_wire(own: &Self::Own) -> Self::Wire<'_>;
}
