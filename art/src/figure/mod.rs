//! The figure shader: it inflates flat masks into solids, dresses them in a material and lights them.
//!
//! A [`Layer`] is lit once without colours, so that any number of palettes can be tried on it.
//!
//! ```
//! use art::figure::{Canvas, Material, Palette, Surface};
//! use art::raster::Shape;
//!
//! let mut canvas = Canvas::new(64, 64);
//! let bronze = Palette::hex(0x3e2c12, 0xa8843e, 0xff9a3a);
//! canvas.add(&Shape::circle((32.0, 32.0), 20.0), &Surface::of(Material::Metal), bronze)?;
//! let ball = canvas.finish(None);
//! assert_eq!((ball[(32, 32)][3], ball[(2, 2)][3]), (255, 0));
//! # anyhow::Ok(())
//! ```

mod canvas;
mod coat;
mod layer;
mod light;
mod material;
mod palette;
mod relief;

pub use canvas::{Aura, Canvas, Eye};
pub use layer::{Layer, Surface};
pub use material::{Marking, Material};
pub use palette::Palette;
