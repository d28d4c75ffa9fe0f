//! What the fuzz targets share: the checks for each schema payload, and their seeds.

mod setup;
mod streams;

use std::fs;
use std::path::Path;

use contract_oracle::{Subject, random_value};
use fastrand::Rng;

pub use self::setup::Setup;
pub use self::streams::{STREAMS, Stream};
use crate::{Arena, Class, Decode, Encode, Versioning, View, payloads};

const SEEDS: usize = 20;

/// The checks for one payload. Each panics on a finding.
pub struct Checks {
    name: &'static str,
    /// A random value, in each format that can hold it.
    sample: fn(&mut Rng) -> Vec<Vec<u8>>,
    /// Holds the three passes against each other and postcard, under the default limits.
    pub check_against_postcard: fn(&[u8]),
    /// Holds the passes against each other, and the encoders too, under a [`Setup`].
    pub check_under: fn(&Setup, &[u8]),
}

impl Checks {
    /// Those of the payload that the first byte of `input` picks, and the bytes after that one.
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

/// What an envelope reads, it can write again in the format that it came in, and lose nothing.
fn check_own_format<T: Encode + Decode + std::fmt::Debug>(bytes: &[u8], versioning: Versioning) {
    let Versioning::Envelope { oldest, current } = versioning else { return };
    let value = T::from_bytes(bytes).unwrap();
    let format = crate::wire::peek_version(bytes).unwrap();
    let again = crate::wire::encode_at(&value, format, oldest, current).unwrap();
    assert_eq!(format!("{:?}", T::from_bytes(&again).unwrap()), format!("{value:?}"));
}

/// Writes random messages into the corpus of `target`, each with `setup` in front of it.
///
/// A target calls this as it starts, which is before libFuzzer reads the corpus.
pub fn seed_corpus(target: &str, setup: &[u8]) {
    // The list comes from generated text, so a change of layout could lose some in silence.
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
