//! Scaling a picture down as its rows arrive.

use image::RgbaImage;

use super::Raster;

/// Averages rows of 8-bit pixels down to a size that is no larger than theirs.
///
/// Every source pixel counts, by the area that it covers and by its alpha: so no strip is
/// lost, and the colour of an invisible pixel does not bleed into its neighbours.
pub(super) struct Shrinker {
    from: (u32, u32),
    to: (u32, u32),
    columns: Vec<Share>,
    rows_taken: u32,
    /// The row in hand at the result's width, and what the result's next row has gathered.
    narrowed: Vec<[f32; 4]>,
    sums: Vec<[f32; 4]>,
    result: Vec<u8>,
}

/// The first pixel of the result that a source pixel lies in, and the parts of that one and of
/// the next that it covers.
type Share = (usize, f32, f32);

fn share(index: u32, from: u32, to: u32) -> Share {
    let (index, from, to) = (u64::from(index), u64::from(from), u64::from(to));
    let first = index * to / from;
    let inside = ((first + 1) * from - index * to).min(to);
    (
        first as usize,
        inside as f32 / from as f32,
        (to - inside) as f32 / from as f32,
    )
}

impl Shrinker {
    pub(super) fn new(from: (u32, u32), to: (u32, u32)) -> Self {
        // One spare sum takes the empty share of the last column.
        let blank = vec![[0.0; 4]; to.0 as usize + 1];
        Self {
            from,
            to,
            columns: (0..from.0).map(|x| share(x, from.0, to.0)).collect(),
            rows_taken: 0,
            narrowed: blank.clone(),
            sums: blank,
            result: Vec::with_capacity(4 * to.0 as usize * to.1 as usize),
        }
    }

    /// Takes whole rows of grey, grey and alpha, RGB or RGBA, by the number of `channels`.
    pub(super) fn push(&mut self, rows: &[u8], channels: usize) {
        for row in rows.chunks_exact(self.from.0 as usize * channels) {
            match channels {
                _ if self.is_complete() => return,
                1 => self.push_row(row, |[grey]| [grey, grey, grey, 255]),
                2 => self.push_row(row, |[grey, alpha]| [grey, grey, grey, alpha]),
                3 => self.push_row(row, |[red, green, blue]| [red, green, blue, 255]),
                _ => self.push_row(row, |pixel: [u8; 4]| pixel),
            }
        }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.rows_taken == self.from.1
    }

    /// The picture, unless rows are missing.
    pub(super) fn finish(self) -> Option<Raster> {
        Some(Raster {
            image: RgbaImage::from_raw(self.to.0, self.to.1, self.result)?,
            original_size: self.from,
        })
    }

    fn push_row<const N: usize>(&mut self, row: &[u8], to_rgba: impl Fn([u8; N]) -> [u8; 4]) {
        let pixels = row.as_chunks().0.iter().map(|&pixel| to_rgba(pixel));
        let (y, here, below) = share(self.rows_taken, self.from.1, self.to.1);
        self.rows_taken += 1;
        if self.from == self.to {
            return self.result.extend(pixels.flatten());
        }
        self.narrowed.fill([0.0; 4]);
        for (pixel, &(x, left, right)) in pixels.zip(&self.columns) {
            let [red, green, blue, alpha] = pixel.map(f32::from);
            let weighted = [red * alpha, green * alpha, blue * alpha, alpha];
            add(&mut self.narrowed[x], weighted, left);
            if right > 0.0 {
                add(&mut self.narrowed[x + 1], weighted, right);
            }
        }
        let completes_row = share(self.rows_taken, self.from.1, self.to.1).0 > y;
        let sums = self.sums.iter_mut().zip(&self.narrowed);
        for (sum, &value) in sums.take(self.to.0 as usize) {
            add(sum, value, here);
            if completes_row {
                let [red, green, blue, alpha] = *sum;
                let scale = if alpha > 0.0 { 1.0 / alpha } else { 0.0 };
                let channels = [red * scale, green * scale, blue * scale, alpha];
                self.result.extend(channels.map(|it| (it + 0.5) as u8));
                *sum = value.map(|channel| channel * below);
            }
        }
    }
}

#[inline]
fn add(sum: &mut [f32; 4], value: [f32; 4], share: f32) {
    *sum = [
        sum[0] + value[0] * share,
        sum[1] + value[1] * share,
        sum[2] + value[2] * share,
        sum[3] + value[3] * share,
    ];
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shrink(bytes: &[u8], channels: usize, from: (u32, u32), to: (u32, u32)) -> Vec<u8> {
        let mut shrinker = Shrinker::new(from, to);
        shrinker.push(bytes, channels);
        shrinker.finish().unwrap().image.into_raw()
    }

    #[test]
    fn every_pixel_counts_by_its_area() {
        let expected = [30, 30, 30, 255, 190, 190, 190, 255];
        assert_eq!(shrink(&[0, 90, 240], 1, (3, 1), (2, 1)), expected);
        assert_eq!(shrink(&[0, 90, 240], 1, (1, 3), (1, 2)), expected);
    }

    #[test]
    fn an_invisible_pixel_lends_no_color() {
        let pixels = [255, 0, 0, 255, 0, 255, 0, 0];
        assert_eq!(shrink(&pixels, 4, (2, 1), (1, 1)), [255, 0, 0, 128]);
    }
}
