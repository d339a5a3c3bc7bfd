//! The small kit that every scene and window is built from.

mod aura;
mod badges;
mod bar;
mod button;
mod changes;
mod frame;
mod guard;
mod input;
mod move_card;
mod objection;
mod outcome_text;
mod overlays;
mod pager;
mod radar;
mod shell;
mod tile;
mod toggle;
mod weather;
mod window;

pub use aura::Aura;
pub use badges::TypeBadges;
pub use bar::Bar;
pub use button::Button;
pub use changes::{Change, changes, changes_view};
pub use doors::display::looks::{Looks, grade_class, rarity_class};
pub use doors::display::{art, format};
pub use frame::{Corners, Crest, Icon};
pub use guard::{Guard, drop_follow_up_click};
pub use input::{focused_on_load, let_go_of_clicked_buttons, listen, on_key, page_is_hidden, seconds_tick};
pub use move_card::move_card;
pub use objection::{Objection, ObjectionProp};
pub use outcome_text::{fate_note, losses};
pub use overlays::Overlays;
pub use pager::{Pager, Pages};
pub use radar::Radar;
pub use shell::{Question, Shell};
pub use tile::{Amount, Tile};
pub use toggle::Toggle;
pub use weather::Weather;
pub use window::Window;

pub const STAGE_WIDTH: f64 = 1920.0;
pub const STAGE_HEIGHT: f64 = 1080.0;
