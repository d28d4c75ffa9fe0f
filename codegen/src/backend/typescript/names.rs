//! The TypeScript names of a contract's types, fields and other items.

use heck::{ToKebabCase, ToLowerCamelCase};

use crate::backend::casing;
use crate::contract::Item;

/// The name of the property that holds the variant's name in the JavaScript object for an enum's
/// value.
pub const TAG: &str = "tag";

/// Properties that every JavaScript object inherits. A field of such a name would always look
/// present, so it gets a `_` at the end.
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

/// The names that a service's client has besides its calls and topics. A client with a method `then`
/// would be taken for a promise.
const OF_A_CLIENT: [&str; 3] = ["badFrames", "close", "then"];

fn legal(name: String) -> String {
    if casing::starts_with_a_digit(&name) { format!("_{name}") } else { name }
}

/// The name of a type, alias or flag. It starts with a capital, so it cannot be a keyword.
pub fn type_name(item: &Item) -> String {
    legal(casing::upper_camel(&item.name))
}

pub fn constant(name: &str) -> String {
    legal(casing::shouty(name))
}

/// Returns the JavaScript property name for the field `item`. It keeps the contract's spelling,
/// with `_` appended if every object inherits that name, or if a variant's field is called `tag`.
pub fn property(item: &Item, is_in_a_variant: bool) -> String {
    let name = item.name.as_str();
    let is_taken = INHERITED.contains(&name) || is_in_a_variant && name == TAG;
    if is_taken { format!("{name}_") } else { name.into() }
}

/// The name of the module of a payload, channel or service. It is used only as a member of a
/// namespace, so it may be a keyword.
pub fn module(name: &str) -> String {
    let name = legal(name.to_lower_camel_case());
    // `await` is the only keyword that the TypeScript compiler refuses as the name of a namespace's
    // member.
    if name == "await" { name + "_" } else { name }
}

/// The name of the client's method for a call or topic. It may be a keyword.
pub fn method(item: &Item) -> String {
    let name = legal(item.name.to_lower_camel_case());
    let is_taken = OF_A_CLIENT.contains(&&*name) || INHERITED.contains(&&*name);
    if is_taken { name + "_" } else { name }
}

/// The local variable for the field `name`, such as `levelValue`. The suffix avoids keywords.
pub fn variable(name: &str) -> String {
    legal(name.to_lower_camel_case() + "Value")
}

pub fn file(name: &str) -> String {
    let name = name.to_kebab_case();
    if casing::is_a_device(&name) { name + "_" } else { name }
}
