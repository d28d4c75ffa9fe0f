//! Resolves aliases and constants, the names that stand for a shape or a length.

use std::collections::HashMap;
use std::sync::Arc;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::scope::{Definition, Expansion};
use super::shape_syntax::{built_in_words, mentioned_names};
use super::{Resolver, limits, shape};
use crate::contract::{Alias, AliasId, Constant, ConstantId, Length, Shape};
use crate::json::Text;
use crate::model;

/// An alias as it is written under `types` in contract.json: its name, and its definition if that
/// is an object.
pub type WrittenAlias<'m> = (&'m Text, Option<&'m model::Type>);

/// Returns the type expression that an alias stands for, such as `list<u8>`, unless it is faulty.
fn target<'m>((_, def): WrittenAlias<'m>) -> Option<&'m Text> {
    def?.alias.as_ref()
}

impl<'m> Resolver<'m, '_> {
    pub(super) fn constants(&mut self, written: &'m [(Text, Option<u32>)]) -> Vec<Constant> {
        let constants = written.iter().enumerate().map(|(index, (name, value))| {
            let is_number = name.value.bytes().all(|byte| byte.is_ascii_digit());
            if is_number || built_in_words().any(|word| word == name.value) {
                let message = format!(
                    "`{}` is a reserved word in shapes, and cannot name a constant",
                    name.value
                );
                self.faults.error(name.span, message);
            }
            let value = value.map(|it| it as usize);
            let constant = Some(ConstantId(index));
            let length = value.map(|value| Length { value, constant });
            self.scope.constants.insert(&name.value, Definition::new(length));
            Constant {
                item: self.item(name, &None, &None),
                value: value.unwrap_or(0),
                is_used: false,
            }
        });
        constants.collect()
    }

    /// Resolves the aliases in dependency order and without recursion, so that a long chain of them
    /// cannot overflow the stack.
    pub(super) fn aliases(&mut self, written: &[WrittenAlias<'m>]) -> Vec<Alias> {
        let mut aliases = Vec::new();
        for &(name, def) in written {
            let item = self.type_item(name, def);
            let text = target((name, def));
            if let Some(def) = def {
                self.has_one_body(&item, def);
            }
            let measure = def.filter(|_| text.is_some()).and_then(|def| {
                self.refuse_misplaced_keys(def);
                self.measure(&def.units, &def.scale)
            });
            self.scope.aliases.insert(&name.value, Definition::new(None));
            aliases.push(Alias {
                item,
                shape: Shape::BYTE.clone(),
                shape_span: text.unwrap_or(name).span,
                measure,
                is_used: false,
            });
        }
        let graph = mentions(written);
        for group in kosaraju_scc(&graph) {
            let Some(&first) = group.iter().min() else { continue };
            let (name, _) = written[first.index()];
            let Some(text) = target(written[first.index()]) else { continue };
            if group.len() > 1 || graph.contains_edge(first, first) {
                let help =
                    "only a struct, tuple or enum can hold itself; write `\"tuple\": [shape]`";
                self.faults
                    .error(text.span, format!("alias `{}` refers to itself", name.value))
                    .help(help);
            } else if let Some(Expansion { shape, depth }) = self.expansion(text) {
                aliases[first.index()].shape = shape.clone();
                let shape = Shape::Alias(AliasId(first.index()), Arc::new(shape));
                let expansion = Expansion { shape, depth: depth + 1 };
                self.scope.aliases.insert(&name.value, Definition::new(Some(expansion)));
            }
        }
        aliases
    }

    fn expansion(&mut self, text: &Text) -> Option<Expansion> {
        let expansion = shape::resolve_with_depth(text, &self.scope, self.faults)?;
        // Limit the size of the expanded alias. If each alias in a chain names the next one twice,
        // the size doubles at every step.
        if expansion.shape.parts().len() > limits::ALIAS_PARTS {
            let message = format!("an alias exceeds the limit of {} shapes", limits::ALIAS_PARTS);
            self.faults.error(text.span, message).help("make a part of it a `tuple` type");
            return None;
        }
        Some(expansion)
    }
}

/// Builds the dependency graph of the aliases. Node `i` is `written[i]`, and has an edge to each
/// alias that its definition mentions.
fn mentions(written: &[WrittenAlias<'_>]) -> DiGraph<(), (), usize> {
    let mut graph = DiGraph::default();
    let ids: HashMap<_, _> =
        written.iter().map(|(name, ..)| (&*name.value, graph.add_node(()))).collect();
    for (index, alias) in written.iter().enumerate() {
        let Some(text) = target(*alias) else { continue };
        for name in mentioned_names(&text.value) {
            graph.extend_with_edges(ids.get(name).map(|named| (NodeIndex::new(index), *named)));
        }
    }
    graph
}
