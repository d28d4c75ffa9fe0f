//! Resolves a `flags` type: its integer, and the bit of each flag.

use std::collections::{BTreeMap, BTreeSet};

use super::Resolver;
use super::repr::flags_reprs;
use crate::contract::{Flag, Flags, Int, Item};
use crate::model::{self, Tried};

/// The integer that stands in for a faulty `repr`. It is the widest, so no valid bit is out of range.
const PLACEHOLDER: Int = Int::new(false, 128);

impl Resolver<'_, '_> {
    pub(super) fn flags(
        &mut self,
        owner: &Item,
        def: &model::Type,
        written: &[Tried<model::Flag>],
    ) -> Flags {
        if def.repr.is_none() && !def.object.is_faulty("repr") {
            let help = "give the integer that holds them, as in `\"repr\": \"u8\"`";
            self.faults
                .error(owner.span, format!("flags `{}` need a `repr`", owner.name))
                .help(help);
        }
        let help = "write an unsigned integer, such as `u8`, `u32` or `u16le`";
        let int = def.repr.as_ref().and_then(|it| self.repr_int(it, flags_reprs(), "flags", help));
        if written.is_empty() {
            let help = "name a bit, as in `{ \"name\": \"Ready\", \"bit\": 0 }`";
            self.faults.error(owner.span, format!("`{}` has no flags", owner.name)).help(help);
        }
        let mut flags = Flags { int: int.unwrap_or(PLACEHOLDER), list: Vec::new() };
        let mut items = Vec::new();
        let mut taken = BTreeMap::new();
        for (position, Tried(flag)) in written.iter().enumerate() {
            let Some(model::Flag { name, bit, doc, since, object }) = flag else { continue };
            let item = self.member_item(name, object, position, doc, since);
            items.push(item.clone());
            let Some(bit) = &bit.0 else { continue };
            let number = u32::from(bit.value);
            let name = &item.name;
            // A `usize` has only 32 bits on some targets.
            let count = flags.int.portable().bits;
            if number >= count {
                let message =
                    format!("bit {number} of `{name}` is out of range for `{}`", flags.int);
                self.faults
                    .error(bit.span, message)
                    .help(format!("its bits are 0 to {}", count - 1));
            } else if let Some(first) = taken.insert(number, name.clone()) {
                let message = format!("repeated bit {number}: `{first}` and `{name}` both have it");
                self.faults.error(bit.span, message);
            } else {
                flags.list.push(Flag { item, bit: number });
            }
        }
        self.refuse_repeats("flag", items.iter());
        let names: BTreeSet<_> = flags.list.iter().map(|flag| &flag.item.name).collect();
        let is_whole = !written.is_empty() && names.len() == written.len();
        self.placeholders += usize::from(int.is_none() || !is_whole);
        flags
    }
}
