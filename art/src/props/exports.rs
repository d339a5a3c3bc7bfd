//! The files that are copied rather than painted: icons, the favicon and the fonts.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::glyphs::GLYPH_SIZE;
use crate::studio::Studio;

/// Each family, and its faces as weight and style.
const FONTS: [(&str, &[(u16, &str)]); 2] =
    [("cinzel", &[(700, "normal")]), ("alegreya", &[(400, "normal"), (700, "normal"), (400, "italic")])];
/// The icon that is gilded for the browser's tab.
const FAVICON: &str = "game";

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
            let badge = format!(
                r##"<rect width="100%" height="100%" rx="96" fill="#191518"/><g color="#d9b871">{}</g>"##,
                glyph.transformed("translate(51 51) scale(.8)").markup()
            );
            write(&public.join("favicon.svg"), document(&badge).as_bytes())?;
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
