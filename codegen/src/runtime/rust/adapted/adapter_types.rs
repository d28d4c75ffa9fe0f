//! Adapter types: values that say how to encode a field when its Rust type alone does not. These
//! handle fields whose type was different in an older format of an envelope, and fields that have a
//! user's own Rust type. The heap and no-alloc runtimes share this file.

use core::fmt::Display;
use core::marker::PhantomData;

/// Reads and writes an integer that an older format of an envelope encodes as the narrower type
/// `Old`. `P` reads and writes the `Old` value.
#[derive(Clone, Copy, Debug)]
pub struct Narrow<Old, P>(pub P, PhantomData<Old>);

impl<Old, P> Narrow<Old, P> {
    /// Creates a `Narrow` that uses `adapter` to read and write the narrower integer type `Old`.
    pub const fn by(adapter: P) -> Self {
        Self(adapter, PhantomData)
    }
}

/// Reads and writes an optional field that was required in an older format of an envelope, and so
/// has no option tag there. `P` reads and writes the option's content.
#[derive(Clone, Copy, Debug)]
pub struct Present<P>(pub P);

/// Reads and writes a string, list, set or map with `P`, and checks that its length is at most `N`.
/// Used where an older format of an envelope allows a smaller length than the field's Rust type
/// does.
#[derive(Clone, Copy, Debug)]
pub struct AtMost<const N: usize, P>(pub P);

/// Reads and writes a user's own string type, through its `From<&str>` and `AsRef<str>`
/// implementations.
#[derive(Clone, Copy, Debug)]
pub struct Text;

/// Reads and writes a user's own type in place of a generated one. The [`Bridge`] `B` converts
/// between the two types, and `P` reads and writes the generated one.
#[derive(Clone, Copy, Debug)]
pub struct Across<B, P>(pub B, pub P);

/// Converts between a user's own Rust type and the generated type that it replaces.
pub trait Bridge: Copy + 'static {
    /// The user's own Rust type, which replaces the generated type `Wire`.
    type Own: 'static;
    /// The type that is actually encoded: the one that the generator would use if the user had not
    /// replaced it with `Own`.
    type Wire<'a>;

    /// Converts a decoded value to the user's type. Returns `None` if that type cannot represent
    /// the value, after passing the conversion's error to `report` if there is one to show.
    fn from_wire(wire: Self::Wire<'_>, report: impl FnOnce(&dyn Display)) -> Option<Self::Own>;

    /// Converts the user's value to the value that is encoded.
    fn to_wire(own: &Self::Own) -> Self::Wire<'_>;
}
