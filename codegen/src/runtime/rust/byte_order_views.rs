//! `View` implementations for `LittleEndian` and `BigEndian` integers, which are their own views.

use super::byte_order::{BigEndian, LittleEndian};
use super::wire::{Decode, Encode};

own_view!(super, LittleEndian<T>, T where Self: Decode + Encode);
own_view!(super, BigEndian<T>, T where Self: Decode + Encode);
