//! Parses the `text` patterns of types, such as `{major}.{minor}`, and reports those that are
//! invalid or ambiguous.

use super::Resolver;
use super::text_ambiguity::EdgeFinder;
use crate::contract::{Checked, Field, Fields, Pattern, PatternPiece, Shape, TypeDef};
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

/// Splits a pattern into literals and `{field}` references. Returns `None` after reporting an
/// error.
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
            faults.unknown(*span, "field", name, names());
            return None;
        };
        pieces.push(PatternPiece::Field(position));
        rest = after;
    }
    Some(pieces)
}

/// Reports each `text` pattern that is invalid or ambiguous, and returns whether all are valid. If
/// any is not, every pattern is removed from the contract, so that no later step parses a default
/// with one.
pub fn check(contract: &mut Checked, faults: &mut Faults) -> bool {
    let malformed = faults.spans_with_errors();
    let mut is_valid = true;
    let mut edges = EdgeFinder::new(contract);
    for def in &contract.types {
        for (_, fields) in def.body.groups() {
            let Some(pattern) = &fields.text else { continue };
            if malformed.contains(&pattern.span) {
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
    let groups = contract.types.iter_mut().flat_map(|def| def.body.groups_mut());
    groups.filter(|_| !is_valid).for_each(|fields| fields.text = None);
    is_valid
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
                "`{name}` is no `string`, integer or type with a `text`, nor an `option` or `list` of one"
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
