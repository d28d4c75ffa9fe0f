//! Spreading a value over columns. The columns depend only on the shape, so that every row has the
//! same ones.

use crate::contract::{Body, Checked, Field, Fields, Measure, RESULT_CASES, Shape, TypeDef, Value};
use crate::value::{AsJson, push_member};

/// The most columns that Excel and LibreOffice have, less one for the time.
const MAX_COLUMNS: usize = 16_383;
/// The longest array that gets a column for each entry.
const MAX_SPREAD_ARRAY: usize = 256;

#[derive(Debug, thiserror::Error)]
#[error("the message needs more than {MAX_COLUMNS} columns; use `--format json`")]
pub struct TooManyColumns;

/// One column, with what one row has in it.
pub struct Column<'a> {
    /// The path of the value, such as `position.x`. It is empty for the whole payload.
    pub path: &'a str,
    pub measure: Option<&'a Measure>,
    /// Whether the column holds several values as JSON, so that its numbers are not scaled.
    pub is_collection: bool,
    /// Whether the value is inside an option, so that an empty cell stands for `None`.
    pub is_optional: bool,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    /// The row lacks the value, as when it has another variant.
    Absent,
    Variant(&'a str),
    Value(AsJson<'a>),
}

/// A row that is being built.
pub struct Row {
    pub cells: Vec<String>,
    path: String,
    is_in_an_option: bool,
    text: fn(Column<'_>) -> String,
}

type Outcome = Result<(), TooManyColumns>;

impl Row {
    /// `text` gives the text of each cell.
    pub fn new(text: fn(Column<'_>) -> String) -> Self {
        Self { cells: Vec::new(), path: String::new(), is_in_an_option: false, text }
    }

    /// Calls `add` with `name` at the end of the path.
    pub fn inside(&mut self, name: &str, add: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let length = self.path.len();
        push_member(&mut self.path, name);
        let outcome = add(self);
        self.path.truncate(length);
        outcome
    }

    fn push(
        &mut self,
        content: Content<'_>,
        measure: Option<&Measure>,
        is_collection: bool,
    ) -> Outcome {
        let Self { ref path, is_in_an_option: is_optional, .. } = *self;
        self.cells.push((self.text)(Column { path, measure, is_collection, is_optional, content }));
        if self.cells.len() > MAX_COLUMNS { Err(TooManyColumns) } else { Ok(()) }
    }
}

/// Adds the columns of a contract's values to a row. Each method takes `None` for a value that the
/// row lacks.
#[derive(Clone, Copy)]
pub struct Columns<'c>(pub &'c Checked);

impl Columns<'_> {
    /// `outer` is the measure of the field or alias that holds the value.
    pub fn value(
        self,
        shape: &Shape,
        value: Option<&Value>,
        outer: Option<&Measure>,
        row: &mut Row,
    ) -> Outcome {
        let contract = self.0;
        let measure = outer.or_else(|| contract.measure_of_shape(shape));
        let whole = value
            .map_or(Content::Absent, |value| Content::Value(AsJson { contract, shape, value }));
        let mut parts = value.into_iter().flat_map(Value::children);
        match shape {
            Shape::Scalar(_) | Shape::Pending(_) => row.push(whole, measure, false),
            Shape::Unit => Ok(()),
            // Empty cells could not tell `None` from a value such as `Some(None)` or `Some(())`.
            Shape::Option(content) if !self.always_fills_a_cell(content) => {
                row.push(whole, measure, true)
            }
            Shape::Option(content) => {
                let was_in_an_option = std::mem::replace(&mut row.is_in_an_option, true);
                let outcome = self.value(content, parts.next(), measure, row);
                row.is_in_an_option = was_in_an_option;
                outcome
            }
            Shape::Result(ok, err) => {
                let name = value.map(|value| RESULT_CASES[value.case()]);
                row.push(name.map_or(Content::Absent, Content::Variant), None, false)?;
                RESULT_CASES.into_iter().zip([ok, err]).try_for_each(|(case, shape)| {
                    let content =
                        value.filter(|_| name == Some(case)).and_then(|it| it.items().first());
                    row.inside(case, |row| self.value(shape, content, None, row))
                })
            }
            Shape::Array(entry, length) if length.value <= MAX_SPREAD_ARRAY => (0..length.value)
                .try_for_each(|index| {
                    row.inside(&format!("[{index}]"), |row| {
                        self.value(entry, parts.next(), measure, row)
                    })
                }),
            Shape::Tuple(elements) => {
                elements.iter().enumerate().try_for_each(|(index, element)| {
                    row.inside(&index.to_string(), |row| {
                        self.value(element, parts.next(), None, row)
                    })
                })
            }
            Shape::Alias(_, shape) => self.value(shape, value, measure, row),
            Shape::Named(id) if contract[*id].flags.is_some() => row.push(whole, None, false),
            Shape::Named(id) if !contract[*id].facts.recursive => {
                self.named(&contract[*id], value, measure, row)
            }
            Shape::Bytes | Shape::List(_) | Shape::Set(_) | Shape::Map(..) | Shape::Bounded(..) => {
                row.push(whole, measure, true)
            }
            Shape::Array(..) | Shape::Named(_) => row.push(whole, measure, true),
        }
    }

    /// Whether every value of `shape` has content in at least one of its columns.
    fn always_fills_a_cell(self, shape: &Shape) -> bool {
        match shape {
            Shape::Unit | Shape::Option(_) => false,
            Shape::Alias(_, shape) => self.always_fills_a_cell(shape),
            Shape::Array(entry, length) => length.value > 0 && self.always_fills_a_cell(entry),
            Shape::Tuple(elements) => elements.iter().any(|it| self.always_fills_a_cell(it)),
            Shape::Named(id) => match &self.0[*id].body {
                Body::Record(fields) if !self.0[*id].facts.recursive => {
                    fields.list.iter().any(|field| self.always_fills_a_cell(&field.shape))
                }
                Body::Record(_) | Body::Enum(_) => true,
            },
            Shape::Scalar(_) | Shape::Pending(_) | Shape::Result(..) | Shape::Bytes => true,
            Shape::List(_) | Shape::Set(_) | Shape::Map(..) | Shape::Bounded(..) => true,
        }
    }

    fn named(
        self,
        def: &TypeDef,
        value: Option<&Value>,
        measure: Option<&Measure>,
        row: &mut Row,
    ) -> Outcome {
        let variants = match &def.body {
            Body::Record(fields) => return self.fields(fields, value, measure, row),
            Body::Enum(variants) => variants,
        };
        let name = value.map(|value| &*variants[value.case()].item.name);
        row.push(name.map_or(Content::Absent, Content::Variant), None, false)?;
        variants.iter().enumerate().try_for_each(|(index, variant)| {
            let own = value.filter(|value| value.case() == index);
            row.inside(&variant.item.name, |row| self.fields(&variant.fields, own, None, row))
        })
    }

    pub fn fields(
        self,
        fields: &Fields,
        value: Option<&Value>,
        outer: Option<&Measure>,
        row: &mut Row,
    ) -> Outcome {
        let mut values = value.into_iter().flat_map(Value::children);
        if let Some(field) = fields.newtype() {
            return self.value(
                &field.shape,
                values.next(),
                outer.or(self.0.measure_of(field)),
                row,
            );
        }
        fields.list.iter().try_for_each(|field| self.field(field, values.next(), row))
    }

    pub fn field(self, field: &Field, value: Option<&Value>, row: &mut Row) -> Outcome {
        row.inside(&field.item.name, |row| {
            self.value(&field.shape, value, self.0.measure_of(field), row)
        })
    }
}
