//! Finding the edits that give a shape another postcard-rpc key.

use std::collections::{HashSet, VecDeque};

use super::pair::{Match, Pair};
use crate::contract::{Checked, SchemaNode, SchemaPart, Shape, TypeId};

/// How many edits are described.
const SHOWN: usize = 3;

/// Describes how the schemas of two shapes differ, as in "`Led` has a new field `on`". Returns
/// `None` if they are the same. `role` names the shapes, as in "the request".
pub fn describe<'c>(
    contracts: Pair<&'c Checked>,
    shapes: Pair<&'c Shape>,
    role: &str,
) -> Option<String> {
    let root = Position { parts: shapes.map(SchemaPart::Shape), path: None };
    let mut search =
        Search { contracts, role, todo: [root].into(), seen: HashSet::new(), edits: Vec::new() };
    while search.edits.len() <= SHOWN
        && let Some(position) = search.todo.pop_front()
    {
        search.compare(position);
    }
    let mut edits = search.edits;
    if edits.len() > SHOWN {
        edits.truncate(SHOWN);
        edits.push("there are more edits".into());
    }
    let last = edits.pop()?;
    Some(if edits.is_empty() { last } else { format!("{}, and {last}", edits.join(", ")) })
}

/// The same position in both schemas.
struct Position<'c> {
    parts: Pair<SchemaPart<'c>>,
    /// The nearest type, variant or field of the old contract, such as `Led.rgb`.
    path: Option<String>,
}

struct Search<'a, 'c> {
    contracts: Pair<&'c Checked>,
    role: &'a str,
    todo: VecDeque<Position<'c>>,
    seen: HashSet<Pair<TypeId>>,
    edits: Vec<String>,
}

type Child<'c> = (Option<&'c str>, SchemaPart<'c>);

impl<'c> Search<'_, 'c> {
    fn compare(&mut self, Position { parts, path }: Position<'c>) {
        let nodes = Pair::from_fn(|side| parts[side].node(self.contracts[side]));
        let ids = parts.map(|part| part.shape()?.type_id());
        let spelled = Pair::from_fn(|side| Some(self.contracts[side].spell(parts[side].shape()?)));
        let has_names = |node: &SchemaNode<'_>| node.children.iter().any(|it| it.0.is_some());
        let has_names = has_names(&nodes.old) || has_names(&nodes.new);
        let counts = nodes.as_ref().map(|node| node.children.len() * node.times);
        let has_other_kind = match nodes.as_ref().map(|node| node.kind) {
            Pair { old: None, new: None } => spelled.differs(),
            kinds => kinds.differs(),
        };
        let has_other_form = has_other_kind || (!has_names && counts.differs());
        if let Some(Pair { old, new }) = spelled.both().filter(|it| has_other_form && it.differs())
        {
            let holder = path.map_or(self.role.into(), |path| format!("`{path}`"));
            return self.edits.push(format!("`{old}` in {holder} is now `{new}`"));
        }
        if ids.both().is_some_and(|ids| !self.seen.insert(ids)) {
            return;
        }
        let path = ids.old.map(|id| self.contracts.old[id].item.name.clone()).or(path);
        let holder = path.as_ref().map_or(self.role.into(), |path| format!("`{path}`"));
        if has_other_form {
            let forms = Pair::from_fn(|side| form(parts[side], &nodes[side], self.contracts[side]));
            self.edits.push(format!("{holder} was {}, and is now {}", forms.old, forms.new));
        } else if has_names {
            self.compare_named(nodes.as_ref().map(|node| &node.children[..]), &holder, &path);
        } else {
            // An array has one child, which stands for all of its entries.
            let distinct = nodes.old.children.len().max(nodes.new.children.len());
            let children = nodes.as_ref().map(|node| node.children.iter().cycle()).zip();
            for pair in children.take(distinct.min(counts.old)) {
                self.todo.push_back(Position { parts: pair.map(|it| it.1), path: path.clone() });
            }
        }
    }

    /// Compares the fields of two structs, or the variants of two enums.
    fn compare_named(&mut self, children: Pair<&[Child<'c>]>, holder: &str, path: &Option<String>) {
        let name = |child: &Child<'c>| child.0.unwrap_or_default();
        let is_field = children.old.iter().chain(children.new).all(|it| it.1.shape().is_some());
        let (noun, separator) = if is_field { ("field", ".") } else { ("variant", "::") };
        let mut kept = Vec::new();
        for found in children.match_up(name, |position, _| Some(position as i128)) {
            match found {
                Match::Added(new) => {
                    self.edits.push(format!("{holder} has a new {noun} `{}`", name(new)));
                }
                Match::Removed(old) => {
                    self.edits.push(format!("{holder} has lost its {noun} `{}`", name(old)));
                }
                Match::Both(pair) => {
                    let Pair { old, new } = pair.map(name);
                    if old != new {
                        self.edits
                            .push(format!("{noun} `{old}` of {holder} is now called `{new}`"));
                    }
                    kept.push(new);
                    let is_of_a_result = matches!(pair.old.1, SchemaPart::ResultCase(_));
                    let own = path.as_ref().map(|path| format!("{path}{separator}{old}"));
                    let path = if is_of_a_result { path.clone() } else { own };
                    self.todo.push_back(Position { parts: pair.map(|it| it.1), path });
                }
            }
        }
        let mut in_new_order = children.new.iter().map(name);
        if !kept.into_iter().all(|name| in_new_order.any(|it| it == name)) {
            self.edits.push(format!("the {noun}s of {holder} are in another order"));
        }
    }
}

/// Such as "a tuple of 2", for a type or variant.
fn form(part: SchemaPart<'_>, node: &SchemaNode<'_>, contract: &Checked) -> String {
    let def = part.shape().and_then(Shape::type_id).map(|id| &contract[id]);
    match (part, &node.children[..]) {
        (SchemaPart::ResultCase(_), _) => "a case of a result".into(),
        (SchemaPart::Shape(shape), _) if def.is_none() => format!("`{}`", contract.spell(shape)),
        _ if def.is_some_and(|def| def.body.is_enum()) => "an enum".into(),
        (_, [(Some(_), _), ..]) => "a struct".into(),
        (_, []) => "empty".into(),
        (_, elements) => format!("a tuple of {}", elements.len()),
    }
}
