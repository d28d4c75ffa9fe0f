//! Reading the model from JSON. Unlike serde, this continues after an error, to report them all.

use std::collections::HashSet;

use super::missing_keys;
use crate::diagnostic::Faults;
use crate::json::{Json, Node, Spanned, Text};
use crate::source::Span;

/// A type that can be read from a JSON node.
pub trait Read: Sized {
    /// Whether `null` is a value of this type. If not, an optional key that is `null` counts as
    /// missing.
    const NULLABLE: bool = false;

    /// Reads a value from `node`. Returns `None` only after adding an error to `faults`.
    fn read(node: &Node, faults: &mut Faults) -> Option<Self>;
}

/// What is known of a JSON object apart from its values.
#[derive(Debug)]
pub struct Object {
    pub span: Span,
    faulty_keys: Vec<&'static str>,
}

impl Object {
    /// Starts reading the object `node`, and reports each of its keys that is not `known`.
    pub(super) fn open(node: &Node, known: &[&str], faults: &mut Faults) -> Option<Self> {
        for (key, _) in members(node, faults)? {
            if !known.contains(&key.value.as_str()) {
                faults.unknown(key.span, "key", &key.value, known.iter().copied());
            }
        }
        Some(Self { span: node.span, faulty_keys: Vec::new() })
    }

    /// Reads the value of `key` in `node`, which is this object.
    pub(super) fn member<T: Member>(
        &mut self,
        node: &Node,
        key: &'static str,
        faults: &mut Faults,
    ) -> T {
        let value = match node.value.get(key) {
            Some(Node { value: Json::Null, .. }) if !T::IS_REQUIRED && !T::Value::NULLABLE => {
                return T::new(None);
            }
            Some(value) => T::Value::read(value, faults),
            None => {
                if T::IS_REQUIRED {
                    self.require(key, faults);
                }
                return T::new(None);
            }
        };
        if value.is_none() {
            self.faulty_keys.push(key);
        }
        T::new(value)
    }

    /// Reports that `key`, which has no value, is missing, unless it has been reported as faulty.
    pub(super) fn require(&mut self, key: &'static str, faults: &mut Faults) {
        if !self.is_faulty(key) {
            faults
                .error(self.brace(), format!("missing key `{key}`"))
                .help(missing_keys::help(key));
            self.faulty_keys.push(key);
        }
    }

    /// The object's opening brace.
    pub fn brace(&self) -> Span {
        (self.span.start..self.span.start + 1).into()
    }

    /// Whether `key` is required and missing, or has a value of the wrong type. Its error has been
    /// reported, and its value is `None`, which must not cause another.
    pub fn is_faulty(&self, key: &str) -> bool {
        self.faulty_keys.contains(&key)
    }

    /// Whether a key on which other checks depend is faulty. None depends on those that only document.
    pub fn has_faulty_key(&self) -> bool {
        self.faulty_keys
            .iter()
            .any(|key| !["doc", "since", "deprecated", "units", "scale"].contains(key))
    }
}

/// The type of one key of an object: an `Option` if the key may be left out, and otherwise a
/// [`Tried`]. Both can be empty, so one faulty key never stops the others from being checked.
pub trait Member {
    type Value: Read;
    const IS_REQUIRED: bool;

    fn new(value: Option<Self::Value>) -> Self;
}

impl<T: Read> Member for Option<T> {
    type Value = T;
    const IS_REQUIRED: bool = false;

    fn new(value: Option<T>) -> Self {
        value
    }
}

impl<T: Read> Member for Tried<T> {
    type Value = T;
    const IS_REQUIRED: bool = true;

    fn new(value: Option<T>) -> Self {
        Self(value)
    }
}

/// A value that is `None` if it was missing or faulty, so that the enclosing object or array can
/// still be read and checked.
#[derive(Debug)]
pub struct Tried<T>(pub Option<T>);

/// A JSON object whose keys are names that the user chose, in source order. A faulty value is
/// `None`.
#[derive(Debug)]
pub struct Table<T>(pub Vec<(Text, Option<T>)>);

impl<T> Table<T> {
    /// Returns the entries of `table`, or no entries if it is `None`.
    pub fn entries(table: &Option<Self>) -> &[(Text, Option<T>)] {
        table.as_ref().map_or(&[], |table| &table.0)
    }
}

pub fn mismatch<T>(node: &Node, expected: &str, faults: &mut Faults) -> Option<T> {
    let found = node.value.describe();
    faults.error(node.span, format!("expected {expected}, found {found}"));
    None
}

/// Returns the members of a JSON object. A repeated key is reported, and only its first use is
/// kept.
pub fn members<'j>(node: &'j Node, faults: &mut Faults) -> Option<Vec<&'j (Text, Node)>> {
    let Json::Object(members) = &node.value else {
        return mismatch(node, "an object", faults);
    };
    let mut seen = HashSet::new();
    let distinct = members.iter().filter(|(key, _)| {
        let is_first = seen.insert(&key.value);
        if !is_first {
            faults.error(key.span, format!("repeated key `{}`", key.value));
        }
        is_first
    });
    Some(distinct.collect())
}

/// Returns the object `{key: node}` if `node` is a string, which is the short form of that object.
pub(super) fn long_form(node: &Node, key: &str) -> Option<Node> {
    let span = node.span;
    let member = || (Text { value: key.into(), span }, node.clone());
    matches!(node.value, Json::String(_))
        .then(|| Node { value: Json::Object(vec![member()]), span })
}

/// Declares structs that are read from JSON objects, each with its `Read` and `JsonSchema` impls.
///
/// `field as "key": Type` gives a field a JSON key that differs from its name. `struct Name or just
/// key` lets a string stand for an object that has only that key.
macro_rules! objects {
    (@key $field:ident) => { stringify!($field) };
    (@key $field:ident $key:literal) => { $key };
    ($(
        $(#[$doc:meta])*
        struct $name:ident $(or just $short:ident)? {
            $($(#[$field_doc:meta])* $field:ident $(as $key:literal)?: $type:ty,)*
        }
    )*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        #[cfg_attr(feature = "cli", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
        pub struct $name {
            $(
                $(#[$field_doc])*
                $(#[cfg_attr(feature = "cli", schemars(rename = $key))])?
                pub $field: $type,
            )*
            #[allow(dead_code, reason = "only some objects have keys that depend on each other")]
            #[cfg_attr(feature = "cli", schemars(skip))]
            pub object: Object,
        }

        impl Read for $name {
            fn read(node: &Node, faults: &mut Faults) -> Option<Self> {
                $(
                    let long_form = $crate::model::read::long_form(node, stringify!($short));
                    let node = long_form.as_ref().unwrap_or(node);
                )?
                let keys = [$(objects!(@key $field $($key)?)),*];
                let mut object = Object::open(node, &keys, faults)?;
                $(let $field = object.member(node, objects!(@key $field $($key)?), faults);)*
                Some(Self { $($field,)* object })
            }
        }
    )*};
}

/// Declares enums whose variants are each written as a fixed JSON string.
macro_rules! string_enums {
    ($($(#[$doc:meta])* enum $name:ident { $($variant:ident = $word:literal),* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
        pub enum $name {
            $(#[cfg_attr(feature = "cli", schemars(rename = $word))] $variant),*
        }

        impl Read for $name {
            fn read(node: &Node, faults: &mut Faults) -> Option<Self> {
                match String::read(node, faults)?.as_str() {
                    $($word => Some(Self::$variant),)*
                    other => {
                        faults.unknown(node.span, "value", other, [$($word),*]);
                        None
                    }
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(match self { $(Self::$variant => $word),* })
            }
        }
    )*};
}

pub(super) use {objects, string_enums};

impl Read for String {
    fn read(node: &Node, faults: &mut Faults) -> Option<Self> {
        match &node.value {
            Json::String(text) => Some(text.clone()),
            _ => mismatch(node, "a string", faults),
        }
    }
}

impl Read for bool {
    fn read(node: &Node, faults: &mut Faults) -> Option<Self> {
        match node.value {
            Json::Bool(value) => Some(value),
            _ => mismatch(node, "`true` or `false`", faults),
        }
    }
}

macro_rules! whole_numbers {
    ($($type:ty: $expected:literal),*) => {$(
        impl Read for $type {
            fn read(node: &Node, faults: &mut Faults) -> Option<Self> {
                match &node.value {
                    Json::Number(digits) if let Ok(number) = digits.parse() => Some(number),
                    _ => mismatch(node, $expected, faults),
                }
            }
        }
    )*};
}

whole_numbers!(
    u16: "a whole number from 0 to 65535",
    u32: "a whole number from 0 to 4294967295",
    i128: "a whole number"
);

impl Read for f64 {
    fn read(node: &Node, faults: &mut Faults) -> Option<Self> {
        match &node.value {
            Json::Number(digits) if let Ok(number) = digits.parse() => Some(number),
            _ => mismatch(node, "a number", faults),
        }
    }
}

impl Read for Json {
    const NULLABLE: bool = true;

    fn read(node: &Node, _: &mut Faults) -> Option<Self> {
        Some(node.value.clone())
    }
}

impl<T: Read> Read for Spanned<T> {
    const NULLABLE: bool = T::NULLABLE;

    fn read(node: &Node, faults: &mut Faults) -> Option<Self> {
        let value = T::read(node, faults)?;
        let span = node.span;
        Some(Self { value, span })
    }
}

impl<T: Read> Read for Tried<T> {
    fn read(node: &Node, faults: &mut Faults) -> Option<Self> {
        Some(Self(T::read(node, faults)))
    }
}

/// A faulty item is left out. Where positions matter, the items are [`Tried`].
impl<T: Read> Read for Vec<T> {
    fn read(node: &Node, faults: &mut Faults) -> Option<Self> {
        let Json::Array(items) = &node.value else {
            return mismatch(node, "an array", faults);
        };
        Some(items.iter().filter_map(|item| T::read(item, faults)).collect())
    }
}

impl<T: Read> Read for Table<T> {
    fn read(node: &Node, faults: &mut Faults) -> Option<Self> {
        let entries = members(node, faults)?.into_iter();
        let entries = entries.map(|(key, value)| (key.clone(), T::read(value, faults)));
        Some(Self(entries.collect()))
    }
}
