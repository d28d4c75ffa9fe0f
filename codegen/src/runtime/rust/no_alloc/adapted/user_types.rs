//! Reading and writing a user's own Rust types, which the `replace` option puts in place of
//! generated types.

use super::adapter_types::{Across, Bridge, Text};
use super::wire::adapters::{EntryReader, EntryWriter};
use super::wire::{ErrorKind, NoValue, Reader, Writer};

impl<'a, T: From<&'a str>> EntryReader<'a, T> for Text {
    #[inline]
    fn read(self, r: &mut Reader<'a>) -> Result<T, NoValue> {
        Ok(r.str(None)?.into())
    }
}

impl<T: AsRef<str>> EntryWriter<T> for Text {
    #[inline]
    fn write(self, text: &T, out: &mut Writer<'_>) {
        out.put(text.as_ref());
    }
}

impl<'a, B: Bridge, P: EntryReader<'a, B::Wire<'a>>> EntryReader<'a, B::Own> for Across<B, P> {
    #[inline]
    fn read(self, r: &mut Reader<'a>) -> Result<B::Own, NoValue> {
        // An error holds no text here, so the conversion's own error is not formatted.
        let convert = |_: &_, wire| B::from_wire(wire, |_| ());
        r.narrowed(|r| self.1.read(r), convert, ErrorKind::Unconvertible)
    }
}

impl<B: Bridge, W: for<'a> EntryWriter<B::Wire<'a>>> EntryWriter<B::Own> for Across<B, W> {
    #[inline]
    fn write(self, own: &B::Own, out: &mut Writer<'_>) {
        self.1.write(&B::to_wire(own), out);
    }
}
