//! A service whose names are awkward, and whose types have Rust options.

use std::num::Wrapping;

use super::devices::{piped, serving};
use super::peer::{LONG, link};

struct Knobs(String);

macro_rules! knobs_test {
    ($test:ident, $library:ident, $label:ty, $text:ty, $label_of:expr) => {
        #[test]
        fn $test() {
            use $library::services::knobs;
            use $library::types::{CallError, Client, Nothing, Server, Service, T};

            #[allow(non_local_definitions)]
            impl knobs::Server for Knobs {
                fn r#type(&mut self, ticks: Wrapping<u32>) -> Option<Wrapping<u32>> {
                    Some(ticks + Wrapping(1))
                }

                fn new_(&mut self, request: u16) -> (u32, Client) {
                    (request.into(), Client(1))
                }

                fn into_label(&mut self, _: Service) -> $label {
                    Server { label: Into::into(&*self.0) }
                }

                fn len(&mut self, request: $label) -> Result<T, ()> {
                    Ok(T(request.label.len() as u8))
                }

                fn never(&mut self, request: Nothing) -> Nothing {
                    request
                }

                fn clone_(&mut self, _: heapless::String<4>) -> CallError {
                    CallError::Jammed
                }

                fn title(&mut self, title: $text) {
                    self.0 = Into::into(title);
                }
            }

            let (reader, writer) = piped(serving!(knobs, Knobs(String::new())));
            let client = knobs::Client::new(reader, writer).with_timeout(LONG);
            for ticks in (0..200).map(Wrapping) {
                assert_eq!(client.r#type(&ticks).unwrap(), Some(ticks + Wrapping(1)));
            }
            assert_eq!(client.new_(300).unwrap(), (300, Client(1)));
            assert_eq!(client.len(&Server { label: Into::into("abc") }).unwrap(), Ok(T(3)));
            assert_eq!(client.clone_(&Default::default()).unwrap(), CallError::Jammed);
            client.title("dial").unwrap();
            let label = client.into_label(&Service(0)).unwrap();
            assert_eq!($label_of(&label), "dial");
        }
    };
}

knobs_test!(
    the_methods_take_the_types_that_the_options_give,
    service_panel,
    Server,
    String,
    |it: &Server| it.label.clone()
);
knobs_test!(
    with_no_heap_the_methods_take_the_types_that_the_options_give,
    no_alloc_service_panel,
    Server<'_>,
    &str,
    |it: &no_alloc_service_panel::services::KeptValue<
        no_alloc_service_panel::payloads::knobs_into_label_response::Payload,
    >| it.decode().unwrap().label.to_owned()
);

#[test]
fn a_header_has_its_fields_own_encodings_and_a_nonzero_number_is_one_in_a_topic() {
    use service_panel::services::{ClientOptions, knobs};

    let without_crc = |frame: &[u8]| frame[1..frame.len() - 1].to_vec();
    let (transport, peer) = link();
    let client = knobs::Client::over_packets(transport, ClientOptions::new().timeout(LONG));
    client.title("a").unwrap();
    assert_eq!(without_crc(&peer.take()), b"\x01p\x00\x09\x01\x01a");
    let _pending = client.pipeline().r#type(&Wrapping(5));
    assert!(matches!(without_crc(&peer.take())[..], [1, b'p', 0xff, 0xfe, 1..=127, 5]));
    let mut buffer = [0; knobs::MAX_ENCODED_LEN];
    let turned = knobs::to_stream::turned(0x0102, &mut buffer).unwrap();
    assert_eq!(without_crc(turned), b"\x01p\x00\x0a\x01\x01\x02");
}
