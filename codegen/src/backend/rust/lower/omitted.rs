//! Reading the `omit` option, which leaves out a generated impl so that the user can write it.

use super::type_options::TypeOptions;
use crate::contract::{Checked, TypeId};
use crate::diagnostic::Faults;
use crate::json::Spanned;
use crate::model::Impl;

/// The impls that each type omits, in the order of the types.
pub struct Omitted(Vec<Vec<Impl>>);

impl Omitted {
    pub fn read(contract: &Checked, type_options: &TypeOptions<'_>, faults: &mut Faults) -> Self {
        let mut omitted = vec![Vec::new(); contract.types.len()];
        for (id, rust) in &type_options.types {
            let def = &contract[*id];
            let name = &def.item.name;
            let derives_default = rust.derives.iter().flatten().any(|it| it.value == "Default");
            for Spanned { value, span } in rust.omit.iter().flatten() {
                let fault = match value {
                    _ if omitted[id.0].contains(value) => "`omit` lists this already".into(),
                    Impl::Default if def.default.is_none() => {
                        format!(
                            "`{name}` has no `Default` to omit: the contract gives it no default"
                        )
                    }
                    Impl::Default if derives_default => {
                        format!("`{name}` cannot both derive and omit `Default`")
                    }
                    Impl::TryFrom if def.repr.is_none() => {
                        format!(
                            "`{name}` has no `TryFrom` to omit: only an enum with a `repr` has one"
                        )
                    }
                    Impl::Default | Impl::TryFrom => {
                        omitted[id.0].push(*value);
                        continue;
                    }
                };
                faults.error(*span, fault);
            }
        }
        Self(omitted)
    }

    pub fn of(&self, id: TypeId) -> &[Impl] {
        &self.0[id.0]
    }
}
