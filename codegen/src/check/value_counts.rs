//! Counts the nested values, such as fields and array elements, in each type. Reports types that
//! are infinite or exceed the size limits.

use super::facts::min_by_fixpoint;
use super::limits;
use super::size_limit::{MOVE_TO_A_LIST, SizeLimit};
use crate::contract::{Checked, Form, Group, Row, Shape, TypeDef, TypeId};
use crate::diagnostic::Faults;

const BREADTH: SizeLimit = SizeLimit {
    plain: limits::BREADTH,
    recursive: limits::RECURSIVE_BREADTH,
    unit: "values",
    help: MOVE_TO_A_LIST,
};

/// Reports infinite and oversized types. Returns whether every value is small enough for later
/// steps to build one.
pub fn check(contract: &Checked, groups: &[Group], faults: &mut Faults) -> bool {
    let breadths = Breadths::of(contract);
    let all_fit = BREADTH.enforce(contract, |shape| breadths.of_shape(shape, None), faults);

    let parts = min_by_fixpoint(contract, groups, min_parts);
    let has_too_many = |id: TypeId| parts[id.0].is_some_and(|parts| parts > limits::VALUE_PARTS);
    for id in contract.type_ids() {
        let TypeDef { item, facts, body, .. } = &contract[id];
        let name = &item.name;
        let mut held = body.held_types();
        if facts.recursive && parts[id.0].is_none() {
            let message = format!("`{name}` has no finite value: it always holds itself");
            let help = "break the cycle with an `option`, a `list`, or a variant that ends it";
            faults.error(item.span, message).help(help);
        } else if all_fit && has_too_many(id) && (facts.recursive || !held.any(has_too_many)) {
            let limit = limits::VALUE_PARTS;
            let message = format!("the smallest `{name}` exceeds the limit of {limit} values");
            faults.error(item.span, message).help(MOVE_TO_A_LIST);
        }
    }
    all_fit && !contract.type_ids().any(has_too_many)
}

/// Reports a type whose smallest value is too large to build as a test message, even though code
/// can be generated for it.
///
/// Only recursive types can fail this after passing [`check`], whose limit on the size of a value
/// does not follow recursive references.
pub fn check_samples(contract: &Checked, faults: &mut Faults) {
    let parts = min_by_fixpoint(contract, &contract.groups, min_parts);
    let is_too_large = |row: &Row<'_>| parts_of_row(row, &parts) > Some(limits::SAMPLE_PARTS);
    let has_too_many = |form: &Form<'_>| match form {
        Form::Leaf(_) | Form::Named(_) => false,
        Form::Product(row) | Form::Repetition(row, _) => is_too_large(row),
        Form::Sum(cases) => cases.iter().any(|(_, row)| is_too_large(row)),
    };
    let shapes = contract.written_shapes();
    let shapes =
        shapes.filter(|(shape, ..)| shape.parts().iter().any(|it| has_too_many(&it.form())));
    let types = contract.types.iter().filter(|def| has_too_many(&def.body.form_of_value()));
    let first = shapes.map(|(_, span, _)| span).chain(types.map(|def| def.item.span)).next();
    if let Some(span) = first {
        let limit = limits::SAMPLE_PARTS;
        let message = format!("a sample of this would exceed the limit of {limit} values");
        faults.error(span, message).help(MOVE_TO_A_LIST);
    }
}

/// Counts the values that make up the smallest value of `def`, including itself. `of_type` holds
/// that count for each type id. Returns `None` if no finite value is known. Empty enums and
/// `pending` placeholders count as finite.
fn min_parts(def: &TypeDef, of_type: &[Option<usize>]) -> Option<usize> {
    Some(parts_inside(&def.body.form_of_value(), of_type)?.saturating_add(1))
}

fn parts_inside(form: &Form<'_>, of_type: &[Option<usize>]) -> Option<usize> {
    match form {
        Form::Leaf(_) | Form::Repetition(..) => Some(0),
        Form::Product(row) => parts_of_row(row, of_type),
        Form::Sum(cases) if cases.is_empty() => Some(0),
        Form::Sum(cases) => cases.iter().filter_map(|(_, row)| parts_of_row(row, of_type)).min(),
        Form::Named(id) => of_type[id.0],
    }
}

fn parts_of_row(row: &Row<'_>, of_type: &[Option<usize>]) -> Option<usize> {
    row.total(|shape| Some(parts_inside(&shape.form(), of_type)?.max(1)))
}

/// The breadth of each type: the maximum number of scalars, lists and maps in one value, not
/// counting what the lists and maps hold.
struct Breadths {
    of_type: Vec<usize>,
    /// For each type, the number of its strongly connected component. Two types share a number if
    /// they contain each other with no list or map between them.
    cycle: Vec<usize>,
}

impl Breadths {
    fn of(contract: &Checked) -> Self {
        fn held_directly(shape: &Shape) -> Vec<TypeId> {
            match shape.form() {
                Form::Named(id) => vec![id],
                Form::Leaf(_) | Form::Repetition(..) => Vec::new(),
                Form::Product(_) | Form::Sum(_) => {
                    shape.children().into_iter().flat_map(held_directly).collect()
                }
            }
        }
        let count = contract.types.len();
        let mut breadths = Self { of_type: vec![1; count], cycle: vec![usize::MAX; count] };
        for (cycle, group) in contract.groups_by(held_directly).iter().enumerate() {
            group.iter().for_each(|id| breadths.cycle[id.0] = cycle);
            for id in group {
                breadths.of_type[id.0] =
                    breadths.of_form(&contract[*id].body.form_of_value(), Some(*id));
            }
        }
        breadths
    }

    fn of_shape(&self, shape: &Shape, holder: Option<TypeId>) -> usize {
        self.of_form(&shape.form(), holder)
    }

    /// Counts the scalars, lists and maps in the largest value of `form`, a shape inside the type
    /// `holder`. The entries of lists and maps are not counted. A recursive reference to `holder`
    /// counts as one, and so does an empty value such as `unit`, since visiting it still takes
    /// time.
    fn of_form(&self, form: &Form<'_>, holder: Option<TypeId>) -> usize {
        let of_row = |row: &Row<'_>| row.total(|shape| Some(self.of_shape(shape, holder)));
        let breadth = match form {
            Form::Leaf(_) | Form::Repetition(..) => None,
            Form::Product(row) => of_row(row),
            Form::Sum(cases) => cases.iter().filter_map(|(_, row)| of_row(row)).max(),
            Form::Named(id) if holder.is_some_and(|it| self.cycle[it.0] == self.cycle[id.0]) => {
                None
            }
            Form::Named(id) => Some(self.of_type[id.0]),
        };
        breadth.unwrap_or(1).max(1)
    }
}
