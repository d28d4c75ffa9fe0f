//! Implementing `Payload` for the marker type of each payload.
//!
//! Paths start from the module of a payload, since the root may be a module of someone's crate.

#![allow(unused_macros, reason = "a contract may have no payloads")]

/// Takes the marker, the class and the owner, and for a schema its value and the way to write it.
/// All else comes from the module that calls it.
macro_rules! impl_payload {
    ($marker:ident, schema, $owner:expr, $value:ty, $way:expr $(,)?) => {
        impl_payload! {
            @impl $marker, super::super::Class::Schema(VERSIONING), $owner, $value, decode, validate,
            |value| super::super::wire::via::With($way, value)
        }
    };
    ($marker:ident, packed, $owner:expr) => {
        impl_payload! {
            @impl $marker, super::super::Class::Packed { record_size: RECORD_SIZE }, $owner,
            super::super::Records<'a, Record>, decode, decode,
            |records| super::super::wire::Opaque::of_records(records)
        }
    };
    ($marker:ident, opaque, $owner:expr) => {
        impl_payload! {
            @impl $marker, super::super::Class::Opaque, $owner, &'a [u8], ::core::result::Result::Ok,
            ::core::result::Result::Ok, |bytes| super::super::wire::Opaque(bytes)
        }
    };
    (
        @impl $marker:ident, $class:expr, $owner:expr, $value:ty, $decode:expr, $validate:expr,
        |$given:ident| $message:expr
    ) => {
        impl super::super::runtime::payload::Sealed for $marker {}

        impl super::super::runtime::payload::Payload for $marker {
            const INFO: super::super::PayloadInfo = super::super::PayloadInfo {
                name: NAME,
                class: $class,
                owner: $owner,
                sites: SITES,
                id: NAME,
            };

            type Value<'a> = $value;

            #[inline]
            fn decode(bytes: &[u8]) -> ::core::result::Result<Self::Value<'_>, super::super::Error> {
                $decode(bytes)
            }

            #[inline]
            fn validate(bytes: &[u8]) -> ::core::result::Result<(), super::super::Error> {
                $validate(bytes).map(drop)
            }

            #[inline]
            fn message($given: &Self::Value<'_>) -> impl super::super::Encode {
                $message
            }
        }
    };
}
