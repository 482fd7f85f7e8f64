//! How large files may be. Each limit is far above real use, and is checked before the
//! memory it guards is taken.

const MIB: u64 = 1 << 20;

/// Bytes in a level, manifest, language file or script.
pub const TEXT_BYTES: u64 = MIB;
/// Bytes in an SVG file.
pub const SVG_BYTES: u64 = gridfall_picture::MAX_SVG_BYTES;
/// Elements in an SVG file.
pub const SVG_ELEMENTS: u32 = 100_000;
/// Elements inside one another in an SVG file.
pub const SVG_DEPTH: usize = gridfall_picture::MAX_DEPTH;
/// Bytes in a sound or font file.
pub const MEDIA_BYTES: u64 = 32 * MIB;
/// Bytes in a picture file.
pub const PICTURE_BYTES: u64 = 256 * MIB;
/// Pixels in a picture.
pub const PICTURE_PIXELS: u64 = gridfall_picture::MAX_PIXELS;
/// Pixels on the longer side of a picture.
pub const PICTURE_SIDE: u32 = gridfall_picture::MAX_SIDE;
/// Bytes that decoding one picture may take.
pub const PICTURE_MEMORY: u64 = gridfall_picture::MAX_MEMORY;
/// Pixels on the longer side of a decoded picture. Larger ones are scaled down to it.
pub const WORKING_SIZE: u32 = 2048;
/// Pixels on the longer side of a picture drawn from an SVG file.
pub const SVG_SIZE: u32 = 1440;
/// Tables and lists inside one another in a level's values.
pub const VALUE_DEPTH: usize = 16;
/// Keys in a level's `[params]`.
pub const PARAMS: usize = 256;
/// Characters in a level's `id`.
pub const ID_LENGTH: usize = 200;
/// Goals in a level.
pub const GOALS: usize = 8;
/// Mods that one level loads, dependencies included.
pub const MODS: usize = 64;
/// Bytes of script in one mod.
pub const MOD_SCRIPT_BYTES: u64 = 4 * MIB;
/// Files in a data folder.
pub const FILES: usize = 50_000;
/// Folders inside one another in a data folder.
pub const FOLDER_DEPTH: usize = 8;
/// Faults reported for one file.
pub const FAULTS: usize = 50;

/// A byte count as people read it.
pub(crate) fn size(bytes: u64) -> String {
    if bytes.is_multiple_of(MIB) {
        format!("{} MiB", bytes / MIB)
    } else {
        // Rounded up, so that a file just past a limit never reads as equal to it.
        format!(
            "{:.1} MiB",
            (bytes as f64 * 10.0 / MIB as f64).ceil() / 10.0
        )
    }
}
