//! The payload modules as types, so that one generic function can measure them all.

pub use manifold_contract as generated;
use manifold_contract::{Arena, Encode, Error, payloads};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The public functions of a module in [`manifold_contract::payloads`].
pub trait Payload: 'static {
    const NAME: &str;
    /// Its workload, a message in hex on each line. It is built in, as a wasm guest has no files.
    const WORKLOAD: &str;
    type Value: Clone + PartialEq + Serialize + DeserializeOwned;
    type View<'a>: Encode;

    fn decode(bytes: &[u8]) -> Result<Self::Value, Error>;
    fn view<'a>(bytes: &'a [u8], arena: &'a Arena) -> Result<Self::View<'a>, Error>;
    fn validate(bytes: &[u8]) -> Result<(), Error>;
    fn encode(value: &Self::Value) -> Vec<u8>;
    fn encode_into(value: &Self::Value, buffer: &mut Vec<u8>);
}

macro_rules! payloads {
    ($($name:ident = $module:ident in $file:literal,)*) => {$(
        #[doc = concat!("Stands for [`payloads::", stringify!($module), "`].")]
        pub enum $name {}

        // Always inlined, so that a call costs what a direct one would.
        impl Payload for $name {
            const NAME: &str = payloads::$module::NAME;
            const WORKLOAD: &str = include_str!(concat!("../../data/workloads/", $file));
            type Value = payloads::$module::Value;
            type View<'a> = payloads::$module::View<'a>;

            #[inline(always)]
            fn decode(bytes: &[u8]) -> Result<Self::Value, Error> {
                payloads::$module::decode(bytes)
            }

            #[inline(always)]
            fn view<'a>(bytes: &'a [u8], arena: &'a Arena) -> Result<Self::View<'a>, Error> {
                payloads::$module::view(bytes, arena)
            }

            #[inline(always)]
            fn validate(bytes: &[u8]) -> Result<(), Error> {
                payloads::$module::validate(bytes)
            }

            #[inline(always)]
            fn encode(value: &Self::Value) -> Vec<u8> {
                payloads::$module::encode(value)
            }

            #[inline(always)]
            fn encode_into(value: &Self::Value, buffer: &mut Vec<u8>) {
                payloads::$module::encode_into(value, buffer);
            }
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
