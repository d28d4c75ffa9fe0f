//! Resolves registries (kinds of RON data file), and records which fields hold the key of a
//! registry's entry.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use super::items::{self, is_valid_name};
use super::scope::Scope;
use crate::contract::{Checked, Item, Registry, Shape, TypeId};
use crate::diagnostic::Faults;
use crate::json::Text;
use crate::model::{self, Table};

pub fn resolve(
    model: &model::Contract,
    contract: &mut Checked,
    scope: &Scope<'_>,
    faults: &mut Faults,
) {
    for (name, written) in Table::entries(&model.registries) {
        check_key(name, faults);
        if let Some(written) = written {
            let registry = registry(name, written, contract, scope, faults);
            contract.registries.extend(registry);
        }
    }
}

fn check_key(key: &Text, faults: &mut Faults) {
    if !key.value.splitn(2, ':').all(is_valid_name) {
        let help = "write a name or `namespace:name`, in ASCII letters and digits, with `_` or `-`";
        faults.error(key.span, format!("invalid registry key `{}`", key.value)).help(help);
    }
}

fn check_directory(Text { value, span }: &Text, faults: &mut Faults) {
    let is_inside = Path::new(value).components().all(|part| matches!(part, Component::Normal(_)));
    if !is_inside || value.contains(['\\', ':']) {
        faults.error(*span, "`directory` is a path inside a mod's folder, written with `/`");
    }
}

fn registry(
    name: &Text,
    written: &model::Registry,
    contract: &mut Checked,
    scope: &Scope<'_>,
    faults: &mut Faults,
) -> Option<Registry> {
    let model::Registry { entry, key_field, directory, .. } = written;
    directory.0.iter().for_each(|directory| check_directory(directory, faults));
    written.reads.iter().flatten().for_each(|key| check_key(key, faults));
    let targets = Table::entries(&written.references).iter().flat_map(|(_, target)| target);
    targets.for_each(|key| check_key(key, faults));
    let since = written.since.as_ref().and_then(|since| items::version(since, faults));

    let (id, _) = scope.struct_named(entry.0.as_ref()?, "a registry's entry", contract, faults)?;
    mark_references(written, id, contract, scope, faults);
    let fields = &contract[id].body.group(0).list;
    let key_field = key_field.0.as_ref()?;
    let Some(field) = fields.iter().find(|field| field.item.name == key_field.value) else {
        let names = fields.iter().map(|field| field.item.name.as_str());
        faults.unknown(key_field.span, "field", &key_field.value, names);
        return None;
    };
    if !field.shape.is_string() || field.optional || field.formats.is_marked() {
        faults.error(key_field.span, "a key field is a `string` that every entry must have");
    }
    Some(Registry {
        item: Item {
            since: since.map(|version| version.to_string()),
            ..items::unchecked(name, &written.doc)
        },
        entry: id,
        key_field: field.id,
        directory: directory.0.as_ref()?.value.trim_end_matches('/').into(),
        sides: written.sides.0.clone()?,
        reads: written.reads.iter().flatten().map(|key| key.value.clone()).collect(),
        stage: written.stage.0.clone()?,
    })
}

/// Records which fields hold keys of a registry, like foreign keys in a database. Each field listed
/// in the `references` table of `written` gets its `refers_to` set to the target registry.
fn mark_references(
    written: &model::Registry,
    entry: TypeId,
    contract: &mut Checked,
    scope: &Scope<'_>,
    faults: &mut Faults,
) {
    let mut members = BTreeMap::new();
    for id in contract.reach([&Shape::Named(entry)]).types {
        if scope.faulty_types.contains(&id) {
            return;
        }
        members.extend(contract[id].members().map(|(path, field)| (path, (id, field.id))));
    }
    for (path, target) in Table::entries(&written.references) {
        let Some(target) = target else { continue };
        let Some((owner, id)) = members.get(&path.value) else {
            faults.unknown(path.span, "member", &path.value, members.keys().map(String::as_str));
            continue;
        };
        let mut fields = contract[*owner].body.fields_mut();
        let Some(field) = fields.find(|field| field.id == *id) else { continue };
        if !field.shape.parts().into_iter().any(Shape::is_string) {
            faults.error(
                path.span,
                format!("`{}` holds no `string`, so it cannot hold a registry's key", path.value),
            );
        }
        let first = field.refers_to.get_or_insert_with(|| target.value.clone());
        if *first != target.value {
            faults.error(target.span, format!("`{}` already refers to `{first}`", path.value));
        }
    }
}
