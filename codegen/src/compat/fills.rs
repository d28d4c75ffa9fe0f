//! Comparing the defaults that a reader fills in for the fields that a message's format lacks.
//!
//! Those are part of what the message means, though none of its bytes.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::comparison::Comparison;
use super::meaning::{self, ByFormats, Meaning};
use super::members::Label;
use super::pair::{Pair, Side};
use super::rule::Rule;
use super::setting::{Routes, Setting};
use super::witness::{Evidence, Target};
use crate::contract::{Body, Checked, Envelope, Field, Fields, Form, Shape, Value};
use crate::value::AsJson;

/// What starts a row. All the records inside it are searched with it, since they may be regrouped.
#[derive(Clone, Copy)]
pub enum Holder<'c, 'a> {
    Shape(&'c Shape),
    Variant(&'a str, &'c Fields),
}

/// A field that the format lacks.
struct Fill<'c> {
    field: &'c Field,
    label: Label,
    /// There is none if the format has the field in another shape.
    default: Option<Value>,
}

impl<'c> Comparison<'c> {
    pub fn compare_fills(&mut self, holders: Pair<Holder<'c, '_>>, routes: &Routes<'c>) {
        let (Setting { format, shared: Some(shared), .. }, contracts) =
            (self.setting(), self.contracts)
        else {
            return;
        };
        let searches =
            Pair::from_fn(|side| Search::run(contracts[side], holders[side], format, shared));
        let all_formats: BTreeSet<_> =
            searches.old.filled.keys().chain(searches.new.filled.keys()).collect();
        let target = Target {
            routes: routes.clone(),
            shapes: holders.map(|holder| match holder {
                Holder::Shape(shape) => vec![shape],
                Holder::Variant(_, fields) => fields.shapes(format).collect(),
            }),
        };
        for formats in all_formats {
            let values = searches
                .as_ref()
                .map(|search| search.filled.get(formats).map_or(&[][..], Vec::as_slice));
            if values.old.len() == values.new.len() {
                let changed = values.zip().filter(|values| values.old.0 != values.new.0);
                let mut changed: Vec<_> =
                    changed.map(|values| values.map(|(_, fill)| &**fill)).collect();
                changed.dedup_by_key(|fills| fills.new.field.id);
                for fills in changed {
                    let change = match fills.map(|fill| fill.default.is_some()) {
                        Pair { old: true, new: false } => {
                            "now carries another field's value into it"
                        }
                        Pair { old: false, new: true } => "no longer carries a value into it",
                        _ => "now reads as another default",
                    };
                    let message = format!("format {format} lacks it, and {change}");
                    let shown = Pair::from_fn(|side| fills[side].show(contracts[side]));
                    let finding = fills.new.label.finding(Rule::FillChanged, message);
                    self.report(finding, Evidence::Defaults(target.clone(), shown));
                }
            } else if searches.old.carried != searches.new.carried {
                self.report_unpaired(values, &target);
            }
        }
    }

    /// One side fills in a field that the other does not, and the bytes belong to other formats too.
    /// So one field has become two, or two one.
    fn report_unpaired(&mut self, values: Pair<&[(Meaning, Rc<Fill<'c>>)]>, target: &Target<'c>) {
        let side = if values.old.len() > values.new.len() { Side::Old } else { Side::New };
        let opposite: BTreeSet<_> =
            values[side.other()].iter().map(|(_, it)| &it.field.item.name).collect();
        let fills = values[side].iter().map(|(_, fill)| fill);
        let Some(fill) = fills.rev().max_by_key(|fill| !opposite.contains(&fill.field.item.name))
        else {
            return;
        };
        let mut shown = Pair::from_fn(|_| format!("fills in no `{}`", fill.field.item.name));
        shown[side] = fill.show(self.contracts[side]);
        // The span of an old field is in the old file.
        let span = if side == Side::New {
            fill.label.span
        } else {
            self.places.graph[self.here].label.span
        };
        let message =
            "released formats divide their bytes between it and another field in a new way";
        let finding = Label { span, ..fill.label.clone() }.finding(Rule::FieldSplit, message);
        self.report(finding, Evidence::Defaults(target.clone(), shown));
    }
}

impl Fill<'_> {
    fn show(&self, contract: &Checked) -> String {
        let Field { item, shape, .. } = self.field;
        match &self.default {
            Some(value) => format!("reads {} = {}", item.name, AsJson { contract, shape, value }),
            None => format!("reads {} from the field of that name", item.name),
        }
    }
}

struct Search<'c> {
    contract: &'c Checked,
    format: u16,
    filled: ByFormats<(Meaning, Rc<Fill<'c>>)>,
    /// How many of the fewest bytes of this format are in each run of formats.
    carried: BTreeMap<Envelope, usize>,
}

impl<'c> Search<'c> {
    fn run(contract: &'c Checked, holder: Holder<'c, '_>, format: u16, shared: Envelope) -> Self {
        let mut search =
            Self { contract, format, filled: BTreeMap::new(), carried: BTreeMap::new() };
        match holder {
            Holder::Shape(shape) => search.shape(shape, shared),
            Holder::Variant(path, fields) => search.fields(path, fields, shared),
        }
        search
    }

    /// `formats` are those that carry `shape`.
    fn shape(&mut self, shape: &'c Shape, formats: Envelope) {
        let (contract, has_marks) = (self.contract, self.contract.has_marks(shape));
        match shape.form() {
            Form::Product(row) if has_marks => {
                row.spread().into_iter().for_each(|part| self.shape(part, formats))
            }
            Form::Named(id) if has_marks && let Body::Record(fields) = &contract[id].body => {
                self.fields(&contract[id].item.name, fields, formats);
            }
            _ => {
                let bytes = contract.min_wire_len(shape).filter(|bytes| *bytes > 0);
                bytes
                    .into_iter()
                    .for_each(|bytes| *self.carried.entry(formats).or_default() += bytes);
            }
        }
    }

    fn fields(&mut self, owner: &str, fields: &'c Fields, formats: Envelope) {
        for (at, revision) in fields.revisions_in_wire_order() {
            let Some(formats) = formats.having(revision.formats) else { continue };
            if revision.formats.has(self.format) {
                self.shape(&revision.shape, formats);
                continue;
            }
            let (field, default) = self.read_in_place_of(revision, &fields.list[at]);
            // A carried value is put beside the default that a field of its own would have.
            let like = default.clone().or_else(|| self.contract.default_of_field(field));
            let meanings = match like {
                Some(value) => meaning::of(self.contract, &field.shape, &value, formats),
                None => [(formats, vec![Meaning::ChannelMessage])].into(),
            };
            let fill = Rc::new(Fill { field, label: Label::of_field(owner, revision), default });
            let mean =
                |meaning| if fill.default.is_some() { meaning } else { Meaning::ChannelMessage };
            for (formats, meanings) in meanings {
                let meanings = meanings.into_iter().map(|meaning| (mean(meaning), fill.clone()));
                self.filled.entry(formats).or_default().extend(meanings);
            }
        }
    }

    /// The default that stands for `revision`, which the format lacks, and the revision whose shape it has.
    fn read_in_place_of(
        &self,
        revision: &'c Field,
        latest: &'c Field,
    ) -> (&'c Field, Option<Value>) {
        let is_carried = latest.revisions().any(|it| it.formats.has(self.format));
        match self.contract.default_of_field(latest).filter(|_| !is_carried) {
            Some(default) => {
                let (field, default) =
                    meaning::in_revision(self.contract, revision, latest, &default);
                (field, Some(default.into_owned()))
            }
            None => (revision, None),
        }
    }
}
