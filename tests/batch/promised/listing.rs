//! The macros that the stored `api.rs` listings call. Compiling a listing is the test.

/// Compiles `$item` in a scope of its own, so that every check can be called `f`.
macro_rules! check {
    ($item:item) => {
        const _: () = { $item };
    };
}

/// Compiles only if `$type` implements each `$trait`. Both may use the lifetime `'a`.
macro_rules! implements {
    ($type:ty: $($trait:path),*) => {
        const _: () = {
            use std::{fmt::Debug, hash::Hash};
            fn needs<'a, T: $($trait +)*>() {}
            fn has<'a>() {
                needs::<$type>();
            }
        };
    };
}
