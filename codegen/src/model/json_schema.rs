//! `JsonSchema` impls for the model's wrapper types.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};

use super::read::{Table, Tried};
use crate::json::{Json, Spanned};

/// Gives each `wrapper` type the JSON Schema of its `inner` type.
macro_rules! schema_of {
    ($([$($generics:tt)*] $wrapper:ty => $inner:ty;)*) => {$(
        impl<$($generics)*> JsonSchema for $wrapper {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                <$inner>::schema_name()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                generator.subschema_for::<$inner>()
            }
        }
    )*};
}

schema_of! {
    [T: JsonSchema] Spanned<T> => T;
    [T: JsonSchema] Tried<T> => T;
    [T: JsonSchema] Table<T> => std::collections::BTreeMap<String, T>;
    [] Json => serde_json::Value;
}
