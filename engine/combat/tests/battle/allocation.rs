//! Counts allocations by thread, so that the tests running beside this one do not disturb it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::Arc;

use combat::battle::{Battle, Side};

use crate::choices::Choices;
use crate::lineups::{any_autoplay, any_lineup};
use crate::seeded::for_all;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call is passed on to the system's allocator unchanged, and the counter, which is
// constant-initialised and has no destructor, never allocates.
#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[test]
fn a_whole_battle_with_both_pickers_allocates_nothing() {
    for_all(300, Choices::arbitrary(), |case| {
        let choices = &mut Choices::new(case);
        let at_first = ALLOCATIONS.get();
        let lineup = Arc::new(any_lineup(choices));
        let (settings, before) = (any_autoplay(choices), ALLOCATIONS.get());
        assert!(before > at_first, "the counter does not count");

        let (mut battle, dice) = (Battle::new(lineup), &mut choices.dice);
        while battle.outcome().is_none() {
            battle.play(&battle.autoplay(Side::Home, &settings, dice), dice.seed(), &mut ()).unwrap();
        }
        assert_eq!(ALLOCATIONS.get(), before);
    });
}
