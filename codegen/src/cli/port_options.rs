//! The `--port` and `--baud` flags. They exist without the `device` feature too, so that a command
//! can name that feature.

use clap::Args;

use super::outcome::{Outcome, cannot_run};

#[derive(Args)]
pub struct PortOptions {
    /// A serial device such as /dev/ttyACM0 or COM3, `tcp:HOST:PORT`, `udp:HOST:PORT` or `usb:VID:PID`
    #[arg(long)]
    pub port: Option<String>,
    /// The speed of a serial device [default: its current speed]
    #[arg(long, value_name = "BITS_PER_SECOND", value_parser = clap::value_parser!(u32).range(1..))]
    pub baud: Option<u32>,
}

impl PortOptions {
    /// Fails if `--baud` is given. `name` is what the command reads, which is not a serial port.
    pub fn refuse_baud(&self, name: &str) -> Outcome {
        match self.baud {
            Some(_) => Err(cannot_run(format_args!(
                "`--baud` is for a serial port, and {name} is not one"
            ))),
            None => Ok(()),
        }
    }
}
