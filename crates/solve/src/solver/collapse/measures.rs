//! The figures by which a position is judged: how much of each colour is left, and how it lies.

use super::mask::Mask;
use super::position::{COLORS, Counts, Links, TileMasks};

pub(super) const COLOR_MEASURES: usize = 14;
pub(super) const BOARD_MEASURES: usize = 14;

/// Measures of a position, each scaled to lie near 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Measures {
    pub(super) by_color: [[f32; COLORS]; COLOR_MEASURES],
    pub(super) board: [f32; BOARD_MEASURES],
}

/// Whole-number counts for each colour.
#[derive(Default)]
struct ColorCounts {
    /// Groups and lone tiles.
    parts: [i32; COLORS],
    lone: [i32; COLORS],
    /// Lone tiles that no short fall can join to another.
    hopeless: [i32; COLORS],
    /// Upright runs, which no fall can break.
    runs: [i32; COLORS],
    /// Columns that hold the colour; this and those below count in halves.
    columns: [i32; COLORS],
    /// Unbroken stretches of such columns.
    stretches: [i32; COLORS],
    /// Columns where a lone tile has none of its colour in the columns beside it.
    stranded: [i32; COLORS],
    on_floor: [i32; COLORS],
}

/// Adds in an order that suits vector registers.
#[inline(always)]
pub(super) fn sum(lanes: &[f32; COLORS]) -> f32 {
    ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6]))
        + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))
}

/// Measures a board on which only the first `colors` colours occur.
#[inline(always)]
pub(super) fn measure<M: Mask>(
    tiles: &TileMasks<M>,
    links: &Links<M>,
    counts: &Counts,
    colors: usize,
) -> Measures {
    let lone = tiles.filled.without(links.grouped());
    let run_tops = tiles.filled.without(links.above);
    let joins = links.joins();
    let floor = tiles.filled.without(tiles.filled.up());

    let (lower, leftward) = (tiles.down(), tiles.left());
    let rising = tiles.alike(&leftward.down());
    let falling = lower.alike(&leftward);
    let skipping = tiles.alike(&lower.down()).without(links.above);
    let hopeless = lone.without(
        rising | falling.up() | (rising.up() | falling).right() | skipping | skipping.up().up(),
    );

    let most = counts.iter().fold(1, |most, &count| count.max(most));
    let mut tally = ColorCounts::default();
    for color in 0..colors.min(COLORS) {
        let cells = tiles.of_color(color);
        let [runs, joins, lone_tiles, hopeless] = M::count_four([
            cells & run_tops,
            cells & joins,
            cells & lone,
            cells & hopeless,
        ]);
        let columns = cells.column_pairs();
        let apart = columns & !(columns << 2) & !(columns >> 2);
        tally.parts[color] = runs as i32 - joins as i32;
        tally.lone[color] = lone_tiles as i32;
        tally.hopeless[color] = hopeless as i32;
        tally.runs[color] = runs as i32;
        tally.columns[color] = columns.count_ones() as i32;
        tally.stretches[color] = (columns & !(columns << 2)).count_ones() as i32;
        tally.stranded[color] = (apart & (cells & lone).column_pairs()).count_ones() as i32;
        tally.on_floor[color] = (cells & floor).column_pairs().count_ones() as i32;
    }

    let steps = (tiles.filled ^ tiles.filled.left()).without(floor);
    let [corners, skips, ledges, low_lone] = M::count_four([
        rising | falling,
        skipping,
        steps,
        lone.without(tiles.filled.up().up().up()),
    ]);
    let standing = tiles.filled.column_pairs();
    let outer = 3 | (standing & !(standing >> 2));

    let total = f32::from(counts.iter().sum::<u16>().max(1));
    let most = f32::from(most);
    let mut by_color = [[0.0; COLORS]; COLOR_MEASURES];
    for lane in 0..COLORS {
        let count = f32::from(counts[lane]);
        let each = 1.0 / f32::from(counts[lane].max(1));
        by_color[0][lane] = count * (1.0 / 32.0);
        by_color[1][lane] = count * (2.0 / total);
        by_color[2][lane] = count * (1.0 / most);
        by_color[3][lane] = each * each * count;
        by_color[4][lane] = tally.parts[lane] as f32 * (1.0 / 16.0);
        by_color[5][lane] = tally.parts[lane] as f32 * each;
        by_color[6][lane] = tally.lone[lane] as f32 * (1.0 / 8.0);
        by_color[7][lane] = tally.lone[lane] as f32 * each;
        by_color[8][lane] = tally.hopeless[lane] as f32 * (1.0 / 4.0);
        by_color[9][lane] = tally.runs[lane] as f32 * (1.0 / 16.0);
        by_color[10][lane] = tally.columns[lane] as f32 * (1.0 / 16.0);
        by_color[11][lane] = tally.stretches[lane] as f32 * (1.0 / 8.0);
        by_color[12][lane] = tally.stranded[lane] as f32 * (1.0 / 4.0);
        by_color[13][lane] = tally.on_floor[lane] as f32 * (1.0 / 8.0);
    }
    let board = [
        1.0,
        total * (1.0 / 128.0),
        total.sqrt() * (1.0 / 16.0),
        most / total,
        sum(&by_color[4]) * 0.25,
        sum(&by_color[6]) * 0.25,
        sum(&by_color[8]) * 0.25,
        sum(&by_color[12]) * 0.5,
        corners as i32 as f32 * (1.0 / 32.0),
        skips as i32 as f32 * (1.0 / 16.0),
        ledges as i32 as f32 * (1.0 / 32.0),
        low_lone as i32 as f32 * (1.0 / 8.0),
        standing.count_ones() as i32 as f32 * (1.0 / 16.0),
        (lone.column_pairs() & outer).count_ones() as i32 as f32 * (1.0 / 4.0),
    ];
    Measures { by_color, board }
}
