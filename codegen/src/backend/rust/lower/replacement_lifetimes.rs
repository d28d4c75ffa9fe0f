//! References and lifetimes in the type of a `replace` option. Generated types give a replacement
//! no lifetime, so it can borrow only for `'static`.

use syn::visit_mut::{self, VisitMut};
use syn::{GenericArgument, Lifetime, Path, PathArguments, PathSegment, Type, parse_quote};

use crate::backend::rust::substitutes::Conversion;

/// Returns why generated code with `user_type` and `conversion` would not compile, if a reference
/// or lifetime is the cause.
pub fn fault_in(user_type: &Type, conversion: &Conversion) -> Option<&'static str> {
    let mut finder = FaultFinder::default();
    finder.visit_type_mut(&mut user_type.clone());
    let lacks_from = match conversion {
        // `From<&str>` for these types keeps the lifetime of the message.
        Conversion::Text => {
            referent(user_type).is_some() || matches!(user_type, Type::Path(it) if is_cow(&it.path))
        }
        // No crate can implement `From` for a reference to a slice or to a primitive type.
        Conversion::From => referent(user_type).is_some_and(|it| match it {
            Type::Path(named) => named.path.get_ident().is_some(),
            other => matches!(other, Type::Slice(_) | Type::Array(_) | Type::Tuple(_)),
        }),
        Conversion::Functions { .. } => false,
    };
    finder
        .fault
        .or(lacks_from.then_some("this type has no `From` that fits, so it needs a `convert`"))
}

/// Writes the `str` of a `&str` and the `u8` of a `&[u8]` with their whole paths, also inside an
/// `Option`. Serde's derive takes a field with the short spelling to borrow from its input, and
/// would then deserialize the field's holder only from `'static` input.
pub fn hide_from_serde(user_type: &mut Type) {
    match user_type {
        Type::Reference(reference) => match &mut *reference.elem {
            Type::Slice(slice) => qualify(&mut slice.elem, "u8"),
            other => qualify(other, "str"),
        },
        Type::Path(named) => {
            if let Some(last) = named.path.segments.last_mut().filter(|it| it.ident == "Option")
                && let PathArguments::AngleBracketed(arguments) = &mut last.arguments
                && let Some(GenericArgument::Type(content)) = arguments.args.first_mut()
            {
                hide_from_serde(content);
            }
        }
        _ => {}
    }
}

fn qualify(named: &mut Type, primitive: &str) {
    if let Type::Path(short) = named
        && short.path.is_ident(primitive)
    {
        *named = parse_quote!(core::primitive::#short);
    }
}

fn referent(user_type: &Type) -> Option<&Type> {
    if let Type::Reference(reference) = user_type { Some(&reference.elem) } else { None }
}

/// Whether `path` is the standard library's `Cow`, whose lifetime parameter is known.
fn is_cow(path: &Path) -> bool {
    let names: Vec<_> = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
    names == ["std", "borrow", "Cow"] || names == ["alloc", "borrow", "Cow"]
}

const NOT_STATIC: &str = "a replacement can borrow only for `'static`, which must be written out";

#[derive(Default)]
struct FaultFinder {
    fault: Option<&'static str>,
    /// The lifetimes that a `for<…>` has declared so far.
    declared: Vec<Lifetime>,
    /// Whether the visitor is in the signature of an `fn` or `Fn`, where lifetimes may be elided.
    is_in_signature: bool,
}

impl FaultFinder {
    fn in_signature(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.is_in_signature, true);
        visit(self);
        self.is_in_signature = outer;
    }

    fn note_elided_lifetime(&mut self) {
        if !self.is_in_signature {
            self.fault = Some(NOT_STATIC);
        }
    }
}

impl VisitMut for FaultFinder {
    fn visit_lifetime_param_mut(&mut self, parameter: &mut syn::LifetimeParam) {
        self.declared.push(parameter.lifetime.clone());
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if lifetime.ident == "_" {
            self.note_elided_lifetime();
        } else if lifetime.ident != "static" && !self.declared.contains(lifetime) {
            self.fault = Some(NOT_STATIC);
        }
    }

    fn visit_type_reference_mut(&mut self, reference: &mut syn::TypeReference) {
        if reference.lifetime.is_none() {
            self.note_elided_lifetime();
        } else if reference.mutability.is_some() && !self.is_in_signature {
            self.fault = Some("a replacement must be `Clone`, which `&mut` is not");
        }
        visit_mut::visit_type_reference_mut(self, reference);
    }

    fn visit_path_mut(&mut self, path: &mut Path) {
        if is_cow(path)
            && let Some(PathArguments::AngleBracketed(arguments)) =
                path.segments.last().map(|it| &it.arguments)
            && !matches!(arguments.args.first(), Some(GenericArgument::Lifetime(_)))
        {
            self.note_elided_lifetime();
        }
        visit_mut::visit_path_mut(self, path);
    }

    fn visit_path_segment_mut(&mut self, segment: &mut PathSegment) {
        if let PathArguments::Parenthesized(_) = segment.arguments {
            self.in_signature(|this| visit_mut::visit_path_segment_mut(this, segment));
        } else {
            visit_mut::visit_path_segment_mut(self, segment);
        }
    }

    fn visit_type_fn_ptr_mut(&mut self, function: &mut syn::TypeFnPtr) {
        self.in_signature(|this| visit_mut::visit_type_fn_ptr_mut(this, function));
    }
}
