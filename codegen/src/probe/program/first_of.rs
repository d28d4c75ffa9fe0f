//! Chooses at compile time between several ways to handle a type, by the traits that the type has.
//!
//! Method lookup skips an impl whose bounds do not hold, and then follows `Deref`. So in a chain of
//! [`Candidate`]s, `get` is that of the first one whose way applies. This works only where the type
//! is written out, which is why it is a macro.

use std::marker::PhantomData;
use std::ops::Deref;

/// A way to handle the type `T`. It applies if this trait is implemented for it.
pub trait Way<T> {
    type Output;

    fn get() -> Self::Output;
}

pub struct Candidate<T, W, Next>(PhantomData<fn(T, W)>, Next);

impl<T, W, Next> Candidate<T, W, Next> {
    pub fn before(next: Next) -> Self {
        Self(PhantomData, next)
    }
}

impl<T, W: Way<T>, Next> Candidate<T, W, Next> {
    pub fn get(&self) -> W::Output {
        W::get()
    }
}

impl<T, W, Next> Deref for Candidate<T, W, Next> {
    type Target = Next;

    fn deref(&self) -> &Next {
        &self.1
    }
}

/// `first_of!(T: A, B, C).get()` gives the output of the first [`Way`] that applies to `T`.
#[macro_export]
macro_rules! first_of {
    ($type:ty:) => {
        ()
    };
    ($type:ty: $way:ty $(, $rest:ty)*) => {
        $crate::Candidate::<$type, $way, _>::before($crate::first_of!($type: $($rest),*))
    };
}
