//! Tests a generated codec against the `postcard` crate, which is the reference implementation.

mod frames;
mod perturb;
mod random;

use std::fmt::Debug;
use std::thread;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

pub use self::frames::{Channel, Read, Reads};
pub use self::perturb::perturbations;
pub use self::random::random_value;

/// The result of a codec function, with any error turned into its message.
pub type Outcome<T> = Result<T, String>;

/// What the tests compare of a decoded view (a value that borrows from its message): the result of
/// its `into_owned`, and the result of its `to_bytes`.
pub type Viewed<T> = (T, Vec<u8>);

/// The codec functions of one generated type under test. Each generated crate defines its own
/// traits, so [`subject!`] collects the functions as pointers.
pub struct Subject<T> {
    /// The name of the type under test, for failure messages.
    pub name: &'static str,
    /// The current format version if the type is an envelope (a struct whose first field is its
    /// format version), and otherwise `None`.
    pub format: Option<u16>,
    /// Encodes a value with `Encode::to_bytes`.
    pub encode: fn(&T) -> Vec<u8>,
    /// Encodes a value with `Encode::encode_to_slice`, into a buffer of exactly `encoded_len`
    /// bytes.
    pub encode_exactly: fn(&T) -> Outcome<Vec<u8>>,
    /// Decodes a message with `Decode::from_bytes`.
    pub decode: fn(&[u8]) -> Outcome<T>,
    /// Checks a message with `Decode::validate`.
    pub validate: fn(&[u8]) -> Outcome<()>,
    /// Decodes a message with the `postcard` crate, through [`read_whole`].
    pub postcard: fn(&[u8]) -> Option<T>,
    /// Reads a message with `View::view_bytes`, and returns the view's `into_owned` and `to_bytes`.
    pub view: fn(&[u8]) -> Outcome<Viewed<T>>,
}

/// Builds the [`Subject`] for a type of a generated crate that has the `serde` and `views` features
/// on.
#[macro_export]
macro_rules! subject {
    ($library:ident, $type:ident, $format:expr) => {
        $crate::Subject::<$library::types::$type> {
            name: concat!(stringify!($library), "::", stringify!($type)),
            format: $format,
            encode: $library::Encode::to_bytes,
            encode_exactly: |value| {
                let mut buffer = vec![0; $library::Encode::encoded_len(value)];
                let written = $library::Encode::encode_to_slice(value, &mut buffer);
                written.map_err(|error| error.to_string())?;
                Ok(buffer)
            },
            decode: |bytes| $library::Decode::from_bytes(bytes).map_err(|error| error.to_string()),
            validate: |bytes| {
                let outcome = <$library::types::$type as $library::Decode>::validate(bytes);
                outcome.map_err(|error| error.to_string())
            },
            postcard: |bytes| $crate::read_whole(bytes),
            view: |bytes| {
                let arena = $library::Arena::new();
                <$library::views::$type as $library::View>::view_bytes(bytes, &arena)
                    .map(|view| {
                        ($library::View::into_owned(view), $library::Encode::to_bytes(&view))
                    })
                    .map_err(|error| error.to_string())
            },
        }
    };
}

/// Builds the [`Subject`] for a type of a generated no-alloc crate that has the `serde` and `alloc`
/// features on.
///
/// The type's values may borrow from the message, so each message is leaked. A no-alloc crate has
/// no views, so `view` tests `take_from_bytes` instead.
#[macro_export]
macro_rules! no_alloc_subject {
    ($library:ident, $type:ident, $format:expr) => {{
        use $library::{Decode, Encode, ErrorKind, types::$type as Value};
        $crate::Subject::<Value> {
            name: concat!(stringify!($library), "::", stringify!($type)),
            format: $format,
            encode: Encode::to_bytes,
            encode_exactly: |value| {
                let mut buffer = vec![0; value.encoded_len()];
                if let Some((_, short)) = buffer.split_first_mut() {
                    assert_eq!(
                        value.encode_to_slice(short).unwrap_err().kind(),
                        ErrorKind::BufferTooSmall
                    );
                }
                value.encode_to_slice(&mut buffer).map_err(|error| error.to_string())?;
                Ok(buffer)
            },
            decode: |bytes| {
                Decode::from_bytes(bytes.to_vec().leak()).map_err(|error| error.to_string())
            },
            validate: |bytes| <Value as Decode>::validate(bytes).map_err(|error| error.to_string()),
            postcard: |bytes| $crate::read_whole(bytes.to_vec().leak()),
            view: |bytes| match <Value as Decode>::take_from_bytes(bytes.to_vec().leak()) {
                Ok((value, [])) => Ok((Clone::clone(&value), value.to_bytes())),
                Ok((_, rest)) => {
                    Err(format!("trailing bytes at byte {}", bytes.len() - rest.len()))
                }
                Err(error) => Err(error.to_string()),
            },
        }
    }};
}

/// Decodes `bytes` with the `postcard` crate. Returns `None` on an error or if bytes are left over.
pub fn read_whole<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(value)
}

impl<T: Serialize + Deserialize<'static> + Debug> Subject<T> {
    /// Compares the codec with postcard on `rounds` random values and on corrupted copies of their
    /// bytes. Returns the length of the longest message, or `None` if no value could be made.
    pub fn check(&self, rounds: usize) -> Option<usize> {
        let mut rng = Rng::with_seed(7);
        let mut longest = None;
        for _ in 0..rounds {
            self.check_bytes(&[rng.u8(..4), rng.u8(..4), rng.u8(..)]);
            let value: T = random_value(&mut rng, self.format)?;
            let bytes = postcard::to_stdvec(&value).expect("postcard encodes any value");
            assert_eq!((self.encode)(&value), bytes, "{}: {value:?}", self.name);
            assert_eq!((self.encode_exactly)(&value).as_ref(), Ok(&bytes), "{}", self.name);
            assert!(self.check_bytes(&bytes), "{} refuses {value:?}", self.name);
            for perturbed in perturbations(&mut rng, &bytes) {
                self.check_bytes(&perturbed);
            }
            longest = longest.max(Some(bytes.len()));
        }
        longest
    }

    /// Runs [`check`](Self::check), and asserts what the contract implies about the type: that it
    /// has values if `has_values`, and a maximum encoded length if `is_bounded`.
    ///
    /// `bound` is the type's `MAX_ENCODED_LEN`, or `usize::MAX` if it has none.
    pub fn check_as_promised(&self, has_values: bool, is_bounded: bool, bound: usize) {
        let name = self.name;
        let longest = self.check(12);
        assert!(longest.is_some() || !has_values, "{name}: no value was checked");
        assert!(bound < usize::MAX || !is_bounded, "{name} has no `MAX_ENCODED_LEN`");
        assert!(longest <= Some(bound), "{name}: {longest:?} bytes exceed its bound of {bound}");
    }

    /// Checks that `decode`, `validate` and `view` agree with each other and with postcard on
    /// `bytes`. Returns whether they accept the message.
    pub fn check_bytes(&self, bytes: &[u8]) -> bool {
        let context = || format!("{} on {bytes:02x?}", self.name);
        let ours = (self.decode)(bytes);
        let refusal = ours.as_ref().err();
        assert_eq!((self.validate)(bytes).err().as_ref(), refusal, "validate: {}", context());
        match ((self.view)(bytes), &ours) {
            (Ok((owned, encoded)), Ok(value)) => {
                assert_eq!(fingerprint(&owned), fingerprint(value), "view: {}", context());
                assert_eq!(encoded, (self.encode)(value), "encoded view: {}", context());
            }
            (viewed, _) => assert_eq!(viewed.err().as_ref(), refusal, "view: {}", context()),
        }
        // Skip the comparison with postcard for a message in any format version but the current
        // one, which serde cannot read, and for one that exceeds the depth limit, which could
        // overflow postcard's stack.
        let is_other_format =
            self.format.is_some() && postcard::from_bytes(bytes).ok() != self.format;
        if !is_other_format && !refusal.is_some_and(|message| message.contains("depth limit")) {
            let mut theirs = (self.postcard)(bytes).as_ref().map(fingerprint);
            // Generated code checks a set's or map's bound before it drops duplicate keys, and
            // `heapless` checks it after. So ignore postcard's value if it re-encodes to fewer
            // bytes, which shows that duplicates were dropped.
            if refusal.is_some_and(|message| message.contains("exceeds the bound")) {
                theirs.take_if(|(_, again)| {
                    again.as_ref().is_some_and(|again| again.len() < bytes.len())
                });
            }
            assert_eq!(ours.as_ref().ok().map(fingerprint), theirs, "{refusal:?}: {}", context());
        }
        ours.is_ok()
    }
}

/// Runs `checks` on a thread with a 64 MiB stack, which serde needs for deeply nested types.
pub fn on_large_stack(checks: fn()) {
    thread::Builder::new().stack_size(64 << 20).spawn(checks).unwrap().join().unwrap();
}

/// Returns a comparable form of `value`. Unlike `==` on the value, it treats equal NaNs as equal.
fn fingerprint<T: Serialize + Debug>(value: &T) -> (String, Option<Vec<u8>>) {
    (format!("{value:?}"), postcard::to_stdvec(value).ok())
}
