//! Reads a message as one of the user's types with the real postcard, and writes it back.

use std::any::type_name;

use serde::{Deserialize, Serialize};

use super::guard;
use super::protocol::Replay;

/// The bytes of a value, or the error from serializing it.
type Written = Result<Vec<u8>, String>;

pub fn replay<T: Deserialize<'static> + Serialize>(message: &'static [u8]) -> Replay {
    let mut replay = round_trip::<T>(message);
    if let Replay::Read { written: Some(Ok(written)), again, .. } = &mut replay {
        let other = (*written != message).then(|| round_trip::<T>(written.clone().leak()));
        if let Some(Replay::Read { written, .. }) = other {
            *again = written.and_then(Result::ok);
        }
    }
    replay
}

fn round_trip<T: Deserialize<'static> + Serialize>(message: &'static [u8]) -> Replay {
    read(message, |value: &T| {
        let written = guard::call(type_name::<T>(), || postcard::to_allocvec(value));
        Some(written.and_then(|result| result.map_err(|error| error.to_string())))
    })
}

/// Reads `message` as a `T`, and gives the value to `write`.
pub fn read<T: Deserialize<'static>>(
    message: &'static [u8],
    write: fn(&T) -> Option<Written>,
) -> Replay {
    let mut reader = postcard::Deserializer::from_bytes(message);
    let value = guard::call(type_name::<T>(), || T::deserialize(&mut reader));
    let offset = message.len() - reader.finalize().map_or(0, <[u8]>::len);
    let (why, is_by_type) = match value {
        Ok(Ok(value)) => {
            return Replay::Read { length: offset, written: write(&value), again: None };
        }
        // The type's own code rejected the message. Postcard discards the text of such an error, so
        // the reason is unknown.
        Ok(Err(postcard::Error::SerdeDeCustom)) => {
            ("its `Deserialize` gives an error".into(), true)
        }
        Ok(Err(error)) => (error.to_string(), false),
        Err(panic) => (panic, true),
    };
    Replay::Refused { offset, why, is_by_type }
}
