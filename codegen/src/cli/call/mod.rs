//! The `call` command, which makes one call to a device, sends or follows a topic, or lists them.

mod follower;
mod listing;

use std::io::ErrorKind;
use std::path::Path;
use std::time::{Duration, Instant};

use clap::Args;

use self::follower::Follower;
use self::listing::listing;
use super::frame_source::find_service;
use super::inspect::run_on_deep_stack;
use super::outcome::{Outcome, cannot_run, finding, note, output, output_with};
use super::port::NamedPort;
use super::port_options::PortOptions;
use crate::contract::{Checked, Direction, Service, ServiceMember};
use crate::device::calls::{Connection, DEFAULT_TIMEOUT, Request, Requests, WaitError};
use crate::diagnostic::{Report, help_suffix, one_line, suggest};
use crate::inspect::control_codes::write_json_line;
use crate::load::Loaded;
use crate::source::Source;

#[derive(Args)]
pub struct Options {
    /// The name of the service
    service: String,
    /// The call to make, or the topic to send or follow
    #[arg(requires = "port")]
    name: Option<String>,
    /// The request, or the topic's message. It may be left out if it is `unit`
    #[arg(allow_negative_numbers = true)]
    json: Option<String>,
    #[command(flatten)]
    port: PortOptions,
    /// How long to wait for the reply [default: 5], or to follow a topic [default: until Ctrl-C]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    duration.filter(|it| !it.is_zero()).ok_or("expected a number of seconds above 0")
}

pub fn run(path: &Path, options: &Options) -> Outcome {
    let loaded = Loaded::without_wit(path)?;
    let contract = &*loaded.checked;
    let service = find_service(contract, &options.service)?;
    loaded.check_samples()?;
    let Some((name, port)) = options.name.as_ref().zip(options.port.named()?) else {
        return run_on_deep_stack(|| output(listing(contract, service)));
    };
    let member =
        service.calls_and_topics().find(|member| member.item.name == *name).ok_or_else(|| {
            let help = suggest(name, service.members().map(|item| &*item.name));
            let help = help_suffix(help);
            cannot_run(format_args!("unknown call or topic `{}`{help}", one_line(name)))
        })?;
    port.check_framing(&service.channels.to_server)?;
    if let Some(why) = &member.item.deprecated {
        note(format_args!("warning: `{name}` is deprecated: {}", one_line(why)));
    }
    let call = Call { contract, service, member, port, options };
    run_on_deep_stack(|| match call.member.topic_direction() {
        Some(Direction::ToClient) => call.follow(),
        _ => call.send(),
    })
}

struct Call<'c> {
    contract: &'c Checked,
    service: &'c Service,
    member: ServiceMember<'c>,
    port: NamedPort,
    options: &'c Options,
}

impl<'c> Call<'c> {
    /// Sends a call's request and prints its response, or sends a topic to the server.
    fn send(mut self) -> Outcome {
        let request = self.request()?;
        let mut connection =
            Connection::new(self.port.open_for_a_call()?, self.contract, self.service);
        let timeout = self.options.timeout.unwrap_or(DEFAULT_TIMEOUT);
        let deadline = Instant::now().checked_add(timeout);
        connection.port.send(&request.bytes, deadline).map_err(|error| match error.kind() {
            ErrorKind::TimedOut => finding(format_args!("timed out: {error}")),
            _ => self.port.failure(error),
        })?;
        if self.member.topic_direction().is_some() {
            return Ok(());
        }
        let mut hint = String::new();
        let replied = connection.wait_for(deadline, |found| {
            match found.frame.error() {
                Some(fault) if request.may_be_answered_by(&found.frame) => {
                    hint = format!("; a frame with its sequence number arrived: {fault}");
                }
                Some(fault) if hint.is_empty() => hint = format!("; a bad frame came: {fault}"),
                _ => {}
            }
            let printed = |response| output_with(|out| write_json_line(out, response));
            Some(request.reply_in(found)?.map_err(finding).and_then(printed))
        });
        replied.map_err(|error| match error {
            WaitError::TimedOut => {
                let seconds = timeout.as_secs_f64();
                finding(format_args!(
                    "timed out: no reply to `{}` within {seconds} s{hint}",
                    request.name
                ))
            }
            _ => self.port.failure(error),
        })?
    }

    /// Encodes the request, before the port is opened.
    fn request(&self) -> Outcome<Request<'c>> {
        let name = &*self.member.item.name;
        let mut requests =
            Requests::new(self.contract, self.service, self.port.address.has_packets());
        let is_empty = self.member.to_server().is_some_and(|it| self.contract.is_empty_message(it));
        let Some(text) = self.options.json.as_deref().or(is_empty.then_some("null")) else {
            let example = requests.codec.example_json(name).map(|it| format!(", such as '{it}'"));
            let role = self.member.role(Direction::ToServer);
            return Err(cannot_run(format_args!(
                "`{name}` needs a {role}{}",
                example.unwrap_or_default()
            )));
        };
        let source = Source::decode("<request>", text.as_bytes());
        Ok(requests.next_from_json(name, &source).map_err(|fault| Report::of(&source, fault))?)
    }

    /// Prints each message of a topic to the client.
    fn follow(mut self) -> Outcome {
        let name = &*self.member.item.name;
        if self.options.json.is_some() {
            return Err(cannot_run(format_args!("the device sends `{name}`, so it takes no JSON")));
        }
        self.port.check_needs_no_request()?;
        let mut connection =
            Connection::new(self.port.open_for_a_call()?, self.contract, self.service);
        let deadline = self.options.timeout.and_then(|it| Instant::now().checked_add(it));
        let mut follower = Follower::new(name);
        let mut ending = None;
        output_with(|out| {
            let write_error =
                connection.wait_for(deadline, |found| follower.print(found, out).err());
            write_error.map_err(|error| ending = Some(error)).map_or(Ok(()), Err)
        })?;
        match ending {
            Some(error @ WaitError::Port(_)) => Err(self.port.failure(error)),
            _ if follower.lost > 0 => Err(finding(format_args!(
                "bad frames that may have held a message: {}",
                follower.lost
            ))),
            Some(error @ (WaitError::TimedOut | WaitError::Closed)) if follower.printed == 0 => {
                Err(finding(format_args!("{error}, with no message of `{name}`")))
            }
            _ => Ok(()),
        }
    }
}
