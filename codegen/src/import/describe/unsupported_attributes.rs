//! Finds the serde attributes with which postcard cannot read back what it writes, such as
//! `flatten` and `untagged`.

use super::describer::{Describer, EntryKey, SourceContext, has_own_name};
use crate::check::shape_syntax::ShapeExpr;
use crate::diagnostic::{Diagnostic, Report};
use crate::import::crate_source::{Attributes, Def, FieldDef, ScopedDef, path_segments};
use crate::import::type_name::TypeName;
use crate::probe::protocol::NodeId;
use crate::source::Span;

/// A serde attribute that postcard does not support, with the reason.
struct Unsupported {
    name: String,
    span: Span,
    why: &'static str,
}

fn find_unsupported(
    attributes: &Attributes,
    names: &[&str],
    why: &'static str,
) -> Option<Unsupported> {
    let option = names.iter().find_map(|name| attributes.serde(name))?;
    Some(Unsupported { name: option.name.clone(), span: option.span, why })
}

fn of_member(FieldDef { attributes, .. }: &FieldDef) -> Option<Unsupported> {
    let one_way = "the field would be written but not read, or read but not written";
    match (attributes.is_read(), attributes.is_written()) {
        (false, false) => None,
        (true, false) => find_unsupported(attributes, &["skip_serializing"], one_way),
        (false, true) => find_unsupported(attributes, &["skip_deserializing"], one_way),
        (true, true) => {
            find_unsupported(attributes, &["flatten"], "it needs the fields' names on the wire")
                .or_else(|| {
                    find_unsupported(
                        attributes,
                        &["skip_serializing_if"],
                        "nothing on the wire says that the field is absent",
                    )
                })
        }
    }
}

fn unsupported_in(def: &Def) -> Vec<Unsupported> {
    let conversions = [def.attributes.read_from(), def.attributes.serde("into")];
    if conversions.iter().flatten().count() == if def.traits.is_one_way() { 1 } else { 2 } {
        return Vec::new();
    }
    let untagged =
        |it| find_unsupported(it, &["untagged"], "nothing on the wire says which variant it is");
    let tagged = find_unsupported(&def.attributes, &["tag"], "it needs names on the wire");
    let mut found: Vec<_> = untagged(&def.attributes).into_iter().chain(tagged).collect();
    found.extend(def.members().iter().filter_map(of_member));
    for (position, variant) in def.variants().iter().enumerate() {
        let attributes = &variant.attributes;
        let shifts = def.variants()[position..].iter().any(|later| later.attributes.is_read());
        if attributes.is_read() {
            found.extend(untagged(attributes));
            found.extend(variant.members.iter().filter_map(of_member));
        } else if shifts && !def.traits.is_one_way() {
            let why = "serde writes the later variants with one index, and reads them with another";
            found.extend(find_unsupported(attributes, &["skip", "skip_deserializing"], why));
        } else if attributes.is_written() {
            found.extend(find_unsupported(
                attributes,
                &["skip_deserializing"],
                "the variant is still written",
            ));
        }
    }
    found
}

/// Returns the definition of the type that `#[serde(from)]` or `#[serde(try_from)]` names on
/// `found`. It is looked up in the source, since the recorded deserializer calls do not show its
/// name if its `Deserialize` fails early.
fn conversion_source(found: ScopedDef<'_>) -> Option<ScopedDef<'_>> {
    let path = found.def.attributes.read_from()?.value.as_deref()?;
    found.scope.find(&path_segments(&syn::parse_str(path).ok()?), Def::is_type)
}

impl<'c> Describer<'c> {
    /// If the type `rust` has a serde attribute that postcard does not support, such as `flatten`,
    /// returns a pending part (a placeholder) to use in its place. For the user's own types this
    /// also records an error, unless the contract already lists the type under `pending`.
    pub fn pending_if_unsupported(
        &mut self,
        id: NodeId,
        rust: TypeName<'c>,
        context: &SourceContext<'c>,
    ) -> Option<ShapeExpr> {
        if !has_own_name(rust) || !self.examined.insert(rust) && !self.is_known_unsupported(rust) {
            return None;
        }
        let own = self.source_of(rust)?;
        let is_faulty = self.why_incomplete(&self.nodes[id]).is_some();
        let sources = [own].into_iter().chain(conversion_source(own).filter(|_| is_faulty));
        let (found, unsupported) = sources
            .map(|it| (it, unsupported_in(it.def)))
            .find(|(_, unsupported)| !unsupported.is_empty())?;

        let is_new = !self.is_known_unsupported(rust);
        let name = rust.contract_name();
        // Report errors only in crates that the user can edit.
        if is_new
            && found.scope.is_local()
            && !(self.is_listed_as_pending)(&name)
            && self.reported.insert(found.def)
        {
            for Unsupported { name: attribute, span, why } in &unsupported {
                let message = format!("postcard cannot read back `{attribute}`: {why}");
                let mut error = Diagnostic::error(*span, message);
                error.help(format!(
                    "remove it, or go on without the type: list `{name}` under the contract's `pending`"
                ));
                self.remarks.errors.push(Report::of(&found.def.file, error));
            }
        }
        let why = format!("has `{}`, which postcard cannot read back", unsupported[0].name);
        Some(self.pending(EntryKey::Unreadable(rust), rust, &why, context))
    }

    fn is_known_unsupported(&self, rust: TypeName<'c>) -> bool {
        self.known(EntryKey::Unreadable(rust)).is_some()
    }
}
