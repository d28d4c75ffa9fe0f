//! Tests which port types convert to which, and the values that the conversions give.

use manifold_contract::types::IoType;
use manifold_io_signatures::{Fixed, Text, Value, ValueError, reaches};

#[test]
fn each_pair_of_types_converts_only_if_the_table_allows_it() {
    let values = [
        Value::None,
        Value::Bool(true),
        Value::Int(3),
        Value::Fixed(Fixed { thousandths: 1500 }),
        Value::Entity(Some(9)),
        Value::Tag("a:b".into()),
        Value::Text(Text::default()),
    ];
    // `table[i]` has an `x` at position `j` if `values[i]` converts to the type of `values[j]`.
    let table = ["x......", "xx.....", "x.xx...", "x..x...", "xx..x..", "x....x.", "x.....x"];
    for (value, row) in values.iter().zip(table) {
        for (to, cell) in values.iter().map(Value::io_type).zip(row.chars()) {
            assert_eq!(reaches(value.io_type(), to), cell == 'x', "{value:?} to {to:?}");
            assert_eq!(
                value.clone().convert(to).ok().map(|value| value.io_type()),
                (cell == 'x').then_some(to)
            );
        }
    }
}

#[test]
fn an_int_converts_to_an_equal_fixed_and_an_entity_to_whether_it_exists() {
    assert_eq!(
        Value::Int(-3).convert(IoType::Fixed),
        Ok(Value::Fixed(Fixed { thousandths: -3000 }))
    );
    assert_eq!(Value::Int(i64::MAX / 1000 + 1).convert(IoType::Fixed), Err(ValueError::Overflow));
    assert_eq!(Value::Entity(Some(0)).convert(IoType::Bool), Ok(Value::Bool(true)));
    assert_eq!(Value::Entity(None).convert(IoType::Bool), Ok(Value::Bool(false)));
}

#[test]
fn fixed_and_text_refuse_values_out_of_range() {
    assert_eq!(Fixed::try_from(-0.0126).unwrap().to_string(), "-0.013");
    for number in [f64::NAN, f64::INFINITY, 1e16] {
        assert_eq!(Fixed::try_from(number), Err(ValueError::Overflow));
    }
    assert_eq!(Text::new("é".repeat(32)).unwrap().as_str().len(), 64);
    assert_eq!(Text::new("é".repeat(32) + "!"), Err(ValueError::TextTooLong(65)));
}
