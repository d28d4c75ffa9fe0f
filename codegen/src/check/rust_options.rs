//! Keeps the Rust backend from reporting errors in the `rust` options that only follow from an
//! error that has been reported.

use super::scope::Scope;
use crate::diagnostic::Faults;
use crate::json::Spanned;
use crate::model::{self, Convert, Object, RustField, Table, Trait};

pub fn suppress_follow_on_errors(model: &model::Contract, scope: &Scope<'_>, faults: &mut Faults) {
    let Some(rust) = &model.rust else { return };
    if ["layout", "alloc", "ron"].iter().any(|key| rust.object.is_faulty(key))
        || model.object.is_faulty("channels")
        || Table::entries(&model.channels).iter().any(|(_, channel)| channel.is_none())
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
