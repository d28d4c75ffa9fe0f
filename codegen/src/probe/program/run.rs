//! The state of one attempt to build a value: the choices that steer it, and the ways in which it
//! can fail.

use std::fmt::{self, Display};
use std::rc::Rc;

use super::protocol::{Int, NodeId};

pub type TypeIndex = usize;

/// The choice to make at each choice point, in the order in which a type meets them. Past the end
/// of the script, the feed chooses zero or a member's smallest value.
pub type Script = Rc<[i128]>;

/// A deserializer call that the feed can answer in several ways, with the answer that it chose.
#[derive(Clone, Copy)]
pub struct ChoicePoint {
    pub node: NodeId,
    pub kind: ChoiceKind,
    pub choice: i128,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChoiceKind {
    /// A `bool`, a float or a `char`, for which the probe tries only two values.
    Either,
    Option,
    Int(Int),
    /// A string. The choice is its length, or if negative the bitwise complement of an index into
    /// [`super::candidates::TEXTS`].
    Text,
    Length,
    Variant,
    /// A member of this type. The choice is an index into the type's known values.
    Member(TypeIndex),
}

/// The reason that a run built no value. It is the error type of the probe's deserializer and
/// serializer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BuildError {
    /// The type's own code returned this error, or panicked.
    Refused(String),
    /// The chosen index is not a variant of the enum.
    NoSuchVariant,
    /// No value is known, so far, for the type of some member.
    Blocked,
    /// A node cannot have a fixed shape. The reason is that node's `fault` in the graph.
    Faulty,
}

impl Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(why) => f.write_str(why),
            other => write!(f, "{other:?}"),
        }
    }
}

impl std::error::Error for BuildError {}

impl serde::de::Error for BuildError {
    fn custom<T: Display>(why: T) -> Self {
        Self::Refused(why.to_string())
    }
}

impl serde::ser::Error for BuildError {
    fn custom<T: Display>(why: T) -> Self {
        Self::Refused(why.to_string())
    }
}

/// The progress of building one type's value. Each member that is being built has a frame of its
/// own.
pub struct Frame {
    pub ty: TypeIndex,
    pub script: Script,
    pub points: Vec<ChoicePoint>,
    /// How many structs and enums this frame has entered, counted to stop endless recursion.
    pub containers: usize,
    /// Whether the members must have exactly the values in `script`, with no steering.
    pub is_exact: bool,
}

impl Frame {
    pub fn new(ty: TypeIndex, script: Script, is_exact: bool) -> Self {
        Self { ty, script, points: Vec::new(), containers: 0, is_exact }
    }

    pub fn next_choice(&self) -> Option<i128> {
        self.script.get(self.points.len()).copied()
    }
}

#[derive(Default)]
pub struct Run {
    /// The values that are being built, outermost first.
    pub frames: Vec<Frame>,
    /// How many values the run has made up so far.
    pub size: usize,
    /// The last tuple or struct that the outermost type read with a hand-written visitor.
    pub hand_written_row: Option<NodeId>,
    /// The derived struct of the outermost type, if the run stopped at a field whose type has no
    /// known value.
    pub blocked_struct: Option<NodeId>,
    /// If set, the struct at this node is offered only the field with this index, as a map entry.
    pub only_field: Option<(NodeId, usize)>,
}

impl Run {
    pub fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a run starts with a frame")
    }

    pub fn choose(&mut self, node: NodeId, kind: ChoiceKind) -> i128 {
        self.size += 1;
        let frame = self.frame();
        let choice = frame.next_choice().unwrap_or(0);
        frame.points.push(ChoicePoint { node, kind, choice });
        choice
    }
}
