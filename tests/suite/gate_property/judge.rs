//! Decides whether a change harms old messages, by decoding samples with both contracts.
//!
//! A change is harmless if each old message decodes to the same values, and each value's old path
//! is a subsequence of its new path. Each number must also keep its units, its scale and the names
//! of its bits. There are two exceptions:
//!
//! - A struct, enum or flags type whose name is gone may have one new name in its place, the same
//!   everywhere.
//! - A payload whose name is gone is judged through its sites, or through its messages if it has no
//!   sites.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::decoder::{Decoded, Reading, Step, decode_frame, decode_payload};
use super::model::{Channel, Contract, Flag, Measure, Payload, same_name};
use super::sampler::{sample_frames, sample_payload};

/// `Err` describes the harm.
type Verdict = Result<(), String>;

pub struct Judge<'a> {
    old: &'a Contract,
    new: &'a Contract,
    /// For each struct or enum whose name is gone, the new names that fit every path so far.
    successors: BTreeMap<&'a str, Vec<&'a str>>,
    /// How many messages both contracts have decoded.
    pub decoded: usize,
}

impl<'a> Judge<'a> {
    pub fn new(old: &'a Contract, new: &'a Contract) -> Self {
        let added = new.types.keys().map(String::as_str).filter(|name| !old.has_type(name));
        let added: Vec<_> = added.collect();
        let gone = old.types.iter().filter(|(name, _)| !new.has_type(name));
        let renamable = gone.filter(|(_, definition)| definition.has_named_members());
        let successors = renamable.map(|(name, _)| (name.as_str(), added.clone())).collect();
        Self { old, new, successors, decoded: 0 }
    }

    /// Describes the first harm that the samples show.
    pub fn find_harm(&mut self, rng: &mut Rng) -> Option<String> {
        let old = self.old;
        let payloads = old.payloads.iter().try_for_each(|payload| self.payload(payload, rng));
        let channels = |()| old.channels.iter().try_for_each(|channel| self.channel(channel, rng));
        payloads.and_then(channels).err()
    }

    fn payload(&mut self, old: &'a Payload, rng: &mut Rng) -> Verdict {
        let name = &old.name;
        let has_sites = |new: &&Payload| old.sites.iter().all(|site| new.sites.contains(site));
        let new = match self.new.payload(name) {
            Some(new) => Some(new).filter(has_sites),
            None if !old.sites.is_empty() => self.new.payloads.iter().find(has_sites),
            None if self.old.messages().any(|message| message.payload == *name) => return Ok(()),
            None => return Err(format!("payload `{name}` is gone")),
        };
        let new = new.ok_or_else(|| format!("payload `{name}` has lost a site"))?;
        for bytes in sample_payload(self.old, old, rng) {
            let before = decode_payload(self.old, old, &bytes).expect("a sample decodes");
            let verdict = match decode_payload(self.new, new, &bytes) {
                Some(after) => self.compare(&before, &after),
                None => Err("the new reader refuses it".into()),
            };
            verdict.map_err(|harm| format!("{} as `{name}`: {harm}", hex::encode(&bytes)))?;
        }
        Ok(())
    }

    fn channel(&mut self, old: &'a Channel, rng: &mut Rng) -> Verdict {
        let channel = &old.name;
        let new = self.new.channels.iter().find(|new| same_name(&new.name, channel));
        let new = new.ok_or_else(|| format!("channel `{channel}` is gone"))?;
        for message in &old.messages {
            for bytes in sample_frames(self.old, old, message, rng) {
                let (name, before) = decode_frame(self.old, old, &bytes).expect("a sample decodes");
                let verdict = match decode_frame(self.new, new, &bytes) {
                    Some((new_name, after)) if same_name(&name, &new_name) => {
                        self.compare(&before, &after)
                    }
                    Some((new_name, _)) => Err(format!("it is now the message `{new_name}`")),
                    None => Err("the new reader refuses it".into()),
                };
                let describe =
                    |harm| format!("{} as `{name}` on `{channel}`: {harm}", hex::encode(&bytes));
                verdict.map_err(describe)?;
            }
        }
        Ok(())
    }

    fn compare(&mut self, before: &Decoded<'a>, after: &Decoded<'a>) -> Verdict {
        self.decoded += 1;
        for (old, new) in before.read.iter().zip(&after.read) {
            if !self.is_kept(old, new) {
                return Err(format!("\n  old reads {old}\n  new reads {new}"));
            }
            self.narrow_successors(old, new);
        }
        if before.read.len() != after.read.len() {
            return Err(format!("{} values became {}", before.read.len(), after.read.len()));
        }
        let is_lost = |old: &&Reading| !after.filled.iter().any(|new| self.is_kept(old, new));
        match before.filled.iter().find(is_lost) {
            Some(old) => Err(format!("only the old reader fills in {old}")),
            None => Ok(()),
        }
    }

    fn is_kept(&self, old: &Reading, new: &Reading) -> bool {
        let keeps_measure = |old: Measure| {
            new.measure
                .is_some_and(|new| old.scale == new.scale && old.units.or(new.units) == new.units)
        };
        let keeps_flag = |old: &Flag| {
            new.flags.iter().any(|new| old.bit == new.bit && same_name(&old.name, &new.name))
        };
        old.datum == new.datum
            && old.measure.is_none_or(keeps_measure)
            && old.flags.iter().all(keeps_flag)
            && is_subsequence(&old.path, &new.path, |old, new| self.is_same_step(old, new))
    }

    fn is_same_step(&self, old: Step, new: Step) -> bool {
        match (old, new) {
            (Step::Type(old), Step::Type(new)) => match self.successors.get(old) {
                Some(successors) => successors.contains(&new),
                None => same_name(old, new),
            },
            (Step::Member(old), Step::Member(new)) => same_name(old, new),
            _ => old == new,
        }
    }

    /// For each renamed type on the path of `old`, drops the new names that do not fit `new`.
    fn narrow_successors(&mut self, old: &Reading<'a>, new: &Reading) {
        for &renamed in &old.path {
            let Step::Type(name) = renamed else { continue };
            let Some(mut successors) = self.successors.get(name).cloned() else { continue };
            successors.retain(|successor| {
                is_subsequence(&old.path, &new.path, |old, new| {
                    if old == renamed {
                        new == Step::Type(successor)
                    } else {
                        self.is_same_step(old, new)
                    }
                })
            });
            self.successors.insert(name, successors);
        }
    }
}

fn is_subsequence(old: &[Step], new: &[Step], is_same: impl Fn(Step, Step) -> bool) -> bool {
    let mut rest = new.iter();
    old.iter().all(|old| rest.any(|new| is_same(*old, *new)))
}
