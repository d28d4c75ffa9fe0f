//! Implements [`Make`] for references, and for the types that may hold one or a type without
//! `Deserialize`. What a reference points to is leaked.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::fmt::Arguments;
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock};

use super::make::{Made, Make, Maker, Own};

/// Collections are made with fewer entries than this.
const LENGTHS: usize = 3;

fn entries<T: Make<H>, H>(maker: &mut Maker<'_>, length: usize) -> Made<Vec<T>> {
    (0..length).map(|_| maker.part::<T, H>()).collect()
}

fn some_entries<T: Make<H>, H>(maker: &mut Maker<'_>) -> Made<Vec<T>> {
    let length = maker.pick(LENGTHS);
    entries::<T, H>(maker, length)
}

macro_rules! holders {
    ($content:expr => $($holder:ty: $wrap:expr),*) => {$(
        impl<T: Make<H>, H> Make<(H,)> for $holder {
            fn make(maker: &mut Maker<'_>) -> Made<Self> {
                $content(maker).map($wrap)
            }
        }
    )*};
}

holders! { Maker::part::<T, H> =>
    &'static T: |it| &*Box::leak(Box::new(it)),
    &'static mut T: |it| Box::leak(Box::new(it)),
    Box<T>: Box::new, Rc<T>: Rc::new, Arc<T>: Arc::new,
    Cell<T>: Cell::new, RefCell<T>: RefCell::new, Mutex<T>: Mutex::new, RwLock<T>: RwLock::new
}

holders! { some_entries::<T, H> =>
    &'static [T]: |it| &*it.leak(),
    &'static mut [T]: Vec::leak,
    Box<[T]>: Box::from, Rc<[T]>: Rc::from, Arc<[T]>: Arc::from
}

impl<T: Make<H> + Clone, H> Make<(H,)> for Cow<'static, T> {
    fn make(maker: &mut Maker<'_>) -> Made<Self> {
        maker.part::<T, H>().map(Cow::Owned)
    }
}

impl<T: Make<H> + Clone, H> Make<(H,)> for Cow<'static, [T]> {
    fn make(maker: &mut Maker<'_>) -> Made<Self> {
        some_entries::<T, H>(maker).map(Cow::Owned)
    }
}

impl<T: Make<H>, H, const N: usize> Make<(H,)> for [T; N] {
    fn make(maker: &mut Maker<'_>) -> Made<Self> {
        entries::<T, H>(maker, N)?.try_into().or_else(|_| maker.nothing())
    }
}

impl<T: Make<H>, H> Make<(H,)> for Option<T> {
    fn make(maker: &mut Maker<'_>) -> Made<Self> {
        (maker.pick(2) == 1).then(|| maker.part::<T, H>()).transpose()
    }
}

impl<T: Make<H>, H, E: Make<G>, G> Make<(H, G)> for Result<T, E> {
    fn make(maker: &mut Maker<'_>) -> Made<Self> {
        if maker.pick(2) == 0 {
            maker.part::<T, H>().map(Ok)
        } else {
            maker.part::<E, G>().map(Err)
        }
    }
}

/// This is for a `&T` whose `T` is a type parameter.
impl Make<(Own,)> for &'static str {
    fn make(maker: &mut Maker<'_>) -> Made<Self> {
        maker.part::<Self, Own>()
    }
}

impl Make<()> for Arguments<'static> {
    fn make(_: &mut Maker<'_>) -> Made<Self> {
        Ok(format_args!("a"))
    }
}

macro_rules! tuples {
    () => {};
    ($first:ident $first_how:ident $($part:ident $how:ident)*) => {
        impl<$first: Make<$first_how>, $first_how, $($part: Make<$how>, $how),*>
            Make<($first_how, $($how),*)> for ($first, $($part),*)
        {
            fn make(maker: &mut Maker<'_>) -> Made<Self> {
                Ok((maker.part::<$first, $first_how>()?, $(maker.part::<$part, $how>()?),*))
            }
        }
        tuples!($($part $how)*);
    };
}

tuples!(A HA B HB C HC D HD E HE F HF G HG H HH I HI J HJ K HK L HL M HM N HN O HO P HP);

/// The marker for a list, set or map of any crate. `How` has the markers of its entry, or of its
/// key and value.
pub struct Collect<How>(PhantomData<How>);

impl<C: FromIterator<T> + 'static, T: Make<H>, H> Make<Collect<(H,)>> for C
where
    &'static C: IntoIterator<Item = &'static T>,
{
    fn make(maker: &mut Maker<'_>) -> Made<Self> {
        some_entries::<T, H>(maker).map(C::from_iter)
    }
}

impl<C: FromIterator<(K, V)> + 'static, K: Make<H>, H, V: Make<G>, G> Make<Collect<(H, G)>> for C
where
    &'static C: IntoIterator<Item = (&'static K, &'static V)>,
{
    fn make(maker: &mut Maker<'_>) -> Made<Self> {
        some_entries::<(K, V), (H, G)>(maker).map(C::from_iter)
    }
}
