//! The state of one attempt to deserialize a type from made-up input: the input for each
//! deserializer call, and the errors that can end the attempt.

use std::fmt::{self, Display};
use std::rc::Rc;

use super::protocol::{Int, NodeId};

pub type TypeIndex = usize;

/// The answers to give to a type's deserializer calls, in order, such as a variant index or a
/// length. [`ChoiceKind`] says what each number means. Once the answers run out, each call gets
/// zero, and each member its smallest known value.
pub type Script = Rc<[i128]>;

/// A deserializer call that has several possible answers, such as which variant to read, with the
/// answer that it was given.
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
    /// A string. A [`ChoicePoint::choice`] of zero or more is its length. A negative one selects
    /// the sample at index `!choice` of [`super::candidates::TEXTS`].
    Text,
    Length,
    Variant,
    /// A number below this one, which a type with no `Deserialize` asks for in `Make`.
    OneOf(usize),
    /// A field or element of the given type. [`ChoicePoint::choice`] is an index into the values
    /// that this type is known to accept.
    Member(TypeIndex),
}

/// The reason that an attempt to deserialize a made-up value failed. This is the error type of the
/// probe's deserializer and serializer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BuildError {
    /// The type's own code returned this error, or panicked.
    Refused(String),
    /// The chosen index is not a variant of the enum.
    NoSuchVariant,
    /// The value needs a field or element of a type for which the probe has not found an accepted
    /// value yet.
    Blocked,
    /// A type has no single wire format that a contract could describe. The reason is recorded in
    /// the graph, in `Node::fault`.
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

/// The progress of deserializing one value from made-up input. Frames form a stack, with a new one
/// for each field or element that is being deserialized.
pub struct Frame {
    pub ty: TypeIndex,
    pub script: Script,
    pub points: Vec<ChoicePoint>,
    /// How many structs and enums have been entered for this value, not counting those of its
    /// members. It is used to stop endless recursion.
    pub containers: usize,
    /// Whether the members must have exactly the values in `script`. If not, the `Tracer::steering`
    /// callback may choose other values for them.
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
    /// How many values the deserializer has made up so far in this attempt, as a measure of the
    /// result's size.
    pub size: usize,
    /// The graph node of the last tuple or struct that the type under test read with a hand-written
    /// visitor. Those read by its members do not count.
    pub hand_written_row: Option<NodeId>,
    /// The graph node of the derived struct under test, if deserializing it stopped at a field for
    /// whose type no accepted value is known yet.
    pub blocked_struct: Option<NodeId>,
    /// A struct's graph node and a field index. If set, that struct is deserialized from a map with
    /// only that field, to learn the field's type when an earlier field cannot be built.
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
