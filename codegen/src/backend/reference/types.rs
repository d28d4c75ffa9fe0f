//! Generating the section of REFERENCE.md that describes the contract's types.

use std::collections::BTreeSet;

use super::page::{Page, Topic, about, joined, marked_if_assumed};
use crate::backend::markdown::{code, code_in_cell, text};
use crate::codec_plan::{SlotRole, TypePlan};
use crate::contract::{
    Alias, Body, Checked, Field, Fields, Flag, Flags, Formats, Item, Repr, Shape, Style, TypeDef,
    TypeId, Variant,
};
use crate::value::AsJson;

pub fn write(page: &mut Page<'_>) {
    let contract = page.contract;
    let mut ids: Vec<_> = contract.type_ids().collect();
    ids.sort_by_key(|id| &contract[*id].item.name);
    if !contract.constants.is_empty() {
        page.block("## Constants");
        let rows =
            contract.constants.iter().map(|it| vec![code(&it.item.name), it.value.to_string()]);
        page.table(&["Constant", "Value"], rows);
    }
    if contract.type_items().next().is_some() {
        page.block("## Types");
    }
    if contract.types.iter().flat_map(|def| def.body.fields()).any(|field| field.is_assumed) {
        page.block(
            "A default that is marked **assumed** is a guess, and the protocol's owner may use \
             another. Set such a field explicitly.",
        );
    }
    if contract.types.iter().any(TypeDef::has_text) {
        page.block(
            "In JSON and RON, a struct that has a text form may be written as a string. In a text \
             form, `{name}` stands for the field with that name. An integer field is written in \
             decimal. A string field ends at white space, or at any punctuation that the text \
             forms use. A field of another type is written in that type's text form. A list is \
             written as its entries with nothing between them, and an absent option is left out.",
        );
    }
    let mut users = users(contract);
    for id in ids {
        let def = &contract[id];
        let (kind, default) = match (&def.body, &def.default) {
            (Body::Enum(variants), Some(default)) => {
                ("enum", code(&variants[default.case()].item.name))
            }
            (Body::Enum(_), _) => ("enum", String::new()),
            (Body::Record(fields), _) => match fields.style {
                Style::Struct => ("struct", String::new()),
                Style::Tuple if def.flags.is_some() => ("flags", tuple_default(contract, id)),
                Style::Tuple => ("tuple", tuple_default(contract, id)),
                Style::Unit => ("unit struct", String::new()),
            },
        };
        let values = def.repr.map(|Repr { int, is_tag }| {
            let carried = if is_tag {
                "the value, in place of the index"
            } else {
                "the index, and not the value"
            };
            format!("`{int}`; the wire carries {carried}")
        });
        let bits = def.flags.as_ref().map(|flags| {
            format!("the bits of a `{}`; a reader keeps those that have no name", flags.int)
        });
        let fallback = def.fallback.map(|index| {
            let name = code(&def.body.variants()[index].item.name);
            let tag = if def.value_tag().is_some() { "value" } else { "index" };
            format!("an unknown {tag} is not an error, and is read as {name}")
        });
        page.heading(Topic::Type, &def.item);
        page.facts([
            ("Kind", kind.into()),
            ("Values", values.or(bits).unwrap_or_default()),
            ("Fallback", fallback.unwrap_or_default()),
            ("Since", def.item.since.clone().unwrap_or_default()),
            ("Wire size", page.wire_size(&Shape::Named(id))),
            ("Default", default),
            ("Text form", text_form(def)),
            ("Used by", joined(std::mem::take(&mut users[id.0]))),
        ]);
        match &def.body {
            _ if let Some(flags) = &def.flags => write_flags(page, flags),
            Body::Record(fields) => write_fields(page, id, fields),
            Body::Enum(variants) => write_variants(page, id, variants),
        }
    }
    let mut aliases: Vec<_> = contract.aliases.iter().collect();
    aliases.sort_by_key(|alias| &alias.item.name);
    for alias @ Alias { item, shape, .. } in aliases {
        let measure = contract.measure_of_alias(alias);
        page.heading(Topic::Type, item);
        page.facts([
            ("Kind", format!("alias of {}", page.shape(shape))),
            ("Units", measure.map(|it| text(&it.to_string())).unwrap_or_default()),
            ("Since", item.since.clone().unwrap_or_default()),
            ("Wire size", page.wire_size(shape)),
        ]);
    }
}

/// The default of a tuple type or flags as Markdown, if the contract states one.
fn tuple_default(contract: &Checked, id: TypeId) -> String {
    let json = |value| code(&AsJson { contract, shape: &Shape::Named(id), value }.to_string());
    contract[id].stated_tuple_default().map(json).unwrap_or_default()
}

fn write_flags(page: &mut Page<'_>, flags: &Flags) {
    let rows = flags.list.iter().map(|flag @ Flag { item, bit }| {
        let mask = format!("`{:#x}`", flag.mask());
        vec![bit.to_string(), mask, code(&item.name), since(item, Formats::default()), about(item)]
    });
    page.table(&["Bit", "Mask", "Flag", "Since", "About"], rows);
}

fn text_form(def: &TypeDef) -> String {
    joined(def.body.groups().filter_map(|(variant, fields)| {
        let owner = variant.map(|it| format!(" for {}", code(&it.item.name))).unwrap_or_default();
        Some(code(&fields.text.as_ref()?.written) + &owner)
    }))
}

/// Returns, for each type, Markdown links to the types and payloads that refer to it.
fn users(contract: &Checked) -> Vec<BTreeSet<String>> {
    let mut users = vec![BTreeSet::new(); contract.types.len()];
    let in_types = contract
        .types
        .iter()
        .flat_map(|def| def.body.fields().map(move |field| (&field.shape, Topic::Type, &def.item)));
    let in_payloads =
        contract.schemas().map(|(payload, schema)| (&schema.shape, Topic::Payload, &payload.item));
    for (shape, topic, item) in in_types.chain(in_payloads) {
        for id in shape.named_types() {
            users[id.0].insert(topic.link(item));
        }
    }
    for registry in &contract.registries {
        users[registry.entry.0].insert(Topic::Registry.link(&registry.item));
    }
    for channel in contract.generated_channels() {
        if let Some(header) = &channel.header {
            users[header.id.0].insert(Topic::Channel.link(&channel.item));
        }
    }
    users
}

fn write_fields(page: &mut Page<'_>, holder: TypeId, fields: &Fields) {
    let slots = TypePlan::new(page.contract, holder).fields(fields).slots;
    let rows = slots.iter().map(|slot| {
        let field = slot.field;
        let name = code(&field.item.name);
        let shape = page.shape(slot.value.wire);
        let since = since(&slot.revision.item, slot.formats);
        if slot.role == SlotRole::Earlier {
            let about = format!("It is read into the {name} of type {}.", page.shape(&field.shape));
            return vec![name, shape, String::new(), String::new(), since, about];
        }
        let optional = if field.optional { "yes" } else { "" };
        let default = marked_if_assumed(default(page.contract, field), field);
        vec![name, shape, optional.into(), default, since, page.about_field(field)]
    });
    page.table(
        &["Field", "Type", "Optional", "Default", "Since", "About"],
        rows.collect::<Vec<_>>(),
    );
}

fn write_variants(page: &mut Page<'_>, id: TypeId, variants: &[Variant]) {
    // The variants of an enum with a `repr` have no fields, so the table shows each variant's
    // integer value instead.
    let has_values = page.contract[id].repr.is_some();
    let rows =
        variants.iter().enumerate().map(|(index, Variant { item, fields, formats, value, .. })| {
            let holds = match fields.style {
                _ if has_values => value.to_string(),
                _ if fields.list.is_empty() => "nothing".into(),
                Style::Struct => "the fields below".into(),
                _ => joined(fields.list.iter().map(|field| page.shape(&field.shape))),
            };
            vec![index.to_string(), code(&item.name), holds, since(item, *formats), about(item)]
        });
    let third = if has_values { "Value" } else { "Data" };
    page.table(&["Index", "Variant", third, "Since", "About"], rows.collect::<Vec<_>>());
    for Variant { item, fields, .. } in variants {
        if fields.style == Style::Struct && !fields.list.is_empty() {
            page.block(format!("#### `{}::{}`", page.contract[id].item.name, item.name));
            write_fields(page, id, fields);
        }
    }
}

/// Returns the table cell that shows the default of `field`. The cell is empty if the contract
/// states no default for the field and the field needs none.
fn default(contract: &Checked, field: &Field) -> String {
    let is_used = field.default.is_some() || field.needs_default();
    let shape = &field.shape;
    let is_record = shape.type_id().is_some_and(|id| {
        let def = &contract[id];
        !def.body.is_enum() && !def.is_unit_struct() && def.flags.is_none()
    });
    match contract.default_of_field(field).filter(|_| is_used) {
        Some(_) if is_record && field.default.is_none() => "that of each field".into(),
        Some(value) => code_in_cell(&AsJson { contract, shape, value: &value }.to_string()),
        None => String::new(),
    }
}

fn since(item: &Item, formats: Formats) -> String {
    let added = formats.added_in.map(|format| format!("added in format {format}"));
    let removed = formats.removed_in.map(|format| format!("removed in format {format}"));
    joined([item.since.clone(), added, removed].into_iter().flatten())
}
