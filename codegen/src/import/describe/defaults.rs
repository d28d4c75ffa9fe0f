//! Imports `#[serde(default)]`. The attribute changes no bytes, so a field is marked optional only
//! if its default value is known for certain.

use syn::{Expr, ExprLit, Lit};

use super::describer::Describer;
use crate::import::crate_source::{DefKind, FieldDef, ScopedDef, literal_number, path_segments};
use crate::import::draft::DraftField;
use crate::import::type_name::TypeName;
use crate::json::Json;
use crate::probe::protocol::{NodeId, ReadCall};

impl<'c> Describer<'c> {
    pub fn mark_default(
        &mut self,
        field: &mut DraftField,
        node: NodeId,
        owner: ScopedDef<'c>,
        member: &FieldDef,
    ) {
        let of_owner = owner.def.attributes.serde("default");
        let of_owner =
            of_owner.filter(|it| it.value.is_none() && owner.def.attributes.derives("Default"));
        let Some(option) = member.attributes.serde("default").or(of_owner) else { return };
        if let Some(function) = &option.value {
            let is_primitive = !self.nodes[node].rust.contains("::");
            field.default = literal_of(function, owner).filter(|_| is_primitive);
            field.optional = field.default.is_some();
        } else {
            field.optional = self.has_plain_default(node);
        }
    }

    /// Whether `Default::default()` for the Rust type at `self.nodes[id]` is known to equal the
    /// default that a contract gives that type, such as zero for an integer. Only then can a field
    /// with `#[serde(default)]` be imported as `optional`.
    fn has_plain_default(&mut self, id: NodeId) -> bool {
        if let Some(known) = self.plain_defaults.get(&id) {
            return *known;
        }
        self.plain_defaults.insert(id, false);
        let node = &self.nodes[id];
        let rust = TypeName(&node.rust).content();
        let is_known = rust.is_standard() || rust.library() == "heapless";
        let is_plain = self.why_incomplete(node).is_none()
            && match node.call {
                Some(ReadCall::Named) => {
                    let is_itself = rust == TypeName(&node.visited);
                    is_itself && self.container_has_plain_default(node.parts[0], rust)
                }
                Some(ReadCall::Tuple) => is_known && self.members_have_plain_defaults(id),
                _ => is_known,
            };
        self.plain_defaults.insert(id, is_plain);
        is_plain
    }

    fn members_have_plain_defaults(&mut self, id: NodeId) -> bool {
        let node = &self.nodes[id];
        node.parts.len() == node.length && node.parts.iter().all(|it| self.has_plain_default(*it))
    }

    fn container_has_plain_default(&mut self, id: NodeId, rust: TypeName<'_>) -> bool {
        let Some(ScopedDef { def, .. }) = self.source_of(rust) else { return rust.is("Duration") };
        let is_derived = def.attributes.derives("Default") && self.nodes[id].is_derived;
        // A field's `#[serde(default = "…")]` may become its `default` in the contract, and so part
        // of the struct's default there. `#[derive(Default)]` ignores that attribute, so the two
        // defaults could differ.
        let has_own =
            |member: &FieldDef| member.attributes.serde_values("default").next().is_some();
        is_derived
            && match &def.kind {
                DefKind::Enum(variants) => {
                    variants.iter().any(|it| it.attributes.is_default && it.attributes.is_read())
                }
                _ => !def.members().iter().any(has_own) && self.members_have_plain_defaults(id),
            }
    }
}

/// Returns the result of the function at the path `function`, if its whole body is a number or
/// `bool` literal.
fn literal_of(function: &str, owner: ScopedDef<'_>) -> Option<Json> {
    let path = path_segments(&syn::parse_str(function).ok()?);
    let found = owner.scope.find(&path, |def| matches!(def.kind, DefKind::Function(_)))?;
    let DefKind::Function(body) = &found.def.kind else { return None };
    match body {
        Expr::Lit(ExprLit { lit: Lit::Bool(it), .. }) => Some(Json::Bool(it.value)),
        Expr::Lit(ExprLit { lit: Lit::Float(it), .. }) => {
            let number = serde_json::Number::from_f64(it.base10_parse().ok()?)?;
            Some(Json::Number(number.to_string()))
        }
        _ => Some(Json::Number(literal_number(body)?.to_string())),
    }
}
