//! Imports a `bitflags!` type as flags. Its integer comes from the recorded calls, and its names and
//! bits from the source.

use std::collections::{HashMap, HashSet};

use syn::{BinOp, Expr, ExprBinary, ExprMethodCall};

use super::describer::{Describer, EntryKey};
use super::shapes::int;
use crate::check::is_valid_name;
use crate::check::shape_syntax::ShapeExpr;
use crate::contract::{Int, Scalar};
use crate::import::crate_source::{FlagDef, ImplKind, ModuleScope, path_segments};
use crate::import::draft::{DraftFlag, Entry, EntryBody, Members};
use crate::import::type_name::TypeName;
use crate::probe::protocol::{Node, ReadCall};

impl<'c> Describer<'c> {
    /// Returns the shape of the type at `node` if it is a `bitflags!` type. It is just its integer if that is
    /// signed, or if its bits are not certain.
    pub fn bitflags(&mut self, node: &'c Node, rust: TypeName<'c>) -> Option<ShapeExpr> {
        let repr = self.integer_in(node)?;
        let found = self.source_of(rust)?;
        // Only the plain derive is known to send the bits as they are.
        let attributes = &found.def.attributes;
        let is_adapted = found.def.members().iter().any(|it| it.attributes.is_adapted());
        if !attributes.derives("Deserialize") || attributes.read_from().is_some() || is_adapted {
            return None;
        }
        let flags = found.impls().find_map(|(kind, scope)| match kind {
            ImplKind::Flags(constants) => Some(single_bits(constants, scope, repr)),
            ImplKind::Default(_) => None,
        })?;
        let flags = flags.filter(|_| !repr.signed).unwrap_or_default();
        let integer = || ShapeExpr::scalar(Scalar::Int(repr));
        let body = || EntryBody::Alias(integer());
        let start = |this: &Self| Entry { flags, ..this.start(rust, rust.contract_name(), body()) };
        Some(self.entry(EntryKey::of_type(node), start, |this, entry| {
            this.import_tuple_default(entry, found, &[true]);
            let Entry { flags, default, .. } = &this.draft.entries[entry];
            // An alias cannot have a default.
            if flags.is_empty() && default.is_some() {
                return EntryBody::Record(Members::Tuple(vec![integer()]));
            }
            body()
        }))
    }

    /// The integer that the type at `node` reads, by itself or as a newtype.
    fn integer_in(&self, node: &Node) -> Option<Int> {
        let only_part = |node: &Node| match node.parts[..] {
            [only] => Some(&self.nodes[only]),
            _ => None,
        };
        let content = match node.call? {
            ReadCall::Named => {
                only_part(only_part(node).filter(|it| it.call == Some(ReadCall::TupleStruct))?)?
            }
            _ => node,
        };
        let ReadCall::Int(asked) = content.call? else { return None };
        Some(int(asked))
    }
}

/// The `constants` that stand for one bit each. Returns `None` if some value or name is not certain,
/// since a missing flag could not be told from a removed one.
fn single_bits(constants: &[FlagDef], scope: ModuleScope<'_>, repr: Int) -> Option<Vec<DraftFlag>> {
    let mut values = HashMap::new();
    let mut named_bits = HashSet::new();
    let mut flags = Vec::new();
    for FlagDef { name, attributes, value } in constants.iter().filter(|it| it.name != "_") {
        let value = evaluate(value, &values, scope).filter(|value| *value <= repr.max())?;
        values.insert(name.as_str(), value);
        if value.is_power_of_two() && named_bits.insert(value) {
            let name = Some(name.clone()).filter(|name| is_valid_name(name))?;
            flags.push(DraftFlag { name, bit: value.ilog2(), doc: attributes.doc.clone() });
        }
    }
    Some(flags)
}

/// Evaluates literals, constants that are literals, `<<`, `|` and `Self::EARLIER.bits()`.
fn evaluate(value: &Expr, earlier: &HashMap<&str, u128>, scope: ModuleScope<'_>) -> Option<u128> {
    match value {
        Expr::Paren(inner) => evaluate(&inner.expr, earlier, scope),
        Expr::Binary(ExprBinary { left, op, right, .. }) => {
            let left = evaluate(left, earlier, scope)?;
            let right = evaluate(right, earlier, scope)?;
            match op {
                BinOp::Shl(_) => left.checked_mul(1_u128.checked_shl(right.try_into().ok()?)?),
                BinOp::BitOr(_) => Some(left | right),
                _ => None,
            }
        }
        Expr::MethodCall(ExprMethodCall { receiver, method, .. }) if method == "bits" => {
            let Expr::Path(flag) = &**receiver else { return None };
            let [owner, name] = &path_segments(&flag.path)[..] else { return None };
            earlier.get(&**name).copied().filter(|_| owner == "Self")
        }
        _ => scope.number(value)?.try_into().ok(),
    }
}
