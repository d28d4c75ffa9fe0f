//! Tests the generated `parse` functions of the `addresses` fixture, whose `text` patterns use
//! syntax that Manifold's contract does not.

use addresses::data::from_ron;
use addresses::types::{Address, Port, Route, Step};

#[test]
fn each_kind_of_text_form_element_is_parsed() {
    let path =
        vec![Step::Deep, Step::Any, Step::Span { from: -1, to: 2 }, Step::Name("é-1".into())];
    let port = Some(Port(80.try_into().unwrap()));
    let address = Address { host: "a".into(), port, path: path.into(), weight: 5 };
    assert_eq!(Address::parse("a:80/**/*/{-1..2}/é-1").as_ref(), Ok(&address));
    assert_eq!(from_ron::<Route>(r#"(to: "a:80/**/*/{-1..2}/é-1")"#).unwrap().to, Some(address));
    assert_eq!(Route::default().via, Address::parse("gateway:1").unwrap());
    assert_eq!("/*".parse(), Ok(Step::Any));
}

#[test]
fn a_parse_error_says_what_was_expected_and_where() {
    for (text, offset, expected) in [
        ("", 0, "a name"),
        ("a b", 1, "`:` or `/*` or `/**` or `/{` or `/` or the end"),
        ("a:0", 2, "a number in range"),
        ("a:x", 2, "a number"),
        ("é/{1..2", 8, "`}`"),
    ] {
        let error = Address::parse(text).unwrap_err();
        let message =
            format!("invalid Address: expected {expected} at byte {offset} of the string");
        assert_eq!((error.offset(), error.to_string()), (offset, message));
    }
}
