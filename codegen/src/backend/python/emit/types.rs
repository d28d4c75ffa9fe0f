//! Generating `types.py`, which defines the contract's types. Enums come first, then classes, and
//! then type aliases, because Python evaluates an alias at import.

use super::annotations::Annotations;
use super::classes::{class_of, hidden_from_pytest};
use super::docstring::{docstring, documented};
use super::file::{Context, File};
use super::literal;
use super::syntax::{TopLevel, block, union};
use crate::backend::python::lower::is_an_alias;
use crate::backend::python::names;
use crate::backend::scripting::{Package, doc_paragraphs};
use crate::codec_plan::ShapePlan;
use crate::contract::{Body, Class, Item, Shape, Style, TypeId};

pub fn emit(context: &Context<'_>, out: &mut Package) {
    let file = &File::new(context, "types".into());
    let contract = file.contract;
    let annotations = Annotations::new(file).expanding_aliases();
    let mut ids: Vec<_> = contract.type_ids().filter(|id| !is_an_alias(&contract[*id])).collect();
    ids.sort_by_key(|id| (!contract[*id].is_plain_enum(), &contract[*id].item.name));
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
        documented(statement, &doc_paragraphs(contract, &alias.item, None)).into()
    }));
    items.extend(context.defaults.write_all(|name, target| literal::function(file, name, target)));
    file.finish(&["The contract's types."], &items, out);
}

fn classes(file: &File<'_, '_>, id: TypeId) -> Vec<TopLevel> {
    let contract = file.contract;
    let def = &file.contract[id];
    let name = names::type_name(&def.item);
    let about = doc_paragraphs(contract, &def.item, None);
    match &def.body {
        Body::Record(fields) => class_of(file, &name, &about, Some(id), None, fields),
        Body::Enum(variants) if def.is_plain_enum() => {
            let members = variants.iter().map(|variant| {
                let member = format!("{} = {}", names::type_name(&variant.item), variant.value);
                documented(member, &doc_paragraphs(contract, &variant.item, None))
            });
            let parts = docstring(&about)
                .map(|doc| doc + "\n")
                .into_iter()
                .chain(hidden_from_pytest(file, id))
                .chain(members);
            let body =
                parts.reduce(|all, next| all + "\n" + &next).unwrap_or_else(|| "pass".into());
            let head = format!("class {name}({})", file.qualified("enum", "Enum"));
            vec![TopLevel::Definition(block(&head, &[body]))]
        }
        Body::Enum(variants) => {
            let class_names: Vec<_> =
                variants.iter().map(|it| names::variant_class(&name, &it.item)).collect();
            let classes = variants.iter().zip(&class_names).flat_map(|(variant, class)| {
                let about = doc_paragraphs(contract, &variant.item, None);
                class_of(file, class, &about, Some(id), Some(variant), &variant.fields)
            });
            let alias = Annotations::new(file).alias(&name, &union(&class_names), false);
            classes.chain([documented(alias, &about).into()]).collect()
        }
    }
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
    documented(statement, &doc_paragraphs(file.contract, &def.item, None))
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
