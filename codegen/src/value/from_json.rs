//! Reading a value from its JSON form.

use std::collections::{BTreeSet, HashSet};

use super::from_text::from_text;
use super::scalar_from_json;
use super::to_json::{SOME, is_read_from_keys, is_text_key};
use crate::contract::{
    Body, Checked, Field, Fields, Flags, Leaf, RESULT_CASES, Scalar, Shape, Style, TypeDef, Value,
    Variant,
};
use crate::diagnostic::{Diagnostic, suggest};
use crate::json::{Json, Node, Text};
use crate::runtime::wire::Limits;
use crate::source::Span;

#[derive(Debug)]
pub enum FromJsonError {
    /// The JSON does not fit the shape. The message starts with the JSON path of the fault, unless
    /// that is the root.
    Mismatch(Diagnostic),
    /// The JSON leaves out a field, and the caller's `default_of` callback gives no default for it.
    NoDefault,
}

type Result<T> = std::result::Result<T, FromJsonError>;

/// Converts the JSON `node` to a value of `shape`. `default_of` supplies the value of each optional
/// field that the JSON leaves out.
pub fn from_json(
    contract: &Checked,
    shape: &Shape,
    node: &Node,
    default_of: &dyn Fn(&Field) -> Option<Value>,
) -> Result<Value> {
    let mut reader = JsonReader { contract, default_of, path: String::new(), depth: 0 };
    reader.value(shape, node)
}

/// Reads the JSON array `node` as the fixed-width records of a packed payload, each with the given
/// `fields`. Returns the field values of each record.
pub fn records_from_json(
    contract: &Checked,
    fields: &Fields,
    node: &Node,
) -> Result<Vec<Vec<Value>>> {
    let mut reader = JsonReader { contract, default_of: &|_| None, path: String::new(), depth: 0 };
    let Json::Array(records) = &node.value else {
        return Err(reader.expected(node, "an array of records"));
    };
    let records = records.iter().enumerate();
    records
        .map(|(index, record)| {
            reader.within(&format!("[{index}]"), |reader| reader.fields(fields, record))
        })
        .collect()
}

struct JsonReader<'a> {
    contract: &'a Checked,
    default_of: &'a dyn Fn(&Field) -> Option<Value>,
    path: String,
    depth: usize,
}

impl JsonReader<'_> {
    fn value(&mut self, shape: &Shape, node: &Node) -> Result<Value> {
        let json = &node.value;
        match shape {
            Shape::Scalar(scalar) => scalar_from_json::read(*scalar, json)
                .ok_or_else(|| self.expected(node, &scalar_from_json::describe(*scalar))),
            Shape::Option(_) if matches!(json, Json::Null) => Ok(Value::Option(None)),
            Shape::Option(inner) => {
                let content = match json.only_member() {
                    Some((SOME, content)) if self.contract.is_nullable(inner) => {
                        self.at(&format!(".{SOME}"), inner, content)
                    }
                    _ => self.value(inner, node),
                };
                Ok(Value::Option(Some(Box::new(content?))))
            }
            Shape::Bytes | Shape::List(_) => match json {
                Json::Array(items) => {
                    Ok(Value::list(shape, self.row(shape.children().repeat(items.len()), node)?))
                }
                _ => Err(self.expected(node, "an array")),
            },
            Shape::Array(entry, length) => {
                self.row(vec![entry; length.value], node).map(Value::seq)
            }
            Shape::Tuple(_) => self.row(shape.children(), node).map(Value::seq),
            Shape::Unit => self.nothing(node).map(Value::seq),
            Shape::Result(ok, err) => self.result([ok, err], node),
            Shape::Set(_) | Shape::Map(..) => self.keyed(shape, node),
            Shape::Bounded(inner, bound) => {
                let value = if inner.key().is_some() {
                    self.keyed(shape, node)
                } else {
                    self.value(inner, node)
                }?;
                self.check_bound(bound.value, node).map(|()| value)
            }
            Shape::Alias(_, shape) => self.value(shape, node),
            Shape::Pending(id) => {
                let name = &self.contract[*id].item.name;
                Err(self.fault(node.span, format!("pending part `{name}` has no values yet"), None))
            }
            Shape::Named(id) if let Some(flags) = &self.contract[*id].flags => {
                self.flags(flags, node)
            }
            Shape::Named(id) => match json {
                Json::String(text) if self.contract[*id].is_read_from_strings() => {
                    let value = from_text(self.contract, *id, text, self.default_of);
                    let value =
                        value.map_err(|error| self.fault(node.span, error.to_string(), None));
                    value?.ok_or(FromJsonError::NoDefault)
                }
                _ => self.named(&self.contract[*id], node),
            },
        }
    }

    fn named(&mut self, def: &TypeDef, node: &Node) -> Result<Value> {
        let levels = usize::from(def.facts.recursive);
        let limit = Limits::DEFAULT.max_depth;
        self.depth += levels;
        if self.depth > limit {
            let message = format!("nesting exceeds the depth limit (max_depth) of {limit}");
            return Err(self.fault(node.span, message, None));
        }
        let value = match &def.body {
            Body::Record(fields) => Value::seq(self.fields(fields, node)?),
            Body::Enum(variants) => self.variant(variants, node)?,
        };
        self.depth -= levels;
        Ok(value)
    }

    /// Reads a list of names and numbers. It also reads a number alone, so that what was written for
    /// an integer still holds once its bits have names.
    fn flags(&self, flags: &Flags, node: &Node) -> Result<Value> {
        let scalar = Scalar::Int(flags.int);
        let number = |node: &Node| match scalar_from_json::read(scalar, &node.value) {
            Some(Value::Unsigned(bits)) => Some(bits),
            _ => None,
        };
        let Json::Array(entries) = &node.value else {
            let example = flags.list.first().map_or("…", |flag| &flag.item.name);
            let expected = format!("a list of flags, such as `[\"{example}\"]`");
            return number(node).map(Value::flags).ok_or_else(|| self.expected(node, &expected));
        };
        let bits_of = |entry: &Node| {
            let Json::String(name) = &entry.value else {
                let expected =
                    || format!("a flag's name, or {}", scalar_from_json::describe(scalar));
                return number(entry).ok_or_else(|| self.expected(entry, &expected()));
            };
            let flag = flags.list.iter().find(|flag| flag.item.name == *name);
            flag.map(|flag| flag.mask()).or_else(|| number(entry)).ok_or_else(|| {
                let help = suggest(name, flags.list.iter().map(|flag| flag.item.name.as_str()));
                self.fault(entry.span, format!("unknown flag `{name}`"), help)
            })
        };
        entries.iter().try_fold(0, |bits, entry| Ok(bits | bits_of(entry)?)).map(Value::flags)
    }

    fn variant(&mut self, variants: &[Variant], node: &Node) -> Result<Value> {
        let (name, content) = match &node.value {
            Json::String(name) => (name.as_str(), None),
            json if let Some((name, content)) = json.only_member() => (name, Some(content)),
            _ => return Err(self.expected(node, r#"a variant, as "Name" or {"Name": …}"#)),
        };
        let names = || variants.iter().map(|variant| variant.item.name.as_str());
        let Some(index) = names().position(|known| known == name) else {
            let message = format!("unknown variant `{name}`");
            return Err(self.fault(node.span, message, suggest(name, names())));
        };
        let fields = &variants[index].fields;
        let values = match (fields.style, content) {
            (Style::Unit, None) => Vec::new(),
            (Style::Unit, Some(_)) => return Err(self.expected(node, &format!("`\"{name}\"`"))),
            (_, None) => return Err(self.expected(node, &format!("`{{\"{name}\": …}}`"))),
            (_, Some(content)) => {
                self.within(&format!(".{name}"), |reader| reader.fields(fields, content))?
            }
        };
        Ok(variants[index].holding(values))
    }

    fn fields(&mut self, fields: &Fields, node: &Node) -> Result<Vec<Value>> {
        if let Some(field) = fields.newtype() {
            return Ok(vec![self.value(&field.shape, node)?]);
        }
        if fields.style == Style::Unit {
            return self.nothing(node);
        }
        if fields.style == Style::Tuple {
            return self.row(fields.list.iter().map(|field| &field.shape).collect(), node);
        }
        let names = || fields.list.iter().map(|field| field.item.name.as_str());
        for (Text { value: key, span }, _) in self.members(node)? {
            if !names().any(|name| name == key) {
                return Err(self.fault(
                    *span,
                    format!("unknown field `{key}`"),
                    suggest(key, names()),
                ));
            }
        }
        let values = fields.list.iter().map(|field| {
            let name = &field.item.name;
            match node.value.get(name) {
                Some(member) => self.at(&format!(".{name}"), &field.shape, member),
                None if field.may_be_left_out() => {
                    (self.default_of)(field).ok_or(FromJsonError::NoDefault)
                }
                None => {
                    let brace = node.span.start..node.span.start + 1;
                    Err(self.fault(brace.into(), format!("missing field `{name}`"), None))
                }
            }
        });
        values.collect()
    }

    fn result(&mut self, cases: [&Shape; 2], node: &Node) -> Result<Value> {
        let found = node.value.only_member().and_then(|(name, content)| {
            Some((RESULT_CASES.iter().position(|case| *case == name)?, name, content))
        });
        let Some((index, name, content)) = found else {
            return Err(self.expected(node, r#"{"Ok": …} or {"Err": …}"#));
        };
        Ok(Value::result(index, self.at(&format!(".{name}"), cases[index], content)?))
    }

    fn nothing(&self, node: &Node) -> Result<Vec<Value>> {
        if matches!(node.value, Json::Null) {
            Ok(Vec::new())
        } else {
            Err(self.expected(node, "`null`"))
        }
    }

    fn check_bound(&self, bound: usize, node: &Node) -> Result<()> {
        let (length, unit) = match &node.value {
            Json::String(text) => (text.len(), "bytes"),
            Json::Array(items) => (items.len(), "entries"),
            Json::Object(members) => (members.len(), "entries"),
            Json::Null | Json::Bool(_) | Json::Number(_) => return Ok(()),
        };
        if length <= bound {
            return Ok(());
        }
        Err(self.fault(node.span, format!("{length} {unit} exceed the bound of {bound}"), None))
    }

    /// Reads the JSON `node` as a value of `shape`, which is a set or a map.
    fn keyed(&mut self, shape: &Shape, node: &Node) -> Result<Value> {
        let (entries, noun): (Vec<_>, _) = match (&shape.children()[..], &node.value) {
            ([key, value], _) => {
                let pairs = self.pairs(key, value, node)?.into_iter();
                (pairs.map(|(span, [key, value])| (span, key, Some(value))).collect(), "map key")
            }
            (entry, Json::Array(items)) => {
                let keys = items.iter().zip(self.row(entry.repeat(items.len()), node)?);
                (keys.map(|(item, key)| (item.span, key, None)).collect(), "set entry")
            }
            _ => return Err(self.expected(node, "an array")),
        };
        let mut seen = BTreeSet::new();
        if let Some((span, ..)) = entries.iter().find(|(_, key, _)| !seen.insert(key)) {
            return Err(self.fault(*span, format!("repeated {noun}"), None));
        }
        Ok(Value::keyed(shape, entries.into_iter().map(|(_, key, value)| (key, value)).collect()))
    }

    /// Reads the JSON `node` as a map with the shapes `key` and `value`. Returns each entry as
    /// `[key, value]`, with the span of its key in the JSON text.
    fn pairs(
        &mut self,
        key: &Shape,
        value: &Shape,
        node: &Node,
    ) -> Result<Vec<(Span, [Value; 2])>> {
        let mut pairs = Vec::new();
        let takes_strings = is_read_from_keys(self.contract, key);
        match &node.value {
            Json::Array(entries) => {
                for (index, entry) in entries.iter().enumerate() {
                    let pair = self.within(&format!("[{index}]"), |reader| {
                        reader.row(vec![key, value], entry)
                    })?;
                    pairs.extend(<[Value; 2]>::try_from(pair).map(|pair| (entry.span, pair)));
                }
            }
            Json::Object(members) if members.is_empty() || takes_strings => {
                for (name, member) in members {
                    let json = match self.contract.unwrapped(key).leaf() {
                        Some(Leaf::Scalar(scalar)) => scalar_from_json::of_key(scalar, &name.value),
                        _ => Json::String(name.value.clone()),
                    };
                    let step = format!("[{:?}]", name.value);
                    let name = Node { value: json, span: name.span };
                    pairs.push((
                        name.span,
                        [self.at(&step, key, &name)?, self.at(&step, value, member)?],
                    ));
                }
            }
            _ if is_text_key(self.contract, key) => return Err(self.expected(node, "an object")),
            _ => return Err(self.expected(node, "an array of [key, value] pairs")),
        }
        Ok(pairs)
    }

    /// Reads the JSON `node` as an array that has exactly one element for each of `shapes`.
    fn row(&mut self, shapes: Vec<&Shape>, node: &Node) -> Result<Vec<Value>> {
        match &node.value {
            Json::Array(items) if items.len() == shapes.len() => {
                let items = shapes.into_iter().zip(items).enumerate();
                items
                    .map(|(index, (shape, item))| self.at(&format!("[{index}]"), shape, item))
                    .collect()
            }
            _ => Err(self.expected(node, &format!("an array of {}", shapes.len()))),
        }
    }

    fn members<'j>(&self, node: &'j Node) -> Result<&'j [(Text, Node)]> {
        let Json::Object(members) = &node.value else {
            return Err(self.expected(node, "an object"));
        };
        let mut seen = HashSet::new();
        match members.iter().find(|(key, _)| !seen.insert(&key.value)) {
            Some((key, _)) => {
                Err(self.fault(key.span, format!("repeated field `{}`", key.value), None))
            }
            None => Ok(members),
        }
    }

    fn at(&mut self, step: &str, shape: &Shape, node: &Node) -> Result<Value> {
        self.within(step, |reader| reader.value(shape, node))
    }

    fn within<T>(&mut self, step: &str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let length = self.path.len();
        self.path.push_str(step);
        let result = read(self);
        self.path.truncate(length);
        result
    }

    fn expected(&self, node: &Node, what: &str) -> FromJsonError {
        self.fault(node.span, format!("expected {what}, found {}", node.value.describe()), None)
    }

    fn fault(&self, span: Span, message: String, help: Option<String>) -> FromJsonError {
        let message = match self.path.as_str() {
            "" => message,
            path => format!("${path}: {message}"),
        };
        FromJsonError::Mismatch(Diagnostic { help, ..Diagnostic::error(span, message) })
    }
}
