//! The commands for inspecting messages: `decode` (bytes to JSON), `encode` (JSON or RON to bytes) and
//! `vectors` (prints test messages).

use std::borrow::Cow;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::frame_source::{FrameSource, NO_FRAMES};
use super::outcome::{Outcome, at, cannot_run, finding, output, output_with};
use super::port_options::PortOptions;
use super::stream::{Stream, Wanted};
use crate::contract::{Channel, Checked, Direction, Payload};
use crate::diagnostic::{Diagnostic, Report, help_suffix, suggest};
use crate::inspect::control_codes::JsonWriter;
use crate::inspect::{explain, on_deep_stack, pasted, vectors};
use crate::json::{self, Node};
use crate::load::Loaded;
use crate::runtime::wire::Limits;
use crate::source::Source;
use crate::value::{Codec, FrameCodec, direction_in, encode_ron, frame_from_json};

/// The size limit of the input: enough for the longest message as hex with separators, or as
/// compact JSON.
const MAX_INPUT_BYTES: usize = 4 * Limits::DEFAULT.max_input_bytes;

#[derive(Args)]
pub struct Input {
    /// The name of a payload or a type. For a wasm contract, one of a payload's `sites` works too
    payload: String,
    /// The file to read [default: standard input]
    file: Option<PathBuf>,
    /// Use hex text for the message, instead of raw bytes
    #[arg(long)]
    hex: bool,
}

impl Input {
    /// Finds the payload that the `PAYLOAD` argument names. If it names a type instead, builds a
    /// payload of that type.
    fn payload<'c>(&self, contract: &'c Checked) -> Outcome<Cow<'c, Payload>> {
        let name = &self.payload;
        let payloads = || contract.payloads.iter();
        let by_site = || payloads().find(|it| it.sites.iter().any(|site| site.name == *name));
        let header = || contract.headers().map(|it| &it.payload).find(|it| it.item.name == *name);
        let found = contract.payload(name).or_else(by_site).or_else(header).map(Cow::Borrowed);
        found.or_else(|| contract.type_as_payload(name).map(Cow::Owned)).ok_or_else(|| {
            if let Ok(frames) = FrameSource::find(contract, name, None) {
                let noun = if let FrameSource::Service(_) = frames { "service" } else { "channel" };
                let how = "use `capture` to read its frames, and `encode --frame` to write them";
                return cannot_run(format_args!("`{name}` is a {noun}: {how}"));
            }
            let own = || payloads().map(|payload| payload.item.name.as_str());
            let sites =
                payloads().flat_map(|payload| &payload.sites).map(|site| site.name.as_str());
            let all =
                own().chain(sites).chain(contract.type_items().map(|item| item.name.as_str()));
            let help = suggest(name, all).or_else(|| suggest(name, own()));
            let help = help_suffix(help);
            cannot_run(format_args!("unknown payload, site or type `{name}`{help}"))
        })
    }

    fn read(&self) -> Outcome<(String, Vec<u8>)> {
        let port = &PortOptions { port: None, baud: None };
        let wanted =
            Wanted { file: self.file.as_deref(), port, to: Direction::ToClient, framed_by: None };
        let Stream { name, bytes: stream } = Stream::open(wanted)?;
        let mut bytes = Vec::new();
        let mut bounded = stream.into_reader().take(MAX_INPUT_BYTES as u64 + 1);
        bounded.read_to_end(&mut bytes).map_err(at(Path::new(&name)))?;
        if bytes.len() > MAX_INPUT_BYTES {
            let limit = MAX_INPUT_BYTES >> 20;
            return Err(finding(format_args!("{name} exceeds the size limit of {limit} MiB")));
        }
        Ok((name, bytes))
    }

    /// With `--hex`, each message gets a line.
    fn write(&self, messages: &[Vec<u8>]) -> Outcome {
        let line = |message| hex::encode(message) + "\n";
        let bytes = if self.hex {
            String::from_iter(messages.iter().map(line)).into()
        } else {
            messages.concat()
        };
        // A terminal driver would put `0d` in front of each `0a`.
        #[cfg(feature = "device")]
        if crate::device::port::terminal::send_to_stdout(&bytes)
            .map_err(at(Path::new("<stdout>")))?
        {
            return Ok(());
        }
        output(bytes)
    }
}

/// Runs `command` with a stack that is large enough for the most deeply nested message.
pub fn run_on_deep_stack(command: impl FnOnce() -> Outcome + Send) -> Outcome {
    on_deep_stack(command)
        .map_err(|error| cannot_run(format_args!("cannot start a thread: {error}")))?
}

fn codec<'c>(contract: &'c Checked, payload: &'c Payload) -> Outcome<Codec<'c>> {
    let name = &payload.item.name;
    Codec::of(contract, payload).ok_or_else(|| {
        cannot_run(format_args!("`{name}` is opaque: the contract does not describe its bytes"))
    })
}

pub fn decode(path: &Path, input: &Input, explained: bool) -> Outcome {
    let contract = Loaded::without_wit(path)?.checked;
    let payload = input.payload(&contract)?;
    let codec = codec(&contract, &payload)?;
    let (name, mut bytes) = input.read()?;
    if input.hex {
        let source = Source::decode(name, &bytes);
        bytes = pasted::parse(&source.text).map_err(|fault| Report::of(&source, fault))?;
    }
    run_on_deep_stack(|| show(codec, &bytes, explained))
}

fn show(codec: Codec<'_>, bytes: &[u8], explained: bool) -> Outcome {
    let mut trace = Vec::new();
    let decoded = codec.decode(bytes, explained.then_some(&mut trace));
    match &decoded {
        _ if explained => output(explain::dump(bytes, &trace, decoded.as_ref().err()))?,
        Ok(message) => output_with(|out| {
            serde_json::to_writer_pretty(JsonWriter(&mut *out), message)?;
            writeln!(out)
        })?,
        Err(_) => {}
    }
    decoded.map(drop).map_err(finding)
}

/// Writes a frame for each JSON object in the input, or nothing if any is wrong.
pub fn encode_frames(path: &Path, input: &Input, to: Option<Direction>) -> Outcome {
    let contract = Loaded::without_wit(path)?.checked;
    let source = FrameSource::find(&contract, &input.payload, to)?;
    let mut codec = None;
    let mut frames = Vec::new();
    let (name, text) = input.read()?;
    let text = Source::decode(name, &text);
    let encoded = json::parse_each(&text, |json| {
        // The first frame settles the direction, since one stream cannot have both.
        let codec = match &mut codec {
            Some(codec) => codec,
            none => none.insert(FrameCodec::new(&contract, channel_of(source, json)?)),
        };
        if !frames.is_empty() && !codec.channel.is_a_stream() && !input.hex {
            let mut fault =
                Diagnostic::error(json.span, "frames with no framing would run together");
            fault.help("encode one at a time, or pass `--hex` for a line each");
            return Err(fault);
        }
        frames.push(frame_from_json(codec, json)?);
        Ok(())
    });
    encoded.map_err(|fault| Report::of(&text, fault))?;
    input.write(&frames)
}

fn channel_of<'c>(source: FrameSource<'c>, frame: &Node) -> Result<&'c Channel, Diagnostic> {
    match (source, direction_in(frame)?) {
        (FrameSource::Channel(channel), _) => Ok(channel),
        (_, Some(to)) => Ok(source.or_to(to)),
        (_, None) => {
            let mut fault = Diagnostic::error(frame.span, "a service's frame needs a direction");
            fault.help("pass `--to server` or `--to client`, or give the object a key `to`");
            Err(fault)
        }
    }
}

pub fn encode(path: &Path, input: &Input, is_ron: bool) -> Outcome {
    let contract = Loaded::without_wit(path)?.checked;
    let payload = input.payload(&contract)?;
    let codec = codec(&contract, &payload)?;
    let extension = input.file.as_deref().and_then(Path::extension);
    let (name, text) = input.read()?;
    if is_ron || extension.is_some_and(|it| it.eq_ignore_ascii_case("ron")) {
        return run_on_deep_stack(|| {
            input.write(&[encode_ron(codec, Path::new(&name), &text).map_err(finding)?])
        });
    }
    let source = Source::decode(name, &text);
    let bytes = json::parse(&source).and_then(|json| codec.encode(&json));
    input.write(&[bytes.map_err(|fault| Report::of(&source, fault))?])
}

pub fn vectors(path: &Path) -> Outcome {
    let contract = Loaded::without_wit(path)?;
    contract.check_samples()?;
    output(vectors::lines(&contract.checked))
}

/// Prints the test frames of the channel or service `name`, or else of all. With a direction `to`,
/// only services' frames that go that way are printed.
pub fn frame_vectors(path: &Path, name: Option<&str>, to: Option<Direction>) -> Outcome {
    let loaded = Loaded::without_wit(path)?;
    loaded.check_samples()?;
    let contract = &*loaded.checked;
    let channels: Vec<_> = match (name, to) {
        (Some(name), _) => match FrameSource::find(contract, name, to)? {
            FrameSource::Channel(channel) => vec![channel],
            service => Direction::BOTH.map(|to| service.or_to(to)).into(),
        },
        (None, _) if !contract.has_frames() => return Err(cannot_run(NO_FRAMES)),
        (None, Some(_)) if contract.services.is_empty() => {
            return Err(cannot_run("`--to` is for a service, and the contract has none"));
        }
        (None, Some(to)) => contract.services.iter().map(|it| &it.channels[to]).collect(),
        (None, None) => contract.all_channels().collect(),
    };
    output(vectors::frame_lines(contract, &channels))
}
