//! What the fuzz targets share: the checks for each Manifold schema payload, and their seeds.

mod setup;

use std::fs;
use std::path::Path;

use contract_oracle::Subject;
use manifold_contract::{Arena, Encode, Versioning, View, payloads};

pub use self::setup::Setup;

/// The checks for one payload. Each panics on a finding.
pub struct Payload {
    name: &'static str,
    /// Holds the three passes against each other and postcard, under the default limits.
    pub check_against_postcard: fn(&[u8]),
    /// Holds the three passes against each other, and the encoders too, under a [`Setup`].
    pub check_under: fn(&Setup, &[u8]),
}

impl Payload {
    /// The payload that the first byte of `input` picks, and the bytes after that one.
    pub fn pick(input: &[u8]) -> Option<(&'static Self, &[u8])> {
        let (index, rest) = input.split_first()?;
        Some((&PAYLOADS[usize::from(*index) % PAYLOADS.len()], rest))
    }
}

macro_rules! payload {
    ($module:ident) => {{
        use payloads::$module as payload;

        const SUBJECT: Subject<payload::Value> = Subject {
            name: payload::NAME,
            format: match payload::VERSIONING {
                Versioning::Envelope { current, .. } => Some(current),
                _ => None,
            },
            encode: |value| payload::encode(value),
            encode_exactly: |_| unreachable!("`check_bytes` does not encode to a slice"),
            decode: |bytes| payload::decode(bytes).map_err(|error| error.to_string()),
            validate: |bytes| payload::validate(bytes).map_err(|error| error.to_string()),
            view: |bytes| {
                payload::view(bytes, &Arena::new())
                    .map(|view| (view.into_owned(), view.to_bytes()))
                    .map_err(|error| error.to_string())
            },
        };

        Payload {
            name: payload::NAME,
            check_against_postcard: |bytes| _ = SUBJECT.check_bytes(bytes),
            check_under: |setup, bytes| setup.check::<payload::View<'_>>(bytes, &Arena::new()),
        }
    }};
}

static PAYLOADS: [Payload; 12] = [
    payload!(hud_layer_policies),
    payload!(layout_transforms),
    payload!(mod_declarations),
    payload!(plugin_command),
    payload!(plugin_ui_registration),
    payload!(read_value),
    payload!(reskin_transforms),
    payload!(start_context),
    payload!(txn_results),
    payload!(ui_event),
    payload!(ui_registrations),
    payload!(ui_state_map),
];

/// Writes each test vector into the corpus of `target`, with `setup` in front of the message.
///
/// A target calls this as it starts, which is before libFuzzer reads the corpus.
pub fn seed_corpus(target: &str, setup: &[u8]) {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let corpus = package.join("corpus").join(target);
    fs::create_dir_all(&corpus).expect("the corpus is writable");
    let vectors = fs::read_to_string(package.join("../data/vectors.jsonl"));
    for (number, line) in vectors.expect("the vectors are readable").lines().enumerate() {
        let parts: Vec<_> = line.split('"').collect();
        let ["{", "payload", _, name, _, "hex", _, message, ..] = parts[..] else {
            panic!("a vector starts with `payload` and `hex`: {line}");
        };
        let index = PAYLOADS.iter().position(|payload| payload.name == name);
        let index = index.unwrap_or_else(|| panic!("`PAYLOADS` lacks `{name}`"));
        let message = hex::decode(message).expect("a vector is in hex");
        let input = [&[index as u8], setup, &message].concat();
        fs::write(corpus.join(format!("{name}-{number}")), input).expect("the corpus is writable");
    }
}
