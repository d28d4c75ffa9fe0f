//! The subscriptions of a blocking client.

use std::time::Duration;

use service_desk::ClientError;
use service_desk::channels::keyboard_to_client::Message;
use service_desk::services::{ClientOptions, beacon};

use super::peer::{keyboard, keyboard_with};

#[test]
fn each_subscriber_gets_the_messages_from_when_it_subscribed() {
    let (client, peer) = keyboard();
    peer.give_keyboard(0, Message::Layer(1));
    let (early, mut wake) = (client.layer(), client.wake());
    peer.give_keyboard(0, Message::Layer(2));
    let late = client.layer();
    peer.give_keyboard(0, Message::Layer(3));
    assert!(matches!(wake.recv_timeout(Duration::ZERO), Err(ClientError::TimedOut)));
    peer.give_keyboard(0, Message::Wake);
    wake.recv_timeout(Duration::ZERO).unwrap();
    assert_eq!(client.bad_frames(), 0);

    drop(client);
    assert_eq!(Vec::from_iter(early.map(Result::unwrap)), [2, 3]);
    assert_eq!(Vec::from_iter(late.map(Result::unwrap)), [3]);
    assert!(matches!(wake.recv(), Err(ClientError::Closed)));
}

#[test]
fn a_full_queue_drops_the_oldest_and_a_bad_message_counts_as_missed_too() {
    for (options, kept) in [(ClientOptions::new(), 256), (ClientOptions::new().queue_len(3), 3)] {
        let (client, peer) = keyboard_with(options);
        let (mut slow, mut quick) = (client.layer(), client.layer());
        for layer in (0..=255).chain(0..4) {
            peer.give_keyboard(0, Message::Layer(layer));
            assert_eq!(quick.recv().unwrap(), layer);
        }
        peer.give_keyboard_content(&[2, 1, 0x80, 0]);
        assert_eq!((slow.missed(), quick.missed()), (260 - kept + 1, 1));
        assert_eq!(slow.recv().unwrap(), (260 - kept) as u8);
    }
}

#[test]
fn the_end_of_a_stream_is_the_last_item_after_the_queued_messages() {
    use std::io::Write;

    let (reader, mut writer) = std::io::pipe().unwrap();
    let client = beacon::Client::new(reader, std::io::sink());
    let mut ticks = client.tick();
    writer.write_all(beacon::to_stream::tick(300, &mut [0; 9]).unwrap()).unwrap();
    drop(writer);
    assert_eq!(ticks.next().unwrap().unwrap(), 300);
    let Some(Err(ClientError::LinkLost(cause))) = ticks.next() else { panic!() };
    assert_eq!(cause.kind(), std::io::ErrorKind::UnexpectedEof);
    assert!(ticks.next().is_none());
}
