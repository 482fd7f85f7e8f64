/// Gridfall's script API.
module static;

/// Declares a kind of piece. Declaring any name again changes only the keys given; `gem` is the plain gem.
fn piece(name: string, keys: map);

/// Declares a kind of layer, which stays with its cell.
fn layer(name: string, keys: map);

/// Declares a pattern of one colour that matches in every rotation, such as `["XX", "XX"]`; `.` is any cell.
fn shape(name: string, rows: array);

/// Declares a kind of goal.
fn goal(kind: string, keys: map);

/// Declares a whole game, which levels choose with `mode`.
fn mode(name: string, keys: map);

/// Declares a named move beside the mode's own, such as a spell, a flag or a card.
fn action(name: string, keys: map);

/// Adds hooks to the course of a turn, in any mode.
fn turn(keys: map);

/// Declares a hook that runs at a fixed interval of game time. A game with a timer goes on while it has no move.
fn timer(name: string, keys: map);

/// Hides what is remembered as `key` from bots and hints. The hooks that say which moves are legal cannot recall it.
fn secret(key: string, keys: map);

/// Tells bots and hints what the goals and the score do not.
fn bots(keys: map);

/// Declares a counter, a meter, a line of text or a row of icons in the HUD.
fn widget(name: string, keys: map);

/// Says what the HUD shows besides goals and widgets, and what the player may do.
fn hud(keys: map);

/// Declares a number that is kept about the player.
fn statistic(name: string, keys: map);

/// Declares what the player earns, for good, once a statistic is high enough.
fn achievement(name: string, keys: map);

/// Calls the definition that the running hook replaced, with the same argument. It gives `()` if there is none.
fn previous() -> ?;

/// The same, with an argument of your own.
fn previous(argument: ?) -> ?;

/// A value from the level's `[params]`, or `fallback`. It must have the type of `fallback`, unless that is `()`.
fn param(name: string, fallback: ?) -> ?;

/// Whether a mod has declared a piece or layer of this name.
fn declared(name: string) -> bool;

/// Whether a piece of this name is declared as `special`.
fn is_special(name: string) -> bool;

/// The goals that the level wrote, each as a map.
fn written_goals() -> array;

/// The level's `gravity`, or `()` if it is given cell by cell.
fn level_gravity() -> string | ();

/// The level's `stars` thresholds.
fn star_marks() -> array;

/// How many gems it has.
fn get size(it: Match) -> int;

/// The length of its longest run; 0 if it is only a shape.
fn get longest(it: Match) -> int;

/// Whether two of its runs cross, as in an L, T or +.
fn get crossed(it: Match) -> bool;

/// Whether its longest run lies in a row.
fn get horizontal(it: Match) -> bool;

/// Its colour.
fn get color(it: Match) -> string;

/// The swapped cell that is in it; in a cascade the crossing, or else the middle of the run (right of or below the middle, for an even run).
fn get cell(it: Match) -> Cell;

/// Its cells.
fn get cells(it: Match) -> Cells;

/// Whether it holds a declared shape: `m.has("square")`.
fn has(m: Match, shape: string) -> bool;

/// 1 in a move's first wave, and one more in each that follows.
fn get combo(it: Wave) -> int;

/// Gems cleared, specials included.
fn get cleared(it: Wave) -> int;

/// Other pieces broken.
fn get broken(it: Wave) -> int;

/// Pieces that left by an exit.
fn get exited(it: Wave) -> int;

/// Hits on layers.
fn get layers(it: Wave) -> int;

/// Matches found.
fn get matches(it: Wave) -> int;

/// The colour of the first coloured piece cleared: a tapped group's colour.
fn get color(it: Wave) -> string | ();

/// How many pieces of a colour or a kind it cleared: `wave.count("red")`.
fn count(wave: Wave, thing: string) -> int;

/// The cells that it cleared.
fn get cells(it: Wave) -> Cells;

/// The pieces that it cleared, each as a Piece in the cell where it was.
fn get pieces(it: Wave) -> array;

/// Its kind, such as `gem` or `bomb`. A layer's hooks get the layer as a Piece.
fn get name(it: Piece) -> string;

/// Where it is.
fn get cell(it: Piece) -> Cell;

/// Its colour.
fn get color(it: Piece) -> string | ();

/// Its hit points.
fn get hp(it: Piece) -> int;

/// The number that it shows.
fn get number(it: Piece) -> int;

/// Whether its kind is declared `special`.
fn get special(it: Piece) -> bool;

/// In its own hook, the cells of the match or the blast that has reached it, or of the matches next to it.
fn get hit_by(it: Piece) -> Cells;

/// In its own hook, what hit it: `match`, `blast`, `near` or `exit`.
fn get cause(it: Piece) -> string | ();

/// The piece that was dragged, in its new cell.
fn get first(it: Pair) -> Piece;

/// The other piece, in its new cell.
fn get second(it: Pair) -> Piece;

/// The cell dragged to.
fn get cell(it: Pair) -> Cell;

/// Both cells.
fn get cells(it: Pair) -> Cells;

/// Whether the game is won already. Goals marked `at_end` are still open.
fn get won(it: End) -> bool;

/// 0 the first time that `finale` is called.
fn get round(it: End) -> int;

/// The cell at `x,y`, from 0 at the top left, or `()` for a hole or off the board.
fn cell(x: int, y: int) -> Cell | ();

/// Its column.
fn get x(it: Cell) -> int;

/// Its row.
fn get y(it: Cell) -> int;

/// The cell `dx` to the right and `dy` below.
fn offset(cell: Cell, dx: int, dy: int) -> Cell | ();

/// The four directions: `left`, `right`, `up` and `down`.
fn directions() -> array;

/// The next cell in a direction, unless a wall is in the way. Beyond `()` there is `()`.
fn neighbor(cell: Cell, direction: string) -> Cell | ();

/// The rows or the columns, each as an array of cells that starts at the edge which `direction` points to. A hole or a wall divides a line in two.
fn lines(direction: string) -> array;

/// Side-to-side steps between two cells.
fn distance(a: Cell, b: Cell) -> int;

/// The board's columns.
fn width() -> int;

/// The board's rows.
fn height() -> int;

/// The whole board.
fn all_cells() -> Cells;

/// The empty set.
fn no_cells() -> Cells;

/// A Cell or an array, as a set.
fn to_cells(cells: Cell | Cells | array) -> Cells;

/// A row; empty off the board.
fn row(y: int) -> Cells;

/// A column; empty off the board.
fn column(x: int) -> Cells;

/// The square that reaches out from `middle`: 1 gives 3x3.
fn square(middle: Cell, reach: int) -> Cells;

/// The cells between two corners, both included.
fn rectangle(left: int, top: int, right: int, bottom: int) -> Cells;

/// Both diagonals through `middle`.
fn diagonals(middle: Cell) -> Cells;

/// The cells that touch these side to side.
fn neighbors(cells: Cell | Cells | array) -> Cells;

/// The same, without those behind a wall.
fn open_neighbors(cells: Cell | Cells | array) -> Cells;

/// The direction that a piece falls out of a cell.
fn gravity_at(cell: Cell) -> string;

/// The same pattern, `dx` to the right and `dy` lower.
fn shifted(cells: Cell | Cells | array, dx: int, dy: int) -> Cells;

/// The cells that lie on a belt.
fn conveyors() -> Cells;

/// Where new pieces enter.
fn spawners() -> Cells;

/// Where pieces declared with `exits` leave.
fn exits() -> Cells;

/// How far a piece must fall from here to an exit, through portals too.
fn exit_distance(cell: Cell) -> int | ();

/// The cells in either. Each side of these operators may be a single Cell.
op +(Cells, Cells) -> Cells;

/// The cells in the first alone.
op -(Cells, Cells) -> Cells;

/// The cells in both.
op &(Cells, Cells) -> Cells;

/// How many cells there are. `for c in cells` visits them by column, then by row.
fn len(cells: Cells) -> int;

/// Whether there are none.
fn is_empty(cells: Cells) -> bool;

/// Whether `cell` is one of them; also `cell in cells`.
fn contains(cells: Cells, cell: Cell) -> bool;

/// The first cell; `cells[n]` gives any.
fn first(cells: Cells) -> Cell | ();

/// The cells in order.
fn to_array(cells: Cells) -> array;

/// The score.
fn score() -> int;

/// The points made in the opponent's turns.
fn opponent_score() -> int;

/// The moves made, the one in progress included.
fn moves_used() -> int;

/// The milliseconds played, as the game recorded them.
fn elapsed() -> int;

/// The seed of the deal, without its highest bit. On a daily board it is the date, such as 20261225.
fn seed() -> int;

/// The waves so far in this move.
fn combo() -> int;

/// How many pieces are on the board.
fn pieces_left() -> int;

/// How many numbered tiles are in their place.
fn tiles_home() -> int;

/// The steps from each numbered tile to its place, added up.
fn tiles_distance() -> int;

/// The moves left, if there is a limit.
fn moves_left() -> int | ();

/// The milliseconds left, if there is a limit.
fn time_left() -> int | ();

/// Whether it is the opponent's turn.
fn opponents_turn() -> bool;

/// Whether the game is over and won.
fn won() -> bool;

/// How many have been cleared so far, by any cause.
fn collected(thing: string) -> int;

/// How many are on the board.
fn count(thing: string) -> int;

/// Their hit points, added up.
fn strength(thing: string) -> int;

/// Their `exit_distance`s, added up. One with no exit on its way counts as the board's width plus its height.
fn distance_to_exits(thing: string) -> int;

/// The names of the colours that are dealt.
fn colors() -> array;

/// The colour with the most pieces; of equals, the first.
fn commonest_color() -> string | ();

/// Whether refills may bring this colour or piece. A `spawn_at` hook counts for any piece.
fn can_spawn(thing: string) -> bool;

/// How many more of a kind of piece the level's `spawns` can bring, or `()` if they have no end.
fn spawns_left(thing: string) -> int | ();

/// The piece in a cell. During a wave, cleared pieces stay until all hits are dealt.
fn piece_at(cell: Cell) -> Piece | ();

/// The colour of the piece in a cell.
fn color_at(cell: Cell) -> string | ();

/// The hit points of that layer in a cell; 0 if it is not there.
fn layer_at(cell: Cell, layer: string) -> int;

/// The cells that hold a colour, a kind of piece or a kind of layer.
fn cells_of(thing: string) -> Cells;

/// The same, as the Cells of each one. That matters for a thing of several cells.
fn areas(thing: string) -> array;

/// The cells where another layer lies on that one.
fn buried(layer: string) -> Cells;

/// The cells that have any layer under the piece.
fn underlaid() -> Cells;

/// The cells that hold a piece.
fn occupied() -> Cells;

/// The cells that hold none.
fn empty_cells() -> Cells;

/// The cells that hold a special.
fn specials() -> Cells;

/// The cells whose piece the player may move.
fn movable() -> Cells;

/// The cells that the wave in progress is already clearing.
fn clearing() -> Cells;

/// The cells that the wave in progress has hit or is about to. A wave hits a cell only once.
fn targeted() -> Cells;

/// The pieces of one colour that touch side to side, from `cell`.
fn group(cell: Cell) -> Cells;

/// Every group of two or more, each as Cells.
fn groups() -> array;

/// The swaps that match-3 would allow, each as an array of two cells.
fn legal_swaps() -> array;

/// The cells that would be in a match after `swap`.
fn matches_after_swap(a: Cell, b: Cell) -> Cells;

/// The cells that would be in a match after `rotate`.
fn matches_after_rotate(cells: Cell | Cells | array, steps: int) -> Cells;

/// Each number of steps, from 1, for which `rotate` would make a match.
fn matching_rotations(cells: Cell | Cells | array) -> array;

/// A number from 0 to `bound - 1`, from the game's seed. Undo, saves and bots respect it.
fn random(bound: int) -> int;

/// A random one of the cells.
fn pick(cells: Cells) -> Cell | ();

/// A random one of the items.
fn pick(items: array) -> ?;

/// The items in a random order.
fn shuffled(items: array) -> array;

/// What `remember` kept as `key`, or `fallback`. All mods share the keys.
fn recall(key: string, fallback: ?) -> ?;

/// Keeps numbers, text, cells, arrays and maps in the game's state, or forgets `key` if `value` is `()`. Undo, saves and bots respect it.
fn remember(key: string, value: ?);

/// Hits cells with a blast, in the wave in progress or else in a new one. Specials there fire. In place of cells, a `thing` means all that hold it: `blast("red")`.
fn blast(cells: Cell | Cells | array);

/// The same, shown as `beam`, `shock`, `arcs`, `missile` or `none`.
fn blast(cells: Cell | Cells | array, effect: string);

/// The same, shown as coming from a cell.
fn blast(cells: Cell | Cells | array, effect: string, from: Cell);

/// Hits cells as a match does, so that their neighbours feel it too.
fn hit(cells: Cell | Cells | array);

/// Hits cells as a match next to them hits what is `brittle`. Their neighbours feel nothing.
fn damage(cells: Cell | Cells | array);

/// Keeps the pieces there from firing if this wave clears them.
fn defuse(cells: Cell | Cells | array);

/// Replaces pieces, with no hit or score. Unless the token has a colour, each keeps its cell's colour, or else gets a random one.
fn put(cells: Cell | Cells | array, piece: string);

/// Has a piece appear in a cell if this wave, or else the next, clears it, as a match's special does. Its colour is chosen as for `put`.
fn leave_behind(cell: Cell, piece: string);

/// Takes pieces away, with no hit or score.
fn erase(cells: Cell | Cells | array);

/// Sets a piece's hit points, 1 to 255.
fn set_hp(cell: Cell, hp: int);

/// Sets the number that a piece shows, 0 to 255.
fn set_number(cell: Cell, number: int);

/// Lays a layer, such as `"jelly:2"`, in place of the top one on its side.
fn put_layer(cells: Cell | Cells | array, layer: string);

/// Lays it on top of those on its side, which holds four. If its kind is there already, that gets its hit points.
fn add_layer(cells: Cell | Cells | array, layer: string);

/// Takes a layer away, with no hit.
fn erase_layer(cells: Cell | Cells | array, layer: string);

/// Exchanges two pieces.
fn swap(a: Cell, b: Cell);

/// Drags one piece onto another as match-3 does: a special appears in a swapped cell, and a pair goes to `combine` once the hook has returned.
fn play_swap(a: Cell, b: Cell);

/// Moves the piece in each cell of `from` to the same place in `to`, all at once. A piece that is landed on, and does not move itself, is erased.
fn move_pieces(from: Cell | Cells | array, to: Cell | Cells | array);

/// Shuffles the board once it rests, as a dead one is shuffled.
fn shuffle_board();

/// Deals the level's board again once this one rests. The score, the limits and the memory stay, and `start` does not run.
fn deal_board();

/// Moves each piece `steps` further along the cells, wrapping round: `rotate(row(2), 1)`.
fn rotate(cells: Cell | Cells | array, steps: int);

/// Adds points, which may be negative.
fn add_score(points: int);

/// Adds points, and shows them at a cell.
fn add_score(points: int, cell: Cell);

/// Counts more of a thing as `collected`, though none was cleared.
fn add_collected(thing: string, number: int);

/// Raises or lowers the move limit, if there is one.
fn add_moves(moves: int);

/// Raises or lowers the time limit, if there is one.
fn add_time(milliseconds: int);

/// Ends the game as won once the move has settled.
fn win();

/// Ends the game as lost once the move has settled, unless the move also wins it.
fn lose(reason: string);

/// A script's edits are shown together. This ends a group of them: it is shown to its end before the next begins.
fn beat();

/// The same, with a pause of up to 2000 between the two.
fn beat(milliseconds: int);

/// Sends a board token or a sprite flying. Each end is a cell, a widget's name, or the number of a goal, from 0. A widget changes when it lands.
fn fly(icon: string, from: ?, to: ?);

/// Shows a call-out. Like a loss's reason, it is first looked up in the language file.
fn say(text: string);

/// Plays a sound.
fn sound(name: string);

/// Bursts the leftover pieces one by one, only for show. `bonus[n]` is shown after `n` of them, and the last after any more.
fn show_countdown(bonus: array);

/// Starts a game, with keys as in a level file, but a `board` that is one text needs spaces between its cells. `rules` defaults to the mode's own and the mod under test, and `seed` to 1. Tests can then look at the game as hooks do, and `remember` sets a value and judges the game anew. A fault in a widget, a look, a ghost or an action's face fails the test.
fn level(keys: map);

/// Makes moves, such as `"3,4-4,4 0,7-0,6"`. An illegal one fails the test.
fn play(moves: string);

/// Lets time pass.
fn wait(milliseconds: int);

/// Whether a move could be made.
fn is_legal(one_move: string) -> bool;

/// The moves that hints and bots choose from, as text.
fn legal_moves() -> array;

/// `playing`, `won`, `lost` or `finished`.
fn status() -> string;

/// The stars earned so far.
fn stars_earned() -> int;

/// A goal's `have`, `need` and `met`, counting goals from 0.
fn progress(index: int) -> map;

/// How many waves the last move had.
fn waves() -> int;

/// The cells that a wave of the last move cleared, counting waves from 1.
fn cleared(wave: int) -> Cells;

/// The cells where a wave of the last move left a new piece, such as a match's special, before it fell.
fn created(wave: int) -> Cells;

/// The board as a level writes it.
fn board() -> string;

/// Fails the test unless `fact` is true.
fn assert(fact: bool);

/// Fails the test unless the two are equal.
fn assert_eq(actual: ?, expected: ?);

/// Fails the test unless the board has these tokens; `*` stands for any.
fn assert_board(rows: string);

/// A widget's `value`, `max`, `label`, `icon`, `color` and `group`, or `()` while it is hidden.
fn shown_widget(name: string) -> map | ();

/// How the piece in a cell is drawn: its `sprites`, bottom first, and its `tint`, `text` and `text_color`. A text is never a number, and a colour is a gem's or `#rrggbb`, with `aa` if it has one.
fn shown_look(cell: Cell) -> map | ();

/// The same for a layer.
fn shown_look(cell: Cell, layer: string) -> map | ();

/// The ghosts while the player points at a move: looks, each with its `cells`. An illegal move has none.
fn shown_ghosts(one_move: string) -> array;

/// The ghosts of a game of directions.
fn shown_ghosts() -> array;

/// The actions on offer, by name: each one's `label`, `text`, `icon` and `count`, the amounts of its `price`, and whether it is `legal`.
fn shown_actions() -> map;

/// The line that the `lesson` of `hud` gives.
fn shown_lesson() -> string | ();

/// One of the mod's statistics, for a player who has played only this game.
fn statistic_value(name: string) -> int;

/// Whether that player has earned one of the mod's achievements.
fn has_achievement(name: string) -> bool;
