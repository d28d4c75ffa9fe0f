//! Tests crates generated with `"alloc": false`. The reference is `station`, a crate generated from
//! the same contract with a heap.

use contract_oracle::{perturbations, random_value};
use fastrand::Rng;
use no_alloc_station::payloads::{self, log, report, request, samples, settings};
use no_alloc_station::types::{Chunk, Hop, Power, Request, Settings};
use no_alloc_station::{Encode, Error, ErrorKind, Payload};

/// An error's kind, offset and path, which errors have both with and without a heap.
type ErrorSummary = (String, usize, String);

fn no_alloc_summary(error: Error) -> ErrorSummary {
    (format!("{:?}", error.kind()), error.offset(), error.path())
}

fn heap_summary(error: station::Error) -> ErrorSummary {
    let kind = format!("{:?}", error.kind());
    (kind.split(' ').next().unwrap().into(), error.offset(), error.path().into())
}

/// Asserts that both crates give the same values and errors on `messages` and on corrupted copies
/// of them. Returns the distinct kinds of error that occurred.
fn compare<NoAlloc: Payload, WithHeap: station::Payload>(messages: &[Vec<u8>]) -> Vec<String> {
    let mut rng = Rng::with_seed(3);
    let mut kinds = Vec::new();
    let perturbed = messages.iter().flat_map(|bytes| perturbations(&mut rng, bytes));
    for bytes in perturbed.chain(messages.to_vec()) {
        let no_alloc = NoAlloc::decode(&bytes)
            .map(|it| (format!("{it:?}"), NoAlloc::encode(&it)))
            .map_err(no_alloc_summary);
        let with_heap =
            WithHeap::decode(&bytes).map(|it| (format!("{it:?}"), WithHeap::encode(&it)));
        assert_eq!(no_alloc, with_heap.map_err(heap_summary), "{bytes:02x?}");
        assert_eq!(
            NoAlloc::validate(&bytes).map_err(no_alloc_summary).err().as_ref(),
            no_alloc.as_ref().err()
        );
        kinds.extend(no_alloc.err().map(|(kind, ..)| kind));
    }
    kinds.sort();
    kinds.dedup();
    kinds
}

#[test]
fn values_and_errors_are_the_same_with_and_without_a_heap() {
    let mut rng = Rng::with_seed(1);
    let requests: Vec<_> =
        (0..1500).map(|_| request::encode(&random_value(&mut rng, None).unwrap())).collect();
    let kinds = compare::<request::Payload, station::payloads::request::Payload>(&requests);
    assert!(kinds.len() >= 13, "{kinds:?}");

    let reports = [vec![1, 2, 2, b'o', b'k', 9, 9]];
    compare::<report::Payload, station::payloads::report::Payload>(&reports);
    assert_eq!(report::decode(&reports[0]), Ok((0x0102, "ok")));

    let unstructured: Vec<_> = (0..20).map(|length| vec![7; length]).collect();
    let kinds = compare::<samples::Payload, station::payloads::samples::Payload>(&unstructured);
    assert_eq!(kinds, ["PartialRecord"]);
    assert!(compare::<log::Payload, station::payloads::log::Payload>(&unstructured).is_empty());
}

#[test]
fn each_envelope_format_is_the_same_with_and_without_a_heap() {
    let mut rng = Rng::with_seed(2);
    let mut messages = Vec::new();
    for _ in 0..200 {
        let value: Settings = random_value(&mut rng, Some(3)).unwrap();
        let with_heap = station::payloads::settings::decode(&value.to_bytes()).unwrap();
        for format in 0..=4 {
            let written = settings::encode_at(&value, format);
            let in_slice =
                settings::encode_to_slice_at(&value, format, &mut [0; 2048]).map(|it| it.to_vec());
            assert_eq!(in_slice, written);
            let expected = station::payloads::settings::encode_at(&with_heap, format);
            assert_eq!(written.clone().map_err(no_alloc_summary), expected.map_err(heap_summary));
            messages.extend(written);
        }
    }
    assert!((400..600).contains(&messages.len()), "some must lack a variant");
    let kinds = compare::<settings::Payload, station::payloads::settings::Payload>(&messages);
    assert!(kinds.contains(&"UnsupportedFormat".into()));

    let first = settings::decode(&[1, 60, 2, b'h', b'i', 0]).unwrap();
    assert_eq!(
        (first.format, first.banner, first.key, &*first.label),
        (3, "hi", &[1, 2][..], "roof")
    );
    assert_eq!((first.gains.len(), first.power), (1, Power::Mains));
    assert_eq!(settings::peek_version(&[9]), Ok(9));
}

#[test]
fn strings_and_bytes_point_into_the_message_and_nothing_is_allocated() {
    let bytes = [2, 0, 1, 0, 0, 3, 7, 8, 9, 0];
    let counted = allocation_counter::measure(|| {
        let Ok(Request::Flash(Chunk { address: 256, data, .. })) = request::decode(&bytes) else {
            panic!("another value");
        };
        assert!(std::ptr::eq(data, &bytes[6..9]));
        let mut buffer = [0; 16];
        assert_eq!(
            request::encode_to_slice(&Request::Flash(Chunk::new(256, data)), &mut buffer).unwrap(),
            bytes
        );
        assert!(request::decode(&bytes[..8]).is_err());
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn an_error_stays_copy_when_it_has_a_path() {
    let error = request::decode(&[3, 2, 0, 0, 0, 1, 0]).unwrap_err();
    let copy = error;
    let again = error;
    assert_eq!((copy.kind(), again.offset()), (ErrorKind::UnexpectedZero, 6));
    assert_eq!(error.to_string(), "Route.0[1].cost: zero for a nonzero integer at byte 6");
}

#[test]
fn builders_and_plain_types_take_borrowed_text() {
    let note = String::from("bring a coat");
    let shown = Request::show("rain").with_note(&note).build();
    assert_eq!(shown, Request::Show { text: "rain", note: Some(&note), icon: '☂' });

    let hop = Hop { name: "roof", cost: None };
    assert_eq!([hop, hop].to_bytes().len(), 12);
    assert_eq!(payloads::ALL.len(), 5);
}

#[test]
fn a_registry_loads_into_bounded_types() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("items")).unwrap();
    std::fs::write(folder.path().join("items/a.ron"), r#"(id: "rope", unitPrice: 1.5)"#).unwrap();
    let (items, faults) = no_alloc_extras::registries::item::load([folder.path()]);
    assert_eq!(faults, []);
    assert!(items.contains_key("rope"));
}
