//! The steps of a way down to a value whose Rust type does not tell its bytes.

/// Reads an owned value, or writes any, as its type does.
#[derive(Clone, Copy, Debug)]
pub struct Plain;

/// A little-endian integer.
#[derive(Clone, Copy, Debug)]
pub struct Le;

/// A big-endian integer.
#[derive(Clone, Copy, Debug)]
pub struct Be;

/// An option.
#[derive(Clone, Copy, Debug)]
pub struct Maybe<P>(pub P);

/// A result.
#[derive(Clone, Copy, Debug)]
pub struct Either<P, Q>(pub P, pub Q);

/// The entries of an array.
#[derive(Clone, Copy, Debug)]
pub struct Array<P>(pub P);

/// The entries of a list or set, or with [`Keyed`] those of a map.
#[derive(Clone, Copy, Debug)]
pub struct Each<P>(pub P);

/// An entry of a map: a key, and then its value.
#[derive(Clone, Copy, Debug)]
pub struct Keyed<P, Q>(pub P, pub Q);

/// An entry of a set that Rust holds as a map to `()`. Unlike a key, it adds nothing to a path.
#[derive(Clone, Copy, Debug)]
pub struct Sole<P>(pub P);

/// A value, with the way to write it.
#[derive(Debug)]
pub struct With<'v, W, T: ?Sized>(pub W, pub &'v T);
