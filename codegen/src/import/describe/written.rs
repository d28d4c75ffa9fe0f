//! A type as the source writes it, which alone has the names of its aliases and constants.

use syn::{Expr, GenericArgument, Path, PathArguments, Stmt, Type};

use crate::import::code::{Def, Found, Kind, steps};
use crate::import::rust_type::is_wrapper;

#[derive(Clone, Copy)]
pub struct Written<'c> {
    written: &'c Type,
    /// The definition that it stands in.
    owner: Found<'c>,
}

fn arguments(path: &Path) -> Vec<&GenericArgument> {
    let Some(PathArguments::AngleBracketed(list)) = path.segments.last().map(|it| &it.arguments)
    else {
        return Vec::new();
    };
    list.args.iter().filter(|it| !matches!(it, GenericArgument::Lifetime(_))).collect()
}

fn path_of(written: &Type) -> Option<&Path> {
    if let Type::Path(it) = written { it.qself.is_none().then_some(&it.path) } else { None }
}

fn path_in(expression: &Expr) -> Option<&Path> {
    match expression {
        Expr::Path(it) => Some(&it.path),
        Expr::Block(it) if let [Stmt::Expr(only, None)] = &it.block.stmts[..] => path_in(only),
        _ => None,
    }
}

impl<'c> Written<'c> {
    /// Without references and boxes.
    pub fn new(written: &'c Type, owner: Found<'c>) -> Self {
        let this = Self { written, owner };
        let content = match written {
            Type::Reference(it) => Some(&*it.elem),
            Type::Paren(it) => Some(&*it.elem),
            _ => {
                let last = path_of(written).and_then(|path| path.segments.last());
                let is_wrapper = last.is_some_and(|last| is_wrapper(&last.ident.to_string()));
                this.part(0).filter(|_| is_wrapper).map(|part| part.written)
            }
        };
        content.map_or(this, |content| Self::new(content, owner))
    }

    /// The element or type argument at `position`.
    pub fn part(self, position: usize) -> Option<Self> {
        let part = match self.written {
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

    /// Its last step, if it is a path.
    pub fn ident(self) -> Option<String> {
        steps(path_of(self.written)?).pop()
    }

    fn find(self, path: &Path, wanted: impl Fn(&Def) -> bool) -> Option<Found<'c>> {
        let steps = steps(path);
        let is_parameter = self.owner.def.parameters.contains(steps.first()?);
        if is_parameter { None } else { self.owner.scope.find(&steps, wanted) }
    }

    /// The alias that this names, if it has no parameters, and what that stands for.
    pub fn alias(self) -> Option<(Found<'c>, Self)> {
        let path = path_of(self.written).filter(|path| arguments(path).is_empty())?;
        let found = self.find(path, Def::is_type).filter(|it| it.def.parameters.is_empty())?;
        let Kind::Alias(written) = &found.def.kind else { return None };
        Some((found, Self::new(written, found)))
    }

    /// Whether it is a struct or enum whose source is known, as a primitive or a `Vec` is not.
    pub fn names_a_definition(self) -> bool {
        let path = path_of(self.written).filter(|path| arguments(path).is_empty());
        path.is_some_and(|path| {
            self.find(path, |def| matches!(def.kind, Kind::Struct(_) | Kind::Enum(_))).is_some()
        })
    }

    /// Whether it may be an alias with parameters, whose arguments need not be those of the type.
    pub fn is_generic_alias(self) -> bool {
        let path = path_of(self.written).filter(|path| !arguments(path).is_empty());
        let is_own = |path: &&Path| self.owner.scope.outside(&steps(path)).is_none();
        let found = path.filter(is_own).and_then(|path| self.find(path, Def::is_type));
        found.is_some_and(|found| matches!(found.def.kind, Kind::Alias(_)))
    }

    /// The constant that is all of an array's length, or of a collection's capacity.
    pub fn constant(self) -> Option<Found<'c>> {
        let is_constant = |def: &Def| matches!(def.kind, Kind::Constant(_));
        if let Type::Array(array) = self.written {
            return self.find(path_in(&array.len)?, is_constant);
        }
        // A constant with no braces is parsed as a type.
        arguments(path_of(self.written)?).into_iter().find_map(|argument| match argument {
            GenericArgument::Const(length) => self.find(path_in(length)?, is_constant),
            GenericArgument::Type(length) => self.find(path_of(length)?, is_constant),
            _ => None,
        })
    }
}
