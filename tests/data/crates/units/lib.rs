//! Another crate, whose types the zoo holds.

use serde::{Deserialize, Serialize};

pub const DIGITS: usize = 3;

/// A length.
#[derive(Serialize, Deserialize)]
pub struct Metres(pub f32);

pub type Count = u16;
