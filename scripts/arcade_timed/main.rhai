// Timed: score all that you can in the level's `time`. Quick moves raise a bonus, and time gems
// add to the clock. On a board: `R:time_gem`, or `?:time_gem` for a random colour.

const TICK = 250;       // milliseconds, as are the next two
const QUICK = 2500;     // a move within this of the last raises the speed
const GEM_TIME = 5000;
const TOP_SPEED = 5;
const STEP_BONUS = 20;  // per cent, for each step of speed

fn speed() { recall("timed.speed", 0) }
fn is_over() { recall("last_blast.fired", 0) > 0 }
fn is_quick() { elapsed() <= recall("timed.quick_until", -1) }

timer("timed", #{ every: TICK, tick: || {
    if recall("timed.counting", 0) > 0 { count_in(); }
    if speed() > 0 && !is_quick() { remember("timed.speed", 0); }
} });

// ---- 3, 2, 1, go. The clock stands still for it, unless the player moves first. ----

fn start() {
    previous();
    remember("timed.counting", 10); // ticks: a call on every third
}

fn count_in() {
    add_time(global::TICK);
    let left = recall("timed.counting", 0) - 1;
    remember("timed.counting", left);
    if left == 0 {
        start_clock();
    } else if left % 3 == 0 {
        say(`${left / 3}`);
        sound("timed-count");
    }
}

fn start_clock() {
    remember("timed.counting", 0);
    say("Go!");
    sound("timed-go");
}

// ---- Speed ----

fn score(wave) {
    if wave.combo == 1 && !is_over() { note_move(wave); }
    previous() * (100 + global::STEP_BONUS * speed()) / 100
}

fn note_move(wave) {
    if recall("timed.counting", 0) > 0 { start_clock(); }
    let before = speed();
    remember("timed.speed", if is_quick() { min(before + 1, global::TOP_SPEED) } else { 0 });
    remember("timed.quick_until", elapsed() + global::QUICK);
    if speed() <= before || wave.cleared == 0 { return; }

    fly("timed-speed", wave.cells[0], "timed.speed");
    if speed() == global::TOP_SPEED {
        say("Top speed!");
        sound("timed-speed");
    }
}

widget("timed.speed", #{
    label: || if speed() == 0 { "Speed bonus" } else { `Speed bonus +${global::STEP_BONUS * speed()}%` },
    icon: "timed-speed", color: "orange", max: TOP_SPEED,
});

// ---- Time gems. Each takes a move longer to come than the last, so every game ends. ----

piece("time_gem", #{
    badge: "time-gem", sound: "timed-gem",
    on_clear: |gem| if !is_over() {
        add_time(global::GEM_TIME);
        say(`+${global::GEM_TIME / 1000} seconds`);
    },
});

fn spawn_at(cell) {
    let gap = recall("timed.gap", 4);
    if moves_used() < recall("timed.last_gem", 0) + gap || count("time_gem") >= 3 || is_over() { return previous(); }
    remember("timed.last_gem", moves_used());
    remember("timed.gap", gap + 1);
    "?:time_gem"
}

// Five seconds are worth a few moves to bots.
bots(#{ aim: || 500 * collected("time_gem"), move_time: 2000 });
