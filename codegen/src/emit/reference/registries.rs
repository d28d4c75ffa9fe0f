//! The reference page's section on data registries: their types as people write them in RON.

use super::page::{Page, Topic, about, joined};
use crate::contract::{Body, Checked, Field, Fields, Registry, Shape, Style, Value, Variant};
use crate::emit::markdown::{code, code_in_cell, text};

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
    let (contract, entry) = (page.contract, registry.entry);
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
        ("Sides", joined(registry.sides.iter().map(|side| text(side)))),
        ("Reads", if reads.is_empty() { "nothing".into() } else { reads }),
        ("Stage", text(&registry.stage)),
        ("Since", registry.item.since.clone().unwrap_or_default()),
        ("Entry", format!("{}, one in each file", page.type_link(entry))),
        ("Key field", code(&registry.key(contract).item.name)),
    ]);
    let others = contract.reach([&Shape::Named(entry)]).types.into_iter().filter(|id| *id != entry);
    for id in [entry].into_iter().chain(others) {
        let name = &contract[id].item.name;
        page.block(format!("#### Writing `{name}`"));
        match &contract[id].body {
            Body::Record(fields) => {
                page.block(format!(
                    "Write {}. The name before the parentheses is optional.",
                    code(&written(contract, name, fields))
                ));
                write_fields(page, fields);
            }
            Body::Enum(variants) => {
                let rows = variants.iter().map(|Variant { item, fields, .. }| {
                    let keys =
                        fields.list.iter().filter(|_| fields.style == Style::Tuple).map(reference);
                    vec![
                        code(&item.name),
                        code(&written(contract, &item.name, fields)),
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
        let default = default.map(|value| code_in_cell(&ron(page.contract, &field.shape, &value)));
        let required = if field.optional { "no" } else { "yes" };
        vec![
            code(&field.item.name),
            page.shape(&field.shape),
            required.into(),
            default.unwrap_or_default(),
            about(&field.item) + &reference(field),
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

fn written(contract: &Checked, name: &str, fields: &Fields) -> String {
    let parts = fields.list.iter().map(|field| match fields.style {
        Style::Struct => "..".into(),
        _ => contract.spell(&field.shape),
    });
    call(name, fields, parts)
}

fn call(name: &str, fields: &Fields, parts: impl Iterator<Item = String>) -> String {
    let name = ron_name(name);
    let parts =
        fields.list.iter().zip(parts).filter(|(field, _)| field.formats.removed_in.is_none());
    match fields.style {
        Style::Unit => name,
        Style::Tuple => format!("{name}({})", joined(parts.map(|(_, part)| part))),
        Style::Struct => format!(
            "{name}({})",
            joined(parts.map(|(field, part)| format!("{}: {part}", ron_name(&field.item.name))))
        ),
    }
}

/// `name`, as a raw identifier if it is no plain one.
fn ron_name(name: &str) -> String {
    let is_plain = !name.contains('-') && !name.starts_with(|c: char| c.is_ascii_digit());
    if is_plain { name.into() } else { format!("r#{name}") }
}

/// A default as RON.
fn ron(contract: &Checked, shape: &Shape, value: &Value) -> String {
    let all = |values: Vec<&Value>| -> Vec<String> {
        shape
            .children()
            .into_iter()
            .cycle()
            .zip(values)
            .map(|(shape, value)| ron(contract, shape, value))
            .collect()
    };
    match (shape, value) {
        (Shape::Named(id), _) => {
            let index = if let Value::Variant(index, _) = value { *index } else { 0 };
            let Some((variant, fields)) = contract[*id].body.groups().nth(index) else {
                return String::new();
            };
            let parts = fields
                .list
                .iter()
                .zip(value.items())
                .map(|(field, value)| ron(contract, &field.shape, value));
            call(variant.map_or("", |variant| &variant.item.name), fields, parts)
        }
        (Shape::List(_), Value::Seq(items)) => format!("[{}]", joined(all(items.iter().collect()))),
        (_, Value::Seq(items) | Value::Variant(_, items)) => {
            format!("({})", joined(all(items.iter().collect())))
        }
        (_, Value::Option(None)) => "None".into(),
        (_, Value::Option(Some(inner))) => format!("Some({})", joined(all(vec![inner]))),
        (_, Value::Map(map)) => {
            let parts = all(map.iter().flat_map(|(key, value)| [key, value]).collect());
            format!("{{{}}}", joined(parts.chunks(2).map(|pair| pair.join(": "))))
        }
        (_, Value::Bool(value)) => value.to_string(),
        (_, Value::Unsigned(number)) => number.to_string(),
        (_, Value::Signed(number)) => number.to_string(),
        (_, Value::F32(bits)) => format!("{:?}", f32::from_bits(*bits)),
        (_, Value::F64(bits)) => format!("{:?}", f64::from_bits(*bits)),
        (_, Value::Char(character)) => format!("{character:?}"),
        (_, Value::String(text)) => format!("{text:?}"),
        (_, Value::Bytes(bytes)) => format!("{bytes:?}"),
    }
}
