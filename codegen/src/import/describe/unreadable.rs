//! Serde's attributes with which postcard cannot read back what it writes.

use super::describer::{Describer, Key, Place, has_own_name};
use crate::check::shape_syntax::ShapeExpr;
use crate::diagnostic::{Diagnostic, Report};
use crate::import::code::{Attributes, Def, Found, Member, steps};
use crate::import::rust_type::RustType;
use crate::probe::report::NodeId;
use crate::source::Span;

/// An attribute, with what is wrong with it.
struct Offence {
    name: String,
    span: Span,
    why: &'static str,
}

fn offence(attributes: &Attributes, names: &[&str], why: &'static str) -> Option<Offence> {
    let option = names.iter().find_map(|name| attributes.serde(name))?;
    Some(Offence { name: option.name.clone(), span: option.span, why })
}

fn of_member(Member { attributes, .. }: &Member) -> Option<Offence> {
    let one_way = "the field would be on the wire in one direction alone";
    match (attributes.is_read(), attributes.is_written()) {
        (false, false) => None,
        (true, false) => offence(attributes, &["skip_serializing"], one_way),
        (false, true) => offence(attributes, &["skip_deserializing"], one_way),
        (true, true) => offence(attributes, &["flatten"], "it needs the fields' names on the wire")
            .or_else(|| {
                offence(
                    attributes,
                    &["skip_serializing_if"],
                    "nothing on the wire says that the field is absent",
                )
            }),
    }
}

fn offences(def: &Def) -> Vec<Offence> {
    if def.attributes.read_from().is_some() && def.attributes.serde("into").is_some() {
        return Vec::new();
    }
    let untagged = |it| offence(it, &["untagged"], "nothing on the wire says which variant it is");
    let tagged = offence(&def.attributes, &["tag"], "it needs names on the wire");
    let mut found: Vec<_> = untagged(&def.attributes).into_iter().chain(tagged).collect();
    found.extend(def.members().iter().filter_map(of_member));
    for (position, variant) in def.variants().iter().enumerate() {
        let attributes = &variant.attributes;
        let shifts = def.variants()[position..].iter().any(|later| later.attributes.is_read());
        if attributes.is_read() {
            found.extend(untagged(attributes));
            found.extend(variant.members.iter().filter_map(of_member));
        } else if shifts {
            let why = "serde writes the later variants with one index, and reads them with another";
            found.extend(offence(attributes, &["skip", "skip_deserializing"], why));
        } else if attributes.is_written() {
            found.extend(offence(
                attributes,
                &["skip_deserializing"],
                "the variant is still written",
            ));
        }
    }
    found
}

/// The type that `found` is converted from. If that fails early, the probe does not learn its name.
fn proxy(found: Found<'_>) -> Option<Found<'_>> {
    let path = found.def.attributes.read_from()?.value.as_deref()?;
    found.scope.find(&steps(&syn::parse_str(path).ok()?), Def::is_type)
}

impl<'c> Describer<'c> {
    /// A pending part for `rust`, if it has such an attribute.
    pub fn unreadable(
        &mut self,
        id: NodeId,
        rust: RustType<'c>,
        place: &Place<'c>,
    ) -> Option<ShapeExpr> {
        if !has_own_name(rust) || !self.examined.insert(rust) && !self.has_offended(rust) {
            return None;
        }
        let own = self.source_of(rust)?;
        let is_faulty = self.obstacle(&self.nodes[id]).is_some();
        let sources = [own].into_iter().chain(proxy(own).filter(|_| is_faulty));
        let (found, offences) =
            sources.map(|it| (it, offences(it.def))).find(|(_, offences)| !offences.is_empty())?;

        let is_new = !self.has_offended(rust);
        let name = rust.words();
        // The user cannot mend another team's crate.
        if is_new
            && found.scope.is_local()
            && !(self.is_excused)(&name)
            && self.reported.insert(found.def)
        {
            for Offence { name: attribute, span, why } in &offences {
                let message = format!("postcard cannot read back `{attribute}`: {why}");
                let mut error = Diagnostic::error(*span, message);
                error.help(format!(
                    "remove it, or go on without the type: list `{name}` under the contract's `pending`"
                ));
                self.remarks.errors.push(Report::of(&found.def.file, error));
            }
        }
        let why = format!("has `{}`, which postcard cannot read back", offences[0].name);
        Some(self.pending(Key::Unreadable(rust), rust, &why, place))
    }

    fn has_offended(&self, rust: RustType<'c>) -> bool {
        self.known(Key::Unreadable(rust)).is_some()
    }
}
