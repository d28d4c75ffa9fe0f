//! The methods of a service's clients, one for each call and topic.

use proc_macro2::TokenStream;
use quote::quote;

use super::members::{Given, Member, MemberKind, Members, Message};
use crate::backend::rust::emit::{CratePlan, names};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClientKind {
    Async,
    Blocking,
}

impl ClientKind {
    pub fn feature(self) -> &'static str {
        match self {
            Self::Async => "tokio-util",
            Self::Blocking => "std",
        }
    }

    pub fn module(self) -> &'static str {
        match self {
            Self::Async => "async_client",
            Self::Blocking => "blocking_client",
        }
    }
}

pub fn file(members: &Members<'_>, kind: ClientKind) -> TokenStream {
    let methods = members.list.iter().map(|member| method(members.plan, member, kind));
    if kind == ClientKind::Async {
        return quote! {
            //! The methods of the service's async client.
            use super::rows;

            impl super::AsyncClient { #(#methods)* }
        };
    }
    let starters = Vec::from_iter(members.list.iter().filter_map(|it| starter(members.plan, it)));
    let pipeline = (!starters.is_empty())
        .then(|| quote!(impl crate::services::Pipeline<'_, super::Service> { #(#starters)* }));
    quote! {
        //! The methods of the service's blocking client.
        use super::rows;

        impl super::Client { #(#methods)* }

        #pipeline
    }
}

fn method(plan: &CratePlan, member: &Member<'_>, kind: ClientKind) -> TokenStream {
    let Member { method, row, .. } = member;
    let (asyncness, wait, subscription) = match kind {
        ClientKind::Async => (quote!(async), quote!(.await), quote!(AsyncSubscription)),
        ClientKind::Blocking => (quote!(), quote!(), quote!(Subscription)),
    };
    match &member.kind {
        MemberKind::Call { request, response } => {
            let attributes = member.attributes("Makes");
            let (parameter, body) = sent(request, "request");
            let (value, decode) = received(plan, response);
            quote! {
                #attributes
                pub #asyncness fn #method(&self, #parameter) -> Result<#value, ClientError> {
                    let body = #body;
                    self.link.call(rows::#row, body, #decode) #wait
                }
            }
        }
        MemberKind::ToServer(message) => {
            let attributes = member.attributes("Sends");
            let (parameter, body) = sent(message, "message");
            quote! {
                #attributes
                pub #asyncness fn #method(&self, #parameter) -> Result<(), ClientError> {
                    let body = #body;
                    self.link.send(rows::#row, body) #wait
                }
            }
        }
        MemberKind::ToClient(message) => {
            let attributes = member.attributes("Subscribes to");
            let (value, decode) = received(plan, message);
            quote! {
                #attributes
                pub fn #method(&self) -> #subscription<#value> { self.link.subscribe(rows::#row, #decode) }
            }
        }
    }
}

/// Returns the method of `Pipeline` for `member`, if that is a call.
fn starter(plan: &CratePlan, member: &Member<'_>) -> Option<TokenStream> {
    let Member { method, row, kind: MemberKind::Call { request, response }, .. } = member else {
        return None;
    };
    let attributes = member.attributes("Starts");
    let (parameter, body) = sent(request, "request");
    let (value, decode) = received(plan, response);
    Some(quote! {
        #attributes
        pub fn #method(&self, #parameter) -> PendingReply<#value> {
            let body = #body;
            self.link.start(rows::#row, body, #decode)
        }
    })
}

/// Returns the parameter `name` that takes `message`, and the expression that encodes it.
fn sent(message: &Message<'_>, name: &str) -> (Option<TokenStream>, TokenStream) {
    let Given { parameter, reference } = message.given(name);
    let module = &message.module;
    (parameter, quote!(#module::encode(#reference)))
}

/// Returns the type in which a client gives `message`, and the function that decodes it.
fn received(plan: &CratePlan, message: &Message<'_>) -> (TokenStream, TokenStream) {
    let module = &message.module;
    if message.borrows() {
        let marker = names::ident(&plan.payload_trait);
        return (quote!(KeptValue<#module::#marker>), quote!(|bytes, _| KeptValue::new(bytes)));
    }
    (message.rust_type(message.context()), plan.runtime().function_with_limits(module, "decode"))
}
