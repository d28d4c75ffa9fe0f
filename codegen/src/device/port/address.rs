//! The value of `--port`.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use crate::diagnostic::one_line;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Address {
    Serial(PathBuf),
    /// `HOST:PORT`
    Tcp(String),
    /// `HOST:PORT`
    Udp(String),
    Usb(UsbId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UsbId {
    pub vendor: u16,
    pub product: u16,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    #[error("expected `{0}:HOST:PORT`, such as `{0}:127.0.0.1:4000`")]
    Socket(&'static str),
    #[error("expected `usb:VID:PID` with two ids in hex, such as `usb:16c0:27dd`")]
    Usb,
    #[error("a socket needs its protocol; did you mean `tcp:{0}`?")]
    NoProtocol(String),
}

impl Address {
    /// Whether the port keeps packets apart, as opposed to carrying a stream of bytes.
    pub fn has_packets(&self) -> bool {
        matches!(self, Self::Udp(_) | Self::Usb(_))
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let socket = |protocol, rest: &str| match rest.rsplit_once(':') {
            Some((host, port)) if !host.is_empty() && port.parse::<u16>().is_ok() => {
                Ok(rest.into())
            }
            _ => Err(AddressError::Socket(protocol)),
        };
        let id = |digits: &str| u16::from_str_radix(digits.trim_start_matches("0x"), 16).ok();
        match text.split_once(':') {
            Some(("tcp", rest)) => socket("tcp", rest).map(Self::Tcp),
            Some(("udp", rest)) => socket("udp", rest).map(Self::Udp),
            Some(("usb", rest)) => {
                let ids =
                    rest.split_once(':').and_then(|(vendor, product)| id(vendor).zip(id(product)));
                let (vendor, product) = ids.ok_or(AddressError::Usb)?;
                Ok(Self::Usb(UsbId { vendor, product }))
            }
            _ if !text.contains(['/', '\\']) && socket("tcp", text).is_ok() => {
                Err(AddressError::NoProtocol(one_line(text)))
            }
            _ => Ok(Self::Serial(text.into())),
        }
    }
}

impl fmt::Display for UsbId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "usb:{:04x}:{:04x}", self.vendor, self.product)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_a_port_is_recognized() {
        let usb = Address::Usb(UsbId { vendor: 0x16c0, product: 0x27dd });
        let by_path = "/dev/serial/by-path/pci-0000:00:14.0-usb-0:1:1.0";
        for (text, address) in [
            ("COM3", Address::Serial("COM3".into())),
            (by_path, Address::Serial(by_path.into())),
            ("tcp:[::1]:80", Address::Tcp("[::1]:80".into())),
            ("udp:localhost:9", Address::Udp("localhost:9".into())),
            ("usb:16c0:27DD", usb.clone()),
            ("usb:0x16c0:0x27dd", usb),
        ] {
            assert_eq!(text.parse(), Ok(address));
        }
        for text in
            ["tcp:host", "tcp::80", "udp:host:65536", "usb:16c0", "usb:1:fffff", "localhost:80"]
        {
            assert!(text.parse::<Address>().is_err(), "{text}");
        }
    }
}
