//! Generating the `Channel` marker type in a channel's module, and the impls that read and write a
//! frame's header and body.

use proc_macro2::TokenStream;
use quote::quote;

use super::frame::{ChannelTypes, MessageVariant};
use crate::backend::rust::emit::codec_adapters::Adapter;
use crate::backend::rust::emit::encode::MAX_CHAIN_LEN;
use crate::backend::rust::emit::runtime_api::EncodeBody;
use crate::backend::rust::emit::syntax::{layout, number};
use crate::backend::rust::emit::verbatim::parse;
use crate::backend::rust::emit::{module_layout, names};
use crate::codec_plan::ShapePlan;
use crate::contract::{Class, Crc, Int, IntKind, Scalar, Shape};
use crate::runtime::frames::layout::Layout;

pub fn impls(types: &ChannelTypes<'_>) -> TokenStream {
    let frames @ Layout { framing, crc_len, max_frame } = types.channel.layout();
    let (limits, default_limits) = types.plan.runtime().channel_limits();
    let buffer = types.plan.runtime().frame_buffer(framing.framed_len(max_frame));
    let layout = layout(frames);
    let crc_len = number(crc_len);
    let crc = crc(types);
    let read = read(types);
    let frame = types.frame(quote!('a));
    let writer = writer(types);
    let keep = keep(types, &limits);
    let root = module_layout::root_path(types.plan);
    let doc = format!(
        " This channel as a type, for code that is generic over [`{root}::channels::Channel`]."
    );
    quote! {
        #[doc = #doc]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct Channel;

        impl Sealed for self::Channel {}

        impl crate::channels::Channel for self::Channel {
            const NAME: &str = NAME;
            const LAYOUT: Layout = #layout;
            const LIMITS: #limits = #default_limits;

            type Frame<'a> = #frame;
            type Limits = #limits;
            type Buffer = #buffer;
            type Crc = [u8; #crc_len];

            #crc
            #read
        }

        #keep
        #writer
    }
}

fn crc(types: &ChannelTypes<'_>) -> TokenStream {
    let Some(crc) = types.channel.crc else {
        return quote!(
            #[inline]
            fn crc(_: &[u8]) -> Self::Crc {
                []
            }
        );
    };
    let algorithm = algorithm(crc);
    let int = names::ident(&format!("u{}", 8 * crc.length));
    quote! {
        fn crc(bytes: &[u8]) -> Self::Crc {
            type Crc = ::crc::Crc<#int, ::crc::Table<CRC_TABLE_ROWS>>;
            static CRC: Crc = Crc::new(&#algorithm);
            CRC.checksum(bytes).to_le_bytes()
        }
    }
}

/// Returns the parameters of `crc` as a struct literal. A named constant would not do, because the
/// names available depend on the user's version of `crc-catalog`.
fn algorithm(crc: &Crc) -> TokenStream {
    let crc::Algorithm { width, poly, init, refin, refout, xorout, check, residue } = crc.algorithm;
    let width = number(width);
    let [poly, init, xorout, check, residue] =
        [poly, init, xorout, check, residue].map(|it| parse(format!("{it:#x}")));
    quote!(::crc::Algorithm {
        width: #width, poly: #poly, init: #init, refin: #refin, refout: #refout,
        xorout: #xorout, check: #check, residue: #residue,
    })
}

fn read(types: &ChannelTypes<'_>) -> TokenStream {
    let ChannelTypes { plan, channel, variants, .. } = types;
    let limits = plan.runtime().limits_parameter();
    let [decode, take] =
        ["decode", "take_from_bytes"].map(|it| plan.runtime().call_with_limits(it));
    let marker = names::ident(&plan.payload_trait);
    let arms = variants.iter().map(|MessageVariant { payload, name, module, is_unit, .. }| {
        let owner = match payload.class {
            Class::Schema(_) => module.clone(),
            Class::Packed(_) | Class::Opaque { .. } => quote!(<#module::#marker as Payload>),
        };
        let unit = is_unit.then(|| quote!(|()|));
        quote!(#owner::#decode.map(#unit self::Message::#name))
    });
    let message = match channel.select().zip(channel.select_field(&plan.contract)) {
        None => quote!(#(#arms)*),
        Some((select, field)) => {
            let unwrap = plan.substitutes.of(&field.shape).map(|_| quote!(.0));
            let field = names::of_field(field);
            let ids = variants.iter().map(|it| &it.id);
            let get = select.int.nonzero.then(|| quote!(.get()));
            let id = if select.int.kind == IntKind::Size {
                quote!(id as i128)
            } else {
                quote!(id.into())
            };
            let has_every_id = variants.len() == 1 << select.int.bits.min(31);
            let other =
                (!has_every_id).then(|| quote!(id => return Err(FrameError::UnknownId(#id)),));
            quote!(match header.#field #unwrap #get { #(#ids => #arms,)* #other })
        }
    };
    let body = match channel.header {
        None => quote!(#message.map_err(FrameError::BadPayload)),
        Some(_) => quote! {
            let (header, bytes) = <self::Header as Decode>::#take.map_err(FrameError::BadHeader)?;
            let message = #message;
            message.map(|message| self::Frame { header, message }).map_err(FrameError::BadPayload)
        },
    };
    quote! {
        #[inline]
        fn read<'a>(bytes: &'a [u8], #limits) -> Result<Self::Frame<'a>, FrameError> { #body }
    }
}

/// Returns the `Keep` impl, which says what the `tokio-util` codec yields for a frame: the frame
/// itself, or a copy of its bytes if the frame borrows. Returns `None` if the channel has no
/// framing, and so cannot be read from a byte stream.
fn keep(types: &ChannelTypes<'_>, limits: &TokenStream) -> Option<TokenStream> {
    let (kept, name, body) = match types.borrows() {
        true => (quote!(KeptFrame<Self>), quote!(()), quote!(Ok(KeptFrame::new(bytes)))),
        false => (
            quote!(self::Frame),
            quote!(limits),
            quote!(<Self as crate::channels::Channel>::read(bytes, limits)),
        ),
    };
    types.channel.is_a_stream().then(|| {
        quote! {
            #[cfg(feature = "tokio-util")]
            impl crate::runtime::frames::codec::Keep for self::Channel {
                type Kept = #kept;

                fn keep(bytes: &[u8], #name: &#limits) -> Result<Self::Kept, FrameError> { #body }
            }
        }
    })
}

fn writer(types: &ChannelTypes<'_>) -> TokenStream {
    let ChannelTypes { plan, channel, variants, .. } = types;
    let arms = variants.iter().map(|MessageVariant { payload, name, module, is_unit, .. }| {
        let value = match &payload.class {
            _ if *is_unit => return quote!(self::Message::#name => out.put(&()),),
            Class::Schema(schema) => writable(types, &schema.shape, quote!(value)),
            Class::Packed(_) => plan.runtime().records_as_encode(module),
            Class::Opaque { .. } => plan.runtime().opaque_as_encode(),
        };
        quote!(self::Message::#name(value) => out.put(#value),)
    });
    let calls = match &channel.header {
        None => quote!(match self.0 { #(#arms)* }),
        Some(_) => {
            let calls = header_calls(types);
            let statements =
                calls.chunks(MAX_CHAIN_LEN).map(|calls| quote!(let out = out #(#calls)*;));
            quote!(#(#statements)* match &self.0.message { #(#arms)* })
        }
    };
    let writer = plan.runtime().encode_function(EncodeBody::Calls(calls));
    let frame = types.frame(quote!('_));
    let held = types.frame(quote!('f));
    quote! {
        impl Sealed for #frame {}

        impl crate::channels::Frame for #frame {
            type Channel = self::Channel;

            #[inline]
            fn content(&self) -> impl Encode { self::Content(self) }
        }

        /// Writes a frame's header and body.
        struct Content<'f>(&'f #held);

        impl Encode for self::Content<'_> { #writer }
    }
}

/// Returns the argument for the runtime's `put` method that writes `value` with the bytes of
/// `shape`. `value` is an expression for a reference.
fn writable(types: &ChannelTypes<'_>, shape: &Shape, value: TokenStream) -> TokenStream {
    Adapter::to_write(types.context(), &ShapePlan::new(&types.plan.contract, shape)).around(value)
}

/// Returns the generated `.put(…)` calls that write a frame's header. If a header field selects the
/// message, the calls write the message's id there and ignore the field's own value.
fn header_calls(types: &ChannelTypes<'_>) -> Vec<TokenStream> {
    let Some((header, select)) = types.channel.header.as_ref().zip(types.channel.select()) else {
        return vec![quote!(.put(&self.0.header))];
    };
    let id = Shape::Scalar(Scalar::Int(Int { nonzero: false, ..select.int }));
    let fields = header.fields(&types.plan.contract).list.iter().enumerate();
    let calls = fields.map(|(position, field)| {
        let name = names::of_field(field);
        let (shape, value) = match position == select.position {
            true => (&id, quote!(&self.0.message.id())),
            false => (&field.shape, quote!(&self.0.header.#name)),
        };
        let value = writable(types, shape, value);
        quote!(.put(#value))
    });
    calls.collect()
}
