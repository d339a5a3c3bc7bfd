//! Contact sheets: many pictures on one page, each under its name, for judging them side by side.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::raster::Image;

const PAGE_WIDTH: usize = 1920;
const BACKGROUND: [u8; 4] = [26, 23, 30, 255];
const INK: [u8; 4] = [217, 184, 113, 255];
const LABEL_HEIGHT: usize = 16;
/// The side of one dot of a letter.
const DOT: usize = 2;

/// Letters of 3 by 5 dots, one octal digit per row. The packaged fonts are for browsers only.
const ALPHABET: &str = "0123456789abcdefghijklmnopqrstuvwxyz-";
const LETTERS: [u16; ALPHABET.len()] = [
    0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717, 0o25755,
    0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o11152, 0o55655, 0o44447,
    0o57755, 0o65555, 0o25552, 0o65644, 0o25563, 0o65655, 0o34216, 0o72222, 0o55557, 0o55552, 0o55775,
    0o55255, 0o55222, 0o71247, 0o00700,
];

/// Writes `files` to the PNG file `out`, each scaled to `cell` pixels wide.
pub fn contact_sheet(files: &[PathBuf], cell: usize, out: &Path) -> Result<()> {
    let pictures = files.iter().map(|file| thumbnail(file, cell)).collect::<Result<Vec<_>>>()?;
    let columns = (PAGE_WIDTH / cell).min(files.len()).max(1);
    let row_height = pictures.iter().map(Image::height).max().unwrap_or(0) + LABEL_HEIGHT;
    let mut page = Image::filled(columns * cell, files.len().div_ceil(columns) * row_height, BACKGROUND);
    for (index, (file, picture)) in files.iter().zip(&pictures).enumerate() {
        let (left, top) = (index % columns * cell, index / columns * row_height);
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        page.draw(&label(&name, cell), left, top);
        page.draw(picture, left, top + LABEL_HEIGHT);
    }
    fs::write(out, page.to_png()?).with_context(|| format!("cannot write {}", out.display()))
}

fn thumbnail(file: &Path, width: usize) -> Result<Image> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    let image = Image::from_webp(&bytes).with_context(|| format!("cannot read {}", file.display()))?;
    Ok(image.resized(width, (image.height() * width).div_ceil(image.width())))
}

fn label(text: &str, width: usize) -> Image {
    let letters: Vec<u16> =
        text.to_lowercase().chars().map(|letter| ALPHABET.find(letter).map_or(0, |at| LETTERS[at])).collect();
    Image::from_fn(width, LABEL_HEIGHT, |x, y| {
        let (column, row) = (x / DOT % 4, y / DOT);
        let letter = letters.get(x / DOT / 4).copied().unwrap_or(0);
        let inked = column > 0 && (2..7).contains(&row) && letter >> ((6 - row) * 3 + 3 - column) & 1 == 1;
        if inked { INK } else { [0; 4] }
    })
}
