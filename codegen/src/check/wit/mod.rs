//! Proving that each `list<u8>` in a WIT directory is claimed by exactly one payload.

mod slots;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use wit_parser::Resolve;

use self::slots::{Carrier, Need, Slots};
use super::limits;
use crate::contract::{Checked, Site};
use crate::diagnostic::Faults;
use crate::json::Text;

pub fn check(contract: &Checked, wit: &Text, dir: &Path, faults: &mut Faults) {
    let mut resolve = Resolve { all_features: true, ..Resolve::default() };
    let (main, sources) = match resolve.push_dir(dir) {
        Ok(read) => read,
        Err(error) => {
            faults
                .error(wit.span, "cannot read the WIT directory")
                .help(resolve.render_error(&error));
            return;
        }
    };
    // The directory's own files may declare further packages inside them.
    let is_own = |id: &_| {
        sources
            .package_paths(*id)
            .is_some_and(|mut paths| paths.any(|path| path.parent() == Some(dir)))
    };
    let own: HashSet<_> =
        resolve.packages.iter().map(|(id, _)| id).filter(is_own).chain([main]).collect();
    let Some(slots) = slots::find(&resolve, &own) else {
        let message =
            format!("a WIT type holds more than the limit of {} `list<u8>`s", limits::WIT_LISTS);
        faults.error(wit.span, message);
        return;
    };
    let mut claims = HashMap::new();
    for payload in &contract.payloads {
        for site in &payload.sites {
            let name = &payload.item.name;
            let Some(list) = pick(site, &slots, faults) else { continue };
            // The same site written twice has been reported already.
            if let Some((first, _)) =
                claims.insert(list, (name, &site.name)).filter(|(_, first)| **first != site.name)
            {
                faults.error(
                    site.span,
                    format!("site `{}` is already claimed by `{first}`", site.name),
                );
            }
        }
    }
    for (slot, paths) in &slots {
        for (path, Need { is_used, carrier }) in paths {
            if !is_used || claims.contains_key(&(slot, path)) {
                continue;
            }
            let site = format!("{slot}{}", if paths.len() > 1 { path } else { "" });
            let message = format!("no payload claims the `{carrier}` at `{site}`");
            // The others seldom hold one message each, and a contract need not know of them.
            let report = if *carrier == Carrier::List { Faults::error } else { Faults::warning };
            report(faults, wit.span, message)
                .help("add it to the `sites` of a payload, an opaque one if need be");
        }
    }
}

/// The one `list<u8>` that `site` names.
fn pick<'p>(
    site: &Site,
    slots: &'p Slots,
    faults: &mut Faults,
) -> Option<(&'p String, &'p String)> {
    let name = &site.name;
    let hash = name.find('#')?;
    let (slot, path) = name.split_at(name[hash..].find('.').map_or(name.len(), |dot| hash + dot));
    let Some((slot, paths)) = slots.get_key_value(slot) else {
        faults.unknown(site.span, "site", slot, slots.keys().map(String::as_str));
        return None;
    };
    let leads_to = |full: &String| {
        full.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    let under = || paths.iter().filter(|(full, _)| leads_to(full));
    let lists: Vec<_> = under().filter(|(_, need)| need.carrier == Carrier::List).collect();
    // A whole path wins over those that go on from it, and a `list<u8>` over other bytes.
    let exact = paths
        .get_key_value(path)
        .filter(|(_, need)| need.carrier == Carrier::List || lists.len() != 1);
    let meant = exact.map_or_else(
        || if lists.is_empty() { under().collect() } else { lists },
        |exact| vec![exact],
    );
    let message = match meant[..] {
        [(only, _)] => return Some((slot, only)),
        [] => format!("site `{name}` holds no `list<u8>`"),
        _ => format!("site `{name}` holds more than one `list<u8>`"),
    };
    let choices: Vec<_> = paths.keys().map(|path| format!("`{slot}{path}`")).collect();
    faults.error(site.span, message).help =
        (!choices.is_empty()).then(|| format!("pick one of {}", choices.join(", ")));
    None
}
