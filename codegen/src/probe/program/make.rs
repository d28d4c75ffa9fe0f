//! Makes values of types that have no `Deserialize`, so that their `Serialize` can be run.
//!
//! The tool adds an impl of [`Make`] to the scratch copy of each such struct and enum. It builds
//! the value from its fields, and knows nothing about the wire format.

use std::any::type_name;
use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use super::feed::Feed;
use super::first_of::Way;
use super::made_type::{Definition, FieldRole};
use super::protocol::NodeId;
use super::run::{BuildError, ChoiceKind, TypeIndex};
use super::tracer::{MakeWritable, Tracer};
use super::writable::Writable;
use super::write_check::WriteChecker;
use super::{access, discriminant};

pub type Made<T> = Result<T, BuildError>;

/// A type of which the probe can make values. The marker `How` says in which way. It is [`Own`], or
/// a tuple with a marker for each type argument: `Option<&u8>` has `((Own,),)`.
pub trait Make<How>: Sized + 'static {
    fn make(maker: &mut Maker<'_>) -> Made<Self>;

    fn register(tracer: &mut Tracer) -> TypeIndex {
        let id = typeid::of::<Field<(Self, How)>>();
        let ty = tracer.register(id, type_name::<Self>(), |tracer, node| {
            Self::make(&mut Maker { tracer, node }).map(|value| discriminant::of(&value))
        });
        tracer.made.entry(ty).or_default();
        ty
    }
}

/// The marker for making a value with the type's own `Deserialize`.
pub struct Own;

impl<T: Deserialize<'static> + Serialize + 'static> Make<Own> for T {
    fn make(Maker { tracer, node }: &mut Maker<'_>) -> Made<Self> {
        T::deserialize(Feed { tracer, node: *node })
    }

    fn register(tracer: &mut Tracer) -> TypeIndex {
        let ty = access::type_index_of::<T>(tracer);
        tracer.two_way.insert(ty, WriteChecker::check::<T>);
        ty
    }
}

/// The marker for taking the type's `Default`. One value cannot show a shape, so this is only for
/// fields that are not written.
pub struct Blank;

impl<T: Default + 'static> Make<Blank> for T {
    fn make(_: &mut Maker<'_>) -> Made<Self> {
        Ok(T::default())
    }
}

/// The marker for a type of which no value can be made.
pub struct Unmade;

impl<T: 'static> Make<Unmade> for T {
    fn make(maker: &mut Maker<'_>) -> Made<Self> {
        maker.nothing()
    }
}

/// The source of the choices and parts from which [`Make`] builds one value.
pub struct Maker<'t> {
    pub(super) tracer: &'t mut Tracer,
    pub(super) node: NodeId,
}

impl Maker<'_> {
    /// Returns a number below `count`, such as a variant's index. Each is tried in turn. It must be
    /// called at most once for a value, and before any part is made.
    pub fn pick(&mut self, count: usize) -> usize {
        self.tracer.run.choose(self.node, ChoiceKind::OneOf(count)) as usize
    }

    /// Records what the source says about the struct or enum that is being made, and picks one of
    /// its variants. A struct has the one variant 0.
    pub fn define(&mut self, definition: Definition, writable: Option<MakeWritable>) -> usize {
        let ty = self.tracer.run.frame().ty;
        self.tracer.made.entry(ty).or_default().definition = Some(definition);
        if let Some(writable) = writable {
            self.tracer.writable.insert(ty, writable);
        }
        self.pick(definition.variants.map_or(1, <[_]>::len))
    }

    pub fn nothing<T>(&mut self) -> Made<T> {
        Err(BuildError::NoSuchVariant)
    }

    pub fn part<T: Make<How>, How>(&mut self) -> Made<T> {
        self.field(FieldRole::Plain, <Field<How> as Way<T>>::get())
    }

    pub fn field<T>(&mut self, role: FieldRole, maker: FieldMaker<T>) -> Made<T> {
        let node = self.enter(role, maker.register)?;
        let result = (maker.make)(&mut Maker { tracer: self.tracer, node });
        self.tracer.leave();
        result
    }

    /// Records that serde writes the type that is being made exactly as it writes a `T`, because of
    /// `transparent` or `into`.
    pub fn written_as<T>(&mut self, maker: FieldMaker<T>, writable: Option<MakeWritable>) {
        let other = (maker.register)(self.tracer);
        let ty = self.tracer.run.frame().ty;
        self.tracer.made.entry(ty).or_default().written_as = Some(other);
        if let Some(writable) = writable.filter(|_| self.tracer.made.contains_key(&other)) {
            self.tracer.writable.insert(other, writable);
        }
    }

    fn enter(&mut self, role: FieldRole, register: fn(&mut Tracer) -> TypeIndex) -> Made<NodeId> {
        let member = register(self.tracer);
        // Every way to build a type is first tried on that type alone, so once is enough.
        if let [frame] = &self.tracer.run.frames[..] {
            self.tracer.made.entry(frame.ty).or_default().note_member(&frame.points, member, role);
        }
        self.tracer.enter(member)
    }
}

/// The functions of one impl of [`Make`].
pub struct FieldMaker<T> {
    register: fn(&mut Tracer) -> TypeIndex,
    make: fn(&mut Maker<'_>) -> Made<T>,
}

/// The [`Way`] that gives the [`FieldMaker`] for the marker `How`.
pub struct Field<How>(PhantomData<How>);

impl<T: Make<How>, How> Way<T> for Field<How> {
    type Output = FieldMaker<T>;

    fn get() -> FieldMaker<T> {
        FieldMaker { register: T::register, make: T::make }
    }
}

/// The [`Way`] for a type that can be serialized by itself, and not only as a part of another.
pub struct Alone<How>(PhantomData<How>);

impl<T: Make<How> + Serialize, How> Way<T> for Alone<How> {
    type Output = Option<MakeWritable>;

    fn get() -> Self::Output {
        Some(writable::<T, How>)
    }
}

/// The [`Way`] for a type to which [`Alone`] does not apply.
pub struct NotAlone;

impl<T> Way<T> for NotAlone {
    type Output = Option<MakeWritable>;

    fn get() -> Self::Output {
        None
    }
}

pub fn writable<T: Make<How> + Serialize, How>(
    tracer: &mut Tracer,
    node: NodeId,
) -> Made<Box<dyn Writable>> {
    Ok(Box::new(T::make(&mut Maker { tracer, node })?))
}

/// Gives the [`FieldMaker`] of a type, for the first of the markers that applies.
#[macro_export]
macro_rules! field_maker {
    ($type:ty, $($how:ty),+) => {
        $crate::first_of!(
            $type: $($crate::Field<$how>,)+ $crate::Field<$crate::Unmade>
        )
        .get()
    };
}

/// Gives the function that makes a value of a type to serialize, if the type has `Serialize`.
#[macro_export]
macro_rules! writable {
    ($type:ty, $how:ty) => {
        $crate::first_of!($type: $crate::Alone<$how>, $crate::NotAlone).get()
    };
}
