//! Tests that using a deprecated item warns, and that using its neighbours does not. The batch
//! denies warnings, and an `expect` that nothing fulfils is one.

use boiler::types::Order;

/// Compiles only if each statement warns of a deprecation by itself.
macro_rules! each_warns {
    ($($use:expr;)*) => {$(
        #[expect(deprecated)]
        let _ = $use;
    )*};
}

#[test]
fn a_deprecated_type_field_variant_or_payload_warns() {
    let status = heater::types::Status::default();
    let mut samples = heater::payloads::samples::decode(&[1, 0, 2, 0]).unwrap();
    let record = samples.next().unwrap();
    assert_eq!((status.temp, record.temp), (0, 1));
    each_warns! {
        heater::types::Slots::LEFT;
        size_of::<heater::types::Ticks>();
        status.cause;
        record.supply;
        heater::types::Cause::Overheat;
        heater::payloads::code::decode(&[0]);
        heater::channels::uart::Message::Code(heater::types::Code::Busy);
        no_alloc_heater::types::Cause::Overheat;
        no_alloc_heater::payloads::code::NAME;
    }
}

#[test]
fn the_builders_accessors_and_views_of_a_deprecated_item_warn() {
    let order = Order::fill(1, 200).with_rate(3).build();
    let bytes = boiler::payloads::order::encode(&order);
    let arena = boiler::Arena::new();
    let view = boiler::payloads::order::view(&bytes, &arena).unwrap();
    assert_eq!((*order.target(), view.target()), (200, 200));
    each_warns! {
        Order::drain(1, 200);
        size_of::<boiler::builders::order::Drain>();
        Order::fill(1, 200).with_label("a");
        order.zone();
        view.zone();
        matches!(view, boiler::views::Order::Drain { .. });
        matches!(view, boiler::views::Order::Fill { label: "", .. });
    }
}
