//! A sample Manifold mod (a game plugin) that the wasm tests build and run. It adds up the blocks
//! that its world edits changed, as the host reports them, and shows the total in a UI.

mod codec;
mod messages;
#[cfg(feature = "testing")]
mod probe;
#[cfg(feature = "testing")]
mod testing;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use manifold_contract::types::{StartContext, StartSide, TxnReject, TxnResult, TxnStatus};

wit_bindgen::generate!({ path: "../../../contract/wit", world: "game-mod", generate_all });

static CHANGED_CELLS: AtomicU64 = AtomicU64::new(0);

struct Quarry;
export!(Quarry);

impl exports::manifold::core::plugin_lifecycle::Guest for Quarry {
    fn declarations() -> Vec<u8> {
        send(codec::encode(&messages::declarations()))
    }

    fn start(context: Vec<u8>) -> Result<(), String> {
        let context: StartContext = codec::decode(&context)?;
        if context.side != StartSide::Server {
            return Err("quarry runs only on the server".into());
        }
        let results: Vec<TxnResult> = codec::decode(&manifold::world::block_world::take_results())?;
        let changed = results.into_iter().map(changed_cells).sum::<Result<u64, _>>()?;
        CHANGED_CELLS.fetch_add(changed, Relaxed);
        Ok(())
    }
}

impl exports::manifold::game::plugin::Guest for Quarry {
    fn ui_manifest() -> Vec<u8> {
        send(codec::encode(&messages::registrations(CHANGED_CELLS.load(Relaxed))))
    }
}

fn changed_cells(result: TxnResult) -> Result<u64, String> {
    match result {
        TxnResult::Overflow { dropped } => Err(format!("{dropped} results were lost")),
        TxnResult::Status { id, status } => match status {
            TxnStatus::Pending(_) => Ok(0),
            TxnStatus::Committed(summary) => Ok(summary.changed_cells),
            TxnStatus::Rejected(TxnReject::NotPermitted(node)) => {
                Err(format!("transaction {id} needs {node}"))
            }
            _ => Err(format!("transaction {id} failed")),
        },
    }
}

/// Returns `message`, or the bytes that a test has set with `forge-next`. Every message to the host
/// passes through this function.
fn send(message: Vec<u8>) -> Vec<u8> {
    #[cfg(feature = "testing")]
    if let Some(forged) = testing::FORGED.take() {
        return forged;
    }
    message
}
