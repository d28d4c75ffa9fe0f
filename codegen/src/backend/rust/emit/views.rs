//! The generated `views` module: a borrowing version of each type that owns data.

use proc_macro2::TokenStream;
use quote::quote;

use super::decode::{self, Pass};
use super::field_syntax::{FieldValue, construct, members_of};
use super::syntax::InherentImpl;
use super::type_context::{Flavor, TypeContext};
use super::type_definition::definition;
use super::{
    CratePlan, CrateWriter, accessors, aliases, encode, into_owned, names, table_macros, types,
};
use crate::contract::{Body, Field, Form, Shape, TypeId};

pub fn emit(out: &mut CrateWriter<'_>) {
    let plan = out.plan;
    let contract = &*out.plan.contract;
    let (borrowing, plain): (Vec<_>, Vec<_>) =
        contract.type_ids().partition(|id| plan.memory.has_own_view(&Shape::Named(*id)));
    for id in &borrowing {
        out.rust_file(&format!("views/{}", out.module(*id)), file(plan, *id));
    }
    let aliases = aliases::emit(out, Flavor::View);
    let (modules, exports) = types::index(out, borrowing.into_iter(), aliases);
    let mut plain: Vec<_> = plain.iter().map(|id| names::of_type(&contract[*id].item)).collect();
    plain.sort();
    let plain_aliases =
        plan.aliases().iter().filter(|alias| !plan.memory.has_own_view(&alias.shape));
    let plain_aliases = plain_aliases.map(|alias| names::of_type(&alias.item));
    let file = quote! {
        //! The contract's types as `Copy` views, which borrow from a message and an arena.
        //!
        //! A type that borrows nothing is its own view, and is re-exported here.
        #modules
        #exports
        #(pub use crate::types::#plain;)*
        #(pub use crate::types::#plain_aliases;)*
        #(own_view!(super::runtime, #plain);)*
    };
    out.rust_file("views", file);
}

fn file(plan: &CratePlan, id: TypeId) -> TokenStream {
    let contract = &*plan.contract;
    let def = &plan.contract[id];
    let name = names::of_type(&def.item);
    let definition = definition(TypeContext::root(plan, Flavor::View), id);
    let encode = encode::encode_impl(plan, id, Flavor::View);
    let (view, helpers) = decode::functions(plan, id, Pass::View);

    let owned = TypeContext::root(plan, Flavor::Owned).path(id);
    let convert = |field: &Field, value| into_owned::owned(plan, &field.shape, value);
    // The runtime's `own_fields!` macro would convert an array entry by entry. An array that
    // borrows nothing is cheaper to move as it is, so the macro is not used for a type that has
    // one.
    let is_plain_array = |shape: &Shape| {
        matches!(shape.form(), Form::Product(row) if row.times > 1)
            && !plan.memory.has_own_view(shape)
    };
    let may_list = !def.body.fields().flat_map(|field| field.shape.parts()).any(is_plain_array);
    let into_owned = match &def.body {
        Body::Record(fields) if may_list && table_macros::can_list(plan, fields) => {
            let row = table_macros::row(quote!(Self), fields);
            quote!(own_fields!(self, #owned, #row))
        }
        Body::Enum(variants)
            if may_list && let Some(rows) = table_macros::variant_rows(plan, variants) =>
        {
            quote!(own_fields!(self, #owned, #(#rows),*))
        }
        Body::Record(fields) => {
            // Write `()` for a unit field, since passing the field on would trip
            // `clippy::unit_arg`.
            let values =
                fields.list.iter().zip(members_of(quote!(self), fields)).map(|(field, value)| {
                    if plan.substitutes.unsubstituted(&field.shape) == Some(&Shape::Unit) {
                        quote!(())
                    } else {
                        convert(field, value)
                    }
                });
            construct(owned.clone(), fields, values)
        }
        Body::Enum(variants) => {
            let arms = variants.iter().map(|variant| {
                let name = names::of_type(&variant.item);
                let fields = &variant.fields;
                let variables = names::variables(fields);
                let pattern = construct(quote!(Self::#name), fields, variables.clone());
                let values = fields.list.iter().zip(variables).map(|(field, variable)| {
                    if plan.memory.has_own_view(&field.shape) {
                        FieldValue::Expression(convert(field, quote!(#variable)))
                    } else {
                        FieldValue::Variable(variable)
                    }
                });
                let value = construct(quote!(#owned::#name), fields, values);
                quote!(#pattern => #value,)
            });
            quote!(match self { #(#arms)* })
        }
    };
    // Converting a field that holds an enum with no variants never returns, so the code after it is
    // unreachable.
    let never_returns = |field: &Field| {
        let is_empty = |id: TypeId| contract[id].body.groups().next().is_none();
        !contract.has_values(&field.shape)
            && contract.reach([&field.shape]).types.into_iter().any(is_empty)
    };
    let allow = def
        .body
        .fields()
        .any(never_returns)
        .then(|| quote!(#[allow(unreachable_code, unused_variables)]));
    let generics = TypeContext::root(plan, Flavor::View).generics_of_type(id);
    let mut accessors = InherentImpl::default();
    accessors::add_to(&mut accessors, TypeContext::root(plan, Flavor::View), id);
    let accessors = accessors.finish(quote!(self::#name), generics.clone());
    let has_closures =
        def.body.fields().any(|field| plan.substitutes.has_replacement(&field.shape));
    let closures = has_closures.then(|| quote!(#[allow(clippy::redundant_closure)]));
    quote! {
        #definition
        #accessors
        #encode
        impl<'a> View<'a> for self::#name #generics {
            type Owned = #owned;
            #allow
            #closures
            #[inline]
            fn into_owned(self) -> #owned { #into_owned }
            #view
        }
        #helpers
    }
}
