//! Lays a figure's parts out on one sheet.

use std::cmp::Reverse;

use crate::raster::Bounds;

/// Keeps a browser's smoothing from drawing one part's edge into the next.
const GAP: usize = 4;

/// Where each of `sizes` goes, in rows from the tallest down, and the size of the sheet.
pub fn pack(sizes: &[(usize, usize)]) -> (Vec<Bounds>, (usize, usize)) {
    let area: usize = sizes.iter().map(|(width, height)| (width + GAP) * (height + GAP)).sum();
    let room = sizes.iter().map(|size| size.0).fold(area.isqrt() * 5 / 4, usize::max);
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order.sort_by_key(|&index| Reverse(sizes[index].1));

    let mut places = vec![Bounds::default(); sizes.len()];
    let (mut left, mut top, mut sheet) = (0, 0, (0, 0));
    for index in order {
        let (width, height) = sizes[index];
        if left + width > room {
            (left, top) = (0, sheet.1 + GAP);
        }
        places[index] = Bounds { left, top, width, height };
        sheet = (sheet.0.max(left + width), sheet.1.max(top + height));
        left += width + GAP;
    }
    (places, sheet)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_keep_apart_and_on_the_sheet() {
        let (places, (width, height)) = pack(&[(30, 20), (200, 150), (90, 160), (120, 40), (5, 5)]);
        for (index, one) in places.iter().enumerate() {
            assert!(one.right() <= width && one.bottom() <= height);
            assert!(places[..index].iter().all(|other| one.shared(*other).is_none()), "{places:?}");
        }
    }
}
