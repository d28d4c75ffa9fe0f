//! The generator's source keeps to what docs/architecture.md says of it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{ExprMatch, Item, Macro, Pat, UseTree};

use crate::support::{entries, repository};

/// Each may import only from those on earlier lines.
const LAYERS: [&[&str]; 9] = [
    &["source", "files", "runtime"],
    &["diagnostic"],
    &["json"],
    &["model"],
    &["contract", "schema"],
    &["value"],
    &["check", "compat", "inspect"],
    &["backend", "load"],
    &["api"],
];

/// Each file but those of tests, by its module's path, such as `compat::rows`.
fn modules() -> BTreeMap<String, syn::File> {
    fn add(dir: &Path, prefix: &str, modules: &mut BTreeMap<String, syn::File>) {
        for (name, path) in entries(dir).into_iter().filter(|(name, _)| name != "tests") {
            if path.is_dir() {
                add(&path, &format!("{prefix}{name}::"), modules);
            } else if path.extension().is_some_and(|end| end == "rs") {
                let module = format!("{prefix}{name}").replace("runtime::rust", "runtime");
                let module = module.trim_end_matches("::mod").to_owned();
                modules
                    .insert(module, syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap());
            }
        }
    }
    let mut modules = BTreeMap::new();
    add(&repository().join("codegen/src"), "", &mut modules);
    assert!(modules.len() > 100 && modules.contains_key("runtime::wire::reader"));
    modules
}

/// The full path of each thing that `module` imports from the crate.
fn imports(module: &str, file: &syn::File) -> Vec<Vec<String>> {
    fn add(tree: &UseTree, mut path: Vec<String>, found: &mut Vec<Vec<String>>) {
        match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                add(&step.tree, path, found);
            }
            UseTree::Group(group) => {
                group.items.iter().for_each(|tree| add(tree, path.clone(), found))
            }
            UseTree::Name(name) => found.push([path, vec![name.ident.to_string()]].concat()),
            UseTree::Rename(_) | UseTree::Glob(_) => found.push(path),
        }
    }
    let mut written = Vec::new();
    for item in &file.items {
        if let Item::Use(item) = item {
            add(&item.tree, Vec::new(), &mut written);
        }
    }
    let own: Vec<String> = module.split("::").map(String::from).collect();
    let full = written.into_iter().filter_map(|path| match path[0].as_str() {
        "crate" => Some(path[1..].to_vec()),
        "super" => Some([&own[..own.len() - 1], &path[1..]].concat()),
        _ => None,
    });
    full.collect()
}

#[test]
fn data_moves_one_way() {
    let mut crossings = 0;
    for (module, file) in modules() {
        let home = module.split("::").next().unwrap();
        if ["cli", "lib", "main"].contains(&home) {
            continue;
        }
        let layer = |name: &str| LAYERS.iter().position(|layer| layer.contains(&name));
        let own = layer(home).unwrap_or_else(|| panic!("give `{home}` a layer"));
        for import in imports(&module, &file).iter().filter(|import| import[0] != home) {
            let is_earlier = layer(&import[0]).is_some_and(|layer| layer < own);
            assert!(is_earlier, "`{module}` imports `{}`", import.join("::"));
            crossings += 1;
        }
    }
    assert!(crossings > 200, "only {crossings} imports were seen");
}

#[test]
fn no_files_of_a_folder_import_each_other_in_a_circle() {
    let modules = modules();
    let folder = |module: &str| module.rsplit_once("::").map(|(folder, _)| folder.to_owned());
    let mut remaining = BTreeMap::new();
    for (module, file) in &modules {
        let depth = module.split("::").count();
        let imports = imports(module, file)
            .into_iter()
            .filter_map(|path| Some(path.get(..depth)?.join("::")));
        let siblings = imports.filter(|other| other != module && folder(other) == folder(module));
        remaining.insert(module, siblings.collect::<BTreeSet<_>>());
    }
    assert!(remaining[&"runtime::wire::decode".to_owned()].contains("runtime::wire::reader"));
    // Take away what imports nothing that is left. Only circles, and what leads to one, stay.
    let is_free = |all: &BTreeMap<&String, _>, imports: &BTreeSet<String>| {
        imports.iter().all(|other| !all.contains_key(other))
    };
    while let Some((&free, _)) = remaining.iter().find(|(_, imports)| is_free(&remaining, imports))
    {
        remaining.remove(free);
    }
    assert!(remaining.is_empty(), "{:#?}", remaining.keys());
}

/// The enums that will gain variants.
const OPEN_ENUMS: [&str; 2] = ["Shape", "Scalar"];

/// Finds patterns on those that would still compile after that.
#[derive(Default)]
struct LoosePatterns {
    exhaustive_matches: usize,
    found: Vec<String>,
}

fn names_a_variant(code: &impl ToTokens) -> bool {
    let code = code.to_token_stream().to_string();
    OPEN_ENUMS.iter().any(|name| code.contains(&format!("{name} ::")))
}

impl VisitMut for LoosePatterns {
    fn visit_expr_match_mut(&mut self, choice: &mut ExprMatch) {
        let is_of_open_enum = |pattern: &Pat| {
            let code = pattern.to_token_stream().to_string();
            OPEN_ENUMS.iter().any(|name| code.starts_with(&format!("{name} ::")))
        };
        if !choice.arms.iter().all(|arm| is_of_open_enum(&arm.pat)) {
            return visit_mut::visit_expr_match_mut(self, choice);
        }
        self.exhaustive_matches += 1;
        choice.arms.iter_mut().for_each(|arm| self.visit_expr_mut(&mut arm.body));
    }

    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        let pattern = if let Pat::Guard(guarded) = pattern { &*guarded.pat } else { &*pattern };
        self.found.extend(names_a_variant(pattern).then(|| pattern.to_token_stream().to_string()));
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        if call.path.is_ident("matches") && names_a_variant(&call.tokens) {
            self.found.push(call.tokens.to_string());
        }
    }
}

#[test]
fn the_compiler_finds_every_place_that_lists_shapes() {
    let mut patterns = LoosePatterns::default();
    for (module, mut file) in modules() {
        patterns.visit_file_mut(&mut file);
        assert_eq!(
            patterns.found, [""; 0],
            "in `{module}`, name every variant or use `Shape::form`"
        );
    }
    assert!(patterns.exhaustive_matches > 15);

    for loose in [
        "match s { Shape::Bytes => 1, _ => 2 }",
        "matches!(s, Scalar::F32)",
        "if let Shape::Bytes = s {}",
    ] {
        patterns.visit_expr_mut(&mut syn::parse_str(loose).unwrap());
        assert!(patterns.found.pop().is_some(), "{loose}");
    }
}
