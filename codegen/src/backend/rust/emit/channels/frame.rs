//! The types in a channel's module: `Header`, `Message` and `Frame`.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use crate::backend::rust::emit::conversions;
use crate::backend::rust::emit::doc::Doc;
use crate::backend::rust::emit::field_syntax::construct;
use crate::backend::rust::emit::syntax::integer;
use crate::backend::rust::emit::type_context::{Flavor, TypeContext};
use crate::backend::rust::emit::type_definition::{LARGE_VARIANT, attributes};
use crate::backend::rust::emit::{CratePlan, defmt, deprecation, names};
use crate::contract::{Channel, ChannelMessage, Class, Int, Payload, Shape};
use crate::model::Impl;

pub struct ChannelTypes<'c> {
    pub plan: &'c CratePlan,
    pub channel: &'c Channel,
    pub variants: Vec<MessageVariant<'c>>,
    header_borrows: bool,
    message_borrows: bool,
}

/// One variant of a channel's `Message` enum.
pub struct MessageVariant<'c> {
    pub message: &'c ChannelMessage,
    pub payload: &'c Payload,
    pub name: Ident,
    /// The path of the generated module for this message's payload.
    pub module: TokenStream,
    pub id: Option<Literal>,
    /// Whether the message's payload is `unit`, so that the variant holds nothing.
    pub is_unit: bool,
}

impl<'c> ChannelTypes<'c> {
    pub fn of(plan: &'c CratePlan, channel: &'c Channel) -> Self {
        let context = TypeContext::root(plan, Flavor::Owned);
        let variants = channel.messages.iter().map(|message| {
            let payload = plan.contract.payload_of(message);
            let module = names::ident(&names::module(&payload.item.name));
            let shape = payload.schema().and_then(|it| plan.substitutes.unsubstituted(&it.shape));
            MessageVariant {
                message,
                payload,
                name: names::of_type(&message.item),
                module: quote!(crate::payloads::#module),
                id: message.id.map(Literal::i128_unsuffixed),
                is_unit: shape == Some(&Shape::Unit),
            }
        });
        let variants: Vec<_> = variants.collect();
        let borrows = |variant: &MessageVariant<'_>| match variant.payload.schema() {
            Some(schema) => context.generics(&schema.shape).is_some(),
            None => plan.runtime().values_borrow(),
        };
        let header = channel.header.as_ref();
        let header_borrows = header.is_some_and(|it| context.generics_of_type(it.id).is_some());
        Self {
            plan,
            channel,
            header_borrows,
            message_borrows: variants.iter().any(borrows),
            variants,
        }
    }

    pub fn context(&self) -> TypeContext<'c> {
        TypeContext::root(self.plan, Flavor::Owned)
    }

    pub fn borrows(&self) -> bool {
        self.header_borrows || self.message_borrows
    }

    /// Returns the channel's `Frame` type, with `lifetime` as its argument if it borrows.
    pub fn frame(&self, lifetime: TokenStream) -> TokenStream {
        let generics = self.borrows().then(|| quote!(<#lifetime>));
        quote!(self::Frame #generics)
    }

    pub fn definitions(&self) -> TokenStream {
        let derives = &self.plan.channels[&self.channel.item.name];
        let [message, frame] =
            [&derives.message, &derives.frame].map(|it| attributes(it, defmt::derive(self.plan)));
        let message = self.message(&message);
        let frame = self.frame_definition(&frame);
        quote!(#message #frame)
    }

    fn message(&self, derives: &TokenStream) -> TokenStream {
        let mut shapes = self.variants.iter().filter_map(|it| Some(&it.payload.schema()?.shape));
        let is_large =
            shapes.any(|shape| self.plan.memory.layout(shape, None).size > LARGE_VARIANT);
        let allow = is_large.then(|| quote!(#[allow(clippy::large_enum_variant)]));
        let variants = self.variants.iter().map(|variant| {
            let MessageVariant { message, payload, name, .. } = variant;
            let id = message.id.map(|id| format!(", with id {id}")).unwrap_or_default();
            let about = format!("The `{}` payload{id}.", payload.item.name);
            let doc = Doc::of(&message.item).and(&about).outer();
            let held = (!variant.is_unit).then(|| self.held_by(variant)).into_iter();
            let deprecated = deprecation::attribute(&payload.item);
            quote!(#doc #deprecated #name #((#held))*)
        });
        let patterns = || {
            self.variants.iter().map(|MessageVariant { name, is_unit, .. }| match is_unit {
                true => quote!(Self::#name),
                false => quote!(Self::#name(_)),
            })
        };
        let id = self.channel.select().map(|select| {
            let int = integer(Int { nonzero: false, ..select.int });
            let patterns = patterns();
            let ids = self.variants.iter().map(|variant| &variant.id);
            quote! {
                /// The number that identifies this kind of message in a frame's header.
                pub const fn id(&self) -> #int { match self { #(#patterns => #ids,)* } }
            }
        });
        let patterns = patterns();
        let names = self.variants.iter().map(|it| &it.message.item.name);
        let (named, elided) = self.message_borrows.then(|| (quote!(<'a>), quote!(<'_>))).unzip();
        quote! {
            /// A message of this channel, with one variant for each payload that it carries.
            #derives
            #allow
            pub enum Message #named { #(#variants),* }

            impl self::Message #elided {
                #id

                /// The name that the contract gives this kind of message.
                pub const fn name(&self) -> &'static str { match self { #(#patterns => #names,)* } }
            }
        }
    }

    fn held_by(&self, MessageVariant { payload, module, .. }: &MessageVariant<'_>) -> TokenStream {
        match &payload.class {
            Class::Schema(schema) => {
                let attribute = defmt::of_field(self.plan, &schema.shape);
                let generics = self.context().generics(&schema.shape);
                quote!(#attribute #module::Value #generics)
            }
            Class::Packed(_) => self.plan.runtime().records_type(module),
            Class::Opaque { .. } => self.plan.runtime().opaque_type(),
        }
    }

    fn frame_definition(&self, derives: &TokenStream) -> TokenStream {
        let [in_header, in_message, in_frame] =
            [self.header_borrows, self.message_borrows, self.borrows()]
                .map(|borrows| borrows.then(|| quote!(<'a>)));
        let Some(header) = &self.channel.header else {
            return quote! {
                /// The content of one frame. This channel has no header, so it is just a message.
                pub type Frame #in_frame = self::Message #in_message;
            };
        };
        let header_type = self.context().path(header.id);
        let header_doc = match self.channel.select_field(&self.plan.contract) {
            Some(field) => format!(
                "The frame's header. Encoding ignores its `{}`, and writes the message's id there.",
                names::field_name(&field.item)
            ),
            None => "The frame's header.".into(),
        };
        let header_doc = Doc::default().and(&header_doc).outer();
        let from = self.header_for_a_message().map(|body| {
            quote! {
                /// Gives the header its default values, and the message's id if it has an id field.
                impl #in_frame From<self::Message #in_message> for self::Frame #in_frame {
                    fn from(message: self::Message #in_message) -> Self { #body }
                }
            }
        });
        quote! {
            /// The header that each frame starts with.
            pub type Header #in_header = #header_type #in_header;

            /// The content of one frame.
            #derives
            pub struct Frame #in_frame {
                #header_doc
                pub header: self::Header #in_header,
                /// The message that follows the header.
                pub message: self::Message #in_message,
            }

            #from
        }
    }

    /// Returns the body of `From<Message> for Frame`, which pairs the message with a default
    /// header. Returns `None` if the channel has no header, or if the header's type has no default.
    fn header_for_a_message(&self) -> Option<TokenStream> {
        let contract = &*self.plan.contract;
        let header = self.channel.header.as_ref()?;
        let default = contract[header.id].default.as_ref()?;
        let has_default_impl = !self.plan[header.id].omits(Impl::Default);
        let Some((select, field)) = header.select.zip(self.channel.select_field(contract)) else {
            let header = match has_default_impl {
                true => quote!(Default::default()),
                false => self.context().named_literal(header.id, quote!(self::Header), default),
            };
            return Some(quote!(Self { header: #header, message }));
        };
        let rest = (header.fields(contract).list.len() > 1).then(|| quote!(, ..Default::default()));
        let int = integer(select.int);
        let name = names::of_field(field);
        let id = match select.int.nonzero {
            true => quote!(NonZero::new(message.id()).unwrap_or(<#int>::MAX)),
            false => quote!(message.id()),
        };
        let id = match self.plan.substitutes.of(&field.shape) {
            Some((wrapper, _)) => conversions::substituted(wrapper, id),
            None => id,
        };
        if has_default_impl {
            return Some(quote!(Self { header: self::Header { #name: #id #rest }, message }));
        }
        let fields = header.fields(contract);
        let context = self.context().inside(header.id);
        let values = fields.list.iter().zip(default.items()).map(|(other, value)| {
            if other.id == field.id { id.clone() } else { context.literal(&other.shape, value) }
        });
        let header = construct(quote!(self::Header), fields, values);
        Some(quote!(Self { header: #header, message }))
    }
}
