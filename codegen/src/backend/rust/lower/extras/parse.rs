//! Parsing one extra: a derive or attribute that the contract's Rust options add.

use quote::ToTokens;
use syn::Meta;
use syn::parse::Parser;

use crate::backend::rust::meta::{arguments, name, text};
use crate::backend::rust::plan::{Features, VERBATIM, conditional_attribute};
use crate::diagnostic::Faults;
use crate::json::Text;
use crate::source::Span;

/// The standard derives, which need no path, each with the module of `core` that defines it.
const STANDARD_DERIVES: [(&str, &str); 9] = [
    ("Clone", "clone"),
    ("Copy", "marker"),
    ("Debug", "fmt"),
    ("Default", "default"),
    ("Eq", "cmp"),
    ("Hash", "hash"),
    ("Ord", "cmp"),
    ("PartialEq", "cmp"),
    ("PartialOrd", "cmp"),
];

pub struct Extra {
    pub span: Span,
    /// The conditions of the `cfg_attr`s around the derive or attribute, outermost first.
    pub conditions: Vec<Meta>,
    pub kind: ExtraKind,
}

pub enum ExtraKind {
    /// A derive's path, or just its name if it is a standard derive.
    Derive(String),
    Attribute(Box<Meta>),
}

pub fn is_standard(derive: &str) -> bool {
    STANDARD_DERIVES.iter().any(|(name, _)| *name == derive)
}

pub fn derive(text: &Text, faults: &mut Faults) -> Option<Extra> {
    let path = safe_to_parse(text).and_then(|text| syn::Path::parse_mod_style.parse_str(text).ok());
    if path.is_none() {
        faults.error(text.span, "expected the path of a derive, such as `PartialOrd`");
    }
    Some(Extra {
        span: text.span,
        conditions: Vec::new(),
        kind: ExtraKind::Derive(shortened(&path?)),
    })
}

/// Parses the text of one attribute from the contract's options. A `derive`, `cfg_attr` or `serde`
/// attribute is split, so that `derive(A, B)` gives two [`Extra`]s.
pub fn attribute(text: &Text, faults: &mut Faults) -> Vec<Extra> {
    let parsed =
        safe_to_parse(text).and_then(|text| syn::Attribute::parse_outer.parse_str(text).ok());
    let extras = match parsed.as_deref() {
        Some([only]) => split(&only.meta, &[], text.span),
        _ => None,
    };
    extras.unwrap_or_else(|| {
        faults.error(text.span, "expected one attribute, such as `#[non_exhaustive]`");
        Vec::new()
    })
}

/// Returns `text` if it is short and shallow enough for syn's recursive parser not to overflow the
/// stack.
pub fn safe_to_parse(text: &Text) -> Option<&str> {
    let text = &text.value;
    (text.len() <= 512 && text.matches(['(', '[', '{', '<']).count() <= 32).then_some(text)
}

fn split(meta: &Meta, conditions: &[Meta], span: Span) -> Option<Vec<Extra>> {
    let extra = |kind| Extra { span, conditions: conditions.into(), kind };
    let attribute = |meta: Meta| extra(ExtraKind::Attribute(Box::new(meta)));
    match (&*name(meta), meta) {
        ("cfg_attr", _) => {
            let listed = arguments(meta)?;
            let (condition, inner) = listed.split_first()?;
            let conditions = [conditions, std::slice::from_ref(condition)].concat();
            let inner = inner.iter().map(|meta| split(meta, &conditions, span));
            Some(inner.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
        }
        ("derive", _) => {
            let derive = |meta: &Meta| {
                Some(extra(ExtraKind::Derive(shortened(meta.require_path_only().ok()?))))
            };
            arguments(meta)?.iter().map(derive).collect()
        }
        // Split serde's options, since each one may override an option that the generator sets.
        ("serde", _) => Some(
            arguments(meta)?.iter().map(|it| attribute(syn::parse_quote!(serde(#it)))).collect(),
        ),
        (_, Meta::NameValue(pair))
            if !matches!(pair.value, syn::Expr::Lit(_) | syn::Expr::Macro(_)) =>
        {
            None
        }
        _ => Some(vec![attribute(meta.clone())]),
    }
}

/// Returns `path` as text, with a standard derive such as `core::hash::Hash` shortened to `Hash`,
/// so that it matches the same derive when the type has it already.
fn shortened(path: &syn::Path) -> String {
    let steps: Vec<_> = path.segments.iter().map(|step| step.ident.to_string()).collect();
    match &steps.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["core" | "std", module, name] if STANDARD_DERIVES.contains(&(name, module)) => {
            (*name).into()
        }
        ["core" | "std", "prelude", _, name] if is_standard(name) => (*name).into(),
        _ => {
            format!("{}{}", if path.leading_colon.is_some() { "::" } else { "" }, steps.join("::"))
        }
    }
}

impl Extra {
    pub fn attribute(&self) -> Option<&Meta> {
        match &self.kind {
            ExtraKind::Attribute(meta) => Some(meta),
            ExtraKind::Derive(_) => None,
        }
    }

    pub fn derive(&self) -> Option<&str> {
        match &self.kind {
            ExtraKind::Derive(path) => Some(path),
            ExtraKind::Attribute(_) => None,
        }
    }

    pub fn is(&self, attribute: &str) -> bool {
        self.attribute().is_some_and(|meta| name(meta) == attribute)
    }

    /// Returns the option inside this `serde` attribute, such as `rename_all = "…"`. Returns `None`
    /// for a derive or any other attribute.
    pub fn serde_option(&self) -> Option<Meta> {
        arguments(self.attribute().filter(|_| self.is("serde"))?)?.pop()
    }

    /// If a type can have this attribute only once, returns a key that identifies it, such as
    /// `must_use` or `serde rename_all`.
    pub fn setting(&self) -> Option<String> {
        let once =
            ["deprecated", "must_use", "non_exhaustive"].into_iter().find(|name| self.is(name));
        once.map(String::from).or_else(|| Some(format!("serde {}", name(&self.serde_option()?))))
    }

    /// Returns the Cargo features that the `cfg_attr`s around this derive or attribute test.
    pub fn features(&self) -> impl Iterator<Item = String> {
        self.condition_tests()
            .into_iter()
            .filter(|(name, _)| name == "feature")
            .filter_map(|(_, name)| name)
    }

    /// Returns the name and any value of each simple test, such as `feature = "std"`, in the
    /// `cfg_attr`s around this derive or attribute.
    pub fn condition_tests(&self) -> Vec<(String, Option<String>)> {
        let mut todo = self.conditions.clone();
        let mut condition_tests = Vec::new();
        while let Some(condition) = todo.pop() {
            match &condition {
                Meta::List(_) => todo.extend(arguments(&condition).into_iter().flatten()),
                _ => condition_tests.push((name(&condition), text(&condition))),
            }
        }
        condition_tests
    }

    /// Returns the source text of this derive or attribute, inside a `cfg_attr` for each of its
    /// conditions.
    pub fn spell(&self, features: &Features) -> String {
        let content = match &self.kind {
            ExtraKind::Derive(path) => format!("derive({path})"),
            ExtraKind::Attribute(meta) => meta.to_token_stream().to_string(),
        };
        conditional_attribute(&self.spell_conditions(features), content)
    }

    /// Returns the text of each `cfg_attr` condition to put around this derive or attribute,
    /// outermost first. A `serde` attribute also gets `feature = "serde"`, if that feature may be
    /// on.
    pub fn spell_conditions(&self, features: &Features) -> Vec<String> {
        let is_serde_feature =
            |it: &Meta| name(it) == "feature" && text(it) == Some("serde".into());
        // A `#[serde]` attribute compiles only with one of serde's derives, and the generated
        // derives are behind the `serde` feature. So the attribute goes behind that feature too.
        let needs_feature = self.is("serde")
            && features.may_be_on("serde")
            && !self.conditions.iter().any(is_serde_feature);
        let written =
            self.conditions.iter().map(|it| format!("{VERBATIM}({})", it.to_token_stream()));
        needs_feature.then(|| r#"feature = "serde""#.into()).into_iter().chain(written).collect()
    }
}
