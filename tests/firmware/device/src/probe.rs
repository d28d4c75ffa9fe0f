//! Decodes and re-encodes a message of the test contract `station`. Both the firmware and the
//! desktop test runner compile this file, so that their results can be compared.

use core::hint::black_box;

use station::payloads::{log, report, request, samples, settings};
use station::{Error, Payload};

/// Answers the test request `probe`, which is a selector byte followed by a message, and returns
/// the reply, which is written into `buffer`. Selectors 0 to 4 pick the message's payload. Selector
/// `5 + n` picks the versioned payload `settings`, and re-encodes it as format version `n`.
///
/// On success the reply is 0 followed by the re-encoded message. On failure it is the error's kind
/// plus 1, followed by the error's offset.
pub fn answer<'a>(probe: &[u8], buffer: &'a mut [u8]) -> &'a [u8] {
    let ([choice, message @ ..], [status, out @ ..]) = (probe, &mut *buffer) else { return &[] };
    let outcome = match choice {
        0 => round_trip::<request::Payload>(message, out),
        1 => round_trip::<report::Payload>(message, out),
        2 => round_trip::<settings::Payload>(message, out),
        3 => round_trip::<log::Payload>(message, out),
        4 => last_and_second(message, out),
        _ => at_format(message, u16::from(choice - 5), out),
    };
    let length;
    (*status, length) = match (outcome, out) {
        (Err(error), [offset, ..]) => {
            *offset = error.offset() as u8;
            (error.kind() as u8 + 1, 1)
        }
        (outcome, _) => (0, outcome.unwrap_or(0)),
    };
    buffer.get(..length + 1).unwrap_or_default()
}

/// Decodes `message`, encodes it into `out`, and returns the encoded length. Returns 0 if
/// `validate` disagrees with `decode`, or `encoded_len` with the encoder.
fn round_trip<P: Payload>(message: &[u8], out: &mut [u8]) -> Result<usize, Error> {
    let decoded = P::decode(message);
    if P::validate(message).err() != decoded.as_ref().err().copied() {
        return Ok(0);
    }
    let value = black_box(decoded?);
    let length = P::encode_to_slice(&value, out)?.len();
    Ok(if length == P::encoded_len(&value) { length } else { 0 })
}

fn last_and_second(message: &[u8], out: &mut [u8]) -> Result<usize, Error> {
    let mut records = samples::decode(message)?;
    let (Some(second), Some(last)) = (records.get(1), records.next_back()) else { return Ok(0) };
    Ok(samples::encode_to_slice(&[last, second], out)?.len())
}

fn at_format(message: &[u8], format: u16, out: &mut [u8]) -> Result<usize, Error> {
    settings::peek_version(message)?;
    Ok(settings::encode_to_slice_at(&settings::decode(message)?, format, out)?.len())
}
