//! Tests of the clients and servers that are generated for services.

mod calls;
mod devices;
mod faulty_link;
mod folded_keys;
mod late_replies;
mod options;
mod peer;
mod ports;
mod server;
mod tasks;
mod tcp;
mod topics;
