//! Listing every place in a payload's messages where a value or variant can occur, each with the
//! shortest path to it from the root.

use std::collections::{HashSet, VecDeque};
use std::rc::Rc;

use super::codec::Codec;
use super::route::Route;
use crate::contract::{Form, Formats, Row, Shape, TypeId};

pub struct MessagePosition<'c> {
    pub route: Route<'c>,
    pub content: PositionContent<'c>,
    /// The innermost named type that contains this position in the message, if any does.
    pub owner: Option<TypeId>,
}

pub enum PositionContent<'c> {
    Value(&'c Shape),
    /// An enum variant or a case of a result, at the position just after its tag. It holds the
    /// shapes of the variant's fields.
    Variant(Vec<&'c Shape>),
}

/// Lists, breadth first, each place in the payload's messages where a value or variant can occur.
/// Each named type is searched only once: `entered` records those already searched.
pub fn positions_in<'c>(
    codec: Codec<'c>,
    entered: &mut HashSet<TypeId>,
) -> Vec<MessagePosition<'c>> {
    let contract = codec.contract;
    let mut found = Vec::new();
    let mut todo = VecDeque::from([(Route::default(), codec.root(), usize::MAX, None)]);
    while let Some((route, row, distinct, owner)) = todo.pop_front() {
        if !row.iter().all(|shape| contract.has_values(shape)) {
            continue;
        }
        let siblings: Rc<[_]> = row.into();
        for (position, shape) in siblings.iter().enumerate().take(distinct) {
            let route = route.among(&siblings, position);
            found.push(MessagePosition {
                route: route.clone(),
                content: PositionContent::Value(shape),
                owner,
            });
            let (form, owner) = match shape.form() {
                Form::Named(id) if entered.insert(id) => {
                    (contract[id].body.form(Formats::NEWEST), Some(id))
                }
                form => (form, owner),
            };
            // Builds an entry for the queue `todo`: the path, the shapes of the values there, how
            // many of those values to visit, and the type that contains them. In an array only the
            // first element is visited, since the others have the same shape.
            let whole = |route, row: Row<'c>| (route, row.spread(), row.shapes.len(), owner);
            match form {
                Form::Leaf(_) | Form::Named(_) | Form::Repetition(_, Some(0)) => {}
                Form::Product(row) => todo.push_back(whole(route, row)),
                Form::Repetition(entry, _) => todo.push_back(whole(route.with_one_entry(), entry)),
                Form::Sum(cases) => {
                    for (tag, row) in cases {
                        let route = route.tagged(tag);
                        if shape.option_content().is_none() {
                            let content = PositionContent::Variant(row.spread());
                            found.push(MessagePosition { route: route.clone(), content, owner });
                        }
                        todo.push_back(whole(route, row));
                    }
                }
            }
        }
    }
    found
}
