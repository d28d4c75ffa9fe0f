//! The payloads that have a workload.

pub use manifold_contract as generated;
use manifold_contract::{Encode, payloads};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A payload that every contender can take.
pub trait Payload:
    for<'a> generated::Payload<Value: Serialize + DeserializeOwned, View<'a>: Encode>
{
    /// A message in hex on each line. It is built in, as a wasm guest has no files.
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
