//! Works out the bits of a `bitflags!` type from its source. That is the only way for a type whose
//! `Serialize` is missing or writes no names, as with `bitflags` 1.

use std::collections::{HashMap, HashSet};

use syn::{BinOp, Expr, ExprBinary, ExprField, ExprMethodCall, Member};

use crate::contract::Int;
use crate::import::crate_source::{FlagDef, ModuleScope, path_segments};

/// The name and bit of each of `constants` that stands for one bit. Returns `None` if some value is
/// not certain, since a missing flag could not be told from a removed one.
pub fn single_bits<'c>(
    constants: &'c [FlagDef],
    scope: ModuleScope<'_>,
    repr: Int,
) -> Option<Vec<(&'c str, u32)>> {
    let mut values = HashMap::new();
    let mut named_bits = HashSet::new();
    let mut flags = Vec::new();
    for FlagDef { name, value, .. } in constants.iter().filter(|it| it.name != "_") {
        let value = evaluate(value, &values, scope).filter(|value| *value <= repr.max())?;
        values.insert(name.as_str(), value);
        if value.is_power_of_two() && named_bits.insert(value) {
            flags.push((name.as_str(), value.ilog2()));
        }
    }
    Some(flags)
}

/// Evaluates literals, constants that are literals, `<<`, `|` and `Self::EARLIER.bits()`, which
/// is a field in `bitflags` 1.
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
        Expr::MethodCall(ExprMethodCall { receiver, method: member, .. })
        | Expr::Field(ExprField { base: receiver, member: Member::Named(member), .. })
            if member == "bits" =>
        {
            let Expr::Path(flag) = &**receiver else { return None };
            let [owner, name] = &path_segments(&flag.path)[..] else { return None };
            earlier.get(&**name).copied().filter(|_| owner == "Self")
        }
        _ => scope.number(value)?.try_into().ok(),
    }
}
