//! A pass over an enum: its index, and then the variant that this picks.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, Parameters, Pass};
use crate::backend::rust::emit::shapes::{integer, number, range};
use crate::backend::rust::emit::signatures::for_errors;
use crate::backend::rust::names;
use crate::backend::rust::plan::Plan;
use crate::contract::{Int, Variant};

/// From this many arms on, the compiler matches with a table and not with comparisons.
const JUMP_TABLE: usize = 5;

impl Emitter<'_> {
    pub(super) fn variants(&mut self, type_name: &str, variants: &[Variant]) -> TokenStream {
        // Later formats only add variants at the end, so a count says which ones a format has.
        let unmarked = variants.iter().take_while(|variant| !variant.formats.is_marked()).count();
        let mut branches = Vec::new();
        let mut total = unmarked;
        for run in variants[unmarked..].chunk_by(|a, b| a.formats == b.formats) {
            total += run.len();
            let formats = range(run[0].formats);
            let total = number(total);
            branches.insert(0, quote!(if r.is_in(#formats) { #total }));
        }
        let oldest = number(unmarked);
        let count = if branches.is_empty() {
            quote!(#oldest)
        } else {
            quote!(#(#branches else)* { #oldest })
        };
        let type_name = for_errors(self.place.plan, type_name);
        let tag = quote!(r.tag(#(#type_name,)* #count)?);
        let no_variant = quote!(Err(r.no_variant()));
        if self.place.plan.memory.is_wide(self.place.contract, self.id) && variants.len() > 1 {
            return self.dispatch(tag, variants);
        }
        let arms: Vec<_> = variants.iter().map(|variant| self.arm(variant)).collect();
        let favours_speed = self.place.plan.uses.heap;
        let has_fields = self.def.body.fields().next().is_some();
        match arms.as_slice() {
            [] => quote!(#tag; #no_variant),
            [only] => quote!(#tag; #only),
            // These get a jump table. Were the last variant the wildcard, it would get a branch too.
            _ if favours_speed && arms.len() >= JUMP_TABLE && has_fields => {
                choose(tag, &arms, &no_variant)
            }
            [earlier @ .., last] => choose(tag, earlier, last),
        }
    }

    fn arm(&mut self, variant: &Variant) -> TokenStream {
        let name = names::of_type(&variant.item);
        let written = &variant.item.name;
        if let Some(value) = self.short_variant(variant, quote!(Self::#name)) {
            return value;
        }
        // A function for each variant also keeps a large enum's stack frame small in debug builds.
        let body = self.fields(self.path_of(variant), &variant.fields, None);
        let helper = self.helper(variant, body);
        match self.pass {
            Pass::View => quote!(r.within(#written, |r| #helper(r, arena))),
            Pass::Read | Pass::Skip => quote!(r.within(#written, #helper)),
        }
    }

    /// Picks the variant's function and then calls it, so that the frame holds nothing for the others.
    fn dispatch(&mut self, tag: TokenStream, variants: &[Variant]) -> TokenStream {
        let helpers = variants.iter().map(|variant| {
            let path = self.path_of(variant);
            let written = &variant.item.name;
            let body = self.short_variant(variant, path.clone()).unwrap_or_else(|| {
                let fields = self.fields(path, &variant.fields, None);
                let is_expression = syn::parse2::<syn::Expr>(fields.clone()).is_ok();
                let body = if is_expression { fields } else { quote!({ #fields }) };
                quote!(r.within(#written, |r| #body))
            });
            self.helper(variant, body)
        });
        let helpers: Vec<_> = helpers.collect();
        let (last, earlier) = helpers.split_last().expect("a wide enum has variants");
        let choice = choose(tag, earlier, last);
        let arena = (self.pass == Pass::View).then(|| quote!(, arena));
        quote!(let variant = #choice; variant(r #arena))
    }

    /// The pass over a variant with no fields or one unnamed one, which is written as `path`.
    fn short_variant(&self, variant: &Variant, path: TokenStream) -> Option<TokenStream> {
        match variant.fields.newtype() {
            Some(field) => Some(self.wrap(self.call(field, field, Some(&variant.item.name)), path)),
            None => {
                variant.fields.list.is_empty().then(|| self.fields(path, &variant.fields, None))
            }
        }
    }

    fn path_of(&self, variant: &Variant) -> TokenStream {
        let [owner, name] = [&self.def.item, &variant.item].map(names::of_type);
        quote!(self::#owner::#name)
    }

    /// Adds a free function for `variant`, and returns its name.
    fn helper(&mut self, variant: &Variant, body: TokenStream) -> TokenStream {
        let name = format!("{}_{}", self.pass.name(), variant.item.name).to_snake_case();
        let name = self.namer.claim(name);
        let owner = names::of_type(&self.def.item);
        let lifetime = self.generics();
        let generics = self.message_generics();
        let fields = &variant.fields;
        let uses = Parameters { reader: !fields.list.is_empty(), arena: self.needs_arena(fields) };
        let signature = self.signature(uses, quote!(self::#owner #lifetime));
        self.helpers.extend(quote!(#[inline] fn #name #generics #signature { #body }));
        quote!(#name)
    }
}

/// The pass over an enum that is tagged by its values, whose variants hold nothing.
pub fn by_value(plan: &Plan, type_name: &str, int: Int, variants: &[Variant]) -> TokenStream {
    let type_name = for_errors(plan, type_name);
    let int = integer(int);
    let (marked, unmarked) = variants.iter().partition::<Vec<_>, _>(|it| it.formats.is_marked());
    if marked.is_empty() {
        return quote!(r.tag_by_value(#(#type_name,)* |_, value: #int| Self::try_from(value).ok()));
    }
    let names = marked.iter().map(|variant| names::of_type(&variant.item));
    let formats = marked.iter().map(|variant| range(variant.formats));
    let others = (!unmarked.is_empty()).then(|| quote!(_ => true,));
    quote! {
        r.tag_by_value(#(#type_name,)* |r, value: #int| {
            Self::try_from(value).ok().filter(|variant| match variant {
                #(Self::#names => r.is_in(#formats),)*
                #others
            })
        })
    }
}

/// A `match` with one of `arms` for each index from zero.
fn choose(index: TokenStream, arms: &[TokenStream], otherwise: &TokenStream) -> TokenStream {
    let indexes = (0..arms.len()).map(number);
    quote!(match #index { #(#indexes => #arms,)* _ => #otherwise, })
}
