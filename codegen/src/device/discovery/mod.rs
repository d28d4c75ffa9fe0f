//! postcard-rpc's discovery, with which a server describes its types, endpoints and topics. `mock`
//! gives such a description, and `import --port` makes a contract of one.

#[cfg(feature = "import")]
mod ask;
mod description;
mod from_contract;
#[cfg(feature = "import")]
mod shapes;
#[cfg(feature = "import")]
mod to_contract;

#[cfg(feature = "import")]
pub use self::ask::{AskError, ask};
pub use self::description::{Description, REQUEST};
#[cfg(feature = "import")]
pub use self::to_contract::{Discovered, MAX_FRAME};
