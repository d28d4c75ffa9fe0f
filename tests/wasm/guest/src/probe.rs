//! Runs `decode`, `validate` and `view` on a message. Both the native host and the wasm32 guest
//! compile this file, so that their results can be compared.

use manifold_contract::{Arena, Encode, Error, payloads};

/// The result of one decoder: the re-encoded message, or the error's full path, kind and offset.
pub type Outcome = Result<Vec<u8>, String>;

/// Returns the results of `decode`, `validate` and `view`, in that order, on `message` as the
/// payload named `payload`.
///
/// # Panics
///
/// If Manifold's contract has no postcard-encoded payload of that name.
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
