//! Decides whether the existing contract's shape refines the imported one, that is, describes the
//! same bytes in more detail.
//!
//! For example, an enum refines a `u8`, a `u32le` refines four bytes, and a struct refines a tuple.
//! A wider integer is not a refinement, even though the narrower one's values keep their bytes.

use super::equivalence::Entries;
use crate::check::shape_syntax::{Head, Keyword, ShapeExpr};
use crate::contract::Scalar;
use crate::import::document::{self, Document};
use crate::import::draft::{Entry, EntryBody, Members};
use crate::import::json_edit::{items, text};
use crate::import::measure;
use crate::json::Json;

/// The maximum number of nested shapes to visit when flattening a shape for comparison. Past it,
/// the two shapes are assumed to differ. This also ends the walk of a recursive type.
const FUEL: usize = 2000;
/// The maximum number of items in a flattened shape. A longer shape is assumed to differ.
const MAX_ITEMS: usize = 1 << 16;

/// One item on the wire, once structs, tuples and arrays are flattened.
#[derive(Clone, PartialEq)]
enum WireItem {
    /// A scalar other than a string.
    Scalar(Scalar),
    /// A type that is compared by name instead of being flattened: an imported type, or a name with
    /// no definition.
    Named(String),
    Pending(String),
    NonZero(Vec<WireItem>),
    /// A string, with its bound.
    Text(Option<usize>),
    /// A list, set or map. Holds the flattened items of one entry, and the maximum number of
    /// entries if there is one.
    Repetition(Vec<WireItem>, Option<usize>),
    /// An enum, option or result, with the items of each variant.
    Sum(Vec<Vec<WireItem>>),
}

/// Whether the contract's shape `old` has the same bytes as the imported shape `new` and describes
/// them in at least as much detail, as `u32le` does for `array<u8, 4>`.
pub fn refines(
    old: &ShapeExpr,
    new: &ShapeExpr,
    document: &Document<'_>,
    entries: &Entries<'_>,
) -> bool {
    compare(document, entries, |flattener| flattener.shape(old), |flattener| flattener.shape(new))
}

/// Whether the contract's type definition `old` has the same bytes as the imported type `new` and
/// describes them in at least as much detail, as an enum does for a `u8`.
pub fn def_refines(
    old: &Json,
    new: &Entry,
    document: &Document<'_>,
    entries: &Entries<'_>,
) -> bool {
    compare(
        document,
        entries,
        |flattener| flattener.contract_def(old),
        |flattener| flattener.draft_body(&new.body),
    )
}

fn compare(
    document: &Document<'_>,
    entries: &Entries<'_>,
    old: impl Fn(&mut Flattener<'_>) -> Option<Vec<WireItem>>,
    new: impl Fn(&mut Flattener<'_>) -> Option<Vec<WireItem>>,
) -> bool {
    let mut flattener =
        Flattener { document, entries, is_old: false, knows_byte_order: false, fuel: FUEL };
    let new = new(&mut flattener);
    flattener.is_old = true;
    flattener.fuel = FUEL;
    old(&mut flattener).zip(new).is_some_and(|(old, new)| all_refine(&old, &new))
}

fn all_refine(old: &[WireItem], new: &[WireItem]) -> bool {
    let fits = |old: &Option<usize>, new: &Option<usize>| new.is_none() || old == new;
    let refines = |pair: (&WireItem, &WireItem)| match pair {
        (WireItem::NonZero(old), new @ WireItem::Scalar(_)) => old == std::slice::from_ref(new),
        (WireItem::Text(old), WireItem::Text(new)) => fits(old, new),
        (WireItem::Repetition(old, old_bound), WireItem::Repetition(new, bound)) => {
            fits(old_bound, bound) && all_refine(old, new)
        }
        (WireItem::Sum(old), WireItem::Sum(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| all_refine(old, new))
        }
        (old, new) => old == new,
    };
    old.len() == new.len() && old.iter().zip(new).all(refines)
}

/// Flattens shapes to lists of [`WireItem`]s, so that they can be compared: first the imported
/// shape, and then the existing contract's.
struct Flattener<'a> {
    document: &'a Document<'a>,
    entries: &'a Entries<'a>,
    /// True while flattening the existing contract's shape, and false while flattening the imported
    /// one.
    is_old: bool,
    /// Whether the imported shape has a fixed-width integer such as `u32le`. If it has none, the
    /// contract's fixed-width integers are compared as plain bytes.
    knows_byte_order: bool,
    fuel: usize,
}

const BYTE: WireItem = WireItem::Scalar(Scalar::U8);

impl Flattener<'_> {
    fn row<'t>(
        &mut self,
        shapes: impl IntoIterator<Item = &'t ShapeExpr>,
    ) -> Option<Vec<WireItem>> {
        let rows = shapes.into_iter().map(|shape| self.shape(shape)).collect::<Option<Vec<_>>>()?;
        Some(rows.concat()).filter(|flat| flat.len() <= MAX_ITEMS)
    }

    fn shape(&mut self, shape: &ShapeExpr) -> Option<Vec<WireItem>> {
        self.fuel = self.fuel.checked_sub(1)?;
        if let Some(name) = shape.name() {
            match (self.entries.types.get(&*name), self.document.types.get(&*name)) {
                (Some(Entry { body: EntryBody::Alias(meaning), measure: None, flags, .. }), _)
                    if flags.is_empty() =>
                {
                    return self.shape(meaning);
                }
                (Some(_), _) => return Some(vec![WireItem::Named(name)]),
                (None, Some(def)) if self.is_old && !measure::is_alias_name(&name) => {
                    return self.contract_def(def);
                }
                (None, _) => {}
            }
        }
        let keyword = match &shape.head {
            Head::Keyword(keyword) => *keyword,
            Head::Name(name) => return Some(vec![WireItem::Named(name.clone())]),
            Head::Pending(name) => return Some(vec![WireItem::Pending(name.clone())]),
        };
        let length = shape.length.as_ref().map(|it| self.entries.value(it, self.document));
        let length = length.map_or(Some(None), |value| value.map(Some))?;
        let cases = |this: &mut Self| {
            shape.parts.iter().map(|part| this.shape(part)).collect::<Option<Vec<_>>>()
        };
        Some(match keyword {
            Keyword::Unit | Keyword::Tuple => self.row(&shape.parts)?,
            Keyword::Array => {
                let entry = self.row(&shape.parts)?;
                let total = entry.len().checked_mul(length?).filter(|total| *total <= MAX_ITEMS)?;
                entry.into_iter().cycle().take(total).collect()
            }
            Keyword::String => vec![WireItem::Text(length)],
            Keyword::Bytes => vec![WireItem::Repetition(vec![BYTE], length)],
            Keyword::List | Keyword::Set | Keyword::Map => {
                vec![WireItem::Repetition(self.row(&shape.parts)?, length)]
            }
            Keyword::Option => vec![WireItem::Sum([vec![Vec::new()], cases(self)?].concat())],
            Keyword::Result => vec![WireItem::Sum(cases(self)?)],
            Keyword::NonZero => match self.row(&shape.parts)? {
                bytes if bytes.len() > 1 => bytes,
                int => vec![WireItem::NonZero(int)],
            },
            Keyword::Scalar(scalar) => self.scalar(scalar),
        })
    }

    fn scalar(&mut self, scalar: Scalar) -> Vec<WireItem> {
        let Some(int) = scalar.as_int() else { return vec![WireItem::Scalar(scalar)] };
        if !int.is_fixed() {
            // A `usize` has the bytes of a `u64`.
            return vec![WireItem::Scalar(Scalar::Int(int.usual()))];
        }
        self.knows_byte_order |= !self.is_old;
        if self.knows_byte_order {
            vec![WireItem::Scalar(scalar)]
        } else {
            vec![BYTE; int.bits as usize / 8]
        }
    }

    fn contract_def(&mut self, def: &Json) -> Option<Vec<WireItem>> {
        if text(def, "tag") == Some("value") {
            let Keyword::Scalar(repr) = Keyword::named(text(def, "repr")?)? else { return None };
            return Some(vec![WireItem::Scalar(repr)]);
        }
        if def.get("flags").is_some() {
            return self.shape(&document::underlying_shape(def)?);
        }
        if def.get("enum").is_none() {
            return self.row(&document::parsed_shapes(def));
        }
        let cases = items(def, "enum").into_iter().map(|it| self.row(&document::parsed_shapes(it)));
        Some(vec![WireItem::Sum(cases.collect::<Option<_>>()?)])
    }

    fn draft_body(&mut self, body: &EntryBody) -> Option<Vec<WireItem>> {
        match body {
            EntryBody::Alias(shape) => self.shape(shape),
            EntryBody::Record(Members::Tuple(shapes)) => self.row(shapes),
            // Compare imported structs, enums and pending parts by name. The crate decides their
            // fields and variants, so the contract may not describe their bytes in another way.
            EntryBody::Record(_)
            | EntryBody::Enum(_)
            | EntryBody::Pending(_)
            | EntryBody::Constant(_) => None,
        }
    }
}
