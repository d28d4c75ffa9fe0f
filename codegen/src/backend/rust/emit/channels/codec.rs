//! A channel's marker type, and how its header and payload are read and written.

use proc_macro2::TokenStream;
use quote::quote;

use super::frame::{Types, Variant};
use crate::backend::rust::emit::encode::LONGEST_CHAIN;
use crate::backend::rust::emit::shapes::number;
use crate::backend::rust::emit::signatures::{self, Writes};
use crate::backend::rust::emit::verbatim::parse;
use crate::backend::rust::emit::ways::Way;
use crate::backend::rust::emit::{module, names};
use crate::contract::{Class, Crc, Int, IntKind, Scalar, Shape};
use crate::runtime::frames::layout::{Framing, Layout};

pub fn impls(types: &Types<'_>) -> TokenStream {
    let Layout { framing, crc_len, max_frame } = types.channel.layout();
    let (limits, default_limits, buffer) = if types.plan.uses.heap {
        (quote!(Limits), quote!(Limits::DEFAULT), quote!(Vec<u8>))
    } else {
        let length = number(framing.framed_len(max_frame));
        (quote!(()), quote!(()), quote!([u8; #length]))
    };
    let framing = match framing {
        Framing::Cobs => quote!(Framing::Cobs),
        Framing::Varint => quote!(Framing::Varint),
        Framing::Transport => quote!(Framing::Transport),
        Framing::LittleEndian(width) | Framing::BigEndian(width) => {
            let is_big = framing == Framing::BigEndian(width);
            let width = number(width);
            if is_big {
                quote!(Framing::BigEndian(#width))
            } else {
                quote!(Framing::LittleEndian(#width))
            }
        }
    };
    let crc_len = number(crc_len);
    let crc = crc(types);
    let read = read(types);
    let frame = types.frame(quote!('a));
    let writer = writer(types);
    let keep = keep(types, &limits);
    let root = module::root_from_a_grandchild(types.plan);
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
            const LAYOUT: Layout = Layout { framing: #framing, crc_len: #crc_len, max_frame: MAX_FRAME };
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

fn crc(types: &Types<'_>) -> TokenStream {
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

/// Spelt out, since the names that `crc` has depend on the user's version of `crc-catalog`.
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

fn read(types: &Types<'_>) -> TokenStream {
    let Types { plan, channel, variants, .. } = types;
    let (limits, given, with, take) = match plan.uses.heap {
        true => {
            (quote!(limits: &Limits), quote!(, limits), "decode_with", quote!(take_from_bytes_with))
        }
        false => (quote!((): &()), quote!(), "decode", quote!(take_from_bytes)),
    };
    let with = names::ident(with);
    let marker = names::ident(&plan.payload_trait);
    let arms = variants.iter().map(|Variant { payload, name, module, is_unit, .. }| {
        let decode = match payload.class {
            Class::Schema(_) => quote!(#module::#with),
            Class::Packed(_) | Class::Opaque { .. } => quote!(<#module::#marker as Payload>::#with),
        };
        let unit = is_unit.then(|| quote!(|()|));
        quote!(#decode(bytes #given).map(#unit self::Message::#name))
    });
    let message = match channel.select().zip(channel.select_field(&plan.contract)) {
        None => quote!(#(#arms)*),
        Some((select, field)) => {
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
            quote!(match header.#field #get { #(#ids => #arms,)* #other })
        }
    };
    let body = match channel.header {
        None => quote!(#message.map_err(FrameError::BadPayload)),
        Some(_) => quote! {
            let (header, bytes) = <self::Header as Decode>::#take(bytes #given).map_err(FrameError::BadHeader)?;
            let message = #message;
            message.map(|message| self::Frame { header, message }).map_err(FrameError::BadPayload)
        },
    };
    quote! {
        #[inline]
        fn read<'a>(bytes: &'a [u8], #limits) -> Result<Self::Frame<'a>, FrameError> { #body }
    }
}

/// What `tokio-util` is given for a frame.
fn keep(types: &Types<'_>, limits: &TokenStream) -> Option<TokenStream> {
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

fn writer(types: &Types<'_>) -> TokenStream {
    let Types { plan, channel, variants, .. } = types;
    let opaque = match plan.uses.heap {
        true => quote!(crate::runtime::frame_heap::Opaque),
        false => quote!(crate::wire::Opaque),
    };
    let arms = variants.iter().map(|Variant { payload, name, module, is_unit, .. }| {
        let value = match &payload.class {
            _ if *is_unit => return quote!(self::Message::#name => out.put(&()),),
            Class::Schema(schema) => {
                Way::to_write(types.place(), &schema.shape).around(quote!(value))
            }
            Class::Packed(_) if plan.uses.heap => quote!(&#opaque(&#module::encode(value))),
            Class::Packed(_) => quote!(&#opaque::of_records(value)),
            Class::Opaque { .. } => quote!(&#opaque(value)),
        };
        quote!(self::Message::#name(value) => out.put(#value),)
    });
    let calls = match &channel.header {
        None => quote!(match self.0 { #(#arms)* }),
        Some(_) => {
            let calls = header_calls(types);
            let statements =
                calls.chunks(LONGEST_CHAIN).map(|calls| quote!(let out = out #(#calls)*;));
            quote!(#(#statements)* match &self.0.message { #(#arms)* })
        }
    };
    let writer = signatures::writer(plan, Writes::Calls(calls));
    let frame = types.frame(quote!('_));
    let held = types.frame(quote!('f));
    quote! {
        impl Sealed for #frame {}

        impl crate::channels::Frame for #frame {
            type Channel = self::Channel;

            #[inline]
            fn content(&self) -> impl Encode { self::Content(self) }
        }

        /// Writes a frame's header and payload.
        struct Content<'f>(&'f #held);

        impl Encode for self::Content<'_> { #writer }
    }
}

/// The header's fields, with the message's id in place of the one that it has.
fn header_calls(types: &Types<'_>) -> Vec<TokenStream> {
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
        let value = Way::to_write(types.place(), shape).around(value);
        quote!(.put(#value))
    });
    calls.collect()
}
