//! Regular expressions for a contract's strings. They use only syntax that all validators support.

use crate::check::{CONSTRUCTORS, limits};

pub const NAME: &str = "^[_-]*[A-Za-z0-9][A-Za-z0-9_-]*$";
pub const REGISTRY_KEY: &str = "^[_-]*[A-Za-z0-9][A-Za-z0-9_-]*(:[_-]*[A-Za-z0-9][A-Za-z0-9_-]*)?$";
pub const SITE: &str = r##"^[!"$-.0-~]+/[!"$-\-/-~]+\.[!"$-~]+#[!"$-~]+$"##;
pub const VERSION: &str = r"^(0|[1-9][0-9]*)(\.(0|[1-9][0-9]*)){2}(-[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?(\+[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?$";
pub const NPM_NAME: &str = "^(@[a-z0-9][a-z0-9._-]*/)?[a-z0-9][a-z0-9._-]*$";
pub const JUST_A_NAME: &str = r"^\s*[A-Za-z0-9_-]+\s*$";
pub const HOLDS_PENDING: &str = r"pending\s*\(";
/// Matches the type of a field in a packed (fixed-width) record: a name such as `u32le`, or nested
/// arrays of one. Any name passes, since it could be an alias of a number. [`NOT_PACKED`] rejects
/// the built-in names that are not numbers, such as `string`.
pub const PACKED: &str = r"^(\s*array\s*<)*\s*[A-Za-z0-9_-]+\s*(,\s*[A-Za-z0-9_-]+\s*>\s*)*$";
pub const NOT_PACKED: &str = r"(^|<)\s*(bool|char|string|bytes)\s*($|,)";

/// Returns a pattern that matches the characters of a shape, with balanced `<` and `>` up to the
/// nesting limit.
pub fn shape() -> String {
    let text = r"[A-Za-z0-9_(),\s-]*";
    let nested = (0..limits::SHAPE_NESTING)
        .fold(text.to_owned(), |inner, _| format!("{text}(<{inner}>{text})*"));
    format!("^{nested}$")
}

/// Returns patterns that no valid shape matches.
///
/// Each looks only at adjacent tokens, since a pattern for the whole grammar would double in
/// length with each level of nesting.
pub fn invalid_shapes() -> Vec<String> {
    let word = "[A-Za-z0-9_-]+";
    let before = r"(^|[<,])\s*";
    let containers = CONSTRUCTORS.into_iter().filter(|name| !["bytes", "pending"].contains(name));
    let containers = containers.collect::<Vec<_>>().join("|");
    vec![
        // A shape or an argument is missing, as in `list<>`.
        format!(r"{before}($|[<>,()])"),
        // Two arguments have no comma between them, as in `map<u8 u8>`.
        r"[A-Za-z0-9_)>-]\s+[A-Za-z0-9_-]|[)>][A-Za-z0-9_-]|[)>]\s*[<(]".into(),
        format!(r"{before}({containers}|pending)\s*($|[>,])"),
        format!(r"{before}option\s*<\s*{word}\s*,"),
        format!(r"{before}(map|array|result)\s*<\s*{word}\s*>"),
        format!(r"{before}(string|bytes|nonzero)\s*<\s*{word}\s*[,<]"),
        format!(r"{before}nonzero\s*<\s*(bool|f32|f64|char|string|bytes)\s*>"),
        format!(
            r"{before}(map|set)\s*<\s*((option|list|array|tuple)\s*<\s*)*(f32|f64|pending\s*\([^)]*\))\s*[>,]"
        ),
        // A generic type is written as in Rust, such as `Vec<u8>`.
        format!(r"{before}[A-Z][A-Za-z0-9_-]*\s*<"),
    ]
}
