//! Deciding what a frame from the server is.

use super::call_error::{self, CallError};
use super::description::{CallRow, TopicRow};
use super::error::ClientError;
use super::frame_format::Protocol;
use super::numbers::{Number, Numbers};
use super::rpc_header::{Key, RpcHeader};
use super::service_limits::Limits;

pub enum Incoming<'a> {
    /// The reply to the call that holds this number, which may have stopped waiting.
    Reply(Number, Result<&'a [u8], ClientError>),
    Topic(TopicRow, &'a [u8]),
    /// A reply that no call is owed, such as a repeated one.
    Stray,
    Bad,
}

/// What a postcard-rpc key may stand for.
#[derive(Clone, Copy)]
enum Candidate {
    Response(CallRow),
    Error,
    Topic(TopicRow),
}

pub struct Router {
    pub protocol: Protocol,
    pub calls: &'static [CallRow],
    pub topics: &'static [TopicRow],
    pub limits: Limits,
}

impl Router {
    /// `content` is a frame's header and body.
    pub fn route<'a>(&self, content: &'a [u8], numbers: &Numbers) -> Incoming<'a> {
        let incoming = match self.protocol {
            Protocol::PostcardRpc { .. } => {
                RpcHeader::read(content).map(|(header, body)| self.by_key(header, body, numbers))
            }
            Protocol::Own(header) => (header.read)(content)
                .ok()
                .map(|it| self.by_id(it.id as u64, it.sequence as u64, it.body, numbers)),
        };
        incoming.unwrap_or(Incoming::Bad)
    }

    fn by_id<'a>(&self, id: u64, sequence: u64, body: &'a [u8], numbers: &Numbers) -> Incoming<'a> {
        let number = numbers.of_reply(sequence, id);
        if numbers.holder(number).is_some_and(|holder| holder.response == id) {
            Incoming::Reply(number, Ok(body))
        } else if let Some(topic) = self.topics.iter().find(|topic| topic.address == id) {
            Incoming::Topic(*topic, body)
        } else if self.calls.iter().any(|call| call.response == id) {
            Incoming::Stray
        } else {
            Incoming::Bad
        }
    }

    /// A server may fold its keys so far that one stands for several messages. The body then
    /// decides, and if it cannot, the frame is given to nobody.
    fn by_key<'a>(&self, header: RpcHeader, body: &'a [u8], numbers: &Numbers) -> Incoming<'a> {
        let number = header.sequence.into();
        let has_key = |address| Key::new(address).matches(header.key);
        let decodes = |candidate: &Candidate| match candidate {
            Candidate::Response(call) => (call.validate)(body, &self.limits).is_ok(),
            Candidate::Error => call_error::read(body) != CallError::Unreadable,
            Candidate::Topic(topic) => (topic.validate)(body, &self.limits).is_ok(),
        };
        let responses = || self.calls.iter().copied().filter(|call| has_key(call.response));
        let holder = numbers.holder(number);
        let owed = holder.and_then(|it| responses().find(|call| call.response == it.response));
        let awaited = owed.filter(|_| holder.is_some_and(|it| it.ticket.is_some()));
        let candidates = || {
            let error = Key::ERROR.matches(header.key).then_some(Candidate::Error);
            let topics = self.topics.iter().copied().filter(|topic| has_key(topic.address));
            let response = awaited.map(Candidate::Response);
            response.into_iter().chain(error).chain(topics.map(Candidate::Topic))
        };
        let could_be_a_reply = || responses().any(|call| decodes(&Candidate::Response(call)));
        let unawaited = || match owed {
            Some(_) if awaited.is_none() => Incoming::Reply(number, Ok(body)),
            _ => Incoming::Stray,
        };
        match only(candidates()).or_else(|| only(candidates().filter(decodes))) {
            Some(Candidate::Response(_)) => Incoming::Reply(number, Ok(body)),
            None if awaited.is_some() => Incoming::Reply(number, Err(ClientError::AmbiguousKey)),
            _ if could_be_a_reply() => unawaited(),
            Some(Candidate::Error) if holder.is_none() => Incoming::Stray,
            Some(Candidate::Error) => {
                Incoming::Reply(number, Err(ClientError::Call(call_error::read(body))))
            }
            Some(Candidate::Topic(topic)) => Incoming::Topic(topic, body),
            None if candidates().next().is_none() && responses().next().is_some() => unawaited(),
            None => Incoming::Bad,
        }
    }
}

/// Returns the item of an iterator that has exactly one.
fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
