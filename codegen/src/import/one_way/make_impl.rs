//! Writes the impl of the probe's `Make` trait for one struct or enum.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Generics, Type, WherePredicate, parse_quote};

use super::markers::{Marker, Markers, TypeContext, parameter_marker};
use crate::import::crate_source::{Attributes, Def, DefKind, FieldDef, ScopedDef};

/// Returns the impl for `found`, or `None` if it is not a type of which values can exist alone. The
/// types that the impl needs in turn are added to `markers`.
pub fn of<'c>(found: ScopedDef<'c>, markers: &mut Markers<'c>) -> Option<TokenStream> {
    let def = found.def;
    let of_variants = def.variants().iter().flat_map(|variant| &variant.members);
    // A field called `_` is only valid as the input of a macro, which replaces it.
    let mut fields = def.members().iter().chain(of_variants);
    if fields.any(|field| field.name == "_" || is_unsized(&field.ty)) {
        return None;
    }
    let (context, own) = TypeContext::of_fields(found);
    let has_derive = def.attributes.derives("Serialize") && def.attributes.serde("into").is_none();
    let mut writer = ImplWriter { markers, context, has_derive, used: Vec::new() };

    let mut variants = quote!(::postcard_contract_probe::std::option::Option::None);
    let values = match &def.kind {
        DefKind::Enum(declared) => {
            let is_written = |attributes: &Attributes| !has_derive || attributes.is_written();
            let names = declared.iter().map(|it| &it.name);
            let are_written = declared.iter().map(|it| is_written(&it.attributes));
            variants = quote!(::postcard_contract_probe::std::option::Option::Some(&[#((#names, #are_written)),*]));
            let values = declared.iter().map(|variant| {
                let name = format_ident!("r#{}", variant.name);
                is_written(&variant.attributes).then(|| {
                    let fields = writer.fields(&variant.members, Some(&variant.attributes));
                    quote!(Self::#name #fields)
                })
            });
            values.collect()
        }
        // The source does not show the field that `bitflags!` gives its type.
        _ if def.members().is_empty() && found.flags().is_some() => {
            let bits = quote!(__maker.part::<_, ::postcard_contract_probe::Own>()?);
            vec![Some(quote!(Self::from_bits_truncate(#bits)))]
        }
        _ => {
            let fields = writer.fields(def.members(), None);
            vec![Some(quote!(Self #fields))]
        }
    };
    let arms = values.into_iter().enumerate().filter_map(|(index, value)| {
        let index = Literal::usize_unsuffixed(index);
        value.map(
            |value| quote!(#index => ::postcard_contract_probe::std::result::Result::Ok(#value),),
        )
    });
    let written_as = written_as(def).map(|other| writer.written_as(&other));

    let is_derived = has_derive && def.attributes.serde("transparent").is_none();
    let name = format_ident!("r#{}", def.name);
    let own = own.to_source();
    let generics = generics(def, &writer.used);
    let (parameters, _, bounds) = generics.split_for_impl();
    let (_, arguments, _) = def.generics.split_for_impl();
    Some(quote! {
        impl #parameters ::postcard_contract_probe::Make<#own> for #name #arguments #bounds {
            fn make(
                __maker: &mut ::postcard_contract_probe::Maker<'_>,
            ) -> ::postcard_contract_probe::Made<Self> {
                #written_as
                match __maker.define(
                    ::postcard_contract_probe::Definition {
                        is_derived: #is_derived,
                        variants: #variants,
                    },
                    ::postcard_contract_probe::writable!(Self, #own),
                ) {
                    #(#arms)*
                    _ => __maker.nothing(),
                }
            }
        }
    })
}

struct ImplWriter<'m, 'c> {
    markers: &'m mut Markers<'c>,
    context: TypeContext<'c>,
    /// Whether serde's derive writes the fields, so that their serde attributes apply.
    has_derive: bool,
    /// The markers of the types that the impl makes.
    used: Vec<Marker>,
}

impl ImplWriter<'_, '_> {
    fn marker(&mut self, ty: &Type) -> TokenStream {
        let marker = self.markers.of(ty, &self.context);
        let source = marker.to_source();
        self.used.push(marker);
        source
    }

    /// Returns `{ name: value, … }`, which also builds a tuple or unit struct.
    fn fields(&mut self, fields: &[FieldDef], variant: Option<&Attributes>) -> TokenStream {
        let fields = fields.iter().enumerate().map(|(position, field)| {
            let name = match &*field.name {
                "" => Literal::usize_unsuffixed(position).into_token_stream(),
                name => format_ident!("r#{name}").into_token_stream(),
            };
            let is_skipped = self.has_derive && !field.attributes.is_written();
            let is_adapted = field.attributes.is_written_with()
                || variant.is_some_and(Attributes::is_written_with);
            let role = match (is_skipped, is_adapted || !self.has_derive) {
                (true, _) => quote!(Skipped),
                (false, true) => quote!(Adapted),
                (false, false) => quote!(Plain),
            };
            let blank = is_skipped.then(|| quote!(::postcard_contract_probe::Blank,));
            let ty = &field.ty;
            let marker = self.marker(ty);
            // Prefer the type's own `Deserialize`, since the source may not show that it has one.
            quote! {
                #name: __maker.field(
                    ::postcard_contract_probe::FieldRole::#role,
                    ::postcard_contract_probe::field_maker!(
                        #ty, #blank ::postcard_contract_probe::Own, #marker
                    ),
                )?
            }
        });
        let fields: Vec<_> = fields.collect();
        quote!({ #(#fields),* })
    }

    fn written_as(&mut self, ty: &Type) -> TokenStream {
        let marker = self.marker(ty);
        quote! {
            __maker.written_as(
                ::postcard_contract_probe::field_maker!(
                    #ty, ::postcard_contract_probe::Own, #marker
                ),
                ::postcard_contract_probe::writable!(#ty, #marker),
            );
        }
    }
}

/// Returns the type that serde's derive writes in place of `def`, because of `into` or
/// `transparent`.
fn written_as(def: &Def) -> Option<Type> {
    if !def.attributes.derives("Serialize") {
        return None;
    }
    if let Some(other) = def.attributes.serde_values("into").next() {
        // An enum that becomes an integer is run, to find the number of each variant.
        let is_integer = other.strip_prefix(['u', 'i']).is_some_and(|it| it.parse::<u8>().is_ok());
        let is_numbered = is_integer && !def.variants().is_empty();
        return syn::parse_str(other).ok().filter(|_| !is_numbered);
    }
    def.attributes.serde("transparent")?;
    let is_content = |field: &&FieldDef| {
        let Type::Path(it) = &field.ty else { return true };
        it.path.segments.last().is_none_or(|last| last.ident != "PhantomData")
    };
    let field = def.members().iter().filter(is_content).find(|it| it.attributes.is_written())?;
    (!field.attributes.is_written_with()).then(|| field.ty.clone())
}

/// Returns the generics of `def`, with a marker for each type parameter and the bounds that the
/// impl needs.
fn generics(def: &Def, used: &[Marker]) -> Generics {
    let mut generics = def.generics.clone();
    for lifetime in def.generics.lifetimes().map(|it| &it.lifetime) {
        generics.make_where_clause().predicates.push(parse_quote!(#lifetime: 'static));
    }
    for parameter in def.generics.type_params().map(|it| &it.ident) {
        let name = parameter.to_string();
        let name = name.trim_start_matches("r#");
        let marker = parameter_marker(name);
        generics.params.push(parse_quote!(#marker));
        let bounds = &mut generics.make_where_clause().predicates;
        bounds.push(parse_quote!(#parameter: 'static));
        if used.iter().any(|it| it.uses(name)) {
            bounds.push(if is_behind_references(def, parameter) {
                parse_quote!(&'static #parameter: ::postcard_contract_probe::Make<(#marker,)>)
            } else {
                parse_quote!(#parameter: ::postcard_contract_probe::Make<#marker>)
            });
        }
    }
    generics
}

/// Whether `parameter` is `?Sized` and no field's own type, as in a struct that holds a `&T`. It
/// may then be a slice or `str`, which can be made only together with the reference.
fn is_behind_references(def: &Def, parameter: &Ident) -> bool {
    let is_it = |ty: &Type| matches!(ty, Type::Path(it) if it.path.is_ident(parameter));
    let inline = def.generics.type_params().filter(|it| it.ident == *parameter);
    let clauses = def.generics.where_clause.iter().flat_map(|it| &it.predicates);
    let clauses = clauses.filter_map(|clause| match clause {
        WherePredicate::Type(it) if is_it(&it.bounded_ty) => Some(&it.bounds),
        _ => None,
    });
    let mut bounds = inline.map(|it| &it.bounds).chain(clauses).flatten();
    bounds.any(|bound| bound.to_token_stream().to_string().starts_with('?'))
        && !def.members().iter().any(|field| is_it(&field.ty))
}

fn is_unsized(ty: &Type) -> bool {
    matches!(ty, Type::Slice(_) | Type::TraitObject(_))
        || matches!(ty, Type::Path(it) if it.path.is_ident("str"))
}
