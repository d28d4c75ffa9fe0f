//! Frames on a pair of bulk endpoints, where a short or empty USB packet ends each frame.

use std::io;
use std::sync::{Mutex, PoisonError};

use nusb::transfer::TransferError;

use crate::check::limits;
use crate::device::port::link::{Link, unplugged};

/// How many stalls in a row are cleared before the link fails.
const MAX_STALLS: usize = 10;

/// An endpoint from the device.
pub trait BulkIn: Send {
    /// The most bytes in one transfer. A transfer of fewer ended with a short packet.
    fn transfer_size(&self) -> usize;
    /// Returns `None` if no transfer completes soon.
    fn next_transfer(&mut self) -> Option<Result<Vec<u8>, TransferError>>;
    fn clear_stall(&mut self) -> io::Result<()>;
}

/// An endpoint to the device.
pub trait BulkOut: Send {
    fn packet_size(&self) -> usize;
    fn transfer(&mut self, bytes: &[u8]) -> Result<(), TransferError>;
}

pub struct Usb<I, O> {
    pub input: Mutex<Input<I>>,
    pub output: Mutex<O>,
}

pub struct Input<I> {
    endpoint: I,
    /// The transfers so far of a frame that is longer than one.
    frame: Vec<u8>,
    stalls: usize,
}

impl<I> From<I> for Input<I> {
    fn from(endpoint: I) -> Self {
        Self { endpoint, frame: Vec::new(), stalls: 0 }
    }
}

impl<I: BulkIn, O: BulkOut> Link for Usb<I, O> {
    fn read(&self) -> io::Result<Option<Vec<u8>>> {
        let input = &mut *self.input.lock().unwrap_or_else(PoisonError::into_inner);
        match input.endpoint.next_transfer() {
            None => {}
            Some(Ok(bytes)) => {
                input.stalls = 0;
                // One byte past the limit is enough to report that the frame is too long.
                let room = (limits::FRAME_SIZE + 1).saturating_sub(input.frame.len());
                input.frame.extend(bytes.iter().take(room));
                if bytes.len() < input.endpoint.transfer_size() && !input.frame.is_empty() {
                    return Ok(Some(std::mem::take(&mut input.frame)));
                }
            }
            Some(Err(TransferError::Stall)) if input.stalls < MAX_STALLS => {
                input.stalls += 1;
                input.frame.clear();
                input.endpoint.clear_stall()?;
            }
            Some(Err(error)) => return Err(failure(error)),
        }
        Err(io::ErrorKind::WouldBlock.into())
    }

    fn write(&self, bytes: &[u8]) -> io::Result<usize> {
        let mut output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        output.transfer(bytes).map_err(failure)?;
        if !bytes.is_empty() && bytes.len().is_multiple_of(output.packet_size()) {
            output.transfer(&[]).map_err(failure)?;
        }
        Ok(bytes.len())
    }

    fn has_packets(&self) -> bool {
        true
    }
}

/// No failure counts as a pause: a transfer that timed out may be partly sent, and must not be
/// sent again.
fn failure(error: TransferError) -> io::Error {
    match error {
        TransferError::Disconnected => unplugged(),
        TransferError::Cancelled => io::Error::other("the device is not accepting any more bytes"),
        other => io::Error::other(other),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;
    use crate::device::port::link::is_a_pause;

    type Transfer = Option<Result<Vec<u8>, TransferError>>;

    /// Gives its transfers in order, and then acts as if it were unplugged.
    struct Scripted(VecDeque<Transfer>);

    impl BulkIn for Scripted {
        fn transfer_size(&self) -> usize {
            4
        }

        fn next_transfer(&mut self) -> Transfer {
            self.0.pop_front().unwrap_or(Some(Err(TransferError::Disconnected)))
        }

        fn clear_stall(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    /// Keeps the length of each transfer.
    impl BulkOut for Vec<usize> {
        fn packet_size(&self) -> usize {
            64
        }

        fn transfer(&mut self, bytes: &[u8]) -> Result<(), TransferError> {
            self.push(bytes.len());
            if bytes.len() > 1000 { Err(TransferError::Cancelled) } else { Ok(()) }
        }
    }

    fn usb(transfers: impl IntoIterator<Item = Transfer>) -> Usb<Scripted, Vec<usize>> {
        let input = Scripted(transfers.into_iter().collect());
        Usb { input: Mutex::new(input.into()), output: Mutex::default() }
    }

    /// The frames that are read, and the error that ends them.
    fn read_all(link: &impl Link) -> (Vec<Vec<u8>>, String) {
        let mut frames = Vec::new();
        loop {
            match link.read() {
                Ok(frame) => frames.extend(frame),
                Err(error) if is_a_pause(&error) => {}
                Err(error) => return (frames, error.to_string()),
            }
        }
    }

    #[test]
    fn a_frame_ends_with_the_first_transfer_that_is_not_full() {
        let transfers = [&[1][..], &[2; 4], &[3], &[], &[4; 4], &[]];
        let with_pauses = transfers.into_iter().flat_map(|it| [None, Some(Ok(it.to_vec()))]);
        let (frames, error) = read_all(&usb(with_pauses));
        assert_eq!(frames, [vec![1], vec![2, 2, 2, 2, 3], vec![4; 4]]);
        assert!(error.contains("unplugged"), "{error}");
    }

    #[test]
    fn a_stall_is_cleared_unless_it_keeps_coming_back() {
        let stalls = |count| std::iter::repeat_n(Some(Err(TransferError::Stall)), count);
        let frame = || [Some(Ok(vec![7]))];
        let transfers =
            stalls(MAX_STALLS).chain(frame()).chain(stalls(MAX_STALLS + 1)).chain(frame());
        let (frames, error) = read_all(&usb(transfers));
        assert_eq!(frames, [[7]]);
        assert!(error.to_lowercase().contains("stall"), "{error}");
    }

    #[test]
    fn an_empty_packet_ends_a_frame_that_fills_its_last_packet() {
        let link = usb([]);
        for length in [63, 64, 65, 128] {
            assert_eq!(link.write(&vec![0; length]).unwrap(), length);
        }
        assert_eq!(*link.output.lock().unwrap(), [63, 64, 0, 65, 128, 0]);
    }

    #[test]
    fn a_transfer_that_timed_out_is_not_sent_again() {
        assert!(!is_a_pause(&usb([]).write(&[0; 1001]).unwrap_err()));
    }
}
