//! A type as the source writes it. Unlike the compiler's type names, it shows aliases and
//! constants.

use syn::{Expr, GenericArgument, Path, PathArguments, Stmt, Type};

use crate::import::crate_source::{Def, DefKind, ScopedDef, path_segments};
use crate::import::type_name::is_wrapper;

/// How many aliases are followed. A cycle of them cannot compile, but the source that was read may
/// include code that is not compiled.
const MAX_ALIASES: usize = 16;

#[derive(Clone, Copy)]
pub struct SourceType<'c> {
    ty: &'c Type,
    /// The definition in which the type is written.
    owner: ScopedDef<'c>,
}

fn arguments(path: &Path) -> Vec<&GenericArgument> {
    let Some(PathArguments::AngleBracketed(list)) = path.segments.last().map(|it| &it.arguments)
    else {
        return Vec::new();
    };
    list.args.iter().filter(|it| !matches!(it, GenericArgument::Lifetime(_))).collect()
}

fn path_of(ty: &Type) -> Option<&Path> {
    if let Type::Path(it) = ty { it.qself.is_none().then_some(&it.path) } else { None }
}

fn path_in(expression: &Expr) -> Option<&Path> {
    match expression {
        Expr::Path(it) => Some(&it.path),
        Expr::Block(it) if let [Stmt::Expr(only, None)] = &it.block.stmts[..] => path_in(only),
        _ => None,
    }
}

/// Whether `ty`, which is written in `owner`, is `str` or a slice, or an alias of one.
pub fn is_unsized<'c>(ty: &'c Type, owner: ScopedDef<'c>) -> bool {
    let aliased = |it: &SourceType<'c>| match it.alias()? {
        (found @ ScopedDef { def: Def { kind: DefKind::Alias(ty), .. }, .. }, _) => {
            Some(SourceType { ty, owner: found })
        }
        _ => None,
    };
    let meanings = std::iter::successors(Some(SourceType { ty, owner }), aliased);
    let is_str = |it: SourceType<'_>| it.ident().is_some_and(|name| name == "str");
    meanings.take(MAX_ALIASES).any(|it| matches!(it.ty, Type::Slice(_)) || is_str(it))
}

impl<'c> SourceType<'c> {
    /// Wraps `ty`, looking through references and transparent wrappers such as `Box`.
    pub fn new(ty: &'c Type, owner: ScopedDef<'c>) -> Self {
        let this = Self { ty, owner };
        let content = match ty {
            Type::Reference(it) => Some(&*it.elem),
            Type::Paren(it) => Some(&*it.elem),
            _ => {
                let last = path_of(ty).and_then(|path| path.segments.last());
                let is_wrapper = last.is_some_and(|last| is_wrapper(&last.ident.to_string()));
                this.part(0).filter(|_| is_wrapper).map(|part| part.ty)
            }
        };
        content.map_or(this, |content| Self::new(content, owner))
    }

    /// Returns the array element, tuple element or type argument at `position`.
    pub fn part(self, position: usize) -> Option<Self> {
        let part = match self.ty {
            Type::Array(it) => &*it.elem,
            Type::Slice(it) => &*it.elem,
            Type::Tuple(it) => it.elems.get(position)?,
            other => match arguments(path_of(other)?).get(position)? {
                GenericArgument::Type(argument) => argument,
                _ => return None,
            },
        };
        Some(Self::new(part, self.owner))
    }

    /// Returns the last segment of the type's path, such as `Vec`, or `None` if the type is not a
    /// path.
    pub fn ident(self) -> Option<String> {
        path_segments(path_of(self.ty)?).pop()
    }

    fn find(self, path: &Path, wanted: impl Fn(&Def) -> bool) -> Option<ScopedDef<'c>> {
        let segments = path_segments(path);
        let is_parameter = self.owner.def.parameters.contains(segments.first()?);
        if is_parameter { None } else { self.owner.scope.find(&segments, wanted) }
    }

    /// If this type names an alias with no parameters, returns that alias and the type that it
    /// stands for.
    pub fn alias(self) -> Option<(ScopedDef<'c>, Self)> {
        let path = path_of(self.ty).filter(|path| arguments(path).is_empty())?;
        let found = self.find(path, Def::is_type).filter(|it| it.def.parameters.is_empty())?;
        let DefKind::Alias(ty) = &found.def.kind else { return None };
        Some((found, Self::new(ty, found)))
    }

    /// Returns the type that this one stands for, through any aliases.
    pub fn without_aliases(self) -> Self {
        (0..MAX_ALIASES).fold(self, |ty, _| ty.alias().map_or(ty, |(_, meaning)| meaning))
    }

    /// If this type's path leads out of its crate, returns it with imports expanded.
    pub fn outside_path(self) -> Option<String> {
        self.owner.scope.outside(&path_segments(path_of(self.ty)?))
    }

    /// Whether this type names a struct or enum whose source was found, with no type arguments.
    pub fn names_a_definition(self) -> bool {
        let path = path_of(self.ty).filter(|path| arguments(path).is_empty());
        path.is_some_and(|path| {
            self.find(path, |def| matches!(def.kind, DefKind::Struct(_) | DefKind::Enum(_)))
                .is_some()
        })
    }

    /// Whether this type names a generic alias. Its arguments may differ from those of the real
    /// type: with `type Table<V> = BTreeMap<u8, V>`, the first argument of `Table<bool>` is not the
    /// map's key.
    pub fn is_generic_alias(self) -> bool {
        let path = path_of(self.ty).filter(|path| !arguments(path).is_empty());
        let is_own = |path: &&Path| self.owner.scope.outside(&path_segments(path)).is_none();
        let found = path.filter(is_own).and_then(|path| self.find(path, Def::is_type));
        found.is_some_and(|found| matches!(found.def.kind, DefKind::Alias(_)))
    }

    /// Returns the constant, if an array's length or a collection's capacity is written as a single
    /// constant.
    pub fn constant(self) -> Option<ScopedDef<'c>> {
        let is_constant = |def: &Def| matches!(def.kind, DefKind::Constant(_));
        if let Type::Array(array) = self.ty {
            return self.find(path_in(&array.len)?, is_constant);
        }
        // syn parses a const argument without braces, as in `Vec<u8, MAX>`, as a type.
        arguments(path_of(self.ty)?).into_iter().find_map(|argument| match argument {
            GenericArgument::Const(length) => self.find(path_in(length)?, is_constant),
            GenericArgument::Type(length) => self.find(path_of(length)?, is_constant),
            _ => None,
        })
    }
}
