use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Up to a hundred.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Percent(f32);

impl TryFrom<u8> for Percent {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        if number <= 100 { Ok(Self(number.into())) } else { Err("too much") }
    }
}

impl From<Percent> for u8 {
    fn from(percent: Percent) -> Self {
        percent.0 as u8
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Polar", into = "Polar")]
pub struct Point([u16; 2]);

#[derive(Serialize, Deserialize)]
struct Polar {
    radius: u16,
    angle: u16,
}

impl From<Polar> for Point {
    fn from(polar: Polar) -> Self {
        Self([polar.radius, polar.angle])
    }
}

impl From<Point> for Polar {
    fn from(Point([radius, angle]): Point) -> Self {
        Self { radius, angle }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Name {
    text: heapless::String<{ crate::LABEL }>,
}

/// The source would have it be eight flags.
pub struct Flags([bool; 8]);

impl Serialize for Flags {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if out.is_human_readable() {
            return self.0.serialize(out);
        }
        out.serialize_u8((0..8).map(|bit| u8::from(self.0[bit]) << bit).sum())
    }
}

impl<'de> Deserialize<'de> for Flags {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        if input.is_human_readable() {
            return Deserialize::deserialize(input).map(Self);
        }
        u8::deserialize(input).map(|bits| Self(std::array::from_fn(|bit| bits >> bit & 1 == 1)))
    }
}

mod halves {
    use super::*;

    pub fn serialize<S: Serializer>(number: &u64, out: S) -> Result<S::Ok, S::Error> {
        (*number as u32, (number >> 32) as u32).serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<u64, D::Error> {
        <(u32, u32)>::deserialize(input).map(|(low, high)| u64::from(high) << 32 | u64::from(low))
    }
}

#[derive(Serialize, Deserialize)]
pub struct ByHand {
    pub load: Percent,
    pub at: Point,
    pub name: Name,
    pub flags: Box<Flags>,
    #[serde(with = "halves")]
    pub total: u64,
    pub id: uuid::Uuid,
}
