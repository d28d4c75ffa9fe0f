//! Comparing the defaults that a reader fills in for the fields that a message's format lacks.
//!
//! Those are part of what the message means, though none of its bytes.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::comparison::Comparison;
use super::members::Label;
use super::pair::Pair;
use super::rule::Rule;
use super::setting::Routes;
use super::witness::{Evidence, Target};
use crate::contract::{Body, Checked, Envelope, Field, Fields, Form, Shape, Value};
use crate::value::AsJson;

/// What starts a row. All the records inside it are searched with it, since they may be regrouped.
#[derive(Clone, Copy)]
pub enum Holder<'c, 'a> {
    Shape(&'c Shape),
    Variant(&'a str, &'c Fields),
}

/// Values without their names and grouping, in wire order, by the formats that carry them.
type ByFormats<T> = BTreeMap<Envelope, Vec<T>>;

#[derive(PartialEq, Eq)]
enum Meaning {
    Leaf(Value),
    /// A case or a count, and what follows it.
    Tagged(usize, ByFormats<Meaning>),
}

/// A field that the format lacks.
struct Fill<'c> {
    field: &'c Field,
    label: Label,
    default: Value,
}

impl<'c> Comparison<'c> {
    pub fn compare_fills(&mut self, holders: Pair<Holder<'c, '_>>, routes: &Routes<'c>) {
        let (setting, contracts) = (self.setting(), self.contracts);
        let Some(shared) = setting.shared else { return };
        let Pair { old, mut new } = Pair::from_fn(|side| {
            let mut search = Search {
                contract: contracts[side],
                format: setting.format,
                found: BTreeMap::new(),
            };
            match holders[side] {
                Holder::Shape(shape) => search.shape(shape, shared),
                Holder::Variant(path, fields) => search.fields(path, fields, shared),
            }
            search.found
        });
        for (formats, old) in old {
            // Values that do not pair up differ on the wire too, in the formats that carry them.
            let Some(new) = new.remove(&formats).filter(|new| new.len() == old.len()) else {
                continue;
            };
            let changed = Pair { old, new }.zip().filter(|values| values.old.0 != values.new.0);
            let mut changed: Vec<_> = changed.map(|values| values.map(|(_, fill)| fill)).collect();
            changed.dedup_by_key(|fills| fills.new.field.id);
            for fills in changed {
                let defaults = Pair::from_fn(|side| {
                    let Fill { field, default, .. } = &*fills[side];
                    let json =
                        AsJson { contract: contracts[side], shape: &field.shape, value: default };
                    (field.item.name.clone(), json.to_string())
                });
                let shapes = holders.map(|holder| match holder {
                    Holder::Shape(shape) => vec![shape],
                    Holder::Variant(_, fields) => fields.shapes(setting.format).collect(),
                });
                let message =
                    format!("format {} lacks it, and now reads as another default", setting.format);
                let evidence =
                    Evidence::Defaults(Target { routes: routes.clone(), shapes }, defaults);
                self.report(fills.new.label.finding(Rule::FillChanged, message), evidence);
            }
        }
    }
}

struct Search<'c> {
    contract: &'c Checked,
    format: u16,
    found: ByFormats<(Meaning, Rc<Fill<'c>>)>,
}

impl<'c> Search<'c> {
    /// `formats` are those that carry `shape`.
    fn shape(&mut self, shape: &'c Shape, formats: Envelope) {
        let contract = self.contract;
        match shape.form() {
            _ if !contract.has_marks(shape) => {}
            Form::Product(row) => {
                row.spread().into_iter().for_each(|part| self.shape(part, formats))
            }
            Form::Named(id) if let Body::Record(fields) = &contract[id].body => {
                self.fields(&contract[id].item.name, fields, formats);
            }
            Form::Named(_) | Form::Leaf(_) | Form::Sum(_) | Form::Repetition(_) => {}
        }
    }

    fn fields(&mut self, owner: &str, fields: &'c Fields, formats: Envelope) {
        for field in &fields.list {
            let Some(formats) = formats.having(field.formats) else { continue };
            if field.formats.has(self.format) {
                self.shape(&field.shape, formats);
            } else if let Some(default) = self.contract.default_of_field(field) {
                let mut meanings = BTreeMap::new();
                add_meanings(self.contract, &field.shape, &default, formats, &mut meanings);
                let fill = Rc::new(Fill { field, label: Label::of_field(owner, field), default });
                for (formats, meanings) in meanings {
                    let meanings = meanings.into_iter().map(|meaning| (meaning, fill.clone()));
                    self.found.entry(formats).or_default().extend(meanings);
                }
            }
        }
    }
}

fn add_meanings(
    contract: &Checked,
    shape: &Shape,
    value: &Value,
    formats: Envelope,
    out: &mut ByFormats<Meaning>,
) {
    let add_parts = |out: &mut ByFormats<Meaning>| {
        let fields =
            shape.type_id().map_or(&[][..], |id| &contract[id].body.group_of(value).1.list);
        for (at, (shape, part)) in contract.children_of(shape, value).enumerate() {
            let marks = fields.get(at).map(|field| field.formats).unwrap_or_default();
            formats
                .having(marks)
                .into_iter()
                .for_each(|formats| add_meanings(contract, shape, part, formats, out));
        }
    };
    let mut parts = BTreeMap::new();
    let meaning = match (shape.form(), value) {
        (Form::Product(_), _) => return add_parts(out),
        (Form::Named(id), _) if !contract[id].body.is_enum() => return add_parts(out),
        (Form::Leaf(_), _) => Meaning::Leaf(value.clone()),
        // The other side may wrap each byte.
        (Form::Repetition(_), Value::Bytes(bytes)) => {
            for byte in bytes {
                add_meanings(
                    contract,
                    Shape::BYTE,
                    &Value::Unsigned((*byte).into()),
                    formats,
                    &mut parts,
                );
            }
            Meaning::Tagged(bytes.len(), parts)
        }
        (Form::Repetition(_), _) => {
            add_parts(&mut parts);
            Meaning::Tagged(value.children().count(), parts)
        }
        (Form::Named(_) | Form::Sum(_), _) => {
            add_parts(&mut parts);
            Meaning::Tagged(value.case(), parts)
        }
    };
    out.entry(formats).or_default().push(meaning);
}
