//! What a picture needs before it can be cut into a puzzle's tiles.

use image::{GenericImageView, RgbaImage, SubImage};

use super::Picture;

/// A picture of this shape, or nearer to a square, is always shown whole.
const ALWAYS_WHOLE: f32 = 2.5;
/// A longer one is cut until its length is at most this many times a tile's breadth.
const MOST_TILE_BREADTHS: f32 = 12.0;
/// Tiles are compared as so many patches each way, each the average of so many samples each way.
const PATCHES: u32 = 6;
const SAMPLES: u32 = 6;
/// Two tiles look alike if no patch differs by more than this in any channel, out of 255.
const LEAST_DIFFERENCE: u32 = 6;

impl Picture {
    /// The picture for a board of `columns` and `rows`: itself, or the middle of a panorama, which
    /// whole would make tiles too thin to see and click.
    #[doc(hidden)]
    #[must_use]
    pub fn cropped_for(&self, columns: u8, rows: u8) -> Self {
        let Some(image) = self.pixels() else {
            return self.clone();
        };
        let longest = |breadth: u32, tiles: u8| {
            let shape = (MOST_TILE_BREADTHS / f32::from(tiles)).max(ALWAYS_WHOLE);
            (breadth as f32 * shape) as u32
        };
        let width = image.width().min(longest(image.height(), rows));
        let height = image.height().min(longest(image.width(), columns));
        if (width, height) == image.dimensions() {
            return self.clone();
        }
        let (left, top) = ((image.width() - width) / 2, (image.height() - height) / 2);
        self.with_part([left, top, width, height])
    }

    /// Whether a player could not tell two of its tiles apart. The last cell is the gap.
    #[doc(hidden)]
    pub fn has_alike_tiles(&self, columns: u8, rows: u8) -> bool {
        let Some(image) = self.pixels() else {
            return false;
        };
        let image = &self.shown(image);
        let (columns, rows) = (u32::from(columns), u32::from(rows));
        let tiles = 0..(columns * rows).saturating_sub(1);
        let tiles: Vec<_> = tiles
            .map(|tile| patches(image, (tile % columns, tile / columns), (columns, rows)))
            .collect();
        let is_near = |(a, b): (&u32, &u32)| a.abs_diff(*b) <= LEAST_DIFFERENCE * SAMPLES * SAMPLES;
        (0..tiles.len()).any(|one| {
            tiles[..one]
                .iter()
                .any(|other| other.iter().zip(&tiles[one]).all(is_near))
        })
    }
}

/// The sums of red, green and blue in each patch of one tile.
fn patches(image: &SubImage<&RgbaImage>, tile: (u32, u32), tiles: (u32, u32)) -> Vec<u32> {
    const SIDE: u32 = PATCHES * SAMPLES;
    let place = |sample: u32, tile: u32, tiles: u32, pixels: u32| {
        (2 * (tile * SIDE + sample) + 1) * pixels / (2 * tiles * SIDE)
    };
    let mut sums = vec![0; (3 * PATCHES * PATCHES) as usize];
    for (down, across) in (0..SIDE * SIDE).map(|sample| (sample / SIDE, sample % SIDE)) {
        let x = place(across, tile.0, tiles.0, image.width());
        let y = place(down, tile.1, tiles.1, image.height());
        let patch = 3 * (down / SAMPLES * PATCHES + across / SAMPLES) as usize;
        for (sum, channel) in sums[patch..patch + 3]
            .iter_mut()
            .zip(image.get_pixel(x, y).0)
        {
            *sum += u32::from(channel);
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picture(width: u32, height: u32, color: impl Fn(u32, u32) -> [u8; 4]) -> Picture {
        let image = RgbaImage::from_fn(width, height, |x, y| color(x, y).into());
        Picture::from_rgba(width, height, image.into_raw()).unwrap()
    }

    #[test]
    fn a_panorama_is_cut_to_its_middle_and_less_so_with_fewer_rows() {
        let wide = picture(200, 20, |x, _| [x as u8, 0, 0, 255]);
        assert_eq!(
            [4, 2, 16].map(|rows| wide.cropped_for(4, rows).aspect()),
            [3.0, 6.0, 2.5]
        );
        let middle = wide.cropped_for(4, 4).shown(wide.pixels().unwrap());
        assert_eq!(middle.get_pixel(0, 0)[0], 70);
        assert_eq!(
            picture(20, 200, |_, _| [9; 4]).cropped_for(3, 8).aspect(),
            0.25
        );
        let film = picture(235, 100, |_, _| [9; 4]);
        assert_eq!(film.cropped_for(16, 16), film);
    }

    #[test]
    fn tiles_of_a_plain_ground_look_alike_and_those_of_a_gradient_do_not() {
        let ramp = |x: u32, y: u32| [x as u8, y as u8, 0, 255];
        assert!(!picture(200, 200, ramp).has_alike_tiles(4, 4));
        let logo = picture(
            200,
            200,
            |x, y| if x.max(y) < 150 { ramp(x, y) } else { [255; 4] },
        );
        assert!(logo.has_alike_tiles(4, 4) && !logo.has_alike_tiles(2, 2));
    }
}
