//! The functions that read a schema payload.

use proc_macro2::TokenStream;
use quote::quote;

use crate::backend::rust::emit::shapes::{Flavor, Place};
use crate::backend::rust::emit::ways::Way;
use crate::contract::{Schema, Trailing};

pub fn functions(place: Place<'_>, schema: &Schema) -> TokenStream {
    let trailing = (schema.trailing == Trailing::Ignore).then(|| {
        quote! {
            ///
            /// Any bytes after it are dropped.
        }
    });
    let Passes { decode, validate, view: view_with, arena } = passes(place, schema);
    if !place.plan.uses.heap {
        let generics = place.eliding().generics(&schema.shape);
        return quote! {
            /// Reads a message.
            #trailing
            #[inline]
            pub fn decode(bytes: &[u8]) -> Result<self::Value #generics, Error> { #decode }

            /// Checks a message as [`decode`] does, but builds nothing.
            #[inline]
            pub fn validate(bytes: &[u8]) -> Result<(), Error> { #validate }
        };
    }
    quote! {
        /// Reads a message, under the default limits.
        #trailing
        #[inline]
        pub fn decode(bytes: &[u8]) -> Result<self::Value, Error> {
            decode_with(bytes, &Limits::DEFAULT)
        }

        /// Reads a message, under `limits`.
        #[inline]
        pub fn decode_with(bytes: &[u8], limits: &Limits) -> Result<self::Value, Error> {
            #decode
        }

        /// Checks a message as [`decode`] does, but allocates nothing.
        #[inline]
        pub fn validate(bytes: &[u8]) -> Result<(), Error> {
            validate_with(bytes, &Limits::DEFAULT)
        }

        /// Checks a message as [`decode_with`] does, but allocates nothing.
        #[inline]
        pub fn validate_with(bytes: &[u8], limits: &Limits) -> Result<(), Error> {
            #validate
        }

        /// Reads a message as [`decode`] does, but borrows from it and keeps all else in `arena`.
        #[cfg(feature = "views")]
        #[inline]
        pub fn view<'a>(bytes: &'a [u8], arena: &'a Arena) -> Result<self::View<'a>, Error> {
            view_with(bytes, arena, &Limits::DEFAULT)
        }

        /// Like [`view`], under `limits`.
        #[cfg(feature = "views")]
        #[inline]
        pub fn view_with<'a>(bytes: &'a [u8], #arena: &'a Arena, limits: &Limits) -> Result<self::View<'a>, Error> {
            #view_with
        }
    }
}

/// The bodies of the functions that read a message.
struct Passes {
    decode: TokenStream,
    validate: TokenStream,
    view: TokenStream,
    /// The name of the arena, if `view` uses it.
    arena: TokenStream,
}

fn passes(place: Place<'_>, Schema { shape, trailing, .. }: &Schema) -> Passes {
    let plan = place.plan;
    let has_heap = place.plan.uses.heap;
    let [read, viewed] =
        [Flavor::Owned, Flavor::View].map(|it| Way::to_read(Place::root(plan, it), shape));
    let arena = if viewed.needs_arena() { quote!(arena) } else { quote!(_) };
    let trailing = match trailing {
        Trailing::Refuse if !read.is_needed() && !has_heap => {
            return Passes {
                decode: quote!(Decode::from_bytes(bytes)),
                validate: quote!(<self::Value as Decode>::validate(bytes)),
                view: quote!(),
                arena,
            };
        }
        Trailing::Refuse if !read.is_needed() => {
            return Passes {
                decode: quote!(Decode::from_bytes_with(bytes, limits)),
                validate: quote!(self::Value::validate_with(bytes, limits)),
                view: quote!(View::view_bytes_with(bytes, arena, limits)),
                arena,
            };
        }
        Trailing::Refuse => quote!(Trailing::Refuse),
        Trailing::Ignore => quote!(Trailing::Ignore),
    };
    let wire = if read.is_needed() { place.validated_type(shape) } else { quote!(self::Value) };
    let [decode, view] = [read, viewed].map(Way::tokens).map(|way| {
        if has_heap {
            quote!(crate::wire::read_payload::<#wire, _>(bytes, limits, #trailing, #way))
        } else {
            quote!(crate::wire::read_payload(bytes, #trailing, #way))
        }
    });
    // Only the conversion can tell whether these bytes are a value, so every pass runs it.
    if plan.substitutes.can_fail_in(shape) {
        let decoded =
            if has_heap { quote!(decode_with(bytes, limits)) } else { quote!(decode(bytes)) };
        let validate = quote!(#decoded.map(|_| ()));
        let view = quote!(#decoded?; #view);
        return Passes { decode, validate, view, arena };
    }
    let limits = has_heap.then(|| quote!(limits,));
    let validate = quote!(crate::wire::validate_payload::<#wire>(bytes, #limits #trailing));
    Passes { decode, validate, view, arena }
}
