//! The generated `channels` module, which has a child module for each channel.

mod codec;
mod frame;
mod functions;

use proc_macro2::TokenStream;
use quote::quote;

use self::frame::ChannelTypes;
use super::doc::Doc;
use super::syntax::number;
use super::type_context::{Flavor, TypeContext};
use super::{CratePlan, CrateWriter, names};
use crate::contract::Channel;

pub fn emit(out: &mut CrateWriter<'_>) {
    let plan = out.plan;
    if !plan.requires.channels {
        return;
    }
    let mut modules = Vec::new();
    for channel in plan.contract.generated_channels() {
        let module = names::ident(&names::module_of_channel(&channel.item.name));
        out.rust_file(&format!("channels/{module}"), file(plan, channel));
        modules.push(module);
    }
    modules.sort();
    let file = quote! {
        //! One module for each channel. A channel defines how messages are framed for transport.
        #(pub mod #modules;)*

        pub use crate::runtime::frames::channel::{Channel, Frame};
        #[cfg(feature = "tokio-util")]
        pub use crate::runtime::frames::codec::{FrameCodec, KeptFrame};
        pub use crate::runtime::frames::error::{FrameError, StreamError};
        #[cfg(feature = "std")]
        pub use crate::runtime::frames::io::write_to;
        #[cfg(any(feature = "embedded-io", feature = "embedded-io-async"))]
        pub use crate::runtime::frames::port::PortReader;
        #[cfg(feature = "embedded-io")]
        pub use crate::runtime::frames::port::write_to_port;
        #[cfg(feature = "embedded-io-async")]
        pub use crate::runtime::frames::port::write_to_port_async;
        pub use crate::runtime::frames::reader::FrameReader;
    };
    out.rust_file("channels", file);
}

fn file(plan: &CratePlan, channel: &Channel) -> TokenStream {
    let name = &channel.item.name;
    let types = ChannelTypes::of(plan, channel);
    let crc = channel.crc.map(|crc| format!(", and its CRC is `{}`", crc.name)).unwrap_or_default();
    let doc = Doc::of(&channel.item).or(&format!("The `{name}` channel."));
    let doc = doc.and(&format!("Its framing is `{}`{crc}.", channel.framing)).inner();
    let max_frame = TypeContext::root(plan, Flavor::Owned).length(channel.max_frame);
    let longest = number(plan.contract.longest_frame(channel));
    let definitions = types.definitions();
    let functions = functions::all(&types);
    let codec = codec::impls(&types);
    quote! {
        #doc
        /// The channel's name in the contract.
        pub const NAME: &str = #name;
        /// The maximum total length of a frame's header, body and CRC, in bytes.
        pub const MAX_FRAME: usize = #max_frame;
        /// The maximum length of an encoded frame in bytes, including its framing.
        pub const MAX_ENCODED_LEN: usize = #longest;

        #definitions
        #functions
        #codec
    }
}
