//! The example's desktop tool. It has the firmware's crate, with the `alloc` feature.

use anyhow::Result;
use motor::payloads::message;
use motor::types::{Axis, Fault, Packet, Telemetry};

use crate::image::Image;
use crate::qemu;

/// Talks to the controller. Returns whether each reply is the right one.
pub fn talk(controller: &Image) -> Result<bool> {
    let go =
        |axis, target| message::encode(&Packet::Move { axis, target, speed: 900, profile: None });
    let at = |uptime, position| {
        Packet::Telemetry(Telemetry { uptime, position, ..Telemetry::default() })
    };
    let (requests, expected): (Vec<_>, Vec<_>) = [
        (message::encode(&Packet::Ping(7)), Packet::Ping(7)),
        (go(Axis::X, 5000), at(2, [5000, 0, 0])),
        (go(Axis::Z, -70), at(3, [5000, 0, -70])),
        (go(Axis::Y, 1 << 20), Packet::Fault(Fault::Limit { axis: Axis::Y, high: true })),
        (vec![3, 9], Packet::Ack { seq: 1, ok: false }),
        (message::encode(&Packet::Stop), Packet::Ack { seq: 5, ok: true }),
    ]
    .into_iter()
    .unzip();

    let mut replies = Vec::new();
    for (request, reply) in requests.iter().zip(qemu::exchange(controller, &requests)?) {
        let reply = message::decode(&reply)?;
        match message::decode(request) {
            Ok(request) => println!("  > {request:?}\n  < {reply:?}"),
            Err(error) => println!("  > {request:02x?} ({error})\n  < {reply:?}"),
        }
        replies.push(reply);
    }
    Ok(replies == expected)
}
