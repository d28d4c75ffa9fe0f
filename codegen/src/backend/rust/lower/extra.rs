//! One derive or attribute that the contract adds, taken apart.

use quote::ToTokens;
use syn::Meta;
use syn::parse::Parser;

use crate::backend::rust::meta::{arguments, name, text};
use crate::backend::rust::plan::{Features, VERBATIM, conditional_attribute};
use crate::diagnostic::Faults;
use crate::json::Text;
use crate::source::Span;

/// The derives that need no path, and the module of the standard library that has each.
const STANDARD: [(&str, &str); 9] = [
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
    /// Those of the `cfg_attr`s around it.
    pub conditions: Vec<Meta>,
    pub kind: Kind,
}

pub enum Kind {
    /// Its path, or just its name if it is a standard one.
    Derive(String),
    Attribute(Box<Meta>),
}

pub fn is_standard(derive: &str) -> bool {
    STANDARD.iter().any(|(name, _)| *name == derive)
}

pub fn derive(text: &Text, faults: &mut Faults) -> Option<Extra> {
    let path = bounded(text).and_then(|text| syn::Path::parse_mod_style.parse_str(text).ok());
    if path.is_none() {
        faults.error(text.span, "expected the path of a derive, such as `PartialOrd`");
    }
    Some(Extra { span: text.span, conditions: Vec::new(), kind: Kind::Derive(shortened(&path?)) })
}

/// A `derive` or `cfg_attr` gives an extra for each thing that it lists.
pub fn attribute(text: &Text, faults: &mut Faults) -> Vec<Extra> {
    let parsed = bounded(text).and_then(|text| syn::Attribute::parse_outer.parse_str(text).ok());
    let extras = match parsed.as_deref() {
        Some([only]) => take_apart(&only.meta, &[], text.span),
        _ => None,
    };
    extras.unwrap_or_else(|| {
        faults.error(text.span, "expected one attribute, such as `#[non_exhaustive]`");
        Vec::new()
    })
}

/// The bound keeps the recursive parser's stack small.
pub fn bounded(text: &Text) -> Option<&str> {
    let text = &text.value;
    (text.len() <= 512 && text.matches(['(', '[', '{', '<']).count() <= 32).then_some(text)
}

fn take_apart(meta: &Meta, conditions: &[Meta], span: Span) -> Option<Vec<Extra>> {
    let extra = |kind| Extra { span, conditions: conditions.into(), kind };
    let attribute = |meta: Meta| extra(Kind::Attribute(Box::new(meta)));
    match (&*name(meta), meta) {
        ("cfg_attr", _) => {
            let listed = arguments(meta)?;
            let (condition, inner) = listed.split_first()?;
            let conditions = [conditions, std::slice::from_ref(condition)].concat();
            let inner = inner.iter().map(|meta| take_apart(meta, &conditions, span));
            Some(inner.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
        }
        ("derive", _) => {
            let derive =
                |meta: &Meta| Some(extra(Kind::Derive(shortened(meta.require_path_only().ok()?))));
            arguments(meta)?.iter().map(derive).collect()
        }
        // Each option by itself, since the crate may set some of them already.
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

/// `core::hash::Hash` as `Hash`, so that it is seen to be the derive that the type has already.
fn shortened(path: &syn::Path) -> String {
    let steps: Vec<_> = path.segments.iter().map(|step| step.ident.to_string()).collect();
    match &steps.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["core" | "std", module, name] if STANDARD.contains(&(name, module)) => (*name).into(),
        ["core" | "std", "prelude", _, name] if is_standard(name) => (*name).into(),
        _ => {
            format!("{}{}", if path.leading_colon.is_some() { "::" } else { "" }, steps.join("::"))
        }
    }
}

impl Extra {
    pub fn attribute(&self) -> Option<&Meta> {
        match &self.kind {
            Kind::Attribute(meta) => Some(meta),
            Kind::Derive(_) => None,
        }
    }

    pub fn derive(&self) -> Option<&str> {
        match &self.kind {
            Kind::Derive(path) => Some(path),
            Kind::Attribute(_) => None,
        }
    }

    pub fn is(&self, attribute: &str) -> bool {
        self.attribute().is_some_and(|meta| name(meta) == attribute)
    }

    /// Such as `rename_all`, if it is `#[serde(rename_all = …)]`.
    pub fn serde_option(&self) -> Option<Meta> {
        arguments(self.attribute().filter(|_| self.is("serde"))?)?.pop()
    }

    /// What it sets, if a type can have that set only once.
    pub fn setting(&self) -> Option<String> {
        let once =
            ["deprecated", "must_use", "non_exhaustive"].into_iter().find(|name| self.is(name));
        once.map(String::from).or_else(|| Some(format!("serde {}", name(&self.serde_option()?))))
    }

    /// The features that its conditions name.
    pub fn features(&self) -> impl Iterator<Item = String> {
        self.tests().into_iter().filter(|(name, _)| name == "feature").filter_map(|(_, name)| name)
    }

    /// Each condition that is not made of others, as its name and any value.
    pub fn tests(&self) -> Vec<(String, Option<String>)> {
        let mut todo = self.conditions.clone();
        let mut tests = Vec::new();
        while let Some(condition) = todo.pop() {
            match &condition {
                Meta::List(_) => todo.extend(arguments(&condition).into_iter().flatten()),
                _ => tests.push((name(&condition), text(&condition))),
            }
        }
        tests
    }

    /// As an attribute, with its conditions.
    pub fn spell(&self, features: &Features) -> String {
        let content = match &self.kind {
            Kind::Derive(path) => format!("derive({path})"),
            Kind::Attribute(meta) => meta.to_token_stream().to_string(),
        };
        conditional_attribute(&self.spell_conditions(features), content)
    }

    /// Returns the text of each condition that the generated attribute needs, outermost first.
    pub fn spell_conditions(&self, features: &Features) -> Vec<String> {
        let is_serde_feature =
            |it: &Meta| name(it) == "feature" && text(it) == Some("serde".into());
        // Without the feature, nothing defines serde's attribute, unless the contract derives serde.
        let needs_feature = self.is("serde")
            && features.may_be_on("serde")
            && !self.conditions.iter().any(is_serde_feature);
        let written =
            self.conditions.iter().map(|it| format!("{VERBATIM}({})", it.to_token_stream()));
        needs_feature.then(|| r#"feature = "serde""#.into()).into_iter().chain(written).collect()
    }
}
