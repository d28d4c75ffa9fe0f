//! Adds random channels to a random contract.

use serde_json::{Value, json};

use super::{CRCS, ContractGenerator, FIELD_NAMES, FRAMINGS, SELECTS, TYPE_NAMES};

const NAMES: &str = "type self channels con core crc payloads runtime Low-Power std";
/// Names that generated channel code already uses. A random header type is given one of them, to
/// provoke a clash.
const TAKEN_NAMES: &str =
    "Frame Message Header Channel Reader Content Codec Layout Framing Sealed Crc";

impl ContractGenerator {
    pub(super) fn add_channels(&mut self, contract: &mut Value) {
        self.has_format_marks = false;
        let header = self.pick(TAKEN_NAMES);
        let select = self.pick(SELECTS);
        let mut fields = self.fields(0, 2);
        fields.retain(|field| field["name"] != "type");
        fields.insert(self.rng.usize(..=fields.len()), json!({ "name": "type", "type": select }));
        contract["types"][header] = json!({ "struct": fields });

        let opaque = "frame";
        let packed = "sealed";
        contract["payloads"][opaque] = json!({ "class": "opaque" });
        let record = json!([{ "name": self.pick(FIELD_NAMES), "type": "u16" }]);
        contract["payloads"][packed] = json!({ "class": "packed", "owner": "o", "record": record });
        let payloads = Vec::from_iter(contract["payloads"].as_object().unwrap().keys().cloned());

        let [many, one] = self.names(NAMES, 2)[..] else { unreachable!() };
        let sign = if select.contains('i') && !select.contains('u') { -1 } else { 1 };
        let names = self.names(TYPE_NAMES, payloads.len());
        let messages = payloads.iter().zip(names).zip(1..).map(|((payload, name), position)| {
            self.documented(json!({ "id": sign * position * 21, "name": name, "payload": payload }))
        });
        let messages = Value::from_iter(messages);
        contract["channels"][many] =
            self.channel(json!({ "header": header, "select": "type", "messages": messages }));

        let mut channel = json!({ "messages": [{ "payload": self.rng.choice(&payloads) }] });
        if self.rng.bool() {
            channel["header"] = header.into();
        }
        contract["channels"][one] = self.channel(channel);
    }

    fn channel(&mut self, mut channel: Value) -> Value {
        channel["framing"] = self.pick(FRAMINGS).into();
        channel["max_frame"] = self.rng.u16(1000..5000).into();
        if self.rng.bool() {
            channel["crc"] = self.pick(CRCS).into();
        }
        self.documented(channel)
    }
}
