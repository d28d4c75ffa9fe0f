//! Messages of iroh-base.

use iroh_base::{CustomAddr, EndpointAddr, SecretKey, TransportAddr};

fn show(payload: &str, value: &impl serde::Serialize, word: &str) {
    let bytes = postcard::to_allocvec(value).unwrap();
    let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    println!("{payload} {hex} {word}");
}

fn main() {
    let secret = SecretKey::from_bytes(&[7; 32]);
    let mut address = EndpointAddr::new(secret.public());
    show("address", &address, "addrs");
    for (way, word) in [
        (TransportAddr::Relay("https://relay.example/".parse().unwrap()), "relay.example"),
        (TransportAddr::Ip("192.0.2.1:4433".parse().unwrap()), "4433"),
        (TransportAddr::Ip("[2001:db8::1]:443".parse().unwrap()), "V6"),
        (TransportAddr::Custom(CustomAddr::from_parts(70_001, &[9; 40])), "70001"),
    ] {
        address.addrs.insert(way);
        show("address", &address, word);
    }
    show("signature", &secret.sign(b"text"), "[");
}
