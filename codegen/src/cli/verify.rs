//! The `verify` command, which tests a contract against a crate's serde types.

use std::path::Path;

use super::outcome::{Outcome, cannot_run, finding, note, output};
use super::user_crate::{ImportedCrate, UserCrate, note_omissions};
use crate::import::{Asked, lay_out};
use crate::inspect::on_deep_stack;
use crate::json::Json;
use crate::load::{self, Loaded};
use crate::verify::{self, Verdict};

/// How many findings are printed. One mistake can cause a great many.
const MAX_SHOWN: usize = 25;

pub fn run(path: &Path, user_crate: &UserCrate) -> Outcome {
    let loaded = Loaded::without_wit(path)?;
    let json = load::json_of(&loaded.source)?;
    loaded.check_samples()?;
    let asked = Asked { takes_service_without_origin: true, ..Asked::default() };
    user_crate.import(Some(&json), &asked, path, |it| compare(path, &loaded, &json, it))
}

/// Tests the contract at `path`, which is `loaded` and `json`, against the imported crate.
fn compare(path: &Path, loaded: &Loaded, json: &Json, result: ImportedCrate<'_>) -> Outcome {
    let ImportedCrate { built, imported, .. } = result;
    imported.loaded.check_samples()?;
    note_omissions(imported, built);

    let is_same = lay_out(json) == imported.loaded.source.text;
    let verdict = on_deep_stack(|| verify::verify(loaded, imported, is_same));
    let Verdict { findings, wrong_addresses, messages, untried, unread, is_thinned } =
        verdict.map_err(cannot_run)??;
    let texts = wrong_addresses.iter().map(|it| it.text(&loaded.source));
    let texts = texts.chain(findings.iter().map(|it| it.text(&loaded.source)));
    output(texts.take(MAX_SHOWN).collect::<String>())?;
    let count = wrong_addresses.len() + findings.len();
    if count > MAX_SHOWN {
        note(format_args!("note: {} more are not shown", count - MAX_SHOWN));
    }
    if is_thinned {
        note(
            "note: some messages are so long that only some of their fields were tested with \
             altered bytes",
        );
    }
    for payload in unread {
        note(format_args!(
            "warning: the crate read or wrote no message of `{payload}`, so only its shapes were compared"
        ));
    }

    let name = path.display();
    let library = &built.subject.name;
    let errors = wrong_addresses.len() + findings.iter().filter(|it| !it.kind.is_warning()).count();
    if errors > 0 {
        let places = if errors == 1 { "place" } else { "places" };
        return Err(finding(format_args!("{name} and `{library}` disagree in {errors} {places}")));
    }
    let payloads = imported.payloads.len() - untried.len();
    let warnings = findings.len() + imported.table_warnings.len();
    for payload in &untried {
        let level = if imported.shared.contains(payload) { "warning" } else { "error" };
        note(format_args!(
            "{level}: `{payload}` is not verified, since each of its messages holds a pending part"
        ));
    }
    imported.require_all_checked()?;
    if payloads == 0 {
        return Err(cannot_run("there is no message to try; describe the pending parts"));
    }
    if untried.iter().any(|payload| !imported.shared.contains(payload)) {
        return Err(finding("not every payload is verified; describe the pending parts"));
    }
    note(format_args!(
        "{name} agrees with `{library}` (payloads: {payloads}, messages: {messages}, warnings: {warnings})"
    ));
    Ok(())
}
