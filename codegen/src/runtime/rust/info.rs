//! What the contract says about a payload.

/// How a schema payload may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Versioning {
    /// On a released track, its enums may gain variants at the end, and nothing else changes.
    Track,
    /// It starts with a format number, and older formats are migrated as they are read.
    Envelope {
        /// The oldest format that is read.
        oldest: u16,
        /// The format that is written.
        current: u16,
    },
}

/// What kind of bytes a payload is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Class {
    /// A postcard value.
    Schema(Versioning),
    /// Little-endian records laid end to end.
    Packed {
        /// The length of one record.
        record_size: usize,
    },
    /// Bytes that the contract does not describe.
    Opaque,
}

/// What the contract says about a payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PayloadInfo {
    /// Its name in the contract.
    pub name: &'static str,
    /// What kind of bytes it is.
    pub class: Class,
    /// Who answers for it. Only an opaque payload may have no owner.
    pub owner: Option<&'static str>,
    /// Where it crosses the boundary, as `package/interface.function#parameter`.
    pub sites: &'static [&'static str],
    /// The name again, where no caller can change it.
    #[allow(dead_code, reason = "a contract may have no payloads")]
    pub(crate) id: &'static str,
}
