//! Keeps the Rust backend from reporting errors in the `rust` options that only follow from an
//! error that has been reported.

use super::is_valid_name;
use super::scope::Scope;
use crate::contract::Checked;
use crate::diagnostic::Faults;
use crate::json::Spanned;
use crate::model::{self, Convert, Object, RustField, RustType, RustVariant, Table, Trait};

/// Call this after every check that does not depend on the output language.
pub fn suppress_follow_on_errors(
    model: &model::Contract,
    contract: &Checked,
    scope: &Scope<'_>,
    faults: &mut Faults,
) {
    if model.object.is_faulty("rust") {
        faults.suppress((0..usize::MAX).into());
    }
    let Some(rust) = &model.rust else { return };
    // No option can be matched to a field or variant whose own name is faulty.
    let has_unnamed_member = |name: &str| {
        scope.types.get(name).is_some_and(|id| {
            let body = &contract[*id].body;
            let variants = body.variants().iter().map(|variant| &variant.item);
            body.fields()
                .map(|field| &field.item)
                .chain(variants)
                .any(|item| !is_valid_name(&item.name))
        })
    };
    if may_mend_the_contract(rust)
        || Table::entries(&rust.types).iter().any(|(name, _)| has_unnamed_member(&name.value))
    {
        faults.suppress((0..rust.object.span.start).into());
        faults.suppress((rust.object.span.end..usize::MAX).into());
    }
    if ["layout", "alloc", "ron"].iter().any(|key| rust.object.is_faulty(key))
        || model.object.is_faulty("channels")
        || Table::entries(&model.channels).iter().any(|(_, channel)| channel.is_none())
        || model.object.is_faulty("services")
        || Table::entries(&model.services).iter().any(|(_, service)| service.is_none())
    {
        // Those keys decide which features there are.
        rust.features.iter().flatten().for_each(|feature| faults.suppress(feature.span));
    }
    for (name, options) in Table::entries(&rust.types) {
        let is_faulty = scope.lacks_types || scope.is_faulty(&name.value);
        if is_faulty {
            faults.suppress(name.span);
        }
        let Some(options) = options else { continue };
        of_replacement(&options.object, &options.convert, &options.implements, faults);
        let variants = Table::entries(&options.variants);
        let tables = variants.iter().flat_map(|(_, it)| it).map(|variant| &variant.fields);
        let fields = tables.chain([&options.fields]).flat_map(Table::entries);
        if is_faulty {
            // These may name a field or variant whose own name is faulty.
            variants.iter().for_each(|(name, _)| faults.suppress(name.span));
            fields.clone().for_each(|(name, _)| faults.suppress(name.span));
        }
        for field in fields.flat_map(|(_, field)| field) {
            let RustField { object, convert, implements, .. } = field;
            of_replacement(object, convert, implements, faults);
        }
    }
}

/// Whether a faulty option may be one that mends an error in the rest of the contract, as `name`
/// mends two names that merge, and `box` a type that is too large.
fn may_mend_the_contract(rust: &model::Rust) -> bool {
    /// `None` stands for options that are not an object.
    fn is_faulty(options: Option<&Object>) -> bool {
        let keys = ["package", "types", "variants", "fields", "name", "box", "replace"];
        options.is_none_or(|object| keys.iter().any(|key| object.is_faulty(key)))
    }
    let in_fields = |fields: &Option<Table<RustField>>| {
        Table::entries(fields).iter().any(|(_, it)| is_faulty(it.as_ref().map(|it| &it.object)))
    };
    let in_variant = |(_, variant): &(_, Option<RustVariant>)| {
        variant.as_ref().is_none_or(|it| is_faulty(Some(&it.object)) || in_fields(&it.fields))
    };
    let in_type = |(_, options): &(_, Option<RustType>)| {
        options.as_ref().is_none_or(|it| {
            is_faulty(Some(&it.object))
                || in_fields(&it.fields)
                || Table::entries(&it.variants).iter().any(in_variant)
        })
    };
    is_faulty(Some(&rust.object)) || Table::entries(&rust.types).iter().any(in_type)
}

/// `convert` and `implements` need a `replace`, which must not count as absent if it is faulty.
fn of_replacement(
    object: &Object,
    convert: &Option<Spanned<Convert>>,
    implements: &Option<Spanned<Vec<Trait>>>,
    faults: &mut Faults,
) {
    if object.is_faulty("replace") {
        convert.iter().for_each(|it| faults.suppress(it.span));
        implements.iter().for_each(|it| faults.suppress(it.span));
    }
}
