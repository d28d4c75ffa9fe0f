//! The generated `services` module, which has a child module for each service.

mod clients;
mod description;
mod members;
mod server;

use proc_macro2::TokenStream;
use quote::quote;

use self::clients::ClientKind;
use self::members::Members;
use self::server::Transport;
use super::doc::Doc;
use super::syntax::number;
use super::type_context::{Flavor, TypeContext};
use super::{CrateWriter, names};

pub fn emit(out: &mut CrateWriter<'_>) {
    let plan = out.plan;
    if !plan.requires.services {
        return;
    }
    let mut modules = Vec::new();
    for service in &plan.contract.services {
        let module = names::ident(&names::module(&service.item.name));
        emit_service(out, &format!("services/{module}"), &Members::of(plan, service));
        modules.push(module);
    }
    modules.sort();
    let kept_value = plan.runtime().values_borrow().then(|| {
        quote! {
            #[cfg(feature = "std")]
            pub use crate::runtime::kept_value::KeptValue;
        }
    });
    let file = quote! {
        //! One module for each service, with its clients and what a server needs.
        #![allow(
            clippy::len_without_is_empty,
            clippy::module_inception,
            clippy::result_unit_err,
            clippy::should_implement_trait,
            clippy::wrong_self_convention,
            reason = "the contract chooses the names and the types"
        )]

        #(pub mod #modules;)*

        #kept_value
        pub use crate::runtime::services::call_error::CallError;
        #[cfg(feature = "std")]
        pub use crate::runtime::services::client::blocking::{Client, Pipeline};
        #[cfg(feature = "std")]
        pub use crate::runtime::services::client::error::ClientError;
        #[cfg(feature = "std")]
        pub use crate::runtime::services::client::options::ClientOptions;
        #[cfg(feature = "tokio-util")]
        pub use crate::runtime::services::client::tokio_client::{AsyncClient, AsyncSubscription};
        #[cfg(feature = "tokio-util")]
        pub use crate::runtime::services::client::transport::AsyncPacketTransport;
        #[cfg(feature = "std")]
        pub use crate::runtime::services::client::transport::PacketTransport;
        #[cfg(feature = "std")]
        pub use crate::runtime::services::client::waiting::{PendingReply, Subscription};
        pub use crate::runtime::services::description::Service;
        pub use crate::runtime::services::dispatch::{DispatchError, Dispatched, Dispatcher, ServedBy};
    };
    out.rust_file("services", file);
}

/// Adds the module of one service at `path`, and its child modules.
fn emit_service(out: &mut CrateWriter<'_>, path: &str, members: &Members<'_>) {
    let Members { plan, service, .. } = *members;
    let mut modules = Vec::new();
    let mut add = |head: TokenStream, name: &str, file: TokenStream| {
        out.rust_file(&format!("{path}/{name}"), file);
        let name = names::ident(name);
        modules.push(quote!(#head mod #name;));
    };
    for kind in [ClientKind::Async, ClientKind::Blocking] {
        let feature = kind.feature();
        if plan.package.features.may_be_on(feature) {
            add(quote!(#[cfg(feature = #feature)]), kind.module(), clients::file(members, kind));
        }
    }
    add(quote!(), "rows", description::rows(members));
    for transport in Transport::all_of(service) {
        if let Some(file) = server::topic_encoders(members, transport) {
            add(quote!(pub), transport.module(), file);
        }
    }

    let name = &service.item.name;
    let doc = Doc::of(&service.item).or(&format!("The `{name}` service.")).inner();
    let to_client = &service.channels.to_client;
    let max_frame = TypeContext::root(plan, Flavor::Owned).length(to_client.max_frame);
    let longest = number(plan.contract.longest_frame(to_client));
    let (import, server) = server::items(members).unwrap_or_default();
    let marker = description::marker(members);
    let file = quote! {
        #doc
        use crate::runtime::services::frame_format;
        #import

        #(#modules)*

        /// The service's name in the contract.
        pub const NAME: &str = #name;
        /// The maximum total length of a frame's header, body and CRC, in bytes.
        pub const MAX_FRAME: usize = #max_frame;
        /// The maximum length in bytes of a frame that the server writes, including its framing.
        pub const MAX_ENCODED_LEN: usize = #longest;

        /// The service's client, with a blocking method for each call and topic.
        #[cfg(feature = "std")]
        pub type Client = crate::services::Client<self::Service>;

        /// The service's client on tokio.
        #[cfg(feature = "tokio-util")]
        pub type AsyncClient = crate::services::AsyncClient<self::Service>;

        #server
        #marker
    };
    out.rust_file(path, file);
}
