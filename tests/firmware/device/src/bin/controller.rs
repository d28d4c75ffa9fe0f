//! The example: a motor controller that answers its desktop tool.

#![no_std]
#![no_main]

use motor::payloads::message;
use motor::types::{Axis, Fault, Packet, Telemetry};

const TRAVEL: i32 = 100_000;
const _: () = assert!(message::MAX_ENCODED_LEN <= device::CAPACITY);

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut state = Telemetry::default();
    device::serve(|request, buffer| {
        let reply = match message::decode(request) {
            Ok(packet) => obey(packet, &mut state),
            Err(error) => Packet::Ack { seq: error.offset() as u16, ok: false },
        };
        message::encode_to_slice(&reply, buffer).unwrap_or_default()
    })
}

fn obey(packet: Packet, state: &mut Telemetry) -> Packet {
    state.uptime += 1;
    match packet {
        Packet::Ping(nonce) => Packet::Ping(nonce),
        Packet::Move { axis, target, .. } if !(-TRAVEL..=TRAVEL).contains(&target) => {
            Packet::Fault(Fault::Limit { axis, high: target > 0 })
        }
        Packet::Move { axis, target, .. } => {
            let [x, y, z] = &mut state.position;
            *match axis {
                Axis::X => x,
                Axis::Y => y,
                Axis::Z => z,
            } = target;
            Packet::Telemetry(*state)
        }
        _ => Packet::Ack { seq: state.uptime as u16, ok: true },
    }
}
