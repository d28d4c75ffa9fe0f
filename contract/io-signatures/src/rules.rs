//! The checks on a single I/O signature that do not depend on other signatures.

use std::collections::{HashMap, HashSet};

use manifold_contract::registries::{Document, Fault, io_signature};
use manifold_contract::types::{InputHandler, IoSignature};

use crate::signatures::KnownKeys;
use crate::value::reaches;

/// The Manifold engine's diagnostic code for a reference to a key that is not in its registry.
const UNKNOWN_KEY: &str = "DATA010";

pub fn check(entry: &Document<IoSignature>, known: Option<&KnownKeys>) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut fault = |path: &str, message: String| faults.push(entry.fault(path, message));
    let signature @ IoSignature { id, component, outputs, inputs } = entry.value();
    for (field, key) in [("id", id), ("component", component)] {
        if namespace(key).is_none() {
            fault(field, format!("`{key}` is not of the form `<mod-id>:<name>`"));
        }
    }
    check_names("outputs", outputs.iter().map(|(name, _)| name), &mut fault);
    check_names("inputs", inputs.iter().map(|(name, ..)| name), &mut fault);

    let outputs: HashMap<_, _> = outputs.iter().map(|(name, io_type)| (name, *io_type)).collect();
    for (index, (input, from, handler)) in inputs.iter().enumerate() {
        match handler {
            InputHandler::Native if !is_engine_component(component) => {
                fault(
                    &format!("inputs.{index}.2"),
                    format!(
                        "`Native` is only for the engine's components, and `{component}` is not one"
                    ),
                );
            }
            InputHandler::Output(output) => {
                let message = match outputs.get(output) {
                    None => format!("`{output}` is not among this signature's outputs"),
                    Some(to) if reaches(*from, *to) => continue,
                    Some(to) => format!(
                        "input `{input}` takes {from:?}, which does not convert to the {to:?} of \
                         output `{output}`"
                    ),
                };
                fault(&format!("inputs.{index}.2.0"), message);
            }
            _ => {}
        }
    }
    for reference in io_signature::references(signature) {
        if known.is_some_and(|known| known.lacks(reference.registry, reference.key)) {
            fault(
                &reference.path,
                format!(
                    "{UNKNOWN_KEY}: `{}` is not a key of `{}`",
                    reference.key, reference.registry
                ),
            );
        }
    }
    faults
}

fn check_names<'s>(
    field: &str,
    names: impl Iterator<Item = &'s String>,
    fault: &mut impl FnMut(&str, String),
) {
    let mut seen = HashSet::new();
    for (index, name) in names.enumerate() {
        let message = if !is_word(name, "_") {
            format!("port name `{name}` must be letters, digits and `_`")
        } else if !seen.insert(name) {
            format!("`{name}` is in the {field} twice")
        } else {
            continue;
        };
        fault(&format!("{field}.{index}.0"), message);
    }
}

fn is_word(text: &str, punctuation: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || punctuation.contains(c))
}

/// Returns the mod id of a key of the form `<mod-id>:<name>`, or `None` if `key` is malformed.
fn namespace(key: &str) -> Option<&str> {
    let (namespace, name) = key.split_once(':')?;
    (is_word(namespace, "_-.") && is_word(name, "_-./")).then_some(namespace)
}

/// Whether `component` belongs to the engine, whose crates use the namespace `manifold` and
/// namespaces such as `manifold-sim`.
fn is_engine_component(component: &str) -> bool {
    namespace(component).is_some_and(|namespace| namespace.split('-').next() == Some("manifold"))
}
