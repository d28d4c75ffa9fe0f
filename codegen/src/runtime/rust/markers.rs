//! Implementing `Payload` for the marker type of each payload.

#![allow(unused_macros, reason = "a contract may have no payloads")]

/// Takes the marker, the class and the owner. All else comes from the module that calls it.
macro_rules! impl_payload {
    ($marker:ident, schema, $owner:expr) => {
        impl_payload! {
            $marker, $crate::Class::Schema(VERSIONING), $owner, Value, View<'a>, encode,
            encode_into, decode_with, validate_with, view_with
        }
    };
    ($marker:ident, packed, $owner:expr) => {
        impl_payload! {
            $marker, $crate::Class::Packed { record_size: RECORD_SIZE }, $owner,
            ::alloc::vec::Vec<Record>, $crate::Records<'a, Record>, encode, encode_into,
            $crate::wire::decode_packed, $crate::wire::view_packed::<Record>,
            |bytes, _, limits| $crate::wire::view_packed(bytes, limits)
        }
    };
    ($marker:ident, opaque, $owner:expr) => {
        impl_payload! {
            $marker, $crate::Class::Opaque, $owner, ::alloc::vec::Vec<u8>, &'a [u8],
            <[u8]>::to_vec, $crate::wire::append_opaque, $crate::wire::decode_opaque,
            $crate::wire::view_opaque, |bytes, _, limits| $crate::wire::view_opaque(bytes, limits)
        }
    };
    (
        $marker:ident, $class:expr, $owner:expr, $value:ty, $view:ty, $encode:expr,
        $encode_into:expr, $decode_with:expr, $validate_with:expr, $view_with:expr
    ) => {
        impl $crate::runtime::payload::Sealed for $marker {}

        impl $crate::runtime::payload::Payload for $marker {
            const INFO: $crate::PayloadInfo =
                $crate::PayloadInfo { name: NAME, class: $class, owner: $owner, sites: SITES };

            type Value = $value;

            #[cfg(feature = "views")]
            type View<'a> = $view;

            #[inline]
            fn encode(value: &$value) -> ::alloc::vec::Vec<u8> {
                $encode(value)
            }

            #[inline]
            fn encode_into(value: &$value, buffer: &mut ::alloc::vec::Vec<u8>) {
                $encode_into(value, buffer);
            }

            #[inline]
            fn decode_with(
                bytes: &[u8],
                limits: &$crate::Limits,
            ) -> ::core::result::Result<$value, $crate::Error> {
                $decode_with(bytes, limits)
            }

            #[inline]
            fn validate_with(
                bytes: &[u8],
                limits: &$crate::Limits,
            ) -> ::core::result::Result<(), $crate::Error> {
                $validate_with(bytes, limits).map(drop)
            }

            #[cfg(feature = "views")]
            #[inline]
            fn view_with<'a>(
                bytes: &'a [u8],
                arena: &'a $crate::Arena,
                limits: &$crate::Limits,
            ) -> ::core::result::Result<$view, $crate::Error> {
                $view_with(bytes, arena, limits)
            }
        }
    };
}
