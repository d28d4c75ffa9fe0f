//! The generated `runtime` module: a copy of the runtime's source, so that the generated crate does
//! not depend on this one.

use std::collections::{BTreeMap, BTreeSet};

use quote::quote;
use syn::{ItemMod, parse_quote};

use super::{CratePlan, CrateWriter, runtime_source};
use crate::backend::rust::plan::{ForeignDerive, conditional_attribute};
use crate::backend::rust::substitutes::Substitute;
use crate::codec_plan::TypePlan;
use crate::contract::{Checked, RESULT_CASES};

pub fn emit(out: &mut CrateWriter<'_>) {
    let plan = out.plan;
    let folder = plan.runtime().source_folder();
    let mut parts = runtime_source::modules(folder, &plan.package.features);
    parts.retain(|part| is_needed(&part.ident.to_string(), plan));
    for part in &mut parts {
        if part.content.take().is_some() {
            out.rust_file(&format!("runtime/{}", part.ident), members(&out.plan.contract));
        } else {
            copy(out, folder, part, "runtime");
        }
        part.attrs.retain(|it| !it.path().is_ident("path") && !it.path().is_ident("doc"));
        // Only a channel's module calls these encoders, and a postcard-rpc service has none.
        if part.ident == "frames_to_vec" && plan.contract.generated_channels().next().is_none() {
            part.attrs.push(parse_quote!(#[allow(dead_code)]));
        }
    }
    let file = quote! {
        //! The parts of the runtime that this contract needs.
        #(#parts)*
    };
    out.rust_file("runtime", file);
}

fn is_needed(part: &str, plan: &CratePlan) -> bool {
    let requires = &plan.requires;
    match part {
        "no_alloc" | "tests" => false,
        "adapted" => {
            plan.substitutes.list.iter().any(Substitute::is_option)
                || has_earlier_slots(&plan.contract)
        }
        "bounded" => requires.bounds,
        "bounded_references" => requires.bounds && requires.registries,
        "byte_order" | "byte_order_codecs" | "byte_order_defmt" => requires.byte_orders,
        "byte_order_serde" | "byte_order_views" => requires.byte_orders,
        "byte_order_references" => requires.byte_orders && requires.registries,
        "data" => requires.ron,
        "frames" | "frame_error_traits" | "frames_heap_only" | "frames_to_vec" => requires.channels,
        "repr" | "repr_defmt" => requires.reprs,
        "kept_value"
        | "rpc_header"
        | "service_error_traits"
        | "service_limits"
        | "services"
        | "services_heap_only" => requires.services,
        "serde_bounded" => requires.serde_adapters_in_bounds,
        "serde_conversions" => requires.fallible_conversions,
        "serde_distinct_keys" => requires.serde_distinct_keys,
        "serde_fallback" => requires.serde_fallback,
        "serde_fixed" => requires.serde_fixed_width,
        "serde_flags" => requires.flags,
        "serde_text" => requires.serde_text,
        "set_view" => requires.set_views,
        "text" => requires.text,
        _ => true,
    }
}

/// Whether any field of the contract changed its type between format versions, such as from `u8` to
/// `u16`.
fn has_earlier_slots(contract: &Checked) -> bool {
    contract.type_ids().map(|id| TypePlan::new(contract, id)).any(|codec| {
        codec.def.body.groups().any(|(_, fields)| !codec.fields(fields).has_one_slot_per_field())
    })
}

/// Returns the runtime's `members` module, the only one that depends on the contract. It lists
/// every name that an error's path can hold, so that a `Copy` error can store indexes into the
/// list.
fn members(contract: &Checked) -> proc_macro2::TokenStream {
    let bodies = || contract.types.iter().map(|def| &def.body);
    let variants = bodies().flat_map(|body| body.variants()).map(|variant| &variant.item);
    let items = bodies().flat_map(|body| body.fields()).map(|field| &field.item).chain(variants);
    let shapes = contract.written_shapes().flat_map(|(shape, ..)| shape.parts());
    let positions = 0..shapes.map(|part| part.children().len()).max().unwrap_or(0);
    let names: BTreeSet<_> = (items.map(|item| item.name.clone()))
        .chain(RESULT_CASES.into_iter().chain(["key", "value"]).map(String::from))
        .chain(positions.map(|position| position.to_string()))
        .collect();
    quote! {
        //! The names that the path in an error may hold.

        /// Every field, variant and tuple position, sorted for binary search.
        pub const NAMES: &[&str] = &[#(#names),*];
    }
}

/// Copies the runtime's `module` and its submodules into the generated crate, under the module path
/// `parent`. `folder` is the runtime's source folder whose `mod.rs` declares `module`.
fn copy(out: &mut CrateWriter<'_>, folder: &str, module: &ItemMod, parent: &str) {
    let features = &out.plan.package.features;
    let path = runtime_source::path_of(module, folder);
    let name = format!("{parent}/{}", module.ident);
    if let Some(folder) = path.strip_suffix("mod.rs") {
        for child in runtime_source::modules(folder, features) {
            copy(out, folder, &child, &name);
        }
    }
    let mut text = runtime_source::copy_of(&path, features);
    if module.ident == "byte_order" {
        text = with_extra_derives(&text, &out.plan.derives_of_every_type);
    }
    out.runtime_file(&name, text);
}

/// Adds `derives` to each struct in `source`. A derive such as `Arbitrary` on a type of the contract
/// needs the same trait on the runtime types that its fields hold.
fn with_extra_derives(source: &str, derives: &[ForeignDerive]) -> String {
    let mut attributes = String::new();
    let mut imports = BTreeMap::new();
    for derive @ ForeignDerive { path, conditions } in derives {
        attributes += &(conditional_attribute(conditions, format!("derive({path})")) + "\n");
        // On a generic type, some derives name their trait without its path.
        let gates: String = conditions.iter().map(|it| format!("#[cfg({it})]\n")).collect();
        imports.insert(derive.name(), format!("\n{gates}#[allow(unused_imports)]\nuse {path};\n"));
    }
    let imports: String = imports.into_values().collect();
    source.replace("pub struct ", &format!("{attributes}pub struct ")) + &imports
}
