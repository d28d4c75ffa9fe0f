//! Generating the three functions that decode a type: `read` builds an owned value, `skip` only
//! validates, and `view` builds a borrowed value. Each is called a [`Pass`]. The same code
//! generates all three, so that they accept the same messages.

mod empty_records;
mod fields;
mod variants;

use proc_macro2::TokenStream;
use quote::quote;

use self::empty_records::{is_always_empty, limit_empty_work};
use super::names::{self, Namer};
use super::syntax::{inline_attribute, number};
use super::type_context::{Flavor, TypeContext};
use crate::backend::rust::plan::{CratePlan, StackReserve};
use crate::codec_plan::{TagPlan, TypePlan};
use crate::contract::{Body, TypeId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    /// The generated `read` function, which builds an owned value.
    Read,
    /// The generated `skip` function, which checks the bytes of a value and builds nothing.
    Skip,
    /// The generated `view` function, which builds a view that borrows from the message and an
    /// arena.
    View,
}

pub fn decode_impl(plan: &CratePlan, id: TypeId) -> TokenStream {
    let def = &plan.contract[id];
    let name = names::of_type(&def.item);
    let older = def.envelope.and_then(|envelope| plan.runtime().older_formats(envelope));
    let (read, read_helpers) = functions(plan, id, Pass::Read);
    // Reading a type with no fields builds nothing, so the trait's default `skip` is enough.
    let has_fields = def.body.fields().next().is_some();
    let (skip, skip_helpers) = has_fields.then(|| functions(plan, id, Pass::Skip)).unzip();
    let generics = TypeContext::root(plan, Flavor::Owned).generics_of_type(id);
    let head = plan.runtime().decode_head(quote!(self::#name), generics);
    quote!(#head { #older #read #skip } #read_helpers #skip_helpers)
}

/// Returns the `read`, `skip` or `view` method of the type `id`, as `pass` selects, and the helper
/// functions that the method calls.
pub fn functions(plan: &CratePlan, id: TypeId, pass: Pass) -> (TokenStream, TokenStream) {
    let codec = TypePlan::new(&plan.contract, id);
    let def = codec.def;
    let flavor = if pass == Pass::View { Flavor::View } else { Flavor::Owned };
    let mut emitter = PassEmitter {
        context: TypeContext::root(plan, flavor).inside(id),
        codec,
        pass,
        namer: Namer::default(),
        helpers: TokenStream::new(),
    };
    let (used, body) = match (&def.body, codec.tag) {
        (Body::Record(_), _) if pass == Pass::Skip && is_always_empty(def) => {
            (UsedParameters { reader: false, arena: false }, quote!(Ok(())))
        }
        (Body::Record(fields), _) => {
            let fields = codec.fields(fields);
            (emitter.parameters(&fields), emitter.record(&fields))
        }
        (Body::Enum(variants), tag) if let Some(fallback) = codec.fallback => {
            let body = emitter.with_fallback(tag.int(), variants, fallback);
            (UsedParameters { reader: true, arena: false }, body)
        }
        (Body::Enum(variants), TagPlan::Value(int)) => {
            (UsedParameters { reader: true, arena: false }, emitter.by_value(int, variants))
        }
        (Body::Enum(variants), TagPlan::Index) => {
            let arena = emitter.variants_use_arena(variants);
            (UsedParameters { reader: true, arena }, emitter.by_index(variants))
        }
    };
    let name = names::ident(pass.name());
    let signature = emitter.signature(used, quote!(Self));
    let inline = inline_attribute(plan[id].reader);
    let emptiness = plan.runtime().limits_empty_values().then(|| limit_empty_work(def, pass));
    let nest = codec.counts_depth.then(|| match plan.stack_reserve {
        Some(StackReserve { bytes, comparing }) => {
            let kibibytes = number(bytes >> 10);
            let comparing = number(comparing);
            quote!(let r = &mut *r.nested_with_stack_check(#kibibytes << 10, #comparing)?;)
        }
        None => quote!(let r = &mut *r.nested()?;),
    });
    (quote!(#inline fn #name #signature { #emptiness #nest #body }), emitter.helpers)
}

/// Which of its parameters a generated function uses. An unused one is written as `_`.
#[derive(Clone, Copy)]
struct UsedParameters {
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

struct PassEmitter<'c> {
    context: TypeContext<'c>,
    codec: TypePlan<'c>,
    pass: Pass,
    namer: Namer,
    helpers: TokenStream,
}

impl PassEmitter<'_> {
    /// Returns `<'a>` if the value that the generated function returns borrows from the message.
    fn generics(&self) -> Option<TokenStream> {
        self.context.generics_of_type(self.codec.id).filter(|_| self.pass != Pass::Skip)
    }

    /// Returns `<'a>` if the generated function's signature needs the lifetime of the message's
    /// bytes. It does if the result borrows from them, and always for the `view` function.
    fn message_generics(&self) -> Option<TokenStream> {
        self.generics().or_else(|| (self.pass == Pass::View).then(|| quote!(<'a>)))
    }

    fn signature(&self, used: UsedParameters, output: TokenStream) -> TokenStream {
        let r = if used.reader { quote!(r) } else { quote!(_) };
        let arena = if used.arena { quote!(arena) } else { quote!(_) };
        let lifetime = if self.message_generics().is_some() { quote!('a) } else { quote!('_) };
        let (reader, error) = self.context.plan.runtime().reader_types(lifetime);
        match self.pass {
            Pass::Read => quote!((#r: &mut #reader) -> Result<#output, #error>),
            Pass::Skip => quote!((#r: &mut #reader) -> Result<(), #error>),
            Pass::View => quote!((#r: &mut #reader, #arena: &'a Arena) -> Result<#output, #error>),
        }
    }
}
