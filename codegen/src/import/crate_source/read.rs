//! Parses the files of a library into modules. A file that cannot be read or parsed is skipped, and
//! the import goes on without its docs and attributes.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{env, fs};

use cargo_platform::Cfg;
use proc_macro2::{Ident, TokenStream};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{
    Attribute, Expr, GenericParam, Generics, Item, ItemEnum, ItemFn, ItemMacro, ItemMod, Stmt,
    UseTree, Visibility,
};

use super::attributes::{Attributes, holds};
use super::directions::{self, SerdeImpl};
use super::impls::{Bitflags, BitflagsType, default_impl};
use super::items::{
    Binding, Def, DefKind, FlagDef, Glob, Impl, ImplKind, Meaning, Module, SerdeTraits, end_of,
    literal_number,
};
use super::rpc_rows::RowReader;
use super::{conditional, members};
use crate::probe::macro_items::{Branch, ModuleMacros, branches};
use crate::probe::module_files::ModuleDirs;
use crate::probe::{Edit, Library, capitalized_names};
use crate::source::Source;

/// How deeply modules and macro calls may nest. Without a limit, a misread `#[path]` could recurse
/// for ever.
const MAX_DEPTH: usize = 32;

/// Reads every module of `library`. The crate root comes first.
pub fn modules(library: &Library) -> Vec<Module> {
    let root = Module { name: library.name.clone(), ..Module::default() };
    let mut reader = Reader {
        library,
        modules: vec![root],
        serde_impls: Vec::new(),
        module_macros: ModuleMacros::default(),
    };
    reader.file(&library.root, 0, ModuleDirs::beside(&library.root), 0);
    directions::assign(&mut reader.modules, &reader.serde_impls);
    reader.modules
}

struct Reader<'l> {
    library: &'l Library,
    modules: Vec<Module>,
    serde_impls: Vec<SerdeImpl>,
    module_macros: ModuleMacros,
}

/// The module and file that contain the items being read.
#[derive(Clone)]
struct ItemContext {
    module: usize,
    file: Rc<Source>,
    path: PathBuf,
    dirs: ModuleDirs,
    depth: usize,
    /// The offset in `file` after the outermost macro call that holds the items, if one does.
    macro_end: Option<usize>,
    /// Whether `file` is worth searching for postcard-rpc's tables.
    may_have_tables: bool,
}

impl ItemContext {
    fn row_reader<'r>(&'r self, library: &'r Library) -> RowReader<'r> {
        RowReader { file: &self.file, path: &self.path, cfg: &library.cfg }
    }
}

fn name_of(ident: &Ident) -> String {
    ident.unraw().to_string()
}

impl Reader<'_> {
    fn file(&mut self, path: &Path, module: usize, dirs: ModuleDirs, depth: usize) -> Option<()> {
        let here = env::current_dir().unwrap_or_default();
        let name = path.strip_prefix(here).unwrap_or(path).display().to_string();
        let file = Rc::new(Source::decode(name, &fs::read(path).ok()?));
        let parsed = syn::parse_str::<syn::File>(&file.text).ok()?;
        self.attributes(&parsed.attrs)?;
        let may_have_tables = self.library.is_editable()
            && ["endpoint", "Endpoint", "topic", "Topic"].iter().any(|it| file.text.contains(it));
        let path = path.into();
        self.module_items(
            parsed.items,
            &ItemContext { module, file, path, dirs, depth, macro_end: None, may_have_tables },
        );
        Some(())
    }

    /// Reads the items of a module or of a file that it includes.
    fn module_items(&mut self, items: Vec<Item>, context: &ItemContext) {
        let module = &mut self.modules[context.module];
        if let Some(last) = items.last().filter(|_| module.end.is_none()) {
            module.end = Some((context.path.clone(), last.span().byte_range().end));
        }
        self.items(items, context);
    }

    fn attributes(&self, written: &[Attribute]) -> Option<Attributes> {
        Attributes::read(written, &self.library.cfg)
    }

    fn items(&mut self, items: Vec<Item>, context: &ItemContext) {
        for item in items.into_iter().filter(|_| context.depth < MAX_DEPTH) {
            let names = conditional::excluded_names(&item, &self.library.cfg);
            self.modules[context.module].excluded.extend(names);
            self.note_unread_tables(|cfg| conditional::unread_tokens(&item, cfg), context);
            self.item(item, context);
        }
    }

    fn note_unread_tables(
        &mut self,
        tokens: impl FnOnce(&[Cfg]) -> Option<TokenStream>,
        context: &ItemContext,
    ) {
        if context.may_have_tables
            && let Some(tokens) = tokens(&self.library.cfg)
        {
            let places = context.row_reader(self.library).places_of_tables(tokens);
            self.modules[context.module].unread_rpc_tables.extend(places);
        }
    }

    fn item(&mut self, item: Item, context: &ItemContext) -> Option<()> {
        let cfg = &self.library.cfg;
        let build_conditions = conditional::build_conditions(&item, self.library);
        let end = context.macro_end.or_else(|| end_of(&item));
        let (attrs, vis, ident, generics, kind) = match item {
            Item::Struct(it) => (
                it.attrs,
                it.vis,
                it.ident,
                it.generics,
                DefKind::Struct(members::fields(it.fields, cfg)),
            ),
            Item::Enum(ItemEnum { attrs, vis, ident, generics, variants, .. }) => {
                (attrs, vis, ident, generics, DefKind::Enum(members::variants(variants, cfg)))
            }
            Item::Type(it) => (it.attrs, it.vis, it.ident, it.generics, DefKind::Alias(*it.ty)),
            Item::Trait(it) => (it.attrs, it.vis, it.ident, it.generics, DefKind::Trait),
            Item::Const(it) => (
                it.attrs,
                it.vis,
                it.ident,
                Generics::default(),
                DefKind::Constant(literal_number(&it.expr)),
            ),
            Item::Fn(it) if it.block.stmts.iter().any(defines_a_type) => {
                return self.function(it, context);
            }
            Item::Fn(it) => match <[Stmt; 1]>::try_from(it.block.stmts).ok()? {
                [Stmt::Expr(body @ (Expr::Lit(_) | Expr::Unary(_)), None)] => {
                    (it.attrs, it.vis, it.sig.ident, Generics::default(), DefKind::Function(body))
                }
                _ => return None,
            },
            Item::Use(it) => {
                self.attributes(&it.attrs)?;
                self.imports(&it.tree, Vec::new(), &it.vis, context);
                return Some(());
            }
            Item::Impl(it) => {
                self.attributes(&it.attrs)?;
                let row = context.row_reader(self.library).of_impl(&it);
                self.modules[context.module].rpc_rows.extend(row);
                self.serde_impls.extend(SerdeImpl::of(&it, context.module));
                self.modules[context.module].impls.extend(default_impl(it));
                return Some(());
            }
            Item::Mod(it) => return self.module(it, context),
            Item::Macro(it) => {
                return self.macro_call(it, &ItemContext { macro_end: end, ..context.clone() });
            }
            _ => return None,
        };
        let parameters = generics.params.iter().filter_map(|parameter| match parameter {
            GenericParam::Type(it) => Some(name_of(&it.ident)),
            GenericParam::Const(it) => Some(name_of(&it.ident)),
            GenericParam::Lifetime(_) => None,
        });
        let def = Def {
            name: name_of(&ident),
            file: Rc::clone(&context.file),
            path: context.path.clone(),
            span: ident.span().byte_range().into(),
            attributes: self.attributes(&attrs)?,
            parameters: parameters.collect(),
            generics,
            end: end.unwrap_or_default(),
            traits: SerdeTraits::default(),
            kind,
            build_conditions,
        };
        self.define(context, &ident, &vis, Meaning::Def(Box::new(def)));
        Some(())
    }

    fn define(&mut self, context: &ItemContext, name: &Ident, vis: &Visibility, meaning: Meaning) {
        let range = match vis {
            Visibility::Public(_) => None,
            Visibility::Restricted(_) => Some(vis.span().byte_range()),
            Visibility::Inherited => {
                context.file.text.get(..name.span().byte_range().start).map(|before| {
                    let keyword = before.trim_end().trim_end_matches(char::is_alphabetic).len();
                    keyword..keyword
                })
            }
        };
        let opening =
            range.map(|range| Edit { file: context.path.clone(), range, text: "pub ".into() });
        self.bind(
            context,
            name_of(name),
            Binding { is_public: opening.is_none(), opening, meaning },
        );
    }

    fn bind(&mut self, context: &ItemContext, name: String, entry: Binding) {
        self.modules[context.module].names.entry(name).or_default().push(entry);
    }

    fn imports(
        &mut self,
        tree: &UseTree,
        mut path: Vec<String>,
        vis: &Visibility,
        context: &ItemContext,
    ) {
        let (last, rename) = match tree {
            UseTree::Path(segment) => {
                path.push(name_of(&segment.ident));
                return self.imports(&segment.tree, path, vis, context);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|it| self.imports(it, path.clone(), vis, context));
            }
            UseTree::Glob(_) => {
                let is_public = matches!(vis, Visibility::Public(_));
                return self.modules[context.module].globs.push(Glob { is_public, path });
            }
            UseTree::Name(it) => (&it.ident, None),
            UseTree::Rename(it) => (&it.ident, Some(name_of(&it.rename))),
        };
        if last != "self" || path.is_empty() {
            path.push(name_of(last));
        }
        let name = rename.or_else(|| path.last().cloned()).unwrap_or_default();
        let is_public = matches!(vis, Visibility::Public(_));
        self.bind(context, name, Binding { is_public, opening: None, meaning: Meaning::Use(path) });
    }

    fn module(&mut self, item: ItemMod, context: &ItemContext) -> Option<()> {
        let name = name_of(&item.ident);
        let path = self.attributes(&item.attrs)?.path;
        let module = self.modules.len();
        let depth = context.depth + 1;
        self.modules.push(Module {
            name: name.clone(),
            parent: Some(context.module),
            ..Module::default()
        });
        self.define(context, &item.ident, &item.vis, Meaning::Module(module));

        let Some((_, items)) = item.content else {
            let (file, dirs) = context.dirs.file(&name, path.as_deref())?;
            return self.file(&file, module, dirs, depth);
        };
        let dirs = context.dirs.inline(&name, path.as_deref());
        self.module_items(
            items,
            &ItemContext { module, dirs, depth, macro_end: None, ..context.clone() },
        );
        Some(())
    }

    /// Adds a module whose visibility the source does not show, or cannot change.
    fn hidden_module(&mut self, module: Module, context: &ItemContext) -> usize {
        let index = self.modules.len();
        let binding = Binding { is_public: false, opening: None, meaning: Meaning::Module(index) };
        self.bind(context, module.name.clone(), binding);
        self.modules.push(Module { parent: Some(context.module), ..module });
        index
    }

    /// Reads the module `name` that a macro declares, if it has a file.
    fn module_of_macro(&mut self, name: String, context: &ItemContext) -> Option<()> {
        let (file, dirs) = context.dirs.file(&name, None)?;
        let module = self.hidden_module(Module { name, ..Module::default() }, context);
        self.file(&file, module, dirs, context.depth + 1)
    }

    /// Reads the items in a function's body as a module that has the function's name, as the paths
    /// of its types do.
    fn function(&mut self, item: ItemFn, context: &ItemContext) -> Option<()> {
        self.attributes(&item.attrs)?;
        let body = Module {
            name: name_of(&item.sig.ident),
            is_function: true,
            globs: vec![Glob { is_public: false, path: vec!["super".into()] }],
            ..Module::default()
        };
        let module = self.hidden_module(body, context);
        let items = item.block.stmts.into_iter().filter_map(|it| match it {
            Stmt::Item(item) => Some(item),
            _ => None,
        });
        let depth = context.depth + 1;
        self.module_items(items.collect(), &ItemContext { module, depth, ..context.clone() });
        Some(())
    }

    fn bitflags(&mut self, declared: BitflagsType, context: &ItemContext) -> Option<()> {
        let BitflagsType { attrs, vis, ident, constants } = declared;
        self.attributes(&attrs)?;
        let flags = constants.into_iter().filter_map(|(attrs, name, value)| {
            Some(FlagDef { name: name_of(&name), attributes: self.attributes(&attrs)?, value })
        });
        let kind = ImplKind::Flags(flags.collect());
        self.modules[context.module].impls.push(Impl { target: vec![name_of(&ident)], kind });
        // The field that the macro gives the struct is not the user's, so leave it out.
        let vis = vis?;
        self.item(syn::parse_quote!(#(#attrs)* #vis struct #ident;), context)
    }

    /// Collects the items behind a macro call. For `include!`, they come from the named file. For
    /// any other macro, they come from its input. Returns `None` if the call is skipped, as when a
    /// `cfg` excludes it or its input does not parse as Rust items.
    fn macro_call(&mut self, item: ItemMacro, context: &ItemContext) -> Option<()> {
        self.attributes(&item.attrs)?;
        let tokens = item.mac.tokens.clone();
        let depth = context.depth + 1;
        let rows = context.row_reader(self.library).of_macro(&item);
        self.modules[context.module].rpc_rows.extend(rows);
        for name in self.module_macros.visit(&item) {
            self.module_of_macro(name, context);
        }
        if item.mac.path.segments.last()?.ident == "bitflags" {
            for declared in syn::parse2::<Bitflags>(tokens).ok()?.0 {
                self.bitflags(declared, context);
            }
            return Some(());
        }
        if !item.mac.path.is_ident("include") {
            if item.ident.is_none() {
                self.modules[context.module].macro_names.extend(capitalized_names(tokens.clone()));
            }
            let Some(branches) = branches(&item.mac) else {
                self.note_unread_tables(|_| Some(tokens), context);
                return None;
            };
            let is_compiled =
                |it: &Branch| it.predicate.iter().all(|it| holds(it, &self.library.cfg));
            let items = branches.into_iter().find(is_compiled)?.items;
            self.items(items, &ItemContext { depth, ..context.clone() });
            return Some(());
        }
        let path = context.dirs.included(tokens, self.library.out_dir.as_deref())?;
        self.file(&path, context.module, ModuleDirs::beside(&path), depth)
    }
}

fn defines_a_type(statement: &Stmt) -> bool {
    matches!(statement, Stmt::Item(Item::Struct(_) | Item::Enum(_)))
}
