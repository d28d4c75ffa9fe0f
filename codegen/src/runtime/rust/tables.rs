//! Macros with which generated code lists a row of fields once, on a few lines.
//!
//! Each expands to just what the generator writes out for fields that it cannot list so, such as
//! those that only some formats have. So neither form is the quicker.

#![allow(unused_macros, reason = "which ones are used depends on the contract and the features")]

/// Reads each field of a struct or variant.
macro_rules! read_fields {
    ($r:ident, $($path:ident)::+ { $($field:ident),* } $(,)?) => {
        ::core::result::Result::Ok($($path)::+ { $($field: $r.field(stringify!($field))?),* })
    };
}

/// Checks and passes over each field.
macro_rules! skip_fields {
    ($r:ident, $($field:ident as $type:ty),* $(,)?) => {{
        $($r.skip::<$type>(stringify!($field))?;)*
        ::core::result::Result::Ok(())
    }};
}

/// Writes the index of the variant that `$value` is, and then its fields.
macro_rules! put_variant {
    (
        $value:ident, $out:ident,
        $(Self::$name:ident $(($($unnamed:ident),*))? $({ $($named:ident),* })? = $index:literal),* $(,)?
    ) => {{
        // No field can shadow a variable of the macro's own.
        let out = $out;
        match $value {$(
            Self::$name $(($($unnamed),*))? $({ $($named),* })? => {
                out.tag($index) $($(.put($unnamed))*)? $($(.put($named))*)?
            }
        )*}
    }};
}

/// A builder's method that sets a field, which is of the given type or an option of it.
macro_rules! setter {
    ($name:ident, $field:ident as impl $($into:ident)::+<$type:ty> $(,)?) => {
        #[doc = concat!("Sets `", stringify!($field), "`.")]
        pub fn $name(mut self, value: impl $($into)::+<$type>) -> Self {
            let value: $type = value.into();
            self.$field = value.into();
            self
        }
    };
    ($name:ident, $field:ident as $type:ty $(,)?) => {
        #[doc = concat!("Sets `", stringify!($field), "`.")]
        pub fn $name(mut self, value: $type) -> Self {
            self.$field = value.into();
            self
        }
    };
}

/// `build` and `From`, which make a variant of `$enum` from the builder of the same name.
macro_rules! build_variant {
    ($enum:ty, Self::$name:ident { $($field:ident),* } $(,)?) => {
        impl $name {
            /// The finished value.
            pub fn build(self) -> $enum {
                self.into()
            }
        }

        impl ::core::convert::From<$name> for $enum {
            fn from(builder: $name) -> Self {
                Self::$name { $($field: builder.$field),* }
            }
        }
    };
}
