//! The types of the adapters, which say how to encode a value when its Rust type alone does not.
//! The `adapters` module implements reading and writing through them.
//!
//! Adapters can be nested. For example, `Maybe(Each(Le))` reads and writes an
//! `option<list<u32le>>`.

/// Reads and writes a value with its own `Decode` or `Encode` implementation.
#[derive(Clone, Copy, Debug)]
pub struct Plain;

/// Reads and writes an integer as fixed-width little-endian bytes, not as a varint.
#[derive(Clone, Copy, Debug)]
pub struct Le;

/// Reads and writes an integer as fixed-width big-endian bytes, not as a varint.
#[derive(Clone, Copy, Debug)]
pub struct Be;

/// Reads and writes an `Option`, using `P` for its content. For example, `Maybe(Le)` handles an
/// `option<u32le>`.
#[derive(Clone, Copy, Debug)]
pub struct Maybe<P>(pub P);

/// Reads and writes a `Result`, using `P` for the `Ok` value and `Q` for the `Err` value.
#[derive(Clone, Copy, Debug)]
pub struct Either<P, Q>(pub P, pub Q);

/// Reads and writes an array, using `P` for each entry.
#[derive(Clone, Copy, Debug)]
pub struct Array<P>(pub P);

/// Reads and writes a list, set or map, using `P` for each entry. For a map, `P` is a [`Keyed`].
#[derive(Clone, Copy, Debug)]
pub struct Each<P>(pub P);

/// Reads and writes one map entry, using `P` for the key and `Q` for the value.
#[derive(Clone, Copy, Debug)]
pub struct Keyed<P, Q>(pub P, pub Q);

/// Handles one entry of a set that is stored as a map with `()` values, using `P` for the key.
/// Unlike [`Keyed`], it does not add a `key` segment to the path of an error.
#[derive(Clone, Copy, Debug)]
pub struct Sole<P>(pub P);

/// Pairs a value with the `EntryWriter` `W`. The pair implements `Encode`, by having `W` write the
/// value.
#[derive(Debug)]
pub struct With<'v, W, T: ?Sized>(pub W, pub &'v T);
