//! Tests that the generator's source follows the rules in docs/architecture.md.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{ExprMatch, ItemImpl, ItemMod, ItemUse, Macro, Pat, UseTree};

use crate::support::{entries, repository};

/// The generator's top-level modules, grouped into layers, lowest first. A module may import only
/// from modules in earlier layers.
const LAYERS: [&[&str]; 11] = [
    &["source", "files", "runtime"],
    &["diagnostic", "probe"],
    &["json"],
    &["model"],
    &["contract"],
    &["codec_plan"],
    &["value"],
    &["check", "compat", "inspect"],
    &["backend", "load", "schema"],
    &["api", "import"],
    &["device", "verify"],
];

/// Every source file of the generator except its tests, by module path, such as `contract::form`.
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

/// Collects every path in a file outside its tests, from both `use` items and expressions.
#[derive(Default)]
struct Paths(Vec<Vec<String>>);

impl Paths {
    fn add(&mut self, tree: &UseTree, start: &[String]) {
        let with = |name: &syn::Ident| [start, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add(&path.tree, &with(&path.ident)),
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.add(tree, start)),
            UseTree::Name(name) => self.0.push(with(&name.ident)),
            UseTree::Rename(rename) => self.0.push(with(&rename.ident)),
            UseTree::Glob(_) => self.0.push(start.to_vec()),
        }
    }
}

impl VisitMut for Paths {
    fn visit_item_use_mut(&mut self, item: &mut ItemUse) {
        self.add(&item.tree, &[]);
    }

    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit_mut::visit_path_mut(self, path);
    }

    /// The path in `pub(in …)` imports nothing.
    fn visit_visibility_mut(&mut self, _: &mut syn::Visibility) {}

    fn visit_item_mod_mut(&mut self, module: &mut ItemMod) {
        if module.ident != "tests" {
            visit_mut::visit_item_mod_mut(self, module);
        }
    }
}

/// The full path of every item that `file`, the source of `module`, uses from its own crate.
fn imports_of(module: &str, file: &mut syn::File) -> Vec<Vec<String>> {
    let mut written = Paths::default();
    written.visit_file_mut(file);
    let own: Vec<String> = module.split("::").map(String::from).collect();
    let written = written.0.into_iter().filter(|path| path.len() > 1);
    let full = written.filter_map(|path| match path[0].as_str() {
        "crate" => Some(path[1..].to_vec()),
        "super" => {
            let levels = path.iter().take_while(|segment| *segment == "super").count();
            Some([&own[..own.len() - levels], &path[levels..]].concat())
        }
        "self" => Some([&own, &path[1..]].concat()),
        _ => None,
    });
    full.collect()
}

/// Adds every identifier in `tokens` to `found`.
fn add_identifiers(tokens: TokenStream, found: &mut BTreeSet<String>) {
    for token in tokens {
        match token {
            TokenTree::Ident(identifier) => _ = found.insert(identifier.to_string()),
            TokenTree::Group(group) => add_identifiers(group.stream(), found),
            TokenTree::Punct(_) | TokenTree::Literal(_) => {}
        }
    }
}

/// For each module of the generator: the items that it imports, the identifiers that it mentions,
/// and its non-exhaustive patterns on `Shape` or `Scalar`. Each map's keys are module paths.
#[derive(Default)]
struct SourceIndex {
    imports: BTreeMap<String, Vec<Vec<String>>>,
    identifiers: BTreeMap<String, BTreeSet<String>>,
    loose_patterns: BTreeMap<String, LoosePatterns>,
}

/// The index of the generator's source. Parsing takes seconds, so the tests share one.
static SOURCE: LazyLock<SourceIndex> = LazyLock::new(|| {
    let mut index = SourceIndex::default();
    for (module, mut file) in modules() {
        index.imports.insert(module.clone(), imports_of(&module, &mut file));
        add_identifiers(
            file.to_token_stream(),
            index.identifiers.entry(module.clone()).or_default(),
        );
        index.loose_patterns.entry(module).or_default().visit_file_mut(&mut file);
    }
    index
});

#[test]
fn each_module_imports_only_from_earlier_layers() {
    let mut crossings = 0;
    for (module, imports) in &SOURCE.imports {
        let home = module.split("::").next().unwrap();
        if ["cli", "lib", "main"].contains(&home) {
            continue;
        }
        let layer = |name: &str| LAYERS.iter().position(|layer| layer.contains(&name));
        let own = layer(home).unwrap_or_else(|| panic!("give `{home}` a layer"));
        for import in imports.iter().filter(|import| import[0] != home) {
            let is_earlier = layer(&import[0]).is_some_and(|layer| layer < own);
            assert!(is_earlier, "`{module}` imports `{}`", import.join("::"));
            crossings += 1;
        }
    }
    assert!(crossings > 200, "only {crossings} imports were seen");
}

#[test]
fn no_backend_reads_another_and_shared_code_reads_none() {
    let imports = &SOURCE.imports;
    // Find the languages by their modules: each has a `backend::<language>::lower`.
    let languages: BTreeSet<_> = (imports.keys())
        .filter_map(|module| module.strip_prefix("backend::")?.strip_suffix("::lower"))
        .collect();
    assert!(languages.is_superset(&["c", "python", "rust", "typescript"].into()), "{languages:?}");
    let mut within_a_language = 0;
    for (module, paths) in imports {
        let Some(module) = module.strip_prefix("backend::") else { continue };
        let home = module.split("::").next().unwrap();
        for path in paths.iter().filter(|path| path[0] == "backend") {
            if languages.contains(&*path[1]) {
                assert_eq!(path[1], home, "`backend::{module}` imports `{}`", path.join("::"));
                within_a_language += 1;
            }
        }
    }
    assert!(within_a_language > 200, "only {within_a_language} imports were seen");
}

/// The modules whose code, apart from comments, has the identifier `name`.
fn modules_that_mention(name: &str) -> Vec<String> {
    let found = SOURCE.identifiers.iter().filter(|(_, identifiers)| identifiers.contains(name));
    found.map(|(module, _)| module.clone()).collect()
}

#[test]
fn backends_and_the_inspector_leave_versioned_fields_to_the_codec_plan() {
    for name in ["revisions_in_wire_order", "is_superseded", "is_absent_in_some_format"] {
        let mut users = modules_that_mention(name);
        assert!(users.contains(&"codec_plan::fields".into()), "the plan does not use `{name}`");
        users.retain(|module| module.starts_with("backend") || module.starts_with("value"));
        assert_eq!(users, [""; 0], "these use `{name}` in place of `FieldsPlan`");
    }
}

#[test]
fn one_file_of_the_rust_emitter_asks_whether_there_is_a_heap() {
    let mut users = modules_that_mention("has_heap");
    users.retain(|module| module.starts_with("backend::rust::emit"));
    assert_eq!(users, ["backend::rust::emit::runtime_api"]);
}

#[test]
fn no_files_of_a_folder_import_each_other_in_a_circle() {
    let imports = &SOURCE.imports;
    let mut remaining = BTreeMap::new();
    for (module, paths) in imports {
        let Some((folder, _)) = module.rsplit_once("::") else { continue };
        let depth = folder.split("::").count();
        let in_folder =
            |path: &&Vec<String>| path.len() > depth && path[..depth].join("::") == folder;
        let sibling = |path: &Vec<String>| {
            // If the name is a re-export in the folder's `mod.rs`, attribute the import to the file
            // that defines the name.
            let mut exports = imports[folder].iter().filter(in_folder);
            let origin = exports.find(|export| export.last() == Some(&path[depth]));
            format!("{folder}::{}", origin.unwrap_or(path)[depth])
        };
        let siblings = paths.iter().filter(in_folder).map(sibling).filter(|other| other != module);
        remaining.insert(module, siblings.collect::<BTreeSet<_>>());
    }
    assert!(remaining[&"runtime::wire::decode".to_owned()].contains("runtime::wire::reader"));
    assert!(remaining[&"contract::form".to_owned()].contains("contract::types"));
    // Repeatedly remove a module that imports none of the remaining ones. Only modules in an import
    // cycle, or that import one, are left.
    let is_free = |all: &BTreeMap<&String, _>, imports: &BTreeSet<String>| {
        imports.iter().all(|other| !all.contains_key(other))
    };
    while let Some((&free, _)) = remaining.iter().find(|(_, imports)| is_free(&remaining, imports))
    {
        remaining.remove(free);
    }
    assert!(remaining.is_empty(), "{:#?}", remaining.keys());
}

/// The enums that gain a variant when contracts get a new kind of type. Matches on them must be
/// exhaustive, so that the compiler points to every place that has to handle the new variant.
const OPEN_ENUMS: [&str; 2] = ["Shape", "Scalar"];

/// A `syn` visitor that finds patterns on `Shape` or `Scalar` that would still compile after the
/// enum gains a variant, such as a `_` arm.
#[derive(Default)]
struct LoosePatterns {
    exhaustive_matches: usize,
    found: Vec<String>,
    is_in_open_enum_impl: bool,
}

impl LoosePatterns {
    /// The prefixes with which a variant of `Shape` or `Scalar` can be written in the item being
    /// visited: `Shape ::`, `Scalar ::`, and `Self ::` inside their impls.
    fn prefixes(&self) -> impl Iterator<Item = String> + use<> {
        let names = OPEN_ENUMS.into_iter().chain(self.is_in_open_enum_impl.then_some("Self"));
        names.map(|name| format!("{name} ::"))
    }

    fn report_if_it_names_a_variant(&mut self, code: &impl ToTokens) {
        let code = code.to_token_stream().to_string();
        if self.prefixes().any(|prefix| code.contains(&prefix)) {
            self.found.push(code);
        }
    }
}

impl VisitMut for LoosePatterns {
    fn visit_item_impl_mut(&mut self, block: &mut ItemImpl) {
        self.is_in_open_enum_impl =
            OPEN_ENUMS.contains(&&*block.self_ty.to_token_stream().to_string());
        visit_mut::visit_item_impl_mut(self, block);
        self.is_in_open_enum_impl = false;
    }

    fn visit_expr_match_mut(&mut self, choice: &mut ExprMatch) {
        let is_of_open_enum = |pattern: &Pat| {
            let code = pattern.to_token_stream().to_string();
            self.prefixes().any(|prefix| code.starts_with(&prefix))
        };
        if !choice.arms.iter().all(|arm| is_of_open_enum(&arm.pat)) {
            return visit_mut::visit_expr_match_mut(self, choice);
        }
        self.exhaustive_matches += 1;
        choice.arms.iter_mut().for_each(|arm| self.visit_expr_mut(&mut arm.body));
    }

    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        let pattern = if let Pat::Guard(guarded) = pattern { &*guarded.pat } else { &*pattern };
        self.report_if_it_names_a_variant(pattern);
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        if call.path.is_ident("matches") {
            self.report_if_it_names_a_variant(&call.tokens);
        }
    }
}

#[test]
fn every_match_on_a_shape_names_all_its_variants() {
    for (module, patterns) in &SOURCE.loose_patterns {
        assert_eq!(
            patterns.found, [""; 0],
            "in `{module}`, name every variant or use `Shape::form`"
        );
    }
    let matches = SOURCE.loose_patterns.values().map(|patterns| patterns.exhaustive_matches);
    assert!(matches.sum::<usize>() > 15);

    let mut patterns = LoosePatterns::default();

    for loose in [
        "match s { Shape::Bytes => 1, _ => 2 }",
        "matches!(s, Scalar::F32)",
        "if let Shape::Bytes = s {}",
        "{ impl Shape { fn f(&self) -> u8 { match self { Self::Bytes => 1, _ => 2 } } } }",
    ] {
        patterns.visit_expr_mut(&mut syn::parse_str(loose).unwrap());
        assert!(patterns.found.pop().is_some(), "{loose}");
    }
}
