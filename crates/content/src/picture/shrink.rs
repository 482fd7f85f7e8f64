//! Scaling a decoded picture down, a row at a time, without a second full-size copy.

use image::{DynamicImage, ImageBuffer, Pixel, Rgba, RgbaImage};

/// Averages `image` down to `width` x `height`, which is no larger than it, as 8-bit RGBA.
///
/// Every source pixel counts, by the area that it covers and by its alpha: so no strip is
/// lost, and the colour of an invisible pixel does not bleed into its neighbours.
pub(super) fn shrink(image: &DynamicImage, width: u32, height: u32) -> RgbaImage {
    match image {
        DynamicImage::ImageLuma8(image) => average(image, width, height),
        DynamicImage::ImageLumaA8(image) => average(image, width, height),
        DynamicImage::ImageRgb8(image) => average(image, width, height),
        DynamicImage::ImageRgba8(image) => average(image, width, height),
        DynamicImage::ImageLuma16(image) => average(image, width, height),
        DynamicImage::ImageLumaA16(image) => average(image, width, height),
        DynamicImage::ImageRgb16(image) => average(image, width, height),
        DynamicImage::ImageRgba16(image) => average(image, width, height),
        other => average(&other.to_rgba8(), width, height),
    }
}

impl super::Picture {
    /// The picture scaled down, if it must be, to at most `side` pixels each way.
    #[doc(hidden)]
    pub fn thumbnail(self, side: u32) -> Option<Self> {
        let longer = self.width.max(self.height);
        let scaled = |length: u32| (length * side.min(longer) / longer).max(1);
        let (width, height) = (scaled(self.width), scaled(self.height));
        let whole = RgbaImage::from_raw(self.width, self.height, self.rgba)?;
        Some(Self {
            width,
            height,
            rgba: average(&whole, width, height).into_raw(),
            original_size: self.original_size,
        })
    }
}

/// For each of `from` pixels: the first of the `to` pixels that it lies in, and the parts
/// of that one and of the next that it covers.
fn shares(from: u32, to: u32) -> impl Iterator<Item = (usize, f32, f32)> {
    let (from, to) = (u64::from(from), u64::from(to));
    (0..from).map(move |index| {
        let first = index * to / from;
        let inside = ((first + 1) * from - index * to).min(to);
        (
            first as usize,
            inside as f32 / from as f32,
            (to - inside) as f32 / from as f32,
        )
    })
}

fn average<P>(image: &ImageBuffer<P, Vec<P::Subpixel>>, width: u32, height: u32) -> RgbaImage
where
    P: Pixel<Subpixel: Into<f32>>,
{
    let full: f32 = <P::Subpixel as image::Primitive>::DEFAULT_MAX_VALUE.into();
    let columns: Vec<_> = shares(image.width(), width).collect();
    let mut result = RgbaImage::new(width, height);
    // One spare sum takes the empty share of the last column.
    let blank = vec![[0f32; 4]; width as usize + 1];
    let (mut narrowed, mut sums) = (blank.clone(), blank);
    let mut rows = image.rows().zip(shares(image.height(), height)).peekable();
    while let Some((row, (y, here, below))) = rows.next() {
        narrowed.fill([0.0; 4]);
        for (pixel, &(x, left, right)) in row.zip(&columns) {
            let [red, green, blue, alpha] = pixel.to_rgba().0.map(Into::into);
            let alpha = alpha / full;
            let weighted = [red * alpha, green * alpha, blue * alpha, alpha];
            add(&mut narrowed[x], weighted, left);
            if right > 0.0 {
                add(&mut narrowed[x + 1], weighted, right);
            }
        }
        let completes_row = rows.peek().is_none_or(|(_, (next, ..))| *next > y);
        for (x, (sum, &value)) in (0..width).zip(sums.iter_mut().zip(&narrowed)) {
            add(sum, value, here);
            if completes_row {
                let [red, green, blue, alpha] = *sum;
                let scale = if alpha > 0.0 {
                    255.0 / full / alpha
                } else {
                    0.0
                };
                let channels = [red * scale, green * scale, blue * scale, alpha * 255.0];
                result.put_pixel(x, y as u32, Rgba(channels.map(|value| (value + 0.5) as u8)));
                *sum = value.map(|channel| channel * below);
            }
        }
    }
    result
}

#[inline]
fn add(sum: &mut [f32; 4], value: [f32; 4], share: f32) {
    for (sum, value) in sum.iter_mut().zip(value) {
        *sum += value * share;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pixel_counts_by_its_area() {
        let row = image::GrayImage::from_raw(3, 1, vec![0, 90, 240]).unwrap();
        let column = image::GrayImage::from_raw(1, 3, vec![0, 90, 240]).unwrap();
        let expected = [30, 30, 30, 255, 190, 190, 190, 255];
        assert_eq!(shrink(&row.into(), 2, 1).into_raw(), expected);
        assert_eq!(shrink(&column.into(), 1, 2).into_raw(), expected);
    }

    #[test]
    fn an_invisible_pixel_lends_no_color() {
        let image = RgbaImage::from_raw(2, 1, vec![255, 0, 0, 255, 0, 255, 0, 0]).unwrap();
        assert_eq!(shrink(&image.into(), 1, 1).into_raw(), [255, 0, 0, 128]);
    }
}
