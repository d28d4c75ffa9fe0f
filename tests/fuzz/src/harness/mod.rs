//! Code that the fuzz targets share: the checks for each postcard-encoded payload, and the seed
//! corpus.

mod setup;
mod streams;

use std::fs;
use std::path::Path;

use contract_oracle::{Subject, random_value};
use fastrand::Rng;

pub use self::setup::Setup;
pub use self::streams::{STREAMS, Stream};
use crate::{Arena, Class, Decode, Encode, ErrorKind, Versioning, View, payloads};

const SEEDS: usize = 20;

/// The fuzz checks for one payload. Each check panics if it finds a bug.
pub struct Checks {
    name: &'static str,
    /// Makes a random value of the payload, and returns its encoding. For an envelope (a payload
    /// that starts with a format version), it returns one encoding for each version that can hold
    /// the value.
    sample: fn(&mut Rng) -> Vec<Vec<u8>>,
    /// Checks that `decode`, `view` and `validate` agree with each other and with postcard on a
    /// message, under the default limits.
    pub check_against_postcard: fn(&[u8]),
    /// Checks that the decoders agree on a message, and the encoders on its value, with the limits
    /// and buffers of a [`Setup`].
    pub check_under: fn(&Setup, &[u8]),
}

impl Checks {
    /// Uses the first byte of `input` to pick a payload. Returns that payload's checks and the rest
    /// of `input`, or `None` if `input` is empty.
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
            postcard: |bytes| contract_oracle::read_whole(bytes),
            view: |bytes| {
                payload::view(bytes, &Arena::new())
                    .map(|view| (view.into_owned(), view.to_bytes()))
                    .map_err(|error| error.to_string())
            },
        };

        Checks {
            name: payload::NAME,
            sample: |rng| {
                let value = random_value::<payload::Value>(rng, SUBJECT.format);
                value.map_or(Vec::new(), |value| in_each_format(&value, payload::VERSIONING))
            },
            check_against_postcard: |bytes| {
                if SUBJECT.check_bytes(bytes) {
                    check_own_format::<payload::Value>(bytes, payload::VERSIONING);
                }
            },
            check_under: |setup, bytes| setup.check::<payload::View<'_>>(bytes, &Arena::new()),
        }
    }};
}

static PAYLOADS: &[Checks] = schema_payloads!(payload);

fn in_each_format<T: Encode + Decode>(value: &T, versioning: Versioning) -> Vec<Vec<u8>> {
    let Versioning::Envelope { oldest, current } = versioning else {
        return vec![value.to_bytes()];
    };
    let encode = |format| crate::wire::encode_at(value, format, oldest, current).ok();
    (oldest..=current).filter_map(encode).collect()
}

/// If the payload is an envelope (it starts with a format version), checks that the value in
/// `bytes` is unchanged when it is encoded in that same version and decoded again.
fn check_own_format<T: Encode + Decode + std::fmt::Debug>(bytes: &[u8], versioning: Versioning) {
    let Versioning::Envelope { oldest, current } = versioning else { return };
    let value = T::from_bytes(bytes).unwrap();
    let format = crate::wire::peek_version(bytes).unwrap();
    let again = match crate::wire::encode_at(&value, format, oldest, current) {
        // An unknown tag is read as the enum's fallback, even in a format that lacks that variant.
        Err(error)
            if crate::HAS_FALLBACK
                && format < current
                && matches!(error.kind(), ErrorKind::VariantNotInFormat { .. }) =>
        {
            return;
        }
        again => again.unwrap(),
    };
    assert_eq!(format!("{:?}", T::from_bytes(&again).unwrap()), format!("{value:?}"));
}

/// Writes random valid messages into the corpus of the fuzz target `target`. Each file has the
/// payload's index, then `setup` (any bytes that the target reads before the message, such as
/// limits), then the message.
///
/// A target calls this at startup, before libFuzzer reads the corpus.
pub fn seed_corpus(target: &str, setup: &[u8]) {
    // The build script finds `PAYLOADS` by searching generated text, so check that it missed none.
    let schemas = payloads::ALL.iter().filter(|info| matches!(info.class, Class::Schema(_)));
    assert_eq!(PAYLOADS.len() + crate::LEFT_OUT, schemas.count());

    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&corpus).expect("the corpus is writable");
    let mut rng = Rng::with_seed(1);
    for (index, Checks { name, sample, .. }) in PAYLOADS.iter().enumerate() {
        for (number, message) in (0..SEEDS).flat_map(|_| sample(&mut rng)).enumerate() {
            let input = [&[index as u8], setup, &message].concat();
            fs::write(corpus.join(format!("{name}-{number}")), input)
                .expect("the corpus is writable");
        }
    }
}
