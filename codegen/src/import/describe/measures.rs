//! Finds the numbers that have a [`Measure`], and gives each an alias that states it.

use heck::ToUpperCamelCase;

use super::describer::{Describer, EntryKey, SourceContext};
use super::remarks::Remark;
use super::source_type::SourceType;
use crate::check::shape_syntax::{Head, Keyword, ShapeExpr};
use crate::import::crate_source::{Attributes, FieldDef, ScopedDef};
use crate::import::draft::{Entry, EntryBody};
use crate::import::measure::Measure;
use crate::import::type_name::TypeName;
use crate::probe::protocol::{Node, ReadCall};

impl<'c> Describer<'c> {
    /// Returns the shape of the type at `node` if the compiled code shows what its number measures,
    /// through the name of a type or visitor. `declared` is that type as the source writes it.
    pub fn measured_type(
        &mut self,
        node: &'c Node,
        declared: Option<SourceType<'c>>,
    ) -> Option<ShapeExpr> {
        let number = self.only_number(node)?;
        let visitor: Vec<_> = node.visitor.split("::").collect();
        let measure = Measure::of_type(TypeName(&node.rust).content())
            .or_else(|| Measure::of_type(TypeName(&node.visited)))
            .or_else(|| Measure::of_adapter(&visitor))
            .or_else(|| declared_fixed(declared?))?;
        let number = self.plain_shape_of_call(number, &SourceContext::default());
        Some(self.measured(number, measure))
    }

    /// Warns if the struct at `node` is a number of `fixed`. It is called only where the number of
    /// fractional bits was not found, since serde is not told that number.
    pub fn warn_if_unscaled(&mut self, node: &'c Node, context: &SourceContext<'c>) {
        if node.visitor.starts_with("fixed::") && self.unnamed.insert(TypeName(&node.name)) {
            let text = format!(
                "the scale of a `{}` could not be determined, so `compat` cannot detect a change \
                 to it",
                node.name
            );
            let help = "your own serde code hides the number's type; use that type directly in a \
                        field";
            self.remarks.warnings.push(Remark::new(text, context.line, help));
        }
    }

    /// The node of the number that the type at `node` reads, by itself or as its only field.
    fn only_number(&self, node: &'c Node) -> Option<&'c Node> {
        match (node.call?, &node.parts[..]) {
            (ReadCall::Int(_) | ReadCall::F32 | ReadCall::F64, _) => Some(node),
            (ReadCall::Named, [container]) => {
                let container = &self.nodes[*container];
                let is_single = container.call == Some(ReadCall::Struct) && container.length == 1;
                let field = &self.nodes[*container.parts.first().filter(|_| is_single)?];
                self.only_number(Some(field).filter(|it| it.call != Some(ReadCall::Named))?)
            }
            _ => None,
        }
    }

    /// Gives the numbers in `shape` the measures that the serde adapter of `member` names. The
    /// adapter may also be on the enclosing `variant`.
    pub fn measured_member(
        &mut self,
        shape: ShapeExpr,
        found: ScopedDef<'c>,
        member: &'c FieldDef,
        variant: Option<&'c Attributes>,
    ) -> ShapeExpr {
        match member.attributes.adapter.as_ref().or(variant.and_then(|it| it.adapter.as_ref())) {
            Some(adapter) => self.adapted(shape, SourceType::new(adapter, found)),
            None => shape,
        }
    }

    fn adapted(&mut self, mut shape: ShapeExpr, adapter: SourceType<'c>) -> ShapeExpr {
        let adapter = adapter.without_aliases();
        let path = adapter.outside_path().unwrap_or_default();
        let path: Vec<_> = path.split("::").collect();
        if let (["serde_with", "As"] | ["As"], Some(inner)) = (&path[..], adapter.part(0)) {
            return self.adapted(shape, inner);
        }
        let measure = Measure::of_adapter(&path);
        if let (Some(measure), Head::Keyword(Keyword::Scalar(_) | Keyword::String)) =
            (&measure, &shape.head)
        {
            return self.measured(shape, measure.clone());
        }
        // An adapter such as `ts_seconds_option` covers the option too. One of `serde_with` has the
        // form of the field's type, as in `Vec<DurationSeconds>`. A map may be a list of pairs
        // here.
        let is_map = adapter.ident().is_some_and(|ident| ident.ends_with("Map"));
        let is_pairs = is_map && shape.is(Keyword::List);
        let parts = std::mem::take(&mut shape.parts).into_iter().enumerate();
        let parts = parts.map(|(position, part)| {
            let inner =
                if measure.is_some() || is_pairs { Some(adapter) } else { adapter.part(position) };
            match inner {
                Some(inner) => self.adapted(part, inner),
                None => part,
            }
        });
        ShapeExpr { parts: parts.collect(), ..shape }
    }

    /// Returns the alias of `number` that states `measure`. For a number that is sent as a string,
    /// only the alias's name can say it.
    fn measured(&mut self, number: ShapeExpr, measure: Measure) -> ShapeExpr {
        let name = measure.alias_name(&number.head.word().to_upper_camel_case());
        let next = self.measures.len();
        let key = EntryKey::Measure(*self.measures.entry(name.clone()).or_insert(next));
        let units = measure.units.filter(|_| !number.is(Keyword::String));
        let body = || EntryBody::Alias(ShapeExpr { is_custom: false, ..number.clone() });
        let measure = Some(Measure { units, ..measure });
        let start = |_: &Self| Entry { measure, is_custom: false, ..Entry::new(name, body()) };
        self.entry(key, start, |_, _| body())
    }
}

/// The measure of a type that the source writes as a number of `fixed`, such as `I16F16`.
fn declared_fixed(declared: SourceType<'_>) -> Option<Measure> {
    let declared = declared.without_aliases();
    let ident = declared.ident()?;
    if let Some(argument) = declared.part(0) {
        let fraction = argument.ident()?.strip_prefix('U')?.parse().ok()?;
        return Measure::of_fixed(&ident, fraction);
    }
    // A name from a glob import, such as `fixed::types::*`, does not resolve to its alias.
    let (sign, bits) = ident.split_at_checked(1).filter(|(sign, _)| ["I", "U"].contains(sign))?;
    let (whole, fraction) = bits.split_once('F').filter(|_| !declared.names_a_definition())?;
    let fraction = i64::from(fraction.parse::<u8>().ok()?);
    let width = i64::from(whole.parse::<u8>().ok()?) + fraction;
    Measure::of_fixed(&format!("Fixed{sign}{width}"), fraction)
}
