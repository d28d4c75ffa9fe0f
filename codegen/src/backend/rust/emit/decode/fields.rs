//! Generating the code that reads, skips or views the fields of a record or variant, in wire order.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;

use super::{Pass, PassEmitter, UsedParameters};
use crate::backend::rust::emit::codec_adapters::Adapter;
use crate::backend::rust::emit::field_syntax::construct;
use crate::backend::rust::emit::syntax::{number, range};
use crate::backend::rust::emit::table_macros;
use crate::backend::rust::emit::type_context::{Flavor, TypeContext};
use crate::backend::rust::names::{self, Namer};
use crate::codec_plan::{FieldsPlan, IfAbsent, Slot, SlotRole};
use crate::contract::{Field, Fields, Shape, Value};

/// The code inside a pair of braces: any statements, and then an expression.
pub struct Block {
    statements: Vec<TokenStream>,
    value: TokenStream,
}

impl Block {
    /// Returns the code as one expression, with braces only if it has statements.
    pub fn into_expression(self) -> TokenStream {
        if self.statements.is_empty() { self.value } else { quote!({ #self }) }
    }
}

impl ToTokens for Block {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { statements, value } = self;
        tokens.extend(quote!(#(#statements)* #value));
    }
}

impl PassEmitter<'_> {
    /// Returns whether the generated code that reads `fields` uses the reader, and whether it uses
    /// the arena.
    pub(super) fn parameters(&self, fields: &FieldsPlan<'_>) -> UsedParameters {
        let uses_arena = |slot: &Slot<'_>| {
            !is_format_number(slot) && Adapter::to_read(self.context, &slot.value).uses_arena()
        };
        let arena = self.pass == Pass::View && fields.slots.iter().any(uses_arena);
        UsedParameters { reader: !fields.slots.is_empty(), arena }
    }

    pub(super) fn record(&self, fields: &FieldsPlan<'_>) -> TokenStream {
        let newtype = self.newtype(quote!(Self), fields, None);
        newtype.unwrap_or_else(|| self.fields(quote!(Self), fields).into_token_stream())
    }

    /// Returns the expression that decodes a newtype (a tuple struct or variant with one field), or
    /// `None` if `fields` are not a newtype's. `path` is the newtype's constructor, and `name` is
    /// the segment to add to an error's path.
    pub(super) fn newtype(
        &self,
        path: TokenStream,
        fields: &FieldsPlan<'_>,
        name: Option<&str>,
    ) -> Option<TokenStream> {
        let slot = fields.fields.newtype().and(fields.slots.first())?;
        let call = self.call(slot, name);
        Some(if self.pass == Pass::Skip { call } else { quote!(#call.map(#path)) })
    }

    /// Returns the code that reads, skips or views all fields of the struct or variant at `path`.
    pub(super) fn fields(&self, path: TokenStream, plan: &FieldsPlan<'_>) -> Block {
        let FieldsPlan { fields, slots } = plan;
        if !slots.iter().any(is_format_number) && table_macros::can_list(self.context.plan, fields)
        {
            return Block { statements: Vec::new(), value: self.table(path, fields) };
        }
        let (statements, value) = if self.pass == Pass::Skip {
            (slots.iter().map(|slot| self.skip_slot(slot)).collect(), quote!(()))
        } else if plan.has_one_slot_per_field() {
            (Vec::new(), construct(path, fields, slots.iter().map(|slot| self.or_default(slot))))
        } else {
            let mut namer = Namer::avoiding(["r", "arena", "value"]);
            let variables = names::variables(fields).into_iter();
            let variables: Vec<_> =
                variables.map(|it| namer.claim(it.unraw().to_string())).collect();
            let lets = slots.iter().map(|slot| self.bind_slot(slot, &variables[slot.position]));
            (lets.collect(), construct(path, fields, variables))
        };
        Block { statements, value: quote!(Ok(#value)) }
    }

    /// Returns the `let` that reads a field into `variable` from `slot`, one position in the
    /// record's bytes.
    ///
    /// A field that is a `u8` in format version 1 and a `u16` in version 2 has two positions, and
    /// gets a `let` for each. Every `let` but the last binds an `Option`, which is `Some` once the
    /// field has been read.
    fn bind_slot(&self, slot: &Slot<'_>, variable: &syn::Ident) -> TokenStream {
        let is_unit = *slot.field.shape.resolved() == Shape::Unit;
        let allow = is_unit.then(|| quote!(#[allow(clippy::let_unit_value)]));
        let is_first = slot.previous.is_empty();
        if let IfAbsent::AwaitLaterSlot = slot.if_absent {
            let formats = range(slot.formats);
            let call = self.call(slot, slot.name);
            let otherwise = if is_first { quote!(None) } else { quote!(#variable) };
            return quote! {
                #allow let #variable = if r.is_in(#formats) { Some(#call?) } else { #otherwise };
            };
        }
        let mut value = self.or_default(slot);
        if !is_first {
            value = quote!(match #variable { Some(value) => value, None => #value });
        }
        // Annotate the variable, because the type of a default's literal cannot always be inferred.
        let rust_type = self.context.rust_type(&slot.field.shape);
        quote!(#allow let #variable: #rust_type = #value;)
    }

    fn skip_slot(&self, slot: &Slot<'_>) -> TokenStream {
        let call = self.call(slot, slot.name);
        let Some(formats) = self.formats_to_test(slot) else { return quote!(#call?;) };
        let earlier = slot.name.filter(|_| slot.role == SlotRole::Earlier);
        let before = earlier.and_then(|it| self.context.plan.runtime().before_skipping_earlier(it));
        quote!(if r.is_in(#formats) { #before #call?; })
    }

    /// Returns the expression that reads the field at `slot`, one position in the record's bytes.
    /// If the message's envelope format has no field there, the expression gives the field's
    /// default.
    fn or_default(&self, slot: &Slot<'_>) -> TokenStream {
        let call = self.call(slot, slot.name);
        match (self.formats_to_test(slot), &slot.if_absent) {
            (Some(formats), IfAbsent::UseDefault(default)) => {
                let default = self.default(slot.field, default);
                quote!(if r.is_in(#formats) { #call? } else { #default })
            }
            _ => quote!(#call?),
        }
    }

    /// Returns the range of format versions, such as `2..`, in which the field is present at
    /// `slot`, one position in the record's bytes. Returns `None` if the reader need not test the
    /// version: either every version has the field there, or the field is now a `unit`, which takes
    /// no bytes.
    fn formats_to_test(&self, slot: &Slot<'_>) -> Option<TokenStream> {
        let is_unit =
            self.context.plan.substitutes.unsubstituted(slot.value.wire) == Some(&Shape::Unit);
        range(slot.formats).filter(|_| !is_unit || slot.role == SlotRole::Earlier)
    }

    fn table(&self, path: TokenStream, fields: &Fields) -> TokenStream {
        let row = table_macros::row(path, fields);
        match self.pass {
            Pass::Read => quote!(read_fields!(r, #row)),
            Pass::View => quote!(view_fields!(r, arena, #row)),
            Pass::Skip => {
                let names = fields.list.iter().map(names::of_field);
                let types =
                    fields.list.iter().map(|field| self.context.validation_type(&field.shape));
                quote!(skip_fields!(r, #(#names as #types),*))
            }
        }
    }

    /// Returns the expression that builds `default` for a `field` that the message lacks. If the
    /// value allocates, the expression counts that against the reader's memory limit.
    fn default(&self, field: &Field, default: &Value) -> TokenStream {
        let charge = self.context.plan[field.id].default_charge;
        if self.context.has_slices() || charge == 0 {
            return self.context.literal(&field.shape, default);
        }
        let name = &field.item.name;
        // `charge` is the bytes that the default counts against the memory limit. Cap it so that
        // the literal compiles on a 32-bit target. The capped number still exceeds any limit there.
        let charge = number(charge.min(u32::MAX as usize));
        let default = self.context.literal_function(&field.shape, default);
        quote!(r.fill(#name, MemoryCost { bytes: #charge }, #default)?)
    }

    /// Returns the call on the reader `r` that reads, skips or views the field at `slot`, one
    /// position in the record's bytes. `name` is the segment to add to an error's path.
    fn call(&self, slot: &Slot<'_>, name: Option<&str>) -> TokenStream {
        if let SlotRole::FormatNumber(envelope) = slot.role {
            let [oldest, current] = [envelope.oldest, envelope.current].map(number);
            return quote!(r.version(#name, #oldest, #current));
        }
        let via = |adapter: Adapter, turbofish: TokenStream| match name {
            Some(name) => quote!(field_via #turbofish(#name, #adapter)),
            None => quote!(value_via #turbofish(#adapter)),
        };
        // If the field converts to a user's type (`replace`) and the conversion can fail, only
        // running it shows whether the bytes are valid. So the generated `skip` and `view`
        // functions run it, although only `read` needs its result.
        let converting = self.context.plan.substitutes.can_fail_in(slot.value.shape).then(|| {
            let owned = TypeContext::root(self.context.plan, Flavor::Owned)
                .inside(self.codec.id)
                .with_elided_lifetime();
            let rust_type = owned.rust_type(slot.value.shape);
            via(Adapter::to_read(owned, &slot.value), quote!(::<#rust_type>))
        });
        let adapter = Adapter::to_read(self.context, &slot.value);
        let method = match (self.pass, name) {
            (Pass::Skip, _) if let Some(converting) = &converting => {
                quote!(#converting.map(|_| ()))
            }
            (Pass::Skip, _) => {
                let method = if name.is_some() { quote!(skip) } else { quote!(skip_value) };
                let wire_type = self.context.validation_type(slot.value.wire);
                quote!(#method::<#wire_type>(#name))
            }
            _ if adapter.is_needed() => via(adapter, quote!()),
            (Pass::Read, Some(name)) => quote!(field(#name)),
            (Pass::Read, None) => quote!(value()),
            (Pass::View, Some(name)) => quote!(view(#name, arena)),
            (Pass::View, None) => quote!(view_value(arena)),
        };
        let ahead = converting.filter(|_| self.pass == Pass::View).into_iter();
        quote!(r #(.ahead(|r| r.#ahead)?)*.#method)
    }
}

fn is_format_number(slot: &Slot<'_>) -> bool {
    matches!(slot.role, SlotRole::FormatNumber(_))
}
