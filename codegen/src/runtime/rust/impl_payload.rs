//! The macro that implements `Payload` for the marker type of each payload.
//!
//! Paths in the macro are relative to the payload's module, because the generated code may be a
//! module inside another crate.

#![allow(unused_macros, reason = "a contract may have no payloads")]

/// Implements `Payload` for a payload's marker type. The arguments are that type, the payload's
/// class (`schema`, `packed` or `opaque`) and the person or team that owns it. Constants such as
/// `NAME` must be defined in the calling module.
macro_rules! impl_payload {
    ($marker:ident, schema, $owner:expr) => {
        impl_payload! {
            $marker, super::super::Class::Schema(VERSIONING), $owner, Value, View<'a>, encode,
            encode_into, decode_with, validate_with, view_with
        }
    };
    ($marker:ident, packed, $owner:expr) => {
        impl_payload! {
            $marker, super::super::Class::Packed { record_size: RECORD_SIZE }, $owner,
            super::super::alloc::vec::Vec<Record>, super::super::Records<'a, Record>, encode, encode_into,
            super::super::wire::decode_packed, super::super::wire::view_packed::<Record>,
            |bytes, _, limits| super::super::wire::view_packed(bytes, limits)
        }
    };
    ($marker:ident, opaque, $owner:expr) => {
        impl_payload! {
            $marker, super::super::Class::Opaque, $owner, super::super::alloc::vec::Vec<u8>, &'a [u8],
            <[u8]>::to_vec, super::super::wire::append_opaque, super::super::wire::decode_opaque,
            super::super::wire::view_opaque, |bytes, _, limits| super::super::wire::view_opaque(bytes, limits)
        }
    };
    (
        $marker:ident, $class:expr, $owner:expr, $value:ty, $view:ty, $encode:expr,
        $encode_into:expr, $decode_with:expr, $validate_with:expr, $view_with:expr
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

            type Value = $value;

            #[cfg(feature = "views")]
            type View<'a> = $view;

            #[inline]
            fn encode(value: &$value) -> super::super::alloc::vec::Vec<u8> {
                $encode(value)
            }

            #[inline]
            fn encode_into(value: &$value, buffer: &mut super::super::alloc::vec::Vec<u8>) {
                $encode_into(value, buffer);
            }

            #[inline]
            fn decode_with(
                bytes: &[u8],
                limits: &super::super::Limits,
            ) -> ::core::result::Result<$value, super::super::Error> {
                $decode_with(bytes, limits)
            }

            #[inline]
            fn validate_with(
                bytes: &[u8],
                limits: &super::super::Limits,
            ) -> ::core::result::Result<(), super::super::Error> {
                $validate_with(bytes, limits).map(drop)
            }

            #[cfg(feature = "views")]
            #[inline]
            fn view_with<'a>(
                bytes: &'a [u8],
                arena: &'a super::super::Arena,
                limits: &super::super::Limits,
            ) -> ::core::result::Result<$view, super::super::Error> {
                $view_with(bytes, arena, limits)
            }
        }
    };
}
