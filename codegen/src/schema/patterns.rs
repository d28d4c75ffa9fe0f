//! Regular expressions for a contract's strings. They use only what every validator has.

use crate::check::{CONSTRUCTORS, limits};

pub const NAME: &str = "^[_-]*[A-Za-z0-9][A-Za-z0-9_-]*$";
pub const REGISTRY_KEY: &str = "^[_-]*[A-Za-z0-9][A-Za-z0-9_-]*(:[_-]*[A-Za-z0-9][A-Za-z0-9_-]*)?$";
pub const SITE: &str = r##"^[!"$-.0-~]+/[!"$-\-/-~]+\.[!"$-~]+#[!"$-~]+$"##;
pub const VERSION: &str = r"^(0|[1-9][0-9]*)(\.(0|[1-9][0-9]*)){2}(-[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?(\+[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?$";
pub const JUST_A_NAME: &str = r"^\s*[A-Za-z0-9_-]+\s*$";
pub const HOLDS_PENDING: &str = r"pending\s*\(";
/// Any name may be an alias of a number, but for those of [`NOT_PACKED`].
pub const PACKED: &str = r"^(\s*array\s*<)*\s*[A-Za-z0-9_-]+\s*(,\s*[A-Za-z0-9_-]+\s*>\s*)*$";
pub const NOT_PACKED: &str = r"(^|<)\s*(bool|char|string|bytes)\s*($|,)";

/// Brackets that pair up, as deep as they may nest, around the characters of a shape.
pub fn shape() -> String {
    let text = r"[A-Za-z0-9_(),\s-]*";
    let nested = (0..limits::SHAPE_NESTING)
        .fold(text.to_owned(), |inner, _| format!("{text}(<{inner}>{text})*"));
    format!("^{nested}$")
}

/// What no shape holds. A grammar would double in length with each level, so these look at neighbours.
pub fn faults_in_a_shape() -> Vec<String> {
    let word = "[A-Za-z0-9_-]+";
    let before = r"(^|[<,])\s*";
    let holders = CONSTRUCTORS.into_iter().filter(|name| !["bytes", "pending"].contains(name));
    let holders = holders.collect::<Vec<_>>().join("|");
    vec![
        // A part is missing.
        format!(r"{before}($|[<>,()])"),
        // Two parts have no comma between them.
        r"[A-Za-z0-9_)>-]\s+[A-Za-z0-9_-]|[)>][A-Za-z0-9_-]|[)>]\s*[<(]".into(),
        format!(r"{before}({holders}|pending)\s*($|[>,])"),
        format!(r"{before}option\s*<\s*{word}\s*,"),
        format!(r"{before}(map|array|result)\s*<\s*{word}\s*>"),
        format!(r"{before}(string|bytes|nonzero)\s*<\s*{word}\s*[,<]"),
        format!(r"{before}nonzero\s*<\s*(bool|f32|f64|char|string|bytes)\s*>"),
        format!(
            r"{before}(map|set)\s*<\s*((option|list|array|tuple)\s*<\s*)*(f32|f64|pending\s*\([^)]*\))\s*[>,]"
        ),
        // Rust's spellings, such as `Vec<u8>`.
        format!(r"{before}[A-Z][A-Za-z0-9_-]*\s*<"),
    ]
}
