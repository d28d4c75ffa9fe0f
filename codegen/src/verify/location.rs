//! Maps a path in a decoded message to the types and members of the contract that it leads through.

use crate::contract::{Checked, Item, Payload, Shape};
use crate::source::Span;

/// A payload, type, variant or field of the contract.
pub struct ContractLocation {
    /// The name to display: that of a payload or type, or a member's path such as
    /// `Node::Label.text`.
    pub name: String,
    pub span: Span,
    /// Whether the value at this location is a set or a map.
    pub is_keyed: bool,
}

impl ContractLocation {
    fn new(name: String, span: Span) -> Self {
        Self { name, span, is_keyed: false }
    }

    fn of(item: &Item) -> Self {
        Self::new(item.name.clone(), item.span)
    }
}

/// Returns the locations along `path`, outermost first. `path` is in a decoder's form, such as
/// `nodes[2].Label.text`.
pub fn along(
    contract: &Checked,
    payload: &Payload,
    root: &Shape,
    path: &str,
) -> Vec<ContractLocation> {
    let mut segments = path.split(['.', '[']).filter(|segment| !segment.is_empty()).peekable();
    let mut locations = vec![ContractLocation::of(&payload.item)];
    let mut shape = Some(root);
    while let Some(current) = shape {
        locations.extend(current.aliased().map(|(id, _)| ContractLocation::of(&contract[id].item)));
        if let Some(last) = locations.last_mut() {
            last.is_keyed = current.key().is_some();
        }
        let Some(def) = current.type_id().map(|id| &contract[id]) else {
            shape = inside(current, &mut segments);
            continue;
        };
        locations.push(ContractLocation::of(&def.item));
        let segment = def.body.is_enum().then(|| segments.next());
        let mut groups = def.body.groups();
        let group = groups.find(|(variant, _)| variant.map(|it| Some(&*it.item.name)) == segment);
        let Some((variant, fields)) = group else { break };
        let mut owner = def.item.name.clone();
        if let Some(variant) = variant {
            owner += &format!("::{}", variant.item.name);
            locations.push(ContractLocation::new(owner.clone(), variant.item.span));
        }
        shape = match fields.newtype() {
            // A newtype adds no segment to the path, so a recursive one would loop for ever once
            // the path is used up.
            Some(_) if def.facts.recursive && segments.peek().is_none() => None,
            Some(only) => Some(&only.shape),
            None => segments.next().and_then(|segment| {
                let field = fields.list.iter().find(|field| field.item.name == segment)?;
                locations
                    .push(ContractLocation::new(format!("{owner}.{segment}"), field.shape_span));
                Some(&field.shape)
            }),
        };
    }
    locations
}

/// Steps into a built-in container `shape`, such as a list, map or tuple. Consumes the path
/// segments that select one of its values, such as a list index, and returns that value's shape.
/// Returns `None` if the path ends here or `shape` has no such value.
fn inside<'c, 's>(
    shape: &'c Shape,
    segments: &mut impl Iterator<Item = &'s str>,
) -> Option<&'c Shape> {
    if let Some(content) = shape.option_content() {
        return Some(content);
    }
    let parts = shape.children();
    let mut segment = segments.next()?;
    if shape.key().is_some() && parts.len() == 2 {
        segment = segments.next()?;
    }
    let position =
        if ["value", "Err"].contains(&segment) { 1 } else { segment.parse().unwrap_or(0) };
    parts.get(position).copied()
}
