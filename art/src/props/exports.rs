//! The files that are copied rather than painted: icons, the game's own icon and the fonts.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use resvg::{tiny_skia, usvg};
use serde::Deserialize;

use crate::glyphs::GLYPH_SIZE;
use crate::studio::Studio;

/// Each family, and its faces as weight and style.
const FONTS: [(&str, &[(u16, &str)]); 2] =
    [("cinzel", &[(700, "normal")]), ("alegreya", &[(400, "normal"), (700, "normal"), (400, "italic")])];
/// The icon that is gilded for the browser's tab and the installed app.
const FAVICON: &str = "game";
/// Each one's name and side, and whether the system cuts it to a shape of its own.
const APP_ICONS: [(&str, u32, bool); 4] =
    [("180", 180, true), ("192", 192, false), ("512", 512, false), ("maskable-512", 512, true)];

/// A row of `icons.csv`.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Icon {
    icon: String,
    glyph: String,
}

/// Brings the icons and fonts under `public/` up to date.
pub fn export(studio: &Studio) -> Result<()> {
    let public = studio.root().join("public");
    for Icon { icon, glyph } in studio.table("icons.csv")? {
        let glyph = studio.glyphs.get(&glyph).with_context(|| format!("cannot draw the icon `{icon}`"))?;
        write(&public.join(format!("art/icons/{icon}.svg")), document(glyph.markup()).as_bytes())?;
        if icon == FAVICON {
            let badge = |is_masked| {
                let (radius, fit) = if is_masked {
                    (0, "translate(102 102) scale(.6)")
                } else {
                    (96, "translate(51 51) scale(.8)")
                };
                document(&format!(
                    r##"<rect width="100%" height="100%" rx="{radius}" fill="#191518"/><g color="#d9b871">{}</g>"##,
                    glyph.clone().transformed(fit).markup()
                ))
            };
            write(&public.join("favicon.svg"), badge(false).as_bytes())?;
            for (name, side, is_masked) in APP_ICONS {
                write(&public.join(format!("app-icons/{name}.png")), &png(&badge(is_masked), side)?)?;
            }
        }
    }
    for (family, faces) in FONTS {
        let package = studio.root().join("art/node_modules/@fontsource").join(family);
        copy(&package.join("LICENSE"), &public.join(format!("fonts/{family}-OFL.txt")))?;
        for &(weight, style) in faces {
            let suffix = if style == "normal" { String::new() } else { format!("-{style}") };
            let face = package.join(format!("files/{family}-latin-{weight}-{style}.woff2"));
            copy(&face, &public.join(format!("fonts/{family}-{weight}{suffix}.woff2")))?;
        }
    }
    Ok(())
}

fn document(body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {GLYPH_SIZE} {GLYPH_SIZE}\">{body}</svg>\n"
    )
}

fn png(document: &str, side: u32) -> Result<Vec<u8>> {
    let tree = usvg::Tree::from_str(document, &usvg::Options::default())?;
    let mut picture = tiny_skia::Pixmap::new(side, side).context("an icon has no size")?;
    let scale = side as f32 / tree.size().width();
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut picture.as_mut());
    Ok(picture.encode_png()?)
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    write(to, &fs::read(from).with_context(|| format!("cannot read {}", from.display()))?)
}

/// Leaves an identical file alone, so that nothing that watches it is rebuilt.
fn write(file: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(file).is_ok_and(|present| present == bytes) {
        return Ok(());
    }
    file.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(file, bytes))
        .with_context(|| format!("cannot write {}", file.display()))
}
