//! What the backends of scripting languages have in common, with nothing of any one's syntax.
//!
//! Such a language has no types to find a codec by, so its backend writes a function for each type
//! and collection. Those follow a [`Step`], and count what they build by its [`Footprints`].

mod footprints;
mod functions;
mod package;
mod step;
mod text;

pub use self::footprints::{Costs, Footprints};
pub use self::functions::{Functions, Job};
pub use self::package::{PAYLOAD_CONSTANTS, Package, notes, payload_constants};
pub use self::step::{Count, Keyed, Kind, Step};
pub use self::text::{Imports, Layout, Path, bound, quoted};
