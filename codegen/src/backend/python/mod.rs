//! The Python backend: [`lower`] makes a plan or finds faults, and [`emit`] writes the package.

mod emit;
mod lower;
mod names;

pub use self::emit::emit;
pub use self::lower::lower;
