//! Reading the `replace` option, which puts a user's type in place of a shape, and refusing the
//! uses that cannot work.

use quote::ToTokens;

use super::extras::safe_to_parse;
use super::replacement_lifetimes;
use crate::backend::rust::plan::Package;
use crate::backend::rust::substitutes::{Conversion, Replacement, Substitutes, string_in};
use crate::contract::{Checked, Field, Scalar, Shape};
use crate::diagnostic::Faults;
use crate::json::{Spanned, Text};
use crate::model::{Convert, Object, Trait};

/// The `replace` option of a type, alias or field, and the two options that go with it.
pub struct ReplaceKeys<'m> {
    /// The JSON object that has these keys.
    pub object: &'m Object,
    pub replace: &'m Option<Text>,
    pub convert: &'m Option<Spanned<Convert>>,
    pub implements: &'m Option<Spanned<Vec<Trait>>>,
}

impl ReplaceKeys<'_> {
    /// Reads these options into the user's type that replaces `shape`. Returns `None` if there is
    /// no `replace` option or it has an error. `subject` names the replaced item in error messages.
    /// The caller must fill in `bridge`, the name of the generated struct that holds the
    /// conversions.
    pub fn read(
        &self,
        contract: &Checked,
        shape: &Shape,
        subject: String,
        faults: &mut Faults,
    ) -> Option<Replacement> {
        let Some(user_type) = self.replace else {
            let spans = [
                self.convert.as_ref().map(|it| it.span),
                self.implements.as_ref().map(|it| it.span),
            ];
            for span in spans.into_iter().flatten() {
                faults.error(span, "this key needs a `replace` key beside it");
            }
            return None;
        };
        if let Some(cause) = why_not_replaceable(contract, shape) {
            faults.error(user_type.span, format!("`{subject}` cannot be replaced: {cause}"));
            return None;
        }
        let conversion = match self.convert {
            Some(convert) => parse_convert(convert, faults),
            // A `convert` of the wrong type has its error already, and must not count as left out.
            None if self.object.is_faulty("convert") => None,
            None if string_in(contract, shape).is_some() => Some(Conversion::Text),
            None => Some(Conversion::From),
        };
        let span = user_type.span;
        let mut user_type = parse_user_type(user_type, faults)?;
        let conversion = conversion?;
        if let Some(message) = replacement_lifetimes::fault_in(&user_type, &conversion) {
            faults.error(span, message);
            return None;
        }
        replacement_lifetimes::hide_from_serde(&mut user_type);
        let implements = match self.implements {
            Some(traits) => traits.value.clone(),
            None if conversion == Conversion::Text => vec![Trait::Eq, Trait::Ord, Trait::Hash],
            None => Vec::new(),
        };
        Some(Replacement {
            user_type: user_type.into_token_stream().to_string(),
            span,
            subject,
            bridge: String::new(),
            conversion,
            implements,
        })
    }
}

fn why_not_replaceable(contract: &Checked, shape: &Shape) -> Option<&'static str> {
    let is_entry = |id| contract.registries.iter().any(|registry| registry.entry == id);
    if shape.named_types().any(|id| contract[id].facts.recursive) {
        Some("it is or holds a recursive type")
    } else if !contract.has_values(shape) {
        Some("it has no values")
    } else if shape.type_id().is_some_and(|id| contract[id].envelope.is_some() || is_entry(id)) {
        Some("it is an envelope's struct, or a registry's entry")
    } else if contract.headers().any(|header| *shape == Shape::Named(header.id)) {
        Some("it is a channel's header")
    } else {
        None
    }
}

fn parse_user_type(text: &Text, faults: &mut Faults) -> Option<syn::Type> {
    let Some(user_type) =
        safe_to_parse(text).and_then(|text| syn::parse_str::<syn::Type>(text).ok())
    else {
        faults.error(text.span, "expected a Rust type, such as `glam::Vec3`");
        return None;
    };
    if let syn::Type::Path(path) = &user_type
        && let [only] = &path.path.segments.iter().collect::<Vec<_>>()[..]
        && let name = only.ident.to_string()
        && !is_primitive(&name)
    {
        let help = match &*name {
            "Option" | "Vec" => {
                "to replace what it holds, make that an alias, and replace the alias"
            }
            _ => "write its whole path, such as `core::time::Duration` or `crate::Mine`",
        };
        faults.error(text.span, format!("`{name}` is not in scope in generated code")).help(help);
        return None;
    }
    Some(user_type)
}

fn is_primitive(name: &str) -> bool {
    let is_named = Scalar::NAMED.iter().any(|(known, _)| *known == name && name != "string");
    is_named || ["usize", "isize"].contains(&name)
}

fn parse_convert(convert: &Spanned<Convert>, faults: &mut Faults) -> Option<Conversion> {
    let Convert { from, try_from, into, object } = &convert.value;
    let from = from.as_ref().xor(try_from.as_ref());
    if from.is_none() && !object.is_faulty("from") && !object.is_faulty("try_from") {
        faults.error(convert.span, "`convert` needs exactly one of `from` and `try_from`");
    }
    let [from, into] = [from, into.0.as_ref()].map(|text| {
        let text = text?;
        let parsed = safe_to_parse(text).and_then(|text| syn::parse_str::<syn::Expr>(text).ok());
        let function = parsed.filter(|it| matches!(it, syn::Expr::Path(_) | syn::Expr::Closure(_)));
        if function.is_none() {
            faults.error(text.span, "expected the path of a function, or a closure");
        }
        function.map(|function| function.into_token_stream().to_string())
    });
    Some(Conversion::Functions { from: from?, can_fail: try_from.is_some(), into: into? })
}

/// Reports the errors in `replace` options that can be found only after every `box` and `replace`
/// option has been applied to the contract.
pub fn refuse_misuse(
    contract: &Checked,
    substitutes: &Substitutes,
    package: &Package,
    faults: &mut Faults,
) {
    refuse_text_with_a_bound(contract, substitutes, faults);
    let mut refuse = |replacement: &Replacement, cause: &str| {
        if !faults.spans_with_errors().contains(&replacement.span) {
            let message = format!("`{}` cannot be replaced: {cause}", replacement.subject);
            faults.error(replacement.span, message);
        }
    };
    for (id, replacement) in substitutes.replacements() {
        if !package.is_module && is_out_of_reach(&replacement.user_type, package) {
            let cause = "its replacement is not from a crate in `rust.dependencies`; a type from \
                         your own crate needs `\"layout\": \"module\"` or `include`";
            refuse(replacement, cause);
        }
        let def = contract[id].shape.type_id().map(|id| &contract[id]);
        let is_enum = def.is_some_and(|def| def.body.is_enum());
        let has_users_code = package.is_module || !package.included_modules.is_empty();
        if is_enum && replacement.conversion == Conversion::From && !has_users_code {
            refuse(replacement, "no other crate can have a `From` for this enum; give a `convert`");
        }
    }
    for part in contract.written_shapes().flat_map(|(shape, ..)| shape.parts()) {
        let bytes = part.list_entry().filter(|_| part.is_bytes());
        for replacement in bytes.into_iter().flat_map(|it| substitutes.replacements_in(it)) {
            refuse(
                replacement,
                "a list of this alias is stored as plain bytes; make the alias a `tuple` type of \
                 one `u8`",
            );
        }
        let types = contract.reach(part.key().filter(|_| !substitutes.list.is_empty())).types;
        let held = types.iter().flat_map(|id| contract[*id].body.fields()).map(|it| &it.shape);
        let in_key = held.chain(part.key()).flat_map(|it| substitutes.replacements_in(it));
        let of_keys = [Trait::Eq, Trait::Ord, Trait::Hash];
        for replacement in
            in_key.filter(|it| !of_keys.iter().all(|one| it.implements.contains(one)))
        {
            refuse(replacement, "it is in a key, so `implements` must list `Eq`, `Ord` and `Hash`");
        }
    }
    for field in contract.types.iter().flat_map(|def| def.body.fields()) {
        let is_text =
            |it: &Replacement| it.conversion == Conversion::Text && field.shape.is_string();
        let mut hiding = substitutes.replacements_in(&field.shape).filter(|it| !is_text(it));
        if let Some(replacement) = hiding.next().filter(|_| holds_keys(contract, field)) {
            refuse(
                replacement,
                "it holds keys of a registry, which the loader could not find in a replacement",
            );
        }
    }
}

/// Refuses each type that replaces a bounded string through `From<&str>`. Such a type takes text of
/// any length, and encoding cannot fail, so a writer could pass the bound. Every other conversion
/// gives the writer a `heapless` type, which cannot be too long.
fn refuse_text_with_a_bound(contract: &Checked, substitutes: &Substitutes, faults: &mut Faults) {
    for (id, Replacement { conversion, span, subject, .. }) in substitutes.replacements() {
        if *conversion == Conversion::Text
            && let Some(bound) = string_in(contract, &contract[id].shape).and_then(Shape::bound)
        {
            let message = format!(
                "`{subject}` has a bound of {bound} bytes, but its replacement could hold more"
            );
            let help = format!(
                "remove the `replace`, or use a type that always fits, with a `convert` whose \
                 `into` returns a `heapless::String<{bound}>`"
            );
            faults.error(*span, message).help(help);
        }
    }
}

/// Whether the path `user_type` certainly would not resolve in the generated crate. A path into an
/// unknown crate counts only if there are no extra dependencies at all, because a dependency's
/// library may be named differently from its package.
fn is_out_of_reach(user_type: &str, package: &Package) -> bool {
    let Ok(path) = syn::parse_str::<syn::Path>(user_type) else { return false };
    let steps: Vec<_> = path.segments.iter().map(|step| step.ident.to_string()).collect();
    match steps.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [_] | ["alloc" | "core" | "std" | "heapless", ..] | ["crate", "types" | "heapless", ..] => {
            false
        }
        ["crate", module, ..] => !package.included_modules.iter().any(|it| it == module),
        _ => package.dependencies.is_empty(),
    }
}

fn holds_keys(contract: &Checked, field: &Field) -> bool {
    let types = contract.reach([&field.shape]).types;
    let mut fields = types.iter().flat_map(|id| contract[*id].body.fields()).chain([field]);
    fields.any(|field| field.refers_to.is_some())
        || contract.registries.iter().any(|registry| registry.key_field == field.id)
}
