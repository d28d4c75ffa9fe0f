//! Generating `FromStr`, `parse` and serde's `Deserialize` for a type with a text form: a pattern
//! in the contract, such as `{x},{y}`, by which people may write a value as a string.

use proc_macro2::TokenStream;
use quote::quote;

use super::doc::doc;
use super::field_syntax::{FieldValue, construct};
use super::syntax::number;
use super::type_context::TypeContext;
use super::type_definition::twin;
use super::{conversions, names};
use crate::backend::markdown::code;
use crate::backend::rust::substitutes::Substitute;
use crate::contract::{Body, Fields, PatternPiece, Shape, TypeDef, TypeId};

/// Returns the `parse` function of a struct or tuple type that has a `text` pattern, such as
/// `{x},{y}`, and `None` for any other type. An enum gets none even with a pattern, because the
/// builder function of one of its variants could also be called `parse`.
pub fn parse(def: &TypeDef) -> Option<TokenStream> {
    let Body::Record(Fields { text: Some(pattern), .. }) = &def.body else { return None };
    let doc = doc(&format!("Reads a value from its text form, {}.", code(&pattern.written)));
    Some(quote! {
        #doc
        #[inline]
        pub fn parse(text: &str) -> Result<Self, TextError> { text.parse() }
    })
}

pub fn impls(context: TypeContext<'_>, id: TypeId) -> Option<TokenStream> {
    let def = Some(&context.contract[id]).filter(|def| def.has_text())?;
    let context = context.inside(id);
    let name = names::of_type(&def.item);
    let written = &def.item.name;
    let alternatives = def.body.groups().filter_map(|(variant, fields)| {
        let variant = variant.map(|it| names::of_type(&it.item)).into_iter();
        scan_fields(context, quote!(Self #(::#variant)*), fields)
    });
    let body = match &alternatives.collect::<Vec<_>>()[..] {
        [earlier @ .., last] if !earlier.is_empty() => {
            let count = number(earlier.len() + 1);
            let indexes = (0..earlier.len()).map(number);
            quote!(text.longest(#count, |text, index| match index { #(#indexes => { #earlier })* _ => { #last } }))
        }
        only => quote!(#(#only)*),
    };
    let is_empty =
        def.patterns().all(|pattern| pattern.pieces.is_empty()) && def.patterns().count() == 1;
    let text = if is_empty { quote!(_) } else { quote!(text) };
    let punctuation = context.contract.punctuation_of(id);
    let serde = def.is_read_from_strings().then(|| serde_impls(context, id));
    Some(quote! {
        impl Scan for self::#name {
            #[inline]
            fn scan(#text: &mut Scanner<'_>) -> Option<Self> { #body }
        }

        impl FromStr for self::#name {
            type Err = TextError;

            #[inline]
            fn from_str(text: &str) -> Result<Self, TextError> {
                Scanner::run(#written, text, #punctuation, Scan::scan)
            }
        }

        #serde
    })
}

fn scan_fields(
    context: TypeContext<'_>,
    path: TokenStream,
    fields: &Fields,
) -> Option<TokenStream> {
    let pieces = &fields.text.as_ref()?.pieces;
    let variable = |position: usize| names::ident(&format!("part_{position}"));
    let steps = pieces.iter().map(|piece| match piece {
        PatternPiece::Literal(literal) => quote!(text.literal(#literal)?;),
        PatternPiece::Field(position) => {
            let variable = variable(*position);
            let value = scan(context, &fields.list[*position].shape).value();
            quote!(let #variable = #value;)
        }
    });
    let values = fields.list.iter().enumerate().map(|(position, field)| {
        if pieces.contains(&PatternPiece::Field(position)) {
            FieldValue::Variable(variable(position))
        } else {
            FieldValue::Expression(context.field_default(field))
        }
    });
    let value = construct(path, fields, values);
    Some(quote!(#(#steps)* Some(#value)))
}

/// A generated expression that parses one value from the variable `text`, a cursor over the input
/// string. It evaluates either to the value itself, or to an `Option` that is `None` on failure.
enum Scanned {
    Value(TokenStream),
    Option(TokenStream),
}

impl Scanned {
    fn value(self) -> TokenStream {
        match self {
            Self::Value(value) => value,
            Self::Option(option) => quote!(#option?),
        }
    }

    fn closure(self) -> TokenStream {
        match self {
            Self::Value(value) => quote!(|text| Some(#value)),
            Self::Option(option) => quote!(|text| #option),
        }
    }
}

fn scan(context: TypeContext<'_>, shape: &Shape) -> Scanned {
    let scan = |part| scan(context, part);
    match context.plan.substitutes.of(shape) {
        Some((Substitute::Replaced(replacement), wire)) if replacement.can_fail() => {
            let bridge = replacement.bridge_path();
            let wire = scan(wire).value();
            Scanned::Option(quote!(#bridge::convert(#wire)))
        }
        Some((substitute, inner)) => {
            Scanned::Value(conversions::substituted(substitute, scan(inner).value()))
        }
        None if let Some(content) = shape.option_content().map(|it| scan(it).closure()) => {
            Scanned::Value(quote!(text.maybe(#content)))
        }
        None if let Some(entry) = shape.list_entry().map(|it| scan(it).closure()) => {
            Scanned::Value(quote!(text.repeated(#entry)))
        }
        None if shape.type_id().is_some() => Scanned::Option(quote!(text.value())),
        None if shape.is_string() => Scanned::Option(quote!(text.word())),
        None => Scanned::Option(quote!(text.number())),
    }
}

fn serde_impls(context: TypeContext<'_>, id: TypeId) -> TokenStream {
    let item = &context.contract[id].item;
    let name = names::of_type(item);
    let written = &item.name;
    let by_fields =
        names::ident(&format!("{}ByFields", names::type_name(item).trim_end_matches('_')));
    let twin = twin(context, id, &by_fields);
    quote! {
        #twin

        #[cfg(feature = "serde")]
        impl crate::runtime::serde_text::ByFields for self::#name {
            const NAME: &'static str = #written;

            fn by_fields<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                self::#by_fields::deserialize(input)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for self::#name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                crate::runtime::serde_text::ByFields::from_text_or_fields(input)
            }
        }
    }
}
