//! Listing the members inside a member, for one of the two contracts.
//!
//! All the formats of an envelope are listed at once. Each member says which formats have it.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::finding::Label;
use super::meaning;
use super::member::{AbsentField, Distance, Fill, Member, Name, Obstacle, PathName};
use super::shape_kind::ShapeKind;
use crate::contract::{Checked, Envelope, Field, Fields, Form, Shape, Style, TypeId, Value};
use crate::value::Route;

pub struct Layout<'c> {
    contract: &'c Checked,
    record_widths: RefCell<HashMap<(TypeId, Envelope), usize>>,
}

impl<'c> Layout<'c> {
    pub fn new(contract: &'c Checked) -> Self {
        Self { contract, record_widths: RefCell::default() }
    }

    /// Computes [`Member::width`], counting each field that any of `formats` has.
    pub fn width(&self, shape: &Shape, formats: Envelope) -> usize {
        match shape.form() {
            Form::Product(row) => row.total(|part| Some(self.width(part, formats))).unwrap_or(0),
            Form::Named(id) if !self.contract[id].body.is_enum() => {
                let formats =
                    if self.contract[id].facts.has_marks { formats } else { Envelope::ALL };
                if let Some(width) = self.record_widths.borrow().get(&(id, formats)) {
                    return *width;
                }
                let of_field =
                    |it: &Field| Some(self.width(&it.shape, formats.having(it.formats)?));
                let widths = self.contract[id].body.revisions().filter_map(of_field);
                let width = widths.fold(0, usize::saturating_add);
                self.record_widths.borrow_mut().insert((id, formats), width);
                width
            }
            Form::Named(_) | Form::Leaf(_) | Form::Sum(_) | Form::Repetition(..) => 1,
        }
    }

    /// The member that is a whole message.
    pub fn root(&self, shape: &'c Shape, label: Label, formats: Envelope) -> Member<'c> {
        self.with_own_names(Member {
            shape,
            label,
            field: None,
            names: Vec::new(),
            width: 0,
            formats,
            fills: Vec::new(),
            levels: 0,
            route: Route::default(),
            distance: Distance::default(),
        })
    }

    /// A member of `shape` inside `holder`. `suffix` tells it from the others there.
    pub fn part(
        &self,
        holder: &Member<'c>,
        shape: &'c Shape,
        suffix: &str,
        route: Route<'c>,
    ) -> Member<'c> {
        let label = holder.label.inside(suffix);
        self.with_own_names(Member { shape, label, route, field: None, ..holder.clone() })
    }

    /// The members of a struct, tuple or array.
    pub fn open(&self, holder: &Member<'c>) -> Vec<Member<'c>> {
        let row = match holder.shape.form() {
            Form::Product(row) => row,
            Form::Named(id) => {
                let label = Label {
                    exact_path: holder.label.exact_path.clone(),
                    ..Label::of(&self.contract[id].item)
                };
                return self.fields(
                    &Member { label, ..holder.clone() },
                    Some(id),
                    self.contract[id].body.group(0),
                );
            }
            Form::Leaf(_) | Form::Sum(_) | Form::Repetition(..) => return Vec::new(),
        };
        let is_tuple = ShapeKind::of(self.contract, holder.shape) == ShapeKind::Tuple;
        let shapes: Rc<[_]> = row.spread().into();
        let members = shapes.iter().enumerate().map(|(position, shape)| {
            let suffix = if is_tuple { format!(".{position}") } else { "[]".into() };
            let mut member =
                self.part(holder, shape, &suffix, holder.route.among(&shapes, position));
            for fill in &mut member.fills {
                fill.value = fill.value.take().map(|whole| part_of(&whole, position).clone());
            }
            member
        });
        self.side_by_side(holder, members.collect())
    }

    /// The members for the `fields` of a struct, tuple type, variant or packed record. `owner` is
    /// the type that has them.
    pub fn fields(
        &self,
        holder: &Member<'c>,
        owner: Option<TypeId>,
        fields: &'c Fields,
    ) -> Vec<Member<'c>> {
        let level = owner.is_some_and(|id| self.contract[id].facts.recursive);
        let members =
            fields.revisions_in_wire_order().into_iter().filter_map(|(position, revision)| {
                let Field { item, shape, id, .. } = revision;
                let latest = &fields.list[position];
                let mut member = Member {
                    shape,
                    formats: holder.formats.having(revision.formats)?,
                    label: holder.label.member(".", &item.name, item.span),
                    field: (fields.style == Style::Struct).then_some(revision),
                    route: holder.route.to_field(fields, *id),
                    levels: holder.levels + usize::from(level),
                    ..holder.clone()
                };
                if member.field.is_some() {
                    let name = Name::Member(item, owner);
                    member.names.push(PathName {
                        name,
                        label: member.label.clone(),
                        neighbours: [0; 2],
                    });
                }
                for fill in &mut member.fills {
                    let part = fill.value.as_ref().map(|whole| part_of(whole, position));
                    fill.value = part.and_then(|part| {
                        meaning::in_revision(self.contract, revision, latest, part)
                    });
                }
                if member.formats != holder.formats {
                    member.fills.extend(self.fills(
                        &member.label,
                        revision,
                        latest,
                        holder.formats,
                    ));
                }
                Some(self.with_own_names(member))
            });
        self.side_by_side(holder, members.collect())
    }

    /// What a reader fills in for `revision` of the field `latest`, in the `formats` that lack it.
    fn fills(
        &self,
        label: &Label,
        revision: &'c Field,
        latest: &'c Field,
        formats: Envelope,
    ) -> Vec<Fill<'c>> {
        let marks = latest.revisions().flat_map(|it| it.formats.marks());
        let starts: BTreeSet<_> =
            marks.filter(|it| formats.has(*it)).chain([formats.oldest]).collect();
        let fills =
            starts.into_iter().filter(|it| !revision.formats.has(*it)).map(|first_format| {
                let is_carried = latest.revisions().any(|it| it.formats.has(first_format));
                let default = self.contract.default_of_field(latest).filter(|_| !is_carried);
                let value = default
                    .as_ref()
                    .and_then(|it| meaning::in_revision(self.contract, revision, latest, it));
                Fill {
                    first_format,
                    value,
                    field: Rc::new(AbsentField { label: label.clone(), latest, default }),
                }
            });
        fills.collect()
    }

    /// Sets the member's width, and adds the names of its aliases, and of its type or array length.
    fn with_own_names(&self, mut member: Member<'c>) -> Member<'c> {
        let aliases = std::iter::successors(member.shape.aliased(), |(_, shape)| shape.aliased());
        let aliases = aliases.map(|(id, _)| Name::Alias(&self.contract[id].item));
        let own = match ShapeKind::of(self.contract, member.shape) {
            ShapeKind::Record(id) | ShapeKind::Enum(id) => {
                Some(Name::Type(&self.contract[id].item, id))
            }
            ShapeKind::Array { length } => Some(Name::Length(length)),
            _ => None,
        };
        let label = &member.label;
        member.names.extend(aliases.chain(own).map(|name| PathName {
            name,
            label: label.clone(),
            neighbours: [0; 2],
        }));
        member.width = self.width(member.shape, member.formats);
        member
    }

    /// Updates what each of `members` knows of its siblings in `holder`.
    fn side_by_side(&self, holder: &Member<'c>, mut members: Vec<Member<'c>>) -> Vec<Member<'c>> {
        let mut distance = holder.distance;
        if !members.iter().all(|member| self.contract.has_values(member.shape)) {
            distance.obstacle = Obstacle::NoValue;
        }
        let mut before = 0;
        let mut after: usize = members.iter().map(|member| member.width).sum();
        for member in &mut members {
            after -= member.width;
            for inherited in &mut member.names[..holder.names.len()] {
                inherited.neighbours[0] += before;
                inherited.neighbours[1] += after;
            }
            before += member.width;
            member.distance = Distance { offset: distance.offset.saturating_add(1), ..distance };
            let bytes = self.contract.min_wire_len(member.shape).unwrap_or(0);
            distance.offset = distance.offset.saturating_add(bytes);
        }
        members
    }
}

/// The value at `position` of a struct, tuple or array. An array of equal entries stores just one.
fn part_of(whole: &Value, position: usize) -> &Value {
    &whole.items()[position % whole.items().len()]
}
