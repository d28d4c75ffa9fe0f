//! `types.py`, in an order that Python can run: enums, classes, and then the aliases that name them.

use super::annotations::Annotations;
use super::classes::class_of;
use super::file::{Codec, File};
use super::literal;
use super::syntax::{block, docstring, documented, union};
use crate::backend::python::lower::is_an_alias;
use crate::backend::python::names;
use crate::backend::scripting::{Package, Step, notes};
use crate::contract::{Body, Class, Style, TypeDef, TypeId};

pub fn emit(codec: &Codec<'_>, out: &mut Package) {
    let file = &File::new(codec, "types".into());
    let contract = file.contract;
    let annotations = Annotations::new(file).expanding_aliases();
    let mut ids: Vec<_> = contract.type_ids().filter(|id| !is_an_alias(&contract[*id])).collect();
    ids.sort_by_key(|id| (!contract[*id].is_plain_enum(), &contract[*id].item.name));
    let mut items: Vec<_> = ids.into_iter().flat_map(|id| classes(file, id)).collect();
    for payload in &contract.payloads {
        if let Class::Packed(fields) = &payload.class {
            let about = [format!("One record of the payload `{}`.", payload.item.name)];
            items.extend(class_of(file, &names::record_class(payload), &about, None, fields));
        }
    }
    let aliased_types = contract.groups.iter().flatten().filter(|id| is_an_alias(&contract[**id]));
    items.extend(aliased_types.map(|id| alias_of_type(file, annotations, &contract[*id])));
    items.extend(contract.aliases.iter().map(|alias| {
        let name = names::type_name(&alias.item);
        let shape = &alias.shape;
        let statement =
            annotations.alias(&name, &annotations.of_shape(shape), file.plan.is_quoted(shape));
        documented(statement, &notes(contract, &alias.item, None))
    }));
    items.extend(codec.defaults.write_all(|name, job| literal::function(file, name, job)));
    file.finish(&["The contract's types."], &items, out);
}

fn classes(file: &File<'_, '_>, id: TypeId) -> Vec<String> {
    let contract = file.contract;
    let def = &file.contract[id];
    let name = names::type_name(&def.item);
    let about = notes(contract, &def.item, None);
    match &def.body {
        Body::Record(fields) => class_of(file, &name, &about, Some(id), fields),
        Body::Enum(variants) if def.is_plain_enum() => {
            let members = variants.iter().map(|variant| {
                let member = format!("{} = {}", names::type_name(&variant.item), variant.value);
                documented(member, &notes(contract, &variant.item, None))
            });
            let parts = docstring(&about).map(|doc| doc + "\n").into_iter().chain(members);
            let body =
                parts.reduce(|all, next| all + "\n" + &next).unwrap_or_else(|| "pass".into());
            vec![block(&format!("class {name}({})", file.qualified("enum", "Enum")), &[body])]
        }
        Body::Enum(variants) => {
            let class_names: Vec<_> =
                variants.iter().map(|it| names::variant_class(&name, &it.item)).collect();
            let classes = variants.iter().zip(&class_names).flat_map(|(variant, class)| {
                let about = notes(contract, &variant.item, None);
                class_of(file, class, &about, Some(id), &variant.fields)
            });
            let alias = Annotations::new(file).alias(&name, &union(&class_names), false);
            classes.chain([documented(alias, &about)]).collect()
        }
    }
}

fn alias_of_type(
    file: &File<'_, '_>,
    annotations: Annotations<'_, '_, '_>,
    def: &TypeDef,
) -> String {
    let fields = def.body.group(0);
    let parts: Vec<_> = fields.list.iter().map(|it| Step::of(file.contract, &it.shape)).collect();
    let annotation = match (fields.style, &parts[..]) {
        (Style::Unit, _) => "None".into(),
        (_, [only]) => annotations.of(only),
        _ => annotations.tuple(&parts),
    };
    let is_quoted = def.facts.recursive || parts.iter().any(|part| file.plan.is_quoted(part.shape));
    let statement = annotations.alias(&names::type_name(&def.item), &annotation, is_quoted);
    documented(statement, &notes(file.contract, &def.item, None))
}
