//! Works out from a type as the source writes it how the probe can make its values.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{GenericArgument, GenericParam, Path, PathArguments, Type};

use crate::import::crate_source::{Def, DefKind, ModuleScope, ScopedDef, path_segments};
use crate::import::type_name::is_wrapper;

/// How many aliases may lead to one another. The source that was read may have a cycle of them in
/// code that is not compiled.
const MAX_ALIASES: usize = 16;

/// Selects an impl of the probe's `Make` trait.
#[derive(Clone, Default, PartialEq)]
pub enum Marker {
    /// The type's own `Deserialize` makes it.
    #[default]
    Own,
    /// It is built from parts. Holds the marker of each type argument, or of what is referred to.
    Parts(Vec<Marker>),
    /// It is collected from entries, or from keys and values.
    Collect(Vec<Marker>),
    /// The marker that is given for the type parameter of this name.
    Parameter(String),
}

pub fn parameter_marker(name: &str) -> Ident {
    format_ident!("__How{name}")
}

impl Marker {
    pub fn to_source(&self) -> TokenStream {
        let tuple = |parts: &[Self]| {
            let parts = parts.iter().map(Self::to_source);
            quote!((#(#parts,)*))
        };
        match self {
            Self::Own => quote!(::postcard_contract_probe::Own),
            Self::Parts(parts) => tuple(parts),
            Self::Collect(parts) => {
                let parts = tuple(parts);
                quote!(::postcard_contract_probe::Collect<#parts>)
            }
            Self::Parameter(name) => {
                let name = parameter_marker(name);
                quote!(#name)
            }
        }
    }

    /// Whether making the type needs values of the type parameter `name`.
    pub fn uses(&self, name: &str) -> bool {
        match self {
            Self::Own => false,
            Self::Parts(parts) | Self::Collect(parts) => parts.iter().any(|it| it.uses(name)),
            Self::Parameter(parameter) => parameter == name,
        }
    }

    /// A type that has `Deserialize` whenever its `parts` have it.
    fn holding(parts: Vec<Self>, otherwise: fn(Vec<Self>) -> Self) -> Self {
        if parts.iter().all(|part| *part == Self::Own) { Self::Own } else { otherwise(parts) }
    }
}

/// Where a type is written.
#[derive(Clone)]
pub struct TypeContext<'c> {
    scope: ModuleScope<'c>,
    /// The markers of the type parameters, and of `Self`.
    parameters: HashMap<String, Marker>,
    aliases: usize,
    /// Whether the type is a field of one that is written. It then needs `Serialize` as well for
    /// its own `Deserialize` to be used.
    is_field: bool,
}

impl<'c> TypeContext<'c> {
    /// The context of the fields of `found`, and the marker of `found` itself there.
    pub fn of_fields(found: ScopedDef<'c>) -> (Self, Marker) {
        let names = found.def.generics.type_params().map(|it| it.ident.to_string());
        let names: Vec<_> = names.map(|name| name.trim_start_matches("r#").to_owned()).collect();
        let markers: Vec<_> = names.iter().cloned().map(Marker::Parameter).collect();
        let own = Marker::Parts(markers.clone());
        let parameters = names.into_iter().zip(markers).chain([("Self".into(), own.clone())]);
        (
            Self {
                scope: found.scope,
                parameters: parameters.collect(),
                aliases: 0,
                is_field: true,
            },
            own,
        )
    }
}

#[derive(Default)]
pub struct Markers<'c> {
    /// The structs and enums that the markers so far need a `Make` impl for.
    pub reached: Vec<ScopedDef<'c>>,
}

impl<'c> Markers<'c> {
    pub fn of_root(&mut self, ty: &Type, scope: ModuleScope<'c>) -> Marker {
        self.of(ty, &TypeContext { scope, parameters: HashMap::new(), aliases: 0, is_field: false })
    }

    pub fn of(&mut self, ty: &Type, context: &TypeContext<'c>) -> Marker {
        match ty {
            Type::Paren(it) => self.of(&it.elem, context),
            // A slice is always behind a pointer, whose impl of `Make` takes the entry's marker.
            Type::Slice(it) => self.of(&it.elem, context),
            Type::Reference(it) if is_text(&it.elem) => Marker::Own,
            Type::Reference(it) => Marker::Parts(vec![self.of(&it.elem, context)]),
            // Serde reads no array of more than 32 entries, so never rely on it.
            Type::Array(it) => Marker::Parts(vec![self.of(&it.elem, context)]),
            Type::Tuple(it) => Marker::holding(
                it.elems.iter().map(|it| self.of(it, context)).collect(),
                Marker::Parts,
            ),
            Type::Path(it) if it.qself.is_none() => self.of_path(&it.path, context),
            _ => Marker::Own,
        }
    }

    fn of_path(&mut self, path: &Path, context: &TypeContext<'c>) -> Marker {
        let segments = path_segments(path);
        if let Some(marker) = segments.first().and_then(|first| context.parameters.get(first)) {
            return if segments.len() == 1 { marker.clone() } else { Marker::Own };
        }
        let arguments = arguments(path);
        let found = context.scope.find(&segments, Def::is_type);
        if let Some(found) = found.filter(|found| found.scope.library().is_editable()) {
            return self.of_local(found, &arguments, context);
        }
        let outside = context.scope.outside(&segments).unwrap_or_default();
        let mut first = |count: usize| {
            arguments.iter().take(count).flatten().map(|it| self.of(it, context)).collect()
        };
        match outside.rsplit("::").next().unwrap_or_default() {
            "PhantomData" => Marker::Own,
            "Arguments" => Marker::Parts(Vec::new()),
            name if is_wrapper(name) || name == "Option" || name == "Result" => {
                Marker::holding(first(2), Marker::Parts)
            }
            name => Marker::holding(first(1 + usize::from(name.ends_with("Map"))), Marker::Collect),
        }
    }

    fn of_local(
        &mut self,
        found: ScopedDef<'c>,
        arguments: &[Option<&Type>],
        context: &TypeContext<'c>,
    ) -> Marker {
        let aliases = context.aliases + 1;
        if aliases > MAX_ALIASES {
            return Marker::Own;
        }
        let mut inner =
            TypeContext { scope: found.scope, parameters: HashMap::new(), aliases, ..*context };
        let mut parts = Vec::new();
        let parameters = found.def.generics.params.iter();
        let parameters = parameters.filter(|it| !matches!(it, GenericParam::Lifetime(_)));
        for ((position, parameter), name) in parameters.enumerate().zip(&found.def.parameters) {
            let GenericParam::Type(parameter) = parameter else { continue };
            let marker = match (arguments.get(position), &parameter.default) {
                (Some(Some(given)), _) => self.of(given, context),
                (None, Some((_, default))) => self.of(default, &inner),
                _ => Marker::Own,
            };
            inner.parameters.insert(name.clone(), marker.clone());
            parts.push(marker);
        }
        if let DefKind::Alias(meaning) = &found.def.kind {
            return self.of(meaning, &inner);
        }
        let traits = found.def.traits;
        let has_own = traits.reads && (traits.writes || !context.is_field);
        let marker =
            if has_own { Marker::holding(parts, Marker::Parts) } else { Marker::Parts(parts) };
        self.reached.extend((marker != Marker::Own).then_some(found));
        marker
    }
}

/// Whether a reference to `ty` is one that serde can read.
fn is_text(ty: &Type) -> bool {
    let Type::Path(it) = ty else { return false };
    let last = it.path.segments.last();
    last.is_some_and(|last| last.ident == "str")
        || path_segments(&it.path).ends_with(&["path".into(), "Path".into()])
}

/// Returns the generic arguments of `path` apart from lifetimes, with `None` for a constant.
fn arguments(path: &Path) -> Vec<Option<&Type>> {
    let Some(PathArguments::AngleBracketed(list)) = path.segments.last().map(|it| &it.arguments)
    else {
        return Vec::new();
    };
    let arguments = list.args.iter().filter_map(|argument| match argument {
        GenericArgument::Lifetime(_) => None,
        GenericArgument::Type(ty) => Some(Some(ty)),
        _ => Some(None),
    });
    arguments.collect()
}
