//! What is asserted about a running mod.

mod exchange;
mod garbage;
mod width;

use anyhow::Result;
use manifold_contract::Encode;
use manifold_contract::types::{Align, KeyId, Node, UiFieldSchema};

pub use self::exchange::CHECKS as EXCHANGE;
pub use self::garbage::CHECKS as GARBAGE;
pub use self::width::CHECKS as WIDTH;
use crate::host::Instance;

/// Fails by an error or by a panic.
pub type Check = fn(&mut Instance) -> Result<()>;

/// The second is 1 when cut to 32 bits.
const HUGE_LENGTHS: [u64; 3] = [4_000_000_000, (1 << 32) + 1, u64::MAX];

/// The start of a `ui-registrations` message whose tree is 100,000 boxes, one inside another.
fn deep_registrations() -> Vec<u8> {
    let empty_box = Node::v_box(Vec::new(), 0.0, Align::Start).build().to_bytes();
    let tag_and_one_child = [empty_box[0], 1];
    let up_to_tree = (1u8, KeyId(0), UiFieldSchema::default()).to_bytes();
    [up_to_tree, tag_and_one_child.repeat(100_000)].concat()
}
