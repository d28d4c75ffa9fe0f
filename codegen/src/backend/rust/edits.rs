//! Whether a change to a contract may need an edit to Rust code that uses the generated crate.

use std::cell::OnceCell;
use std::sync::Arc;

use super::emit::accessor_signatures;
use super::lower::{is_non_exhaustive, lower_with_options};
use super::names;
use super::plan::CratePlan;
use crate::compat::{ApiChange, ItemKind, Pair};
use crate::contract::{Checked, IntKind, Item, Shape, TypeId};
use crate::diagnostic::Faults;
use crate::model;

/// The Rust crate of one version of a contract. It is planned only if a question needs the plan.
pub struct Crate<'c> {
    contract: &'c Arc<Checked>,
    options: Option<&'c model::Rust>,
    plan: OnceCell<Option<CratePlan>>,
}

impl<'c> Crate<'c> {
    pub fn new(contract: &'c Arc<Checked>, options: Option<&'c model::Rust>) -> Self {
        Self { contract, options, plan: OnceCell::new() }
    }

    /// It is `None` if the Rust backend refuses the contract.
    fn plan(&self) -> Option<&CratePlan> {
        let lower = || lower_with_options(self.contract, self.options, &mut Faults::default());
        self.plan.get_or_init(lower).as_ref()
    }

    /// Whether the crate loads any of its types from RON, and not only its registries' entries.
    pub fn loads_any_type(&self) -> bool {
        self.options.is_some_and(|options| options.ron == Some(true))
    }

    /// The bytes that each entry of a list, set or map counts against a reader's memory limit.
    pub fn entry_size(&self, collection: &Shape) -> Option<usize> {
        let memory = &self.plan()?.memory;
        memory.has_heap.then(|| memory.size_of_entry(collection))
    }

    /// The Rust name of `item`, which a `name` option may have chosen.
    fn name(&self, kind: ItemKind, item: &Item) -> String {
        let plan = self.options.filter(|it| it.types.is_some()).and_then(|_| self.plan());
        let item =
            plan.and_then(|it| it.contract.items().find(|it| it.span == item.span)).unwrap_or(item);
        match kind {
            ItemKind::Type | ItemKind::Variant => names::type_name(item),
            ItemKind::Field => names::field_name(item),
            ItemKind::Flag => names::constant(&item.name),
            ItemKind::Module => names::module(&item.name),
        }
    }
}

pub fn needs_edit(crates: Pair<&Crate<'_>>, change: ApiChange<'_>) -> bool {
    match change {
        ApiChange::Renamed(kind, items) => {
            Pair::from_fn(|side| crates[side].name(kind, items[side])).differs()
        }
        ApiChange::Shape(shapes) | ApiChange::FieldWidened(shapes) => !is_same_type(shapes),
        ApiChange::VariantAdded(ids) => !may_gain_variants(crates, ids),
        // In a crate with no heap, a part that borrows gives a lifetime to each type that holds it.
        ApiChange::PendingDescribed(shape) => {
            crates.new.plan().is_some_and(|it| !it.memory.has_heap && it.memory.borrows(shape))
        }
        // Struct literals and patterns list every field, and constructors take the required ones in
        // order.
        ApiChange::FieldAdded { .. }
        | ApiChange::OptionalChanged { .. }
        | ApiChange::FieldsReordered => true,
        ApiChange::Restructured | ApiChange::MessageAdded | ApiChange::DiscriminantChanged => true,
        // An impl of the `Server` trait needs the new method.
        ApiChange::ServerMethodAdded => true,
        ApiChange::ConstantChanged | ApiChange::LoaderRemoved => true,
        ApiChange::BitsNamed | ApiChange::UnitsChanged => true,
    }
}

/// Whether two different shapes are one Rust type, as `bytes` and `list<u8>` are, or `u32` and
/// `u32le`.
fn is_same_type(shapes: Pair<&Shape>) -> bool {
    // A fixed-width integer inside an alias has a type that carries its byte order.
    let wrapper = |shape: &Shape| {
        shape.int().filter(|int| int.is_fixed() && shape.is_alias()).map(|int| int.kind)
    };
    match shapes.map(Shape::int).both() {
        Some(_) if shapes.map(wrapper).differs() => false,
        Some(ints) => {
            !ints.map(|int| (int.usual(), int.nonzero, int.kind == IntKind::Size)).differs()
        }
        None => {
            shapes.old.is_bytes() && shapes.new.is_bytes() && !shapes.map(Shape::bound).differs()
        }
    }
}

/// Whether code that uses the old enum still compiles with the new one, which has more variants.
fn may_gain_variants(crates: Pair<&Crate<'_>>, ids: Pair<TypeId>) -> bool {
    if !is_non_exhaustive(crates.old.options, &crates.old.contract[ids.old].item.name) {
        return false;
    }
    let Some(plans) = crates.map(Crate::plan).both() else { return false };
    let has_lifetime = Pair::from_fn(|side| {
        !plans[side].memory.has_heap && plans[side].memory.type_borrows(ids[side])
    });
    let from_str = Pair::from_fn(|side| plans[side][ids[side]].constructors.from_str);
    let accessors = Pair::from_fn(|side| accessor_signatures(plans[side], ids[side]));
    !has_lifetime.differs()
        && (from_str.old.is_none() || !from_str.differs())
        && accessors.old.iter().all(|accessor| accessors.new.contains(accessor))
}
