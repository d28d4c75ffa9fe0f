//! Checks that each `list<u8>` in a WIT directory is named in the `sites` of exactly one payload.

mod byte_sites;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use wit_parser::Resolve;

use self::byte_sites::{ByteSite, Carrier, SitesBySlot};
use super::limits;
use crate::contract::{Checked, Site};
use crate::diagnostic::Faults;
use crate::json::Text;
use crate::source;

/// Checks that each `list<u8>` in the functions of the WIT directory `wit` is listed in the `sites`
/// of exactly one payload. `wit` is relative to the contract's `file`.
///
/// `has_every_site` is false if some `sites` could not be read. An unclaimed list is then no error.
pub fn check(
    contract: &Checked,
    wit: &Text,
    file: &Path,
    has_every_site: bool,
    faults: &mut Faults,
) {
    let dir = &*source::beside(file, &wit.value);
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
    // Tell the directory's own packages from its dependencies. They are the main package, and any
    // nested package that is declared in a file directly in `dir`.
    let is_own = |id: &_| {
        sources
            .package_paths(*id)
            .is_some_and(|mut paths| paths.any(|path| path.parent() == Some(dir)))
    };
    let own: HashSet<_> =
        resolve.packages.iter().map(|(id, _)| id).filter(is_own).chain([main]).collect();
    let Some(slots) = byte_sites::find(&resolve, &own) else {
        let message =
            format!("a WIT type holds more than the limit of {} `list<u8>`s", limits::WIT_LISTS);
        faults.error(wit.span, message);
        return;
    };
    let mut claims = HashMap::new();
    for payload in &contract.payloads {
        for site in &payload.sites {
            let name = &payload.item.name;
            let Some(list) = resolve_site(site, &slots, faults) else { continue };
            // Report a `list<u8>` that two entries of `sites` name in different ways, such as
            // `f#result` and `f#result.ok`. An earlier check reports identical entries.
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
    for (slot, paths) in slots.iter().filter(|_| has_every_site) {
        for (path, ByteSite { is_used, carrier }) in paths {
            if !is_used || claims.contains_key(&(slot, path)) {
                continue;
            }
            let site = format!("{slot}{}", if paths.len() > 1 { path } else { "" });
            let message = format!("no payload claims the `{carrier}` at `{site}`");
            // A stream or fixed-length list seldom holds exactly one message, so it is only a
            // warning if no payload names it.
            let report = if *carrier == Carrier::List { Faults::error } else { Faults::warning };
            report(faults, wit.span, message).help(
                "add it to the `sites` of a payload; use an opaque payload if the contract does \
                 not describe the bytes",
            );
        }
    }
}

/// Finds the `list<u8>` that `site`, an entry of a payload's `sites`, names. Returns the WIT
/// parameter or result that contains it, such as `ns:pkg/api.send#message`, and the path from
/// there, such as `.ok.body`.
///
/// Reports an error and returns `None` unless `site` names exactly one.
fn resolve_site<'p>(
    site: &Site,
    slots: &'p SitesBySlot,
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
    let lists: Vec<_> = under().filter(|(_, bytes)| bytes.carrier == Carrier::List).collect();
    // Prefer an exact path to longer paths that start with it, and a `list<u8>` to a stream or a
    // fixed-length list.
    let exact = paths
        .get_key_value(path)
        .filter(|(_, bytes)| bytes.carrier == Carrier::List || lists.len() != 1);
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
