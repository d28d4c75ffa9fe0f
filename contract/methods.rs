//! Methods of Manifold's types that the contract cannot state.

use super::types::{BindingValueKind, BlockBox, BlockPos, Schedule, Side};

impl BlockBox {
    /// Returns the same blocks, with the lower coordinate of each axis in `min` and the higher one
    /// in `max`.
    #[must_use]
    pub fn normalized(self) -> Self {
        let Self { min: a, max: b } = self;
        Self {
            min: BlockPos { x: a.x.min(b.x), y: a.y.min(b.y), z: a.z.min(b.z) },
            max: BlockPos { x: a.x.max(b.x), y: a.y.max(b.y), z: a.z.max(b.z) },
        }
    }
}

impl Schedule {
    /// The side that runs the systems of this schedule: the server or the client, never both.
    pub const fn side(self) -> Side {
        match self {
            Self::ServerStartup | Self::ServerTick => Side::Server,
            Self::ClientStartup | Self::ClientTick => Side::Client,
        }
    }
}

impl BindingValueKind {
    /// The kind of a list's elements.
    ///
    /// Returns `None` if this is not a `List`, or if its number is the index of no kind. A list of
    /// lists gives `None` too, since one number cannot say what the inner lists hold.
    pub const fn list_inner_kind(self) -> Option<Self> {
        match self {
            Self::List(0) => Some(Self::U16),
            Self::List(1) => Some(Self::U32),
            Self::List(2) => Some(Self::F32),
            Self::List(3) => Some(Self::Bool),
            Self::List(4) => Some(Self::String),
            Self::List(5) => Some(Self::SlotContentsBytes),
            Self::List(7) => Some(Self::Record),
            _ => None,
        }
    }
}

#[cfg(feature = "views")]
impl<'a> super::views::LayoutTransform<'a> {
    /// A view with these fields. The type is `#[non_exhaustive]`, so it has no struct literal.
    pub fn new(target: super::views::HookTarget<'a>, op: super::views::LayoutOp) -> Self {
        Self { target, op }
    }
}
