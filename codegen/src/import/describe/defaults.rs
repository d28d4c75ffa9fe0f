//! Imports `#[serde(default)]`, and a tuple struct's `impl Default`. They change no bytes, so they
//! are imported only if the value is known for certain.

use syn::{Expr, ExprLit, Lit};

use super::describer::Describer;
use super::remarks::Remark;
use crate::import::crate_source::{
    DefKind, FieldDef, ImplKind, ModuleScope, ScopedDef, path_segments,
};
use crate::import::draft::DraftField;
use crate::import::type_name::TypeName;
use crate::json::Json;
use crate::probe::protocol::{Node, NodeId, ReadCall};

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

    /// Gives the draft's `entry` the value of the `impl Default` of the struct `found`, or
    /// warns that it cannot. `are_primitive` says which of its members are plain numbers or `bool`s.
    pub fn import_tuple_default(
        &mut self,
        entry: usize,
        found: ScopedDef<'c>,
        are_primitive: &[bool],
    ) {
        let is_zero = |it: &Json| ["0", "0.0", "false"].contains(&&*it.to_string());
        match hand_written_default(found, are_primitive) {
            Some(Some(values)) if !values.iter().all(is_zero) => {
                let value = <[Json; 1]>::try_from(values).map_or_else(Json::from, |[only]| only);
                self.draft.entries[entry].default = Some(value);
            }
            Some(None) if found.scope.is_local() => {
                let text =
                    format!("the value of `{}::default()` could not be determined", found.def.name);
                let help = "state it as the `default` of a `tuple` or `flags` type in the contract; \
                            until then, it has the default of what it holds, such as 0";
                let remark = Remark::new(text, Some((found.def, found.def.span)), help);
                self.remarks.warnings.push(Remark { lacks_default: Some(entry), ..remark });
            }
            _ => {}
        }
    }

    /// Whether each member of the tuple struct at `node` is of a primitive type.
    pub fn primitive_members(&self, node: &Node) -> Vec<bool> {
        node.parts.iter().map(|part| !self.nodes[*part].rust.contains("::")).collect()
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
        let Some(found @ ScopedDef { def, .. }) = self.source_of(rust) else {
            return rust.is("Duration");
        };
        if let Some(values) = hand_written_default(found, &self.primitive_members(&self.nodes[id]))
        {
            return values.is_some() && self.nodes[id].is_derived;
        }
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

/// Returns `None` if `found` has no `impl Default` in the source. The inner option has the value of
/// each member, if they are all primitive and written as literals or constants.
fn hand_written_default(found: ScopedDef<'_>, are_primitive: &[bool]) -> Option<Option<Vec<Json>>> {
    let (arguments, scope) = found.impls().find_map(|(kind, scope)| match kind {
        ImplKind::Default(arguments) => Some((arguments, scope)),
        ImplKind::Flags(_) => None,
    })?;
    // A generic type may have another `Default` for each use.
    let is_certain = |arguments: &&Vec<Expr>| {
        found.def.parameters.is_empty()
            && arguments.len() == are_primitive.len()
            && !are_primitive.contains(&false)
    };
    let arguments = arguments.as_ref().filter(is_certain);
    Some(arguments.and_then(|all| all.iter().map(|it| literal(it, scope)).collect()))
}

/// Returns the result of the function at the path `function`, if its whole body is a number or
/// `bool` literal.
fn literal_of(function: &str, owner: ScopedDef<'_>) -> Option<Json> {
    let path = path_segments(&syn::parse_str(function).ok()?);
    let found = owner.scope.find(&path, |def| matches!(def.kind, DefKind::Function(_)))?;
    let DefKind::Function(body) = &found.def.kind else { return None };
    literal(body, found.scope)
}

/// The value of a number or `bool` literal, or of a constant that is an integer literal.
fn literal(expression: &Expr, scope: ModuleScope<'_>) -> Option<Json> {
    match expression {
        Expr::Lit(ExprLit { lit: Lit::Bool(it), .. }) => Some(Json::Bool(it.value)),
        Expr::Lit(ExprLit { lit: Lit::Float(it), .. }) => {
            let number = serde_json::Number::from_f64(it.base10_parse().ok()?)?;
            Some(Json::Number(number.to_string()))
        }
        _ => Some(Json::Number(scope.number(expression)?.to_string())),
    }
}
