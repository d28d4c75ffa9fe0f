//! The parts of a contract that generated code cannot hold without an allocator.

use super::{Checked, Form, Shape, TypeId};
use crate::source::Span;

/// Why one part of a contract needs a heap.
#[derive(Clone, Copy)]
pub enum HeapNeed<'c> {
    /// A type has a `text` pattern, such as `{host}:{port}`. The generated parser for it builds
    /// strings and lists.
    TextForm,
    /// The given type contains itself through a field, so its values have no maximum size.
    Recursion(TypeId),
    /// A list, set or map that has no bound. `bytes` and `list<u8>` do not count, since generated
    /// code can borrow them from the message.
    UnboundedCollection(&'c Shape),
    /// A string or `bytes` with no maximum length, in a type that is loaded from a registry's RON
    /// data files. Without a heap it would have to borrow from the file's text, which the loader
    /// drops.
    SliceInRegistry(&'c Shape),
}

impl Checked {
    /// Returns each part of the contract that needs a heap, with where it is written.
    pub fn heap_needs(&self) -> Vec<(Span, HeapNeed<'_>)> {
        let mut group_of = vec![0; self.types.len()];
        for (index, group) in self.groups.iter().enumerate() {
            group.iter().for_each(|id| group_of[id.0] = index);
        }
        let patterns = self.types.iter().filter_map(|def| def.patterns().next());
        let mut needs: Vec<_> = patterns.map(|it| (it.span, HeapNeed::TextForm)).collect();
        for (shape, span, holder) in self.written_shapes() {
            let leads_back = |holder: &TypeId| {
                shape.named_types().any(|id| group_of[id.0] == group_of[holder.0])
            };
            // If the shape leads back to the type that holds it, report only the recursion. Do not
            // also report an unbounded list in it, since adding a bound would not remove the need
            // for a heap.
            if let Some(holder) = holder.filter(leads_back) {
                needs.push((span, HeapNeed::Recursion(holder)));
                continue;
            }
            let unbounded = shape.own_parts().into_iter().filter(|part| {
                matches!(part.form(), Form::Repetition(_, None)) && !part.is_slice()
            });
            needs.extend(unbounded.map(|part| (span, HeapNeed::UnboundedCollection(part))));
            if holder.is_some_and(|holder| self[holder].facts.is_data) {
                let slice = shape.parts().into_iter().find(|part| part.is_slice());
                needs.extend(slice.map(|part| (span, HeapNeed::SliceInRegistry(part))));
            }
        }
        needs
    }
}

impl Shape {
    /// Whether this is a string or bytes with no bound. Without a heap, generated code holds these
    /// as a `&str` or `&[u8]` that borrows from the message.
    pub fn is_slice(&self) -> bool {
        self.bound().is_none() && (self.is_string() || self.is_bytes())
    }
}
