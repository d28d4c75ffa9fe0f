//! Tests the keyboard fixture's crate against equivalent types written as a serde user would write
//! them, with `heapless`, `postcard::fixint` and `serde_repr`. These types use no generated code.

use std::collections::{BTreeMap, BTreeSet};
use std::num::{NonZeroI32, NonZeroU8};

use contract_oracle::perturbations;
use fastrand::Rng;
use heapless::index_set::FnvIndexSet;
use heapless::{LinearMap, String, Vec};
use keyboard::payloads::{numbers, ranking, reply};
use keyboard::{Arena, ErrorKind, Payload};
use postcard::fixint::{be, le};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_repr::{Deserialize_repr, Serialize_repr};

#[derive(Debug, Serialize, Deserialize)]
struct Layer {
    label: String<8>,
    report: Vec<u8, 4>,
    keys: Vec<u16, 3>,
    remaps: LinearMap<u8, String<8>, 2>,
    held: FnvIndexSet<u8, 4>,
    locked: BTreeSet<u16>,
    divider: Divider,
    marker: Marker,
    done: Option<()>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Marker;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[repr(u8)]
enum Divider {
    Many = 24,
    One = 1,
    Two,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize_repr, Deserialize_repr)]
#[repr(i16)]
enum Code {
    Low = 5,
    Error = -300,
    TimedOut = 1000,
}

#[derive(Debug, Serialize, Deserialize)]
struct Numbers {
    count: usize,
    offset: isize,
    id: NonZeroU8,
    step: NonZeroI32,
    #[serde(with = "le")]
    a: u16,
    #[serde(with = "be")]
    b: u16,
    #[serde(with = "le")]
    c: i32,
    #[serde(with = "be")]
    d: i64,
    #[serde(with = "be")]
    e: u128,
    #[serde(with = "le")]
    f: i128,
}

/// Asserts that the generated payload `P` and the serde type `Theirs` accept the same messages and
/// give the same values, on the tool's test vectors and on corrupted copies of them.
fn assert_agree<P: Payload, Theirs: Serialize + DeserializeOwned + std::fmt::Debug>(
    ignores_trailing: bool,
) {
    let mut rng = Rng::with_seed(3);
    let mut accepted = 0;
    let mut refused = 0;
    let lines = std::fs::read_to_string("../contracts/keyboard.jsonl").unwrap();
    for line in lines.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
        if line["payload"] != P::INFO.name {
            continue;
        }
        let vector = hex::decode(line["hex"].as_str().unwrap()).unwrap();
        let theirs: Theirs = postcard::from_bytes(&vector).unwrap();
        assert_eq!(postcard::to_stdvec(&theirs).unwrap(), vector);

        for bytes in (0..40).flat_map(|_| perturbations(&mut rng, &vector)).chain([vector.clone()])
        {
            let ours = P::decode(&bytes);
            assert_eq!(P::validate(&bytes).err(), ours.clone().err());
            assert_eq!(P::view(&bytes, &Arena::new()).err(), ours.clone().err());
            let theirs = postcard::take_from_bytes::<Theirs>(&bytes).ok();
            match (ours, theirs.filter(|(_, rest)| ignores_trailing || rest.is_empty())) {
                (Ok(ours), Some((theirs, _))) => {
                    assert_eq!(format!("{ours:?}"), format!("{theirs:?}"));
                    assert_eq!(P::encode(&ours), postcard::to_stdvec(&theirs).unwrap());
                    accepted += 1;
                }
                (Err(_), None) => refused += 1,
                // Only serde accepted the message. That is allowed for `held` and `remaps`, which
                // are bounded sets or maps: `heapless` drops duplicate keys before it checks the
                // bound, and generated code checks the bound first.
                (Err(error), Some(_)) if matches!(error.path(), "Ok.held" | "Ok.remaps") => {
                    assert!(matches!(error.kind(), ErrorKind::BoundExceeded { .. }));
                }
                (ours, theirs) => panic!("{bytes:02x?}: {ours:?}, but {theirs:?}"),
            }
        }
    }
    assert!(accepted > 100 && refused > 100, "{accepted} accepted, {refused} refused");
}

#[test]
fn bounds_results_and_units_agree_with_heapless_and_from_bytes() {
    assert_agree::<reply::Payload, Result<Layer, Code>>(true);
}

#[test]
fn numbers_agree_with_fixint_and_nonzero() {
    assert_agree::<numbers::Payload, Numbers>(false);
}

#[test]
fn enums_agree_with_serde_repr_and_sort_by_their_values() {
    assert_agree::<ranking::Payload, BTreeMap<Divider, BTreeSet<Code>>>(false);
}
