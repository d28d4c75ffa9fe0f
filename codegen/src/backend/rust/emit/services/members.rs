//! The Rust names and types of a service's calls and topics.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::backend::rust::emit::codec_adapters::Adapter;
use crate::backend::rust::emit::doc::Doc;
use crate::backend::rust::emit::type_context::{Flavor, TypeContext};
use crate::backend::rust::emit::{CratePlan, deprecation, names};
use crate::codec_plan::ShapePlan;
use crate::contract::{ChannelMessage, Form, Item, Leaf, Service, ServiceMember, Shape};

pub struct Members<'c> {
    pub plan: &'c CratePlan,
    pub service: &'c Service,
    /// The calls, and then the topics.
    pub list: Vec<Member<'c>>,
}

/// A call or a topic.
pub struct Member<'c> {
    pub item: &'c Item,
    pub is_standard: bool,
    pub method: Ident,
    /// The member's constant in the service's `rows` module.
    pub row: Ident,
    pub kind: MemberKind<'c>,
}

pub enum MemberKind<'c> {
    Call { request: Message<'c>, response: Message<'c> },
    ToServer(Message<'c>),
    ToClient(Message<'c>),
}

/// A request, a response, or a topic's message.
pub struct Message<'c> {
    plan: &'c CratePlan,
    pub wire: &'c ChannelMessage,
    pub shape: &'c Shape,
    /// The path of the generated module for this message's payload.
    pub module: TokenStream,
}

impl<'c> Members<'c> {
    pub fn of(plan: &'c CratePlan, service: &'c Service) -> Self {
        let message = |wire: &'c ChannelMessage| {
            let module = names::ident(&names::module(&plan.contract.payload_of(wire).item.name));
            let shape = plan.contract.shape_of(wire);
            Message { plan, wire, shape, module: quote!(crate::payloads::#module) }
        };
        let member = |member: ServiceMember<'c>| {
            let kind = match (member.to_server().map(message), member.to_client().map(message)) {
                (Some(request), Some(response)) => MemberKind::Call { request, response },
                (Some(message), None) => MemberKind::ToServer(message),
                (None, message) => MemberKind::ToClient(message?),
            };
            let ServiceMember { item, is_standard, .. } = member;
            let name = names::method(item);
            let row = names::ident(&name.to_uppercase());
            Some(Member { item, is_standard, method: names::ident(&name), row, kind })
        };
        Self { plan, service, list: service.calls_and_topics().filter_map(member).collect() }
    }
}

impl Member<'_> {
    /// Returns the doc comment and any `#[deprecated]` of one of the member's functions. The
    /// comment starts with `verb`, as in "Sends the topic `x`.", and then has the member's `doc`.
    pub fn attributes(&self, verb: &str) -> TokenStream {
        let noun = match self.kind {
            MemberKind::Call { .. } => "call",
            MemberKind::ToServer(_) | MemberKind::ToClient(_) => "topic",
        };
        let summary = format!("{verb} the {noun} `{}`.", self.item.name);
        let own = self.item.doc.as_deref().unwrap_or_default();
        let doc = Some(format!("{summary}\n\n{own}").trim_end().into());
        let doc = Doc::of(&Item { doc, ..self.item.clone() }).outer();
        let deprecated = deprecation::attribute(self.item);
        quote!(#doc #deprecated)
    }
}

/// How a function takes a message that it encodes.
pub struct Given {
    /// The function's parameter, with a comma after it. A `unit` message has none.
    pub parameter: Option<TokenStream>,
    /// An expression for a reference to the message.
    pub reference: TokenStream,
}

impl<'c> Message<'c> {
    /// The context in which lifetimes are elided.
    pub fn context(&self) -> TypeContext<'c> {
        TypeContext::root(self.plan, Flavor::Owned).with_elided_lifetime()
    }

    pub fn is_unit(&self) -> bool {
        self.plan.substitutes.unsubstituted(self.shape) == Some(&Shape::Unit)
    }

    pub fn borrows(&self) -> bool {
        self.context().generics(self.shape).is_some()
    }

    /// A shape that is boxed or replaced goes by the name `Value` of its payload, so that no lint
    /// objects to a signature with the type that the contract chose.
    pub fn rust_type(&self, context: TypeContext<'_>) -> TokenStream {
        if self.plan.substitutes.within(self.shape).is_empty() {
            return context.rust_type(self.shape);
        }
        let module = &self.module;
        let generics = context.generics(self.shape);
        quote!(#module::Value #generics)
    }

    /// A number, `bool` or `char` is taken by value, and all else by reference.
    pub fn given(&self, name: &str) -> Given {
        let name = names::ident(name);
        let value = self.rust_type(self.context());
        let shape = self.plan.substitutes.unsubstituted(self.shape);
        let is_scalar = shape
            .is_some_and(|it| matches!(it.form(), Form::Leaf(Leaf::Scalar(_))) && !it.is_string());
        if self.is_unit() {
            Given { parameter: None, reference: quote!(&()) }
        } else if is_scalar {
            Given { parameter: Some(quote!(#name: #value,)), reference: quote!(&#name) }
        } else {
            let borrowed = self.context().parameter_type(self.shape, value);
            Given { parameter: Some(quote!(#name: #borrowed,)), reference: quote!(#name) }
        }
    }

    /// Returns an expression that implements `Encode` for the message that `reference` refers to.
    pub fn writable(&self, reference: TokenStream) -> TokenStream {
        let context = TypeContext::root(self.plan, Flavor::Owned);
        Adapter::to_write(context, &ShapePlan::new(context.contract, self.shape)).around(reference)
    }
}
