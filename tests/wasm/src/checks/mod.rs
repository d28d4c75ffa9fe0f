//! The checks that the host runs on a mod in wasmtime.

mod exchange;
mod garbage;
mod pointer_width;

use anyhow::Result;
use manifold_contract::Encode;
use manifold_contract::types::{Align, KeyId, Node, UiFieldSchema};

pub use self::exchange::CHECKS as EXCHANGE;
pub use self::garbage::CHECKS as GARBAGE;
pub use self::pointer_width::CHECKS as POINTER_WIDTH;
use crate::host::Instance;

/// A check on a running mod. It fails by returning an error or by panicking.
pub type Check = fn(&mut Instance) -> Result<()>;

/// Lengths that a decoder must refuse. `(1 << 32) + 1` would pass as 1 if it were truncated to 32
/// bits.
const HUGE_LENGTHS: [u64; 3] = [4_000_000_000, (1 << 32) + 1, u64::MAX];

/// Returns the start of a `ui-registrations` message whose UI tree nests 100,000 container nodes,
/// far beyond the decoders' depth limit.
fn deep_registrations() -> Vec<u8> {
    let empty_box = Node::v_box(Vec::new(), 0.0, Align::Start).build().to_bytes();
    let tag_and_one_child = [empty_box[0], 1];
    let up_to_tree = (1u8, KeyId(0), UiFieldSchema::default()).to_bytes();
    [up_to_tree, tag_and_one_child.repeat(100_000)].concat()
}
