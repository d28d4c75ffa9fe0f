//! Compares the contract with a payload whose Rust type has no `Deserialize`.
//!
//! The crate cannot be given a message. So the contract must read the samples that the crate wrote,
//! and must treat other messages as the imported contract does, whose shapes are those that the
//! crate's `Serialize` was seen to write.

use super::comparer::Comparer;
use super::finding::{Finding, FindingKind};
use super::messages::{in_current_format, is_beyond_comparison};
use super::reading::Reading;
use crate::runtime::wire::ErrorKind;

impl Comparer<'_> {
    /// Returns the findings about the crate's samples, and about the test `messages`.
    pub fn compare_write_only(&self, messages: &[Vec<u8>]) -> Vec<Finding> {
        let samples = self.payload.samples.iter().map(|it| in_current_format(self.contract, it));
        let samples = samples.filter_map(|sample| self.compare_written(&sample, true));
        let others = messages.iter().filter(|_| self.traced.is_some());
        samples.chain(others.filter_map(|message| self.compare_written(message, false))).collect()
    }

    /// `is_sample` says that the crate has written `message`.
    fn compare_written(&self, message: &[u8], is_sample: bool) -> Option<Finding> {
        if self.traced.is_none() && self.contract.decode(message, None).is_ok() {
            return None;
        }
        let ours = Reading::of(self.contract, message);
        let traced = Reading::of(self.traced.unwrap_or(self.contract), message);
        let apart = || ours.divergence(Some(&traced));
        let (kind, at) = match (&ours.result, &traced.result) {
            (Err(error), _) | (Ok(_), Err(error)) if is_beyond_comparison(error) => return None,
            (Ok(_), Ok(_)) => ours.first_difference(&traced).or_else(|| {
                Some((FindingKind::OtherOrder, ours.first_reordering(&traced, self.contract)?))
            })?,
            (Ok(_), Err(_)) => (FindingKind::NeverWritten, apart()),
            // A Rust type that was made up for the payload, such as `Vec<Mode>` for `list<Mode,
            // 2>`, has no bound.
            (Err(error), _)
                if self.payload.is_synthesized
                    && matches!(error.kind(), ErrorKind::BoundExceeded { .. }) =>
            {
                return None;
            }
            (Err(_), Err(_)) if !is_sample => return None,
            (Err(_), _) => (FindingKind::WritesUnreadable, apart()),
        };
        let theirs = match &traced.result {
            Ok(_) => traced.describe_as("writes it for", at.offset),
            Err(_) if is_sample => "writes it".into(),
            Err(error) => format!("has no such value: {error}"),
        };
        Some(Finding {
            kind,
            location: self.location(&at.path, false)?,
            payload: self.payload.name.clone(),
            witness: message.into(),
            readings: [ours.describe(at.offset), theirs],
        })
    }
}
