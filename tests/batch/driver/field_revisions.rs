//! Tests a versioned payload whose fields changed type between versions: the newest crate must read
//! what the crate of version 1 writes.

use gauge::payloads::gauge as newest;
use gauge::types::{Dial, Gauge};
use gauge::{Arena, ErrorKind, View};
use serde_json::json;

fn format_1_messages() -> impl Iterator<Item = (gauge_1::types::Gauge, Vec<u8>)> {
    let mut rng = fastrand::Rng::with_seed(5);
    (0..300).map(move |_| {
        let value = contract_oracle::random_value(&mut rng, Some(1)).unwrap();
        let bytes = gauge_1::payloads::gauge::encode(&value);
        (value, bytes)
    })
}

#[test]
fn every_old_value_converts_to_the_newest_format_and_back() {
    for (old, bytes) in format_1_messages() {
        let (new, format) = newest::decode_versioned(&bytes).unwrap();
        assert_eq!((format, new.format, newest::validate(&bytes)), (1, 3, Ok(())));
        assert_eq!(newest::view(&bytes, &Arena::new()).unwrap().into_owned(), new);
        assert_eq!(newest::encode_at(&new, 1).as_ref(), Ok(&bytes));
        let second = newest::encode_at(&new, 2).unwrap();
        assert_eq!(newest::decode_versioned(&second), Ok((new.clone(), 2)));

        // The value that the newest crate decoded should have the same JSON as the old crate's
        // value, since widening a shape does not change its JSON. The lines below apply the
        // exceptions: the format number, the new field `trim`, and `keys`, a set that the old crate
        // stores as a `heapless` map.
        let mut expected = json!(old);
        expected["format"] = 3.into();
        expected["keys"] = json!(Vec::from_iter(old.keys.keys()));
        let dials = expected["dials"].as_array_mut().unwrap().iter_mut();
        dials.filter_map(|dial| dial.get_mut("On")).for_each(|on| on["trim"] = json!(-1));
        assert_eq!(json!(new), expected);
    }
}

#[test]
fn a_no_alloc_crate_converts_old_values_and_refuses_values_out_of_range() {
    use no_alloc_gauge::payloads::gauge as no_alloc;
    for (_, bytes) in format_1_messages() {
        let (value, format) = no_alloc::decode_versioned(&bytes).unwrap();
        assert_eq!(no_alloc::encode(&value), newest::encode(&newest::decode(&bytes).unwrap()));
        assert_eq!(no_alloc::encode_to_slice_at(&value, format, &mut [0; 256]).unwrap(), bytes);

        for out_of_range in [
            no_alloc::Value { level: 256, ..value.clone() },
            no_alloc::Value { data: b"abc", ..value },
        ] {
            let error = no_alloc::encode_at(&out_of_range, 1).unwrap_err();
            assert_eq!(error.kind(), no_alloc_gauge::ErrorKind::ValueNotInFormat);
        }
    }
}

#[test]
fn the_newest_readers_refuse_the_same_messages_as_the_format_1_reader() {
    let mut rng = fastrand::Rng::with_seed(6);
    let mut refused = 0;
    let messages = format_1_messages().take(40);
    let perturbed =
        messages.flat_map(|(_, bytes)| contract_oracle::perturbations(&mut rng, &bytes));
    for bytes in perturbed.filter(|bytes| newest::peek_version(bytes) == Ok(1)) {
        let expected = gauge_1::payloads::gauge::decode(&bytes).err().map(|it| it.to_string());
        let errors = [
            newest::decode(&bytes).err(),
            newest::validate(&bytes).err(),
            newest::view(&bytes, &Arena::new()).err(),
        ];
        assert!(
            errors.iter().all(|it| it.as_ref().map(|it| it.to_string()) == expected),
            "{errors:?}"
        );
        assert_eq!(no_alloc_gauge::payloads::gauge::decode(&bytes).is_err(), expected.is_some());
        refused += usize::from(expected.is_some());
    }
    assert!(refused > 100, "{refused}");
}

#[test]
fn a_value_that_an_old_shape_cannot_hold_is_an_error_with_its_path() {
    let (_, bytes) = format_1_messages().next().unwrap();
    let fits = newest::decode(&bytes).unwrap();
    let dials = [Dial::Off, Dial::On { r: Some(300), trim: 0 }];
    for (path, value) in [
        ("level", Gauge { level: 256, ..fits.clone() }),
        ("offset", Gauge { offset: -1, ..fits.clone() }),
        ("count", Gauge { count: 0, ..fits.clone() }),
        ("name", Gauge { name: "éé.".try_into().unwrap(), ..fits.clone() }),
        ("note", Gauge { note: None, ..fits.clone() }),
        ("data", Gauge { data: vec![0; 300], ..fits.clone() }),
        ("steps", Gauge { steps: [1, 256].into(), ..fits.clone() }),
        ("dials[1].On.r", Gauge { dials: dials.into(), ..fits.clone() }),
    ] {
        let error = newest::encode_at(&value, 1).unwrap_err();
        assert_eq!(
            (error.kind(), error.path()),
            (&ErrorKind::ValueNotInFormat { format: 1 }, path)
        );
        assert_eq!(newest::decode(&newest::encode_at(&value, 2).unwrap()), Ok(value));
    }
}
