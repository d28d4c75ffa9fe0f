//! The wasmtime host. It loads a mod, and wraps the mod's byte-based exports in typed methods.

use std::mem;

use anyhow::Result;
use manifold_contract::payloads::{mod_declarations, start_context, ui_registrations};
use manifold_contract::types::{ModDeclarations, StartContext, StartSide, UiRegistration};
use wasmtime::component::{self, Component, HasSelf, Linker};
use wasmtime::{Config, Engine, OptLevel, Store, StoreLimits, StoreLimitsBuilder};

use crate::probe::Outcome;

component::bindgen!({ path: "../../contract/wit", world: "game-mod" });

mod testing {
    wasmtime::component::bindgen!({ path: "wit", world: "testing" });
}

/// The limit on a guest's memory, in bytes. A guest that allocated for a huge claimed length would
/// exceed it and trap.
const GUEST_MEMORY: usize = 16 << 20;

/// A mod's wasm component, compiled and ready to instantiate.
pub struct Mod(Component);

impl Mod {
    pub fn compile(component: &[u8]) -> Result<Self> {
        // Turn off Cranelift's optimizer: the wasm guests run so briefly that it would cost more
        // time than it saves.
        let engine = Engine::new(Config::new().cranelift_opt_level(OptLevel::None))?;
        Ok(Self(Component::new(&engine, component)?))
    }

    pub fn instantiate(&self) -> Result<Instance> {
        let mut linker = Linker::new(self.0.engine());
        manifold::world::block_world::add_to_linker::<_, HasSelf<_>>(&mut linker, |state| state)?;
        let limits = StoreLimitsBuilder::new().memory_size(GUEST_MEMORY).build();
        let mut store = Store::new(self.0.engine(), State { results: Vec::new(), limits });
        store.limiter(|state| &mut state.limits);
        let instance = linker.instantiate(&mut store, &self.0)?;
        let exports = GameMod::new(&mut store, &instance)?;
        Ok(Instance { store, instance, exports })
    }
}

struct State {
    results: Vec<u8>,
    limits: StoreLimits,
}

impl manifold::world::block_world::Host for State {
    fn take_results(&mut self) -> Vec<u8> {
        mem::take(&mut self.results)
    }
}

/// A running mod. If the mod sends an invalid message, the method fails with a
/// [`manifold_contract::Error`].
pub struct Instance {
    store: Store<State>,
    instance: component::Instance,
    exports: GameMod,
}

impl Instance {
    pub fn declarations(&mut self) -> Result<ModDeclarations> {
        let lifecycle = self.exports.manifold_core_plugin_lifecycle();
        Ok(mod_declarations::decode(&lifecycle.call_declarations(&mut self.store)?)?)
    }

    /// Calls the mod's `start` export. `results` is the encoded `txn-results` message that the mod
    /// gets when it calls the host's `take-results`. The outer error is a failure in the host, such
    /// as a trap, and the inner error is the one that the mod returns.
    pub fn start(&mut self, side: StartSide, results: Vec<u8>) -> Result<Result<(), String>> {
        // The mod may be older than the host, so encode the `StartContext` in the format version
        // that the mod declares.
        let version = self.declarations()?.start_context_version;
        let context = start_context::encode_at(&StartContext::new(side), version)?;
        self.store.data_mut().results = results;
        Ok(self.exports.manifold_core_plugin_lifecycle().call_start(&mut self.store, &context)?)
    }

    pub fn ui_manifest(&mut self) -> Result<Vec<UiRegistration>> {
        let plugin = self.exports.manifold_game_plugin();
        Ok(ui_registrations::decode(&plugin.call_ui_manifest(&mut self.store)?)?)
    }

    /// Makes the wasm guest run `decode`, `validate` and `view` on `message` as the payload named
    /// `payload`, and returns the three results. See [`crate::probe::probe`].
    pub fn probe(&mut self, payload: &str, message: &[u8]) -> Result<[Outcome; 3]> {
        Ok(self.testing()?.call_probe(&mut self.store, payload, message)?.into())
    }

    /// Makes the mod return `bytes` in place of its next message.
    pub fn forge_next(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.testing()?.call_forge_next(&mut self.store, bytes)?)
    }

    fn testing(&mut self) -> Result<testing::Testing> {
        Ok(testing::Testing::new(&mut self.store, &self.instance)?)
    }
}
