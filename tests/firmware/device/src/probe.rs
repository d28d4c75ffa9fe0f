//! What the station makes of a message. The desktop runs this too, and expects the same.

use core::hint::black_box;

use station::payloads::{log, report, request, samples, settings};
use station::{Error, Payload};

/// The first byte of `probe` picks the payload, and for an envelope the format to reply in.
///
/// The reply is 0 and the message written again, or the error's kind from 1, and its offset.
pub fn answer<'a>(probe: &[u8], buffer: &'a mut [u8]) -> &'a [u8] {
    let ([choice, message @ ..], [status, room @ ..]) = (probe, &mut *buffer) else { return &[] };
    let outcome = match choice {
        0 => again::<request::Payload>(message, room),
        1 => again::<report::Payload>(message, room),
        2 => again::<settings::Payload>(message, room),
        3 => again::<log::Payload>(message, room),
        4 => last_and_second(message, room),
        _ => at_format(message, u16::from(choice - 5), room),
    };
    let length;
    (*status, length) = match (outcome, room) {
        (Err(error), [offset, ..]) => {
            *offset = error.offset() as u8;
            (error.kind() as u8 + 1, 1)
        }
        (outcome, _) => (0, outcome.unwrap_or(0)),
    };
    buffer.get(..length + 1).unwrap_or_default()
}

/// Gives a length of zero where the functions disagree.
fn again<P: Payload>(message: &[u8], room: &mut [u8]) -> Result<usize, Error> {
    let decoded = P::decode(message);
    if P::validate(message).err() != decoded.as_ref().err().copied() {
        return Ok(0);
    }
    let value = black_box(decoded?);
    let length = P::encode_to_slice(&value, room)?.len();
    Ok(if length == P::encoded_len(&value) { length } else { 0 })
}

fn last_and_second(message: &[u8], room: &mut [u8]) -> Result<usize, Error> {
    let mut records = samples::decode(message)?;
    let (Some(second), Some(last)) = (records.get(1), records.next_back()) else { return Ok(0) };
    Ok(samples::encode_to_slice(&[last, second], room)?.len())
}

fn at_format(message: &[u8], format: u16, room: &mut [u8]) -> Result<usize, Error> {
    settings::peek_version(message)?;
    Ok(settings::encode_to_slice_at(&settings::decode(message)?, format, room)?.len())
}
