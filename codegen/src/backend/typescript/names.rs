//! What things in a contract are called in TypeScript.

use heck::{ToKebabCase, ToLowerCamelCase};

use crate::backend::casing;
use crate::contract::Item;

/// The property that says which variant an object is.
pub const TAG: &str = "tag";

/// Every object seems to have these, so a field of such a name could not be left out.
const INHERITED: [&str; 12] = [
    "__defineGetter__",
    "__defineSetter__",
    "__lookupGetter__",
    "__lookupSetter__",
    "__proto__",
    "constructor",
    "hasOwnProperty",
    "isPrototypeOf",
    "propertyIsEnumerable",
    "toLocaleString",
    "toString",
    "valueOf",
];

fn legal(name: String) -> String {
    if casing::starts_with_a_digit(&name) { format!("_{name}") } else { name }
}

/// It starts with a capital, and so is no keyword.
pub fn type_name(item: &Item) -> String {
    legal(casing::upper_camel(&item.name))
}

pub fn constant(name: &str) -> String {
    legal(casing::shouty(name))
}

/// A field keeps the contract's spelling, as the path in an error does.
pub fn property(item: &Item, is_in_a_variant: bool) -> String {
    let name = item.name.as_str();
    let is_taken = INHERITED.contains(&name) || is_in_a_variant && name == TAG;
    if is_taken { format!("{name}_") } else { name.into() }
}

/// That of a payload or channel. It is only ever a member of a namespace, so it may be a keyword.
pub fn module(name: &str) -> String {
    let name = legal(name.to_lower_camel_case());
    // The compiler refuses just this one.
    if name == "await" { name + "_" } else { name }
}

/// The local variable for the field `name`, such as `levelValue`. The suffix avoids keywords.
pub fn variable(name: &str) -> String {
    legal(name.to_lower_camel_case() + "Value")
}

pub fn file(name: &str) -> String {
    let name = name.to_kebab_case();
    if casing::is_a_device(&name) { name + "_" } else { name }
}
