//! Reads the attributes of an item, with `cfg_attr` applied.

use cargo_platform::{Cfg, CfgExpr};
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Expr, ExprLit, Lit, LitStr, Meta, MetaList, Token, Type};

use crate::source::Span;

#[derive(Default)]
pub struct Attributes {
    pub doc: Option<String>,
    /// Why the item is deprecated, as one line.
    pub deprecated: Option<String>,
    derives: Vec<String>,
    serde: Vec<SerdeOption>,
    /// The module or `serde_with` type that reads and writes the member in place of its own type.
    pub adapter: Option<Type>,
    /// Whether a variant has `#[default]`.
    pub is_default: bool,
    /// The value of a module's `#[path]` attribute.
    pub path: Option<String>,
}

/// One option in a `#[serde(…)]` attribute, such as `rename = "id"`.
pub struct SerdeOption {
    pub name: String,
    pub value: Option<String>,
    pub span: Span,
}

impl Attributes {
    /// Reads the attributes `written` under the configuration `cfg`. Returns `None` if a `#[cfg]`
    /// excludes the item.
    pub fn read(written: &[Attribute], cfg: &[Cfg]) -> Option<Self> {
        let mut this = Self::default();
        let mut lines = Vec::new();
        written.iter().try_for_each(|attribute| this.add(&attribute.meta, cfg, &mut lines))?;
        this.doc = Some(unindented(&lines.join("\n"))).filter(|doc| !doc.is_empty());
        this.adapter = this.adapter.take().or_else(|| this.with_adapter());
        Some(this)
    }

    fn add(&mut self, meta: &Meta, cfg: &[Cfg], lines: &mut Vec<String>) -> Option<()> {
        match (&*last_name(meta), meta) {
            ("cfg", Meta::List(list)) => return holds(&list.tokens, cfg).then_some(()),
            ("cfg_attr", Meta::List(list)) => {
                if let [condition, rest @ ..] = &nested(list)[..]
                    && holds(condition, cfg)
                {
                    return rest.iter().try_for_each(|meta| self.add(meta, cfg, lines));
                }
            }
            ("derive", Meta::List(list)) => self.derives.extend(nested(list).iter().map(last_name)),
            ("serde_as", Meta::List(list)) => {
                self.adapter = self.adapter.take().or_else(|| serde_as_adapter(list));
            }
            ("serde", Meta::List(list)) => {
                self.serde.extend(nested(list).iter().map(|option| SerdeOption {
                    name: last_name(option),
                    value: text(option),
                    span: option.span().byte_range().into(),
                }));
            }
            ("doc", _) => lines.extend(doc_text(meta)),
            ("deprecated", _) => self.deprecated = Some(deprecation(meta)),
            ("path", _) => self.path = text(meta),
            ("default", _) => self.is_default = true,
            _ => {}
        }
        Some(())
    }

    /// The module of a `with` option, or of the function in `deserialize_with` or `serialize_with`.
    fn with_adapter(&self) -> Option<Type> {
        let mut options = ["with", "deserialize_with", "serialize_with"].into_iter();
        let path = options.find_map(|option| self.serde_values(option).next())?;
        syn::parse_str(path.trim_end_matches("::deserialize").trim_end_matches("::serialize")).ok()
    }

    pub fn derives(&self, name: &str) -> bool {
        self.derives.iter().any(|derive| derive == name)
    }

    /// Whether some derive's name starts with `name`, as `Serialize_repr` does with `Serialize`.
    pub fn derives_any(&self, name: &str) -> bool {
        self.derives.iter().any(|derive| derive.starts_with(name))
    }

    pub fn drop_options(&mut self, names: &[&str]) {
        self.serde.retain(|option| !names.contains(&&*option.name));
    }

    pub fn rename_option(&mut self, old: &str, new: &str) {
        self.serde.iter_mut().filter(|it| it.name == old).for_each(|it| it.name = new.into());
    }

    pub fn serde(&self, name: &str) -> Option<&SerdeOption> {
        self.serde.iter().find(|option| option.name == name)
    }

    /// Returns the value of each `#[serde(name = "…")]` option with this `name`.
    pub fn serde_values<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.serde.iter().filter(move |it| it.name == name).filter_map(|it| it.value.as_deref())
    }

    /// Returns the `from` or `try_from` option, which names a type that serde reads and then
    /// converts.
    pub fn read_from(&self) -> Option<&SerdeOption> {
        self.serde("from").or(self.serde("try_from"))
    }

    /// Whether `with` or `deserialize_with` names a function that reads the member in place of its
    /// type's `Deserialize`.
    pub fn is_adapted(&self) -> bool {
        self.serde("with").or(self.serde("deserialize_with")).is_some()
    }

    /// Whether `with` or `serialize_with` names a function that writes the member.
    pub fn is_written_with(&self) -> bool {
        self.serde("with").or(self.serde("serialize_with")).is_some()
    }

    pub fn is_read(&self) -> bool {
        self.serde("skip").or(self.serde("skip_deserializing")).is_none()
    }

    pub fn is_written(&self) -> bool {
        self.serde("skip").or(self.serde("skip_serializing")).is_none()
    }
}

/// The type in an attribute such as `#[serde_as(as = "Vec<DurationSeconds>")]`.
fn serde_as_adapter(list: &MetaList) -> Option<Type> {
    // `as` is a keyword, so these options do not parse as `Meta`.
    let tokens: Vec<_> = list.tokens.clone().into_iter().collect();
    tokens.windows(3).find_map(|option| {
        let is_it = ["as", "deserialize_as", "serialize_as"].contains(&&*option[0].to_string());
        let text = syn::parse2::<LitStr>(option[2].to_token_stream()).ok().filter(|_| is_it)?;
        syn::parse_str(&text.value()).ok()
    })
}

/// The text of a doc attribute. The later lines of a block comment lose their margin, which may be
/// a column of stars.
fn doc_text(meta: &Meta) -> Option<String> {
    let doc = text(meta)?;
    let is_block = || meta.span().source_text().is_some_and(|source| source.starts_with("/*"));
    let Some((first, rest)) = doc.split_once('\n').filter(|_| is_block()) else { return Some(doc) };
    let starred = rest.lines().map(str::trim).map(|line| match line {
        "" => Some(""),
        line => line.strip_prefix('*').filter(|text| text.is_empty() || text.starts_with(' ')),
    });
    let rest = starred.collect::<Option<Vec<_>>>().map_or(rest.into(), |lines| lines.join("\n"));
    // `unindented` drops a blank line after the first one, which separates two paragraphs.
    let gap =
        if rest.trim_start_matches([' ', '\t', '\r']).starts_with('\n') { "\n\n" } else { "\n" };
    let text = format!("{}{gap}{}", first.trim(), unindented(&rest));
    // Indent it by one space, like the `///` lines that may stand beside it.
    Some(text.trim_matches('\n').lines().map(|line| format!(" {line}\n")).collect())
}

/// The note of a `#[deprecated]` attribute. A contract needs a text even if there is no note.
fn deprecation(meta: &Meta) -> String {
    let options = meta.require_list().map(nested).unwrap_or_default();
    let note = text(meta).or_else(|| text(options.iter().find(|it| last_name(it) == "note")?));
    let note = note.unwrap_or_default();
    let words = note.split(|c: char| c.is_whitespace() || c.is_control());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "no reason is given".into() } else { words.join(" ") }
}

fn last_name(meta: &Meta) -> String {
    meta.path().segments.last().map(|last| last.ident.to_string()).unwrap_or_default()
}

fn nested(list: &MetaList) -> Vec<Meta> {
    let parsed = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
    parsed.into_iter().flatten().collect()
}

fn text(meta: &Meta) -> Option<String> {
    match &meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}

pub fn holds(condition: &impl ToTokens, cfg: &[Cfg]) -> bool {
    let condition = condition.to_token_stream().to_string().parse::<CfgExpr>();
    condition.is_ok_and(|condition| condition.matches(cfg))
}

fn unindented(doc: &str) -> String {
    let lines: Vec<_> = doc.lines().map(str::trim_end).collect();
    let indent = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let common = lines.iter().filter(|line| !line.is_empty()).map(indent).min().unwrap_or(0);
    let lines: Vec<_> = lines.iter().map(|line| line.get(common..).unwrap_or("")).collect();
    lines.join("\n").trim_matches('\n').into()
}
