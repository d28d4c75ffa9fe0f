//! Rewrites the paths in a Rust type that is given as text.

use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{GenericArgument, Path, PathArguments, Type, TypePath, TypeReference};

use super::crate_source::path_segments;
use crate::contract::Scalar;

/// The types that any code can name without an import, each with its module in `std`.
const PRELUDE: [(&str, &str); 5] = [
    ("Box", "boxed"),
    ("Option", "option"),
    ("Result", "result"),
    ("String", "string"),
    ("Vec", "vec"),
];

/// If `segments` are a path into the standard library, returns it without the crate's name. It is
/// empty for a primitive type.
pub fn standard_path(segments: &[String]) -> Option<Vec<String>> {
    let (first, rest) = segments.split_first()?;
    let is_scalar = Scalar::NAMED.iter().any(|(known, _)| known == first) && first != "string";
    if is_scalar || ["isize", "str", "usize"].contains(&first.as_str()) {
        return Some(Vec::new());
    }
    if ["alloc", "core", "std"].contains(&first.as_str()) {
        return Some(rest.to_vec());
    }
    let (name, module) = PRELUDE.iter().find(|(name, _)| name == first)?;
    Some(vec![(*module).into(), (*name).into()])
}

/// Returns the type `written` without lifetimes, which the compiler infers, and with each path
/// replaced by what `replace` gives for it. Outer paths come before the ones in their arguments.
/// Returns `None` if `written` is not a Rust type.
pub fn rewrite(
    written: &str,
    replace: impl FnMut(Vec<String>) -> Option<String>,
) -> Option<String> {
    // syn recurses without a limit, so deeply nested input could overflow the stack.
    let is_shallow = written.matches(['<', '(', '[', '&', '*', '{']).count() <= 64;
    let mut parsed: Type = syn::parse_str(Some(written).filter(|_| is_shallow)?).ok()?;
    Rewriter(replace).visit_type_mut(&mut parsed);
    Some(tidy(&parsed.to_token_stream().to_string()))
}

/// Puts braces around each generic argument of the type `code` whose path `is_constant`. Without
/// them, the compiler reads a path of several names as a type.
pub fn with_braces(code: &str, is_constant: impl Fn(&[String]) -> bool) -> Option<String> {
    struct Bracer<F>(F);
    impl<F: Fn(&[String]) -> bool> VisitMut for Bracer<F> {
        fn visit_generic_argument_mut(&mut self, argument: &mut GenericArgument) {
            match argument {
                GenericArgument::Type(Type::Path(it)) if self.0(&path_segments(&it.path)) => {
                    *argument = syn::parse_quote!({ #it });
                }
                _ => visit_mut::visit_generic_argument_mut(self, argument),
            }
        }
    }
    let mut parsed: Type = syn::parse_str(code).ok()?;
    Bracer(is_constant).visit_type_mut(&mut parsed);
    Some(tidy(&parsed.to_token_stream().to_string()))
}

/// Removes the spaces that printing a token stream puts between tokens.
fn tidy(tokens: &str) -> String {
    let spaced = tokens.split_whitespace().map(|token| match token {
        "as" => " as ".into(),
        _ if token.ends_with([',', ';']) => format!("{token} "),
        _ => token.into(),
    });
    spaced.collect::<String>().replace(", )", ",)")
}

struct Rewriter<F>(F);

impl<F: FnMut(Vec<String>) -> Option<String>> VisitMut for Rewriter<F> {
    /// In `<Get as Endpoint>::Request`, the paths are `Get` and `Endpoint`.
    fn visit_type_path_mut(&mut self, ty: &mut TypePath) {
        let Some(qualifier) = &mut ty.qself else { return self.visit_path_mut(&mut ty.path) };
        self.visit_type_mut(&mut qualifier.ty);
        let mut segments: Vec<_> = std::mem::take(&mut ty.path.segments).into_iter().collect();
        let associated = segments.split_off(qualifier.position.min(segments.len()));
        ty.path.segments.extend(segments);
        if !ty.path.segments.is_empty() {
            self.visit_path_mut(&mut ty.path);
        }
        qualifier.position = ty.path.segments.len();
        ty.path.segments.extend(associated);
    }

    fn visit_path_mut(&mut self, path: &mut Path) {
        if let Some(Ok(mut new)) = self.0(path_segments(path)).map(|it| syn::parse_str::<Path>(&it))
        {
            if let Some((new, old)) = new.segments.last_mut().zip(path.segments.last()) {
                new.arguments = old.arguments.clone();
            }
            *path = new;
        }
        visit_mut::visit_path_mut(self, path);
    }

    fn visit_path_arguments_mut(&mut self, arguments: &mut PathArguments) {
        if let PathArguments::AngleBracketed(list) = arguments {
            let others = list.args.iter().filter(|it| !matches!(it, GenericArgument::Lifetime(_)));
            list.args = others.cloned().collect();
            if list.args.is_empty() {
                *arguments = PathArguments::None;
            }
        }
        visit_mut::visit_path_arguments_mut(self, arguments);
    }

    fn visit_type_reference_mut(&mut self, reference: &mut TypeReference) {
        reference.lifetime = None;
        visit_mut::visit_type_reference_mut(self, reference);
    }
}
