//! Resolves type definitions, with their variants and fields.

use super::shape_syntax::built_in_words;
use super::{Resolver, items, limits, shape};
use crate::contract::{
    Body, Case, Facts, Field, FieldId, Fields, Flags, Formats, Item, Scalar, Shape, Style, Tag,
    TypeDef, TypeId, Variant,
};
use crate::json::{Json, Text};
use crate::model::{self, Read, Tried};
use crate::source::Span;

impl<'m> Resolver<'m, '_> {
    pub(super) fn type_def(&mut self, id: TypeId, name: &Text, def: &'m model::Type) -> TypeDef {
        let item = self.type_item(name, Some(def));
        let placeholders = self.placeholders;
        self.placeholders += usize::from(def.object.has_faulty_key());
        let has_one_body = self.has_one_body(&item, def);
        let written_flags = def.flags.as_ref().filter(|_| has_one_body);
        let flags = written_flags.map(|written| self.flags(&item, def, written));
        let mut body = match &def.variants {
            _ if !has_one_body => Body::Record(self.placeholder_fields(&item)),
            Some(written) => Body::Enum(self.variants(&item, written)),
            None => Body::Record(self.record_fields(&item, def, flags.as_ref())),
        };
        let mut fallback = None;
        if has_one_body {
            self.refuse_misplaced_keys(def);
            self.type_default(id, def, &body);
            fallback = self.fallback(&item, def, &body);
        }
        if self.placeholders > placeholders {
            self.defaults.mark_faulty_type(id);
            self.scope.faulty_types.insert(id);
        }
        let repr = self.repr(&item, def, &mut body);
        let facts = Facts::default();
        TypeDef { body, item, repr, flags, fallback, envelope: None, default: None, facts }
    }

    pub(super) fn type_item(&mut self, name: &Text, def: Option<&model::Type>) -> Item {
        if built_in_words().any(|word| word == name.value) {
            let message = format!("`{}` is a built-in shape, and cannot name a type", name.value);
            self.faults.error(name.span, message);
        }
        match def {
            Some(def) => {
                let item = self.item(name, &def.doc, &def.since);
                self.deprecated(item, &def.deprecated)
            }
            None => self.item(name, &None, &None),
        }
    }

    fn record_fields(
        &mut self,
        item: &Item,
        def: &'m model::Type,
        flags: Option<&Flags>,
    ) -> Fields {
        let Some(flags) = flags else {
            let fields = self.fields(item, &def.fields, &def.elements);
            return self.with_text(fields, &def.text);
        };
        let bits = items::unchecked(&Text { value: "0".into(), span: item.span }, &None);
        let field = self.plain_field(bits, Shape::Scalar(Scalar::Int(flags.int)), item.span);
        Fields::new(Style::Tuple, vec![field])
    }

    /// Notes the `default` of an enum, a tuple or flags, to be resolved with the other defaults.
    fn type_default(&mut self, id: TypeId, def: &'m model::Type, body: &Body) {
        let Some(default) = &def.default else { return };
        if def.elements.is_some() || def.flags.is_some() {
            self.defaults.add_tuple(id, default);
        } else if body.is_enum()
            && !matches!(default.value, Json::Null)
            && let Some(name) = Text::read(default, self.faults)
            && let Some(index) = self.variant_index(&name, body.variants())
        {
            self.defaults.add_variant(id, index, default.span);
        }
    }

    fn fallback(&mut self, item: &Item, def: &model::Type, body: &Body) -> Option<usize> {
        let name = def.fallback.as_ref().filter(|_| body.is_enum())?;
        let written = def.variants.iter().flatten().flat_map(|variant| &variant.0);
        let has_fields = |it: &&model::Variant| it.fields.is_some() || it.elements.is_some();
        if let Some(holder) = written.filter(has_fields).find_map(|it| it.name.0.as_ref()) {
            let holder = &holder.value;
            let owner = &item.name;
            let message =
                format!("variant `{holder}` has fields, so `{owner}` cannot have a `fallback`");
            let help = "a reader cannot tell how many bytes an unknown variant holds";
            self.faults.error(name.span, message).help(help);
        }
        self.variant_index(name, body.variants())
    }

    fn variant_index(&mut self, name: &Text, variants: &[Variant]) -> Option<usize> {
        let names = variants.iter().map(|variant| variant.item.name.as_str());
        let index = names.clone().position(|known| known == name.value);
        // A variant whose name is faulty may be the one that is meant.
        if index.is_none() && names.clone().all(items::is_valid_name) {
            self.faults.unknown(name.span, "variant", &name.value, names);
        }
        index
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
            let item = self.deprecated(item, &variant.deprecated);
            let name = &item.name;
            if let Some(index) = &variant.index
                && usize::from(index.value) != position
            {
                let stated = index.value;
                let message = format!(
                    "variant `{name}` has index {stated}, but its position in the list is \
                     {position}"
                );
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
            let item = self.member_item(name, object, position, doc, since);
            let mut item = self.deprecated(item, &field.deprecated);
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
                measure: self.measure(&field.units, &field.scale),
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
    pub(super) fn exceeds(&mut self, owner: &Item, noun: &str, count: usize, limit: usize) -> bool {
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
            measure: None,
            formats: Formats::default(),
            earlier: Vec::new(),
            is_superseded: false,
            refers_to: None,
        }
    }
}
