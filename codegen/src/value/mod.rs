//! Reading and writing values by a contract at run time, as JSON and as bytes.

mod codec;
mod decode;
mod encode;
mod frame_from_json;
mod frame_samples;
mod frames;
mod from_json;
mod from_text;
mod int_from_bytes;
mod plan_cache;
pub mod positions;
mod route;
mod sample;

mod scalar_from_json;
mod to_json;

pub use self::codec::{Codec, Described, Message};
pub use self::decode::{Extent, TraceEntry};
pub use self::frame_from_json::frame_from_json;
pub use self::frames::{Frame, FrameCodec};
pub use self::from_json::{FromJsonError, from_json};
pub use self::route::Route;
pub use self::sample::Sampler;
pub use self::to_json::{AsJson, is_text_key};
