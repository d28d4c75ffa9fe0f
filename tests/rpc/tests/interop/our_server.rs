//! The lamp on the generated dispatcher. It behaves as `real-server` does, except for `blink`, and
//! for an `echo` of [`UNANSWERABLE`].

use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::{io, thread};

use rpc_tests::generated::services::lamp::{self, Dispatcher, MAX_ENCODED_LEN, to_stream};
use rpc_tests::generated::types::{Delay, Info, LedError, Sample, SetLed};

/// The request of `echo` whose response is too long for a frame.
pub const UNANSWERABLE: &[u8] = b"unanswerable";

/// Serves one connection on another thread, and returns the address to connect to.
pub fn start() -> SocketAddr {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || serve(listener.accept()?.0));
    address
}

fn serve(mut socket: TcpStream) -> io::Result<()> {
    socket.set_nodelay(true)?;
    let mut dispatcher = Dispatcher::new();
    let mut lamp = Lamp::default();
    let mut reply = [0; MAX_ENCODED_LEN];
    // This is shorter than many frames, which therefore arrive in pieces.
    let mut chunk = [0; 50];
    while let length @ 1.. = socket.read(&mut chunk)? {
        let mut input = &chunk[..length];
        while let Some(dispatched) = dispatcher.feed(&mut input, &mut lamp, &mut reply) {
            lamp.outgoing.extend(dispatched.reply.unwrap_or_default());
        }
        socket.write_all(&lamp.outgoing)?;
        lamp.outgoing.clear();
    }
    Ok(())
}

#[derive(Default)]
struct Lamp {
    leds: [[u8; 3]; 4],
    brightness: u8,
    outgoing: Vec<u8>,
}

impl lamp::Server for Lamp {
    fn set_led(&mut self, SetLed { index, rgb }: SetLed) -> Result<(), LedError> {
        *self.leds.get_mut(usize::from(index)).ok_or(LedError::NoSuchLed(index))? = rgb;
        Ok(())
    }

    fn get_led(&mut self, index: u8) -> Option<[u8; 3]> {
        self.leds.get(usize::from(index)).copied()
    }

    fn info(&mut self) -> Info {
        Info { label: "lamp".try_into().unwrap(), led_count: 4 }
    }

    fn echo(&mut self, bytes: Vec<u8>) -> Vec<u8> {
        if bytes == UNANSWERABLE { vec![1; lamp::MAX_FRAME] } else { bytes }
    }

    fn delay(&mut self, delay: Delay) -> u32 {
        thread::sleep(std::time::Duration::from_millis(delay.millis.into()));
        delay.token
    }

    fn burst(&mut self, count: u16) {
        let mut buffer = [0; MAX_ENCODED_LEN];
        for number in 0..count.into() {
            let sample = Sample { number, temp: 2150 };
            self.outgoing.extend(&*to_stream::sample(&sample, &mut buffer).unwrap());
        }
        self.outgoing.extend(&*to_stream::logging("burst", &mut buffer).unwrap());
    }

    fn get_brightness(&mut self) -> u8 {
        self.brightness
    }

    fn blink(&mut self) {}

    fn brightness(&mut self, brightness: u8) {
        self.brightness = brightness;
    }
}
