//! Parses the `text` patterns of types, such as `{major}.{minor}`, and reports those that are
//! invalid or ambiguous.

use super::defaults::Defaults;
use super::scope::Scope;
use super::text_ambiguity::EdgeFinder;
use super::{Resolver, is_valid_name};
use crate::contract::{Checked, Field, Fields, Group, Pattern, PatternPiece, Shape, TypeDef};
use crate::diagnostic::Faults;
use crate::json::Text;

impl Resolver<'_, '_> {
    /// Attaches the parsed `text` pattern, if there is one, to `fields`.
    pub(super) fn with_text(&mut self, fields: Fields, written: &Option<Text>) -> Fields {
        let text = written.as_ref().map(|written| Pattern {
            written: written.value.clone(),
            span: written.span,
            pieces: pieces(written, &fields, self.faults).unwrap_or_default(),
        });
        Fields { text, ..fields }
    }
}

/// Splits a pattern into literals and `{field}` references. Returns `None` if the pattern, or
/// the name of a field, has an error.
fn pieces(
    Text { value, span }: &Text,
    fields: &Fields,
    faults: &mut Faults,
) -> Option<Vec<PatternPiece>> {
    let names = || fields.list.iter().map(|field| field.item.name.as_str());
    let mut rest = value.as_str();
    let mut pieces = Vec::new();
    while let Some(next) = rest.chars().next() {
        let is_brace = ['{', '}'].contains(&next);
        rest = &rest[next.len_utf8()..];
        if !is_brace || rest.starts_with(next) {
            rest = &rest[usize::from(is_brace)..];
            match pieces.last_mut() {
                Some(PatternPiece::Literal(text)) => text.push(next),
                _ => pieces.push(PatternPiece::Literal(next.into())),
            }
            continue;
        }
        let Some((name, after)) = rest.split_once('}').filter(|_| next == '{') else {
            let help = "write a field as `{name}`, and a brace itself as `{{` or `}}`";
            faults.error(*span, format!("unmatched `{next}` in `text`")).help(help);
            return None;
        };
        let Some(position) = names().position(|known| known == name) else {
            // A field whose name is faulty may be the one that is meant.
            if names().all(is_valid_name) {
                faults.unknown(*span, "field", name, names());
            }
            return None;
        };
        pieces.push(PatternPiece::Field(position));
        rest = after;
    }
    Some(pieces)
}

/// Reports each `text` pattern that is invalid or ambiguous. If any is, or belongs to a faulty
/// type, every pattern is removed from the contract, so that no later step parses a default with one.
pub fn check(
    contract: &mut Checked,
    groups: &[Group],
    scope: &Scope<'_>,
    defaults: &mut Defaults<'_>,
    faults: &mut Faults,
) {
    let malformed = faults.spans_with_errors();
    let holds_a_fault = contract.leading_to(groups, |id| scope.faulty_types.contains(&id));
    let mut is_valid = true;
    let mut edges = EdgeFinder::new(contract);
    for (def, holds_a_fault) in contract.types.iter().zip(holds_a_fault) {
        for (_, fields) in def.body.groups() {
            let Some(pattern) = &fields.text else { continue };
            if holds_a_fault || malformed.contains(&pattern.span) {
                is_valid = false;
                continue;
            }
            let cause = pattern_problem(contract, def, fields, &pattern.pieces);
            if let Some(cause) = cause.or_else(|| edges.of_pattern(fields).err()) {
                faults.error(pattern.span, format!("this `text` cannot be read: {cause}"));
                is_valid = false;
            }
        }
    }
    if is_valid {
        return;
    }
    for id in groups.iter().flatten() {
        for fields in contract[*id].body.groups_mut() {
            if fields.text.take().is_some() {
                defaults.mark_faulty_type(*id);
            }
        }
    }
}

/// Returns why the parsed pattern `pieces` cannot be the `text` pattern of `fields`, or `None` if
/// it can.
fn pattern_problem(
    contract: &Checked,
    def: &TypeDef,
    fields: &Fields,
    pieces: &[PatternPiece],
) -> Option<String> {
    if def.facts.recursive || def.envelope.is_some() {
        return Some(format!("`{}` is recursive, or an envelope's struct", def.item.name));
    }
    let of_field = |(at, field): (usize, &Field)| {
        let name = &field.item.name;
        match pieces.iter().filter(|piece| **piece == PatternPiece::Field(at)).count() {
            0 => (!field.may_be_left_out()).then(|| format!("it lacks the required `{name}`")),
            1 if has_text(contract, &field.shape) => None,
            1 => Some(format!(
                "`{name}` must be a `string`, an integer, a type with a `text`, or an `option` or \
                 `list` of one of those"
            )),
            _ => Some(format!("it has `{name}` twice")),
        }
    };
    fields.list.iter().enumerate().find_map(of_field)
}

/// Whether a field of this shape can appear in a `text` pattern such as `{host}:{port}`.
fn has_text(contract: &Checked, shape: &Shape) -> bool {
    let entry = shape.list_entry().filter(|_| shape.bound().is_none() && !shape.is_bytes());
    let part = entry.or(shape.option_content()).unwrap_or(shape);
    part.resolved() == Shape::STRING
        || part.int().is_some()
        || part.type_id().is_some_and(|id| contract[id].has_text())
}
