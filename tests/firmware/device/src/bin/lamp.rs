//! The example firmware for a service: a lamp that serves postcard-rpc calls over a UART.

#![no_std]
#![no_main]

use device::uart::Uart;
use embedded_io::{Read, Write};
use lamp::services::lamp::{Dispatcher, MAX_ENCODED_LEN, Server, to_stream};
use lamp::types::{Delay, Info, LedError, Sample, SetLed};

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut dispatcher = Dispatcher::new();
    let mut lamp = Lamp::default();
    let mut reply = [0; MAX_ENCODED_LEN];
    let mut byte = [0];
    loop {
        let Ok(_) = Uart.read(&mut byte);
        let mut input = &byte[..];
        while let Some(dispatched) = dispatcher.feed(&mut input, &mut lamp, &mut reply) {
            send(dispatched.reply);
        }
    }
}

fn send(frame: Option<&[u8]>) {
    let Ok(()) = Uart.write_all(frame.unwrap_or_default());
}

#[derive(Default)]
struct Lamp {
    leds: [[u8; 3]; 4],
    brightness: u8,
}

impl Server for Lamp {
    fn set_led(&mut self, SetLed { index, rgb }: SetLed) -> Result<(), LedError> {
        *self.leds.get_mut(usize::from(index)).ok_or(LedError::NoSuchLed(index))? = rgb;
        Ok(())
    }

    fn get_led(&mut self, index: u8) -> Option<[u8; 3]> {
        self.leds.get(usize::from(index)).copied()
    }

    fn info(&mut self) -> Info {
        Info { label: "lamp".try_into().unwrap_or_default(), led_count: 4 }
    }

    fn echo<'a>(&'a mut self, bytes: &'a [u8]) -> &'a [u8] {
        bytes
    }

    /// This firmware starts no timer, so it answers at once.
    fn delay(&mut self, delay: Delay) -> u32 {
        delay.token
    }

    fn burst(&mut self, count: u16) {
        let mut buffer = [0; 32];
        for number in 0..count.into() {
            send(to_stream::sample(&Sample { number, temp: 2150 }, &mut buffer).ok().as_deref());
        }
        send(to_stream::logging("burst", &mut buffer).ok().as_deref());
    }

    fn get_brightness(&mut self) -> u8 {
        self.brightness
    }

    fn blink(&mut self) {}

    fn brightness(&mut self, brightness: u8) {
        self.brightness = brightness;
    }
}
