//! Parsing a value from a string by its type's `text` pattern, with the scanner that generated
//! crates use.

use std::cell::Cell;

use super::scalar_from_json;
use crate::contract::{Checked, Field, Fields, PatternPiece, Scalar, Shape, TypeId, Value};
use crate::json::Json;
use crate::runtime::text::{Scanner, TextError};

/// Reads `text` as a value of the type `id`. It gives `Ok(None)` if the pattern leaves out a field
/// for which `default_of` has no default.
pub fn from_text(
    contract: &Checked,
    id: TypeId,
    text: &str,
    default_of: &dyn Fn(&Field) -> Option<Value>,
) -> Result<Option<Value>, TextError> {
    let reader = TextReader { contract, default_of, lacks_a_default: Cell::new(false) };
    let name = &contract[id].item.name;
    let punctuation = contract.punctuation_of(id);
    let value = Scanner::run(name, text, &punctuation, |text| reader.named(text, id));
    if reader.lacks_a_default.get() { Ok(None) } else { value.map(Some) }
}

struct TextReader<'a> {
    contract: &'a Checked,
    default_of: &'a dyn Fn(&Field) -> Option<Value>,
    lacks_a_default: Cell<bool>,
}

impl<'a> TextReader<'a> {
    fn value(&self, text: &mut Scanner<'a>, shape: &Shape) -> Option<Value> {
        if let Some(id) = shape.type_id() {
            self.named(text, id)
        } else if let Some(content) = shape.option_content() {
            Some(Value::Option(text.maybe(|text| self.value(text, content)).map(Box::new)))
        } else if let Some(entry) = shape.list_entry() {
            Some(Value::seq(text.repeated(|text| self.value(text, entry))))
        } else if let Some(int) = shape.int() {
            text.number_by(|it| scalar_from_json::read(Scalar::Int(int), &Json::Number(it.into())))
        } else {
            text.word().map(Value::String)
        }
    }

    fn named(&self, text: &mut Scanner<'a>, id: TypeId) -> Option<Value> {
        let groups: Vec<_> = self.contract[id].body.groups().collect();
        text.longest(groups.len(), |text, index| {
            let (variant, fields) = groups[index];
            let values = self.fields(text, fields)?;
            Some(match variant {
                Some(variant) => variant.holding(values),
                None => Value::seq(values),
            })
        })
    }

    fn fields(&self, text: &mut Scanner<'a>, fields: &'a Fields) -> Option<Vec<Value>> {
        let mut values = vec![None; fields.list.len()];
        for piece in &fields.text.as_ref()?.pieces {
            match piece {
                PatternPiece::Literal(literal) => text.literal(literal)?,
                PatternPiece::Field(at) => {
                    values[*at] = Some(self.value(text, &fields.list[*at].shape)?)
                }
            }
        }
        let values = values.into_iter().zip(&fields.list);
        let values: Option<_> =
            values.map(|(value, field)| value.or_else(|| (self.default_of)(field))).collect();
        self.lacks_a_default.update(|lacked| lacked || values.is_none());
        values
    }
}
