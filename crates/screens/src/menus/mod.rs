//! The pages in front of the game.

mod files;
mod games;
mod map;
mod mods;
mod new_level;
mod packs;
mod parts;
mod pictures;
mod records;
mod rows;
mod saves;
mod title;

#[cfg(test)]
pub(crate) use files::FileList;
pub(crate) use map::Map;
pub(crate) use new_level::NewLevel;
#[cfg(test)]
pub(crate) use pictures::Pictures;
#[cfg(test)]
pub(crate) use records::{Records, WholePicture};
pub(crate) use title::Title;
