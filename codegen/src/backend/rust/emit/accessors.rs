//! An enum's accessor methods. An enum gets one for each field that all of its variants with fields
//! share, such as `fn id(&self)` for `A { id, x }` and `B { id, y }`.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::builders::{constructor_name, is_misleading};
use super::doc::Doc;
use super::names::{self, Namer};
use super::syntax::InherentImpl;
use super::type_context::{Flavor, TypeContext};
use super::{CratePlan, deprecation};
use crate::contract::{Field, Shape, Style, TypeId, Variant};

/// Methods of the prelude's traits that an accessor must not hide, in addition to the names that
/// [`is_misleading`] refuses.
const TRAIT_METHODS: [&str; 8] =
    ["borrow", "borrow_mut", "clamp", "deref", "drop", "max", "min", "type_id"];

pub fn add_to(block: &mut InherentImpl, context: TypeContext<'_>, id: TypeId) {
    for (method, uses_lifetime) in methods(context, id) {
        block.push(method, uses_lifetime);
    }
}

/// The signature of each accessor of the enum `id`, as text.
pub fn signatures(plan: &CratePlan, id: TypeId) -> Vec<String> {
    let methods = methods(TypeContext::root(plan, Flavor::Owned), id).into_iter();
    let methods = methods.filter_map(|(method, _)| syn::parse2::<syn::ItemFn>(method).ok());
    methods.map(|method| method.sig.to_token_stream().to_string()).collect()
}

/// Each accessor of the enum `id`, with whether it uses the enum's lifetime.
fn methods(context: TypeContext<'_>, id: TypeId) -> Vec<(TokenStream, bool)> {
    let def = &context.contract[id];
    let context = context.inside(id);
    let variants = def.body.variants();
    let holders: Vec<_> = variants.iter().filter(|it| !it.fields.list.is_empty()).collect();
    let has_names = holders.iter().all(|variant| variant.fields.style == Style::Struct);
    if !context.plan.has_builders || !has_names || holders.len() < 2 {
        return Vec::new();
    }
    // Compare the fields' owned types even when generating the enum's borrowed view, so that the
    // view gets the same accessors as the owned enum.
    let owned = TypeContext::root(context.plan, Flavor::Owned).inside(id);
    // Match fields across variants by name and Rust type, and not by their type in the contract: a
    // `u16` and a `u16le` are both `u16` in Rust, so they can share an accessor.
    let key = |field: &Field| (names::of_field(field), owned.rust_type(&field.shape).to_string());
    let shared = holders[0].fields.list.iter().filter(|field| {
        let wanted = key(field);
        let is_same = |other: &Field| names::of_field(other) == wanted.0 && key(other) == wanted;
        *field.shape.resolved() != Shape::Unit
            && holders.iter().all(|variant| variant.fields.list.iter().any(is_same))
    });
    let type_name = names::type_name(&def.item);
    let constructors: Vec<_> =
        variants.iter().map(|it| constructor_name(&it.item, &type_name)).collect();
    let mut namer = Namer::avoiding(&constructors);
    let mut methods = Vec::new();
    for field in shared {
        let field_name = names::snake(&names::field_name(&field.item));
        let is_taken = is_misleading(&field_name)
            || TRAIT_METHODS.contains(&&*field_name)
            || constructors.contains(&field_name);
        let name =
            if is_taken { format!("get_{}", field_name.trim_matches('_')) } else { field_name };
        let accessor = Accessor {
            context,
            field,
            holders: &holders,
            is_in_every_variant: holders.len() == variants.len(),
        };
        let getter = namer.claim(name.clone());
        let mutable_name = format!("{}_mut", name.trim_end_matches('_'));
        let uses_lifetime = context.generics(&field.shape).is_some();
        if context.flavor == Flavor::View {
            methods.push((accessor.copied(&getter), uses_lifetime));
        } else {
            methods.push((accessor.shared(&getter), uses_lifetime));
            methods.push((accessor.mutable(&namer.claim(mutable_name)), uses_lifetime));
        }
    }
    methods
}

struct Accessor<'c> {
    context: TypeContext<'c>,
    field: &'c Field,
    holders: &'c [&'c Variant],
    /// Whether every variant of the enum has the field. If not, the accessor returns an `Option`.
    is_in_every_variant: bool,
}

/// The return type of an enum's generated accessor method, and how to get that value from a
/// variant's field.
struct AccessorOutput {
    output: TokenStream,
    /// The method calls that turn a reference to the field into the accessor's return value, such
    /// as `.as_deref()`.
    calls: TokenStream,
    is_option: bool,
}

impl Accessor<'_> {
    /// The accessor's field in each variant that has it.
    fn fields(&self) -> impl Iterator<Item = (&Variant, &Field)> {
        let name = names::of_field(self.field);
        self.holders.iter().filter_map(move |variant| {
            Some((*variant, variant.fields.list.iter().find(|it| names::of_field(it) == name)?))
        })
    }

    /// Adds the field's units and scale to `doc`, or says that the variants do not share them.
    fn with_measure(&self, doc: Doc) -> Doc {
        let contract = self.context.contract;
        let first = contract.measure_of(self.field);
        if self.fields().all(|(_, field)| contract.measure_of(field) == first) {
            doc.measured(first)
        } else {
            doc.and("Its units or scale differ between the variants.")
        }
    }

    /// An accessor is deprecated only if each field that it reaches is, or is in a deprecated variant.
    fn deprecation(&self) -> Option<TokenStream> {
        let each = self.fields().map(|(variant, field)| {
            deprecation::attribute(&field.item).or_else(|| deprecation::attribute(&variant.item))
        });
        each.collect::<Option<Vec<_>>>()?.into_iter().next()
    }

    fn shared(&self, name: &Ident) -> TokenStream {
        let content = self.context.option_content(&self.field.shape);
        let shape = content.unwrap_or(&self.field.shape);
        let target = match self.context.unboxed(shape) {
            Some((context, unboxed)) => Some(context.rust_type(unboxed)),
            None => self.context.plan.substitutes.is_plain_string(shape).then(|| quote!(str)),
        };
        let calls =
            content.map(|_| if target.is_some() { quote!(.as_deref()) } else { quote!(.as_ref()) });
        let target = target.unwrap_or_else(|| self.context.rust_type(shape));
        let output = if content.is_some() { quote!(Option<&#target>) } else { quote!(&#target) };
        let returned = AccessorOutput {
            output,
            calls: calls.unwrap_or_default(),
            is_option: content.is_some(),
        };
        self.function(name, quote!(&self), quote!(self), returned, "")
    }

    fn mutable(&self, name: &Ident) -> TokenStream {
        let rust_type = self.context.rust_type(&self.field.shape);
        let returned =
            AccessorOutput { output: quote!(&mut #rust_type), calls: quote!(), is_option: false };
        self.function(name, quote!(&mut self), quote!(self), returned, ", as a mutable reference")
    }

    fn copied(&self, name: &Ident) -> TokenStream {
        let output = self.context.rust_type(&self.field.shape);
        let content = self.context.option_content(&self.field.shape);
        let returned = AccessorOutput { output, calls: quote!(), is_option: content.is_some() };
        self.function(name, quote!(&self), quote!(*self), returned, "")
    }

    fn function(
        &self,
        name: &Ident,
        receiver: TokenStream,
        matched: TokenStream,
        AccessorOutput { output, calls, is_option }: AccessorOutput,
        purpose: &str,
    ) -> TokenStream {
        let member = names::of_field(self.field);
        let written = names::field_name(&self.field.item);
        let is_a_variable = !written.starts_with('_') && names::snake(&written) == written;
        let variable = if is_a_variable { member.clone() } else { names::ident("field") };
        let binding = if is_a_variable { quote!(#member) } else { quote!(#member: #variable) };
        let variants = self.holders.iter().map(|variant| names::of_type(&variant.item));
        let (output, value) = match self.is_in_every_variant || is_option {
            true => (output, quote!(#variable #calls)),
            false => (quote!(Option<#output>), quote!(Some(#variable #calls))),
        };
        let others = (!self.is_in_every_variant).then(|| quote!(_ => None,));
        let doc = Doc::default().and(&format!("The current variant's `{written}` field{purpose}."));
        let doc = self.with_measure(doc).outer();
        let deprecated = self.deprecation();
        quote! {
            #doc
            #deprecated
            pub fn #name(#receiver) -> #output {
                match #matched { #(Self::#variants { #binding, .. })|* => #value, #others }
            }
        }
    }
}
