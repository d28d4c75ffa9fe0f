//! Chooses the module in which the probe names each payload's type, and writes the type as code in
//! that module must.

use std::collections::HashMap;

use quote::ToTokens;

use super::crate_source::RpcTrait;
use super::crate_types::{CrateTypes, OwnPath, joined};
use super::describe::is_unsized;
use super::error::ImportError;
use super::one_way::Makers;
use super::rpc_tables::Row;
use super::type_paths::{rewrite, standard_path, with_braces};
use crate::probe::{Edit, PROBE_LIBRARY, RootType};

/// Places each of `origins`. Also returns the edits that make an item public, which a type needs
/// if it has private parts from several modules.
pub fn place<'c>(
    origins: &[String],
    types: &CrateTypes<'c>,
    makers: &mut Makers<'c>,
) -> Result<(Vec<RootType>, Vec<Edit>), ImportError> {
    let mut edits = Vec::new();
    let roots = origins.iter().map(|origin| place_one(origin, types, makers, &mut edits));
    Ok((roots.collect::<Result<_, _>>()?, edits))
}

/// Returns the item of the package that `segments`, a path in an origin, lead to.
fn own_path(segments: &[String], types: &CrateTypes<'_>) -> Option<OwnPath> {
    let (rest, binary) = types.strip_package(segments)?;
    types.at(rest, binary).pop().or_else(|| {
        // Only the compiler can tell. Take the crate that has the most of the path's modules.
        let depth = |own_crate: &usize| {
            (types.roots[*own_crate].deepest_module(rest).1, types.roots[*own_crate].has_items())
        };
        let own_crate = binary.or((0..types.roots.len()).rev().max_by_key(depth))?;
        Some(OwnPath { own_crate, segments: rest.to_vec() })
    })
}

fn place_one<'c>(
    origin: &str,
    types: &CrateTypes<'c>,
    makers: &mut Makers<'c>,
    edits: &mut Vec<Edit>,
) -> Result<RootType, ImportError> {
    let mut hidden = Vec::new();
    rewrite(origin, |segments| {
        hidden.extend(own_path(&segments, types).filter(|path| !types.is_public(path)));
        None
    });
    // A binary can name the library's items, but the library cannot name a binary's.
    let anchor = hidden.iter().find(|path| path.own_crate != 0).or(hidden.first());
    let own_crate = anchor.map_or(0, |path| path.own_crate);
    let root = types.roots[own_crate];
    let (module, depth) = anchor.map_or((root, 0), |path| root.deepest_module(&path.segments));

    let target = &types.built.crates[own_crate];
    if let Some(binary) = target.binary.as_ref().filter(|_| !target.missing_features.is_empty()) {
        let features = target.missing_features.join(",");
        return Err(ImportError::Request(format!(
            "`{origin}` is in the binary `{binary}`, which needs `--features {features}`"
        )));
    }
    if hidden.iter().any(|path| path.own_crate != 0 && path.own_crate != own_crate) {
        return Err(ImportError::Request(format!("`{origin}` has types from two binaries")));
    }
    let is_constant =
        |segments: &[String]| own_path(segments, types).is_some_and(|it| types.is_constant(&it));
    let braced = with_braces(origin, is_constant).unwrap_or_default();
    let code = rewrite(&braced, |segments| {
        let Some(path) = own_path(&segments, types) else {
            return match standard_path(&segments) {
                Some(path) if path.is_empty() => None,
                Some(path) => Some(joined(&format!("::{PROBE_LIBRARY}::std"), &path)),
                None => Some(joined("", &segments)),
            };
        };
        if Some(&path) == anchor {
            // In a function's body, `self` is the module around the function.
            let code = joined("self", &path.segments[depth..]);
            return Some(if module.is_function() { code.replacen("self::", "", 1) } else { code });
        }
        if !types.is_public(&path) {
            edits.extend(types.roots[path.own_crate].openings(&path.segments));
        }
        let start = if path.own_crate == own_crate {
            "crate".into()
        } else {
            format!("::{}", types.library)
        };
        Some(joined(&start, &path.segments))
    });
    let code =
        code.ok_or_else(|| ImportError::Request(format!("`{origin}` is too deeply nested")))?;
    let marker = makers.add_root(&code, module);
    Ok(RootType {
        shown: origin.into(),
        code,
        marker,
        address: String::new(),
        library: target.library,
        place: module.end(),
    })
}

/// Places each message of each of `rows`, in order, beside its marker type. The code takes the
/// message's type, path and key from the marker's impl, and a topic's direction from its list.
pub fn place_rows<'c>(rows: &[&Row<'c>], makers: &mut Makers<'c>) -> Vec<RootType> {
    let mut roots = Vec::new();
    // The first message of each table also gives the paths of the whole table.
    let mut lists = HashMap::new();
    for row in rows {
        let Row { written, scope, library, module, postcard_rpc } = row;
        let marker = &written.marker;
        let implemented = written.kind.name();
        let own = format!("<{} as {postcard_rpc}::{implemented}>", marker.name);
        for (field, (name, key)) in row.messages().iter().zip(written.kind.messages()) {
            let mut address = format!(".at({own}::PATH, {own}::{key}.to_bytes())");
            if let Some(list) = &written.list {
                let is_topic = written.kind == RpcTrait::Topic;
                if is_topic {
                    address += &format!(
                        ".directed(::{PROBE_LIBRARY}::std::matches!({list}.direction, \
                         {postcard_rpc}::TopicDirection::ToServer))"
                    );
                }
                if std::ptr::eq(*lists.entry((module, list)).or_insert(field), field) {
                    let rows = if is_topic { "topics" } else { "endpoints" };
                    address += &format!(".listed({list}.{rows}.iter().map(|row| row.0))");
                }
            }
            // A topic may be a `str` or a slice, which serde handles behind a reference.
            let pointer = if is_unsized(&field.ty, row.marker()) { "&" } else { "" };
            let as_written = format!("{pointer}{}", field.ty.to_token_stream());
            roots.push(RootType {
                shown: format!("<{module}::{} as {implemented}>::{name}", marker.name),
                code: format!("{pointer}{own}::{name}"),
                marker: makers.add_root(&as_written, *scope),
                address,
                library: *library,
                place: scope.end(),
            });
        }
    }
    roots
}
