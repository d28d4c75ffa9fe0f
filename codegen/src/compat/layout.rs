//! Listing the members inside a member, for one of the two contracts.
//!
//! All the formats of an envelope are listed at once. Each member says which formats have it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::iter::successors;
use std::rc::Rc;

use itertools::Itertools;

use super::api_change::ItemKind;
use super::label::Label;
use super::meaning::in_revision;
use super::member::{Distance, Fill, Member, Name};
use super::quantity::Quantity;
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
        let id = match shape.form() {
            Form::Product(row) => {
                return row.total(|it| Some(self.width(it, formats))).unwrap_or(0);
            }
            Form::Named(id) if !self.contract[id].body.is_enum() => id,
            Form::Named(_) | Form::Leaf(_) | Form::Sum(_) | Form::Repetition(..) => return 1,
        };
        let formats = if self.contract[id].facts.has_marks { formats } else { Envelope::ALL };
        if let Some(width) = self.record_widths.borrow().get(&(id, formats)) {
            return *width;
        }
        let of_field = |it: &Field| Some(self.width(&it.shape, formats.having(it.formats)?));
        let width = self.contract[id].body.revisions().filter_map(of_field).sum();
        self.record_widths.borrow_mut().insert((id, formats), width);
        width
    }

    /// The member that is a whole message.
    pub fn root(&self, shape: &'c Shape, label: Label, formats: Envelope) -> Member<'c> {
        self.with_own_names(Member {
            shape,
            quantity: Quantity::unstated(&label).of_part(self.contract, shape, &label),
            flags: None,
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

    /// An unnamed member of `shape` inside `holder`. `suffix` tells it from the others there.
    pub fn part(
        &self,
        holder: &Member<'c>,
        shape: &'c Shape,
        suffix: &str,
        route: Route<'c>,
    ) -> Member<'c> {
        let label = holder.label.inside(suffix);
        let quantity = holder.quantity.of_part(self.contract, shape, &label);
        self.with_own_names(Member { shape, label, quantity, route, field: None, ..holder.clone() })
    }

    /// The members of a struct, tuple or array.
    pub fn open(&self, holder: &Member<'c>) -> Vec<Member<'c>> {
        if let Some(id) = holder.shape.type_id() {
            let def = &self.contract[id];
            let label =
                Label { exact_path: holder.label.exact_path.clone(), ..Label::of(&def.item) };
            return self.fields(&Member { label, ..holder.clone() }, Some(id), def.body.group(0));
        }
        let Form::Product(row) = holder.shape.form() else { return Vec::new() };
        let shapes: Rc<[_]> = row.spread().into();
        let members = shapes.iter().enumerate().map(|(at, shape)| {
            let suffix = if row.times == 1 { &format!(".{at}") } else { "[]" };
            let mut member = self.part(holder, shape, suffix, holder.route.among(&shapes, at));
            narrow_fills(&mut member, at, |part| Some(part.clone()));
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
        let owner = owner.map(|id| &self.contract[id]);
        let is_a_level = owner.is_some_and(|def| def.facts.recursive);
        let flags = owner.filter(|def| def.flags.is_some());
        let members = fields.revisions_in_wire_order().into_iter().filter_map(|(at, revision)| {
            let field = &fields.list[at];
            // The integer of flags is no field in the contract's text.
            let label = match flags {
                Some(_) => holder.label.clone(),
                None => holder.label.member(ItemKind::Field, &revision.item),
            };
            let mut member = Member {
                shape: &revision.shape,
                formats: holder.formats.having(revision.formats)?,
                quantity: holder.quantity.of_field(self.contract, owner, field, &label),
                flags,
                label,
                field: (fields.style == Style::Struct).then_some(revision),
                route: holder.route.to_field(fields, revision.id),
                levels: holder.levels + usize::from(is_a_level),
                ..holder.clone()
            };
            let name = member.field.map(|field| Name::Member(ItemKind::Field, &field.item));
            member.names.extend(name.map(|name| name.used_at(&member.label)));

            let narrow = |value: &Value| in_revision(self.contract, revision, field, value);
            narrow_fills(&mut member, at, narrow);
            let marks = field.revisions().flat_map(|it| it.formats.marks());
            let starts = marks.filter(|it| holder.formats.has(*it)).chain([holder.formats.oldest]);
            for first_format in starts.filter(|it| !revision.formats.has(*it)).unique() {
                let is_carried = field.revisions().any(|it| it.formats.has(first_format));
                let default =
                    self.contract.default_of_field(field).filter(|_| !is_carried).map(Rc::new);
                let value = default.as_deref().and_then(narrow);
                member.fills.push(Fill {
                    first_format,
                    field,
                    label: member.label.clone(),
                    default,
                    value,
                });
            }
            Some(self.with_own_names(member))
        });
        self.side_by_side(holder, members.collect())
    }

    /// Sets the member's width, and adds the names of its aliases, and of its type or array length.
    fn with_own_names(&self, mut member: Member<'c>) -> Member<'c> {
        let contract = self.contract;
        let aliases = successors(member.shape.aliased(), |(_, shape)| shape.aliased());
        let aliases = aliases.map(|(id, _)| Name::Type(&contract[id].item, None));
        let own = match ShapeKind::of(contract, member.shape) {
            ShapeKind::Array { length } => Some(Name::Length(length)),
            _ => member.shape.type_id().map(|id| Name::Type(&contract[id].item, Some(id))),
        };
        member.names.extend(aliases.chain(own).map(|name| name.used_at(&member.label)));
        member.width = self.width(member.shape, member.formats);
        member
    }

    /// Updates what each of `members` knows of its siblings in `holder`.
    fn side_by_side(&self, holder: &Member<'c>, mut members: Vec<Member<'c>>) -> Vec<Member<'c>> {
        let mut distance = holder.distance;
        distance.is_beside_no_value |= members.iter().any(|it| !self.contract.has_values(it.shape));
        let mut before = 0;
        let mut after: usize = members.iter().map(|member| member.width).sum();
        for member in &mut members {
            after -= member.width;
            for inherited in &mut member.names[..holder.names.len()] {
                inherited.before += before;
                inherited.after += after;
            }
            before += member.width;
            member.distance = Distance { offset: distance.offset.saturating_add(1), ..distance };
            let bytes = self.contract.min_wire_len(member.shape).unwrap_or(0);
            distance.offset = distance.offset.saturating_add(bytes);
        }
        members
    }
}

/// Replaces each fill that `member` has from its holder with `convert` of its part at `position`.
fn narrow_fills(
    member: &mut Member<'_>,
    position: usize,
    convert: impl Fn(&Value) -> Option<Value>,
) {
    for fill in &mut member.fills {
        // An array of equal entries stores just one.
        let parts = fill.value.as_ref().map(Value::items);
        fill.value = parts.and_then(|parts| convert(parts.get(position).or(parts.first())?));
    }
}
