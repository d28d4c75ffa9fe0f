//! The three passes over a type's bytes. One emitter writes them all, so they check alike.

mod emptiness;
mod variants;

use proc_macro2::TokenStream;
use quote::quote;

use self::emptiness::{bound_empty_work, is_always_empty};
use self::variants::by_value;
use super::definition::construct;
use super::names::{self, Namer};
use super::shapes::{Flavor, Place, inline_attribute, number, range};
use super::{signatures, tables, ways};
use crate::backend::rust::plan::{Plan, StackReserve};
use crate::backend::rust::uses::needs_way;
use crate::contract::{Body, Envelope, Field, Fields, Shape, TypeDef, TypeId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Read,
    Skip,
    View,
}

pub fn decode_impl(plan: &Plan, id: TypeId) -> TokenStream {
    let def = &plan.contract[id];
    let name = names::of_type(&def.item);
    // With no heap, one reader serves every format.
    let older =
        def.envelope.filter(|it| plan.uses.heap && it.oldest < it.current).map(|envelope| {
            let (oldest, current) = (number(envelope.oldest), number(envelope.current));
            quote!(const OLDER_FORMATS: Range<u16> = #oldest..#current;)
        });
    let (read, read_helpers) = functions(plan, id, Pass::Read);
    // Reading a type with no fields builds nothing, so it serves to skip one too.
    let has_fields = def.body.fields().next().is_some();
    let (skip, skip_helpers) = has_fields.then(|| functions(plan, id, Pass::Skip)).unzip();
    let generics = Place::root(plan, Flavor::Owned).generics_of_type(id);
    let head = signatures::decode_head(plan, quote!(self::#name), generics);
    quote!(#head { #older #read #skip } #read_helpers #skip_helpers)
}

/// The trait's function for `pass`, and the free functions that it calls.
pub fn functions(plan: &Plan, id: TypeId, pass: Pass) -> (TokenStream, TokenStream) {
    let def = &plan.contract[id];
    let flavor = if pass == Pass::View { Flavor::View } else { Flavor::Owned };
    let mut emitter = Emitter {
        place: Place::root(plan, flavor).inside(id),
        id,
        def,
        pass,
        namer: Namer::default(),
        helpers: TokenStream::new(),
    };
    let (uses_reader, body) = match &def.body {
        Body::Record(_) if pass == Pass::Skip && is_always_empty(def) => (false, quote!(Ok(()))),
        Body::Record(fields) => (!fields.list.is_empty(), emitter.record(fields, def.envelope)),
        Body::Enum(variants) if let Some(int) = def.value_tag() => {
            (true, by_value(plan, &def.item.name, int, variants))
        }
        Body::Enum(variants) => (true, emitter.variants(&def.item.name, variants)),
    };
    // A type is viewed only if it borrows, and then some field needs the arena.
    let uses = Parameters { reader: uses_reader, arena: true };
    let (name, signature) = (names::ident(pass.name()), emitter.signature(uses, quote!(Self)));
    let inline = inline_attribute(plan[id].reader);
    // With no heap, the limit on a type's size bounds that work.
    let emptiness = plan.uses.heap.then(|| bound_empty_work(def, pass));
    let nest = def.facts.recursive.then(|| match plan.stack_reserve {
        Some(StackReserve { bytes, comparing }) => {
            let (kibibytes, comparing) = (number(bytes >> 10), number(comparing));
            quote!(let r = &mut *r.nested_leaving(#kibibytes << 10, #comparing)?;)
        }
        None => quote!(let r = &mut *r.nested()?;),
    });
    (quote!(#inline fn #name #signature { #emptiness #nest #body }), emitter.helpers)
}

/// Which parameters a function uses. The others get no names.
#[derive(Clone, Copy)]
struct Parameters {
    reader: bool,
    arena: bool,
}

impl Pass {
    fn name(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Skip => "skip",
            Self::View => "view",
        }
    }
}

struct Emitter<'c> {
    place: Place<'c>,
    id: TypeId,
    def: &'c TypeDef,
    pass: Pass,
    namer: Namer,
    helpers: TokenStream,
}

impl Emitter<'_> {
    /// `<'a>`, if what this pass gives borrows from the message.
    fn generics(&self) -> Option<TokenStream> {
        self.place.generics_of_type(self.id).filter(|_| self.pass != Pass::Skip)
    }

    fn signature(&self, uses: Parameters, output: TokenStream) -> TokenStream {
        let r = if uses.reader { quote!(r) } else { quote!(_) };
        let arena = if uses.arena { quote!(arena) } else { quote!(_) };
        let lifetime = if self.generics().is_some() { quote!('a) } else { quote!('_) };
        let (reader, error) = signatures::reader(self.place.plan, lifetime);
        match self.pass {
            Pass::Read => quote!((#r: &mut #reader) -> Result<#output, #error>),
            Pass::Skip => quote!((#r: &mut #reader) -> Result<(), #error>),
            Pass::View => quote!((#r: &mut #reader, #arena: &'a Arena) -> Result<#output, #error>),
        }
    }

    fn record(&self, fields: &Fields, envelope: Option<Envelope>) -> TokenStream {
        match fields.newtype() {
            Some(field) => self.wrap(self.call(field, None), quote!(Self)),
            None => self.fields(quote!(Self), fields, envelope),
        }
    }

    fn fields(
        &self,
        path: TokenStream,
        fields: &Fields,
        envelope: Option<Envelope>,
    ) -> TokenStream {
        if envelope.is_none() && tables::can_list(fields) {
            return self.table(path, fields);
        }
        let steps = fields.list.iter().enumerate().map(|(index, field)| {
            let name = &field.item.name;
            let call = match envelope {
                Some(Envelope { oldest, current }) if index == 0 => {
                    let (oldest, current) = (number(oldest), number(current));
                    quote!(r.version(#name, #oldest, #current))
                }
                _ => self.call(field, Some(name)),
            };
            // Reading a `unit` takes no bytes and gives its default, so no format needs a branch.
            let formats = range(field.formats).filter(|_| *field.shape.resolved() != Shape::Unit);
            match (formats, self.pass) {
                (None, Pass::Skip) => quote!(#call?;),
                (None, _) => quote!(#call?),
                (Some(formats), Pass::Skip) => quote!(if r.is_in(#formats) { #call?; }),
                (Some(formats), _) => {
                    let default = self.default(field);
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

    fn table(&self, path: TokenStream, fields: &Fields) -> TokenStream {
        let row = tables::row(path, fields);
        match self.pass {
            Pass::Read => quote!(read_fields!(r, #row)),
            Pass::View => quote!(view_fields!(r, arena, #row)),
            Pass::Skip => {
                let names = fields.list.iter().map(names::of_field);
                let types = fields.list.iter().map(|field| self.place.validated_type(&field.shape));
                quote!(skip_fields!(r, #(#names as #types),*))
            }
        }
    }

    /// The value of a field that the format lacks. Only an owned one may take the heap.
    fn default(&self, field: &Field) -> TokenStream {
        let default = self.place.field_default(field);
        let charge = self.place.plan[field.id].default_charge;
        if self.place.has_slices() || charge == 0 {
            return default;
        }
        // Capped, so that it fits a 32-bit target and is still past any limit there.
        let (name, charge) = (&field.item.name, number(charge.min(u32::MAX as usize)));
        let default = match syn::parse2(default.clone()) {
            Ok(syn::ExprCall { func, args, .. }) if args.is_empty() => quote!(#func),
            _ => quote!(|| #default),
        };
        quote!(r.fill(#name, #charge, #default)?)
    }

    /// Runs the pass on one field. `name` is its step in error paths.
    fn call(&self, field: &Field, name: Option<&String>) -> TokenStream {
        let rust_type = || self.place.validated_type(&field.shape);
        match (self.pass, name) {
            (Pass::Read | Pass::View, _) if needs_way(&field.shape) => {
                let way = ways::to_read(&field.shape, self.place.flavor);
                name.map_or(quote!(r.value_via(#way)), |name| quote!(r.field_via(#name, #way)))
            }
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
