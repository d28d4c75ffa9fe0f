//! A USB device's vendor-class interface as a port. This file holds the calls to `nusb`, which no
//! test runs. [`packets`] has the logic, and is tested on simulated endpoints.

mod packets;

use std::io;
use std::sync::Mutex;
use std::time::Duration;

use nusb::descriptors::{ConfigurationDescriptor, TransferType};
use nusb::transfer::{Buffer, Bulk, Direction, In, Out, TransferError};
use nusb::{Endpoint, ErrorKind, MaybeFuture};

use self::packets::{BulkIn, BulkOut, Usb};
use super::address::UsbId;
use super::error::OpenError;
use super::link::{Link, POLL};

const VENDOR_CLASS: u8 = 0xff;
/// How many transfers wait for the device's data, so that it can go on sending while one is handled.
const TRANSFERS_IN_FLIGHT: usize = 4;
const WRITE_TIMEOUT: Duration = Duration::from_secs(2);

pub fn open(id: UsbId) -> Result<impl Link, OpenError> {
    // Listing fails on a machine with no USB, which has no such device either.
    let all = nusb::list_devices().wait().into_iter().flatten();
    let found = Vec::from_iter(all.filter(|info| id_of(info) == id));
    let device = match &found[..] {
        [] => return Err(OpenError::Missing),
        [info] => info.open().wait()?,
        _ => return Err(OpenError::SeveralUsbDevices(found.len())),
    };
    let configuration = device.active_configuration().map_err(io::Error::other)?;
    let chosen = bulk_interface(&configuration).ok_or(OpenError::NoUsbInterface)?;
    let interface = device.claim_interface(chosen.number).wait()?;
    let input = interface.endpoint::<Bulk, In>(chosen.input)?;
    let output = interface.endpoint::<Bulk, Out>(chosen.output)?;
    Ok(Usb { input: Mutex::new(input.into()), output: Mutex::new(output) })
}

/// A line for each device that may be opened, such as `usb:16c0:27dd  Lamp`.
pub fn list() -> impl Iterator<Item = String> {
    let all = nusb::list_devices().wait().into_iter().flatten();
    // Windows lists no interfaces for a device that has one driver.
    let vendors = all.filter(|info| {
        info.interfaces().next().is_none() || info.interfaces().any(|it| it.class() == VENDOR_CLASS)
    });
    vendors.map(|info| format!("{}  {}", id_of(&info), info.product_string().unwrap_or_default()))
}

fn id_of(info: &nusb::DeviceInfo) -> UsbId {
    UsbId { vendor: info.vendor_id(), product: info.product_id() }
}

/// An interface's number, and the addresses of its endpoints.
#[derive(Debug, PartialEq, Eq)]
struct BulkInterface {
    number: u8,
    input: u8,
    output: u8,
}

/// The first vendor-class interface that has a bulk endpoint in each direction.
fn bulk_interface(configuration: &ConfigurationDescriptor<'_>) -> Option<BulkInterface> {
    let mut interfaces = configuration.interface_alt_settings();
    interfaces.find_map(|interface| {
        let address = |direction| {
            let mut bulk =
                interface.endpoints().filter(|it| it.transfer_type() == TransferType::Bulk);
            let found = bulk.find(|it| it.direction() == direction && it.max_packet_size() > 0);
            found.map(|endpoint| endpoint.address())
        };
        let (input, output) = address(Direction::In).zip(address(Direction::Out))?;
        let is_usable = interface.class() == VENDOR_CLASS && interface.alternate_setting() == 0;
        is_usable.then_some(BulkInterface { number: interface.interface_number(), input, output })
    })
}

impl From<nusb::Error> for OpenError {
    fn from(error: nusb::Error) -> Self {
        match error.kind() {
            ErrorKind::Busy => Self::Busy,
            ErrorKind::Disconnected => Self::Missing,
            ErrorKind::PermissionDenied => Self::Denied,
            _ => Self::Io(error.into()),
        }
    }
}

impl BulkIn for Endpoint<Bulk, In> {
    fn transfer_size(&self) -> usize {
        // The length of a transfer from the device must be a multiple of the packet size.
        (16_usize << 10).next_multiple_of(self.max_packet_size())
    }

    fn next_transfer(&mut self) -> Option<Result<Vec<u8>, TransferError>> {
        while self.pending() < TRANSFERS_IN_FLIGHT {
            self.submit(Buffer::new(self.transfer_size()));
        }
        // A transfer that has not completed stays pending, so a timeout loses nothing.
        let completion = self.wait_next_complete(POLL)?;
        Some(completion.status.map(|()| completion.buffer.to_vec()))
    }

    fn clear_stall(&mut self) -> io::Result<()> {
        // No transfer may be pending while a stall is cleared.
        self.cancel_all();
        while self.pending() > 0 && self.wait_next_complete(WRITE_TIMEOUT).is_some() {}
        Ok(self.clear_halt().wait()?)
    }
}

impl BulkOut for Endpoint<Bulk, Out> {
    fn packet_size(&self) -> usize {
        self.max_packet_size()
    }

    fn transfer(&mut self, bytes: &[u8]) -> Result<(), TransferError> {
        self.transfer_blocking(bytes.to_vec().into(), WRITE_TIMEOUT).status
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The descriptors of an interface, and of its endpoints as their addresses and transfer types.
    fn interface(number: u8, class: u8, endpoints: &[(u8, u8)]) -> Vec<u8> {
        let own = [9, 4, number, 0, endpoints.len() as u8, class, 0, 0, 0];
        let endpoints =
            endpoints.iter().flat_map(|(address, kind)| [7, 5, *address, *kind, 64, 0, 0]);
        own.into_iter().chain(endpoints).collect()
    }

    fn chosen_among(interfaces: &[Vec<u8>]) -> Option<BulkInterface> {
        let all = interfaces.concat();
        let head = [9, 2, 9 + all.len() as u8, 0, interfaces.len() as u8, 1, 0, 0x80, 50];
        bulk_interface(&ConfigurationDescriptor::new(&[&head[..], &all].concat()).unwrap())
    }

    #[test]
    fn the_vendor_interface_with_two_bulk_endpoints_is_chosen() {
        const BULK: u8 = 2;
        const INTERRUPT: u8 = 3;
        let serial = interface(0, 0x0a, &[(0x81, BULK), (0x01, BULK)]);
        let reset = interface(1, VENDOR_CLASS, &[]);
        let ours = interface(2, VENDOR_CLASS, &[(0x84, INTERRUPT), (0x02, BULK), (0x83, BULK)]);
        let chosen = chosen_among(&[serial.clone(), reset.clone(), ours]);
        assert_eq!(chosen, Some(BulkInterface { number: 2, input: 0x83, output: 0x02 }));
        assert_eq!(chosen_among(&[serial, reset]), None);
    }
}
