//! Reading an integer of any width and encoding, as generated code does on a 64-bit target.

use crate::contract::{Int, IntKind, Value};
use crate::runtime::wire::{Error, ErrorKind, Format, Reader};

/// Reads an integer that is encoded as `wire`, and returns it as a value of the integer type
/// `held`. The two types differ if a later envelope format widened the field, as from `u8` to
/// `u16`.
pub fn read_int(r: &mut Reader<'_, impl Format>, wire: Int, held: Int) -> Result<Value, Error> {
    let read = if wire.is_varint() { varint } else { fixed };
    let allowed = |value: Value| Some(value).filter(|it| !wire.nonzero || !it.is_zero());
    Ok(match r.narrowed(|r| read(r, wire), allowed, || ErrorKind::UnexpectedZero)? {
        Value::Unsigned(number) if held.signed => Value::Signed(number.cast_signed()),
        value => value,
    })
}

fn varint<F: Format>(r: &mut Reader<'_, F>, int: Int) -> Result<Value, Error> {
    Ok(match (int.signed, int.bits) {
        (false, 16) => Value::Unsigned(r.value::<u16>()?.into()),
        (false, 32) => Value::Unsigned(r.value::<u32>()?.into()),
        (false, 64) => Value::Unsigned(r.value::<u64>()?.into()),
        (false, _) => Value::Unsigned(r.value()?),
        (true, 16) => Value::Signed(r.value::<i16>()?.into()),
        (true, 32) => Value::Signed(r.value::<i32>()?.into()),
        (true, 64) => Value::Signed(r.value::<i64>()?.into()),
        (true, _) => Value::Signed(r.value()?),
    })
}

/// Reads an integer that is not a varint, such as `u8` or `u32be`, which always takes
/// `int.bits / 8` bytes.
fn fixed<F: Format>(r: &mut Reader<'_, F>, int: Int) -> Result<Value, Error> {
    // Put the bytes in the high end of a 128-bit integer, so that shifting right extends the sign.
    let mut bytes = [0; 16];
    let spare = 128 - int.bits;
    let own = &mut bytes[spare as usize / 8..];
    for byte in own.iter_mut() {
        *byte = r.byte()?;
    }
    if int.kind == IntKind::BigEndian {
        own.reverse();
    }
    Ok(if int.signed {
        Value::Signed(i128::from_le_bytes(bytes) >> spare)
    } else {
        Value::Unsigned(u128::from_le_bytes(bytes) >> spare)
    })
}
