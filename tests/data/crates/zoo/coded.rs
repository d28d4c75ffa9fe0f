use serde::{Deserialize, Serialize};
use serde_repr::{Deserialize_repr, Serialize_repr};

const BASE: u32 = 70_000;

#[derive(Serialize_repr, Deserialize_repr)]
#[repr(u32)]
pub enum Code {
    /// Try later.
    Busy = BASE + 5,
    #[cfg(feature = "extra")]
    Extra = 2,
    Gone = 9,
}

/// Its numbers on the wire are not its discriminants.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Gear {
    Low,
    High,
}

impl TryFrom<u8> for Gear {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        match number {
            20 => Ok(Self::Low),
            10 => Ok(Self::High),
            _ => Err("no such gear"),
        }
    }
}

impl From<Gear> for u8 {
    fn from(gear: Gear) -> Self {
        if let Gear::Low = gear { 20 } else { 10 }
    }
}

macro_rules! signs {
    ($($name:ident $value:literal)*) => {
        #[derive(Serialize_repr, Deserialize_repr)]
        #[repr(i8)]
        pub enum Sign { $($name = $value),* }
    };
}

signs!(Down -1 Up 1);

#[derive(Serialize, Deserialize)]
pub struct Coded {
    pub code: Option<Code>,
    pub maybe: Option<Gear>,
    pub gear: Gear,
    pub sign: Sign,
    pub made: crate::Made,
}
