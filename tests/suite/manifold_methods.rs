//! Tests the hand-written methods of Manifold's crate, which are in `contract/methods.rs`.

use manifold_contract::payloads::layout_transforms;
use manifold_contract::types::{
    BindingValueKind, BlockBox, BlockPos, LayoutOp, LayoutTransform, Schedule, Side,
};
use manifold_contract::{Arena, Decode, Encode, views};

#[test]
fn a_normalized_box_has_each_axis_sorted() {
    let at = |x, y, z| BlockPos { x, y, z };
    let sorted = BlockBox { min: at(-4, i32::MIN, 7), max: at(3, i32::MAX, 7) };
    let mixed = BlockBox { min: at(3, i32::MIN, 7), max: at(-4, i32::MAX, 7) };
    let reversed = BlockBox { min: at(1, 2, 3), max: at(-1, -2, -3) };
    assert_eq!(mixed.normalized(), sorted);
    assert_eq!(sorted.normalized(), sorted);
    assert_eq!(reversed.normalized(), BlockBox { min: reversed.max, max: reversed.min });
}

#[test]
fn a_schedule_runs_on_the_side_that_it_is_named_for() {
    let schedules = (0..4).map(|index| Schedule::from_bytes(&[index]).unwrap());
    let sides = Vec::from_iter(schedules.map(Schedule::side));
    assert_eq!(sides, [Side::Server, Side::Server, Side::Client, Side::Client]);
}

/// The expected kinds come from the decoder, so a kind that the contract gains fails this test until
/// the method knows it.
#[test]
fn a_lists_inner_kind_is_the_kind_with_that_index() {
    let mut kinds = 0;
    for index in 0..=u8::MAX {
        let kind = BindingValueKind::from_bytes(&[index]).ok();
        assert_eq!(BindingValueKind::List(index).list_inner_kind(), kind, "{index}");
        assert_eq!(kind.and_then(BindingValueKind::list_inner_kind), None);
        kinds += usize::from(kind.is_some());
    }
    assert_eq!(kinds, 7);
}

#[test]
fn a_layout_transform_and_its_view_are_built_with_new() {
    let transform = LayoutTransform::new(Default::default(), LayoutOp::Hide);
    let bytes = layout_transforms::encode(std::slice::from_ref(&transform));
    let arena = Arena::new();
    let read = layout_transforms::view(&bytes, &arena).unwrap()[0];
    let built = views::LayoutTransform::new(read.target, LayoutOp::Hide);
    assert_eq!(built.to_bytes(), transform.to_bytes());
}
