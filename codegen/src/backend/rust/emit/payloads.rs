//! The `payloads` module: a module for each payload, and a table of them all.

use proc_macro2::TokenStream;
use quote::quote;

use super::doc::Doc;
use super::shapes::{Flavor, Place, number};
use super::{Crate, Plan, names, types, ways};
use crate::backend::markdown;
use crate::backend::rust::uses::needs_way;
use crate::contract::{Class, Envelope, Payload, Schema, Shape, Trailing};

pub fn emit(out: &mut Crate<'_>) {
    let (plan, contract) = (out.plan, &*out.plan.contract);
    let module = |payload: &Payload| names::ident(&names::module(&payload.item.name));
    let mut payloads: Vec<_> =
        contract.payloads.iter().map(|payload| (module(payload), payload)).collect();
    payloads.sort_by(|a, b| a.0.cmp(&b.0));
    for (module, payload) in &payloads {
        out.rust_file(&format!("payloads/{module}"), file(plan, payload));
    }
    let modules: Vec<_> = payloads.iter().map(|(module, _)| module).collect();
    let marker = names::ident(&plan.payload_trait);
    let file = quote! {
        //! One module for each of the contract's payloads.
        #(pub mod #modules;)*

        /// Every payload.
        pub const ALL: &[PayloadInfo] = &[#(<self::#modules::#marker as Payload>::INFO),*];

        /// The payload that crosses the boundary at `site`.
        pub fn by_site(site: &str) -> Option<&'static PayloadInfo> {
            ALL.iter().find(|payload| payload.sites.contains(&site))
        }
    };
    out.rust_file("payloads", file);
}

fn file(plan: &Plan, payload: &Payload) -> TokenStream {
    let name = &payload.item.name;
    let mut doc = Doc::of(&payload.item).or(&format!("The `{name}` payload."));
    if let Some(origin) = &payload.origin {
        doc = doc.and(&format!("Origin: {}", markdown::code(origin)));
    }
    let (doc, owner) = (doc.inner(), payload.owner.iter());
    let sites = payload.sites.iter().map(|site| &site.name);
    let class = names::ident(payload.class.name());
    let owner_or_none = payload.owner.as_ref().map_or(quote!(None), |_| quote!(Some(OWNER)));
    let rest = match &payload.class {
        Class::Schema(schema) => schema_items(plan, schema),
        Class::Packed(fields) => super::packed::items(plan, fields),
        Class::Opaque { described_by } => {
            let described_by = described_by.iter();
            quote! {#(
                /// Where the bytes are described, since the contract does not.
                pub const DESCRIBED_BY: &str = #described_by;
            )*}
        }
    };
    let marker = names::ident(&plan.payload_trait);
    let marker_doc =
        format!(" This payload as a type, for code that is generic over [`crate::{marker}`].");
    quote! {
        #doc
        /// The payload's name in the contract.
        pub const NAME: &str = #name;
        #(
            /// Who answers for the payload.
            pub const OWNER: &str = #owner;
        )*
        /// Where the payload crosses the boundary.
        pub const SITES: &[&str] = &[#(#sites),*];
        #rest

        #[doc = #marker_doc]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct #marker;

        impl_payload!(self::#marker, #class, #owner_or_none);
    }
}

fn schema_items(plan: &Plan, schema: &Schema) -> TokenStream {
    let (shape, place) = (&schema.shape, Place::root(plan, Flavor::Owned));
    let owned = place.rust_type(shape);
    let view = Place::root(plan, Flavor::View).rust_type(shape);
    let borrowed = match shape.list_entry().map(|entry| place.rust_type(entry)) {
        // A slice could be longer than the bound.
        _ if shape.bound().is_some() => quote!(&self::Value),
        Some(entry) => quote!(&[#entry]),
        None if shape.resolved() == Shape::STRING => quote!(&str),
        None => quote!(&self::Value),
    };
    let (value, Passes { decode, validate, view: view_with, arena }) =
        (ways::to_write(shape, quote!(value)), passes(place, schema));
    let trailing = (schema.trailing == Trailing::Ignore).then(|| {
        quote! {
            ///
            /// Any bytes after it are dropped.
        }
    });
    let (versioning, constants, functions) = match schema.envelope {
        Some(envelope) => envelope_items(schema, envelope),
        None => (quote!(Versioning::Track), quote!(), quote!()),
    };
    let value_doc =
        ways::with_warning(Doc::default().and("What a message holds."), &plan.contract, shape)
            .outer();
    let max_encoded_len = types::max_encoded_len(plan.contract.greatest_wire(shape));
    quote! {
        /// How the payload may change.
        pub const VERSIONING: Versioning = #versioning;
        #constants
        #max_encoded_len

        #value_doc
        pub type Value = #owned;

        /// What a message holds, borrowed from it and from an arena.
        #[cfg(feature = "views")]
        pub type View<'a> = #view;

        /// The message for `value`.
        #[inline]
        pub fn encode(value: #borrowed) -> Vec<u8> {
            Encode::to_bytes(#value)
        }

        /// Appends the message for `value` to `buffer`.
        #[inline]
        pub fn encode_into(value: #borrowed, buffer: &mut Vec<u8>) {
            Encode::encode_into(#value, buffer);
        }

        /// Writes the message for `value` into the front of `buffer`, and returns that part.
        pub fn encode_to_slice<'a>(value: #borrowed, buffer: &'a mut [u8]) -> Result<&'a mut [u8], Error> {
            Encode::encode_to_slice(#value, buffer)
        }

        /// Reads a message, under the default limits.
        #trailing
        #[inline]
        pub fn decode(bytes: &[u8]) -> Result<self::Value, Error> {
            decode_with(bytes, &Limits::DEFAULT)
        }

        /// Reads a message, under `limits`.
        #[inline]
        pub fn decode_with(bytes: &[u8], limits: &Limits) -> Result<self::Value, Error> {
            #decode
        }

        /// Checks a message as [`decode`] does, but allocates nothing.
        #[inline]
        pub fn validate(bytes: &[u8]) -> Result<(), Error> {
            validate_with(bytes, &Limits::DEFAULT)
        }

        /// Checks a message as [`decode_with`] does, but allocates nothing.
        #[inline]
        pub fn validate_with(bytes: &[u8], limits: &Limits) -> Result<(), Error> {
            #validate
        }

        /// Reads a message as [`decode`] does, but borrows from it and keeps all else in `arena`.
        #[cfg(feature = "views")]
        #[inline]
        pub fn view<'a>(bytes: &'a [u8], arena: &'a Arena) -> Result<self::View<'a>, Error> {
            view_with(bytes, arena, &Limits::DEFAULT)
        }

        /// Like [`view`], under `limits`.
        #[cfg(feature = "views")]
        #[inline]
        pub fn view_with<'a>(bytes: &'a [u8], #arena: &'a Arena, limits: &Limits) -> Result<self::View<'a>, Error> {
            #view_with
        }

        #functions
    }
}

/// The bodies of the functions that read a message.
struct Passes {
    decode: TokenStream,
    validate: TokenStream,
    view: TokenStream,
    /// The name of the arena, if `view` uses it.
    arena: TokenStream,
}

fn passes(place: Place<'_>, Schema { shape, trailing, .. }: &Schema) -> Passes {
    let arena = if ways::needs_arena(shape) { quote!(arena) } else { quote!(_) };
    let trailing = match trailing {
        Trailing::Refuse if !needs_way(shape) => {
            return Passes {
                decode: quote!(Decode::from_bytes_with(bytes, limits)),
                validate: quote!(self::Value::validate_with(bytes, limits)),
                view: quote!(View::view_bytes_with(bytes, arena, limits)),
                arena,
            };
        }
        Trailing::Refuse => quote!(Trailing::Refuse),
        Trailing::Ignore => quote!(Trailing::Ignore),
    };
    let wire = if needs_way(shape) { place.validated_type(shape) } else { quote!(self::Value) };
    let [decode, view] = [Flavor::Owned, Flavor::View].map(|flavor| {
        let way = ways::to_read(shape, flavor);
        quote!(crate::wire::read_payload::<#wire, _>(bytes, limits, #trailing, #way))
    });
    let validate = quote!(crate::wire::validate_payload::<#wire>(bytes, limits, #trailing));
    Passes { decode, validate, view, arena }
}

/// An envelope's `Versioning`, its constants and its functions.
fn envelope_items(schema: &Schema, envelope: Envelope) -> (TokenStream, TokenStream, TokenStream) {
    let (oldest, current) = (number(envelope.oldest), number(envelope.current));
    let alias = schema.constant.iter().map(|constant| names::constant(&constant.name));
    let alias = alias.filter(|name| name != "FORMAT_VERSION").map(|name| names::ident(&name));
    let versioning =
        quote!(Versioning::Envelope { oldest: OLDEST_FORMAT_VERSION, current: FORMAT_VERSION });
    let constants = quote! {
        /// The oldest format that is read.
        pub const OLDEST_FORMAT_VERSION: u16 = #oldest;
        /// The format that is written, and that older ones are migrated to.
        pub const FORMAT_VERSION: u16 = #current;
        #(
            /// The contract's own name for [`FORMAT_VERSION`].
            pub const #alias: u16 = FORMAT_VERSION;
        )*
    };
    let functions = quote! {
        /// The format that a message says it is in, whether or not that one is read.
        pub fn peek_version(bytes: &[u8]) -> Result<u16, Error> {
            crate::wire::peek_version(bytes)
        }

        /// The message for `value` in format `version`, without the fields that this format lacks.
        ///
        /// It is an error if the format is not one that is read, or lacks a variant in `value`.
        pub fn encode_at(value: &self::Value, version: u16) -> Result<Vec<u8>, Error> {
            crate::wire::encode_at(value, version, OLDEST_FORMAT_VERSION, FORMAT_VERSION)
        }
    };
    (versioning, constants, functions)
}
