//! Resolves type definitions, with their variants and fields.

use super::shape_syntax::built_in_words;
use super::{Resolver, items, limits, shape};
use crate::contract::{
    Body, Case, Facts, Field, FieldId, Fields, Formats, Item, Shape, Style, Tag, TypeDef, TypeId,
    Variant,
};
use crate::json::Text;
use crate::model::{self, Tried};
use crate::source::Span;

impl<'m> Resolver<'m, '_> {
    pub(super) fn type_def(&mut self, id: TypeId, name: &Text, def: &'m model::Type) -> TypeDef {
        let item = self.type_item(name, Some(def));
        let placeholders = self.placeholders;
        self.placeholders += usize::from(def.object.has_faulty_key());
        let body = self.body(id, &item, def);
        let mut body = body.unwrap_or_else(|| Body::Record(self.placeholder_fields(&item)));
        if self.placeholders > placeholders {
            self.defaults.mark_faulty_type(id);
            self.scope.faulty_types.insert(id);
        }
        let repr = self.repr(&item, def, &mut body);
        TypeDef { body, item, repr, envelope: None, default: None, facts: Facts::default() }
    }

    pub(super) fn type_item(&mut self, name: &Text, def: Option<&model::Type>) -> Item {
        if built_in_words().any(|word| word == name.value) {
            let message = format!("`{}` is a built-in shape, and cannot name a type", name.value);
            self.faults.error(name.span, message);
        }
        match def {
            Some(def) => self.item(name, &def.doc, &def.since),
            None => self.item(name, &None, &None),
        }
    }

    /// Returns whether `def` has exactly one of `struct`, `tuple`, `enum`, `unit` and `alias`, and
    /// reports an error if it does not.
    pub(super) fn has_one_body(&mut self, item: &Item, def: &model::Type) -> bool {
        if let Some(unit) = def.unit.as_ref().filter(|unit| !unit.value) {
            self.faults.error(unit.span, "`unit` can only be true");
        }
        let model::Type { fields, elements, variants, unit, alias, .. } = def;
        let bodies = [
            fields.is_some(),
            elements.is_some(),
            variants.is_some(),
            unit.is_some(),
            alias.is_some(),
        ];
        let count = bodies.into_iter().filter(|is_there| *is_there).count();
        let has_one = count == 1;
        let has_faulty_body = ["struct", "tuple", "enum", "unit", "alias"]
            .iter()
            .any(|key| def.object.is_faulty(key));
        if count > 1 || (count == 0 && !has_faulty_body) {
            let keys = "`struct`, `tuple`, `enum`, `unit` and `alias`";
            self.faults.error(item.span, format!("`{}` needs exactly one of {keys}", item.name));
        }
        has_one
    }

    /// Reports any `default`, `repr` or `tag` on `def`, which must be a type other than an enum.
    pub(super) fn refuse_keys_of_an_enum(&mut self, def: &model::Type) {
        if let Some(default) = &def.default {
            let help = "put a `default` on each field instead";
            self.faults.error(default.span, "only an enum has a `default` variant").help(help);
        }
        let keys = [
            ("repr", def.repr.as_ref().map(|it| it.span)),
            ("tag", def.tag.as_ref().map(|it| it.span)),
        ];
        for (key, span) in keys.into_iter().filter_map(|(key, span)| Some((key, span?))) {
            self.faults.error(span, format!("only an enum has a `{key}`"));
        }
    }

    fn body(&mut self, id: TypeId, item: &Item, def: &'m model::Type) -> Option<Body> {
        if !self.has_one_body(item, def) {
            return None;
        }
        let Some(written) = &def.variants else {
            self.refuse_keys_of_an_enum(def);
            let fields = self.fields(item, &def.fields, &def.elements);
            return Some(Body::Record(self.with_text(fields, &def.text)));
        };
        if let Some(text) = &def.text {
            self.faults
                .error(text.span, "an enum has a `text` on each variant, and none of its own");
        }
        let variants = self.variants(item, written);
        if let Some(default) = &def.default {
            let names = variants.iter().map(|variant| variant.item.name.as_str());
            match names.clone().position(|name| name == default.value) {
                Some(index) => self.defaults.add_variant(id, index, default.span),
                None if !names.clone().all(items::is_valid_name) => {}
                None => _ = self.faults.unknown(default.span, "variant", &default.value, names),
            }
        }
        Some(Body::Enum(variants))
    }

    fn variants(&mut self, owner: &Item, written: &'m [Tried<model::Variant>]) -> Vec<Variant> {
        if self.exceeds(owner, "variants", written.len(), limits::VARIANTS) {
            return Vec::new();
        }
        let mut variants = Vec::new();
        for (position, Tried(variant)) in written.iter().enumerate() {
            // A variant whose `added_in` is unknown gets that of the variant before it.
            let added_before = variants.last().and_then(|it: &Variant| it.formats.added_in);
            let variant_at = |item, fields, added_in| Variant {
                item,
                fields,
                formats: Formats { added_in, removed_in: None },
                value: position as i128,
                tag: Tag::index(position),
                case: Case::at(position),
            };
            let Some(variant) = variant else {
                self.placeholders += 1;
                let item = items::unnamed(position, owner.span);
                variants.push(variant_at(item, Fields::new(Style::Unit, Vec::new()), added_before));
                continue;
            };
            let model::Variant { name, doc, since, object, .. } = variant;
            let item = self.member_item(name, object, position, doc, since);
            let name = &item.name;
            if let Some(index) = &variant.index.0
                && usize::from(index.value) != position
            {
                let stated = index.value;
                let message = format!("variant `{name}` has index {stated}, but is at {position}");
                let help = "indexes count up from 0 with no gap; add new variants at the end";
                self.faults.error(index.span, message).help(help);
            }
            if variant.fields.is_some() && variant.elements.is_some() {
                let message = format!("variant `{name}` has both a `struct` and a `tuple`");
                self.faults.error(item.span, message);
            }
            let fields = if object.is_faulty("struct") || object.is_faulty("tuple") {
                self.placeholder_fields(&item)
            } else {
                self.fields(&item, &variant.fields, &variant.elements)
            };
            let fields = self.with_text(fields, &variant.text);
            let added_in =
                if object.is_faulty("added_in") { added_before } else { variant.added_in };
            variants.push(variant_at(item, fields, added_in));
        }
        self.refuse_repeats("variant", variants.iter().map(|variant| &variant.item));
        variants
    }

    fn fields(
        &mut self,
        owner: &Item,
        named: &'m Option<Vec<Tried<model::Field>>>,
        unnamed: &Option<Vec<Tried<Text>>>,
    ) -> Fields {
        match (named, unnamed) {
            (Some(fields), _) => self.named_fields(owner, fields),
            (None, Some(shapes)) if self.exceeds(owner, "fields", shapes.len(), limits::FIELDS) => {
                self.placeholder_fields(owner)
            }
            (None, Some(shapes)) => {
                let list = shapes.iter().enumerate().map(|(index, shape)| {
                    let value = index.to_string();
                    let span = shape.0.as_ref().map_or(owner.span, |shape| shape.span);
                    self.field(items::unchecked(&Text { value, span }, &None), shape)
                });
                Fields::new(Style::Tuple, list.collect())
            }
            (None, None) => Fields::new(Style::Unit, Vec::new()),
        }
    }

    pub(super) fn named_fields(
        &mut self,
        owner: &Item,
        written: &'m [Tried<model::Field>],
    ) -> Fields {
        if self.exceeds(owner, "fields", written.len(), limits::FIELDS) {
            return self.placeholder_fields(owner);
        }
        let mut list = Vec::new();
        for (position, Tried(field)) in written.iter().enumerate() {
            let Some(field) = field else {
                list.push(self.field(items::unnamed(position, owner.span), &Tried(None)));
                continue;
            };
            let model::Field { name, doc, since, object, .. } = field;
            let mut item = self.member_item(name, object, position, doc, since);
            // Fields may share a name if their marks keep them apart, which faulty marks may do.
            let has_same_name = |other: &&model::Field| {
                other.name.0.as_ref().is_some_and(|other| other.value == item.name)
            };
            if (object.is_faulty("added_in") || object.is_faulty("removed_in"))
                && written.iter().flat_map(|it| &it.0).filter(has_same_name).count() > 1
            {
                item = items::unnamed(position, item.span);
            }
            let plain = self.field(item, &field.shape);
            if let Some(default) = &field.default {
                self.defaults.add_field(plain.id, default);
            }
            if object.has_faulty_key() {
                self.defaults.excuse_missing_default(plain.id);
            }
            list.push(Field {
                is_assumed: field.assumed == Some(true),
                optional: field.optional.unwrap_or(false),
                formats: Formats { added_in: field.added_in, removed_in: field.removed_in },
                ..plain
            });
        }
        // A field without its name may be another's earlier shape, and have lent it a default.
        if list.iter().any(|field| !items::is_valid_name(&field.item.name)) {
            let marked = list.iter().filter(|field| field.formats.is_marked());
            marked.for_each(|field| self.defaults.excuse_missing_default(field.id));
        }
        Fields::new(Style::Struct, self.join_revisions(list))
    }

    fn field(&mut self, item: Item, Tried(text): &Tried<Text>) -> Field {
        let shape = text.as_ref().and_then(|text| shape::resolve(text, &self.scope, self.faults));
        let is_faulty = shape.is_none();
        let span = text.as_ref().map_or(item.span, |text| text.span);
        let field = self.plain_field(item, shape.unwrap_or(Shape::BYTE.clone()), span);
        if is_faulty {
            self.placeholders += 1;
            self.defaults.mark_faulty_field(field.id);
        }
        field
    }

    /// Returns a single `u8` field to use in place of fields that have an error. No later check
    /// objects to it.
    fn placeholder_fields(&mut self, owner: &Item) -> Fields {
        self.placeholders += 1;
        let only = self.plain_field(items::unnamed(0, owner.span), Shape::BYTE.clone(), owner.span);
        Fields::new(Style::Tuple, vec![only])
    }

    /// Returns whether `count` is over `limit`, and reports an error if it is.
    fn exceeds(&mut self, owner: &Item, noun: &str, count: usize, limit: usize) -> bool {
        if count > limit {
            let message = format!("`{}` has {count} {noun}; the limit is {limit}", owner.name);
            self.faults.error(owner.span, message);
        }
        count > limit
    }

    fn plain_field(&mut self, item: Item, shape: Shape, shape_span: Span) -> Field {
        self.fields += 1;
        Field {
            id: FieldId(self.fields),
            item,
            shape,
            shape_span,
            optional: false,
            default: None,
            is_assumed: false,
            formats: Formats::default(),
            earlier: Vec::new(),
            is_superseded: false,
            refers_to: None,
        }
    }
}
