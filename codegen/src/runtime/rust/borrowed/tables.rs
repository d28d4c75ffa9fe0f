//! Macros that shorten the generated code for views (decoded values that borrow from the message).
//! Each takes a list of a type's fields, and expands to the code that reads or converts them.

#![allow(unused_macros, reason = "which ones are used depends on the contract")]

/// Builds the borrowed form (view) of a struct or variant, by reading each listed field in order.
macro_rules! view_fields {
    ($r:ident, $arena:ident, $($path:ident)::+ { $($field:ident),* } $(,)?) => {
        ::core::result::Result::Ok($($path)::+ { $($field: $r.view(stringify!($field), $arena)?),* })
    };
}

/// Converts the struct or enum view `$value` to the type `$owned`, by calling `into_owned` on each
/// field.
macro_rules! own_fields {
    ($value:ident, $owned:ty, Self { $($named:ident),* } $(,)?) => {{
        type Twin = $owned;
        Twin { $($named: $value.$named.into_owned()),* }
    }};
    (
        $value:ident, $owned:ty,
        $(Self::$name:ident $(($($unnamed:ident),*))? $({ $($named:ident),* })?),* $(,)?
    ) => {{
        type Twin = $owned;
        match $value {$(
            Self::$name $(($($unnamed),*))? $({ $($named),* })? => Twin::$name
                $(($($unnamed.into_owned()),*))?
                $({ $($named: $named.into_owned()),* })?,
        )*}
    }};
}
