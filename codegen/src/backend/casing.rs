//! Converting a contract's names to another letter case. A name that already fits the case stays as
//! it is, such as `KBM0` or `move_`.
//!
//! A result may start with a digit or be a keyword. Each backend deals with that in its own `names`
//! module.

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};

pub fn upper_camel(name: &str) -> String {
    let is_good = |name: &str| {
        // A name in upper camel case may have an underscore only between digits, as in `V1_2`, or
        // at its end.
        let words: Vec<&str> = name.trim_end_matches('_').split('_').collect();
        let is_digit = |c: char| c.is_ascii_digit();
        !name.contains('-')
            && !name.starts_with(|c: char| c.is_ascii_lowercase())
            && words
                .windows(2)
                .all(|pair| pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit))
    };
    let name = name.strip_prefix('_').filter(|rest| starts_with_a_digit(rest)).unwrap_or(name);
    if is_good(name) { name.into() } else { name.to_upper_camel_case() }
}

pub fn snake(name: &str) -> String {
    let is_good = !name.trim_end_matches('_').contains("__")
        && !name.contains(|c: char| c == '-' || c.is_ascii_uppercase());
    if is_good { name.into() } else { name.to_snake_case() }
}

pub fn shouty(name: &str) -> String {
    let is_good = !name.contains(|c: char| c == '-' || c.is_ascii_lowercase());
    if is_good { name.into() } else { name.to_shouty_snake_case() }
}

pub fn starts_with_a_digit(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether Windows reserves the lower-case file name `name` for a device, as it does `con` and
/// `com1`.
pub fn is_a_device(name: &str) -> bool {
    let is_port = name.len() == 4
        && (name.starts_with("com") || name.starts_with("lpt"))
        && name.ends_with(|c: char| c.is_ascii_digit());
    is_port || ["con", "prn", "aux", "nul"].contains(&name)
}
