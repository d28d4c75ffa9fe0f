//! The macro that implements `Payload` for the marker type of each payload.
//!
//! Paths in the macro are relative to the payload's module, because the generated code may be a
//! module inside another crate.

#![allow(unused_macros, reason = "a contract may have no payloads")]

/// Implements `Payload` for a payload's marker type. The arguments are that type, the payload's
/// class (`schema`, `packed` or `opaque`) and the person or team that owns it. A schema payload
/// also passes its value type and the `EntryWriter` that encodes it. Constants such as `NAME` must
/// be defined in the calling module.
macro_rules! impl_payload {
    ($marker:ident, schema, $owner:expr, $value:ty, $adapter:expr $(,)?) => {
        impl_payload! {
            @impl $marker, super::super::Class::Schema(VERSIONING), $owner, $value, decode, validate,
            |value| super::super::wire::adapters::With($adapter, value)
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
