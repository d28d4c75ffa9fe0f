//! Reading and validating the primitives that all values are made of, such as bytes and varints.

use super::FAVOURS_SPEED;
use super::error::ErrorKind;
use super::reader::{NoValue, Reader};

/// Defines methods that read a varint into an integer type that may be wider than a register.
macro_rules! wide_varint {
    ($($name:ident: $type:ty),*) => {$(
        #[inline(always)]
        pub(super) fn $name(&mut self) -> Result<$type, NoValue> {
            self.primitive(|r| {
                let mut unread = r.unread.clone();
                let mut value: $type = 0;
                // Multiply by `scale`, since on a small processor a variable shift of a wide
                // integer is a call into a library.
                let mut scale: $type = 1;
                loop {
                    let Some(&byte) = unread.next() else { return Err(r.unexpected_end()) };
                    let must_be_last = scale >> (<$type>::BITS - 7) != 0;
                    if must_be_last && byte >> (<$type>::BITS % 7) != 0 {
                        return Err(r.fail(ErrorKind::BadVarint, r.unread()));
                    }
                    value |= scale.wrapping_mul((byte & 0x7f).into());
                    if byte < 0x80 {
                        r.unread = unread;
                        return Ok(value);
                    }
                    scale <<= 7;
                }
            })
        }
    )*};
}

/// Calls `read` in a function that is never inlined. Returns a placeholder if `read` fails.
#[inline(never)]
fn out_of_line<'a, T: Default>(
    r: &mut Reader<'a>,
    read: impl FnOnce(&mut Reader<'a>) -> Result<T, NoValue>,
) -> T {
    read(r).unwrap_or_default()
}

impl<'a> Reader<'a> {
    /// Runs `read`, which reads one primitive. In a build that favours small code, all callers
    /// share one copy of `read`, and the result is always `Ok`, so they need no code to check it.
    #[inline(always)]
    pub(super) fn primitive<T: Default>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, NoValue>,
    ) -> Result<T, NoValue> {
        if FAVOURS_SPEED { read(self) } else { Ok(out_of_line(self, read)) }
    }

    #[cold]
    #[inline(never)]
    fn unexpected_end(&mut self) -> NoValue {
        self.fail(ErrorKind::UnexpectedEnd, 0)
    }

    #[inline(always)]
    fn next_byte(&mut self) -> Result<u8, NoValue> {
        let Some(&byte) = self.unread.next() else { return Err(self.unexpected_end()) };
        Ok(byte)
    }

    /// Moves past `count` bytes, which the caller has seen to be there.
    #[inline(always)]
    fn advance(&mut self, count: usize) {
        if let Some(last) = count.checked_sub(1) {
            self.unread.nth(last);
        }
    }

    #[inline(always)]
    pub(super) fn byte(&mut self) -> Result<u8, NoValue> {
        self.primitive(Self::next_byte)
    }

    /// Reads the bytes of a fixed-width number.
    #[inline(always)]
    pub(super) fn fixed<const N: usize>(&mut self) -> Result<[u8; N], NoValue>
    where
        [u8; N]: Default,
    {
        self.primitive(|r| {
            let Some(&bytes) = r.rest().first_chunk() else { return Err(r.unexpected_end()) };
            r.advance(N);
            Ok(bytes)
        })
    }

    /// Reads an array of bytes into `array`.
    #[inline(always)]
    pub(super) fn fill(&mut self, array: &mut [u8]) -> Result<(), NoValue> {
        self.primitive(move |r| {
            for (index, slot) in array.iter_mut().enumerate() {
                *slot = r.entry(index, Self::next_byte)?;
            }
            Ok(())
        })
    }

    /// Reads a byte that must be 0 or 1, as a `bool`. Any other byte is an error of `kind`.
    #[inline(always)]
    pub(super) fn flag(&mut self, kind: ErrorKind) -> Result<bool, NoValue> {
        self.primitive(move |r| match r.next_byte()? {
            byte @ (0 | 1) => Ok(byte != 0),
            _ => Err(r.fail(kind, r.unread().wrapping_add(1))),
        })
    }

    /// Reads a varint for an integer type of `bits` bits, which must be 16 or 32.
    #[inline(always)]
    pub(super) fn varint_32(&mut self, bits: u32) -> Result<u32, NoValue> {
        let spare_bits = u32::BITS.wrapping_sub(bits);
        self.primitive(move |r| {
            let mut unread = r.unread.clone();
            let mut value = 0;
            let mut scale: u32 = 1;
            // The largest number that the remaining bytes may hold. At the last byte that the type
            // allows, it is less than 0x80, so it rules out a continuation bit too.
            let mut max = u32::MAX.wrapping_shr(spare_bits);
            loop {
                let Some(&byte) = unread.next() else { return Err(r.unexpected_end()) };
                if u32::from(byte) > max {
                    return Err(r.fail(ErrorKind::BadVarint, r.unread()));
                }
                value = scale.wrapping_mul((byte & 0x7f).into()).wrapping_add(value);
                if byte < 0x80 {
                    r.unread = unread;
                    return Ok(value);
                }
                scale <<= 7;
                max >>= 7;
            }
        })
    }

    wide_varint!(varint_64: u64, varint_128: u128);

    /// Reads a variant index, and checks that it is less than `count`, the enum's number of
    /// variants.
    #[inline(always)]
    pub fn tag(&mut self, count: u32) -> Result<u32, NoValue> {
        self.primitive(move |r| {
            let start = r.unread();
            let index = match *r.rest() {
                [index @ ..0x80, ..] => {
                    r.advance(1);
                    index.into()
                }
                _ => r.varint_32(32)?,
            };
            if index < count { Ok(index) } else { Err(r.fail(ErrorKind::UnknownVariant, start)) }
        })
    }

    /// Reads a length prefix, and fails if it exceeds `bound` or the number of bytes after it.
    #[inline(always)]
    pub(crate) fn length(&mut self, bound: Option<usize>) -> Result<usize, NoValue> {
        let bound = bound.unwrap_or(usize::MAX);
        self.primitive(move |r| {
            // A length is read as 64 bits on every target, so that 32-bit and 64-bit peers agree.
            let start = r.unread();
            let length = usize::try_from(r.varint_64()?).unwrap_or(usize::MAX);
            if length > bound {
                Err(r.fail(ErrorKind::BoundExceeded, start))
            } else if length > r.unread() {
                Err(r.fail(ErrorKind::LengthTooLong, start))
            } else {
                Ok(length)
            }
        })
    }

    /// Checks that the next length prefix is at most `bound`, without consuming it.
    pub fn check_bound(&mut self, bound: usize) -> Result<(), NoValue> {
        let start = self.rest();
        self.length(Some(bound))?;
        if self.fault.is_none() {
            self.unread = start.iter();
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn bytes(&mut self, bound: Option<usize>) -> Result<&'a [u8], NoValue> {
        self.primitive(move |r| {
            let length = r.length(bound)?;
            let (content, rest) = r.rest().split_at_checked(length).unwrap_or_default();
            r.unread = rest.iter();
            Ok(content)
        })
    }

    #[inline(always)]
    pub(crate) fn str(&mut self, bound: Option<usize>) -> Result<&'a str, NoValue> {
        self.primitive(move |r| {
            let content = r.bytes(bound)?;
            str::from_utf8(content).map_err(|error| {
                let invalid = content.len().wrapping_sub(error.valid_up_to());
                r.fail(ErrorKind::BadUtf8, invalid.wrapping_add(r.unread()))
            })
        })
    }
}
