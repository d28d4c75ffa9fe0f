use serde::{Deserialize, Serialize};

/// What a sensor sends.
#[derive(Serialize, Deserialize)]
pub struct Report {
    pub label: heapless::String<8>,
    pub state: State,
    #[cfg(feature = "extra")]
    pub battery: Option<u16>,
}

#[derive(Serialize, Deserialize)]
pub enum State {
    Idle,
    Measuring { samples: Vec<i32> },
}
