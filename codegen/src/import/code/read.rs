//! Reading a library's files. One that cannot be read or parsed only costs its docs.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{env, fs};

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{
    Attribute, Expr, Fields, GenericParam, Generics, Item, ItemEnum, ItemMacro, ItemMod, LitStr,
    Stmt, UseTree, Visibility,
};

use super::attributes::{Attributes, depends_on_the_build};
use super::items::{Def, Entry, Glob, Kind, Meaning, Member, Module, Variant, literal_number};
use crate::probe::Library;
use crate::source::{Source, Span};

/// How deep modules and macros may nest, which a misread `#[path]` would do for ever.
const MOST_DEPTH: usize = 32;

/// The root is the first.
pub fn modules(library: &Library) -> Vec<Module> {
    let root = Module { name: library.name.clone(), ..Module::default() };
    let mut reader = Reader { library, modules: vec![root] };
    reader.file(&library.root, 0, library.root.with_file_name(""), 0);
    reader.modules
}

struct Reader<'l> {
    library: &'l Library,
    modules: Vec<Module>,
}

/// Where some items stand.
#[derive(Clone)]
struct Place {
    module: usize,
    file: Rc<Source>,
    /// What a `#[path]` or an `include!` here starts from.
    beside: PathBuf,
    /// Where the files of its modules are.
    below: PathBuf,
    depth: usize,
}

fn name_of(ident: &Ident) -> String {
    ident.unraw().to_string()
}

impl Reader<'_> {
    fn file(&mut self, path: &Path, module: usize, below: PathBuf, depth: usize) -> Option<()> {
        let here = env::current_dir().unwrap_or_default();
        let name = path.strip_prefix(here).unwrap_or(path).display().to_string();
        let file = Rc::new(Source::decode(name, &fs::read(path).ok()?));
        let parsed = syn::parse_str::<syn::File>(&file.text).ok()?;
        self.attributes(&parsed.attrs)?;
        self.items(
            parsed.items,
            &Place { module, file, beside: path.with_file_name(""), below, depth },
        );
        Some(())
    }

    fn attributes(&self, written: &[Attribute]) -> Option<Attributes> {
        Attributes::read(written, &self.library.cfg)
    }

    fn items(&mut self, items: Vec<Item>, place: &Place) {
        for item in items.into_iter().filter(|_| place.depth < MOST_DEPTH) {
            self.item(item, place);
        }
    }

    fn item(&mut self, item: Item, place: &Place) -> Option<()> {
        let conditions = conditions(&item);
        let (attrs, vis, ident, generics, kind) = match item {
            Item::Struct(it) => {
                (it.attrs, it.vis, it.ident, it.generics, Kind::Struct(self.members(it.fields)))
            }
            Item::Enum(ItemEnum { attrs, vis, ident, generics, variants, .. }) => {
                (attrs, vis, ident, generics, Kind::Enum(self.variants(variants)))
            }
            Item::Type(it) => (it.attrs, it.vis, it.ident, it.generics, Kind::Alias(*it.ty)),
            Item::Const(it) => (
                it.attrs,
                it.vis,
                it.ident,
                Generics::default(),
                Kind::Constant(literal_number(&it.expr)),
            ),
            Item::Fn(it) => match <[Stmt; 1]>::try_from(it.block.stmts).ok()? {
                [Stmt::Expr(body @ (Expr::Lit(_) | Expr::Unary(_)), None)] => {
                    (it.attrs, it.vis, it.sig.ident, Generics::default(), Kind::Function(body))
                }
                _ => return None,
            },
            Item::Use(it) => {
                self.attributes(&it.attrs)?;
                self.imports(&it.tree, Vec::new(), &it.vis, place);
                return Some(());
            }
            Item::Mod(it) => return self.module(it, place),
            Item::Macro(it) => return self.macro_call(it, place),
            _ => return None,
        };
        let parameters = generics.params.iter().filter_map(|parameter| match parameter {
            GenericParam::Type(it) => Some(name_of(&it.ident)),
            GenericParam::Const(it) => Some(name_of(&it.ident)),
            GenericParam::Lifetime(_) => None,
        });
        let def = Def {
            name: name_of(&ident),
            file: Rc::clone(&place.file),
            span: ident.span().byte_range().into(),
            attributes: self.attributes(&attrs)?,
            parameters: parameters.collect(),
            kind,
            conditions,
        };
        self.define(place, def.name.clone(), &vis, Meaning::Def(Box::new(def)));
        Some(())
    }

    fn define(&mut self, place: &Place, name: String, vis: &Visibility, meaning: Meaning) {
        let entry = Entry { is_public: matches!(vis, Visibility::Public(_)), meaning };
        self.modules[place.module].names.entry(name).or_default().push(entry);
    }

    fn members(&self, fields: Fields) -> Vec<Member> {
        let member = |field: syn::Field| {
            let span = field.ident.as_ref().map_or_else(|| field.ty.span(), Ident::span);
            Some(Member {
                name: field.ident.as_ref().map(name_of).unwrap_or_default(),
                attributes: self.attributes(&field.attrs)?,
                span: span.byte_range().into(),
                written: field.ty,
            })
        };
        fields.into_iter().filter_map(member).collect()
    }

    fn variants(&self, written: impl IntoIterator<Item = syn::Variant>) -> Vec<Variant> {
        let mut next = Some(0);
        let variant = |variant: syn::Variant| {
            let attributes = self.attributes(&variant.attrs)?;
            let discriminant = variant.discriminant.map_or(next, |(_, it)| literal_number(&it));
            next = discriminant.and_then(|value| value.checked_add(1));
            let name = name_of(&variant.ident);
            let members = self.members(variant.fields);
            Some(Variant { name, attributes, members, discriminant })
        };
        written.into_iter().filter_map(variant).collect()
    }

    fn imports(&mut self, tree: &UseTree, mut path: Vec<String>, vis: &Visibility, place: &Place) {
        let (last, rename) = match tree {
            UseTree::Path(step) => {
                path.push(name_of(&step.ident));
                return self.imports(&step.tree, path, vis, place);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|it| self.imports(it, path.clone(), vis, place));
            }
            UseTree::Glob(_) => {
                let is_public = matches!(vis, Visibility::Public(_));
                return self.modules[place.module].globs.push(Glob { is_public, path });
            }
            UseTree::Name(it) => (&it.ident, None),
            UseTree::Rename(it) => (&it.ident, Some(name_of(&it.rename))),
        };
        if last != "self" || path.is_empty() {
            path.push(name_of(last));
        }
        let name = rename.or_else(|| path.last().cloned()).unwrap_or_default();
        self.define(place, name, vis, Meaning::Use(path));
    }

    fn module(&mut self, item: ItemMod, place: &Place) -> Option<()> {
        let name = name_of(&item.ident);
        let path = self.attributes(&item.attrs)?.path;
        let module = self.modules.len();
        let depth = place.depth + 1;
        self.modules.push(Module {
            name: name.clone(),
            parent: Some(place.module),
            ..Module::default()
        });
        self.define(place, name.clone(), &item.vis, Meaning::Module(module));

        let path = path.map(|path| place.beside.join(path));
        match (item.content, path) {
            (Some((_, items)), path) => {
                let below = path.unwrap_or_else(|| place.below.join(&name));
                let file = Rc::clone(&place.file);
                let beside = below.clone();
                self.items(items, &Place { module, file, beside, below, depth });
                Some(())
            }
            (None, Some(path)) => self.file(&path, module, path.with_file_name(""), depth),
            (None, None) => {
                let below = place.below.join(&name);
                let files = [place.below.join(format!("{name}.rs")), below.join("mod.rs")];
                self.file(files.iter().find(|file| file.is_file())?, module, below, depth)
            }
        }
    }

    /// Follows an `include!`. Of any other macro, the input is read if it looks like items.
    fn macro_call(&mut self, item: ItemMacro, place: &Place) -> Option<()> {
        self.attributes(&item.attrs)?;
        let tokens = item.mac.tokens;
        let depth = place.depth + 1;
        if !item.mac.path.is_ident("include") {
            let items = syn::parse2::<syn::File>(tokens).ok()?.items;
            self.items(items, &Place { depth, ..place.clone() });
            return Some(());
        }
        let path = match &texts(tokens)[..] {
            [path] => place.beside.join(path),
            [variable, path @ ..] if variable == "OUT_DIR" => {
                self.library.out_dir.as_ref()?.join(path.concat().trim_start_matches('/'))
            }
            _ => return None,
        };
        self.file(&path, place.module, path.with_file_name(""), depth)
    }
}

fn conditions(item: &Item) -> Vec<Span> {
    let of_fields = |fields| Fields::iter(fields).flat_map(|field| &field.attrs);
    let attributes: Vec<_> = match item {
        Item::Struct(it) => of_fields(&it.fields).collect(),
        Item::Enum(it) => {
            it.variants.iter().flat_map(|it| it.attrs.iter().chain(of_fields(&it.fields))).collect()
        }
        _ => Vec::new(),
    };
    let conditions = attributes.into_iter().filter(|it| depends_on_the_build(&it.meta));
    conditions.map(|it| it.span().byte_range().into()).collect()
}

fn texts(tokens: TokenStream) -> Vec<String> {
    let of_token = |token| match token {
        TokenTree::Group(group) => texts(group.stream()),
        other => syn::parse2::<LitStr>(other.into()).map(|it| it.value()).into_iter().collect(),
    };
    tokens.into_iter().flat_map(of_token).collect()
}
