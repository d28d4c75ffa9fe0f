//! An example of a Manifold mod (a game plugin) and its host exchanging encoded messages. The mod
//! declares its plugins, and the host then starts it and sends it a button click.
//!
//! Run it with `cargo run --example handshake`.

use manifold_contract::Error;
use manifold_contract::payloads::{mod_declarations, start_context, ui_event};
use manifold_contract::types::{
    ModDeclarations, ModifierSet, NodeId, PluginManifestWire, StartContext, StartSide, UiEvent,
};

/// The mod. It exchanges only bytes with the host.
mod doorbell {
    use super::*;

    pub fn declarations() -> Vec<u8> {
        let plugin = PluginManifestWire { plugin_id: "doorbell".into(), ..Default::default() };
        mod_declarations::encode(&ModDeclarations {
            start_context_version: start_context::FORMAT_VERSION,
            shared: vec![plugin],
            ..Default::default()
        })
    }

    pub fn start(context: &[u8]) -> Result<String, Error> {
        Ok(format!("started on the {:?} side", start_context::decode(context)?.side))
    }

    pub fn handle_ui_event(event: &[u8]) -> Result<String, Error> {
        Ok(match ui_event::decode(event)? {
            UiEvent::ButtonClicked { node: NodeId(node), .. } => format!("`{node}` was clicked"),
            other => format!("ignored {other:?}"),
        })
    }
}

fn host() -> Result<Vec<String>, Error> {
    let declarations = mod_declarations::decode(&doorbell::declarations())?;
    // The mod may be older than the host, so encode the `StartContext` in the format version that
    // the mod declared.
    let context = StartContext::new(StartSide::Client);
    let context = start_context::encode_at(&context, declarations.start_context_version)?;
    let click = UiEvent::ButtonClicked { node: NodeId("ring".into()), mods: ModifierSet(0) };
    Ok(vec![
        format!("host: loaded `{}`", declarations.shared[0].plugin_id),
        format!("mod: {}", doorbell::start(&context)?),
        format!("mod: {}", doorbell::handle_ui_event(&ui_event::encode(&click))?),
    ])
}

fn main() -> Result<(), Error> {
    println!("{}", host()?.join("\n"));
    Ok(())
}

#[test]
fn the_exchange_completes() {
    let log =
        ["host: loaded `doorbell`", "mod: started on the Client side", "mod: `ring` was clicked"];
    assert_eq!(host().unwrap(), log);
}
