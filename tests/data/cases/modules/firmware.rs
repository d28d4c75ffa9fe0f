
// What the firmware's own code has around its module.

#[derive(Clone, Debug, PartialEq)]
pub struct Millivolts(pub u16);

impl From<u16> for Millivolts {
    fn from(level: u16) -> Self {
        Self(level)
    }
}

impl From<Millivolts> for u16 {
    fn from(level: Millivolts) -> Self {
        level.0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rail(pub bool);

impl From<firmware::types::Rail> for Rail {
    fn from(rail: firmware::types::Rail) -> Self {
        Self(rail == firmware::types::Rail::Radio)
    }
}

impl From<Rail> for firmware::types::Rail {
    fn from(rail: Rail) -> Self {
        [Self::Core, Self::Radio][usize::from(rail.0)]
    }
}

impl firmware::types::Order {
    pub fn new(level: u16) -> Self {
        Self { level: Millivolts(level), ..Self::default() }
    }
}

pub fn idle_level() -> Millivolts {
    firmware::types::Order::new(0).level
}
