//! The three passes over a type's bytes. One emitter writes them all, so they check alike.

mod emptiness;
mod revisions;
mod variants;

use proc_macro2::TokenStream;
use quote::quote;

use self::emptiness::{bound_empty_work, is_always_empty};
use self::variants::by_value;
use super::members::construct;
use super::names::{self, Namer};
use super::shapes::{Flavor, Place, inline_attribute, number, range};
use super::ways::{Way, mentions};
use super::{signatures, tables};
use crate::backend::rust::plan::{Plan, StackReserve};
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
            let oldest = number(envelope.oldest);
            let current = number(envelope.current);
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
    // The calls of an enum's helpers pass the arena on, whether or not those use it.
    let arena = if def.body.is_enum() {
        mentions(body.clone(), "arena")
    } else {
        emitter.needs_arena(def.body.group(0))
    };
    let uses = Parameters { reader: uses_reader, arena };
    let name = names::ident(pass.name());
    let signature = emitter.signature(uses, quote!(Self));
    let inline = inline_attribute(plan[id].reader);
    // With no heap, the limit on a type's size bounds that work.
    let emptiness = plan.uses.heap.then(|| bound_empty_work(def, pass));
    let nest = def.facts.recursive.then(|| match plan.stack_reserve {
        Some(StackReserve { bytes, comparing }) => {
            let kibibytes = number(bytes >> 10);
            let comparing = number(comparing);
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

/// The pass over one revision of the field at a position.
struct Call<'c> {
    at: usize,
    revision: &'c Field,
    call: TokenStream,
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

    /// `<'a>`, if this pass names how long the message lives. A view's always does.
    fn message_generics(&self) -> Option<TokenStream> {
        self.generics().or_else(|| (self.pass == Pass::View).then(|| quote!(<'a>)))
    }

    fn needs_arena(&self, fields: &Fields) -> bool {
        fields.revisions_in_wire_order().into_iter().any(|(at, revision)| {
            let way = Way::to_read(self.place, &fields.list[at].shape);
            way.with_bytes_of(&revision.shape).needs_arena()
        })
    }

    fn signature(&self, uses: Parameters, output: TokenStream) -> TokenStream {
        let r = if uses.reader { quote!(r) } else { quote!(_) };
        let arena = if uses.arena { quote!(arena) } else { quote!(_) };
        let lifetime = if self.message_generics().is_some() { quote!('a) } else { quote!('_) };
        let (reader, error) = signatures::reader(self.place.plan, lifetime);
        match self.pass {
            Pass::Read => quote!((#r: &mut #reader) -> Result<#output, #error>),
            Pass::Skip => quote!((#r: &mut #reader) -> Result<(), #error>),
            Pass::View => quote!((#r: &mut #reader, #arena: &'a Arena) -> Result<#output, #error>),
        }
    }

    fn record(&self, fields: &Fields, envelope: Option<Envelope>) -> TokenStream {
        match fields.newtype() {
            Some(field) => self.wrap(self.call(field, field, None), quote!(Self)),
            None => self.fields(quote!(Self), fields, envelope),
        }
    }

    fn fields(
        &self,
        path: TokenStream,
        fields: &Fields,
        envelope: Option<Envelope>,
    ) -> TokenStream {
        if envelope.is_none() && tables::can_list(self.place.plan, fields) {
            return self.table(path, fields);
        }
        let calls = fields.revisions_in_wire_order().into_iter().map(|(at, revision)| {
            let field = &fields.list[at];
            let name = &revision.item.name;
            let call = match envelope {
                Some(Envelope { oldest, current }) if at == 0 => {
                    let oldest = number(oldest);
                    let current = number(current);
                    quote!(r.version(#name, #oldest, #current))
                }
                _ => self.call(field, revision, Some(name)),
            };
            Call { at, revision, call }
        });
        if self.pass == Pass::Skip {
            let steps = calls.map(|call| self.skipping(call));
            return quote!(#(#steps)* Ok(()));
        }
        if fields.list.iter().any(|field| !field.earlier.is_empty()) {
            return self.in_revisions(path, fields, &calls.collect::<Vec<_>>());
        }
        let value = construct(path, fields, calls.map(|it| self.or_default(it.revision, &it)));
        quote!(Ok(#value))
    }

    fn skipping(&self, Call { revision, call, .. }: Call<'_>) -> TokenStream {
        let name = Some(&revision.item.name)
            .filter(|_| revision.is_superseded && self.place.plan.uses.heap);
        let name = name.into_iter();
        match self.formats_to_test(revision) {
            Some(formats) => quote!(if r.is_in(#formats) { #(r.at_earlier(#name)?;)* #call?; }),
            None => quote!(#call?;),
        }
    }

    /// The value of `field`, which the format has in this revision or in none.
    fn or_default(&self, field: &Field, Call { revision, call, .. }: &Call<'_>) -> TokenStream {
        match self.formats_to_test(revision).filter(|_| field.is_absent_in_some_format()) {
            Some(formats) => {
                let default = self.default(field);
                quote!(if r.is_in(#formats) { #call? } else { #default })
            }
            None => quote!(#call?),
        }
    }

    /// Reading a `unit` takes no bytes and gives its default, so no format needs a branch.
    fn formats_to_test(&self, revision: &Field) -> Option<TokenStream> {
        let is_unit = self.place.plan.substitutes.untouched(&revision.shape) == Some(&Shape::Unit);
        range(revision.formats).filter(|_| !is_unit || revision.is_superseded)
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
        let name = &field.item.name;
        let charge = number(charge.min(u32::MAX as usize));
        let default = match syn::parse2(default.clone()) {
            Ok(syn::ExprCall { func, args, .. }) if args.is_empty() => quote!(#func),
            _ => quote!(|| #default),
        };
        quote!(r.fill(#name, #charge, #default)?)
    }

    /// Runs the pass on `field`, in the shape of its `revision`. `name` is its step in error paths.
    fn call(&self, field: &Field, revision: &Field, name: Option<&String>) -> TokenStream {
        let way = |place| Way::to_read(place, &field.shape).with_bytes_of(&revision.shape);
        let via = |way: Way<'_>, turbofish: TokenStream| {
            let way = way.tokens();
            name.map_or(
                quote!(value_via #turbofish(#way)),
                |name| quote!(field_via #turbofish(#name, #way)),
            )
        };
        // Only the conversion can tell whether these bytes are a value, so every pass runs it.
        let converting = self.place.plan.substitutes.can_fail_in(&field.shape).then(|| {
            let owned = Place::root(self.place.plan, Flavor::Owned).inside(self.id).eliding();
            let rust_type = owned.rust_type(&field.shape);
            via(way(owned), quote!(::<#rust_type>))
        });
        let method = match (self.pass, name) {
            (Pass::Skip, _) if let Some(converting) = &converting => {
                quote!(#converting.map(|_| ()))
            }
            (Pass::Skip, _) => {
                let wire_type = self.place.validated_type(&revision.shape);
                name.map_or(
                    quote!(skip_value::<#wire_type>()),
                    |name| quote!(skip::<#wire_type>(#name)),
                )
            }
            _ if way(self.place).is_needed() => via(way(self.place), quote!()),
            (Pass::Read, Some(name)) => quote!(field(#name)),
            (Pass::Read, None) => quote!(value()),
            (Pass::View, Some(name)) => quote!(view(#name, arena)),
            (Pass::View, None) => quote!(view_value(arena)),
        };
        let ahead = converting.filter(|_| self.pass == Pass::View).into_iter();
        quote!(r #(.ahead(|r| r.#ahead)?)*.#method)
    }

    fn wrap(&self, call: TokenStream, constructor: TokenStream) -> TokenStream {
        match self.pass {
            Pass::Skip => call,
            Pass::Read | Pass::View => quote!(#call.map(#constructor)),
        }
    }
}
