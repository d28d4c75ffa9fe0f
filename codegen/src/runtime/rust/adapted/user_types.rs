//! Reading and writing a user's own Rust types, which the `replace` option puts in place of
//! generated types.

use super::adapter_types::{Across, Bridge, Text};
use super::wire::adapters::EntryWriter;
use super::wire::entries::EntryReader;
use super::wire::{Error, ErrorKind, Format, Reader, Sink, read_error};

impl<'a, T: From<&'a str>> EntryReader<'a, T> for Text {
    #[inline]
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<T, Error> {
        let text = r.str()?;
        r.charge(1, text.len())?;
        Ok(text.into())
    }
}

impl<T: AsRef<str>> EntryWriter<T> for Text {
    #[inline]
    fn write<S: Sink>(self, text: &T, out: S) -> S {
        out.put(text.as_ref())
    }
}

impl<'a, B: Bridge, P: EntryReader<'a, B::Wire<'a>>> EntryReader<'a, B::Own> for Across<B, P> {
    #[inline]
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<B::Own, Error> {
        let start = r.rest();
        let wire = self.1.read(r)?;
        let mut error = None;
        let own = B::from_wire(wire, |cause| error = Some(Error::unconvertible(start, cause)));
        own.ok_or_else(|| error.unwrap_or_else(|| read_error::at(start, ErrorKind::Unconvertible)))
    }
}

impl<B: Bridge, W: for<'a> EntryWriter<B::Wire<'a>>> EntryWriter<B::Own> for Across<B, W> {
    #[inline]
    fn write<S: Sink>(self, own: &B::Own, out: S) -> S {
        self.1.write(&B::to_wire(own), out)
    }
}
