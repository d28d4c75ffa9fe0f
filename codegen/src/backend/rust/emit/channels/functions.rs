//! The public functions and reader aliases in a channel's module.

use proc_macro2::TokenStream;
use quote::quote;

use super::frame::ChannelTypes;

pub fn all(types: &ChannelTypes<'_>) -> TokenStream {
    let frame = types.frame(quote!('_));
    let runtime = types.plan.runtime();
    let alloc_gate = runtime.alloc_gate();
    let reading =
        if types.channel.is_a_stream() { readers() } else { runtime.frame_decoders(&frame) };
    quote! {
        /// Encodes `frame`. Fails if its header, body and CRC are longer than [`MAX_FRAME`].
        #alloc_gate
        #[inline]
        pub fn encode(frame: &#frame) -> Result<Vec<u8>, FrameError> {
            crate::runtime::frames_to_vec::encode(frame)
        }

        /// Encodes `frame` and appends it to `buffer`. On an error, `buffer` is unchanged.
        #alloc_gate
        #[inline]
        pub fn encode_into(frame: &#frame, buffer: &mut Vec<u8>) -> Result<(), FrameError> {
            crate::runtime::frames_to_vec::encode_into(frame, buffer)
        }

        /// Writes `frame` into the front of `buffer`, and returns the bytes written.
        ///
        /// A buffer of [`MAX_ENCODED_LEN`] bytes is enough for any frame.
        #[inline]
        pub fn encode_to_slice<'a>(frame: &#frame, buffer: &'a mut [u8]) -> Result<&'a mut [u8], FrameError> {
            crate::runtime::frames::channel::encode_to_slice(frame, buffer)
        }

        /// Like [`encode_to_slice`], but takes an encoded header and body. They are not checked, so
        /// this can relay an unknown message, or send an older format of a payload.
        pub fn encode_content<'a>(content: &[u8], buffer: &'a mut [u8]) -> Result<&'a mut [u8], FrameError> {
            crate::runtime::frames::channel::encode_content::<self::Channel>(content, buffer)
        }

        #reading
    }
}

fn readers() -> TokenStream {
    quote! {
        /// Reads frames from a byte stream, which may be fed in pieces of any size.
        pub type Reader = FrameReader<self::Channel>;

        /// Reads frames from an `embedded-io` reader, such as a serial port.
        #[cfg(any(feature = "embedded-io", feature = "embedded-io-async"))]
        pub type PortReader = crate::channels::PortReader<self::Channel>;

        /// Decodes and encodes this channel's frames for `tokio-util`.
        #[cfg(feature = "tokio-util")]
        pub type Codec = FrameCodec<self::Channel>;
    }
}
