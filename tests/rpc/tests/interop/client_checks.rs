//! Checks one kind of client against postcard-rpc's dispatcher, with each length of key.
//!
//! The parent module gives the client. Its `wait!` awaits a method if the client is async, and its
//! `start_delay` starts a call without waiting for it.

use std::time::Duration;

use rpc_tests::generated::services::{CallError, ClientError, ClientOptions};
use rpc_tests::generated::types::{Delay, LedError, Sample, SetLed};
use rpc_tests::process::RealServer;

use super::{Client, connect, start_delay};
use crate::{PATIENCE, real_server};

/// A call that the server does not answer while a test runs.
const ENDLESS: Delay = Delay { millis: u16::MAX, token: 0 };

fn links() -> impl Iterator<Item = (RealServer, Client)> {
    [1, 2, 4, 8].into_iter().map(|key_bytes| {
        println!("with {key_bytes}-byte keys");
        let server = real_server(key_bytes);
        let client = connect(server.address, ClientOptions::new().timeout(PATIENCE));
        (server, client)
    })
}

#[tokio::test]
async fn each_call_gets_its_response() {
    for (_server, client) in links() {
        assert_eq!(wait!(client.ping(u32::MAX)).unwrap(), u32::MAX);
        let info = wait!(client.info()).unwrap();
        assert_eq!((info.label.as_str(), info.led_count), ("lamp", 4));

        let rgb = [255, 0, 9];
        assert_eq!(wait!(client.get_led(3)).unwrap(), Some([0; 3]));
        assert_eq!(wait!(client.set_led(&SetLed { index: 3, rgb })).unwrap(), Ok(()));
        assert_eq!(wait!(client.get_led(3)).unwrap(), Some(rgb));
        let refused = wait!(client.set_led(&SetLed { index: 4, rgb })).unwrap();
        assert_eq!(refused, Err(LedError::NoSuchLed(4)));
        assert_eq!(wait!(client.get_led(4)).unwrap(), None);
        assert_eq!(client.bad_frames(), 0);
    }
}

#[tokio::test]
async fn the_client_and_the_server_agree_on_the_longest_frame() {
    // The header has 13 bytes, and the length of the bytes has 2.
    let longest = 1024 - 13 - 2;
    for (_server, client) in links() {
        // COBS starts a new block after 254 bytes that are not zero.
        for length in [0, 1].into_iter().chain(235..260).chain([longest]) {
            for bytes in [vec![0; length], vec![0xff; length]] {
                assert_eq!(wait!(client.echo(&bytes)).unwrap(), bytes);
            }
        }
        let refused = wait!(client.echo(&vec![1; longest + 1]));
        assert!(matches!(refused, Err(ClientError::TooLong)), "{refused:?}");
    }
}

#[tokio::test]
async fn topics_go_both_ways() {
    for (_server, client) in links() {
        assert_eq!(wait!(client.get_brightness()).unwrap(), 0);
        wait!(client.brightness(200)).unwrap();
        assert_eq!(wait!(client.get_brightness()).unwrap(), 200);

        // Nobody follows the samples of this burst.
        wait!(client.burst(3)).unwrap();
        let mut samples = client.sample();
        let mut log = client.logging();
        wait!(client.burst(100)).unwrap();
        client.close();
        for number in 0..100 {
            assert_eq!(wait!(samples.recv()).unwrap(), Sample { number, temp: 2150 });
        }
        assert!(matches!(wait!(samples.recv()), Err(ClientError::Closed)));
        assert_eq!(wait!(log.recv()).unwrap(), "burst");
        assert_eq!((samples.missed(), client.bad_frames()), (0, 0));
    }
}

#[tokio::test]
async fn a_slow_subscriber_keeps_the_newest_messages() {
    for (_server, client) in links() {
        let mut samples = client.sample();
        wait!(client.burst(1000)).unwrap();
        assert_eq!(wait!(samples.recv()).unwrap().number, 1000 - 256);
        assert_eq!(samples.missed(), 1000 - 256);
    }
}

#[tokio::test]
async fn replies_come_out_of_order_and_between_topics() {
    for (_server, client) in links() {
        let mut samples = client.sample();
        // Each of these calls is to be answered before the one that was started before it.
        let start = |token| start_delay(&client, Delay { millis: 160 - 5 * token as u16, token });
        let calls = Vec::from_iter((0..32).map(start));
        for (token, call) in (0..).zip(calls).collect::<Vec<_>>().into_iter().rev() {
            assert_eq!(call.await.unwrap(), token);
            wait!(client.burst(1)).unwrap();
            assert_eq!(wait!(samples.recv()).unwrap().number, 0);
        }
    }
}

#[tokio::test]
#[allow(deprecated, reason = "`blink` is the call that the server lacks")]
async fn a_call_that_the_server_lacks_is_an_unknown_key() {
    for (_server, client) in links() {
        let refused = wait!(client.blink());
        assert!(matches!(refused, Err(ClientError::Call(CallError::UnknownKey))), "{refused:?}");
        assert_eq!(wait!(client.ping(1)).unwrap(), 1);
    }
}

#[tokio::test]
async fn silence_is_a_time_out_and_a_late_reply_is_dropped() {
    for (_server, client) in links() {
        let hasty = client.with_timeout(Duration::from_millis(20));
        let silence = wait!(hasty.delay(&ENDLESS));
        assert!(matches!(silence, Err(ClientError::TimedOut)), "{silence:?}");

        // On a busy machine the reply may be there before the caller sees that its time is up.
        let late = wait!(hasty.delay(&Delay { millis: 100, token: 1 }));
        assert!(matches!(late, Err(ClientError::TimedOut) | Ok(1)), "{late:?}");
        assert_eq!(wait!(client.delay(&Delay { millis: 150, token: 2 })).unwrap(), 2);
        assert_eq!(client.bad_frames(), 0);
    }
}

#[tokio::test]
async fn a_server_that_exits_fails_waiting_calls_later_calls_and_subscriptions() {
    for (server, client) in links() {
        let mut samples = client.sample();
        let waiting = [ENDLESS; 3].map(|delay| start_delay(&client, delay));
        wait!(client.burst(1)).unwrap();
        drop(server);

        for call in waiting {
            let lost = call.await;
            assert!(matches!(lost, Err(ClientError::LinkLost(_))), "{lost:?}");
        }
        assert!(matches!(wait!(client.ping(1)), Err(ClientError::LinkLost(_))));
        assert_eq!(wait!(samples.recv()).unwrap().number, 0);
        assert!(matches!(wait!(samples.recv()), Err(ClientError::LinkLost(_))));
    }
}
