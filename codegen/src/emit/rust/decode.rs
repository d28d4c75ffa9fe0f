//! The three passes over a type's bytes. One emitter writes them all, so they check alike.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::quote;

use super::definition::construct;
use super::names::{self, Namer};
use super::shapes::{Flavor, Place, number, range};
use crate::contract::{Body, Checked, Envelope, Field, Fields, TypeDef, TypeId, Variant};

/// A type with more fields than this is worth a call of its own.
const MOST_INLINED_FIELDS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Read,
    Skip,
    View,
}

pub fn inline_hint(def: &TypeDef) -> Option<TokenStream> {
    let is_small = !def.facts.recursive && def.body.fields().count() <= MOST_INLINED_FIELDS;
    is_small.then(|| quote!(#[inline]))
}

pub fn decode_impl(contract: &Checked, id: TypeId) -> TokenStream {
    let def = &contract[id];
    let name = names::of_type(&def.item);
    let older =
        def.envelope.filter(|envelope| envelope.oldest < envelope.current).map(|envelope| {
            let (oldest, current) = (number(envelope.oldest), number(envelope.current));
            quote!(const OLDER_FORMATS: Range<u16> = #oldest..#current;)
        });
    let (read, read_helpers) = functions(contract, id, Pass::Read);
    // Reading a type that borrows nothing allocates nothing, so it serves to skip one too.
    let (skip, skip_helpers) =
        def.facts.borrows.then(|| functions(contract, id, Pass::Skip)).unzip();
    quote!(impl Decode for self::#name { #older #read #skip } #read_helpers #skip_helpers)
}

/// The trait's function for `pass`, and the free functions that it calls.
pub fn functions(contract: &Checked, id: TypeId, pass: Pass) -> (TokenStream, TokenStream) {
    let def = &contract[id];
    let flavor = if pass == Pass::View { Flavor::View } else { Flavor::Owned };
    let mut emitter = Emitter {
        place: Place::root(contract, flavor).inside(id),
        def,
        pass,
        namer: Namer::default(),
        helpers: TokenStream::new(),
    };
    let (r, body) = match &def.body {
        Body::Record(fields) if fields.list.is_empty() => {
            (quote!(_), emitter.fields(quote!(Self), fields, None))
        }
        Body::Record(fields) => (quote!(r), emitter.record(fields, def.envelope)),
        Body::Enum(variants) => (quote!(r), emitter.variants(&def.item.name, variants)),
    };
    let (name, signature) = (names::ident(pass.name()), pass.signature(r, quote!(Self)));
    // An enum that returns through memory is written in pieces and copied whole, which stalls the
    // processor. Where inlining it repeats no code, insist; in a debug build that would only cost stack,
    // and on wasm size.
    let is_enum_with_fields = !def.body.variants().is_empty() && def.body.fields().next().is_some();
    let inline = if is_enum_with_fields
        && def.facts.mentions == 1
        && !def.facts.recursive
        && pass != Pass::Skip
    {
        Some(
            quote!(#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]),
        )
    } else {
        inline_hint(def)
    };
    let nest = def.facts.recursive.then(|| quote!(let r = &mut *r.nested()?;));
    (quote!(#inline fn #name #signature { #nest #body }), emitter.helpers)
}

impl Pass {
    fn name(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Skip => "skip",
            Self::View => "view",
        }
    }

    fn signature(self, r: TokenStream, output: TokenStream) -> TokenStream {
        match self {
            Self::Read => quote!((#r: &mut Reader<'_, impl Format>) -> Result<#output, Error>),
            Self::Skip => quote!((#r: &mut Reader<'_, impl Format>) -> Result<(), Error>),
            Self::View => {
                quote!((#r: &mut Reader<'a, impl Format>, arena: &'a Arena) -> Result<#output, Error>)
            }
        }
    }
}

struct Emitter<'c> {
    place: Place<'c>,
    def: &'c TypeDef,
    pass: Pass,
    namer: Namer,
    helpers: TokenStream,
}

impl Emitter<'_> {
    fn record(&self, fields: &Fields, envelope: Option<Envelope>) -> TokenStream {
        match fields.newtype() {
            Some(field) => self.wrap(self.call(field, None), quote!(Self)),
            None => self.fields(quote!(Self), fields, envelope),
        }
    }

    fn variants(&mut self, type_name: &str, variants: &[Variant]) -> TokenStream {
        // Later formats only add variants at the end, so a count says which ones a format has.
        let unmarked = variants.iter().take_while(|variant| !variant.formats.is_marked()).count();
        let (mut branches, mut total) = (Vec::new(), unmarked);
        for run in variants[unmarked..].chunk_by(|a, b| a.formats == b.formats) {
            total += run.len();
            let (formats, total) = (range(run[0].formats), number(total));
            branches.insert(0, quote!(if r.is_in(#formats) { #total }));
        }
        let oldest = number(unmarked);
        let count = if branches.is_empty() {
            quote!(#oldest)
        } else {
            quote!(#(#branches else)* { #oldest })
        };
        let tag = quote!(r.tag(#type_name, #count)?);
        match variants.iter().map(|variant| self.variant(variant)).collect::<Vec<_>>().as_slice() {
            [] => quote!(Err(r.no_variant(#type_name))),
            [only] => quote!(#tag; #only),
            [earlier @ .., last] => {
                let indexes = (0..earlier.len()).map(number);
                quote!(match #tag { #(#indexes => #earlier,)* _ => #last, })
            }
        }
    }

    fn variant(&mut self, Variant { item, fields, .. }: &Variant) -> TokenStream {
        let (name, written) = (names::of_type(item), &item.name);
        if let Some(field) = fields.newtype() {
            return self.wrap(self.call(field, Some(written)), quote!(Self::#name));
        }
        if fields.list.is_empty() {
            return self.fields(quote!(Self::#name), fields, None);
        }
        // A function for each variant also keeps a large enum's stack frame small in debug builds.
        let helper = self.namer.claim(format!("{}_{written}", self.pass.name()).to_snake_case());
        let owner = names::of_type(&self.def.item);
        let lifetime = (self.pass == Pass::View).then(|| quote!(<'a>));
        let signature = self.pass.signature(quote!(r), quote!(self::#owner #lifetime));
        let body = self.fields(quote!(self::#owner::#name), fields, None);
        self.helpers.extend(quote!(#[inline] fn #helper #lifetime #signature { #body }));
        match self.pass {
            Pass::View => quote!(r.within(#written, |r| #helper(r, arena))),
            Pass::Read | Pass::Skip => quote!(r.within(#written, #helper)),
        }
    }

    fn fields(
        &self,
        path: TokenStream,
        fields: &Fields,
        envelope: Option<Envelope>,
    ) -> TokenStream {
        let steps = fields.list.iter().enumerate().map(|(index, field)| {
            let name = &field.item.name;
            let call = match envelope {
                Some(Envelope { oldest, current }) if index == 0 => {
                    let (oldest, current) = (number(oldest), number(current));
                    quote!(r.version(#name, #oldest, #current))
                }
                _ => self.call(field, Some(name)),
            };
            match (range(field.formats), self.pass) {
                (None, Pass::Skip) => quote!(#call?;),
                (None, _) => quote!(#call?),
                (Some(formats), Pass::Skip) => quote!(if r.is_in(#formats) { #call?; }),
                (Some(formats), _) => {
                    let default = self.place.field_default(field);
                    quote!(if r.is_in(#formats) { #call? } else { #default })
                }
            }
        });
        if self.pass == Pass::Skip {
            return quote!(#(#steps)* Ok(()));
        }
        let value = construct(path, fields, steps);
        quote!(Ok(#value))
    }

    /// Runs the pass on one field. `name` is its step in error paths.
    fn call(&self, field: &Field, name: Option<&String>) -> TokenStream {
        let rust_type = || self.place.rust_type(&field.shape);
        match (self.pass, name) {
            (Pass::Read, Some(name)) => quote!(r.field(#name)),
            (Pass::Read, None) => quote!(r.value()),
            (Pass::View, Some(name)) => quote!(r.view(#name, arena)),
            (Pass::View, None) => quote!(r.view_value(arena)),
            (Pass::Skip, Some(name)) => {
                let rust_type = rust_type();
                quote!(r.skip::<#rust_type>(#name))
            }
            (Pass::Skip, None) => {
                let rust_type = rust_type();
                quote!(r.skip_value::<#rust_type>())
            }
        }
    }

    fn wrap(&self, call: TokenStream, constructor: TokenStream) -> TokenStream {
        match self.pass {
            Pass::Skip => call,
            Pass::Read | Pass::View => quote!(#call.map(#constructor)),
        }
    }
}
