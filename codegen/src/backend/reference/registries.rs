//! Generating the section of REFERENCE.md that describes data registries (kinds of hand-written RON
//! file), and how to write their types in RON.

use super::page::{Page, Topic, about, joined, marked_if_assumed};
use super::ron;
use crate::backend::markdown::{code, code_in_cell, text};
use crate::contract::{Body, Field, Fields, Registry, Shape, Style, Value, Variant};

pub fn write(page: &mut Page<'_>) {
    let contract = page.contract;
    if !contract.registries.is_empty() {
        page.block("## Data registries");
    }
    for registry in &contract.registries {
        write_registry(page, registry);
    }
}

fn write_registry(page: &mut Page<'_>, registry: &Registry) {
    let contract = page.contract;
    let entry = registry.entry;
    let reads = joined(registry.reads.iter().map(|key| code(key)));
    page.heading(Topic::Registry, &registry.item);
    page.facts([
        (
            "Files",
            format!(
                "{}, then `*.update.ron`, then `*.final.ron`",
                code(&format!("{}/*.ron", registry.directory))
            ),
        ),
        ("Loaded by", joined(registry.sides.iter().map(|side| text(side)))),
        ("Loaded after", if reads.is_empty() { "nothing".into() } else { reads }),
        ("Loading stage", text(&registry.stage)),
        ("Since", registry.item.since.clone().unwrap_or_default()),
        ("Entry", format!("{}, one in each file", page.type_link(entry))),
        ("Key field", code(&registry.key(contract).item.name)),
    ]);
    let others = contract.reach([&Shape::Named(entry)]).types.into_iter().filter(|id| *id != entry);
    for id in [entry].into_iter().chain(others) {
        let name = &contract[id].item.name;
        page.block(format!("#### Writing `{name}`"));
        match &contract[id].body {
            _ if let Some(flags) = &contract[id].flags => {
                let all = flags.list.iter().fold(0, |bits, flag| bits | flag.mask());
                let list = ron::value(contract, &Shape::Named(id), &Value::flags(all));
                page.block(format!(
                    "Write a list of the flags that are set, such as {}.",
                    code(&list)
                ));
            }
            Body::Record(fields) if fields.style == Style::Unit => {
                page.block(format!(
                    "Write {}, or `()`.",
                    code(&ron::outline(contract, name, fields))
                ));
            }
            Body::Record(fields) => {
                page.block(format!(
                    "Write {}. You may leave out the type's name and start at the `(`.",
                    code(&ron::outline(contract, name, fields))
                ));
                write_fields(page, fields);
            }
            Body::Enum(variants) => {
                let rows = variants.iter().map(|Variant { item, fields, .. }| {
                    let keys =
                        fields.list.iter().filter(|_| fields.style == Style::Tuple).map(reference);
                    vec![
                        code(&item.name),
                        code(&ron::outline(contract, &item.name, fields)),
                        about(item) + &keys.collect::<String>(),
                    ]
                });
                page.table(&["Variant", "Written", "About"], rows);
                for variant in
                    variants.iter().filter(|variant| variant.fields.style == Style::Struct)
                {
                    page.block(format!("The fields of `{}`:", variant.item.name));
                    write_fields(page, &variant.fields);
                }
            }
        }
    }
}

fn write_fields(page: &mut Page<'_>, fields: &Fields) {
    let rows = fields.list.iter().filter(|field| field.formats.removed_in.is_none()).map(|field| {
        let default = page.contract.default_of_field(field).filter(|_| field.optional);
        let default =
            default.map(|value| code_in_cell(&ron::value(page.contract, &field.shape, &value)));
        let required = if field.optional { "no" } else { "yes" };
        vec![
            code(&field.item.name),
            page.shape(&field.shape),
            required.into(),
            default.map(|default| marked_if_assumed(default, field)).unwrap_or_default(),
            page.about_field(field) + &reference(field),
        ]
    });
    page.table(&["Field", "Type", "Required", "Default", "About"], rows.collect::<Vec<_>>());
}

fn reference(field: &Field) -> String {
    field
        .refers_to
        .as_ref()
        .map(|registry| format!(" It refers to {}.", code(registry)))
        .unwrap_or_default()
}
