//! `PayloadInfo` and the types of its fields.

/// How a postcard payload may change between releases of its contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Versioning {
    /// The payload has no format number, and is versioned by the contract's release track (a series
    /// of compatible releases). Once the track is released, the only change allowed is adding
    /// variants at the end of the payload's enums.
    Track,
    /// The payload starts with a format number, which identifies its layout. A message in an older
    /// format is converted to the current format as it is read.
    Envelope {
        /// The oldest format that can still be decoded.
        oldest: u16,
        /// The newest format, which encoding writes by default.
        current: u16,
    },
}

/// How a payload is encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Class {
    /// The payload is one postcard-encoded value, whose type the contract describes.
    Schema(Versioning),
    /// The payload is a series of fixed-size little-endian records with nothing between them.
    Packed {
        /// The length of one record in bytes.
        record_size: usize,
    },
    /// The payload is raw bytes that the contract does not describe.
    Opaque,
}

/// Metadata about a payload, from the contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PayloadInfo {
    /// The payload's name in the contract.
    pub name: &'static str,
    /// How the payload is encoded.
    pub class: Class,
    /// The person or team responsible for the payload. Only an opaque payload may have no owner.
    pub owner: Option<&'static str>,
    /// The function parameters and results that carry this payload in WIT (WebAssembly Interface
    /// Types) files, such as `demo:net/http.post#body`.
    pub sites: &'static [&'static str],
    /// A private copy of `name`, which still identifies the payload if a caller changes the public
    /// field.
    #[allow(dead_code, reason = "a contract may have no payloads")]
    pub(crate) id: &'static str,
}
