//! A stand-in for a device, which serves any service with sample values or given replies.

mod replies;
mod serve;
mod session;

pub use self::replies::Replies;
#[cfg(unix)]
pub use self::serve::serve_pty;
pub use self::serve::{serve_tcp, serve_udp};
pub use self::session::Mock;
