//! Talking to a device by interpreting its contract: ports, calls, a mock of a service, and the
//! terminal interface.

pub mod calls;
pub mod discovery;
pub mod feed;
pub mod interrupt;
pub mod mock;
pub mod monitor;
pub mod port;
