//! Values as Rust expressions, for defaults. Those of views are constant, so they can be borrowed.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::definition::construct;
use super::names;
use super::shapes::{Flavor, Place, number, tuple};
use crate::contract::{Body, Field, Shape, TypeId, Value};

impl Place<'_> {
    /// The default of a field that the check stage found to have one.
    pub fn field_default(self, field: &Field) -> TokenStream {
        let default = self.contract.default_of_field(field);
        let default = default.expect("a field that needs a default has one");
        self.literal(&field.shape, &default)
    }

    /// A value of the type `id`, which is written as `path`.
    pub fn named_literal(self, id: TypeId, path: TokenStream, value: &Value) -> TokenStream {
        let (path, fields) = match (&self.contract[id].body, value) {
            (Body::Record(fields), _) => (path, fields),
            (Body::Enum(variants), Value::Variant(index, _)) => {
                let name = names::of_type(&variants[*index].item);
                (quote!(#path::#name), &variants[*index].fields)
            }
            (Body::Enum(_), _) => unreachable!("an enum's value is a variant"),
        };
        let values = fields.list.iter().zip(value.items());
        let values = values.map(|(field, value)| self.inside(id).literal(&field.shape, value));
        construct(path, fields, values)
    }

    fn literal(self, shape: &Shape, value: &Value) -> TokenStream {
        let owned = self.flavor == Flavor::Owned;
        match (shape, value) {
            (Shape::Named(id), _) => {
                let path = self.path(*id);
                let is_default = owned && self.contract[*id].default.as_ref() == Some(value);
                match (is_default, self.boxes(*id)) {
                    (true, true) => quote!(Box::default()),
                    (true, false) => quote!(#path::default()),
                    (false, boxed) => {
                        let literal = self.named_literal(*id, path, value);
                        match (boxed, owned) {
                            (false, _) => literal,
                            (true, true) => quote!(Box::new(#literal)),
                            (true, false) => quote!(&#literal),
                        }
                    }
                }
            }
            (Shape::Option(inner), Value::Option(Some(value))) => {
                let value = self.literal(inner, value);
                quote!(Some(#value))
            }
            (Shape::List(entry), Value::Seq(items)) => {
                self.list(items.iter().map(|item| self.on_heap().literal(entry, item)).collect())
            }
            (Shape::Map(key_shape, value_shape), Value::Map(map)) => {
                let entries = map.iter().map(|(key, value)| {
                    let pair = [(key_shape, key), (value_shape, value)].into_iter();
                    tuple(pair.map(|(shape, value)| self.on_heap().literal(shape, value)))
                });
                match (owned, map.is_empty()) {
                    (true, true) => quote!(BTreeMap::new()),
                    (true, false) => quote!(BTreeMap::from([#(#entries),*])),
                    (false, _) => quote!(Map(&[#(#entries),*])),
                }
            }
            (Shape::Array(entry, 2..), Value::Seq(items))
                if items.iter().all(|item| *item == items[0]) =>
            {
                let (item, length) = (self.literal(entry, &items[0]), number(items.len()));
                if owned && self.contract.borrows(entry) {
                    return quote!(core::array::from_fn(|_| #item));
                }
                quote!([#item; #length])
            }
            (Shape::Array(entry, _), Value::Seq(items)) => {
                let items = items.iter().map(|item| self.literal(entry, item));
                quote!([#(#items),*])
            }
            (_, Value::Seq(items)) => {
                let elements = shape.children().into_iter().zip(items);
                tuple(elements.map(|(shape, item)| self.literal(shape, item)))
            }
            (_, Value::Bytes(bytes)) => {
                self.list(bytes.iter().map(|byte| number(*byte).into_token_stream()).collect())
            }
            (_, Value::String(text)) if owned && text.is_empty() => quote!(String::new()),
            (_, Value::String(text)) if owned => quote!(String::from(#text)),
            (_, Value::String(text)) => quote!(#text),
            (_, Value::Bool(value)) => quote!(#value),
            (_, Value::Char(value)) => quote!(#value),
            (_, Value::Unsigned(value)) => Literal::u128_unsuffixed(*value).into_token_stream(),
            (_, Value::Signed(value)) => Literal::i128_unsuffixed(*value).into_token_stream(),
            (_, Value::F32(bits)) => float(quote!(f32), f32::from_bits(*bits), (*bits).into()),
            (_, Value::F64(bits)) => float(quote!(f64), f64::from_bits(*bits), *bits),
            (_, Value::Option(_)) => quote!(None),
            (_, Value::Map(_) | Value::Variant(..)) => {
                unreachable!("a default has its field's shape")
            }
        }
    }

    fn list(self, entries: Vec<TokenStream>) -> TokenStream {
        match self.flavor {
            Flavor::Owned if entries.is_empty() => quote!(Vec::new()),
            Flavor::Owned => quote!(Vec::from([#(#entries),*])),
            Flavor::View => quote!(&[#(#entries),*]),
        }
    }
}

fn float(name: TokenStream, number: impl std::fmt::Debug, bits: u64) -> TokenStream {
    let parse = |text: &str| -> TokenStream { text.parse().expect("a number is a token") };
    match format!("{number:?}").as_str() {
        "inf" => quote!(#name::INFINITY),
        "-inf" => quote!(#name::NEG_INFINITY),
        "NaN" => {
            let bits = parse(&format!("{bits:#x}"));
            quote!(const { #name::from_bits(#bits) })
        }
        digits => parse(digits),
    }
}
