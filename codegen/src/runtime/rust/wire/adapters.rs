//! Adapters, which say how to encode a value when its Rust type alone does not.
//!
//! Adapters nest as shapes do. For example, `Maybe(Each(Le))` handles an `option<list<u32le>>`.

/// The adapter that uses the value's own `Decode` or `Encode` implementation.
#[derive(Clone, Copy, Debug)]
pub struct Plain;

/// The adapter for a fixed-width little-endian integer.
#[derive(Clone, Copy, Debug)]
pub struct Le;

/// The adapter for a fixed-width big-endian integer.
#[derive(Clone, Copy, Debug)]
pub struct Be;

/// The adapter for an `Option`, whose content uses the adapter `P`.
#[derive(Clone, Copy, Debug)]
pub struct Maybe<P>(pub P);

/// The adapter for a `Result`, whose `Ok` content uses the adapter `P` and whose `Err` content uses
/// `Q`.
#[derive(Clone, Copy, Debug)]
pub struct Either<P, Q>(pub P, pub Q);

/// The adapter for an array, whose entries use the adapter `P`.
#[derive(Clone, Copy, Debug)]
pub struct Array<P>(pub P);

/// The adapter for a list, set or map, whose entries use the adapter `P`. For a map, `P` is a
/// [`Keyed`].
#[derive(Clone, Copy, Debug)]
pub struct Each<P>(pub P);

/// The adapter for a map entry, whose key uses the adapter `P` and whose value uses `Q`.
#[derive(Clone, Copy, Debug)]
pub struct Keyed<P, Q>(pub P, pub Q);

/// The adapter for an entry of a set that Rust stores as a map with `()` values. Unlike [`Keyed`],
/// it does not add `key` to the path of an error.
#[derive(Clone, Copy, Debug)]
pub struct Sole<P>(pub P);

/// A value paired with the adapter that writes it. The pair implements `Encode`.
#[derive(Debug)]
pub struct With<'v, W, T: ?Sized>(pub W, pub &'v T);
