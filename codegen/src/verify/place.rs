//! From a path in a message to the members of the contract that it leads through.

use crate::contract::{Checked, Item, Payload, Shape};
use crate::source::Span;

pub struct Place {
    /// Such as `Node::Label.text`, or the name of a type or a payload.
    pub name: String,
    pub span: Span,
    /// Whether the path stands at a set or a map here.
    pub is_keyed: bool,
}

impl Place {
    fn new(name: String, span: Span) -> Self {
        Self { name, span, is_keyed: false }
    }

    fn of(item: &Item) -> Self {
        Self::new(item.name.clone(), item.span)
    }
}

/// The places along `path`, which is as a decoder gives it: `nodes[2].Label.text`.
pub fn along(contract: &Checked, payload: &Payload, root: &Shape, path: &str) -> Vec<Place> {
    let mut steps = path.split(['.', '[']).filter(|step| !step.is_empty()).peekable();
    let mut places = vec![Place::of(&payload.item)];
    let mut shape = Some(root);
    while let Some(current) = shape {
        places.extend(current.aliased().map(|(id, _)| Place::of(&contract[id].item)));
        if let Some(last) = places.last_mut() {
            last.is_keyed = current.key().is_some();
        }
        let Some(def) = current.type_id().map(|id| &contract[id]) else {
            shape = inside(current, &mut steps);
            continue;
        };
        places.push(Place::of(&def.item));
        let step = def.body.is_enum().then(|| steps.next());
        let mut groups = def.body.groups();
        let group = groups.find(|(variant, _)| variant.map(|it| Some(&*it.item.name)) == step);
        let Some((variant, fields)) = group else { break };
        let mut owner = def.item.name.clone();
        if let Some(variant) = variant {
            owner += &format!("::{}", variant.item.name);
            places.push(Place::new(owner.clone(), variant.item.span));
        }
        shape = match fields.newtype() {
            // It takes no step, so one that holds itself would have no end.
            Some(_) if def.facts.recursive && steps.peek().is_none() => None,
            Some(only) => Some(&only.shape),
            None => steps.next().and_then(|step| {
                let field = fields.list.iter().find(|field| field.item.name == step)?;
                places.push(Place::new(format!("{owner}.{step}"), field.shape_span));
                Some(&field.shape)
            }),
        };
    }
    places
}

fn inside<'c, 's>(
    shape: &'c Shape,
    steps: &mut impl Iterator<Item = &'s str>,
) -> Option<&'c Shape> {
    if let Some(content) = shape.option_content() {
        return Some(content);
    }
    let parts = shape.children();
    let mut step = steps.next()?;
    if shape.key().is_some() && parts.len() == 2 {
        step = steps.next()?;
    }
    let position = if ["value", "Err"].contains(&step) { 1 } else { step.parse().unwrap_or(0) };
    parts.get(position).copied()
}
