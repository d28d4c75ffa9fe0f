//! Macros that shorten generated code. Each takes a list of a type's fields, and expands to the
//! code that reads, writes or sets them.
//!
//! The generator writes that code out in full where the macros do not apply, such as for fields
//! that exist only in some versions of a payload. The code runs equally fast either way.

#![allow(unused_macros, reason = "which ones are used depends on the contract and the features")]

/// Builds a struct or variant, by reading each listed field in order.
macro_rules! read_fields {
    ($r:ident, $($path:ident)::+ { $($field:ident),* } $(,)?) => {
        ::core::result::Result::Ok($($path)::+ { $($field: $r.field(stringify!($field))?),* })
    };
}

/// Validates and skips each listed field in order.
macro_rules! skip_fields {
    ($r:ident, $($field:ident as $type:ty),* $(,)?) => {{
        $($r.skip::<$type>(stringify!($field))?;)*
        ::core::result::Result::Ok(())
    }};
}

/// Writes the enum `$value`: its variant's index, and then the variant's fields.
macro_rules! put_variant {
    (
        $value:ident, $out:ident,
        $(Self::$name:ident $(($($unnamed:ident),*))? $({ $($named:ident),* })? = $index:literal),* $(,)?
    ) => {{
        // Rebind `$out` inside the macro, where hygiene stops a field named `out` from shadowing
        // it.
        let out = $out;
        match $value {$(
            Self::$name $(($($unnamed),*))? $({ $($named),* })? => {
                out.tag($index) $($(.put($unnamed))*)? $($(.put($named))*)?
            }
        )*}
    }};
}

/// Defines the builder method `$name`, which takes a `$type` (or a value that converts to one) and
/// stores it in `$field`. The field's type is `$type` or `Option<$type>`.
macro_rules! setter {
    ($name:ident, $field:ident as impl $($into:ident)::+<$type:ty> $(,)?) => {
        #[doc = concat!("Sets `", stringify!($field), "`.")]
        #[inline]
        pub fn $name(mut self, value: impl $($into)::+<$type>) -> Self {
            let value: $type = value.into();
            self.$field = value.into();
            self
        }
    };
    ($name:ident, $field:ident as $type:ty $(,)?) => {
        #[doc = concat!("Sets `", stringify!($field), "`.")]
        #[inline]
        pub fn $name(mut self, value: $type) -> Self {
            self.$field = value.into();
            self
        }
    };
}

/// Implements `build` and `From`, which convert the builder `$name` to the variant of `$enum` with
/// the same name.
macro_rules! build_variant {
    ($enum:ty, Self::$name:ident { $($field:ident),* } $(,)?) => {
        impl $name {
            /// Returns the finished value.
            pub fn build(self) -> $enum {
                self.into()
            }
        }

        impl ::core::convert::From<$name> for $enum {
            #[inline]
            fn from(builder: $name) -> Self {
                Self::$name { $($field: builder.$field),* }
            }
        }
    };
}
