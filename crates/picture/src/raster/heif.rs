//! HEIC and AVIF files, which hold HEVC and AV1 pictures in the same container.
//!
//! Phones store a photo as a grid of small tiles. One row of them is decoded at a time, and a
//! picture in one piece counts as a grid of one tile.

use std::ops::Range;
use std::thread;

use heifer::color::{ColorParams, frame_to_rgba_into};
use heifer::heifer_hevc_dec::decoder::{DecodeOptions, decode_picture};
use heifer::heifer_hevc_dec::recon::Frame;
use heifer::heifer_isobmff::boxes::{ColorInfo, Property};
use heifer::heifer_isobmff::{HeifFile, ItemId};
use image::imageops::{self, FilterType};
use image::metadata::Orientation;

use super::{ColorSpace, Decoded, Job, MAX_PIXELS, Raster, av1};
use crate::Fault;

/// Rows that are converted to RGB at once.
const STRIP: u32 = 64;
/// A coded picture may be this much wider and taller than the part of it that is shown.
const CODING_MARGIN: u64 = 128;
/// Bytes for each sample of a tile while it is decoded.
const SAMPLE_BYTES: f64 = 5.0;
const MOST_THREADS: usize = 4;
const ALPHA_KINDS: [&str; 2] = [
    "urn:mpeg:hevc:2015:auxid:1",
    "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha",
];

pub(super) fn decode(bytes: &[u8], job: Job) -> Decoded {
    let file = HeifFile::parse(bytes).map_err(|error| job.damaged(error))?;
    let id = file.primary_id;
    let heif = Heif {
        file,
        job,
        length: bytes.len(),
    };
    let mut raster = heif.item(id)?;
    let is_alpha = |&other: &ItemId| {
        let mut properties = heif.properties(other);
        properties
            .any(|it| matches!(it, Property::AuxiliaryType(kind) if ALPHA_KINDS.contains(&&**kind)))
    };
    let auxiliary = heif.file.referencing_items(id, b"auxl");
    if let Some(alpha) = auxiliary.into_iter().find(is_alpha) {
        let (width, height) = raster.image.dimensions();
        let alpha = imageops::resize(
            &heif.item(alpha)?.image,
            width,
            height,
            FilterType::Triangle,
        );
        (raster.image.pixels_mut().zip(alpha.pixels())).for_each(|(to, from)| to[3] = from[0]);
        if !heif.file.referenced_items(id, b"prem").is_empty() {
            raster.demultiply();
        }
    }
    // These say how the picture is turned. Its EXIF data only repeats them.
    let raster = heif.properties(id).fold(raster, transform);
    Ok((raster, heif.color_space(id)))
}

struct Heif<'a> {
    file: HeifFile<'a>,
    job: Job,
    length: usize,
}

impl Heif<'_> {
    fn properties(&self, id: ItemId) -> impl Iterator<Item = &Property> {
        self.file.item_properties(id).into_iter().flatten()
    }

    /// What an item says of its colours, and then what its first tile says.
    fn colors(&self, id: ItemId) -> impl Iterator<Item = &ColorInfo> {
        let tile = self.file.referenced_items(id, b"dimg").first().copied();
        let items = [id].into_iter().chain(tile);
        (items.flat_map(|id| self.properties(id))).filter_map(|property| match property {
            Property::Color(color) => Some(color),
            _ => None,
        })
    }

    fn color_space(&self, id: ItemId) -> ColorSpace {
        let spaces = self.colors(id).map(|color| match *color {
            ColorInfo::Icc(ref profile) => ColorSpace::of_profile(Some(profile.clone())),
            ColorInfo::Nclx {
                primaries,
                transfer,
                ..
            } => ColorSpace::Numbered {
                primaries: primaries as u8,
                transfer: transfer as u8,
            },
        });
        let best = spaces.min_by_key(|space| !matches!(space, ColorSpace::Profile(_)));
        best.unwrap_or_default()
    }

    fn size(&self, id: ItemId) -> Result<(u32, u32), Fault> {
        let size = self.file.image_size(id).ok().flatten();
        (size.filter(|size| size.0 > 0 && size.1 > 0))
            .ok_or_else(|| self.job.damaged("a part of it has no size"))
    }

    /// The pixels of an item, before it is cropped and turned.
    fn item(&self, id: ItemId) -> Result<Raster, Fault> {
        let (job, alone) = (self.job, [id]);
        let (size, columns, tiles) = match self.file.grid(id) {
            Ok(grid) => (
                (grid.output_width, grid.output_height),
                usize::from(grid.columns),
                self.file.referenced_items(id, b"dimg"),
            ),
            Err(_) => (self.size(id)?, 1, &alone[..]),
        };
        let &first = tiles
            .first()
            .ok_or_else(|| job.damaged("it has no tiles"))?;
        let tile = self.size(first)?;
        let with_margin = |side| u64::from(side) + CODING_MARGIN;
        let tile_pixels = with_margin(tile.0).saturating_mul(with_margin(tile.1));
        let samples = columns as f64 * tile_pixels as f64 * self.samples_per_pixel(first);
        let mut shrinker = job.start(size, self.length as f64 + SAMPLE_BYTES * samples)?;
        let rows = size.1.div_ceil(tile.1) as usize;
        let fits = size.0.div_ceil(tile.0) as usize == columns && tiles.len() >= rows * columns;
        if !fits || tile_pixels * (rows * columns) as u64 > 2 * MAX_PIXELS {
            return Err(job.damaged("its tiles do not fit it"));
        }
        let stated = self.colors(id).find_map(|color| match *color {
            ColorInfo::Nclx {
                matrix, full_range, ..
            } => Some(ColorParams { matrix, full_range }),
            ColorInfo::Icc(_) => None,
        });
        let stride = 4 * size.0 as usize;
        let mut pixels = vec![0; stride * STRIP as usize];
        for row in tiles.chunks_exact(columns).take(rows) {
            let frames = self.frames(row, tile_pixels)?;
            if (frames.iter()).any(|frame| frame.widths[0] < tile.0 || frame.heights[0] < tile.1) {
                return Err(job.damaged("a tile is smaller than it says"));
            }
            for top in (0..tile.1).step_by(STRIP as usize) {
                let height = STRIP.min(tile.1 - top) as usize;
                for (left, frame) in (0..size.0).step_by(tile.0 as usize).zip(&frames) {
                    let width = tile.0.min(size.0 - left) as usize;
                    let lines = pixels.chunks_exact_mut(stride);
                    let mut lines: Vec<_> = lines.map(|it| &mut it[4 * left as usize..]).collect();
                    let params = stated.unwrap_or_else(|| ColorParams::from_frame(frame));
                    // Two more rows let the last one's colour be interpolated like the others'.
                    let strip = strip(frame, top..top + STRIP + 2, params);
                    frame_to_rgba_into::<u8>(&strip, params, &mut lines, width, height);
                }
                shrinker.push(&pixels[..stride * height], 4);
            }
        }
        (shrinker.finish()).ok_or_else(|| job.damaged("it is cut short"))
    }

    fn samples_per_pixel(&self, tile: ItemId) -> f64 {
        let is_halved = |property: &Property| match property {
            Property::HevcConfig(config) => config.chroma_format <= 1,
            // Both of the flags for subsampled chroma.
            Property::Unknown(name, config) if name.0 == *b"av1C" => {
                config.get(2).is_some_and(|flags| flags & 0b1100 == 0b1100)
            }
            _ => false,
        };
        if self.properties(tile).any(is_halved) {
            1.5
        } else {
            3.0
        }
    }

    /// Decodes `tiles`, on several threads.
    fn frames(&self, tiles: &[ItemId], max_pixels: u64) -> Result<Vec<Frame>, Fault> {
        let threads = thread::available_parallelism().map_or(1, usize::from);
        let share = tiles.len().div_ceil(threads.min(MOST_THREADS));
        let decode = |tiles: &[ItemId]| -> Result<Vec<_>, _> {
            tiles.iter().map(|&id| self.frame(id, max_pixels)).collect()
        };
        thread::scope(|scope| {
            let start = |tiles| thread::Builder::new().spawn_scoped(scope, move || decode(tiles));
            let started: Vec<_> = tiles.chunks(share).map(start).collect();
            let mut frames = Vec::new();
            for thread in started {
                let crashed = |_| self.job.damaged("its decoder gave up");
                frames.extend(thread?.join().map_err(crashed)??);
            }
            Ok(frames)
        })
    }

    fn frame(&self, id: ItemId, max_pixels: u64) -> Result<Frame, Fault> {
        let (file, job) = (&self.file, self.job);
        let kind = file.item(id).map_err(|error| job.damaged(error))?.item_type;
        match &kind.0 {
            b"hvc1" | b"hev1" => {
                let stream = file.hevc_bitstream(id).map_err(|it| job.damaged(it))?;
                let options = DecodeOptions {
                    max_pixels,
                    ..Default::default()
                };
                decode_picture(&stream, options).map_err(|error| job.damaged(error))
            }
            b"av01" => {
                let data = file.item_data(id).map_err(|error| job.damaged(error))?;
                av1::decode(data.into_owned(), max_pixels)
                    .map_err(|_| job.damaged("its pixels cannot be decoded"))
            }
            _ => Err(job.unsupported(format_args!("it is coded as `{kind}`"))),
        }
    }
}

/// Some `rows` of a frame, from an even one.
fn strip(frame: &Frame, rows: Range<u32>, params: ColorParams) -> Frame {
    let rows = rows.start..rows.end.min(frame.heights[0]);
    let of_plane = |index: usize| {
        let step = (frame.heights[0] / frame.heights[index].max(1)).max(1);
        let last = frame.heights[index];
        (rows.start / step).min(last)..rows.end.div_ceil(step).min(last)
    };
    let mut planes = [0, 1, 2].map(|index| {
        let (rows, width) = (of_plane(index), frame.widths[index] as usize);
        frame.planes[index][rows.start as usize * width..rows.end as usize * width].to_vec()
    });
    // The conversion takes a grey picture to use the full range.
    if frame.widths[1] == 0 && !params.full_range {
        let (unit, most) = (
            1u32 << (frame.bit_depth[0] - 8),
            (1u32 << frame.bit_depth[0]) - 1,
        );
        for sample in &mut planes[0] {
            let above_black = u32::from(*sample).saturating_sub(16 * unit);
            *sample = (above_black * most / (219 * unit)).min(most) as u16;
        }
    }
    Frame {
        heights: [0, 1, 2].map(|index| of_plane(index).len() as u32),
        planes,
        ..*frame
    }
}

/// Crops, turns or mirrors `raster`, if `property` says so.
fn transform(raster: Raster, property: &Property) -> Raster {
    match *property {
        // Quarter turns, anticlockwise.
        Property::Rotation(1) => raster.turn(Orientation::Rotate270),
        Property::Rotation(2) => raster.turn(Orientation::Rotate180),
        Property::Rotation(3) => raster.turn(Orientation::Rotate90),
        Property::Mirror(true) => raster.turn(Orientation::FlipVertical),
        Property::Mirror(false) => raster.turn(Orientation::FlipHorizontal),
        Property::CleanAperture {
            width,
            height,
            horiz_offset,
            vert_offset,
        } => {
            // The length is a fraction, and so is the offset of its middle from the picture's.
            let cut = |length: (u32, u32), offset: (i32, u32), whole: u32, scaled: u32| {
                let length = (length.0 / length.1.max(1)).clamp(1, whole);
                let offset = f64::from(offset.0) / f64::from(offset.1.max(1));
                let scale = f64::from(scaled) / f64::from(whole);
                let kept = ((f64::from(length) * scale).round() as u32).clamp(1, scaled);
                let start = (offset + f64::from(whole - length) / 2.0) * scale;
                (length, (start.round() as u32).min(scaled - kept), kept)
            };
            let (image, whole) = (&raster.image, raster.original_size);
            let across = cut(width, horiz_offset, whole.0, image.width());
            let down = cut(height, vert_offset, whole.1, image.height());
            Raster {
                image: imageops::crop_imm(image, across.1, down.1, across.2, down.2).to_image(),
                original_size: (across.0, down.0),
            }
        }
        _ => raster,
    }
}
