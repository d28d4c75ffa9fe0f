//! Messages of postcard-rpc.

use postcard_rpc::standard_icd::*;

fn show(payload: &str, value: &impl serde::Serialize, word: &str) {
    let bytes = postcard::to_allocvec(value).unwrap();
    let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    println!("{payload} {hex} {word}");
}

fn main() {
    show("error", &WireError::FrameTooLong(FrameTooLong { len: 70_001, max: 9 }), "70001");
    show("error", &WireError::FrameTooShort(FrameTooShort { len: 3 }), "FrameTooShort");
    show("error", &WireError::DeserFailed, "DeserFailed");
    show("error", &WireError::KeyTooSmall, "KeyTooSmall");
    for schema in STANDARD_ICD_ENDPOINTS.types.iter().chain(STANDARD_ICD_TOPICS_OUT.types) {
        show(
            "schema",
            &OwnedSchemaData::Type((*schema).into()),
            schema.name.split(' ').next().unwrap(),
        );
    }
    for &(path, request_key, response_key) in STANDARD_ICD_ENDPOINTS.endpoints {
        show(
            "schema",
            &OwnedSchemaData::Endpoint { path: path.into(), request_key, response_key },
            path,
        );
    }
    for &(path, key) in STANDARD_ICD_TOPICS_OUT.topics {
        let direction = postcard_rpc::TopicDirection::ToClient;
        show("schema", &OwnedSchemaData::Topic { path: path.into(), key, direction }, "ToClient");
    }
    let totals = SchemaTotals {
        types_sent: 300,
        endpoints_sent: 2,
        topics_in_sent: 3,
        topics_out_sent: 4,
        errors: 5,
    };
    show("totals", &totals, "300");
}
