//! The three passes over a type's bytes. One emitter writes them all, so they check alike.

mod emptiness;
mod fields;
mod variants;

use proc_macro2::TokenStream;
use quote::quote;

use self::emptiness::{bound_empty_work, is_always_empty};
use super::names::{self, Namer};
use super::shapes::{Flavor, Place};
use super::syntax::{inline_attribute, number};
use crate::backend::rust::plan::{Plan, StackReserve};
use crate::codec_plan::{TagPlan, TypePlan};
use crate::contract::{Body, TypeId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Read,
    Skip,
    View,
}

pub fn decode_impl(plan: &Plan, id: TypeId) -> TokenStream {
    let def = &plan.contract[id];
    let name = names::of_type(&def.item);
    let older = def.envelope.and_then(|envelope| plan.runtime().older_formats(envelope));
    let (read, read_helpers) = functions(plan, id, Pass::Read);
    // Reading a type with no fields builds nothing, so it serves to skip one too.
    let has_fields = def.body.fields().next().is_some();
    let (skip, skip_helpers) = has_fields.then(|| functions(plan, id, Pass::Skip)).unzip();
    let generics = Place::root(plan, Flavor::Owned).generics_of_type(id);
    let head = plan.runtime().decode_head(quote!(self::#name), generics);
    quote!(#head { #older #read #skip } #read_helpers #skip_helpers)
}

/// The trait's function for `pass`, and the free functions that it calls.
pub fn functions(plan: &Plan, id: TypeId, pass: Pass) -> (TokenStream, TokenStream) {
    let codec = TypePlan::new(&plan.contract, id);
    let def = codec.def;
    let flavor = if pass == Pass::View { Flavor::View } else { Flavor::Owned };
    let mut emitter = Emitter {
        place: Place::root(plan, flavor).inside(id),
        codec,
        pass,
        namer: Namer::default(),
        helpers: TokenStream::new(),
    };
    let (uses, body) = match (&def.body, codec.tag) {
        (Body::Record(_), _) if pass == Pass::Skip && is_always_empty(def) => {
            (Parameters { reader: false, arena: false }, quote!(Ok(())))
        }
        (Body::Record(fields), _) => {
            let fields = codec.fields(fields);
            (emitter.parameters(&fields), emitter.record(&fields))
        }
        (Body::Enum(variants), TagPlan::Value(int)) => {
            (Parameters { reader: true, arena: false }, emitter.by_value(int, variants))
        }
        (Body::Enum(variants), TagPlan::Index) => {
            let arena = emitter.variants_use_arena(variants);
            (Parameters { reader: true, arena }, emitter.by_index(variants))
        }
    };
    let name = names::ident(pass.name());
    let signature = emitter.signature(uses, quote!(Self));
    let inline = inline_attribute(plan[id].reader);
    // In a runtime without limits, the maximum size of a type bounds the work on empty records.
    let emptiness = plan.runtime().default_limits().map(|_| bound_empty_work(def, pass));
    let nest = codec.counts_depth.then(|| match plan.stack_reserve {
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

struct Emitter<'c> {
    place: Place<'c>,
    codec: TypePlan<'c>,
    pass: Pass,
    namer: Namer,
    helpers: TokenStream,
}

impl Emitter<'_> {
    /// `<'a>`, if what this pass gives borrows from the message.
    fn generics(&self) -> Option<TokenStream> {
        self.place.generics_of_type(self.codec.id).filter(|_| self.pass != Pass::Skip)
    }

    /// `<'a>`, if this pass names how long the message lives. A view's always does.
    fn message_generics(&self) -> Option<TokenStream> {
        self.generics().or_else(|| (self.pass == Pass::View).then(|| quote!(<'a>)))
    }

    fn signature(&self, uses: Parameters, output: TokenStream) -> TokenStream {
        let r = if uses.reader { quote!(r) } else { quote!(_) };
        let arena = if uses.arena { quote!(arena) } else { quote!(_) };
        let lifetime = if self.message_generics().is_some() { quote!('a) } else { quote!('_) };
        let (reader, error) = self.place.plan.runtime().reader_types(lifetime);
        match self.pass {
            Pass::Read => quote!((#r: &mut #reader) -> Result<#output, #error>),
            Pass::Skip => quote!((#r: &mut #reader) -> Result<(), #error>),
            Pass::View => quote!((#r: &mut #reader, #arena: &'a Arena) -> Result<#output, #error>),
        }
    }
}
