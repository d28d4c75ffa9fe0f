//! The values that a mock sends for each call and topic.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::contract::{Checked, Direction, Service};
use crate::diagnostic::Diagnostic;
use crate::json::{self, Node};
use crate::source::Source;
use crate::value::{FrameCodec, check_frame_keys, direction_in, encode_value_in, message_name_in};

/// How many sample values a topic goes through. A call always gets the same one.
const SAMPLES_OF_A_TOPIC: u64 = 16;

/// The payloads of each call's response and of each topic to the client, which are sent in turn.
/// A message with none is not sent, except that postcard-rpc's ping is echoed.
#[derive(Default)]
pub struct Replies<'c>(HashMap<&'c str, Payloads>);

#[derive(Default)]
struct Payloads {
    all: Vec<Vec<u8>>,
    /// For a call: how often any client has made it.
    calls: AtomicUsize,
}

impl<'c> Replies<'c> {
    /// Reads a file of frames in the form that `capture` prints. Only their `message` and `value`
    /// count, and frames to the server are passed over.
    pub fn read(
        contract: &'c Checked,
        service: &'c Service,
        file: &Source,
    ) -> Result<Self, Diagnostic> {
        let codec = FrameCodec::new(contract, &service.channels.to_client);
        let mut replies = Self::default();
        json::parse_each(file, |frame| replies.add(&codec, frame))?;
        Ok(replies)
    }

    fn add(&mut self, codec: &FrameCodec<'c>, frame: &Node) -> Result<(), Diagnostic> {
        let with_form = |mut fault: Diagnostic| {
            fault.help(r#"write each reply as `{"message": NAME, "value": VALUE}`"#);
            fault
        };
        let has_message = frame.value.get("message").is_some();
        check_frame_keys(frame).map_err(|it| if has_message { it } else { with_form(it) })?;
        if direction_in(frame)? == Some(Direction::ToServer) {
            return Ok(());
        }
        let names = codec.channel.messages.iter().map(|message| &*message.item.name);
        let written = message_name_in(frame, names.clone())?;
        let name = names.into_iter().find(|name| Some(*name) == written);
        let Some((name, payload_codec)) = name.zip(name.and_then(|name| codec.codec_of(name)))
        else {
            return Err(with_form(Diagnostic::error(frame.span, "missing key `message`")));
        };
        let payload = encode_value_in(frame, payload_codec)?;
        codec.frame(name, None, &payload).map_err(|error| codec.located(error, frame, &payload))?;
        self.0.entry(name).or_default().all.push(payload);
        Ok(())
    }

    /// Gives sample values to each of the service's own calls and topics that has no value yet.
    /// Returns the names of those for which there is no sample.
    pub fn fill_with_samples(
        &mut self,
        contract: &'c Checked,
        service: &'c Service,
    ) -> Vec<&'c str> {
        let codec = FrameCodec::new(contract, &service.channels.to_client);
        let own =
            service.calls_and_topics().filter(|it| !it.is_standard && it.to_client().is_some());
        let unserved = own.filter_map(|member| {
            let name = &*member.item.name;
            let seeds = 0..member.topic_direction().map_or(1, |_| SAMPLES_OF_A_TOPIC);
            let payloads = &mut self.0.entry(name).or_default().all;
            if payloads.is_empty() {
                payloads.extend(seeds.filter_map(|seed| codec.example(name, seed)));
            }
            payloads.is_empty().then_some(name)
        });
        unserved.collect()
    }

    /// The payload of the topic `name` in a client's `round` of topics.
    pub fn of_topic(&self, name: &str, round: usize) -> Option<&[u8]> {
        self.0.get(name)?.in_turn(round)
    }

    /// The next response to the call `name`. Clients share the turns, since each run of a script is a
    /// new client.
    pub fn next_response(&self, name: &str) -> Option<&[u8]> {
        let payloads = self.0.get(name)?;
        payloads.in_turn(payloads.calls.fetch_add(1, Ordering::Relaxed))
    }
}

impl Payloads {
    fn in_turn(&self, turn: usize) -> Option<&[u8]> {
        Some(&self.all[turn.checked_rem(self.all.len())?])
    }
}
