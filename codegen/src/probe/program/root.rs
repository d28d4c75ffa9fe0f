//! The Rust type of a whole message, in the directions that it has.

use std::any::type_name;
use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use super::first_of::Way;
use super::make::{self, Make};
use super::protocol::{Address, Replay};
use super::run::{Frame, Run, TypeIndex};
use super::tracer::{Tracer, WriteSample};
use super::write_check::WriteChecker;
use super::{access, guard, replay};

/// The Rust type of a whole message, with its type erased.
pub struct Root {
    pub(super) register: fn(&mut Tracer) -> TypeIndex,
    /// It is `None` if the type has no `Serialize`.
    pub(super) write: Option<WriteSample>,
    /// It is `None` if the type has no `Deserialize`.
    pub(super) replay: Option<fn(&'static [u8]) -> Replay>,
    pub(super) address: Option<Address>,
}

impl Root {
    /// Makes this the type of a postcard-rpc message.
    pub fn at(self, path: &str, key: [u8; 8]) -> Self {
        let address = Address { path: path.into(), key, is_to_server: None, listed: Vec::new() };
        Self { address: Some(address), ..self }
    }

    /// Gives a topic its direction.
    pub fn directed(mut self, is_to_server: bool) -> Self {
        self.address.iter_mut().for_each(|it| it.is_to_server = Some(is_to_server));
        self
    }

    /// Adds the paths of the message's table.
    pub fn listed<'p>(mut self, paths: impl Iterator<Item = &'p str>) -> Self {
        if let Some(address) = &mut self.address {
            address.listed = paths.map(String::from).collect();
        }
        self
    }
}

/// Gives the [`Root`] of a type. The second argument is its marker for `Make`, which is used only
/// if the type has no `Deserialize`.
#[macro_export]
macro_rules! root {
    ($type:ty, $how:ty) => {
        $crate::FoundRoot::root(
            $crate::first_of!($type:
                $crate::TwoWay,
                $crate::ReadOnly,
                $crate::WriteOnly<$how>,
                $crate::WriteOnly<$crate::Unmade>,
                $crate::Neither
            )
            .get(),
        )
    };
}

/// What [`root!`] must find. It exists for the compiler's message about a type with neither trait.
#[diagnostic::on_unimplemented(message = "the type has neither trait")]
pub trait FoundRoot {
    fn root(self) -> Root;
}

impl FoundRoot for Root {
    fn root(self) -> Root {
        self
    }
}

pub struct Neither;

impl<T> Way<T> for Neither {
    type Output = Self;

    fn get() -> Self {
        Self
    }
}

pub struct TwoWay;

impl<T: Deserialize<'static> + Serialize> Way<T> for TwoWay {
    type Output = Root;

    fn get() -> Root {
        Root {
            register: access::type_index_of::<T>,
            write: Some(WriteChecker::check::<T>),
            replay: Some(replay::replay::<T>),
            address: None,
        }
    }
}

pub struct ReadOnly;

impl<T: Deserialize<'static>> Way<T> for ReadOnly {
    type Output = Root;

    fn get() -> Root {
        let replay = |message| replay::read::<T>(message, |_| None);
        Root {
            register: access::type_index_of::<T>,
            write: None,
            replay: Some(replay),
            address: None,
        }
    }
}

pub struct WriteOnly<How>(PhantomData<How>);

impl<T: Serialize + Make<How>, How> Way<T> for WriteOnly<How> {
    type Output = Root;

    fn get() -> Root {
        let register = |tracer: &mut Tracer| {
            let ty = T::register(tracer);
            tracer.writable.insert(ty, make::writable::<T, How>);
            ty
        };
        let write = |tracer: &mut Tracer, frame: Frame| {
            let node = tracer.types[frame.ty].node;
            tracer.run = Run { frames: vec![frame], ..Run::default() };
            let bytes = || make::writable::<T, How>(tracer, node).ok()?.to_bytes();
            guard::call(type_name::<T>(), bytes).ok()?
        };
        Root { register, write: Some(write), replay: None, address: None }
    }
}
