//! `import --port`, which writes a contract from a postcard-rpc device's own description.

use std::path::Path;

use super::outcome::{Outcome, at, cannot_run, finding, note};
use super::port_options::PortOptions;
use crate::api::Contract;
use crate::check::is_valid_name;
use crate::contract::Checked;
use crate::device::discovery::{self, AskError, Discovered, MAX_FRAME};
use crate::diagnostic::one_line;
use crate::files;
use crate::load::{LoadError, Loaded};

/// `is_new` says that there is no contract at `path` yet. `services` are the values of `--service`.
pub fn run(
    path: &Path,
    is_new: bool,
    port: &PortOptions,
    services: &[String],
    check: bool,
) -> Outcome {
    let file = path.display().to_string();
    let name = match services {
        [] => None,
        [name] if is_valid_name(name) => Some(name.as_str()),
        _ => {
            return Err(cannot_run(
                "a device has one service; name it with letters, digits, `-` and `_`",
            ));
        }
    };
    let old = (!is_new || check).then(|| Loaded::without_wit(path)).transpose()?;
    let mut port =
        port.named()?.ok_or_else(|| cannot_run("name a crate, or a device with `--port`"))?;
    let description = discovery::ask(port.open_for_a_call()?).map_err(|error| match error {
        AskError::Port(_) => port.failure(error),
        _ => finding(format_args!("{}: {error}", port.name)),
    })?;
    if description.unsent > 0 {
        note(format_args!(
            "warning: the device could not send {} parts of its description; its buffer may be too small",
            description.unsent
        ));
    }
    let device = Discovered::new(&description);
    for path in &device.repeated_paths {
        note(format_args!(
            "warning: the device uses the path `{}` twice, which a contract does not allow; the \
             second use is left out",
            one_line(path)
        ));
    }
    if let Some(old) = old {
        return compare(&device, &old.checked, name, &file);
    }

    let new = device.contract(name.unwrap_or("device"), &file).map_err(|error| {
        finding(format_args!(
            "nothing was written, because the device's contract would be invalid:\n\n{error}"
        ))
    })?;
    files::replace(path, &new.source.text).map_err(at(path))?;
    let Checked { services, types, pending, .. } = &*new.checked;
    for part in pending {
        note(format_args!(
            "warning: `{}` is a pending part, which stands for {}; replace it before you use its messages",
            part.item.name, part.work
        ));
    }
    let members = services.iter().flat_map(|it| it.calls_and_topics()).filter(|it| !it.is_standard);
    let (calls, topics): (Vec<_>, Vec<_>) = members.partition(|it| it.topic_direction().is_none());
    note(format_args!(
        "wrote {file} (calls: {}, topics: {}, types: {}, pending parts: {})\nnote: a device does \
         not report its size limits, so strings and collections have no bounds, and `max_frame` is \
         {MAX_FRAME}; add the real limits if you know them",
        calls.len(),
        topics.len(),
        types.len(),
        pending.len(),
    ));
    if let Err(LoadError::Faulty(report)) = Contract::load(path) {
        note(format_args!(
            "\nwarning: the contract matches the device, but `check` reports this:\n\n{report}"
        ));
    }
    Ok(())
}

/// A contract that exists is never changed, since it may have bounds, names and docs that a device
/// cannot give.
fn compare(device: &Discovered<'_>, old: &Checked, name: Option<&str>, file: &str) -> Outcome {
    let services = old.services.iter().filter(|it| it.is_postcard_rpc());
    let services = services.filter(|service| name.is_none_or(|name| service.item.name == name));
    let differences = match services.map(|it| device.differences_from(it)).min_by_key(Vec::len) {
        Some(differences) => differences,
        None => vec!["the contract has no such postcard-rpc service".into()],
    };
    if differences.is_empty() {
        note(format_args!("{file} is up to date"));
        return Ok(());
    }
    let lines = String::from_iter(differences.iter().map(|line| format!("\n  {}", one_line(line))));
    Err(finding(format_args!(
        "{file} differs from the device:{lines}\nThe file was not changed. Import to a new file, \
         and compare the two with `compat`."
    )))
}
