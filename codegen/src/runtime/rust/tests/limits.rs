//! Tests of how much heap, arena and stack decoding uses, and of cleanup after an error.

use std::hint::black_box;
use std::rc::Rc;
use std::thread;

use crate::runtime::borrowed::{Arena, View};
use crate::runtime::wire::adapters::Plain;
use crate::runtime::wire::entries::EntryReader;
use crate::runtime::wire::format::Current;
use crate::runtime::wire::{Decode, Error, ErrorKind, Format, Limits, Reader, read_error};

fn run<'a, T>(
    limits: Limits,
    read: impl FnOnce(&mut Reader<'a, Current>) -> Result<T, Error>,
) -> Result<T, ErrorKind> {
    Reader::run(&[], &limits, Current, true, read).map_err(|error| error.kind().clone())
}

fn with_memory(max_allocated_bytes: usize) -> Limits {
    Limits { max_allocated_bytes, ..Limits::DEFAULT }
}

#[test]
fn an_arena_serves_all_that_the_limit_allows_and_holds_at_most_twice_that() {
    const LIMIT: usize = 1 << 20;
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..500 {
        let mut arena = Arena::new();
        for _ in 0..4 {
            arena.reset();
            let served = run(with_memory(LIMIT), |r| {
                while r.memory_left > 0 && rng.u8(..20) > 0 {
                    let size = rng.usize(1..=r.memory_left).div_ceil(1 << (3 * rng.u8(..3)));
                    assert_eq!(r.room_for::<u8>(size, &arena)?.len(), size);
                }
                Ok(())
            });
            assert_eq!(served, Ok(()));
            assert!(arena.allocated_bytes() <= 2 * LIMIT, "{}", arena.allocated_bytes());
        }
    }
}

#[test]
fn the_memory_limit_is_for_each_message_and_not_for_the_arena() {
    let arena = Arena::new();
    let bytes = [&[100][..], &[7; 100]].concat();
    let view = |_| <&[u64]>::view_bytes_with(&bytes, &arena, &with_memory(800)).unwrap();
    let views: Vec<_> = (0..100).map(view).collect();
    assert_eq!(views, [[7; 100]; 100]);
}

#[test]
#[cfg(target_pointer_width = "64")]
fn an_allocator_that_refuses_gives_an_error() {
    let arena = Arena::new();
    let too_many = black_box(1 << 60);
    let viewed = run(with_memory(usize::MAX), |r| r.room_for::<u8>(too_many, &arena).map(drop));
    assert_eq!(viewed, Err(ErrorKind::TooMuchMemory));
    let owned = run(with_memory(usize::MAX), |r| r.list::<u8>(too_many, Plain));
    assert_eq!(owned, Err(ErrorKind::TooMuchMemory));
    let staged = run(with_memory(usize::MAX), |r| r.staging_list::<u8>(too_many));
    assert_eq!(staged, Err(ErrorKind::TooMuchMemory));
}

/// An `EntryReader` that returns a clone of `original` for each entry, and fails once `max` clones
/// exist.
#[derive(Clone, Copy)]
struct Clones<'c> {
    original: &'c Rc<()>,
    max: usize,
}

impl<'a> EntryReader<'a, Rc<()>> for Clones<'_> {
    fn read(self, _: &mut Reader<'a, impl Format>) -> Result<Rc<()>, Error> {
        let has_room = Rc::strong_count(self.original) <= self.max;
        has_room.then(|| self.original.clone()).ok_or_else(read_error::unexpected_end)
    }

    fn stage(self, r: &mut Reader<'a, impl Format>, list: &mut Vec<Rc<()>>) -> Result<(), Error> {
        r.stage_whole(list, |r| self.read(r))
    }
}

#[test]
fn each_entry_is_dropped_once_whether_or_not_the_rest_are_read() {
    let counted = Rc::new(());
    for max in 0..=4 {
        let entry_reader = Clones { original: &counted, max };
        let held = if max == 4 { 5 } else { 1 };
        let list = run(Limits::DEFAULT, |r| r.list(4, entry_reader));
        assert_eq!((list.is_ok(), Rc::strong_count(&counted)), (max == 4, held));
        drop(list);
        let array = run(Limits::DEFAULT, |r| r.array::<_, 4>(|r| entry_reader.read(r)));
        assert_eq!((array.is_ok(), Rc::strong_count(&counted)), (max == 4, held));
        drop(array);
        assert_eq!(Rc::strong_count(&counted), 1);
    }
}

#[test]
fn staging_an_entry_on_the_heap_gives_the_same_value_or_error() {
    type Entries = Vec<(u8, Option<[(u16, bool); 600]>)>;
    let whole = [&[2, 9, 1][..], &[5, 1].repeat(600), &[8, 0]].concat();
    let mut faulty = whole.clone();
    faulty[100] = 2;
    for bytes in [&whole[..], &faulty, &whole[..whole.len() - 1]] {
        let arena = Arena::new();
        let limits = Limits::DEFAULT;
        let read = Reader::run(bytes, &limits, Current, true, |r| Entries::read(&mut *r.nested()?));
        let viewed = Reader::run(bytes, &limits, Current, true, |r| {
            View::view(&mut *r.nested()?, &arena).map(<[_]>::to_vec)
        });
        assert_eq!(read, Entries::from_bytes(bytes));
        assert_eq!(viewed, read);
    }
}

/// Recurses `levels` deep, using 64 KiB of stack for each level.
fn descend(r: &mut Reader<'_, Current>, levels: usize) -> Result<(), Error> {
    let frame = [0u8; 64 << 10];
    black_box(&frame);
    let r = &mut *r.nested_with_stack_check(0, 0)?;
    let result = if levels > 1 { descend(r, levels - 1) } else { Ok(()) };
    black_box(&frame);
    result
}

#[test]
fn large_levels_are_counted_in_bytes_unless_the_depth_limit_is_raised() {
    let on_stack = |size: usize, max_depth, levels| {
        let limits = Limits { max_depth, ..Limits::DEFAULT };
        let read = move || run(limits, |r| descend(r, levels));
        thread::Builder::new().stack_size(size).spawn(read).unwrap().join().unwrap()
    };
    assert_eq!(on_stack(2 << 20, 128, 20), Ok(()));
    assert_eq!(on_stack(2 << 20, 128, 128), Err(ErrorKind::TooDeep));
    assert_eq!(on_stack(32 << 20, 200, 200), Ok(()));
    assert_eq!(on_stack(32 << 20, 200, 201), Err(ErrorKind::TooDeep));
}

#[test]
fn the_error_for_a_limit_names_its_field() {
    let refusal = |limits| String::from_bytes_with(b"\x02ok", &limits).unwrap_err().to_string();
    assert!(refusal(with_memory(1)).contains("memory limit (max_allocated_bytes) at byte"));
    assert_eq!(
        refusal(Limits { max_input_bytes: 2, ..Limits::DEFAULT }),
        "input exceeds the size limit (max_input_bytes) at byte 2"
    );
    assert_eq!(ErrorKind::TooDeep.to_string(), "nesting exceeds the depth limit (max_depth)");
}
