//! Help messages for a shape that is written as in another language, such as `Vec<u8>` or `uint64`.

use crate::contract::{Int, IntKind, Scalar};

/// Names that Rust programmers tend to write, each group with the help message for it.
const RUST_SPELLINGS: [(&[&str], &str); 13] = [
    (
        &["Vec", "VecDeque", "Deque", "ArrayVec"],
        "write `list<T>`, or `bytes` for a `list<u8>`; with a bound, `list<T, N>` or `bytes<N>`",
    ),
    (&["String", "str", "ArrayString"], "write `string`, or `string<N>` for at most N bytes"),
    (
        &["HashMap", "BTreeMap", "LinearMap", "IndexMap", "FnvIndexMap"],
        "write `map<K, V>`, or `map<K, V, N>` for at most N entries",
    ),
    (
        &["HashSet", "BTreeSet", "IndexSet", "FnvIndexSet"],
        "write `set<T>`, or `set<T, N>` for at most N entries",
    ),
    (&["Option"], "write `option<T>`"),
    (&["Result"], "write `result<T, E>`"),
    (&["NonZero"], "write `nonzero<T>`, as in `nonzero<u8>`"),
    (
        &["Box", "Rc", "Arc", "Cow"],
        "write the inner shape alone; recursive types are boxed for you",
    ),
    (&["PhantomData"], "write `unit`"),
    (&["u8le", "u8be", "i8le", "i8be"], "one byte has no byte order; write `u8` or `i8`"),
    (
        &["f32be", "f64be"],
        "postcard has no big-endian float; send its bits in a `u32be` or `u64be`",
    ),
    (&["f32le", "f64le"], "floats are little-endian already; write `f32` or `f64`"),
    (
        &["Duration", "IpAddr", "Ipv4Addr", "Ipv6Addr", "SocketAddr", "Uuid"],
        "declare it under `types`; the manual's page \"Common Rust types\" has a definition to \
         copy",
    ),
];

/// Names from C, Python, TypeScript and Protocol Buffers, in lower case, each group with its help.
const OTHER_SPELLINGS: [(&[&str], &str); 7] = [
    (&["float", "real", "number"], "write `f32` or `f64`"),
    (&["double"], "write `f64`"),
    (
        &["int", "integer", "long", "short", "bigint"],
        "give its sign and width, as in `i32` or `u8`",
    ),
    (&["uint", "unsigned"], "give its width, as in `u8` or `u32`"),
    (&["byte"], "write `u8`, or `bytes` for a list of them"),
    (&["boolean"], "write `bool`"),
    (&["size_t"], "write `usize`, or better a fixed range such as `u32`"),
];

/// Returns the shape for a number that is spelt as `uint64`, `int8_t` or `float32` is.
fn sized_number(lower: &str) -> Option<String> {
    let name = lower.strip_suffix("_t").unwrap_or(lower);
    let prefixes = [("uint", 'u'), ("int", 'i'), ("sint", 'i'), ("float", 'f')];
    let shape = prefixes
        .iter()
        .find_map(|(theirs, ours)| Some(format!("{ours}{}", name.strip_prefix(theirs)?)))?;
    Scalar::NAMED.iter().any(|(known, _)| *known == shape).then_some(shape)
}

/// Returns help for the unknown type `name`, if it is from another language or a misspelt integer.
pub fn of_name(name: &str) -> Option<String> {
    if let Some((_, ours)) = RUST_SPELLINGS.iter().find(|(rust, _)| rust.contains(&name)) {
        return Some((*ours).into());
    }
    let lower = name.to_lowercase();
    if let Some((_, ours)) = OTHER_SPELLINGS.iter().find(|(theirs, _)| theirs.contains(&&*lower)) {
        return Some((*ours).into());
    }
    if let Some(shape) = sized_number(&lower) {
        return Some(format!("write `{shape}`"));
    }
    let lower = lower.replace(['_', '-'], "");
    let nonzero = lower.strip_prefix("nonzero").filter(|int| int.starts_with(['u', 'i']));
    if let Some(int) = nonzero.filter(|int| int[1..].parse::<u8>().is_ok() || &int[1..] == "size") {
        return Some(format!("write `nonzero<{int}>`"));
    }
    // Suggest a fixed-width integer such as `u32le` only if the name spells exactly its type and
    // byte order. A fuzzy match would turn `le_u32` into `u32`, which has a different encoding.
    let mut fixed = Int::with_weak_names().filter(|int| int.kind != IntKind::Size);
    let meant = fixed.find(|int| {
        let name = int.to_string();
        let (number, order) = name.split_at(name.len() - 2);
        lower == name || lower == format!("{order}{number}")
    });
    let bits = lower
        .strip_prefix(['u', 'i'])
        .and_then(|it| it.strip_suffix("le").or(it.strip_suffix("be")));
    let other_width = bits.filter(|bits| bits.parse::<u8>().is_ok()).map(|_| {
        "a fixed width is 16, 32, 64 or 128 bits; for another, write `array<u8, N>`".into()
    });
    meant.map(|int| format!("write `{int}`")).or(other_width)
}

/// Returns the end of the error message "expected …", for a place where a type expression should
/// start. `rest` is the text found there. If it is Rust syntax, such as `[u8; 4]`, the result says
/// what to write instead.
pub fn of_punctuation(rest: &str) -> &'static str {
    let is_unit = rest.strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(')'));
    match rest.chars().next() {
        _ if is_unit => "a shape; write `unit` for `()`",
        Some('[' | '(') => "`array<T, N>` or `tuple<A, B>`",
        Some('&') => "a shape; write `string` for a `&str`, and `bytes` or `list<T>` for a slice",
        _ => "a shape",
    }
}
