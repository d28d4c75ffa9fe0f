//! The inspector's own input and output. Its codec is in `value`.

pub mod explain;
pub mod pasted_hex;
pub mod vectors;
