//! Generating `types.py`, which defines the contract's types. Enums and flags come first, then classes, and
//! then type aliases, because Python evaluates an alias at import.

use super::annotations::Annotations;
use super::classes::{class_of, hidden_from_pytest};
use super::deprecation::{docs_of, marked, with_deprecation};
use super::docstring::{docstring, documented};
use super::file::{Context, File};
use super::literal;
use super::syntax::{TopLevel, block, union};
use crate::backend::doc_text::alias_paragraphs;
use crate::backend::python::lower::is_an_alias;
use crate::backend::python::names;
use crate::backend::scripting::Package;
use crate::codec_plan::ShapePlan;
use crate::contract::{Body, Class, Item, Shape, Style, TypeDef, TypeId};

pub fn emit(context: &Context<'_>, out: &mut Package) {
    let file = &File::new(context, "types".into());
    let contract = file.contract;
    let annotations = Annotations::new(file).expanding_aliases();
    let mut ids: Vec<_> = contract.type_ids().filter(|id| !is_an_alias(&contract[*id])).collect();
    let has_members = |def: &TypeDef| def.is_plain_enum() || def.flags.is_some();
    ids.sort_by_key(|id| (!has_members(&contract[*id]), &contract[*id].item.name));
    let mut items: Vec<_> = ids.into_iter().flat_map(|id| classes(file, id)).collect();
    for payload in &contract.payloads {
        if let Class::Packed(fields) = &payload.class {
            let about = [format!("One record of the payload `{}`.", payload.item.name)];
            items.extend(class_of(file, &names::record_class(payload), &about, None, None, fields));
        }
    }
    let aliased_types = contract.groups.iter().flatten().filter(|id| is_an_alias(&contract[**id]));
    items.extend(aliased_types.map(|id| alias_of_type(file, annotations, *id).into()));
    items.extend(contract.aliases.iter().map(|alias| {
        let name = names::type_name(&alias.item);
        let shape = &alias.shape;
        let annotation =
            hide_built_in_from_pytest(file, &alias.item, shape, annotations.of_shape(shape));
        let statement = annotations.alias(&name, &annotation, file.lowered.is_quoted(shape));
        documented(statement, &with_deprecation(&alias.item, alias_paragraphs(contract, alias)))
            .into()
    }));
    items.extend(context.defaults.write_all(|name, target| literal::function(file, name, target)));
    file.finish(&["The contract's types."], &items, out);
}

fn classes(file: &File<'_, '_>, id: TypeId) -> Vec<TopLevel> {
    let contract = file.contract;
    let def = &file.contract[id];
    let name = names::type_name(&def.item);
    let about = docs_of(contract, &def.item, None);
    match &def.body {
        Body::Record(_) if let Some(flags) = &def.flags => {
            let width = format!("__bits__ = {}", flags.int.bits);
            let members =
                flags.list.iter().map(|it| member(file, &it.item, format!("1 << {}", it.bit)));
            vec![enum_class(file, id, &file.runtime("Flags"), [width].into_iter().chain(members))]
        }
        Body::Record(fields) => class_of(file, &name, &about, Some(id), None, fields),
        Body::Enum(variants) if def.is_plain_enum() => {
            let members = variants.iter().map(|it| member(file, &it.item, it.value.to_string()));
            vec![enum_class(file, id, &file.qualified("enum", "Enum"), members)]
        }
        Body::Enum(variants) => {
            let class_names: Vec<_> =
                variants.iter().map(|it| names::variant_class(&name, &it.item)).collect();
            let classes = variants.iter().zip(&class_names).flat_map(|(variant, class)| {
                let about = docs_of(contract, &variant.item, None);
                class_of(file, class, &about, Some(id), Some(variant), &variant.fields)
            });
            let alias = Annotations::new(file).alias(&name, &union(&class_names), false);
            classes.chain([documented(alias, &about).into()]).collect()
        }
    }
}

/// Returns the class of the type `id`, which is derived from `base` and has the statements `members`.
fn enum_class(
    file: &File<'_, '_>,
    id: TypeId,
    base: &str,
    members: impl Iterator<Item = String>,
) -> TopLevel {
    let item = &file.contract[id].item;
    let doc = docstring(&docs_of(file.contract, item, None)).map(|doc| doc + "\n");
    let parts = doc.into_iter().chain(hidden_from_pytest(file, id)).chain(members);
    let body = parts.reduce(|all, next| all + "\n" + &next).unwrap_or_else(|| "pass".into());
    let class = block(&format!("class {}({base})", names::type_name(item)), &[body]);
    marked(file, item.deprecated.as_ref(), TopLevel::Definition(class))
}

fn member(file: &File<'_, '_>, item: &Item, value: String) -> String {
    let statement = format!("{} = {value}", names::type_name(item));
    documented(statement, &docs_of(file.contract, item, None))
}

fn alias_of_type(file: &File<'_, '_>, annotations: Annotations<'_, '_, '_>, id: TypeId) -> String {
    let def = &file.contract[id];
    let fields = def.body.group(0);
    let parts: Vec<_> =
        fields.list.iter().map(|it| ShapePlan::new(file.contract, &it.shape)).collect();
    let annotation = match (fields.style, &parts[..]) {
        (Style::Unit, _) => "None".into(),
        (_, [only]) => annotations.of(only),
        _ => annotations.tuple(&parts),
    };
    let annotation = hide_built_in_from_pytest(file, &def.item, &Shape::Named(id), annotation);
    let is_quoted =
        def.facts.recursive || parts.iter().any(|part| file.lowered.is_quoted(part.shape));
    let statement = annotations.alias(&names::type_name(&def.item), &annotation, is_quoted);
    documented(statement, &docs_of(file.contract, &def.item, None))
}

/// Returns the value of the type alias `item`, whose Python type is `annotation`. Pytest would collect
/// `TestId = int` as a class, and a built-in class cannot be marked. `Annotated[int, …]` is no class.
fn hide_built_in_from_pytest(
    file: &File<'_, '_>,
    item: &Item,
    shape: &Shape,
    annotation: String,
) -> String {
    let contract = file.contract;
    let is_built_in =
        contract.unwrapped(shape).type_id().is_none_or(|id| is_an_alias(&contract[id]));
    if !is_built_in || !names::looks_like_a_test(item) {
        return annotation;
    }
    format!("{}[{annotation}, 'not a test']", file.qualified("typing", "Annotated"))
}
