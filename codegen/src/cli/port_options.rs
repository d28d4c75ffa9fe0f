//! The `--port` and `--baud` flags. They exist without the `device` feature too, so that a command
//! can name that feature.

use clap::Args;

#[derive(Args)]
pub struct PortOptions {
    /// A serial device such as /dev/ttyACM0 or COM3, `tcp:HOST:PORT`, `udp:HOST:PORT` or `usb:VID:PID`
    #[arg(long)]
    pub port: Option<String>,
    /// The speed of a serial device [default: the speed that it has]
    #[arg(long, value_name = "BITS_PER_SECOND", value_parser = clap::value_parser!(u32).range(1..))]
    pub baud: Option<u32>,
}
