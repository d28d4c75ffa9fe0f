//! Reading a number, `bool`, `char` or string through serde.

use std::num::NonZero;

use serde::{Deserialize, Deserializer};

use crate::contract::{Int, Scalar, Value};

pub fn read<'de, D: Deserializer<'de>>(scalar: Scalar, ron: D) -> Result<Value, D::Error> {
    match scalar {
        Scalar::Bool => bool::deserialize(ron).map(Value::Bool),
        Scalar::Int(int) => read_int(int, ron),
        Scalar::F32 => f32::deserialize(ron).map(|number| Value::F32(number.to_bits())),
        Scalar::F64 => f64::deserialize(ron).map(|number| Value::F64(number.to_bits())),
        Scalar::Char => char::deserialize(ron).map(Value::Char),
        Scalar::String => String::deserialize(ron).map(Value::String),
    }
}

fn read_int<'de, D: Deserializer<'de>>(int: Int, ron: D) -> Result<Value, D::Error> {
    macro_rules! read {
        ($type:ty, $variant:ident) => {
            if int.nonzero {
                NonZero::<$type>::deserialize(ron).map(|it| Value::$variant(it.get().into()))
            } else {
                <$type>::deserialize(ron).map(|it| Value::$variant(it.into()))
            }
        };
    }
    match (int.signed, int.bits) {
        (false, 8) => read!(u8, Unsigned),
        (false, 16) => read!(u16, Unsigned),
        (false, 32) => read!(u32, Unsigned),
        (false, 64) => read!(u64, Unsigned),
        (false, _) => read!(u128, Unsigned),
        (true, 8) => read!(i8, Signed),
        (true, 16) => read!(i16, Signed),
        (true, 32) => read!(i32, Signed),
        (true, 64) => read!(i64, Signed),
        (true, _) => read!(i128, Signed),
    }
}
