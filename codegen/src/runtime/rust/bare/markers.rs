//! Implementing `Payload` for the marker type of each payload.

#![allow(unused_macros, reason = "a contract may have no payloads")]

/// Takes the marker, the class and the owner, and for a schema its value and the way to write it.
/// All else comes from the module that calls it.
macro_rules! impl_payload {
    ($marker:ident, schema, $owner:expr, $value:ty, $way:expr $(,)?) => {
        impl_payload! {
            @impl $marker, $crate::Class::Schema(VERSIONING), $owner, $value, decode, validate,
            |value| $crate::wire::via::With($way, value)
        }
    };
    ($marker:ident, packed, $owner:expr) => {
        impl_payload! {
            @impl $marker, $crate::Class::Packed { record_size: RECORD_SIZE }, $owner,
            $crate::Records<'a, Record>, decode, decode,
            |records| $crate::wire::Opaque::of_records(records)
        }
    };
    ($marker:ident, opaque, $owner:expr) => {
        impl_payload! {
            @impl $marker, $crate::Class::Opaque, $owner, &'a [u8], ::core::result::Result::Ok,
            ::core::result::Result::Ok, |bytes| $crate::wire::Opaque(bytes)
        }
    };
    (
        @impl $marker:ident, $class:expr, $owner:expr, $value:ty, $decode:expr, $validate:expr,
        |$given:ident| $message:expr
    ) => {
        impl $crate::runtime::payload::Sealed for $marker {}

        impl $crate::runtime::payload::Payload for $marker {
            const INFO: $crate::PayloadInfo =
                $crate::PayloadInfo { name: NAME, class: $class, owner: $owner, sites: SITES };

            type Value<'a> = $value;

            #[inline]
            fn decode(bytes: &[u8]) -> ::core::result::Result<Self::Value<'_>, $crate::Error> {
                $decode(bytes)
            }

            #[inline]
            fn validate(bytes: &[u8]) -> ::core::result::Result<(), $crate::Error> {
                $validate(bytes).map(drop)
            }

            #[inline]
            fn message($given: &Self::Value<'_>) -> impl $crate::Encode {
                $message
            }
        }
    };
}
