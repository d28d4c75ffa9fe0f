//! Runs every decoder on a message. The host and the guest both compile this file, and their
//! answers must match.

use manifold_contract::{Arena, Encode, Error, payloads};

/// The result of one decoder: the re-encoded message, or the error's full path, kind and offset.
pub type Outcome = Result<Vec<u8>, String>;

/// Decodes, validates and views `message`.
///
/// # Panics
///
/// If `payload` names no schema payload.
pub fn probe(payload: &str, message: &[u8]) -> [Outcome; 3] {
    macro_rules! passes {
        ($($module:ident)*) => {
            match payload {
                $(payloads::$module::NAME => [
                    payloads::$module::decode(message).map(|value| value.to_bytes()),
                    payloads::$module::validate(message).map(|()| message.to_vec()),
                    payloads::$module::view(message, &Arena::new()).map(|view| view.to_bytes()),
                ],)*
                other => panic!("no schema payload `{other}`"),
            }
        };
    }
    let passes = passes!(
        hud_layer_policies layout_transforms mod_declarations plugin_command
        plugin_ui_registration read_value reskin_transforms start_context txn_results ui_event
        ui_registrations ui_state_map
    );
    // Avoid the error's `Display`, which abbreviates a long path differently under the `compact`
    // feature.
    let describe = |it: Error| format!("{}: {} at byte {}", it.path(), it.kind(), it.offset());
    passes.map(|pass| pass.map_err(describe))
}
