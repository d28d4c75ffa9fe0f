//! Generating the header that users include.

use super::comments::{described, documented};
use super::context::Context;
use super::syntax::{define, string};
use crate::backend::c::c_type::CType;
use crate::backend::doc_text::FINGERPRINT_DOC;
use crate::backend::header;

/// Returns the items of the header, around `types` and the `declarations` of the functions.
pub fn emit(context: &Context<'_>, types: Vec<String>, declarations: Vec<String>) -> Vec<String> {
    let contract = context.contract;
    let guard = context.macro_name("CONTRACT_H");
    let about = [
        header::description(contract) + ". REFERENCE.md describes its messages.",
        format!(
            "Each macro that ends in `_default` or `_zero` is an initializer. Fields without a \
             default are set to zero. If decoding returns any status other than `{}`, its output \
             value is not valid. A decoded `string` or `bytes` that has no bound points into the \
             message.",
            context.macro_name("OK"),
        ),
    ];
    let about = documented(&[&about[..], &context.paragraphs(&contract.item, None)].concat(), "");
    let runtime = if contract.has_frames() { "frames" } else { "base" };
    let mut items = vec![
        format!("{about}#ifndef {guard}\n#define {guard}"),
        format!("#include \"{}/{runtime}.h\"", context.name("contract")),
    ];
    if context.memory.used_types.contains(&CType::F64) {
        let message = "the contract has an f64, so `double` must have 64 bits";
        items.push(format!("#if DBL_MANT_DIG != 53\n#error \"{message}\"\n#endif"));
    }
    items.extend(size_guard(context));
    items.push("#ifdef __cplusplus\nextern \"C\" {\n#endif".into());
    // The header itself uses what is deprecated, and including it must not give a warning.
    let has_deprecations = contract.items().any(|item| item.deprecated.is_some());
    let pragmas =
        |pragmas: &str| has_deprecations.then(|| format!("#ifdef __GNUC__\n{pragmas}\n#endif"));
    items.extend(pragmas(
        "#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored \"-Wdeprecated-declarations\"",
    ));
    items.extend(constants(context));
    items.extend(types);
    items.extend(
        default_data(context, |declaration, _| format!("extern {declaration};"))
            .map(|data| format!("// What the defaults point to.\n{}", data.join("\n"))),
    );
    items.extend(declarations);
    items.extend(pragmas("#pragma GCC diagnostic pop"));
    items.extend(["#ifdef __cplusplus\n}\n#endif".into(), "#endif".into()]);
    items
}

/// Returns the lines that stop a build in which a `usize` or `isize` of the contract would be cut.
fn size_guard(context: &Context<'_>) -> Option<String> {
    for channel in context.contract.all_channels() {
        let ids = channel.messages.iter().filter_map(|message| channel.select().zip(message.id));
        ids.for_each(|(select, id)| context.note_constant(select.int, id));
    }
    let needed = context.needed_size_max.get();
    let message = "a default, flag or id of the contract does not fit `size_t` or `ptrdiff_t`";
    (needed > u16::MAX.into())
        .then(|| format!("#if SIZE_MAX < {needed}u\n#error \"{message}\"\n#endif"))
}

fn constants(context: &Context<'_>) -> Vec<String> {
    let contract = context.contract;
    let version =
        define(&context.macro_name("CONTRACT_VERSION"), &string(&contract.version.to_string()));
    let fingerprint = format!("UINT64_C({:#018x})", contract.fingerprint());
    let fingerprint = define(&context.macro_name("CONTRACT_FINGERPRINT"), &fingerprint);
    let own = contract.constants.iter().map(|constant| {
        let code = define(
            &context.prefix.of_constant(&constant.item.name),
            &format!("{}u", constant.value),
        );
        documented(&context.paragraphs(&constant.item, None), &code)
    });
    [described("The contract's version.", &version), described(FINGERPRINT_DOC, &fingerprint)]
        .into_iter()
        .chain(own)
        .collect()
}

/// Returns what `print` makes of the declaration and the initializer of each constant array that a
/// default points to. It is `None` if there is no such array.
pub fn default_data(context: &Context<'_>, print: fn(&str, &str) -> String) -> Option<Vec<String>> {
    let data = context.default_data.borrow();
    let items = data.iter().enumerate().map(|(position, (entry, initializer))| {
        let name = context.default_data_name(position) + "[]";
        print(&context.declare_const(entry, &name), initializer)
    });
    (!data.is_empty()).then(|| items.collect())
}
