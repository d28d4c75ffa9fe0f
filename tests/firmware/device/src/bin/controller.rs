//! The example firmware: a motor controller that answers a desktop tool over a UART.

#![no_std]
#![no_main]

use device::uart::Uart;
use motor::channels::uart::{Frame, Header, Message, PortReader};
use motor::channels::write_to_port;
use motor::types::{Axis, Fault, Packet, Telemetry};

const TRAVEL: i32 = 100_000;

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut reader = PortReader::new();
    let mut state = Telemetry::default();
    loop {
        let (header, reply) = match reader.read(&mut Uart) {
            Ok(Some(Frame { header, message: Message::Packet(packet) })) => {
                (header, handle(packet, &mut state))
            }
            _ => (Header::default(), Packet::Ack { seq: 0, ok: false }),
        };
        // Writing cannot fail: every reply fits in a frame, and the UART has no errors.
        _ = write_to_port(&Frame { header, message: Message::Packet(reply) }, &mut Uart);
    }
}

fn handle(packet: Packet, state: &mut Telemetry) -> Packet {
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
