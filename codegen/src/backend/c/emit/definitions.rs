//! Defining the types of the header, each after the types that it needs.

use std::collections::{HashSet, VecDeque};

use super::comments::{described, documented};
use super::context::Context;
use super::enums;
use super::places::part_names;
use super::syntax::{block, define};
use crate::backend::c::c_type::CType;
use crate::backend::c::memory::{Declaration, Member};
use crate::backend::c::names;
use crate::backend::markdown;
use crate::codec_plan::TypePlan;
use crate::contract::{AliasId, Field, Fields, Item, PendingId, TypeId, Variant};

/// Returns the definitions of every type, alias and pending part, and of the types of the payloads.
pub fn emit(context: &Context<'_>) -> Vec<String> {
    let contract = context.contract;
    let mut all = Definitions {
        context,
        items: Vec::new(),
        defined: HashSet::new(),
        defined_aliases: HashSet::new(),
        declared: HashSet::new(),
        postponed: VecDeque::new(),
    };
    let pending = (0..contract.pending.len()).map(|id| CType::Pending(PendingId(id)));
    let named = contract.groups.iter().flatten().map(|id| CType::Named(*id));
    let payloads = (0..contract.payloads.len()).map(|it| context.memory.type_of_payload(it));
    for c_type in pending.chain(named).chain(payloads) {
        all.define(&c_type);
        all.define_postponed();
    }
    (0..contract.aliases.len()).for_each(|id| all.define_alias(AliasId(id)));
    all.define_postponed();
    all.items
}

struct Definitions<'a, 'c> {
    context: &'a Context<'c>,
    items: Vec<String>,
    defined: HashSet<CType>,
    defined_aliases: HashSet<AliasId>,
    /// The structs that have a `typedef` ahead of their definition, since a pointer needed one.
    declared: HashSet<CType>,
    /// The structs that are declared, and may still need their definition.
    postponed: VecDeque<CType>,
}

impl Definitions<'_, '_> {
    fn define_postponed(&mut self) {
        while let Some(c_type) = self.postponed.pop_front() {
            self.define(&c_type);
        }
    }

    /// Defines `c_type` and all that lies inside it, unless that is done already.
    fn define(&mut self, c_type: &CType) {
        if self.defined.contains(c_type) {
            return;
        }
        match c_type {
            CType::Pointer(id) => self.make_known(&CType::Named(*id)),
            CType::List(entry, None) => self.make_known(entry),
            _ => c_type.parts().iter().for_each(|part| self.define(part)),
        }
        match c_type {
            CType::Named(id) => self.define_named(*id),
            CType::Pending(id) => self.define_pending(*id),
            CType::Record(position) => {
                let payload = &self.context.contract.payloads[*position];
                let members = payload.record().map(|it| self.members(it, None)).unwrap_or_default();
                let doc = format!("One record of the payload `{}`.", payload.item.name);
                self.items.push(described(&doc, &self.typedef_struct(c_type, &members, "")));
            }
            _ if c_type.is_generated_struct() => {
                self.items.push(self.typedef_struct(c_type, &self.members_of_shape(c_type), ""));
            }
            _ => {}
        }
        self.defined.insert(c_type.clone());
    }

    /// Makes it possible to point to `c_type`. A struct that holds a recursive type may be what is
    /// being defined, so it only gets a `typedef` for now.
    fn make_known(&mut self, c_type: &CType) {
        let contract = self.context.contract;
        let is_recursive =
            |part: &&CType| matches!(part, CType::Named(id) if contract[*id].facts.recursive);
        if !c_type.all_parts().iter().any(is_recursive) {
            self.define(c_type);
        } else if !self.defined.contains(c_type) && self.declared.insert(c_type.clone()) {
            let name = self.context.type_name(c_type);
            let attribute = match c_type {
                CType::Named(id) => self.context.deprecation(&contract[*id].item),
                _ => String::new(),
            };
            self.items.push(format!("typedef struct {name} {name}{attribute};"));
            self.postponed.push_back(c_type.clone());
        }
    }

    fn typedef_struct(&self, c_type: &CType, members: &[String], attribute: &str) -> String {
        let name = self.context.type_name(c_type);
        // C has no empty struct.
        let placeholder = [self.context.declare(&CType::Unit, "unused;")];
        let body = block(
            &format!("struct {name}"),
            if members.is_empty() { &placeholder } else { members },
        );
        if self.declared.contains(c_type) {
            body + ";"
        } else {
            format!("typedef {body} {name}{attribute};")
        }
    }

    /// Returns the members of the struct for a shape such as `option<u16>`.
    fn members_of_shape(&self, c_type: &CType) -> Vec<String> {
        let context = self.context;
        let parts = c_type.parts().iter().zip(part_names(c_type));
        let parts = Vec::from_iter(parts.map(|(part, name)| context.declare(part, &name) + ";"));
        let with_length = |data: String| vec![data + ";", "size_t length;".into()];
        match c_type {
            // A reader puts a zero byte after the text.
            CType::String(Some(bound)) => with_length(format!("char data[{bound} + 1]")),
            // C has no array of no entries.
            CType::List(entry, Some(bound)) => {
                with_length(context.declare(entry, &format!("data[{}]", bound.max(&1))))
            }
            CType::List(entry, None) => with_length(context.declare_const(entry, "*data")),
            CType::WrappedArray(entry, length) => {
                vec![context.declare(entry, &format!("data[{length}]")) + ";"]
            }
            CType::Option(_) => [vec!["bool is_some;".into()], parts].concat(),
            CType::Result(_) => vec!["bool is_ok;".into(), block("union", &parts) + " as;"],
            _ => parts,
        }
    }

    /// Defines the type of `field`, and returns the declaration of `name` as that type. It uses the
    /// name of the field's alias where it can.
    fn declare(&mut self, field: &Field, c_type: &CType, name: &str) -> String {
        let context = self.context;
        self.define(c_type);
        match field.shape.aliased() {
            Some((id, shape)) if context.memory.type_of(shape, None) == *c_type => {
                self.define_alias(id);
                format!("{} {name}", context.prefix.of_type(&context.contract[id].item))
            }
            _ => context.declare(c_type, name),
        }
    }

    fn members(&mut self, fields: &Fields, holder: Option<TypeId>) -> Vec<String> {
        let context = self.context;
        let declare = |Member { name, c_type, field }: Member<'_>| {
            let attribute = context.deprecation(&field.item);
            let code = format!("{}{attribute};", self.declare(field, &c_type, &name));
            documented(&context.paragraphs(&field.item, Some(field)), &code)
        };
        context.memory.members(fields, holder).into_iter().map(declare).collect()
    }

    fn define_alias(&mut self, id: AliasId) {
        let context = self.context;
        let alias = &context.contract[id];
        if !self.defined_aliases.insert(id) {
            return;
        }
        let c_type = context.memory.type_of(&alias.shape, None);
        self.define(&c_type);
        let mut paragraphs = context.paragraphs(&alias.item, None);
        paragraphs.extend(context.contract.measure_of_alias(alias).map(markdown::measure));
        let declaration = context.declare(&c_type, &context.prefix.of_type(&alias.item));
        self.push_typedef(&alias.item, &paragraphs, &declaration);
    }

    fn define_pending(&mut self, id: PendingId) {
        let context = self.context;
        let part = &context.contract[id];
        let mut paragraphs = context.paragraphs(&part.item, None);
        paragraphs.push(format!(
            "The contract does not describe this part yet, so reading or writing it gives `{}`. \
             The work that will describe it: {}",
            context.error("PENDING"),
            markdown::text(&part.work),
        ));
        let declaration = context.declare(&CType::Unit, &context.type_name(&CType::Pending(id)));
        self.push_typedef(&part.item, &paragraphs, &declaration);
    }

    fn push_typedef(&mut self, item: &Item, paragraphs: &[String], declaration: &str) {
        let code = format!("typedef {declaration}{};", self.context.deprecation(item));
        self.items.push(documented(paragraphs, &code));
    }

    fn define_named(&mut self, id: TypeId) {
        let context = self.context;
        let def = &context.contract[id];
        let c_type = CType::Named(id);
        let name = context.type_name(&c_type);
        let attribute = context.deprecation(&def.item);
        let mut paragraphs = context.paragraphs(&def.item, None);
        let plan = TypePlan::new(context.contract, id);
        match context.memory.declaration(id) {
            Declaration::Typedef(field) => {
                paragraphs.extend(context.paragraphs(&field.item, Some(field)));
                let content = context.memory.type_of(&field.shape, Some(id));
                let declaration = self.declare(field, &content, &name);
                self.push_typedef(&def.item, &paragraphs, &declaration);
                self.items.extend(enums::flags(context, def));
            }
            Declaration::Enum => {
                self.items
                    .push(documented(&paragraphs, &enums::define(context, def, &name, &attribute)));
            }
            Declaration::Struct(fields) => {
                let members = self.members(fields, Some(id));
                self.items.push(documented(
                    &paragraphs,
                    &self.typedef_struct(&c_type, &members, &attribute),
                ));
            }
            Declaration::TaggedUnion => {
                let variants =
                    Vec::from_iter(context.union_variants(id).map(|it| self.union_member(id, it)));
                let tag_type = context.tag_type(plan);
                let tags = enums::define(context, def, &tag_type, "");
                self.items
                    .push(described(&format!("Says which variant a value of `{name}` is."), &tags));
                let members = [format!("{tag_type} tag;"), block("union", &variants) + " as;"];
                self.items.push(documented(
                    &paragraphs,
                    &self.typedef_struct(&c_type, &members, &attribute),
                ));
            }
        }
        self.push_defaults(id);
    }

    fn union_member(&mut self, id: TypeId, variant: &Variant) -> String {
        let name = names::member(&variant.item);
        let Some(field) = variant.fields.newtype() else {
            return format!(
                "{} {name};",
                block("struct", &self.members(&variant.fields, Some(id)))
            );
        };
        let c_type = self.context.memory.type_of(&field.shape, Some(id));
        let code = self.declare(field, &c_type, &name) + ";";
        documented(&self.context.paragraphs(&field.item, Some(field)), &code)
    }

    /// Adds the macro that initializes the type, and one for each variant that has optional fields
    /// or states a default.
    fn push_defaults(&mut self, id: TypeId) {
        let context = self.context;
        let def = &context.contract[id];
        // A record's default is that of each field, but for an envelope's format number.
        let value = def.default.as_ref().filter(|_| def.body.is_enum());
        let own = define(&context.initializer_macro(id), &context.named_initializer(id, value));
        let has_default = |field: &Field| field.needs_default() || field.default.is_some();
        let variants =
            def.body.variants().iter().filter(|it| it.fields.list.iter().any(has_default));
        let of_variants = variants.map(|variant| {
            let name = context.prefix.of_case(&def.item, &variant.item) + "_default";
            define(&name, &context.variant_initializer(id, variant, None))
        });
        self.items.push(of_variants.fold(own, |all, next| all + "\n" + &next));
    }
}
