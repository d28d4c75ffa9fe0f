//! What the runtime needs to know of a service: the format of its frames, and the addresses of its
//! messages.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::members::{Member, MemberKind, Members, Message};
use crate::backend::rust::emit::field_syntax::construct;
use crate::backend::rust::emit::syntax::layout;
use crate::backend::rust::emit::type_context::{Flavor, TypeContext};
use crate::backend::rust::emit::verbatim::parse;
use crate::backend::rust::emit::{CratePlan, conversions, names};
use crate::contract::{Direction, Header, Key, Select, Service, Width};

/// Returns the service's `rows` module.
pub fn rows(members: &Members<'_>) -> TokenStream {
    let validate = |message: &Message<'_>| {
        members.plan.runtime().function_with_limits(&message.module, "validate")
    };
    let rows = members.list.iter().map(|Member { row, kind, .. }| match kind {
        MemberKind::Call { request, response } => {
            let validate = validate(response);
            let [request, response] = [request, response].map(address);
            quote! {
                pub const #row: CallRow =
                    CallRow { request: #request, response: #response, validate: #validate };
            }
        }
        MemberKind::ToServer(message) | MemberKind::ToClient(message) => {
            let address = address(message);
            let validate = validate(message);
            quote!(pub const #row: TopicRow = TopicRow { address: #address, validate: #validate };)
        }
    });
    let doc = match members.service.is_postcard_rpc() {
        true => " The postcard-rpc keys of each call and topic.",
        false => " The ids of each call and topic. A service with no `select` has 0 for them.",
    };
    quote!(#![doc = #doc] #(#rows)*)
}

fn address(message: &Message<'_>) -> TokenStream {
    match (message.wire.key, message.wire.id.unwrap_or(0)) {
        (Some(key), _) => {
            let digits = key.to_string();
            parse(format!("0x{}", [0, 4, 8, 12].map(|at| &digits[at..at + 4]).join("_")))
        }
        (None, id @ ..0) => parse(format!("({id}i64).cast_unsigned()")),
        (None, id) => parse(id.to_string()),
    }
}

/// Returns the service's marker type, and its impl of the runtime's `Service`.
pub fn marker(members: &Members<'_>) -> TokenStream {
    let Members { plan, service, list } = members;
    let channel = &service.channels.to_server;
    let frames = channel.layout();
    let layout = layout(frames);
    let buffer = plan.runtime().frame_buffer(frames.framing.framed_len(frames.max_frame));
    let mut channels = Direction::BOTH.map(|to| &service.channels[to]).into_iter();
    let crc = match channels.find(|it| it.crc.is_some() && !it.messages.is_empty()) {
        Some(channel) => {
            let module = names::ident(&names::module_of_channel(&channel.item.name));
            quote!(frame_format::crc_of::<crate::channels::#module::Channel>)
        }
        None => quote!(frame_format::no_crc),
    };
    let (protocol, functions) = match service.header() {
        Some(header) => own_header(plan, service, header),
        None if service.is_postcard_rpc() => {
            let width = names::ident(&format!("{:?}", shortest_key(service)));
            (quote!(Protocol::PostcardRpc { shortest_key: Width::#width }), quote!())
        }
        None => (quote!(Protocol::Own(OwnHeader::NONE)), quote!()),
    };
    let calls = list.iter().filter(|it| matches!(it.kind, MemberKind::Call { .. }));
    let calls = calls.map(|it| &it.row);
    let topics = list.iter().filter(|it| matches!(it.kind, MemberKind::ToClient(_)));
    let topics = topics.map(|it| &it.row);
    quote! {
        /// The marker type for this service's generic client and dispatcher.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct Service;

        impl Sealed for self::Service {}

        impl crate::services::Service for self::Service {
            const NAME: &str = NAME;
            const FORMAT: FrameFormat = FrameFormat { layout: #layout, crc: #crc, protocol: #protocol };
            const CALLS: &[CallRow] = &[#(rows::#calls),*];
            const TOPICS_TO_CLIENT: &[TopicRow] = &[#(rows::#topics),*];

            type Buffer = #buffer;
        }

        #functions
    }
}

/// Returns the shortest key that the server takes. A reply has a key as long as its request's, so
/// the key of an error must differ from the others at that length too.
fn shortest_key(service: &Service) -> Width {
    let keys = || service.channels.to_client.messages.iter().filter_map(|message| message.key);
    let least = service.shortest_key_width();
    let suits =
        |width: &Width| *width >= least && !keys().any(|it| it.matches(Key::ERROR.folded(*width)));
    Width::ALL.into_iter().find(suits).unwrap_or(Width::Eight)
}

/// Returns the `Protocol` of a service with its own header, and the functions that it names.
fn own_header(plan: &CratePlan, service: &Service, header: &Header) -> (TokenStream, TokenStream) {
    let context = TypeContext::root(plan, Flavor::Owned);
    let fields = header.fields(&plan.contract);
    let path = context.path(header.id);
    let filled = [(header.select, quote!(id)), (service.sequence, quote!(sequence))];
    let [id, sequence] = filled.each_ref().map(|(field, _)| match field {
        Some(Select { position, .. }) => {
            let field = &fields.list[*position];
            let name = names::of_field(field);
            let unwrap = plan.substitutes.of(&field.shape).map(|_| quote!(.0));
            quote!(HeaderField::widened(header.#name #unwrap))
        }
        None => quote!(0),
    });
    let values = fields.list.iter().enumerate().map(|(position, field)| {
        let is_here = |it: &Option<Select>| it.is_some_and(|it| it.position == position);
        let Some((_, name)) = filled.iter().find(|(it, _)| is_here(it)) else {
            return context.inside(header.id).field_default(field);
        };
        let value = quote!(HeaderField::from_bits(#name));
        match plan.substitutes.of(&field.shape) {
            Some((wrapper, _)) => conversions::substituted(wrapper, value),
            None => value,
        }
    });
    let value = construct(path.clone(), fields, values);
    let parameters = filled.iter().map(|(field, name)| field.map_or(quote!(_), |_| name.clone()));
    let is_read = filled.iter().any(|(field, _)| field.is_some());
    let pattern = if is_read { quote!(header) } else { quote!(_) };
    let last_sequence = service.last_sequence().map_or(quote!(None), |last| {
        let last = Literal::u32_unsuffixed(last);
        quote!(Some(#last))
    });
    let protocol = quote! {
        Protocol::Own(OwnHeader { read: read_header, write: write_header, last_sequence: #last_sequence })
    };
    let functions = quote! {
        fn read_header(content: &[u8]) -> Result<OwnFrame<'_>, Error> {
            let (#pattern, body) = <#path as Decode>::take_from_bytes(content)?;
            Ok(OwnFrame { id: #id, sequence: #sequence, body })
        }

        fn write_header(#(#parameters: u64,)* buffer: &mut [u8]) -> usize {
            let header = #value;
            frame_format::write_value(&header, buffer)
        }
    };
    (protocol, functions)
}
