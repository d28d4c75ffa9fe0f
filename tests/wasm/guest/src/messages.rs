//! Builds the messages that the mod sends to its host.

use std::hint::black_box;

use manifold_contract::payloads::start_context;
use manifold_contract::types::{
    ActionDef, Align, BlockDefWire, KeyId, ModDeclarations, Node, PluginManifestWire, TextValue,
    UiRegistration,
};

pub fn declarations() -> ModDeclarations {
    let plugin = PluginManifestWire {
        plugin_id: "quarry".into(),
        blocks: vec![BlockDefWire { ron: r#"(name: "Geröll")"#.into() }],
        ..Default::default()
    };
    // Without `black_box`, the optimizer would drop the encoders of the empty fields, and the guest
    // would be smaller than a real mod.
    black_box(ModDeclarations {
        start_context_version: start_context::FORMAT_VERSION,
        shared: vec![plugin],
        ..Default::default()
    })
}

pub fn registrations(changed_cells: u64) -> Vec<UiRegistration> {
    let children = vec![
        Node::label(TextValue::Literal(format!("{changed_cells} blocks dug"))).build(),
        Node::button(TextValue::Literal("Dig".into()), ActionDef::Postcard(vec![1])).build(),
    ];
    black_box(vec![UiRegistration {
        key: KeyId(7),
        schema: Default::default(),
        tree: Node::v_box(children, 4.5, Align::Start).build(),
        read_components: vec![u64::MAX],
        write_components: Vec::new(),
        read_resources: Vec::new(),
        write_resources: Vec::new(),
    }])
}
