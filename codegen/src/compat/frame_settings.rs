//! Comparing what a channel and a service both say of their frames: framing, CRC, length and header.

use super::api_change::ApiChange;
use super::finding::Finding;
use super::label::{Label, quoted};
use super::layout::Layout;
use super::pair::{Pair, Side};
use super::rule::{Rule, Verdict};
use crate::contract::{Channel, Checked, Envelope, Header, Select};

pub struct FrameSettings<'a, 'c> {
    pub contracts: Pair<&'c Checked>,
    pub channels: Pair<&'c Channel>,
    /// The labels of the channels, or of the services that hold them.
    pub labels: &'a Pair<Label>,
}

impl<'c> FrameSettings<'_, 'c> {
    pub fn framing(&self) -> Option<Finding<'c>> {
        let framings = self.channels.map(|it| quoted(Some(it.framing)));
        let api = self.channels.map(Channel::is_a_stream).differs();
        let finding = self.labels.changed(Rule::FramingChanged, "framing", framings)?;
        Some(finding.api(api.then_some(ApiChange::Restructured)))
    }

    pub fn crc(&self) -> Option<Finding<'c>> {
        let names = self.channels.map(|it| quoted(it.crc.map(|crc| crc.name)));
        self.labels.changed(Rule::CrcChanged, "CRC", names)
    }

    /// `longest_content` gives the length of the longest frame that one side accepts.
    pub fn max_frame(&self, longest_content: impl Fn(Side) -> usize) -> Option<Finding<'c>> {
        let limits = self.channels.map(|channel| channel.max_frame.value);
        let roomier = if limits.new < limits.old { Side::Old } else { Side::New };
        let rule = Pair { old: Rule::MaxFrameLowered, new: Rule::MaxFrameRaised }[roomier];
        let mut finding = self.labels.changed(rule, "`max_frame`", limits)?;
        let longest = longest_content(roomier);
        if longest > limits[roomier.other()] {
            return Some(finding);
        }
        finding.message += &format!("; no frame is longer than {longest} bytes");
        Some(finding.allowed().verdicts(Verdict::Safe, Verdict::Safe))
    }

    /// The header's shape is compared as a payload's is. This compares where in it the id is.
    pub fn header(&self) -> Option<Finding<'c>> {
        let headers = Pair::from_fn(|side| {
            let Some(header) = &self.channels[side].header else { return "absent".into() };
            let Some(select) = header.select else { return "without an id".into() };
            let position = position_of(select, header, self.contracts[side]);
            format!("one with the id at position {position}")
        });
        let finding = self.labels.changed(Rule::HeaderChanged, "header", headers)?;
        Some(finding.api(ApiChange::Restructured))
    }
}

/// How many values come before `field` in `header`.
pub fn position_of(field: Select, header: &Header, contract: &Checked) -> usize {
    let layout = Layout::new(contract);
    let before = header.fields(contract).list.iter().take(field.position);
    before.map(|it| layout.width(&it.shape, Envelope::ALL)).sum()
}
