//! Checks which keys an entry of `types` has: one body, and only the other keys that go with it.

use super::Resolver;
use crate::contract::Item;
use crate::json::{Json, Spanned};
use crate::model;
use crate::source::Span;

/// Each key that gives a type its body, and whether `def` has it.
pub fn bodies(def: &model::Type) -> [(&'static str, bool); 6] {
    [
        ("struct", def.fields.is_some()),
        ("tuple", def.elements.is_some()),
        ("enum", def.variants.is_some()),
        ("flags", def.flags.is_some()),
        ("unit", def.unit.is_some()),
        ("alias", def.alias.is_some()),
    ]
}

impl Resolver<'_, '_> {
    /// Returns whether `def` has exactly one body, and reports an error if it does not.
    pub(super) fn has_one_body(&mut self, item: &Item, def: &model::Type) -> bool {
        if let Some(unit) = def.unit.as_ref().filter(|unit| !unit.value) {
            self.faults.error(unit.span, "`unit` can only be true");
        }
        let count = bodies(def).iter().filter(|(_, is_there)| *is_there).count();
        let has_faulty_body = bodies(def).iter().any(|(key, _)| def.object.is_faulty(key));
        if count > 1 || (count == 0 && !has_faulty_body) {
            let keys = "`struct`, `tuple`, `enum`, `flags`, `unit` and `alias`";
            self.faults.error(item.span, format!("`{}` needs exactly one of {keys}", item.name));
        }
        count == 1
    }

    /// Reports each key of `def` that its kind of body does not take.
    pub(super) fn refuse_misplaced_keys(&mut self, def: &model::Type) {
        fn span<T>(key: &Option<Spanned<T>>) -> Option<Span> {
            key.as_ref().map(|key| key.span)
        }

        let is_enum = def.variants.is_some();
        let is_flags = def.flags.is_some();
        let is_alias = def.alias.is_some();
        let default = def.default.as_ref().filter(|it| !matches!(it.value, Json::Null));
        if let Some(default) = default.filter(|_| !is_enum && !is_flags && def.elements.is_none()) {
            let help = "put a `default` on each field instead";
            self.faults
                .error(default.span, "only an enum, a tuple or flags have a `default`")
                .help(help);
        }
        let misplaced = [
            (span(&def.repr), !is_enum && !is_flags, "only an enum or flags have a `repr`"),
            (span(&def.tag), !is_enum, "only an enum has a `tag`"),
            (span(&def.fallback), !is_enum, "only an enum has a `fallback`"),
            (span(&def.units), !is_alias, "only a field or an alias has `units`"),
            (span(&def.scale), !is_alias, "only a field or an alias has a `scale`"),
            (span(&def.text), is_enum, "an enum cannot have a `text`; put one on each variant"),
            (
                span(&def.text),
                is_alias,
                "an alias cannot have a `text`; it uses that of the type that it names",
            ),
            (span(&def.text), is_flags, "flags have no `text`"),
        ];
        for (span, is_misplaced, message) in misplaced {
            if let Some(span) = span.filter(|_| is_misplaced) {
                self.faults.error(span, message);
            }
        }
    }
}
