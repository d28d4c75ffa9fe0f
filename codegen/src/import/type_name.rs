//! Takes apart a type's name as `std::any::type_name` prints it, such as `alloc::vec::Vec<(u8,
//! app::net::Report)>`.

use heck::ToUpperCamelCase;

/// The standard library's wrapper types, which serde encodes exactly as the value inside them.
const WRAPPERS: [&str; 11] = [
    "Arc",
    "Box",
    "Cell",
    "Cow",
    "Mutex",
    "Rc",
    "RefCell",
    "Reverse",
    "RwLock",
    "Saturating",
    "Wrapping",
];

/// The crates whose maps and sets keep the order of insertion.
const INSERTION_ORDERED: [&str; 7] =
    ["hashlink", "heapless", "indexmap", "linked_hash_map", "ordermap", "ringmap", "vecmap"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TypeName<'t>(pub &'t str);

pub fn is_wrapper(ident: &str) -> bool {
    WRAPPERS.contains(&ident)
}

impl<'t> TypeName<'t> {
    /// Splits the name at its last pair of brackets: `a::Vec<u8>` gives `a::Vec` and `u8`.
    fn split(self) -> (&'t str, &'t str) {
        let mut depth = 0;
        for (at, mark) in self.0.char_indices().rev() {
            depth -= nesting(self.0, at, mark);
            if depth <= 0 {
                let inner = self.0.get(at + 1..self.0.len() - 1);
                return inner.map_or((self.0, ""), |inner| (&self.0[..at], inner));
            }
        }
        (self.0, "")
    }

    pub fn path(self) -> &'t str {
        self.split().0
    }

    pub fn ident(self) -> &'t str {
        self.path().rsplit("::").next().unwrap_or_default().trim_start_matches("r#")
    }

    /// Returns the name of the crate that defines the type. It is empty for a primitive, a tuple or
    /// an array.
    pub fn library(self) -> &'t str {
        self.path().split_once("::").map_or("", |(library, _)| library)
    }

    /// Returns the generic arguments, the elements of a tuple, or the element type and length of an
    /// array.
    pub fn arguments(self) -> Vec<Self> {
        let inner = self.split().1;
        let mut arguments = Vec::new();
        let mut start = 0;
        let mut depth = 0;
        for (at, mark) in inner.char_indices().chain([(inner.len(), ',')]) {
            depth += nesting(inner, at, mark);
            if depth == 0 && (mark == ',' || mark == ';') {
                arguments.push(Self(inner[start..at].trim()));
                start = at + 1;
            }
        }
        let is_lifetime = |text: &str| text.starts_with('\'') && !text.ends_with('\'');
        arguments.retain(|argument| !argument.0.is_empty() && !is_lifetime(argument.0));
        arguments
    }

    pub fn is_standard(self) -> bool {
        ["", "core", "alloc", "std"].contains(&self.library())
    }

    pub fn is(self, ident: &str) -> bool {
        self.is_standard() && self.ident() == ident
    }

    /// Whether this is a helper type that `#[serde(with)]` or `serde_with` puts in place of a
    /// field's type.
    pub fn is_adapter(self) -> bool {
        self.ident().starts_with("__") || self.library() == "serde_with"
    }

    /// Returns the type inside any references and transparent wrappers such as `Box`.
    pub fn content(self) -> Self {
        if let Some(referent) = self.0.strip_prefix('&') {
            return Self(referent).content();
        }
        let is_wrapper = self.is_standard() && is_wrapper(self.ident());
        self.arguments().first().filter(|_| is_wrapper).map_or(self, |inner| inner.content())
    }

    /// Returns the capacity, if this is a `heapless` collection. It is the last number in the name,
    /// except in old versions that use `typenum`.
    pub fn capacity(self) -> Option<usize> {
        if self.library() != "heapless" || self.0.contains("typenum::") {
            return None;
        }
        self.0.rsplit(|c: char| !c.is_alphanumeric() && c != '_').find_map(|word| word.parse().ok())
    }

    /// Returns the greatest length that a `heapless` collection reads. A `HistoryBuf` has none: it
    /// reads any number of entries, and keeps the last ones.
    pub fn bound(self) -> Option<usize> {
        self.capacity().filter(|_| !self.ident().starts_with("HistoryBuf"))
    }

    /// Whether this is a map or set that keeps its entries in the order in which they came.
    pub fn keeps_insertion_order(self) -> bool {
        let is_keyed = ["Map", "Set"].iter().any(|kind| self.ident().contains(kind));
        is_keyed && INSERTION_ORDERED.contains(&self.library())
    }

    /// Returns a name for the type in a contract, such as `PageVecU8` for `Page<Vec<u8>>`.
    pub fn contract_name(self) -> String {
        let this = self.content();
        if let Some(magnitude) = this.0.strip_prefix('-') {
            return format!("Minus{magnitude}");
        }
        if let Some(text) = this.0.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
            return text.chars().fold("Char".into(), |name, c| format!("{name}{:02X}", c as u32));
        }
        let mut arguments = this.arguments();
        let ident = match this.ident() {
            "" if this.0.starts_with('[') => ["Slice", "Array"][usize::from(arguments.len() > 1)],
            "" => ["Unit", "Tuple"][usize::from(!arguments.is_empty())],
            ident => ident,
        };
        if let Some(capacity) = this.capacity() {
            // Keep only the type arguments for the contents: none for a string, two for a map, and
            // otherwise one. The rest only say how the collection is stored.
            let contents =
                usize::from(!ident.contains("String")) + usize::from(ident.contains("Map"));
            arguments.truncate(contents);
            let name = followed_by(ident.trim_end_matches("Inner").into(), &arguments);
            return joined(name, &capacity.to_string());
        }
        let is_camel = ident.starts_with(|c: char| c.is_uppercase() || c == '_');
        let ident = if is_camel { ident.into() } else { ident.to_upper_camel_case() };
        followed_by(ident, &arguments)
    }
}

/// Appends the contract name of each of `arguments` to `name`.
pub fn followed_by(name: String, arguments: &[TypeName<'_>]) -> String {
    arguments.iter().fold(name, |name, argument| joined(name, &argument.contract_name()))
}

/// Joins two parts of a name, with an `x` between two digits, as in `PageU8x4`.
fn joined(first: String, second: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let gap = if first.ends_with(is_digit) && second.starts_with(is_digit) { "x" } else { "" };
    first + gap + second
}

/// Returns how the character `mark`, at offset `at` of `text`, changes the bracket depth. The `>`
/// of `->` does not count.
fn nesting(text: &str, at: usize, mark: char) -> isize {
    match mark {
        '<' | '(' | '[' => 1,
        '>' if text[..at].ends_with('-') => 0,
        '>' | ')' | ']' => -1,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use std::any::type_name;
    use std::borrow::Cow;

    use super::*;

    struct Page<T, const N: usize>(T);

    fn of<T>() -> TypeName<'static> {
        TypeName(type_name::<T>())
    }

    #[test]
    fn a_type_name_splits_into_crate_ident_and_arguments() {
        let page = of::<Box<Page<(u8, Cow<'_, str>), 4>>>().content();
        assert_eq!((page.library(), page.ident()), ("postcard_contract", "Page"));
        assert_eq!(page.contract_name(), "PageTupleU8Str4");
        assert_eq!(of::<Page<[fn() -> u8; 2], 1>>().arguments().len(), 2);
        assert_eq!(of::<Page<Option<[i8; 3]>, 0>>().contract_name(), "PageOptionArrayI8x3x0");
        assert!(of::<usize>().is("usize") && of::<&[u8]>().content().is_standard());
    }

    #[test]
    fn a_heapless_capacity_is_not_confused_with_an_inner_array_length() {
        assert_eq!(of::<heapless::Vec<[u8; 3], 9>>().capacity(), Some(9));
        assert_eq!(
            of::<heapless::LinearMap<u8, heapless::String<2>, 5>>().contract_name(),
            "LinearMapU8String2x5"
        );
        assert_eq!(of::<heapless::index_set::FnvIndexSet<[u8; 3], 8>>().capacity(), Some(8));
        assert_eq!(of::<Vec<[u8; 3]>>().capacity(), None);
    }
}
