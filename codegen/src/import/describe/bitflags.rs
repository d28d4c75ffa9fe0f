//! Imports a `bitflags!` type as flags. Its integer comes from the recorded calls. The names of its
//! bits come from what it writes for a human-readable format, or else from its source.

use super::bitflags_source::single_bits;
use super::describer::{Describer, EntryKey, SourceContext, has_own_name};
use super::remarks::Remark;
use super::shapes::int;
use crate::check::shape_syntax::ShapeExpr;
use crate::contract::{Int, Scalar};
use crate::import::crate_source::{FlagDef, ScopedDef};
use crate::import::draft::{DraftFlag, Entry, EntryBody, Members};
use crate::import::names::sanitized;
use crate::import::type_name::TypeName;
use crate::probe::protocol::{Node, NodeId, ReadCall};

impl<'c> Describer<'c> {
    /// Returns the shape of the type at `id` if it is a `bitflags!` type. The node is an integer or
    /// the definition of a struct. The shape is just the integer if the bits are not certain.
    pub fn bitflags(&mut self, id: NodeId, context: &SourceContext<'c>) -> Option<ShapeExpr> {
        let node = &self.nodes[id];
        let rust = TypeName(&node.rust).content();
        let content = match (node.call?, &node.parts[..]) {
            (ReadCall::TupleStruct | ReadCall::Struct, [only]) if node.length == 1 => {
                &self.nodes[*only]
            }
            _ => node,
        };
        let ReadCall::Int(asked) = content.call? else { return None };
        let repr = int(asked);
        let source = self.source_of(rust);
        let declared = source.and_then(ScopedDef::flags);
        // `InternalBitFlags` is the field that the macro gives its struct. A newtype of any other
        // flags type is the user's own, and stays a newtype.
        let is_generated = TypeName(&content.rust).ident() == "InternalBitFlags";
        let is_itself = std::ptr::eq(node, content);
        if declared.is_none() && !is_generated && !(is_itself && names_bits(content)) {
            return None;
        }
        let bits = written_bits(content, repr).or_else(|| {
            let (constants, scope) = declared.filter(|_| source.is_some_and(sends_its_bits))?;
            single_bits(constants, scope, repr)
        });
        let constants = declared.map_or(&[][..], |(constants, _)| constants);
        let flags = bits.filter(|_| !repr.signed).and_then(|bits| draft_flags(bits, constants));
        let name = if has_own_name(rust) { rust.contract_name() } else { context.name.clone() };
        if flags.is_none() && self.unnamed.insert(rust) {
            let text = format!(
                "the bits of `{name}` could not be named, so `compat` cannot detect a swap of two \
                 of them"
            );
            let help =
                "give it an unsigned integer, and use the `Serialize` of `bitflags` 2 for it";
            let line = source.map(|found| (found.def, found.def.span)).or(context.line);
            self.remarks.warnings.push(Remark::new(text, line, help));
        }
        if flags.is_none() && !is_generated {
            return None;
        }

        let integer = || ShapeExpr::scalar(Scalar::Int(repr));
        let body = || EntryBody::Alias(integer());
        let flags = flags.unwrap_or_default();
        let start = |this: &Self| Entry { flags, ..this.start(rust, name, body()) };
        Some(self.entry(EntryKey::Node(id), start, |this, entry| {
            if let Some(found) = source {
                this.import_tuple_default(entry, found, &[true]);
            }
            let Entry { flags, default, .. } = &this.draft.entries[entry];
            // An alias cannot have a default.
            if flags.is_empty() && default.is_some() {
                return EntryBody::Record(Members::Tuple(vec![integer()]));
            }
            body()
        }))
    }
}

/// Whether `found` has the plain derive, which is known to send the bits as they are.
fn sends_its_bits(found: ScopedDef<'_>) -> bool {
    let attributes = &found.def.attributes;
    let is_adapted = found.def.members().iter().any(|it| it.attributes.is_adapted());
    let is_converted = attributes.read_from().or(attributes.serde("into")).is_some();
    let is_derived = attributes.derives("Deserialize") || attributes.derives("Serialize");
    is_derived && !is_converted && !is_adapted
}

fn names_bits(node: &Node) -> bool {
    node.bits.values().any(Option::is_some)
}

/// The name that the integer at `node` wrote for each bit, if every bit was tried.
fn written_bits(node: &Node, repr: Int) -> Option<Vec<(&str, u32)>> {
    let named = node.bits.iter().filter_map(|(bit, name)| Some((name.as_deref()?, *bit)));
    (names_bits(node) && node.bits.len() == repr.bits as usize).then(|| named.collect())
}

/// The flags with these names and `bits`, with the order and docs of the source's `constants`.
fn draft_flags(mut bits: Vec<(&str, u32)>, constants: &[FlagDef]) -> Option<Vec<DraftFlag>> {
    let position = |name: &str| {
        constants.iter().position(|constant| constant.name == name.trim_start_matches("r#"))
    };
    bits.sort_by_key(|(name, _)| position(name));
    let flags = bits.into_iter().map(|(name, bit)| {
        let doc = position(name).and_then(|at| constants[at].attributes.doc.clone());
        Some(DraftFlag { name: sanitized(name.trim_start_matches("r#"))?, bit, doc })
    });
    flags.collect()
}
