//! Passing a message through a type with the real postcard.

use std::any::type_name;

use serde::{Deserialize, Serialize};

use super::guard;
use super::report::Echo;

pub fn echo<T: Deserialize<'static> + Serialize>(message: &'static [u8]) -> Echo {
    let mut echo = round_trip::<T>(message);
    if let Echo::Read { written: Ok(written), again, .. } = &mut echo {
        let other = (*written != message).then(|| round_trip::<T>(written.clone().leak()));
        if let Some(Echo::Read { written, .. }) = other {
            *again = written.ok();
        }
    }
    echo
}

fn round_trip<T: Deserialize<'static> + Serialize>(message: &'static [u8]) -> Echo {
    let mut reader = postcard::Deserializer::from_bytes(message);
    let value = guard::call(type_name::<T>(), || T::deserialize(&mut reader));
    let offset = message.len() - reader.finalize().map_or(0, <[u8]>::len);
    let (why, is_by_type) = match value {
        Ok(Ok(value)) => {
            let written = guard::call(type_name::<T>(), || postcard::to_allocvec(&value));
            let written = written.and_then(|result| result.map_err(|error| error.to_string()));
            return Echo::Read { length: offset, written, again: None };
        }
        // Postcard drops the type's own words.
        Ok(Err(postcard::Error::SerdeDeCustom)) => {
            ("its `Deserialize` gives an error".into(), true)
        }
        Ok(Err(error)) => (error.to_string(), false),
        Err(panic) => (panic, true),
    };
    Echo::Refused { offset, why, is_by_type }
}
