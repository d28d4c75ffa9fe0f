//! Converting values between bytes and JSON by interpreting a contract at run time, with no
//! generated code.

#[cfg(feature = "cli")]
mod codec;
#[cfg(feature = "cli")]
mod decode;
#[cfg(feature = "cli")]
mod encode;
#[cfg(feature = "cli")]
mod frame_from_json;
#[cfg(feature = "cli")]
mod frame_json_keys;
#[cfg(feature = "cli")]
mod frame_samples;
#[cfg(feature = "cli")]
mod frame_trace;
#[cfg(feature = "cli")]
mod frames;
mod from_json;
#[cfg(feature = "cli")]
mod from_ron;
mod from_text;
#[cfg(feature = "cli")]
mod int_from_bytes;
#[cfg(feature = "cli")]
pub mod notes;
#[cfg(feature = "cli")]
mod plan_cache;
#[cfg(feature = "cli")]
pub mod positions;
#[cfg(feature = "cli")]
mod route;
#[cfg(feature = "cli")]
mod rpc_frame_from_json;
#[cfg(feature = "cli")]
mod rpc_frames;
#[cfg(feature = "cli")]
mod sample;
mod scalar_from_json;
#[cfg(feature = "device")]
mod service_frames;
mod to_json;
#[cfg(feature = "cli")]
mod trace;

#[cfg(feature = "cli")]
pub use self::codec::{Codec, Described, Message};
#[cfg(feature = "cli")]
pub use self::decode::Extent;
#[cfg(feature = "cli")]
pub use self::encode::encode_value;
#[cfg(feature = "cli")]
pub use self::frame_from_json::{check_frame_keys, frame_from_json};
#[cfg(feature = "cli")]
pub use self::frame_json_keys::{direction_in, encode_value_in, message_name_in};
#[cfg(feature = "cli")]
pub use self::frames::{Frame, FrameCodec, FramePayload};
pub use self::from_json::{FromJsonError, from_json};
#[cfg(feature = "cli")]
pub use self::from_ron::encode_ron;
#[cfg(feature = "cli")]
pub use self::plan_cache::AllPlans;
#[cfg(feature = "cli")]
pub use self::route::Route;
#[cfg(feature = "cli")]
pub use self::rpc_frames::FrameFault;
#[cfg(feature = "cli")]
pub use self::sample::Sampler;
#[cfg(feature = "cli")]
pub use self::to_json::is_read_from_keys;
pub use self::to_json::{AsJson, is_text_key};
#[cfg(feature = "cli")]
pub use self::trace::{Numeric, TraceEntry, push_member};
