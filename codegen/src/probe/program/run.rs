//! One attempt to build a value: the choices that steer it, and how it ends.

use std::fmt::{self, Display};
use std::rc::Rc;

use super::report::{Int, NodeId};

pub type UnitId = usize;

/// A choice for each point, in the order in which a type meets them. Those left out are the least.
pub type Script = Rc<[i128]>;

/// A place where the feed can answer in several ways.
#[derive(Clone, Copy)]
pub struct Point {
    pub node: NodeId,
    pub kind: PointKind,
    pub choice: i128,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PointKind {
    /// A `bool`, a float or a `char`, for which two values are enough.
    Either,
    Option,
    Int(Int),
    /// A length, or if negative one of [`super::candidates::TEXTS`].
    Text,
    Length,
    Variant,
    /// One of the known values of a member's type.
    Member(UnitId),
}

/// Why no value was built.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The type's own code said no.
    Refused(String),
    /// The index is none of the enum's.
    NoSuchVariant,
    /// No value of a member's type is known, or not yet.
    Blocked,
    /// The graph has the reason.
    Faulty,
}

impl Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(why) => f.write_str(why),
            other => write!(f, "{other:?}"),
        }
    }
}

impl std::error::Error for Stop {}

impl serde::de::Error for Stop {
    fn custom<T: Display>(why: T) -> Self {
        Self::Refused(why.to_string())
    }
}

impl serde::ser::Error for Stop {
    fn custom<T: Display>(why: T) -> Self {
        Self::Refused(why.to_string())
    }
}

/// The building of one type's value, apart from its members.
pub struct Frame {
    pub unit: UnitId,
    pub script: Script,
    pub points: Vec<Point>,
    /// How many structs and enums it has entered, which a recursive type might do for ever.
    pub containers: usize,
    /// Whether its members must be exactly those of the script.
    pub is_exact: bool,
}

impl Frame {
    pub fn new(unit: UnitId, script: Script, is_exact: bool) -> Self {
        Self { unit, script, points: Vec::new(), containers: 0, is_exact }
    }

    pub fn next_choice(&self) -> Option<i128> {
        self.script.get(self.points.len()).copied()
    }
}

#[derive(Default)]
pub struct Run {
    /// The outermost first.
    pub frames: Vec<Frame>,
    /// How many values it has made up.
    pub size: usize,
    /// The last row of the outermost type that a hand-written visitor read.
    pub hand_written_row: Option<NodeId>,
    /// A struct of the outermost type, if it was left at a field that has no value.
    pub blocked_struct: Option<NodeId>,
    /// Has this struct read just the field at this position, by name.
    pub only_field: Option<(NodeId, usize)>,
}

impl Run {
    pub fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a run starts with a frame")
    }

    pub fn choose(&mut self, node: NodeId, kind: PointKind) -> i128 {
        self.size += 1;
        let frame = self.frame();
        let choice = frame.next_choice().unwrap_or(0);
        frame.points.push(Point { node, kind, choice });
        choice
    }
}
