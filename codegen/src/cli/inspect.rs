//! The commands for inspecting messages: `decode` (bytes to JSON), `encode` (JSON or RON to bytes) and
//! `vectors` (prints test messages).

use std::borrow::Cow;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::frame_source::{FrameSource, NO_FRAMES};
use super::outcome::{Outcome, at, cannot_run, finding, output, output_with};
use crate::contract::{Checked, Direction, Payload};
use crate::diagnostic::{Diagnostic, Report, suggest};
use crate::inspect::{explain, on_deep_stack, pasted, vectors};
use crate::json::{self, Node};
use crate::load::Loaded;
use crate::runtime::wire::Limits;
use crate::source::{self, Source};
use crate::value::{Codec, FrameCodec, direction_in, encode_ron, frame_from_json};

/// The size limit of the input: enough for the longest message as hex with separators, or as
/// compact JSON.
const MAX_INPUT_BYTES: usize = 4 * Limits::DEFAULT.max_input_bytes;

#[derive(Args)]
pub struct Input {
    /// The name of a payload or type, or a WIT parameter or result from a payload's `sites`
    payload: String,
    /// The file to read [default: standard input]
    file: Option<PathBuf>,
    /// Take or give the message as hex, and not as raw bytes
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
                let how = "`capture` reads its frames, and `encode --frame` writes one";
                return cannot_run(format_args!("`{name}` is a {noun}: {how}"));
            }
            let own = || payloads().map(|payload| payload.item.name.as_str());
            let sites =
                payloads().flat_map(|payload| &payload.sites).map(|site| site.name.as_str());
            let all =
                own().chain(sites).chain(contract.type_items().map(|item| item.name.as_str()));
            let help = suggest(name, all).or_else(|| suggest(name, own()));
            let help = help.map(|help| format!("; {help}")).unwrap_or_default();
            cannot_run(format_args!("unknown payload `{name}`, and no site or type either{help}"))
        })
    }

    fn read(&self) -> Outcome<(String, Vec<u8>)> {
        let path = self.file.as_deref().filter(|path| *path != Path::new("-"));
        let name = path.unwrap_or(Path::new("<stdin>"));
        let mut bytes = Vec::new();
        match path {
            Some(path) => bytes = source::read_bounded(path, MAX_INPUT_BYTES).map_err(at(name))?,
            None => {
                _ = io::stdin()
                    .take(MAX_INPUT_BYTES as u64 + 1)
                    .read_to_end(&mut bytes)
                    .map_err(at(name))?
            }
        }
        if bytes.len() > MAX_INPUT_BYTES {
            return Err(finding(format_args!(
                "{} exceeds the size limit of {} MiB",
                name.display(),
                MAX_INPUT_BYTES >> 20
            )));
        }
        Ok((name.display().to_string(), bytes))
    }

    fn write(&self, message: Vec<u8>) -> Outcome {
        if self.hex { output(hex::encode(message) + "\n") } else { output(message) }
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
            serde_json::to_writer_pretty(&mut *out, message)?;
            writeln!(out)
        })?,
        Err(_) => {}
    }
    decoded.map(drop).map_err(finding)
}

pub fn encode_frame(path: &Path, input: &Input, to: Option<Direction>) -> Outcome {
    let contract = Loaded::without_wit(path)?.checked;
    let frames = FrameSource::find(&contract, &input.payload, to)?;
    encode_json(input, |json| {
        let channel = match (frames, direction_in(json)?) {
            (FrameSource::Channel(channel), _) => channel,
            (_, Some(to)) => frames.or_to(to),
            (_, None) => {
                let mut fault = Diagnostic::error(json.span, "a service's frame needs a direction");
                fault.help("pass `--to server` or `--to client`, or give the object a key `to`");
                return Err(fault);
            }
        };
        frame_from_json(&FrameCodec::new(&contract, channel), json)
    })
}

pub fn encode(path: &Path, input: &Input, is_ron: bool) -> Outcome {
    let contract = Loaded::without_wit(path)?.checked;
    let payload = input.payload(&contract)?;
    let codec = codec(&contract, &payload)?;
    let extension = input.file.as_deref().and_then(Path::extension);
    if is_ron || extension.is_some_and(|it| it.eq_ignore_ascii_case("ron")) {
        let (name, text) = input.read()?;
        return run_on_deep_stack(|| {
            input.write(encode_ron(codec, Path::new(&name), &text).map_err(finding)?)
        });
    }
    encode_json(input, |json| codec.encode(json))
}

fn encode_json(
    input: &Input,
    encode: impl FnOnce(&Node) -> Result<Vec<u8>, Diagnostic>,
) -> Outcome {
    let (name, text) = input.read()?;
    let source = Source::decode(name, &text);
    let bytes = json::parse(&source).and_then(|json| encode(&json));
    input.write(bytes.map_err(|fault| Report::of(&source, fault))?)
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
