//! `#[serde(default)]`. It changes no bytes, so a field is marked only if its default is certain.

use syn::{Expr, ExprLit, Lit};

use super::describer::Describer;
use crate::import::code::{Found, Kind, Member, literal_number, steps};
use crate::import::draft::Field;
use crate::import::rust_type::RustType;
use crate::json::Json;
use crate::probe::report::{Ask, NodeId};

impl<'c> Describer<'c> {
    pub fn mark_default(
        &mut self,
        field: &mut Field,
        node: NodeId,
        owner: Found<'c>,
        member: &Member,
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

    /// Whether the type's `Default` is what a contract gives to its shape.
    fn has_plain_default(&mut self, id: NodeId) -> bool {
        if let Some(known) = self.plain_defaults.get(&id) {
            return *known;
        }
        self.plain_defaults.insert(id, false);
        let node = &self.nodes[id];
        let rust = RustType(&node.rust).content();
        let is_known = rust.is_standard() || rust.library() == "heapless";
        let is_plain = self.obstacle(node).is_none()
            && match node.ask {
                Some(Ask::Named) => {
                    let is_itself = rust == RustType(&node.visited);
                    is_itself && self.container_has_plain_default(node.parts[0], rust)
                }
                Some(Ask::Tuple) => is_known && self.members_have_plain_defaults(id),
                _ => is_known,
            };
        self.plain_defaults.insert(id, is_plain);
        is_plain
    }

    fn members_have_plain_defaults(&mut self, id: NodeId) -> bool {
        let node = &self.nodes[id];
        node.parts.len() == node.length && node.parts.iter().all(|it| self.has_plain_default(*it))
    }

    fn container_has_plain_default(&mut self, id: NodeId, rust: RustType<'_>) -> bool {
        let Some(Found { def, .. }) = self.source_of(rust) else { return rust.is("Duration") };
        let is_derived = def.attributes.derives("Default") && self.nodes[id].is_derived;
        // In a contract, the default of a field is also part of its struct's.
        let has_own = |member: &Member| member.attributes.serde_values("default").next().is_some();
        is_derived
            && match &def.kind {
                Kind::Enum(variants) => {
                    variants.iter().any(|it| it.attributes.is_default && it.attributes.is_read())
                }
                _ => !def.members().iter().any(has_own) && self.members_have_plain_defaults(id),
            }
    }
}

/// What `function` returns, if its whole body is a number or a `bool`.
fn literal_of(function: &str, owner: Found<'_>) -> Option<Json> {
    let path = steps(&syn::parse_str(function).ok()?);
    let found = owner.scope.find(&path, |def| matches!(def.kind, Kind::Function(_)))?;
    let Kind::Function(body) = &found.def.kind else { return None };
    match body {
        Expr::Lit(ExprLit { lit: Lit::Bool(it), .. }) => Some(Json::Bool(it.value)),
        Expr::Lit(ExprLit { lit: Lit::Float(it), .. }) => {
            let number = serde_json::Number::from_f64(it.base10_parse().ok()?)?;
            Some(Json::Number(number.to_string()))
        }
        _ => Some(Json::Number(literal_number(body)?.to_string())),
    }
}
