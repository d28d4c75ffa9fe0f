//! Printing default values as Rust expressions. A default in a view (the borrowed form of a type)
//! is a constant expression, so that it can be borrowed for any lifetime.

use std::fmt::Debug;

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::field_syntax::construct;
use super::syntax::{integer, number, tuple};
use super::type_context::{Flavor, TypeContext};
use super::{conversions, flags, names};
use crate::backend::rust::special_shapes::is_set_as_map;
use crate::backend::rust::substitutes::Substitute;
use crate::contract::{Field, Int, RESULT_CASES, Shape, Style, TypeId, Value};
use crate::model::Impl;

impl TypeContext<'_> {
    /// Returns the expression for the default of `field`, which must have one.
    pub fn field_default(self, field: &Field) -> TokenStream {
        let default = self.contract.default_of_field(field);
        let default = default.expect("a field that needs a default has one");
        self.literal(&field.shape, &default)
    }

    /// Returns the struct or variant expression that builds `value`, of the type `id`. `path` is
    /// the type's path in that expression, such as `Self`.
    pub fn named_literal(self, id: TypeId, path: TokenStream, value: &Value) -> TokenStream {
        if let Some(flags) = &self.contract[id].flags {
            let literal = flags::literal(&path, flags, value.flag_bits());
            // The result of a call can be borrowed for any lifetime only from a `const` block.
            return if self.flavor == Flavor::View { quote!(const { #literal }) } else { literal };
        }
        let (variant, fields) = self.contract[id].body.group_of(value);
        let name = variant.map(|variant| names::of_type(&variant.item)).into_iter();
        let path = quote!(#path #(::#name)*);
        let values = fields.list.iter().zip(value.items());
        let values = values.map(|(field, value)| self.inside(id).literal(&field.shape, value));
        construct(path, fields, values)
    }

    /// Returns a function or closure with no parameters that builds `value`.
    pub fn literal_function(self, shape: &Shape, value: &Value) -> TokenStream {
        let id = self.plan.substitutes.unsubstituted(shape).and_then(Shape::type_id);
        id.and_then(|id| self.function_for(id, value)).unwrap_or_else(|| {
            let literal = self.literal(shape, value);
            quote!(|| #literal)
        })
    }

    /// Returns the path of a function with no parameters that builds `value`, of the type `id`, if
    /// there is one: the type's generated `default`, or the constructor of an empty tuple.
    fn function_for(self, id: TypeId, value: &Value) -> Option<TokenStream> {
        let def = &self.contract[id];
        let is_default = def.default.as_ref() == Some(value) && !def.is_unit_struct();
        let path = self.path(id);
        if is_default && self.flavor == Flavor::Owned && !self.plan[id].omits(Impl::Default) {
            return Some(if self.boxes(id) {
                quote!(Box::default)
            } else {
                quote!(#path::default)
            });
        }
        let (variant, fields) = def.body.group_of(value);
        let variant = variant.map(|variant| names::of_type(&variant.item)).into_iter();
        let is_empty_tuple = fields.style == Style::Tuple && fields.list.is_empty();
        (is_empty_tuple && !self.boxes(id)).then(|| quote!(#path #(::#variant)*))
    }

    pub fn literal(self, shape: &Shape, value: &Value) -> TokenStream {
        let owned = self.flavor == Flavor::Owned;
        let children = |context: Self| {
            let children = self.contract.children_of(shape, value);
            children.map(move |(shape, child)| context.literal(shape, child))
        };
        match shape {
            Shape::Named(id) => self.held_literal(*id, value),
            Shape::Option(_) => {
                children(self).next().map_or(quote!(None), |some| quote!(Some(#some)))
            }
            Shape::Alias(id, inner) => match self.plan.substitutes.of_alias(*id) {
                None => self.literal(inner, value),
                Some(substitute) => {
                    let is_a_slice = inner.list_entry().is_some() && inner.bound().is_none();
                    let inner = self.behind_pointer().literal(inner, value);
                    match substitute {
                        // Behind a second reference, an array coerces to a slice only in a block.
                        Substitute::Boxed if !owned && is_a_slice => quote!(&const { #inner }),
                        Substitute::Boxed if !owned => quote!(&#inner),
                        Substitute::Replaced(_) if !owned => inner,
                        _ => conversions::substituted(substitute, inner),
                    }
                }
            },
            Shape::Unit => quote!(()),
            Shape::Result(..) => {
                let case = names::ident(RESULT_CASES[value.case()]);
                let content = children(self);
                quote!(#case(#(#content)*))
            }
            Shape::Set(_) => {
                let entries: Vec<_> = children(self.behind_pointer()).collect();
                match (owned, entries.is_empty()) {
                    (true, true) => quote!(BTreeSet::new()),
                    (true, false) => quote!(BTreeSet::from([#(#entries),*])),
                    (false, _) => quote!(Set(&[#(#entries),*])),
                }
            }
            Shape::Bounded(..) => self.bounded(shape, value, children(self).collect()),
            Shape::Scalar(scalar) if let Some(int) = scalar.as_int().filter(|int| int.nonzero) => {
                let int = integer(Int { nonzero: false, ..int });
                let number = self.plain(value);
                quote!(const { NonZero::<#int>::new(#number).unwrap() })
            }
            Shape::List(_) if shape.is_bytes() => self.plain(value),
            Shape::List(_) => self.list(children(self.behind_pointer()).collect()),
            Shape::Map(..) => {
                let parts: Vec<_> = children(self.behind_pointer()).collect();
                let entries = parts.chunks(2).map(tuple);
                match (owned, parts.is_empty()) {
                    (true, true) => quote!(BTreeMap::new()),
                    (true, false) => quote!(BTreeMap::from([#(#entries),*])),
                    (false, _) => quote!(Map(&[#(#entries),*])),
                }
            }
            Shape::Array(entry, length) => match value.repeated_items().0 {
                [first, rest @ ..] if length.value > 1 && rest.iter().all(|item| item == first) => {
                    let item = self.literal(entry, first);
                    let length = self.length(*length);
                    if owned && self.plan.memory.owns(entry) {
                        return quote!(core::array::from_fn(|_| #item));
                    }
                    quote!([#item; #length])
                }
                _ => {
                    let items = children(self);
                    quote!([#(#items),*])
                }
            },
            Shape::Tuple(_) => tuple(children(self)),
            Shape::Scalar(_) | Shape::Bytes | Shape::Pending(_) => self.plain(value),
        }
    }

    /// Returns the expression for `value`, a string or collection whose `shape` has a maximum
    /// length. `parts` are the expressions for the values inside it. Checking the contract has
    /// already made sure that they fit.
    fn bounded(self, shape: &Shape, value: &Value, parts: Vec<TokenStream>) -> TokenStream {
        let is_map = shape.key().is_some() && (!shape.is_set() || is_set_as_map(shape));
        let entries: Vec<_> = match value {
            Value::Bytes(bytes) => {
                bytes.iter().map(|byte| number(*byte).into_token_stream()).collect()
            }
            _ if is_set_as_map(shape) => parts.iter().map(|key| quote!((#key, ()))).collect(),
            _ if is_map => parts.chunks(2).map(tuple).collect(),
            _ => parts,
        };
        let array = quote!([#(#entries),*]);
        let (name, filled, view) = match value {
            Value::String(text) => {
                let filled =
                    (!text.is_empty()).then(|| quote!(try_from(#text).unwrap_or_default()));
                (quote!(String), filled, quote!(#text))
            }
            _ => {
                let (name, make, view) = match (is_map, shape.is_set()) {
                    _ if shape.key().is_some()
                        && !entries.is_empty()
                        && let Some(fill) = self.plan.runtime().bounded_map_constructor() =>
                    {
                        return quote!(#fill(#array));
                    }
                    (true, _) => (quote!(LinearMap), quote!(from_iter), quote!(Map(&#array))),
                    (false, true) => {
                        (quote!(index_set::FnvIndexSet), quote!(from_iter), quote!(Set(&#array)))
                    }
                    (false, false) => (quote!(Vec), quote!(from_array), quote!(&#array)),
                };
                (name, (!entries.is_empty()).then(|| quote!(#make(#array))), view)
            }
        };
        let filled = filled.unwrap_or(quote!(new()));
        match self.flavor {
            Flavor::Owned => quote!(heapless::#name::#filled),
            Flavor::View => quote!(Bounded(#view)),
        }
    }

    /// Returns the expression for `value`, of the type `id`. The value is boxed if the field that
    /// holds it needs a box to end a recursion.
    fn held_literal(self, id: TypeId, value: &Value) -> TokenStream {
        if let Some(function) = self.function_for(id, value) {
            return quote!(#function());
        }
        let literal = self.named_literal(id, self.path(id), value);
        match (self.boxes(id), self.flavor == Flavor::Owned) {
            (false, _) => literal,
            (true, true) => quote!(Box::new(#literal)),
            (true, false) => quote!(&#literal),
        }
    }

    /// Returns the Rust expression for `value`, which must be a scalar, a string or bytes.
    fn plain(self, value: &Value) -> TokenStream {
        let owned = !self.has_slices();
        match value {
            Value::Bytes(bytes) => {
                self.list(bytes.iter().map(|byte| number(*byte).into_token_stream()).collect())
            }
            Value::String(text) if owned && text.is_empty() => quote!(String::new()),
            Value::String(text) if owned => quote!(String::from(#text)),
            Value::String(text) => quote!(#text),
            Value::Bool(value) => quote!(#value),
            Value::Char(value) => quote!(#value),
            Value::Unsigned(value) => Literal::u128_unsuffixed(*value).into_token_stream(),
            Value::Signed(value) => Literal::i128_unsuffixed(*value).into_token_stream(),
            Value::F32(bits) => float(quote!(f32), f32::from_bits(*bits), (*bits).into()),
            Value::F64(bits) => float(quote!(f64), f64::from_bits(*bits), *bits),
            Value::Option(_) | Value::Seq(_) | Value::Map(_) | Value::Variant(..) => {
                unreachable!("a default has its field's shape")
            }
        }
    }

    fn list(self, entries: Vec<TokenStream>) -> TokenStream {
        match self.flavor {
            // Call `as_slice` explicitly, because `&[…]` would not coerce to a slice as an entry of
            // a `heapless` collection.
            Flavor::Owned if self.has_slices() => quote!([#(#entries),*].as_slice()),
            Flavor::Owned if entries.is_empty() => quote!(Vec::new()),
            Flavor::Owned => quote!(Vec::from([#(#entries),*])),
            Flavor::View => quote!(&[#(#entries),*]),
        }
    }
}

/// Returns the Rust expression for the float `number`. `name` is `f32` or `f64`. `bits` is the
/// number's bit pattern, which is used to reproduce a NaN exactly.
fn float(name: TokenStream, number: impl Copy + Debug + Into<f64>, bits: u64) -> TokenStream {
    let parse = |text: String| -> TokenStream { text.parse().expect("a number is a token") };
    match number.into() {
        f64::INFINITY => quote!(#name::INFINITY),
        f64::NEG_INFINITY => quote!(#name::NEG_INFINITY),
        wide if wide.is_nan() => {
            let bits = parse(format!("{bits:#x}"));
            quote!(const { #name::from_bits(#bits) })
        }
        _ => parse(format!("{number:?}")),
    }
}
