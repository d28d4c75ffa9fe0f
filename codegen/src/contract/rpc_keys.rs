//! Deriving a postcard-rpc key, which is the FNV-1a hash of a path and then of a shape's schema.

use super::rpc_schema::{SchemaNode, SchemaPart};
use super::{Checked, Key, Shape, TypeId};

/// Why a shape has no key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoKey {
    Recursive(TypeId),
    /// It holds this shape, which has no schema: `usize`, `isize` or a pending part.
    NoSchema(Shape),
    /// The deriver has used up [`KeyDeriver::MAX_BYTES`].
    TooLarge,
}

/// Derives the keys of one contract.
pub struct KeyDeriver<'c> {
    contract: &'c Checked,
    hash: u64,
    bytes_left: usize,
}

const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

impl<'c> KeyDeriver<'c> {
    /// The most bytes that one deriver hashes for all of its keys. A type is hashed each time that
    /// it is used, so a small contract can have a schema of any size.
    pub const MAX_BYTES: usize = 4 << 20;

    pub fn new(contract: &'c Checked) -> Self {
        Self { contract, hash: FNV_OFFSET_BASIS, bytes_left: Self::MAX_BYTES }
    }

    pub fn key(&mut self, path: &str, shape: &Shape) -> Result<Key, NoKey> {
        self.hash = FNV_OFFSET_BASIS;
        self.write(path.as_bytes())?;
        self.write_part(SchemaPart::Shape(shape))?;
        // The hash goes on the wire with its least significant byte first.
        Ok(Key::new(self.hash.swap_bytes()))
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), NoKey> {
        self.bytes_left = self.bytes_left.checked_sub(bytes.len()).ok_or(NoKey::TooLarge)?;
        for byte in bytes {
            self.hash = (self.hash ^ u64::from(*byte)).wrapping_mul(FNV_PRIME);
        }
        Ok(())
    }

    fn write_part(&mut self, part: SchemaPart<'_>) -> Result<(), NoKey> {
        let contract = self.contract;
        let id = part.shape().and_then(Shape::type_id);
        if let Some(id) = id.filter(|id| contract[*id].facts.recursive) {
            return Err(NoKey::Recursive(id));
        }
        let SchemaNode { kind, children, times } = part.node(contract);
        let no_schema = || NoKey::NoSchema(part.shape().unwrap_or(&Shape::Unit).clone());
        self.write(&[kind.ok_or_else(no_schema)?])?;
        std::iter::repeat_n(&children, times).flatten().try_for_each(|(name, child)| {
            self.write(name.unwrap_or_default().as_bytes())?;
            self.write_part(*child)
        })
    }
}
