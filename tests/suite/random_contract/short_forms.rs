//! Rewrites some of a random contract's payloads and variants in their short forms.

use serde_json::Value;

use super::ContractGenerator;

impl ContractGenerator {
    pub(super) fn shorten(&mut self, contract: &mut Value) {
        for payload in contract["payloads"].as_object_mut().unwrap().values_mut() {
            if payload["versioning"] == "track" && self.one_in(4) {
                *payload = payload["shape"].take();
            } else if payload["class"] == "schema" && self.rng.bool() {
                let is_usual = |key: &str, value: &Value| key == "class" || value == "track";
                payload.as_object_mut().unwrap().retain(|key, value| !is_usual(key, value));
            }
        }
        let types = contract["types"].as_object_mut().unwrap().values_mut();
        for variant in types.filter_map(|def| def.get_mut("enum")?.as_array_mut()).flatten() {
            let Some(keys) = variant.as_object_mut().filter(|_| self.rng.bool()) else { continue };
            keys.remove("index");
            if keys.len() == 1 {
                *variant = variant["name"].take();
            }
        }
    }
}
