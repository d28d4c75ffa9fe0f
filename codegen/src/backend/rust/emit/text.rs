//! What a type with a text form has beyond any other.

use proc_macro2::TokenStream;
use quote::quote;

use super::definition::twin;
use super::doc::doc;
use super::members::{FieldValue, construct};
use super::shapes::Place;
use super::syntax::number;
use super::{bridges, names};
use crate::backend::markdown::code;
use crate::backend::rust::substitutes::Substitute;
use crate::contract::{Body, Fields, PatternPiece, Shape, TypeDef, TypeId};

/// `parse`, for a struct or tuple. On an enum it could have the name of a builder's function.
pub fn parse(def: &TypeDef) -> Option<TokenStream> {
    let Body::Record(Fields { text: Some(pattern), .. }) = &def.body else { return None };
    let doc = doc(&format!("Reads a value from its text form, {}.", code(&pattern.written)));
    Some(quote! {
        #doc
        pub fn parse(text: &str) -> Result<Self, TextError> { text.parse() }
    })
}

pub fn impls(place: Place<'_>, id: TypeId) -> Option<TokenStream> {
    let def = Some(&place.contract[id]).filter(|def| def.has_text())?;
    let place = place.inside(id);
    let name = names::of_type(&def.item);
    let written = &def.item.name;
    let choices = def.body.groups().filter_map(|(variant, fields)| {
        let variant = variant.map(|it| names::of_type(&it.item)).into_iter();
        scan_fields(place, quote!(Self #(::#variant)*), fields)
    });
    let body = match &choices.collect::<Vec<_>>()[..] {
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
    let punctuation = place.contract.punctuation_of(id);
    let serde = def.is_read_from_strings().then(|| serde_impls(place, id));
    Some(quote! {
        impl Scan for self::#name {
            fn scan(#text: &mut Scanner<'_>) -> Option<Self> { #body }
        }

        impl FromStr for self::#name {
            type Err = TextError;

            fn from_str(text: &str) -> Result<Self, TextError> {
                Scanner::run(#written, text, #punctuation, Scan::scan)
            }
        }

        #serde
    })
}

fn scan_fields(place: Place<'_>, path: TokenStream, fields: &Fields) -> Option<TokenStream> {
    let pieces = &fields.text.as_ref()?.pieces;
    let variable = |at: usize| names::ident(&format!("part_{at}"));
    let steps = pieces.iter().map(|piece| match piece {
        PatternPiece::Literal(literal) => quote!(text.literal(#literal)?;),
        PatternPiece::Field(at) => {
            let variable = variable(*at);
            let value = scan(place, &fields.list[*at].shape).value();
            quote!(let #variable = #value;)
        }
    });
    let values = fields.list.iter().enumerate().map(|(at, field)| {
        if pieces.contains(&PatternPiece::Field(at)) {
            FieldValue::Variable(variable(at))
        } else {
            FieldValue::Expression(place.field_default(field))
        }
    });
    let value = construct(path, fields, values);
    Some(quote!(#(#steps)* Some(#value)))
}

/// An expression that reads from `text`.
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

fn scan(place: Place<'_>, shape: &Shape) -> Scanned {
    let scan = |part| scan(place, part);
    match place.plan.substitutes.of(shape) {
        Some((Substitute::Replaced(own), wire)) if own.can_fail() => {
            let bridge = own.bridge_path();
            let wire = scan(wire).value();
            Scanned::Option(quote!(#bridge::convert(#wire)))
        }
        Some((substitute, inner)) => {
            Scanned::Value(bridges::substituted(substitute, scan(inner).value()))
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

fn serde_impls(place: Place<'_>, id: TypeId) -> TokenStream {
    let item = &place.contract[id].item;
    let name = names::of_type(item);
    let written = &item.name;
    let by_fields =
        names::ident(&format!("{}ByFields", names::type_name(item).trim_end_matches('_')));
    let twin = twin(place, id, &by_fields);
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
                crate::runtime::serde_text::ByFields::by_either(input)
            }
        }
    }
}
