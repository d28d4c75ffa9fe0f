//! Tests an envelope (a payload that starts with a format version) in three versions, each with a
//! crate generated when that version was the newest.

use profile_1::{payloads::profile as first, types as v1};
use profile_2::{payloads::profile as second, types as v2};
use profile_3::{Arena, Decode, ErrorKind, View, payloads::profile as third, types as v3};

fn first_profile() -> v1::Profile {
    let item = v1::Item { id: 300, note: "heirloom".into(), kind: v1::Kind::Tool };
    v1::Profile::new("smith", vec![vec![], vec![item.clone(), item]])
}

fn second_profile() -> v2::Profile {
    let item = v2::Item::new(5, 9, v2::Kind::Food(3));
    v2::Profile::new("master", "cook", vec![vec![item]])
}

/// Decodes `bytes` with the format 3 crate, and asserts that `validate`, `view` and
/// `take_from_bytes` agree.
fn decode_newest(bytes: &[u8]) -> v3::Profile {
    let value = third::decode(bytes).unwrap();
    assert_eq!(third::validate(bytes), Ok(()));
    assert_eq!(third::view(bytes, &Arena::new()).unwrap().into_owned(), value);
    assert_eq!(v3::Profile::take_from_bytes(bytes), Ok((value.clone(), &[][..])));
    value
}

#[test]
fn older_bytes_are_migrated_forward() {
    let bytes = first::encode(&first_profile());
    assert_eq!(third::peek_version(&bytes), Ok(1));
    let item = v3::Item {
        id: 300,
        note: "heirloom".into(),
        wear: 0,
        runes: vec![7],
        kind: v3::Kind::Tool,
    };
    assert_eq!(
        decode_newest(&bytes),
        v3::Profile::new("novice", "smith", vec![vec![], vec![item.clone(), item]])
    );

    let item =
        v3::Item { id: 5, note: String::new(), wear: 9, runes: vec![7], kind: v3::Kind::Food(3) };
    assert_eq!(
        decode_newest(&second::encode(&second_profile())),
        v3::Profile::new("master", "cook", vec![vec![item]])
    );
}

#[test]
fn encode_at_gives_each_older_crate_its_own_bytes_back() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let value: v1::Profile = contract_oracle::random_value(&mut rng, Some(1)).unwrap();
        let returned = third::encode_at(&decode_newest(&first::encode(&value)), 1).unwrap();
        assert_eq!(first::decode(&returned), Ok(value));

        let value: v2::Profile = contract_oracle::random_value(&mut rng, Some(2)).unwrap();
        let returned = third::encode_at(&decode_newest(&second::encode(&value)), 2).unwrap();
        assert_eq!(second::decode(&returned), Ok(value));
    }
}

#[test]
fn the_current_format_leaves_out_removed_fields() {
    let migrated = decode_newest(&first::encode(&first_profile()));
    assert_eq!(third::encode_at(&migrated, 3).unwrap(), third::encode(&migrated));
    assert_eq!(decode_newest(&third::encode(&migrated)).bags[1][0].note, "");
}

#[test]
fn a_variant_that_a_format_lacks_fails_to_encode_and_to_decode() {
    let value = decode_newest(&second::encode(&second_profile()));
    let error = third::encode_at(&value, 1).unwrap_err();
    assert_eq!(error.kind(), &ErrorKind::VariantNotInFormat { variant: "Food".into(), format: 1 });
    assert_eq!(error.path(), "bags[0][0].kind");

    let food_in_format_1 = [1, 0, 1, 1, 5, 0, 1, 3];
    let error = third::decode(&food_in_format_1).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::UnknownVariant { index: 1, .. }));
}

#[test]
fn an_unsupported_format_is_an_error_that_names_the_supported_range() {
    let error = second::decode(&third::encode(&v3::Profile::default())).unwrap_err();
    assert_eq!(
        error.to_string(),
        "format_version: unsupported format 3 (oldest 1, current 2) at byte 0"
    );
    assert!(third::decode(&[0]).is_err() && third::encode_at(&v3::Profile::default(), 0).is_err());
}

#[test]
fn decode_validate_and_view_agree_on_corrupted_older_messages() {
    let subject = contract_oracle::subject!(profile_3, Profile, Some(3));
    let mut rng = fastrand::Rng::with_seed(2);
    let messages = [first::encode(&first_profile()), second::encode(&second_profile())];
    let perturbed = messages
        .iter()
        .cycle()
        .take(100)
        .flat_map(|bytes| contract_oracle::perturbations(&mut rng, bytes));
    assert!(perturbed.filter(|bytes| subject.check_bytes(bytes)).count() > 100);
}

#[test]
fn max_encoded_len_covers_an_older_format_that_is_longer() {
    use stamps::channels::pulse;
    use stamps::payloads::beat;

    let older = beat::encode_at(&Default::default(), 1).unwrap();
    assert_eq!((older.len(), beat::encode(&Default::default()).len()), (18, 7));
    // The format's number counts as the three bytes of any `u16`.
    let of_no_alloc = no_alloc_stamps::payloads::beat::MAX_ENCODED_LEN;
    assert_eq!([beat::MAX_ENCODED_LEN, beat::Value::MAX_ENCODED_LEN, of_no_alloc], [20; 3]);

    let mut buffer = [0; pulse::MAX_ENCODED_LEN];
    let frame = pulse::encode_content(&[&[0, 1], &older[..]].concat(), &mut buffer).unwrap();
    assert_eq!(frame.len(), pulse::MAX_ENCODED_LEN);
}
