//! Fits tiles into a rectangle, in rows, with a title over each group.

use gridfall_sdl::Rect;
use gridfall_ui::Cut;

/// The height of a row where there is room, and the least that holds a label over a bar.
pub(super) const ROOMY_ROW: f32 = 66.0;
pub(super) const COMPACT_ROW: f32 = 44.0;
const LEAST_ROW: f32 = 38.0;
const LEAST_WIDTH: f32 = 96.0;
const TITLE: f32 = 22.0;
const GAP: f32 = 5.0;

/// Tiles that stand together.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Group {
    pub(super) title: Option<String>,
    /// For each tile, how many rows high it would like to be.
    pub(super) heights: Vec<f32>,
}

#[derive(Debug, Default)]
pub(super) struct Placed {
    /// Empty if there was no room for them.
    pub(super) titles: Vec<(String, Rect)>,
    pub(super) tiles: Vec<Rect>,
    /// How much of the rectangle's height is used.
    pub(super) height: f32,
}

/// A group's rows. They are about equally full, so that no tile is left alone in the last.
fn rows(group: &Group, columns: usize) -> impl Iterator<Item = (usize, f32)> {
    let count = group.heights.len().max(1);
    let rows = group
        .heights
        .chunks(count.div_ceil(count.div_ceil(columns)));
    rows.map(|row| (row.len(), row.iter().copied().fold(1.0, f32::max)))
}

/// The height that `groups` take in `columns`, if an ordinary row is `row` high.
pub(super) fn height(groups: &[Group], columns: usize, row: f32) -> f32 {
    let of_group = |group: &Group| {
        let tiles: f32 = rows(group, columns).map(|(_, tall)| tall * row + GAP).sum();
        tiles + group.title.as_ref().map_or(0.0, |_| TITLE)
    };
    (groups.iter().map(of_group).sum::<f32>() - GAP).max(0.0)
}

/// Places every tile inside `rect`, in at least `columns`.
///
/// Rows shrink first. When they would be too low for a label, there are more columns; when those
/// would be too narrow, the titles go; and after that the tiles are just as large as they can be.
pub(super) fn place(groups: &[Group], rect: Rect, columns: usize) -> Placed {
    let count: usize = groups.iter().map(|group| group.heights.len()).sum();
    if count == 0 {
        return Placed::default();
    }
    let untitled = [Group {
        title: None,
        heights: vec![1.0; count],
    }];
    let row_in = |groups: &[Group], columns| {
        let fixed = height(groups, columns, 0.0);
        ((rect.h - fixed) / (height(groups, columns, 1.0) - fixed)).clamp(1.0, ROOMY_ROW)
    };
    let most = ((rect.w / LEAST_WIDTH) as usize).max(columns);
    let (groups, columns) = [groups, &untitled]
        .into_iter()
        .flat_map(|groups| (columns..=most).map(move |columns| (groups, columns)))
        .find(|&(groups, columns)| row_in(groups, columns) >= LEAST_ROW)
        .unwrap_or_else(|| {
            let is_legible = |&columns: &usize| row_in(&untitled, columns) >= LEAST_ROW / 2.0;
            (&untitled, (most..count).find(is_legible).unwrap_or(most))
        });
    let (row, mut room, mut placed) = (row_in(groups, columns), rect, Placed::default());
    for group in groups {
        if let Some(title) = &group.title {
            placed.titles.push((title.clone(), room.cut_top(TITLE)));
        }
        for (tiles, tall) in rows(group, columns) {
            placed
                .tiles
                .extend(room.cut_top(tall * row).grid(tiles, 1, GAP));
            room.cut_top(GAP);
        }
    }
    placed.height = height(groups, columns, row).min(rect.h);
    placed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_tiles_stay_inside_and_apart() {
        for (width, tall) in [(200.0, 664.0), (544.0, 220.0)] {
            for (count, per_group) in (1..=32).flat_map(|count| [(count, 1), (count, 5)]) {
                let group = |heights: &[f32]| Group {
                    title: Some("Title".into()),
                    heights: heights.to_vec(),
                };
                let groups: Vec<_> = vec![1.0; count].chunks(per_group).map(group).collect();
                let rect = Rect::new(0.0, 0.0, width, tall);
                let tiles = place(&groups, rect, 1).tiles;
                assert_eq!(tiles.len(), count);
                for (index, tile) in tiles.iter().enumerate() {
                    assert!(tile.w > 60.0 && tile.h > 24.0, "{count}: {tile:?}");
                    assert!(tile.right() < width + 0.1 && tile.bottom() < tall + 0.1);
                    let is_apart = |other: &Rect| other.right() < tile.x || other.bottom() < tile.y;
                    assert!(tiles[..index].iter().all(is_apart));
                }
            }
        }
    }
}
