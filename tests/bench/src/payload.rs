//! The Manifold payloads that are benchmarked, each with its file of sample messages.

pub use manifold_contract as generated;
use manifold_contract::{Encode, payloads};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A payload that has sample messages, and that both the generated codec and serde can handle.
pub trait Payload:
    for<'a> generated::Payload<Value: Serialize + DeserializeOwned, View<'a>: Encode>
{
    /// The sample messages, one in hex on each line. They are compiled in, because a wasm guest
    /// cannot read files.
    const WORKLOAD: &str;
}

macro_rules! payloads {
    ($($name:ident = $module:ident in $file:literal,)*) => {$(
        pub type $name = payloads::$module::Payload;

        impl Payload for $name {
            const WORKLOAD: &str = include_str!(concat!("../../data/workloads/", $file));
        }
    )*};
}

payloads! {
    ModDeclarations = mod_declarations in "mod-declarations.hex",
    ReadValue = read_value in "read-value.hex",
    TxnResults = txn_results in "txn-results.hex",
    UiEvent = ui_event in "ui-event.hex",
    UiRegistrations = ui_registrations in "ui-registrations.hex",
    UiStateMap = ui_state_map in "ui-state-map.hex",
}
