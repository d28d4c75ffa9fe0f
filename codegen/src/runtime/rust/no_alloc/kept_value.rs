//! How a client returns a value that borrows from its message.

use core::fmt;
use core::marker::PhantomData;

use alloc::boxed::Box;

use super::payload::Payload;
use super::wire::Error;

/// An owned copy of a valid message of the payload `P`, from which the decoded value can borrow.
#[derive(Clone)]
pub struct KeptValue<P>(Box<[u8]>, PhantomData<P>);

impl<P: Payload> KeptValue<P> {
    #[doc(hidden)]
    pub fn new(bytes: &[u8]) -> Result<Self, Error> {
        P::validate(bytes).map(|()| Self(bytes.into(), PhantomData))
    }

    /// Decodes the message, which the client has validated.
    ///
    /// # Errors
    ///
    /// Fails only if a `replace` conversion refuses a value that it accepted during validation.
    pub fn decode(&self) -> Result<P::Value<'_>, Error> {
        P::decode(&self.0)
    }
}

impl<P: Payload> fmt::Debug for KeptValue<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("KeptValue").field(&self.decode()).finish()
    }
}
