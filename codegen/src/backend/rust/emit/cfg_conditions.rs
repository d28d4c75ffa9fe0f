//! Simplifying the `cfg` conditions in generated code, given the Cargo features that the contract
//! fixes as on or off.

use std::fmt;

use quote::ToTokens;
use syn::visit_mut::VisitMut;
use syn::{Attribute, File, Meta, parse_quote};

use super::verbatim::parse;
use crate::backend::rust::meta::{arguments, attributes_of, name, text};
use crate::backend::rust::plan::{Features, VERBATIM};

/// Removes the items and attributes of `file` whose `cfg` conditions are always false with
/// `features`, and simplifies the other conditions.
pub fn simplify(file: &mut File, features: &Features) {
    file.items.retain_mut(|item| attributes_of(item).is_none_or(|it| !rules_out(it, features)));
    CfgSimplifier(features).visit_file_mut(file);
}

/// Whether one of `attributes` is a `cfg` whose condition is always false.
pub fn rules_out(attributes: &[Attribute], features: &Features) -> bool {
    let conditions = attributes.iter().filter(|it| it.path().is_ident("cfg"));
    let mut conditions = conditions.flat_map(|it| arguments(&it.meta)).flatten();
    conditions.any(|it| Condition::of(&it, features) == Condition::Known(false))
}

/// A `cfg` condition, simplified by evaluating the parts that are known at generation time.
#[derive(PartialEq, Eq)]
pub enum Condition {
    Known(bool),
    /// The text of a test that is left to the compiler, such as `target_os = "none"`.
    Open(String),
    /// The operator `any`, `all` or `not`, and those of its operands that are not known at
    /// generation time.
    Combined(String, Vec<Condition>),
}

impl Condition {
    pub fn of(condition: &Meta, features: &Features) -> Self {
        Self::simplify(condition, features, false)
    }

    /// Evaluates the parts of `condition` that `features` fix as on or off.
    ///
    /// `is_users` is true if the condition comes from the contract's options, and not from the
    /// generator. A feature that is fixed as off is then left for the compiler to test, since the
    /// crate around a generated module may have a feature of that name.
    fn simplify(condition: &Meta, features: &Features, is_users: bool) -> Self {
        let word = name(condition);
        let Some(parts) = arguments(condition) else {
            let feature = text(condition).filter(|_| word == "feature");
            return match feature.as_deref().and_then(|feature| features.fixed.get(feature)) {
                Some(is_on) if *is_on || !is_users => Self::Known(*is_on),
                // In the runtime's source, `test` and the `cli` feature are the generator's own, so
                // they are always false in generated code.
                _ if !is_users && (word == "test" || feature.as_deref() == Some("cli")) => {
                    Self::Known(false)
                }
                _ => Self::Open(condition.to_token_stream().to_string()),
            };
        };
        let is_users = is_users || word == VERBATIM;
        let parts = parts.iter().map(|part| Self::simplify(part, features, is_users));
        let (known, mut open): (Vec<_>, Vec<_>) =
            parts.partition(|it| matches!(it, Self::Known(_)));
        // `any` is true once one part is true, and `all` is false once one part is false.
        let deciding = word == "any";
        match (&*word, open.len()) {
            ("not", 0) => Self::Known(known.contains(&Self::Known(false))),
            _ if known.contains(&Self::Known(deciding)) => Self::Known(deciding),
            (_, 0) => Self::Known(!deciding),
            ("any" | "all" | VERBATIM, 1) => open.remove(0),
            _ => Self::Combined(word, open),
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(value) => write!(f, "{value}"),
            Self::Open(test) => f.write_str(test),
            Self::Combined(word, parts) => {
                let parts: Vec<_> = parts.iter().map(Self::to_string).collect();
                write!(f, "{word}({})", parts.join(", "))
            }
        }
    }
}

struct CfgSimplifier<'p>(&'p Features);

impl CfgSimplifier<'_> {
    /// Simplifies the condition of a `cfg` or `cfg_attr` attribute, and returns the attributes to
    /// put in its place. For example, a `cfg_attr` that is always true gives the attributes inside
    /// it. Any other `attribute` is returned unchanged.
    fn attributes(&self, attribute: Meta) -> Vec<Meta> {
        let path = attribute.path();
        let is_cfg = path.is_ident("cfg");
        let listed = (is_cfg || path.is_ident("cfg_attr")).then(|| arguments(&attribute)).flatten();
        let Some((condition, inner)) = listed.as_deref().and_then(<[_]>::split_first) else {
            return vec![attribute];
        };
        let inner = inner.iter().flat_map(|meta| self.attributes(meta.clone()));
        let condition = match Condition::of(condition, self.0) {
            Condition::Known(true) => return inner.collect(),
            Condition::Known(false) => return Vec::new(),
            open => parse(open.to_string()),
        };
        if is_cfg {
            return vec![parse_quote!(cfg(#condition))];
        }
        inner.map(|meta| parse_quote!(cfg_attr(#condition, #meta))).collect()
    }
}

impl VisitMut for CfgSimplifier<'_> {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        for Attribute { pound_token, style, bracket_token, meta } in std::mem::take(attributes) {
            let with_meta = |meta| Attribute { pound_token, style, bracket_token, meta };
            attributes.extend(self.attributes(meta).into_iter().map(with_meta));
        }
    }
}
