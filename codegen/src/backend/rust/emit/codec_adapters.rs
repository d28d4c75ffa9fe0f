//! Choosing adapters: runtime values that read and write a value whose Rust type alone does not
//! determine its bytes.
//!
//! For example, a `u16le` is a plain `u16` in Rust, so an `option<list<u16le>>` needs the adapter
//! `Maybe(Each(Le))`. The runtime defines the adapters in `wire/adapters.rs` and `adapted`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::syntax::{integer, number, rust_int, tuple};
use super::type_context::{Flavor, TypeContext};
use crate::backend::rust::special_shapes::is_set_as_map;
use crate::backend::rust::substitutes::{Conversion, Substitute, string_in};
use crate::codec_plan::{Count, Encoding, Primitive, ShapePlan};
use crate::contract::{Int, IntKind, Shape};

/// An expression in generated code that tells the runtime how to read or write one value, such as
/// `Maybe(Le)` for an `option<u16le>`.
pub enum Adapter {
    /// The runtime's `Plain`, which reads or writes the value with its type's own `Decode` or
    /// `Encode` impl.
    Plain,
    /// The generated function's variable `arena`. As an adapter, it reads a borrowed view of the
    /// value with the type's own `View` impl.
    Arena,
    /// One of the runtime's unit structs, such as `Le` for a little-endian integer.
    Unit(TokenStream),
    /// A call of one of the runtime's constructors, and its arguments, such as `Maybe(Le)` for an
    /// optional little-endian integer.
    Call(TokenStream, Vec<Adapter>),
    /// A tuple expression that says how to read or write each element of a tuple value.
    Tuple(Vec<Adapter>),
}

impl Adapter {
    pub fn to_read(context: TypeContext<'_>, value: &ShapePlan<'_>) -> Self {
        AdapterBuilder { context, is_writing: false }.build(value.shape, value)
    }

    pub fn to_write(context: TypeContext<'_>, value: &ShapePlan<'_>) -> Self {
        AdapterBuilder { context, is_writing: true }.build(value.shape, value)
    }

    /// Whether generated code must pass this [`Adapter`] to the runtime. If not, the `Encode`,
    /// `Decode` or `View` impl of the value's type already uses the right bytes.
    pub fn is_needed(&self) -> bool {
        !matches!(self, Self::Plain | Self::Arena)
    }

    /// Whether the expression uses the variable `arena`.
    pub fn uses_arena(&self) -> bool {
        match self {
            Self::Arena => true,
            Self::Plain | Self::Unit(_) => false,
            Self::Call(_, parts) | Self::Tuple(parts) => parts.iter().any(Self::uses_arena),
        }
    }

    /// Returns the argument for the runtime's `put` method that writes `value`, a reference:
    /// `&With(self, value)`, or just `value` if its own `Encode` impl writes the right bytes.
    pub fn around(&self, value: impl ToTokens) -> TokenStream {
        if self.is_needed() { quote!(&With(#self, #value)) } else { quote!(#value) }
    }

    fn inside(self, constructor: TokenStream) -> Self {
        Self::Call(constructor, vec![self])
    }

    /// Wraps this [`Adapter`] in a check that the value's length is within `bound`. Returns it
    /// unchanged if `bound` is `None`.
    fn at_most(self, bound: Option<usize>) -> Self {
        match bound.map(number) {
            Some(bound) => self.inside(quote!(AtMost::<#bound, _>)),
            None => self,
        }
    }
}

impl ToTokens for Adapter {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Plain => quote!(Plain),
            Self::Arena => quote!(arena),
            Self::Unit(path) => path.clone(),
            Self::Call(constructor, arguments) => quote!(#constructor(#(#arguments),*)),
            Self::Tuple(elements) => tuple(elements),
        });
    }
}

#[derive(Clone, Copy)]
struct AdapterBuilder<'c> {
    context: TypeContext<'c>,
    is_writing: bool,
}

impl AdapterBuilder<'_> {
    /// Returns the [`Adapter`] that reads or writes `value`. Callers pass `value.shape` as `shape`.
    /// The two differ only when this function calls itself to look inside a substitute: `shape` is
    /// then the shape that the substitute wraps.
    fn build(self, shape: &Shape, value: &ShapePlan<'_>) -> Adapter {
        if let Some((substitute, inner)) = self.context.plan.substitutes.of(shape) {
            return self.substituted(substitute, self.build(inner, value), value);
        }
        let part = |part: &ShapePlan<'_>| self.build(part.shape, part);
        // A Rust type such as `heapless::Vec<T, N>` enforces the current maximum length itself. So
        // generated code checks a length only for an older format version with a smaller maximum.
        let older = |bound: Option<usize>| bound.filter(|_| bound != shape.bound());
        let list = |entry: Adapter, count: Count| match count {
            Count::Fixed(_) => self.if_needed(quote!(Array), vec![entry]),
            Count::Prefixed(bound) => self.each(entry).at_most(older(bound)),
        };
        match &value.encoding {
            Encoding::Unit | Encoding::Pending(_) | Encoding::Named(_) => self.plain(),
            Encoding::Primitive(primitive) => match *primitive {
                Primitive::Int { wire, held } if wire != held || wire.is_fixed() => {
                    integer_adapter(wire, held)
                }
                Primitive::Int { .. } | Primitive::Bool | Primitive::Char => self.plain(),
                Primitive::F32 | Primitive::F64 => self.plain(),
                Primitive::String(bound) => self.plain().at_most(older(bound)),
                // An array of bytes is handled entry by entry, since its entry may be an alias of
                // `u8` that has a `replace` option.
                Primitive::Bytes(count) => {
                    list(part(&ShapePlan::new(self.context.contract, shape.children()[0])), count)
                }
            },
            Encoding::Option { content, has_tag: false, .. } => {
                part(content).inside(quote!(Present))
            }
            Encoding::Option { content, .. } => self.if_needed(quote!(Maybe), vec![part(content)]),
            Encoding::Result(cases) => {
                self.if_needed(quote!(Either), cases.iter().map(part).collect())
            }
            Encoding::Tuple(elements) => {
                let elements: Vec<_> = elements.iter().map(part).collect();
                let is_needed = elements.iter().any(Adapter::is_needed);
                if is_needed { Adapter::Tuple(elements) } else { self.plain() }
            }
            Encoding::List { entry, count, .. } => list(part(entry), *count),
            Encoding::Keyed(keyed) => {
                let key = part(&keyed.key);
                let entry = match &keyed.value {
                    Some(value) => self.if_needed(quote!(Keyed), vec![key, part(value)]),
                    None if !is_set_as_map(shape) => key,
                    None if self.is_writing => {
                        self.if_needed(quote!(Keyed), vec![key, Adapter::Plain])
                    }
                    None => key.inside(quote!(Sole)),
                };
                self.each(entry).at_most(older(keyed.bound))
            }
        }
    }

    fn is_viewing(self) -> bool {
        self.context.flavor == Flavor::View && !self.is_writing
    }

    fn plain(self) -> Adapter {
        if self.is_viewing() { Adapter::Arena } else { Adapter::Plain }
    }

    /// Returns the [`Adapter`] `constructor(parts)`, such as `Maybe(Le)`. If every part can use its
    /// type's own trait impls, returns the one that uses the whole value's impls instead.
    fn if_needed(self, constructor: TokenStream, parts: Vec<Adapter>) -> Adapter {
        let is_needed = parts.iter().any(Adapter::is_needed);
        if is_needed { Adapter::Call(constructor, parts) } else { self.plain() }
    }

    /// Returns the [`Adapter`] that reads or writes a collection by applying `entry` to each of its
    /// entries, such as `Each(Le)`.
    fn each(self, entry: Adapter) -> Adapter {
        if self.is_viewing() {
            self.if_needed(quote!(EachIn), vec![Adapter::Arena, entry])
        } else {
            self.if_needed(quote!(Each), vec![entry])
        }
    }

    /// Returns the [`Adapter`] for a `value` that has a substitute. `inner` reads or writes the
    /// shape as it would be without that substitute.
    fn substituted(
        self,
        substitute: &Substitute,
        inner: Adapter,
        value: &ShapePlan<'_>,
    ) -> Adapter {
        match substitute {
            Substitute::Boxed if self.is_viewing() => {
                self.if_needed(quote!(BoxedIn), vec![Adapter::Arena, inner])
            }
            Substitute::Boxed => self.if_needed(quote!(Boxed), vec![inner]),
            // The wrapper's own impls use its byte order. An older format version with another
            // integer is read as the wrapper's integer, and then converted.
            Substitute::ByteOrder(int) if value.wire.int() == Some(*int) => self.plain(),
            Substitute::ByteOrder(int) => {
                let int = integer(*int);
                inner.inside(quote!(Narrow::<#int, _>::by))
            }
            Substitute::Replaced(_) if self.context.flavor == Flavor::View => inner,
            Substitute::Replaced(replacement) if replacement.conversion == Conversion::Text => {
                // Such a string has a maximum length only in an older format version.
                let bound = string_in(self.context.contract, value.wire).and_then(Shape::bound);
                Adapter::Unit(quote!(Text)).at_most(bound)
            }
            Substitute::Replaced(replacement) => {
                Adapter::Call(quote!(Across), vec![Adapter::Unit(replacement.bridge_path()), inner])
            }
        }
    }
}

/// Returns the name of the runtime's unit struct that reads and writes `int` in its byte order,
/// such as `Le` for a `u16le`.
pub fn byte_order(int: Int) -> TokenStream {
    match int.kind {
        IntKind::LittleEndian => quote!(Le),
        IntKind::BigEndian => quote!(Be),
        IntKind::Usual | IntKind::Size => quote!(Plain),
    }
}

/// Returns the [`Adapter`] that reads or writes an integer that is encoded as `wire` and has the
/// type `held` in memory. The two differ if a later format version widened the field: an old
/// message may have a `u8` where the Rust field is a `u16`.
fn integer_adapter(wire: Int, held: Int) -> Adapter {
    // The standard library converts a `NonZero` only to another `NonZero` or to its own integer,
    // so `NonZero<u8>` to `u16` takes two steps.
    let steps = [wire, Int { nonzero: held.nonzero, ..wire }, held].map(rust_int);
    let conversions = steps.windows(2).filter(|pair| pair[0] != pair[1]);
    conversions.fold(Adapter::Unit(byte_order(wire)), |adapter, pair| {
        let from = integer(pair[0]);
        adapter.inside(quote!(Narrow::<#from, _>::by))
    })
}
