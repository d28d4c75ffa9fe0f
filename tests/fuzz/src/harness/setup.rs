//! Checks the codecs with decoding limits and output buffer sizes that the fuzzer chooses.

use crate::{Arena, Decode, Encode, Error, ErrorKind, Limits, View};

/// The byte that fills a buffer before a message is written to it, so that stray writes show.
const FILLER: u8 = 0xa5;

/// The limits for decoding a message, and the sizes of the buffers for encoding it again.
#[derive(Debug)]
pub struct Setup {
    limits: Limits,
    /// The number of bytes already in the `Vec` that `encode_into` appends to.
    prefix: usize,
    /// The space for the message: the `Vec`'s spare capacity for `encode_into`, and the slice's
    /// length for `encode_to_slice`.
    room: usize,
}

impl Setup {
    /// The input for [`Self::from_bytes`] that the seed corpus uses: the highest decoding limits, 3
    /// bytes already in the output `Vec`, and space for 40 more.
    pub const SEED: [u8; 8] = [0xff, 0xff, 0xff, 0xff, 0xff, 3, 40, 0];

    /// Parses a setup from fuzzer input: the depth limit (1 byte), input limit (2), memory limit
    /// (2), prefix (1) and room (2), all little-endian. A limit of `0xffff` means no limit.
    pub fn from_bytes(bytes: [u8; 8]) -> Self {
        let pair = |at: usize| usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
        let limit = |at| if pair(at) == 0xffff { usize::MAX } else { pair(at) };
        let limits = Limits {
            max_depth: bytes[0].into(),
            max_input_bytes: limit(1),
            max_allocated_bytes: limit(3),
        };
        Self { limits, prefix: bytes[5].into(), room: pair(6) }
    }

    /// Checks that `validate`, `decode` and `view` agree on `bytes`, and that the encoders agree on
    /// the decoded value.
    pub(crate) fn check<'a, V>(&self, bytes: &'a [u8], arena: &'a Arena)
    where
        V: View<'a, Owned: Encode>,
    {
        let validated = V::Owned::validate_with(bytes, &self.limits);
        assert!(!is_over_budget(&validated), "validate has no memory budget: {self:?}");
        let decoded = V::Owned::from_bytes_with(bytes, &self.limits);
        let viewed = V::view_bytes_with(bytes, arena, &self.limits);
        if !is_over_budget(&decoded) {
            assert_eq!(decoded.as_ref().err(), validated.as_ref().err(), "decode: {self:?}");
        }
        if !is_over_budget(&viewed) {
            assert_eq!(viewed.as_ref().err(), validated.as_ref().err(), "view: {self:?}");
        }
        self.check_taking::<V::Owned>(bytes);
        let from_value = decoded.map(|value| self.check_encoders(&value));
        let from_view = viewed.map(|view| self.check_encoders(&view));
        if let (Ok(from_value), Ok(from_view)) = (from_value, from_view) {
            assert_eq!(from_view, from_value, "encoded view: {self:?}");
        }
    }

    /// Checks that `take_from_bytes` agrees with `from_bytes` on the bytes that it consumed.
    fn check_taking<T: Decode + Encode>(&self, bytes: &[u8]) {
        match T::take_from_bytes_with(bytes, &self.limits) {
            Ok((value, rest)) => {
                let (front, back) = bytes.split_at(bytes.len() - rest.len());
                assert_eq!(rest, back, "the rest: {self:?}");
                let alone = T::from_bytes_with(front, &self.limits).map(|value| value.to_bytes());
                assert_eq!(alone, Ok(value.to_bytes()), "take: {self:?}");
            }
            Err(error) if bytes.len() <= self.limits.max_input_bytes => {
                let whole = T::from_bytes_with(bytes, &self.limits).err();
                assert_eq!(whole, Some(error), "take: {self:?}");
            }
            Err(_) => {}
        }
    }

    /// Encodes `value` with every encoder, asserts that they agree, and returns the message.
    fn check_encoders(&self, value: &impl Encode) -> Vec<u8> {
        let message = value.to_bytes();
        let needed = message.len();
        assert_eq!(value.encoded_len(), needed);

        // Also try a buffer that fits exactly, where the sanitizer detects a write of even one byte
        // too many.
        for room in [self.room, needed] {
            let mut vector = Vec::with_capacity(self.prefix + room);
            vector.resize(self.prefix, FILLER);
            let capacity = vector.capacity();
            value.encode_into(&mut vector);
            let expected = [&vec![FILLER; self.prefix][..], &message].concat();
            assert_eq!(vector, expected, "encode_into: {self:?}");
            assert!(needed > room || vector.capacity() == capacity, "needless growth: {self:?}");

            let mut slice = vec![FILLER; room];
            let written = value.encode_to_slice(&mut slice);
            let written = written.as_deref().map_err(Error::kind);
            if needed <= room {
                assert_eq!(written, Ok(&message[..]), "encode_to_slice: {self:?}");
                assert_eq!(slice[needed..], vec![FILLER; room - needed], "overrun: {self:?}");
            } else {
                assert_eq!(written, Err(&ErrorKind::BufferTooSmall { needed }), "{self:?}");
            }
        }
        message
    }
}

fn is_over_budget<T>(outcome: &Result<T, Error>) -> bool {
    outcome.as_ref().is_err_and(|error| error.kind() == &ErrorKind::TooMuchMemory)
}
