//! Comparing what all the frames of a service have in common.

use crate::compat::api_change::ApiChange;
use crate::compat::finding::Finding;
use crate::compat::frame_settings::{FrameSettings, position_of};
use crate::compat::label::Label;
use crate::compat::layout::Layout;
use crate::compat::pair::{Pair, Side};
use crate::compat::rule::{NEW_SERVICE, Rule};
use crate::contract::{Checked, Direction, Envelope, Field, Service};
use crate::value::encode_value;

pub fn compare<'c>(
    contracts: Pair<&'c Checked>,
    services: Pair<&'c Service>,
    labels: &Pair<Label>,
) -> Vec<Finding<'c>> {
    let protocols = services.map(|it| if it.is_postcard_rpc() { "`postcard-rpc`" } else { "none" });
    if let Some(finding) = labels.changed(Rule::ProtocolChanged, "`protocol`", protocols) {
        // The calls and topics are not compared, so any further edit must be another change.
        let detail = format!(" #{:016x}", contracts.new.fingerprint());
        return vec![finding.detail(&detail).api(ApiChange::Restructured)];
    }
    let settings =
        FrameSettings { contracts, channels: services.map(|it| &it.channels.to_server), labels };
    let max_frame = settings.max_frame(|side| {
        let longest = |to| contracts[side].longest_accepted_content(&services[side].channels[to]);
        longest(Direction::ToServer).max(longest(Direction::ToClient))
    });
    let sequences =
        Pair::from_fn(|side| match services[side].sequence.zip(services[side].header()) {
            Some((field, header)) => {
                format!("at position {}", position_of(field, header, contracts[side]))
            }
            None => "absent".into(),
        });
    let sequence = labels.changed(Rule::SequenceChanged, "sequence number", sequences);
    let fixed_values = fixed_values(contracts, services, labels).filter(|_| sequence.is_none());
    let of_layout = [settings.framing(), settings.crc(), settings.header(), sequence];
    let of_layout = of_layout.into_iter().flatten().map(|finding| finding.breaking(NEW_SERVICE));
    of_layout.chain(max_frame).chain(fixed_values).collect()
}

/// Clients and servers write the default of each header field other than the id and the sequence
/// number, such as a protocol's version. So a peer sees it change.
fn fixed_values<'c>(
    contracts: Pair<&'c Checked>,
    services: Pair<&'c Service>,
    labels: &Pair<Label>,
) -> Option<Finding<'c>> {
    let fields = |side: Side| services[side].fixed_header_fields(contracts[side]);
    let widths = Pair::from_fn(|side| {
        let layout = Layout::new(contracts[side]);
        fields(side).map(|field| layout.width(&field.shape, Envelope::ALL)).sum::<usize>()
    });
    // If values have come or gone, the header has a breaking finding already.
    if widths.differs() {
        return None;
    }
    let values = Pair::from_fn(|side| {
        let contract = contracts[side];
        let bytes = |field: &Field| {
            Some(encode_value(contract, &field.shape, &contract.default_of_field(field)?))
        };
        format!("`{}`", hex::encode(Vec::from_iter(fields(side).filter_map(bytes).flatten())))
    });
    let finding =
        labels.changed(Rule::DefaultChanged, "header's fixed content, in hex,", values)?;
    Some(finding.unconfirmed_with(
        "every frame carries the header's defaults, so restore them, or accept the change if peers \
         allow both values",
    ))
}
