//! Generating the code that reads, skips or views an enum: first its tag, and then the fields of
//! the variant that the tag selects.

use heck::ToSnakeCase;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::{Pass, PassEmitter};
use crate::backend::rust::emit::repr;
use crate::backend::rust::emit::syntax::{integer, number, range};
use crate::backend::rust::names;
use crate::codec_plan::FieldsPlan;
use crate::contract::{Int, Variant};

impl PassEmitter<'_> {
    /// Whether the generated code that reads this enum's `variants`, from [`Self::by_index`], uses
    /// the variable `arena`. Passing it to a variant's helper function counts as a use, even if the
    /// helper ignores it.
    pub(super) fn variants_use_arena(&self, variants: &[Variant]) -> bool {
        let uses_arena = |Variant { fields, .. }: &Variant| match fields.newtype() {
            Some(_) => self.parameters(&self.codec.fields(fields)).arena,
            None => !fields.list.is_empty(),
        };
        self.dispatches(variants) || variants.iter().any(uses_arena)
    }

    /// Whether the enum is so large that the generated `match` should only select a function for
    /// the variant, which is called afterwards. That keeps the stack frame small.
    fn dispatches(&self, variants: &[Variant]) -> bool {
        self.context.plan.memory.is_wide_enum(self.context.contract, self.codec.id)
            && variants.len() > 1
    }

    /// Returns the code that reads, skips or views an enum whose tag is the index of its variant.
    pub(super) fn by_index(&mut self, variants: &[Variant]) -> TokenStream {
        // A later format version can add variants only at the end of the enum. So the reader needs
        // only the number of variants in each version to tell which tags are valid.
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
        let runtime = self.context.plan.runtime();
        let type_name = runtime.error_text(&self.codec.def.item.name);
        let tag = quote!(r.tag(#(#type_name,)* #count)?);
        let no_variant = quote!(Err(r.no_variant()));
        if self.dispatches(variants) {
            return self.dispatch(tag, variants);
        }
        let arms: Vec<_> = variants.iter().map(|variant| self.arm(variant)).collect();
        let is_long = runtime.min_arms_for_jump_table().is_some_and(|min| arms.len() >= min);
        let has_fields = self.codec.def.body.fields().next().is_some();
        match arms.as_slice() {
            [] => quote!(#tag; #no_variant),
            [only] => quote!(#tag; #only),
            // Give every variant its own arm, so that the compiler makes one jump table. A variant
            // in the wildcard arm would cost an extra branch.
            _ if is_long && has_fields => choose(tag, &arms, &no_variant),
            [earlier @ .., last] => choose(tag, earlier, last),
        }
    }

    fn arm(&mut self, variant: &Variant) -> TokenStream {
        let name = names::of_type(&variant.item);
        let written = &variant.item.name;
        let fields = self.codec.fields(&variant.fields);
        if let Some(value) = self.short_variant(quote!(Self::#name), written, &fields) {
            return value;
        }
        // Read this variant in a helper function of its own, which keeps the stack frame of a large
        // enum's reader small in debug builds.
        let body = self.fields(self.path_of(variant), &fields);
        let helper = self.helper(variant, &fields, body);
        match self.pass {
            Pass::View => quote!(r.within(#written, |r| #helper(r, arena))),
            Pass::Read | Pass::Skip => quote!(r.within(#written, #helper)),
        }
    }

    /// Returns code that matches on `tag` to pick the function that reads the variant, and then
    /// calls that function. The enum reader's stack frame then holds no temporaries for the other
    /// variants.
    fn dispatch(&mut self, tag: TokenStream, variants: &[Variant]) -> TokenStream {
        let helpers = variants.iter().map(|variant| {
            let path = self.path_of(variant);
            let written = &variant.item.name;
            let fields = self.codec.fields(&variant.fields);
            let body = self.short_variant(path.clone(), written, &fields).unwrap_or_else(|| {
                let body = self.fields(path, &fields).into_expression();
                quote!(r.within(#written, |r| #body))
            });
            self.helper(variant, &fields, body)
        });
        let helpers: Vec<_> = helpers.collect();
        let (last, earlier) = helpers.split_last().expect("a wide enum has variants");
        let choice = choose(tag, earlier, last);
        let arena = (self.pass == Pass::View).then(|| quote!(, arena));
        quote!(let variant = #choice; variant(r #arena))
    }

    /// Returns the expression that reads, skips or views a variant with no fields or one unnamed
    /// field. Returns `None` for any other variant, which needs a helper function.
    fn short_variant(
        &self,
        path: TokenStream,
        name: &str,
        fields: &FieldsPlan<'_>,
    ) -> Option<TokenStream> {
        if fields.slots.is_empty() {
            return Some(self.fields(path, fields).into_expression());
        }
        self.newtype(path, fields, Some(name))
    }

    fn path_of(&self, variant: &Variant) -> TokenStream {
        let [owner, name] = [&self.codec.def.item, &variant.item].map(names::of_type);
        quote!(self::#owner::#name)
    }

    /// Adds a free function that runs `body` for `variant`, and returns the function's name.
    fn helper(
        &mut self,
        variant: &Variant,
        fields: &FieldsPlan<'_>,
        body: impl ToTokens,
    ) -> TokenStream {
        let name = format!("{}_{}", self.pass.name(), variant.item.name).to_snake_case();
        let name = self.namer.claim(name);
        let owner = names::of_type(&self.codec.def.item);
        let lifetime = self.generics();
        let generics = self.message_generics();
        let signature = self.signature(self.parameters(fields), quote!(self::#owner #lifetime));
        self.helpers.extend(quote!(#[inline] fn #name #generics #signature { #body }));
        quote!(#name)
    }

    /// Returns the code that reads an enum whose tag is the variant's `value`, encoded as `int`.
    /// The variants of such an enum have no fields.
    pub(super) fn by_value(&self, int: Int, variants: &[Variant]) -> TokenStream {
        let type_name = self.context.plan.runtime().error_text(&self.codec.def.item.name);
        let int = integer(int);
        let convert = repr::converter(self.context.plan, self.codec.id);
        let (marked, unmarked) =
            variants.iter().partition::<Vec<_>, _>(|it| it.formats.is_marked());
        if marked.is_empty() {
            return quote!(r.tag_by_value(#(#type_name,)* |_, value: #int| #convert(value).ok()));
        }
        let names = marked.iter().map(|variant| names::of_type(&variant.item));
        let formats = marked.iter().map(|variant| range(variant.formats));
        let others = (!unmarked.is_empty()).then(|| quote!(_ => true,));
        quote! {
            r.tag_by_value(#(#type_name,)* |r, value: #int| {
                #convert(value).ok().filter(|variant| match variant {
                    #(Self::#names => r.is_in(#formats),)*
                    #others
                })
            })
        }
    }

    /// Returns the code that reads an enum whose tag is an `int`, and that gives the variant at index
    /// `fallback` for any tag that the message's format lacks. Its variants have no fields.
    pub(super) fn with_fallback(
        &self,
        int: Int,
        variants: &[Variant],
        fallback: usize,
    ) -> TokenStream {
        let int = integer(int);
        let runtime = self.context.plan.runtime();
        let needs_arm = |(index, variant): &(usize, &Variant)| {
            *index != fallback || variant.formats.is_marked()
        };
        let arms = variants.iter().enumerate().filter(needs_arm).map(
            |(_, Variant { item, tag, formats, .. })| {
                let tag = Literal::i128_unsuffixed(tag.number);
                let condition =
                    range(*formats).map(|formats| runtime.has_variant(formats)).into_iter();
                let name = names::of_type(item);
                quote!(#tag #(if #condition)* => Self::#name,)
            },
        );
        let arms: Vec<_> = arms.collect();
        let fallback = names::of_type(&variants[fallback].item);
        if arms.is_empty() {
            return quote!(r.value::<#int>().map(|_| Self::#fallback));
        }
        quote! {
            let variant = match r.value::<#int>()? { #(#arms)* _ => Self::#fallback };
            Ok(variant)
        }
    }
}

/// Returns a `match` on `index`, with `arms` for 0, 1 and so on, and `otherwise` for the rest.
fn choose(index: TokenStream, arms: &[TokenStream], otherwise: &TokenStream) -> TokenStream {
    let indexes = (0..arms.len()).map(number);
    quote!(match #index { #(#indexes => #arms,)* _ => #otherwise, })
}
