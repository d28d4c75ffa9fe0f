//! Checking a link from one entity's output to another's input.

use std::collections::BTreeSet;
use std::fmt;

use manifold_contract::types::{InputHandler, IoSignature, IoType};
use serde::Deserialize;

use crate::signatures::Signatures;
use crate::value::reaches;

/// A wire between two entities, each given by the keys of its components.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    /// The components of the entity that fires.
    pub from: Vec<String>,
    /// Its output.
    pub output: String,
    /// The components of the entity that receives.
    pub to: Vec<String>,
    /// Its input.
    pub input: String,
}

/// The two ends of a sound link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ports<'s> {
    /// The type that the output fires.
    pub output: IoType,
    /// The type that the input takes.
    pub input: IoType,
    /// What the input does.
    pub handler: &'s InputHandler,
}

/// An end of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// The end that fires.
    Output,
    /// The end that receives.
    Input,
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Output { "output" } else { "input" })
    }
}

/// What is wrong with a link.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// None of the entity's components has the port.
    #[error("the entity has no {direction} `{port}`; it has `{}`", available.join("`, `"))]
    Missing {
        /// Which end.
        direction: Direction,
        /// The port's name.
        port: String,
        /// The ports that the entity has at that end.
        available: Vec<String>,
    },
    /// Several of the entity's components have the port.
    #[error("{direction} `{port}` is ambiguous: it is declared by `{}`", components.join("` and `"))]
    Ambiguous {
        /// Which end.
        direction: Direction,
        /// The port's name.
        port: String,
        /// The components that declare it.
        components: Vec<String>,
    },
    /// The output's value does not convert to the input's type.
    #[error("the output fires {output:?}, which does not reach the input's {input:?}")]
    Unreachable {
        /// The type that the output fires.
        output: IoType,
        /// The type that the input takes.
        input: IoType,
    },
}

impl LinkError {
    /// The end of the link to look at.
    pub fn direction(&self) -> Direction {
        match self {
            Self::Missing { direction, .. } | Self::Ambiguous { direction, .. } => *direction,
            Self::Unreachable { .. } => Direction::Input,
        }
    }
}

impl Signatures {
    /// Checks that both ports exist, once each, and that the value converts.
    ///
    /// # Errors
    ///
    /// All that is wrong: at most one error for each end.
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
