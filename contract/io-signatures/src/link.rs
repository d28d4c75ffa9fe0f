//! Checks that an output of one game entity may be wired to an input of another, such as a button
//! to a door. Each entity must have exactly one output or input of the given name, and the output's
//! type must convert to the input's.

use std::collections::BTreeSet;
use std::fmt;

use manifold_contract::types::{InputHandler, IoSignature, IoType};
use serde::Deserialize;

use crate::signatures::Signatures;
use crate::value::reaches;

/// A connection from an output of one entity to an input of another. Each entity is described by
/// the keys of its components.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    /// The component keys of the entity that fires the output.
    pub from: Vec<String>,
    /// The name of the output that fires.
    pub output: String,
    /// The component keys of the entity that receives the value.
    pub to: Vec<String>,
    /// The name of the input that receives the value.
    pub input: String,
}

/// The output and the input that a valid link connects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ports<'s> {
    /// The type of the value that the output fires.
    pub output: IoType,
    /// The type of the value that the input takes.
    pub input: IoType,
    /// The action that runs when the input receives a value.
    pub handler: &'s InputHandler,
}

/// Whether a port is an output (the sending end of a link) or an input (the receiving end).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// The end of a link that fires a value.
    Output,
    /// The end of a link that receives a value.
    Input,
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Output { "output" } else { "input" })
    }
}

/// A reason why a link is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// None of the entity's components declares the input or output that the link names.
    #[error("the entity has no {direction} `{port}`; it has `{}`", available.join("`, `"))]
    Missing {
        /// Whether the missing port is an output or an input.
        direction: Direction,
        /// The port name that the link asked for.
        port: String,
        /// The names of the ports that the entity does have in this direction.
        available: Vec<String>,
    },
    /// More than one of the entity's components declares the input or output that the link names.
    #[error("{direction} `{port}` is ambiguous: it is declared by `{}`", components.join("` and `"))]
    Ambiguous {
        /// Whether the ambiguous port is an output or an input.
        direction: Direction,
        /// The port name that the link asked for.
        port: String,
        /// The keys of the components that declare a port of this name.
        components: Vec<String>,
    },
    /// The output's value does not convert to the input's type.
    #[error("the output fires {output:?}, which does not convert to the input's {input:?}")]
    Unreachable {
        /// The type that the output fires.
        output: IoType,
        /// The type that the input takes.
        input: IoType,
    },
}

impl LinkError {
    /// Returns which end of the link the error is about. For a type mismatch, that is the input.
    pub fn direction(&self) -> Direction {
        match self {
            Self::Missing { direction, .. } | Self::Ambiguous { direction, .. } => *direction,
            Self::Unreachable { .. } => Direction::Input,
        }
    }
}

impl Signatures {
    /// Checks that each of the link's two ports is declared exactly once, and that the output's
    /// type converts to the input's.
    ///
    /// # Errors
    ///
    /// Returns every problem with the link, at most one for each end.
    pub fn check_link(&self, link: &Link) -> Result<Ports<'_>, Vec<LinkError>> {
        let output = self.port(
            &link.from,
            Direction::Output,
            &link.output,
            |signature| &signature.outputs,
            |port| &port.0,
        );
        let input = self.port(
            &link.to,
            Direction::Input,
            &link.input,
            |signature| &signature.inputs,
            |port| &port.0,
        );
        match (output, input) {
            (Ok(&(_, output)), Ok(&(_, input, ref handler))) if reaches(output, input) => {
                Ok(Ports { output, input, handler })
            }
            (Ok(&(_, output)), Ok(&(_, input, _))) => {
                Err(vec![LinkError::Unreachable { output, input }])
            }
            (output, input) => Err(output.err().into_iter().chain(input.err()).collect()),
        }
    }

    fn port<Port>(
        &self,
        components: &[String],
        direction: Direction,
        port: &str,
        ports: fn(&IoSignature) -> &Vec<Port>,
        name: fn(&Port) -> &String,
    ) -> Result<&Port, LinkError> {
        let distinct: BTreeSet<_> = components.iter().collect();
        let signatures =
            || distinct.iter().filter_map(|component| self.of(component)).chain([Self::user()]);
        let declared = |signature| {
            Some((signature, ports(signature).iter().find(|declared| name(declared) == port)?))
        };
        match signatures().filter_map(declared).collect::<Vec<_>>()[..] {
            [(_, only)] => Ok(only),
            [] => {
                let available = signatures().flat_map(ports).map(name).cloned().collect();
                Err(LinkError::Missing { direction, port: port.into(), available })
            }
            ref several => {
                let components =
                    several.iter().map(|(signature, _)| signature.component.clone()).collect();
                Err(LinkError::Ambiguous { direction, port: port.into(), components })
            }
        }
    }
}
