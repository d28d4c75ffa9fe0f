//! Checks the normal exchange of messages between the host and the mod.

use anyhow::Result;
use manifold_contract::payloads::{start_context, txn_results};
use manifold_contract::types::{
    ActionDef, Align, KeyId, Node, StartSide, TextValue, TxnProgress, TxnReject, TxnResult,
    TxnStatus, TxnSummary,
};

use super::Check;
use crate::host::Instance;

pub const CHECKS: &[(&str, Check)] = &[
    ("the host reads the declarations", declarations),
    ("the mod reads its side from the start context", start_side),
    ("transaction results come back in the UI registrations", results_reach_the_ui),
    ("the mod reads why a transaction failed", failures),
    ("the mod refuses truncated results and goes on", truncated_results),
];

pub fn declarations(guest: &mut Instance) -> Result<()> {
    let declarations = guest.declarations()?;
    assert_eq!(declarations.start_context_version, start_context::FORMAT_VERSION);
    assert_eq!(declarations.shared.len(), 1);
    assert_eq!(declarations.shared[0].plugin_id, "quarry");
    assert_eq!(declarations.shared[0].blocks[0].ron, r#"(name: "Geröll")"#);
    Ok(())
}

fn start_side(guest: &mut Instance) -> Result<()> {
    let none = txn_results::encode(&[]);
    let refusal = Err("quarry runs only on the server".into());
    assert_eq!(guest.start(StartSide::Client, none.clone())?, refusal);
    assert_eq!(guest.start(StartSide::Server, none)?, Ok(()));
    Ok(())
}

pub fn results_reach_the_ui(guest: &mut Instance) -> Result<()> {
    let statuses = [
        TxnStatus::Pending(TxnProgress { chunks_done: 1, chunks_total: 300 }),
        TxnStatus::Committed(TxnSummary::new(5_000_000_000, 1, 300, 0)),
        TxnStatus::Committed(TxnSummary::new(42, 0, 1, 99)),
    ];
    let results = (1..).zip(statuses).map(|(id, status)| TxnResult::Status { id, status });
    let results = txn_results::encode(&results.collect::<Vec<_>>());
    assert_eq!(guest.start(StartSide::Server, results)?, Ok(()));

    let children = vec![
        Node::label(TextValue::Literal("5000000042 blocks dug".into())).build(),
        Node::button(TextValue::Literal("Dig".into()), ActionDef::Postcard(vec![1])).build(),
    ];
    let uis = guest.ui_manifest()?;
    assert_eq!(uis.len(), 1);
    assert_eq!(uis[0].key, KeyId(7));
    assert_eq!(uis[0].tree, Node::v_box(children, 4.5, Align::Start).build());
    assert_eq!(uis[0].read_components, [u64::MAX]);
    Ok(())
}

fn failures(guest: &mut Instance) -> Result<()> {
    let status = TxnStatus::Rejected(TxnReject::NotPermitted("world.dig".into()));
    for (result, message) in [
        (TxnResult::Status { id: 1 << 40, status }, "transaction 1099511627776 needs world.dig"),
        (TxnResult::Overflow { dropped: 300 }, "300 results were lost"),
    ] {
        let results = txn_results::encode(&[result]);
        assert_eq!(guest.start(StartSide::Server, results)?, Err(message.into()));
    }
    Ok(())
}

fn truncated_results(guest: &mut Instance) -> Result<()> {
    let mut results = txn_results::encode(&[TxnResult::Overflow { dropped: 300 }]);
    results.pop();
    let error = guest.start(StartSide::Server, results)?.unwrap_err();
    assert!(error.contains("end of"), "{error}");
    results_reach_the_ui(guest)
}
