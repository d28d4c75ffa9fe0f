//! The desktop side of the motor controller example. It uses the same generated crate as the
//! firmware, with the `std` feature on.

use std::io::{BufReader, Write};
use std::process::{ChildStdin, ChildStdout};

use anyhow::{Context, Result};
use motor::channels::uart::{self, Frame, Header, Message, Reader};
use motor::types::{Axis, Fault, Packet, Telemetry};

fn frame(seq: u8, packet: Packet) -> Frame {
    Frame { header: Header { seq }, message: Message::Packet(packet) }
}

/// Sends the controller a series of requests and corrupt frames. Returns whether every reply is the
/// expected one.
pub fn talk(from_device: ChildStdout, mut to_device: ChildStdin) -> Result<bool> {
    let go = |axis, target| Packet::Move { axis, target, speed: 900, profile: None };
    let at = |uptime, position| {
        Packet::Telemetry(Telemetry { uptime, position, ..Telemetry::default() })
    };
    let dialogue = [
        (Packet::Ping(7), Packet::Ping(7)),
        (go(Axis::X, 5000), at(2, [5000, 0, 0])),
        (go(Axis::Z, -70), at(3, [5000, 0, -70])),
        (go(Axis::Y, 1 << 20), Packet::Fault(Fault::Limit { axis: Axis::Y, high: true })),
        (Packet::Stop, Packet::Ack { seq: 5, ok: true }),
    ];
    // Each request is followed by one kind of bad input: a frame with a flipped bit, the tail of a
    // frame, or noise that is longer than any frame.
    let mut flipped = uart::encode(&frame(9, go(Axis::X, 1)))?;
    flipped[2] ^= 4;
    let damage = [flipped.clone(), flipped[5..].into(), [vec![0x55; 1000], vec![0]].concat()];

    let mut from_device = BufReader::new(from_device);
    let mut reader = Reader::new();
    let mut is_right = true;
    let mut exchange = |bytes: &[u8]| -> Result<Frame> {
        to_device.write_all(bytes)?;
        to_device.flush()?;
        reader.read_from(&mut from_device)?.context("the controller has stopped")
    };
    for ((seq, (request, expected)), bad) in (1..).zip(dialogue).zip(damage.iter().cycle()) {
        let reply = exchange(&uart::encode(&frame(seq, request))?)?;
        println!("  > {request:?}\n  < {:?}", reply.message);
        is_right &= reply == frame(seq, expected);
        is_right &= exchange(bad)? == frame(0, Packet::Ack { seq: 0, ok: false });
    }
    Ok(is_right)
}
