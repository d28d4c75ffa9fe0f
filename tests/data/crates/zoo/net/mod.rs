use serde::{Deserialize, Serialize};

pub mod disk {
    /// Where it is stored.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub struct Config {
        pub path: String,
    }
}

/// Where it listens.
#[derive(Serialize, Deserialize)]
pub struct Config {
    pub port: u16,
}

#[derive(Serialize, Deserialize)]
pub enum Report {
    /// Nothing is wrong.
    Fine,
    #[serde(alias = "Both", rename = "Configured")]
    Set(Config, disk::Config),
    Failed {
        /// For people.
        why: crate::Label,
    },
    #[serde(skip)]
    Local,
}
