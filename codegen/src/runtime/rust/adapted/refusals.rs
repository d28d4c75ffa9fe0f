//! Showing the error of a user's `try_from`, whose type need not implement any trait. The heap and
//! no-alloc runtimes share this file.

use core::fmt::{Debug, Display};

/// What a `try_from` returns: an `Option` or a `Result` of the user's type `T`.
pub trait Attempt<T> {
    /// The error of a `Result`, or `()` for an `Option`.
    type Error;

    /// Converts this value to a `Result`.
    fn into_result(self) -> Result<T, Self::Error>;
}

impl<T> Attempt<T> for Option<T> {
    type Error = ();

    #[inline]
    fn into_result(self) -> Result<T, ()> {
        self.ok_or(())
    }
}

impl<T, E> Attempt<T> for Result<T, E> {
    type Error = E;

    #[inline]
    fn into_result(self) -> Self {
        self
    }
}

/// The error of a `try_from`.
#[derive(Debug)]
pub struct Refusal<E>(pub E);

/// Shows a [`Refusal`] with the best trait that its error has.
///
/// Generated code calls `(&&&&refusal).report_to(…)`. Method lookup removes one `&` at a time, so
/// it takes the first of the impls below whose bound the error meets.
pub trait Report {
    /// Calls `report` with the error, unless the error has nothing to show.
    #[inline]
    fn report_to(&self, _report: impl FnOnce(&dyn Display)) {}
}

impl Report for &&&Refusal<()> {}

impl<E: Display> Report for &&Refusal<E> {
    #[inline]
    fn report_to(&self, report: impl FnOnce(&dyn Display)) {
        report(&self.0);
    }
}

impl<E: Debug> Report for &Refusal<E> {
    #[inline]
    fn report_to(&self, report: impl FnOnce(&dyn Display)) {
        report(&format_args!("{:?}", self.0));
    }
}

impl<E> Report for Refusal<E> {}
