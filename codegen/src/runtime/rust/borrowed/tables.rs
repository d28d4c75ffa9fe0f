//! The macros of the runtime's `tables` that only views need.

#![allow(unused_macros, reason = "which ones are used depends on the contract")]

/// Views each field of a struct or variant.
macro_rules! view_fields {
    ($r:ident, $arena:ident, $($path:ident)::+ { $($field:ident),* } $(,)?) => {
        ::core::result::Result::Ok($($path)::+ { $($field: $r.view(stringify!($field), $arena)?),* })
    };
}

/// The `$owned` twin of the struct or variant that the view `$value` is.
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
