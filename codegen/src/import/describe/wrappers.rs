//! Describes a named type that is read as some other type, such as a `#[serde(transparent)]`
//! struct.

use super::describer::{Describer, EntryKey, SourceContext};
use super::shapes::is_ordered_list;
use super::source_type::SourceType;
use crate::check::shape_syntax::ShapeExpr;
use crate::import::draft::{EntryBody, Members};
use crate::import::type_name::TypeName;
use crate::probe::protocol::NodeId;

impl<'c> Describer<'c> {
    /// Returns the shape of a named Rust type whose `Deserialize` delegates to some other type,
    /// through a conversion such as `#[serde(from)]` or through hand-written code.
    pub fn wrapper(
        &mut self,
        id: NodeId,
        rust: TypeName<'c>,
        context: &SourceContext<'c>,
    ) -> ShapeExpr {
        let node = &self.nodes[id];
        let source = self.source_of(rust);
        let key = EntryKey::of_type(node);
        if let Some(entry) = self.known(key).filter(|entry| self.open.contains(entry)) {
            self.recursive.push(entry);
        }
        let start =
            |this: &Self| this.start(rust, rust.contract_name(), EntryBody::Record(Members::Unit));
        self.entry(key, start, |this, entry| {
            if let Some(numbered) = this.numbered_enum(node, source) {
                return EntryBody::Enum(numbered);
            }
            let only = source.and_then(|found| {
                found.def.attributes.serde("transparent")?;
                let mut members = found.def.members().iter().filter(|it| it.attributes.is_read());
                let member = members.next().filter(|_| members.next().is_none())?;
                Some((found, member))
            });
            let name = format!("{}Content", rust.contract_name());
            let context = SourceContext { name, source_type: None, line: context.line };
            let mut shape = match only {
                Some((found, member)) => this.transparent(node, found, member, &context),
                None => this.shape_of_call(node, &context),
            };
            // A UUID is exactly 16 bytes. A bound of 16 is the closest that a contract can say.
            if rust.0 == "uuid::Uuid" {
                shape = shape.with_length(Some(16.into()));
            }
            // Decide whether custom serde code may be involved, in which case the contract may
            // describe the bytes in more detail (`is_custom`). That is ruled out only for a
            // `#[serde(transparent)]` struct whose field has no `with` or `deserialize_with`, and
            // is not another struct or enum.
            let is_exact = only.is_some_and(|(found, member)| {
                let is_wrapped = SourceType::new(&member.ty, found).names_a_definition();
                !member.attributes.is_adapted() && !is_wrapped
            });
            shape.is_custom = !is_exact && !is_ordered_list(node);
            this.draft.entries[entry].is_custom = shape.is_custom;
            // A conversion may change the value, so only a transparent type's default is certain.
            if let Some(found) = source.filter(|found| found.def.members().len() == 1) {
                let is_primitive = !node.visited.contains("::");
                this.import_tuple_default(entry, found, &[is_exact && is_primitive]);
            }
            // An alias can neither hold itself nor have a default.
            if this.recursive.contains(&entry) || this.draft.entries[entry].default.is_some() {
                return EntryBody::Record(Members::Tuple(vec![shape]));
            }
            EntryBody::Alias(shape)
        })
    }
}
