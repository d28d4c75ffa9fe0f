//! Finding the channel that a command's arguments name: a channel, or a service and a direction.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::outcome::{Outcome, cannot_run};
use crate::contract::{Channel, Checked, Direction, Service};
use crate::diagnostic::{help_suffix, suggest};
use crate::inspect::splitter::Channels;

#[derive(Args)]
pub struct DirectionOption {
    /// For a service: the side that the frames go to
    #[arg(long, value_name = "SIDE", value_parser = direction_parser())]
    pub to: Option<Direction>,
}

fn direction_parser() -> impl TypedValueParser<Value = Direction> {
    let direction = |side: String| Direction::to_side(&side).ok_or("unknown side");
    PossibleValuesParser::new(["client", "server"]).try_map(direction)
}

/// The frames that a name and the `--to` flag stand for.
#[derive(Clone, Copy)]
pub enum FrameSource<'c> {
    Channel(&'c Channel),
    /// A service, with no direction given.
    Service(&'c Service),
}

impl<'c> FrameSource<'c> {
    /// `name` is that of a channel, a service, or one of a service's two channels.
    pub fn find(contract: &'c Checked, name: &str, to: Option<Direction>) -> Outcome<Self> {
        if let Some(service) = contract.services.iter().find(|it| it.item.name == name) {
            return Ok(to.map_or(Self::Service(service), |to| Self::Channel(&service.channels[to])));
        }
        match contract.all_channels().find(|channel| channel.item.name == name) {
            Some(channel) if to.is_none() => Ok(Self::Channel(channel)),
            Some(_) => {
                Err(cannot_run(format_args!("`--to` is for a service, and `{name}` is a channel")))
            }
            None => {
                let channels = contract.channels.iter().map(|channel| &channel.item);
                let items = channels.chain(contract.services.iter().map(|service| &service.item));
                let help = match contract.has_frames() {
                    true => suggest(name, items.map(|item| &*item.name)),
                    false => Some(NO_FRAMES.into()),
                };
                let help = help_suffix(help);
                let noun =
                    if contract.services.is_empty() { "channel" } else { "channel or service" };
                Err(cannot_run(format_args!("unknown {noun} `{name}`{help}")))
            }
        }
    }

    /// The direction of the frames in a stream that does not say. A channel that is not a service's
    /// counts as going to the client.
    pub fn direction(self, contract: &Checked) -> Direction {
        let Self::Channel(channel) = self else { return Direction::ToClient };
        contract.service_of(channel).map_or(Direction::ToClient, |(_, to)| to)
    }

    /// The channel on which to read each direction of a stream.
    pub fn channels(self, contract: &Checked) -> Channels<'c> {
        let only = match self {
            Self::Channel(channel) => contract.service_of(channel).map(|(_, to)| to),
            Self::Service(_) => None,
        };
        Channels::from_fn(|to| only.is_none_or(|only| only == to).then(|| self.or_to(to)))
    }

    /// The channel. For a service with no direction, it is the one that goes `to` that side.
    pub fn or_to(self, to: Direction) -> &'c Channel {
        match self {
            Self::Channel(channel) => channel,
            Self::Service(service) => &service.channels[to],
        }
    }
}

/// Finds the service called `name`.
pub fn find_service<'c>(contract: &'c Checked, name: &str) -> Outcome<&'c Service> {
    match FrameSource::find(contract, name, None)? {
        FrameSource::Service(service) => Ok(service),
        FrameSource::Channel(_) => {
            Err(cannot_run(format_args!("`{name}` is a channel, and not a service")))
        }
    }
}

pub const NO_FRAMES: &str = "the contract has no `channels` or `services`";
