//! Choosing a call, editing its request, and waiting for its reply.

use std::time::Duration;

use tui_input::Input;

use super::entry::json_up_to;
use crate::contract::{Checked, Service};
use crate::device::calls::{DEFAULT_TIMEOUT, Request, Requests};
use crate::diagnostic::help_suffix;
use crate::inspect::chunk::Time;
use crate::inspect::splitter::Found;
use crate::source::Source;

/// With no sequence numbers, how long after its timeout a call holds back the next, which could
/// otherwise get its late reply. The generated clients wait as long.
const LATE_REPLY_WINDOW: Duration = Duration::from_secs(3);

pub struct CallForm<'c> {
    requests: Requests<'c>,
    /// The calls, and the topics to the server.
    pub choices: Vec<Choice<'c>>,
    pub chosen: usize,
    /// The latest call, until its reply comes.
    waiting: Option<(Request<'c>, Time)>,
    /// What became of the latest request.
    pub status: Status,
}

pub struct Choice<'c> {
    pub name: &'c str,
    pub doc: Option<&'c str>,
    pub is_call: bool,
    /// The request as JSON. It is `None` until the user first edits it.
    request: Option<Input>,
}

#[derive(Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    NothingSent,
    Waiting,
    Done(String),
    Failed(String),
}

impl<'c> CallForm<'c> {
    /// Returns `None` if a client has nothing to send to the service.
    pub fn new(contract: &'c Checked, service: &'c Service, has_packets: bool) -> Option<Self> {
        let members = service.calls_and_topics().filter(|member| member.to_server().is_some());
        let choices = Vec::from_iter(members.map(|member| Choice {
            name: &member.item.name,
            doc: member.item.doc.as_deref(),
            is_call: member.topic_direction().is_none(),
            request: None,
        }));
        let requests = Requests::new(contract, service, has_packets);
        let form = Self { requests, choices, chosen: 0, waiting: None, status: Status::default() };
        Some(form).filter(|form| !form.choices.is_empty())
    }

    pub fn choose(&mut self, position: usize) {
        if position != self.chosen && self.status != Status::Waiting {
            self.status = Status::NothingSent;
        }
        self.chosen = position;
    }

    /// The text of the chosen request, which starts as an example.
    pub fn request(&mut self) -> &mut Input {
        let Choice { name, request, .. } = &mut self.choices[self.chosen];
        request.get_or_insert_with(|| {
            self.requests.codec.example_json(name).unwrap_or_default().into()
        })
    }

    /// Returns the frame of the chosen request, to be sent at `now`. If there is none, `status` says
    /// why.
    pub fn submit(&mut self, now: Time) -> Option<Vec<u8>> {
        let Choice { name, is_call, .. } = self.choices[self.chosen];
        let request = self.build_request(now).map_err(|why| self.fail(&why)).ok()?;
        let bytes = request.bytes.clone();
        if is_call {
            self.status = Status::Waiting;
            self.waiting = Some((request, now));
        } else {
            self.status = Status::Done(format!("{name}: sent"));
        }
        Some(bytes)
    }

    fn build_request(&mut self, now: Time) -> Result<Request<'c>, String> {
        let Choice { name, is_call, .. } = self.choices[self.chosen];
        if let Some((Request { name, sequence: None, .. }, sent_at)) = &self.waiting
            && is_call
            && now.since(*sent_at) < DEFAULT_TIMEOUT + LATE_REPLY_WINDOW
        {
            return Err(format!("one call runs at a time, and `{name}` may still be answered"));
        }
        let source = Source::decode("request", self.request().value().as_bytes());
        self.requests.next_from_json(name, &source).map_err(|fault| {
            let column = source.column(fault.span.start);
            *self.request() = self.request().clone().with_cursor(column - 1);
            let help = help_suffix(fault.help);
            format!("column {column}: {}{help}", fault.message)
        })
    }

    /// Shows `found` with its delay, if it is the reply to the latest call.
    pub fn look_for_reply(&mut self, found: &Found<'_, 'c>) {
        let Some(((request, sent_at), time)) = self.waiting.as_ref().zip(found.time) else {
            return;
        };
        let Some(reply) = request.reply_in(found).filter(|_| time >= *sent_at) else { return };
        let delay = time.since(*sent_at).as_secs_f64() * 1e3;
        let head = format!("{}, after {delay:.2} ms", request.name);
        self.status = match reply {
            Ok(response) => Status::Done(format!("{head}: {}", json_up_to(response, 4096))),
            Err(error) => Status::Failed(format!("{head}: {error}")),
        };
        self.waiting = None;
    }

    /// Reports a call that has waited too long. Its reply is still shown if it comes.
    pub fn advance(&mut self, now: Time) {
        if let Some((request, sent_at)) = &self.waiting
            && now.since(*sent_at) >= DEFAULT_TIMEOUT
            && self.status == Status::Waiting
        {
            let text = format!("{}: no reply within {} s", request.name, DEFAULT_TIMEOUT.as_secs());
            self.status = Status::Failed(text);
        }
    }

    /// Reports that the latest request will get no reply, so that another may be sent at once.
    pub fn give_up(&mut self, why: &str) {
        self.waiting = None;
        self.status = Status::Failed(why.into());
    }

    /// Reports that the request could not be sent.
    pub fn fail(&mut self, why: &str) {
        self.status = Status::Failed(format!("not sent: {why}"));
    }
}
