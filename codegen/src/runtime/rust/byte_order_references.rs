//! Implements `Refers` for `LittleEndian` and `BigEndian` integers, which hold no key of a data
//! registry.

use super::byte_order::{BigEndian, LittleEndian};
use super::data::Refers;

impl<T> Refers for LittleEndian<T> {}

impl<T> Refers for BigEndian<T> {}
