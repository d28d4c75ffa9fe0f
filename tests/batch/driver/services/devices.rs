//! Servers for the test contracts.

use service_desk::services::{datagrams, doubler, keyboard, scale};
use service_desk::types::Key;

#[derive(Default)]
pub struct Lamp {
    pub leds: [[u8; 3]; 4],
    pub brightness: u8,
}

macro_rules! impl_lamp {
    ($library:ident, $($echo:tt)*) => {
        impl $library::services::lamp::Server for Lamp {
            fn set_led(
                &mut self,
                request: $library::types::SetLed,
            ) -> Result<(), $library::types::LedError> {
                let led = self.leds.get_mut(usize::from(request.index));
                *led.ok_or($library::types::LedError::NoSuchLed(request.index))? = request.rgb;
                Ok(())
            }

            fn get_led(&mut self, index: u8) -> Option<[u8; 3]> {
                self.leds.get(usize::from(index)).copied()
            }

            fn info(&mut self) -> $library::types::Info {
                $library::types::Info { label: "lamp".try_into().unwrap(), led_count: 4 }
            }

            $($echo)*

            fn delay(&mut self, request: $library::types::Delay) -> u32 {
                request.token
            }

            fn burst(&mut self, _: u16) {}

            fn get_brightness(&mut self) -> u8 {
                self.brightness
            }

            fn blink(&mut self) {}

            fn brightness(&mut self, level: u8) {
                self.brightness = level;
            }
        }
    };
}

impl_lamp! { service_lamp,
    fn echo(&mut self, request: Vec<u8>) -> Vec<u8> {
        request
    }
}

impl_lamp! { no_alloc_service_lamp,
    /// An empty request gets bytes that the server holds.
    fn echo<'a>(&'a mut self, request: &'a [u8]) -> &'a [u8] {
        if request.is_empty() { &self.leds[0] } else { request }
    }
}

#[derive(Default)]
pub struct Desk {
    pub resets: usize,
}

impl keyboard::Server for Desk {
    fn get_layer(&mut self) -> u8 {
        3
    }

    fn double(&mut self, request: u32) -> u64 {
        u64::from(request) * 2
    }

    fn label(&mut self, key: Key) -> Result<String, u8> {
        if key.row == 0 { Ok("x".repeat(key.column.into())) } else { Err(key.row) }
    }

    fn close_(&mut self, request: Option<u8>) -> Option<u8> {
        request
    }

    fn reset(&mut self) {
        self.resets += 1;
    }
}

impl scale::Server for Desk {
    fn double(&mut self, request: u32) -> u64 {
        u64::from(request) * 2
    }

    fn tare(&mut self) {}
}

impl doubler::Server for Desk {
    fn double(&mut self, request: u32) -> u64 {
        u64::from(request) * 2
    }
}

impl datagrams::Server for Desk {
    fn double(&mut self, request: u32) -> u64 {
        u64::from(request) * 2
    }
}

/// Makes a closure that takes any bytes of a stream, and returns the frames with which `$server`
/// answers them.
macro_rules! serving {
    ($($service:ident)::+, $server:expr) => {{
        let mut server = $server;
        let mut dispatcher = $($service)::+::Dispatcher::new();
        move |mut input: &[u8]| {
            let mut buffer = [0; $($service)::+::MAX_ENCODED_LEN];
            let mut replies = Vec::new();
            while let Some(dispatched) = dispatcher.feed(&mut input, &mut server, &mut buffer) {
                replies.extend(dispatched.reply.map(<[u8]>::to_vec));
            }
            replies
        }
    }};
}

pub(super) use serving;

/// What `serving!` makes.
pub trait Serve: FnMut(&[u8]) -> Vec<Vec<u8>> + Send + 'static {}

impl<F: FnMut(&[u8]) -> Vec<Vec<u8>> + Send + 'static> Serve for F {}

/// Serves a stream on a new thread until it ends.
pub fn spawn(
    mut reader: impl std::io::Read + Send + 'static,
    mut writer: impl std::io::Write + Send + 'static,
    mut serve: impl Serve,
) -> std::thread::JoinHandle<()> {
    std::thread::spawn(move || {
        let mut buffer = [0; 500];
        while let Ok(length @ 1..) = reader.read(&mut buffer) {
            _ = writer.write_all(&serve(&buffer[..length]).concat());
        }
    })
}

/// Returns the client's ends of two pipes to a server.
pub fn piped(serve: impl Serve) -> (std::io::PipeReader, std::io::PipeWriter) {
    let (from_client, to_server) = std::io::pipe().unwrap();
    let (from_server, to_client) = std::io::pipe().unwrap();
    spawn(from_client, to_client, serve);
    (from_server, to_server)
}
