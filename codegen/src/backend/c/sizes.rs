//! Refusing values that are too large for C, where every bound multiplies a struct's size.

use super::c_type::CType;
use super::memory::{Declaration, Memory};
use crate::contract::{Checked, Fields, Shape, TypeId};
use crate::diagnostic::Faults;
use crate::source::Span;

/// The most bytes that one value may take, without what it points to.
const MAX_SIZE: usize = 1 << 20;

pub fn refuse_large_values(contract: &Checked, memory: &Memory, faults: &mut Faults) {
    let mut sizes = Sizes { contract, memory, of_types: vec![Size::of(1); contract.types.len()] };
    for id in contract.groups_by(Shape::held_by_value).into_iter().flatten() {
        sizes.of_types[id.0] = sizes.of_named(id);
    }
    let is_too_large = |c_type: &CType| sizes.of(c_type).bytes > MAX_SIZE;
    let mut report = |span: Span, name: &str| {
        let message = format!("`{name}` takes more than {MAX_SIZE} bytes in memory in C");
        faults
            .error(span, message)
            .help("lower a bound, or remove the bound so that the entries are stored in the arena");
    };
    // Only the innermost cause is reported, and not each type that holds it.
    for (shape, span, holder) in contract.written_shapes() {
        let c_type = memory.type_of(shape, holder);
        let innermost = c_type.all_parts().into_iter().find(|part| is_too_large(part));
        if innermost.is_some_and(|part| !matches!(part, CType::Named(_))) && !shape.is_alias() {
            report(span, &contract.spell_with_aliases(shape));
        }
    }
    for id in contract.type_ids().filter(|id| is_too_large(&CType::Named(*id))) {
        let def = &contract[id];
        if !def.body.fields().any(|field| is_too_large(&memory.type_of(&field.shape, Some(id)))) {
            report(def.item.span, &def.item.name);
        }
    }
}

/// The size and alignment of a type on a 64-bit target, which no smaller target exceeds.
#[derive(Clone, Copy)]
struct Size {
    bytes: usize,
    alignment: usize,
}

impl Size {
    fn of(bytes: usize) -> Self {
        Self { bytes, alignment: bytes.min(8) }
    }

    fn times(self, count: usize) -> Self {
        Self { bytes: self.bytes.saturating_mul(count.max(1)), ..self }
    }

    fn padded_to(self, alignment: usize) -> Self {
        let bytes = self.bytes.checked_next_multiple_of(alignment).unwrap_or(usize::MAX);
        Self { bytes, alignment: self.alignment.max(alignment) }
    }

    fn of_struct(members: impl IntoIterator<Item = Self>) -> Self {
        let append = |so_far: Self, member: Self| {
            let start = so_far.padded_to(member.alignment);
            Self { bytes: start.bytes.saturating_add(member.bytes), ..start }
        };
        let whole = members.into_iter().reduce(append).unwrap_or(Self::of(1));
        whole.padded_to(whole.alignment)
    }

    fn of_union(members: impl IntoIterator<Item = Self>) -> Self {
        let overlay = |so_far: Self, member: Self| {
            Self { bytes: so_far.bytes.max(member.bytes), ..so_far }.padded_to(member.alignment)
        };
        members.into_iter().fold(Self::of(1), overlay)
    }
}

struct Sizes<'a> {
    contract: &'a Checked,
    memory: &'a Memory,
    of_types: Vec<Size>,
}

impl Sizes<'_> {
    fn of(&self, c_type: &CType) -> Size {
        let parts = || c_type.parts().iter().map(|part| self.of(part));
        let with_length = |data: Size| Size::of_struct([data, Size::of(8)]);
        match c_type {
            // A packed record has a lower limit of its own.
            CType::Unit | CType::Bool | CType::Pending(_) | CType::Record(_) => Size::of(1),
            CType::Int(int) => Size::of(int.bits as usize / 8),
            CType::F32 => Size::of(4),
            CType::F64 | CType::Pointer(_) => Size::of(8),
            CType::String(None) | CType::List(_, None) => with_length(Size::of(8)),
            CType::String(Some(bound)) => with_length(Size::of(1).times(bound + 1)),
            CType::List(entry, Some(bound)) => with_length(self.of(entry).times(*bound)),
            CType::Array(entry, length) | CType::WrappedArray(entry, length) => {
                self.of(entry).times(*length)
            }
            CType::Option(_) | CType::Result(_) => {
                Size::of_struct([Size::of(1), Size::of_union(parts())])
            }
            CType::Tuple(_) | CType::Entry(_) => Size::of_struct(parts()),
            CType::Named(id) => self.of_types[id.0],
        }
    }

    fn of_named(&self, id: TypeId) -> Size {
        let of_fields = |fields: &Fields| {
            let members = self.memory.members(fields, Some(id));
            Size::of_struct(members.iter().map(|member| self.of(&member.c_type)))
        };
        let def = &self.contract[id];
        let content = Size::of_union(def.body.groups().map(|(_, fields)| of_fields(fields)));
        match self.memory.declaration(id) {
            Declaration::Typedef(_) | Declaration::Struct(_) => content,
            Declaration::Enum => {
                Size::of(def.repr.map_or(4, |it| it.int.bits.max(32) as usize / 8))
            }
            Declaration::TaggedUnion => Size::of_struct([Size::of(4), content]),
        }
    }
}
