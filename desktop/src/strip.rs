//! The strip: the window shrunk to a line that stays on top. The page draws what is in it.

use tao::dpi::LogicalSize;
use tao::window::{Fullscreen, Window};

use crate::home::Memory;

const SIZE: LogicalSize<u16> = LogicalSize::new(440, 92);

pub struct Strip {
    was_fullscreen: Option<Fullscreen>,
}

impl Strip {
    pub fn enter(window: &Window) -> Self {
        let strip = Self { was_fullscreen: window.fullscreen() };
        window.set_fullscreen(None);
        window.set_maximized(false);
        window.set_min_inner_size(Some(SIZE));
        window.set_inner_size(SIZE);
        window.set_always_on_top(true);
        strip
    }

    pub fn leave(self, window: &Window, memory: Memory, smallest: LogicalSize<u16>) {
        window.set_always_on_top(false);
        window.set_min_inner_size(Some(smallest));
        window.set_inner_size(LogicalSize::new(memory.width, memory.height));
        window.set_maximized(memory.maximised);
        window.set_fullscreen(self.was_fullscreen);
    }
}
