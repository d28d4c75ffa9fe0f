//! What a service's server gets: the `Server` trait, its dispatchers, and an encoder for each topic
//! to the client.

use proc_macro2::TokenStream;
use quote::quote;

use super::members::{Given, Member, MemberKind, Members, Message};
use crate::backend::rust::emit::syntax::number;
use crate::backend::rust::emit::type_context::{Flavor, TypeContext};
use crate::contract::Service;

/// Whether frames have the service's framing, or are kept apart by their transport.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transport {
    Packets,
    Stream,
}

impl Transport {
    /// A service with its own header keeps its framing inside packets, so it has just one form.
    pub fn all_of(service: &Service) -> impl Iterator<Item = Self> {
        let is_a_stream = service.channels.to_server.is_a_stream();
        let packets = (service.is_postcard_rpc() || !is_a_stream).then_some(Self::Packets);
        packets.into_iter().chain(is_a_stream.then_some(Self::Stream))
    }

    pub fn module(self) -> &'static str {
        match self {
            Self::Packets => "to_packet",
            Self::Stream => "to_stream",
        }
    }
}

/// A call or a topic that the server receives.
struct Served<'m> {
    member: &'m Member<'m>,
    request: &'m Message<'m>,
    /// It is `None` for a topic, and for a `unit` response, which has no bytes.
    response: Option<&'m Message<'m>>,
    /// The name of the method's parameter.
    parameter: TokenStream,
}

/// Returns the `Server` trait and its dispatchers, after any import that they need. Returns `None`
/// if nothing goes to the server.
pub fn items(members: &Members<'_>) -> Option<(Option<TokenStream>, TokenStream)> {
    let served = members.list.iter().filter_map(|member| {
        let (request, response, parameter) = match &member.kind {
            MemberKind::Call { request, response } => (request, Some(response), quote!(request)),
            MemberKind::ToServer(message) => (message, None, quote!(message)),
            MemberKind::ToClient(_) => return None,
        };
        Some(Served { member, request, response: response.filter(|it| !it.is_unit()), parameter })
    });
    let served = Some(Vec::from_iter(served)).filter(|served| !served.is_empty())?;
    let methods = served.iter().filter(|it| !it.member.is_standard).map(|it| method(members, it));
    let dispatchers = Transport::all_of(members.service).map(dispatcher);
    let routes = routes(members, &served);
    let has_packets = Transport::all_of(members.service).any(|it| it == Transport::Packets);
    let uses_dispatch = has_packets || served.iter().any(|it| it.response.is_some());
    let import = uses_dispatch.then(|| {
        quote!(
            use crate::runtime::services::dispatch;
        )
    });
    let items = quote! {
        /// What a server does for each call, and for each topic that it receives.
        pub trait Server { #(#methods)* }

        #(#dispatchers)*
        #routes
    };
    Some((import, items))
}

fn method(members: &Members<'_>, served: &Served<'_>) -> TokenStream {
    let Served { member, request, response, parameter } = served;
    // A response that could borrow from the request as well as from the server needs a named
    // lifetime.
    let (context, generics, lifetime) =
        match request.borrows() && response.is_some_and(Message::borrows) {
            true => (TypeContext::root(members.plan, Flavor::Owned), quote!(<'a>), quote!('a)),
            false => (request.context(), quote!(), quote!()),
        };
    let attributes = member.attributes("Serves");
    let name = &member.method;
    let request = (!request.is_unit()).then(|| request.rust_type(context)).into_iter();
    let response = response.map(|it| it.rust_type(context)).into_iter();
    quote!(#attributes fn #name #generics(&#lifetime mut self #(, #parameter: #request)*) #(-> #response)*;)
}

fn dispatcher(transport: Transport) -> TokenStream {
    match transport {
        Transport::Stream => quote! {
            /// Reads frames from a byte stream, and calls a [`Server`] for each.
            pub type Dispatcher = crate::services::Dispatcher<self::Service>;
        },
        Transport::Packets => quote! {
            /// Calls `server` for the frame in `packet`, which has no framing. Writes any reply
            /// into the front of `reply`, for which [`MAX_ENCODED_LEN`] bytes are enough.
            pub fn dispatch_packet<'b>(packet: &[u8], server: &mut (impl self::Server + ?Sized), reply: &'b mut [u8]) -> Dispatched<'b> {
                dispatch::dispatch_packet::<self::Service, _>(packet, server, reply)
            }
        },
    }
}

/// Returns the impl through which the runtime calls the methods of a `Server`.
fn routes(members: &Members<'_>, served: &[Served<'_>]) -> TokenStream {
    let rows = served.iter().map(|it| &it.member.row);
    let positions = (0..served.len()).map(number);
    let arms = served.iter().map(arm);
    let name_if = |is_used: bool, name| if is_used { name } else { quote!(_) };
    let server = name_if(served.iter().any(|it| !it.member.is_standard), quote!(server));
    let room = name_if(served.iter().any(|it| it.response.is_some()), quote!(room));
    let mut messages = served.iter().flat_map(|it| it.response.into_iter().chain([it.request]));
    let has_no_values = messages.any(|it| members.plan.contract.min_wire_len(it.shape).is_none());
    let allow = has_no_values.then(|| quote!(#[allow(unreachable_code, unused_variables)]));
    quote! {
        impl<T: self::Server + ?Sized> ServedBy<T> for self::Service {
            const ROUTES: &[Route] = &[#(rows::#rows.route()),*];

            #allow
            fn serve(#server: &mut T, position: usize, body: &[u8], #room: &mut [u8]) -> Result<usize, Error> {
                let length = match position { #(#positions => { #arms })* _ => 0 };
                Ok(length)
            }
        }
    }
}

/// Returns the statements that serve one message, and give the length of its response.
fn arm(Served { member, request, response, parameter }: &Served<'_>) -> TokenStream {
    let module = &request.module;
    let name = &member.method;
    let (decode, argument) = match request.is_unit() {
        true => (quote!(#module::decode(body)?;), None),
        false => (quote!(let #parameter = #module::decode(body)?;), Some(parameter)),
    };
    let call = quote!(self::Server::#name(server, #argument));
    match response {
        None => quote!(#decode #call; 0),
        Some(response) => {
            // The only standard call is ping, which answers with its request.
            let value = if member.is_standard { quote!(&#parameter) } else { quote!(&#call) };
            let value = response.writable(value);
            quote!(#decode dispatch::respond(#value, room))
        }
    }
}

/// Returns the module that encodes each topic to the client for `transport`, or `None` if there is
/// no such topic.
pub fn topic_encoders(members: &Members<'_>, transport: Transport) -> Option<TokenStream> {
    let encode = match transport {
        Transport::Packets => quote!(topic_as_packet),
        Transport::Stream => quote!(topic_as_frame),
    };
    let functions = members.list.iter().filter_map(|member| {
        let MemberKind::ToClient(message) = &member.kind else { return None };
        let Member { method, row, .. } = member;
        let attributes = member.attributes("Encodes a frame of");
        let Given { parameter, reference } = message.given("message");
        let value = message.writable(reference);
        Some(quote! {
            #attributes
            pub fn #method<'b>(#parameter buffer: &'b mut [u8]) -> Result<&'b mut [u8], FrameError> {
                let address = rows::#row.address;
                dispatch::#encode::<super::Service>(address, #value, buffer)
            }
        })
    });
    let functions = Some(Vec::from_iter(functions)).filter(|functions| !functions.is_empty())?;
    let doc = match transport {
        Transport::Packets => " Encodes each topic to the client as a packet, with no framing.",
        Transport::Stream => " Encodes each topic to the client as a frame of a byte stream.",
    };
    Some(quote! {
        #![doc = #doc]
        //!
        //! Each function writes into the front of `buffer`, for which the service's
        //! `MAX_ENCODED_LEN` bytes are enough, and returns the bytes written.
        #![allow(clippy::needless_lifetimes, reason = "only some messages are references")]

        use super::rows;
        use crate::runtime::services::dispatch;

        #(#functions)*
    })
}
