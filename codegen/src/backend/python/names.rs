//! The Python names of a contract's types, fields and other items.

use crate::backend::casing;
use crate::contract::{Field, Fields, Item, Payload, Style};

const KEYWORDS: &str = "False None True and as assert async await break class continue def del \
    elif else except finally for from global if import in is lambda nonlocal not or pass raise \
    return try while with yield";

/// Names that a field cannot have in a generated Python class. Such a field would hide the module
/// `builtins` or `dataclasses`, which the class's body uses, or the class's `mro` method.
const TAKEN_IN_A_CLASS: [&str; 3] = ["builtins", "dataclasses", "mro"];

/// Names that a call or topic cannot have in a generated client. Its method would replace one of
/// the client's own, or hide a module that the annotations of the other methods use.
const TAKEN_IN_A_CLIENT: [&str; 4] = ["bad_frames", "builtins", "close", "types"];

/// Converts `name` with `recase`, and makes the result a valid Python identifier. A keyword gets a
/// trailing underscore. A leading underscore moves to the end, since it has special meanings in
/// Python. A leading digit gets `before_a_digit` in front.
fn legal(name: &str, recase: fn(&str) -> String, before_a_digit: char) -> String {
    let recased = recase(name);
    let name = recased.trim_start_matches('_');
    if casing::starts_with_a_digit(name) {
        format!("{before_a_digit}{name}")
    } else if name != recased || KEYWORDS.split(' ').any(|keyword| keyword == name) {
        format!("{name}_")
    } else {
        name.into()
    }
}

/// Returns the Python name of a type, or of a member of a Python `Enum` or `IntFlag`.
pub fn type_name(item: &Item) -> String {
    legal(&item.name, casing::upper_camel, 'N')
}

/// Returns the name of the Python class for `variant` of the enum `holder`, such as `Command_Move`.
/// It cannot clash with a type's name, which never has an underscore before a letter.
pub fn variant_class(holder: &str, variant: &Item) -> String {
    format!("{holder}_{}", legal(&variant.name, casing::upper_camel, 'N'))
}

/// Returns the name of the Python class for the fixed-width records of a `packed` payload, such as
/// `Record_samples`. The name has a lower-case letter after its underscore, so it cannot clash with
/// a variant's class, such as `Command_Move`.
pub fn record_class(payload: &Payload) -> String {
    format!("Record_{}", module(&payload.item.name))
}

pub fn field_name(item: &Item) -> String {
    let name = legal(&item.name, casing::snake, 'n');
    if TAKEN_IN_A_CLASS.contains(&name.as_str()) { name + "_" } else { name }
}

/// Returns the name of a client's method for a call or topic.
pub fn method(item: &Item) -> String {
    let name = legal(&item.name, casing::snake, 'n');
    if TAKEN_IN_A_CLIENT.contains(&name.as_str()) { name + "_" } else { name }
}

pub fn attribute(fields: &Fields, field: &Field) -> String {
    match fields.style {
        Style::Tuple if fields.list.len() == 1 => "value".into(),
        Style::Tuple => format!("value_{}", field.item.name),
        Style::Struct | Style::Unit => field_name(&field.item),
    }
}

/// Returns a name for a local variable that holds the value of `attribute` or a part of it, such as
/// `level_part` for `level`. The suffix keeps the name from being a keyword.
pub fn variable(attribute: &str) -> String {
    format!("{}_part", attribute.trim_end_matches('_'))
}

/// Whether pytest would collect the type `item` from a test module that imports it.
pub fn looks_like_a_test(item: &Item) -> bool {
    type_name(item).starts_with("Test")
}

pub fn constant(name: &str) -> String {
    legal(name, casing::shouty, 'N')
}

pub fn module(name: &str) -> String {
    let name = legal(name, casing::snake, 'n');
    if casing::is_a_device(&name) { name + "_" } else { name }
}
