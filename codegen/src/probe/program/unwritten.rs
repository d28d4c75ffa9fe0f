//! Accounts for what the made-up values did not show. A serializer sees only the variants and
//! entries that a value has, so a recorded shape counts only if nothing can be missing from it.

use std::collections::HashMap;

use super::protocol::{Fault, Node, NodeId, ReadCall};
use super::run::TypeIndex;
use super::tracer::Tracer;
use super::written_types::{WrittenTypes, content};

/// If some values of `ty` cannot be made, returns the name of the type that is the cause. With
/// `variant`, looks only at the values of that variant.
pub fn lacking(tracer: &Tracer, ty: TypeIndex, variant: Option<usize>) -> Option<&'static str> {
    let valueless_member = |ty: TypeIndex, variant: Option<usize>| {
        let members = tracer.made.get(&ty)?.members.iter();
        let members = members.filter(|((picked, _), _)| variant.is_none_or(|it| it == *picked));
        members.map(|(_, it)| it.0).find(|member| tracer.types[*member].values.is_empty())
    };
    let first = valueless_member(ty, variant);
    let chain = std::iter::successors(first, |member| valueless_member(*member, None));
    chain.take(tracer.types.len()).last().map(|cause| tracer.types[cause].name)
}

/// Completes each node from `first_written` on, or marks it as faulty.
pub fn settle(tracer: &mut Tracer, types: &mut WrittenTypes, first_written: NodeId) {
    let mut made = HashMap::new();
    for &ty in tracer.made.keys() {
        let node = types.node(&mut tracer.graph, tracer.types[ty].name);
        // A reference shares the node of what it points to, which knows more.
        let is_closest = tracer.made[&ty].definition.is_some();
        if node >= first_written && (is_closest || !made.contains_key(&node)) {
            made.insert(node, ty);
        }
    }
    let mut delegating = Vec::new();
    for node in first_written..tracer.graph.nodes.len() {
        // The other nodes are for definitions and variants, and are settled with their type.
        let Node { name, visited, .. } = &tracer.graph[node];
        if name.is_empty() && !visited.is_empty() {
            settle_type(tracer, node, made.get(&node).copied());
            let is_derived = tracer.graph[node].is_derived;
            let is_named = tracer.graph[node].call == Some(ReadCall::Named);
            delegating.extend((is_named && !is_derived).then_some(node));
        }
    }
    for node in delegating {
        if let Some(other) = delegate(tracer, types, node) {
            let rust = tracer.graph[node].rust.clone();
            let visited = tracer.graph[other].rust.clone();
            tracer.graph[node] = Node { rust, visited, written_as: Some(other), ..Node::default() };
        }
    }
    for node in &mut tracer.graph.nodes[first_written..] {
        node.has_value = true;
        if node.fault == Some(Fault::Varies) {
            node.fault = Some(Fault::WritesVary);
        }
    }
}

/// Settles the type at `node`. `made` is that type, if values of it were made directly, and not
/// only by hand-written code.
fn settle_type(tracer: &mut Tracer, node: NodeId, made: Option<TypeIndex>) {
    let definition = made.and_then(|ty| tracer.made[&ty].definition);
    let is_derived = definition.is_some_and(|it| it.is_derived);
    tracer.graph[node].is_derived = is_derived;
    if tracer.graph[node].written_as.is_some() {
        return;
    }
    let lack = made.and_then(|ty| {
        let is_valueless = tracer.types[ty].values.is_empty();
        lacking(tracer, ty, None).or(is_valueless.then_some(tracer.types[ty].name))
    });
    let inner = definition_at(tracer, node).unwrap_or(node);
    if inner != node {
        tracer.graph[inner].is_derived = is_derived;
    }
    let Node { call, parts, is_counted, rust, .. } = &tracer.graph[inner];
    let is_whole = |variant: &NodeId| is_whole_row(&tracer.graph[*variant]);
    let variants = definition.and_then(|it| it.variants);
    let fault = match (call, made.zip(variants)) {
        (Some(ReadCall::Enum), Some((ty, variants))) if is_derived => {
            return complete_variants(tracer, inner, ty, variants);
        }
        (Some(ReadCall::Enum), Some(_)) if parts.iter().all(is_whole) => None,
        (Some(ReadCall::Enum), Some(_)) => Some(Fault::SparseIndexes),
        (Some(ReadCall::Enum), None) => {
            let is_result = rust.starts_with("core::result::Result<") && parts.len() == 2;
            (!is_result || !parts.iter().all(is_whole)).then_some(Fault::UnknownVariants)
        }
        (None, _) => Some(Fault::PartlyWritten),
        (Some(ReadCall::Option | ReadCall::Seq), _) => {
            parts.is_empty().then_some(Fault::PartlyWritten)
        }
        (Some(ReadCall::Map), _) => (parts.len() < 2).then_some(Fault::PartlyWritten),
        (Some(ReadCall::Tuple | ReadCall::TupleStruct | ReadCall::Struct), _) => {
            (!is_counted).then_some(Fault::PartlyWritten)
        }
        (Some(_), _) => None,
    };
    // A standard type such as a list has the same shape, whether or not all its entries can be
    // made.
    let lack = lack.filter(|_| definition.is_some() || fault.is_some());
    if let Some(fault) = lack.map(|cause| Fault::Unmade(cause.into())).or(fault) {
        tracer.graph.mark_faulty(inner, fault);
    }
}

fn definition_at(tracer: &Tracer, node: NodeId) -> Option<NodeId> {
    let Node { call, parts, .. } = &tracer.graph[node];
    parts.first().copied().filter(|_| *call == Some(ReadCall::Named))
}

fn is_whole_row(row: &Node) -> bool {
    row.is_counted || row.call == Some(ReadCall::UnitStruct)
}

/// Adds the variants that were not written to the derived enum `ty`, which is defined at `node`. A
/// skipped one has no members, and only keeps the indexes of those after it. Any other has a single
/// member whose shape is unknown.
fn complete_variants(tracer: &mut Tracer, node: NodeId, ty: TypeIndex, variants: &[(&str, bool)]) {
    let count = variants.iter().rposition(|(_, is_written)| *is_written).map_or(0, |last| last + 1);
    let is_as_declared = tracer.graph[node].parts.len() <= count;
    if !tracer.graph.require(node, is_as_declared) {
        return;
    }
    tracer.graph[node].names.resize(count, String::new());
    for (index, (name, is_written)) in variants[..count].iter().enumerate() {
        let lack = lacking(tracer, ty, Some(index));
        let graph = &mut tracer.graph;
        let variant = graph.own_part(node, index, "");
        graph[variant].is_derived = true;
        if graph[node].names[index].is_empty() {
            graph[node].names[index] = name.to_string();
        }
        if !is_written {
            graph.note(variant, ReadCall::UnitStruct, None);
        } else if !is_whole_row(&graph[variant]) && graph[variant].fault.is_none() {
            let unknown = graph.add("");
            graph[unknown].visited = format!("__Unknown{unknown}");
            graph.mark_faulty(
                unknown,
                lack.map_or(Fault::PartlyWritten, |it| Fault::Unmade(it.into())),
            );
            let call = Some(ReadCall::TupleStruct);
            graph[variant] = Node { call, parts: vec![unknown], ..Node::default() };
            graph.count(variant, 1);
        }
    }
}

/// If the hand-written code at `node` hands its serializer to another type whose shape is known, as
/// in `self.0.serialize(serializer)`, returns the node of that type. The serializer is not told of
/// such a call, so the type is recognized by its name and members.
fn delegate(tracer: &Tracer, types: &WrittenTypes, node: NodeId) -> Option<NodeId> {
    let graph = &tracer.graph;
    let written = &graph[definition_at(tracer, node)?];
    let is_consistent = |it: &Node| matches!(it.fault, None | Some(Fault::UnknownVariants));
    let same_members = |written: &Node, known: &Node| {
        let name = |part: &NodeId| content(&graph[*part].rust);
        (written.call, &written.names) == (known.call, &known.names)
            && written.parts.iter().map(name).eq(known.parts.iter().map(name))
            && is_consistent(written)
    };
    let has_variant = |known: &Node, index: usize| {
        let variant = &graph[written.parts[index]];
        variant.call.is_none()
            || known.names.get(index) == written.names.get(index)
                && known.parts.get(index).is_some_and(|it| same_members(variant, &graph[*it]))
    };
    let mut candidates = types.traced_alone.iter().copied().filter(|other| {
        let Some(known) = definition_at(tracer, *other).map(|it| &graph[it]) else { return false };
        let is_alike = known.is_derived && known.name == written.name && known.call == written.call;
        is_alike
            && match written.call {
                Some(ReadCall::Enum) => (0..written.parts.len()).all(|it| has_variant(known, it)),
                _ => same_members(written, known),
            }
    });
    let only = candidates.next().filter(|_| candidates.next().is_none());
    only.filter(|_| is_consistent(written) && is_consistent(&graph[node]))
}
