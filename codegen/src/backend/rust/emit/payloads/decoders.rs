//! Generating `decode`, `validate` and `view`, the functions that read a payload of class `schema`
//! (one that holds a postcard value).

use proc_macro2::TokenStream;
use quote::quote;

use crate::backend::rust::emit::codec_adapters::Adapter;
use crate::backend::rust::emit::type_context::{Flavor, TypeContext};
use crate::codec_plan::ShapePlan;
use crate::contract::{Schema, Trailing};

pub fn functions(context: TypeContext<'_>, schema: &Schema) -> TokenStream {
    let note = (schema.trailing == Trailing::Ignore).then(|| {
        quote! {
            ///
            /// Any bytes after the end of the message are ignored.
        }
    });
    let Bodies { decode, validate, view, uses_arena } = bodies(context, schema);
    let generics = context.with_elided_lifetime().generics(&schema.shape);
    let value = quote!(self::Value #generics);
    let decoders = context.plan.runtime().payload_decoders(value, note, decode, validate);
    if !context.plan.has_views() {
        return decoders;
    }
    let arena = if uses_arena { quote!(arena) } else { quote!(_) };
    quote! {
        #decoders

        /// Reads a message as [`decode`] does, but borrows from it, and allocates only in `arena`.
        #[cfg(feature = "views")]
        #[inline]
        pub fn view<'a>(bytes: &'a [u8], arena: &'a Arena) -> Result<self::View<'a>, Error> {
            view_with(bytes, arena, &Limits::DEFAULT)
        }

        /// Like [`view`], under `limits`.
        #[cfg(feature = "views")]
        #[inline]
        pub fn view_with<'a>(bytes: &'a [u8], #arena: &'a Arena, limits: &Limits) -> Result<self::View<'a>, Error> {
            #view
        }
    }
}

/// The bodies of a payload's generated `decode`, `validate` and `view` functions.
struct Bodies {
    decode: TokenStream,
    validate: TokenStream,
    view: TokenStream,
    /// Whether the body of the generated `view` function uses its `arena` parameter.
    uses_arena: bool,
}

fn bodies(context: TypeContext<'_>, Schema { shape, trailing, .. }: &Schema) -> Bodies {
    let plan = context.plan;
    let runtime = plan.runtime();
    let value = ShapePlan::new(context.contract, shape);
    let [read, viewed] = [Flavor::Owned, Flavor::View]
        .map(|it| Adapter::to_read(TypeContext::root(plan, it), &value));
    let uses_arena = viewed.uses_arena();
    let trailing = match trailing {
        Trailing::Refuse if !read.is_needed() => {
            let from_bytes = runtime.call_with_limits("from_bytes");
            return Bodies {
                decode: quote!(Decode::#from_bytes),
                validate: runtime.validate_value(),
                view: quote!(View::view_bytes_with(bytes, arena, limits)),
                uses_arena,
            };
        }
        Trailing::Refuse => quote!(Trailing::Refuse),
        Trailing::Ignore => quote!(Trailing::Ignore),
    };
    let wire = if read.is_needed() { context.validation_type(shape) } else { quote!(self::Value) };
    let [decode, view] = [read, viewed].map(|it| runtime.read_payload(&wire, &trailing, it));
    // If the payload converts to a user's type (`replace`) and the conversion can fail, only
    // running it shows whether the bytes are valid. So the generated `validate` and `view` first
    // call `decode`, which runs it.
    if plan.substitutes.can_fail_in(shape) {
        let decoded = runtime.call_with_limits("decode");
        let validate = quote!(#decoded.map(|_| ()));
        return Bodies { decode, validate, view: quote!(#decoded?; #view), uses_arena };
    }
    Bodies { decode, validate: runtime.validate_payload(&wire, &trailing), view, uses_arena }
}
