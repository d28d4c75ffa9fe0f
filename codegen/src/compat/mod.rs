//! The gate: comparing a contract with earlier versions of it.
//!
//! [`messages`] asks two questions of the wire. Do the old bytes still decode? And does every value
//! keep its names? [`channels`], [`services`] and [`roots`] pair the payloads. A [`walk`] then goes
//! through both contracts' messages side by side, with [`shapes`], [`rows`] and [`enums`] comparing
//! the bytes, and [`names`] the names. [`flags`], [`quantity`] and [`fallbacks`] compare what the
//! values mean. A breaking finding gets a [`witness`].
//!
//! [`registries`] and [`documents`] ask whether old RON files still load. [`history`] compares with
//! several releases, and applies the decisions in [`accepted`].

pub mod accepted;
mod api_change;
mod channels;
mod definitions;
mod deprecations;
mod depth;
mod documents;
mod enums;
mod fallbacks;
mod finding;
mod fingerprint;
mod flags;
mod formats;
mod frame_settings;
mod frame_witness;
mod graph;
pub mod history;
mod label;
mod layout;
mod meaning;
mod member;
mod memory;
mod messages;
mod names;
mod pair;
mod payload_pair;
mod payloads;
mod quantity;
mod readings;
mod registries;
mod roots;
mod rows;
mod rule;
mod schema_edits;
mod services;
mod shape_kind;
mod shapes;
mod spelling;
#[cfg(test)]
mod tests;
mod texts;
mod version;
mod walk;
mod witness;

pub use self::api_change::{ApiChange, ItemKind};
pub use self::finding::{Finding, Severity, Witness, grouped};
pub use self::pair::Pair;
pub use self::rule::Verdict;
pub use self::version::{Version, waiver};
