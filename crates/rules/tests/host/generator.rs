//! Random scripts that call every function within reach with awkward values, and the check that
//! they play alike in every way. The `script` fuzz target uses this file too.

use std::{ops::Range, sync::LazyLock};

use gridfall_core::{Fault, Game, Goal, Input, Mechanics, MoveError, Rng, Setup, Status};
use gridfall_rules::{Mod, Monitor, Script, Scripts};

/// Plays random games in Rhai alone, with the fast path, and twice with the cache too, with events
/// and without, and panics where they differ. Returns the faults that all four met.
pub(crate) fn compare_games(
    scripts: &Scripts,
    setup: &Setup,
    seeds: Range<u64>,
    most_moves: usize,
) -> Vec<Fault> {
    let start = |rules| Game::new(setup, rules, &Mechanics::stock(), 0);
    let uncached = scripts.monitored_rules(&Monitor::default());
    let started = [
        scripts.interpreted_rules(),
        uncached,
        scripts.rules(),
        scripts.rules(),
    ]
    .map(start);
    if let Err(faults) = same(
        started
            .each_ref()
            .map(|game| game.as_ref().map(Game::state)),
    ) {
        return faults.clone();
    }
    let mut games = started.map(Result::unwrap);
    let (mut rng, mut faults) = (Rng::new(9), Vec::new());
    for seed in seeds {
        let mut outcome = same(games.each_mut().map(|game| game.restart(seed)));
        for _ in 0..most_moves {
            if outcome.is_err() || games[0].state().status() != Status::Playing {
                break;
            }
            let moves = games[0].state().legal_moves();
            let has_timers = !games[0].catalog().timers.is_empty();
            let made = match moves.is_empty() || has_timers && rng.below(3) == 0 {
                true => Input::Wait(rng.below(400) as u32),
                false => Input::Move(moves.get(rng.below(moves.len())).unwrap()),
            };
            let step = |game: &mut Game| match &made {
                Input::Move(made) => game.step(made),
                Input::Wait(milliseconds) => game.wait_without_rollback(*milliseconds),
            };
            let mut replayed = games[0].state().board().clone();
            let [shown, bot, cached_shown, cached_bot] = &mut games;
            let events = same([shown.apply(&made), cached_shown.apply(&made)]);
            let played = events.clone().map(drop);
            match same([played, step(bot), step(cached_bot)]) {
                Ok(()) => {
                    events.iter().flatten().for_each(|it| replayed.apply(it));
                    assert_eq!(replayed, *same(games.each_ref().map(Game::state)).board());
                    let [shown, _, cached_shown, _] = &mut games;
                    let _ = same([shown, cached_shown].map(|game| {
                        let (before, views) = (game.state().clone(), game.action_views());
                        let ghosts = before.legal_moves().get(0).map(|it| game.ghosts(&it));
                        assert!(*game.state() == before);
                        let guessed = game.imagine(seed).map(|()| game.state().clone());
                        game.restore(&before);
                        (views, ghosts, guessed, game.position_aim())
                    }));
                }
                Err(MoveError::Fault(fault)) => outcome = Err(fault),
                Err(other) => panic!("{made} was listed, but {other}"),
            }
        }
        let stars = |()| same(games.each_mut().map(Game::stars));
        faults.extend(outcome.and_then(stars).err());
    }
    faults
}

#[track_caller]
fn same<T: PartialEq + std::fmt::Debug, const N: usize>(all: [T; N]) -> T {
    all.iter().for_each(|other| assert_eq!(*other, all[0]));
    all.into_iter().next().unwrap()
}

/// The level that generated scripts play.
pub(crate) fn small_level() -> Setup {
    let mut setup = Setup::default();
    setup.set_board(&"? ? thing ? ?+film\n? ? ? ? ?\n".repeat(2));
    (setup.moves, setup.colors) = (Some(3), Some(4));
    setup.goals.push(Goal {
        kind: "aim".to_owned(),
        keys: Default::default(),
    });
    setup
}

/// Loads, checks and plays a generated script. Returns whether it met no fault.
pub(crate) fn check(script: &str) -> bool {
    let setup = small_level();
    let mods = [Mod::new("random", Script::new("random.rhai", script))];
    let faults = Scripts::load(&mods, &setup).map_or_else(
        |faults| faults,
        |scripts| compare_games(&scripts, &setup, 0..2, 3),
    );
    for fault in &faults {
        assert!(!fault.message().contains("engine failed"), "{fault}");
    }
    faults.is_empty()
}

/// Each function's name, and the types of its arguments.
static FUNCTIONS: LazyLock<Vec<(String, Vec<String>)>> = LazyLock::new(|| {
    let mut all = Vec::new();
    for line in include_str!("built_ins.txt").lines() {
        let (name, forms) = line.split_once(": ").unwrap();
        for form in forms.split(" | ") {
            let types = form.trim_matches(['(', ')']).split_terminator(", ");
            all.push((name.to_owned(), types.map(str::to_owned).collect()));
        }
    }
    let definitions = gridfall_rules::definitions();
    for line in definitions.lines().filter_map(|it| it.strip_prefix("fn ")) {
        let (name, rest) = line.split_once('(').unwrap();
        let arguments = rest.split_once(')').unwrap().0.split_terminator(", ");
        let types = arguments.map(|it| it.rsplit([' ']).next().unwrap().to_owned());
        all.push((name.replace(' ', "$"), types.collect()));
    }
    all
});

/// Values of each type, with `|` between them set off by two spaces. `@` stands for any value.
const VALUES: [(&str, &str); 16] = [
    (
        "int",
        "n  0  1  2  3  -1  -3  7  63  64  65  255  256  16384  40000  4294967296  9223372036854775807  (-9223372036854775807 - 1)  random(4)  moves_used()  count(\"red\")  recall(\"k\", 2)",
    ),
    (
        "float",
        "0.0  -0.0  1.5  -2.5  1e308  1e-320  (0.0 / 0.0)  (1.0 / 0.0)  9.3e18",
    ),
    ("bool", "true  false  (random(2) == 0)  (n > 3)"),
    ("char", "'a'  ' '  'ß'  'İ'  '語'  '\\x00'"),
    (
        "string",
        "s  s  \"\"  \"a\"  \"k\"  \"red\"  \"thing\"  \"film\"  \"film:2\"  \"R:thing\"  \"beam\"  \"left\"  \"meter\"  \"twice\"  \"both\"  \"ß語 İ,a\"  \"-12\"  \"{\\\"a\\\":[1,null]}\"  `<${@}>`  global::TEXT",
    ),
    (
        "array",
        "a  a  []  [3, 1, 2, 2]  [@]  [@, @]  [1.0, 0.0 / 0.0, -1.0]  [\"b\", \"a\"]  [[1], [1], []]  [c, c]  row(1).to_array()  global::LIST",
    ),
    (
        "map",
        "m  m  #{}  #{ a: @ }  #{ a: 1, b: [2] }  #{ run: @, a: || this }  global::TABLE",
    ),
    ("blob", "b  blob()  blob(9, 255)  \"語a\".to_blob()"),
    (
        "fn",
        "f  f  (|| 1)  (|x| x)  (|x| [x, c])  (|x, y| @)  (|x, y| x < y)  (|x, y| random(3) - 1)  (|x| { n += 1; n < 3 })  (|| { this = [c]; })  Fn(\"twice\")  Fn(\"both\")  Fn(\"missing\")  Fn(\"push\")  Fn(\"both\").curry(@)  curry(f, a)  global::COUNT",
    ),
    (
        "range",
        "(0..2)  (2..1)  (-2..-1)  (1..64)  (3..9223372036854775807)  ((-9223372036854775807 - 1)..0)",
    ),
    (
        "inclusive",
        "(0..=2)  (2..=1)  (-2..=-1)  (0..=63)  (0..=9223372036854775807)",
    ),
    ("unit", "()"),
    (
        "Cell",
        "c  cell(0, 0)  cell(4, 3)  cell(random(5), random(4))  pick(all_cells())",
    ),
    (
        "Cells",
        "no_cells()  row(0)  square(c, 1)  cells_of(\"red\")  neighbors(c)",
    ),
    ("Piece", "it  piece_at(c)"),
    (
        "other",
        "it  s.chars()  range(0, 9, 3)  5.bits()  global::TABLE.get",
    ),
];

/// `@` stands for any value, `#TYPE` for one of a type, `$` for a call and `%` for statements.
const STATEMENTS: [&str; 31] = [
    "n += digest($);",
    "n += digest($);",
    "n += digest($);",
    "n += digest($);",
    "n += digest($);",
    "n += digest($);",
    "$;",
    "$;",
    "a = #array ;",
    "m = #map ;",
    "s = #string ;",
    "f = #fn ;",
    "a += @;",
    "s += @;",
    "a[#int ] = @;",
    "m[#string ] = @;",
    "m.a = @; m.a[#int ] += @;",
    "s[#range ] = @;",
    "s[#int ] = #char ;",
    "n += digest((@)[@]);",
    "{ let own = #map ; own.me = || own; let g = own.me; n += digest(g.call()); }",
    "n += digest(m.run(@));",
    "n += digest(call(#fn , @));",
    "n += digest(a.call(#fn ));",
    "n += switch @ { 0 | \"a\" => 1, [] => 2, 1..9 if #bool => 3, _ => 4 };",
    "for x in #array { % if #bool { continue; } }",
    "for (x, i) in 0..3 { % }",
    "{ let k = 0; while k < 2 { k += 1; % if #bool { break; } } }",
    "if #bool { % } else { % }",
    "{ const K = @; let g = || K; n += digest(g.call()); }",
    "if #bool { throw @; }",
];

const PRELUDE: &str = r#"
let calls = 0;
let kept = [1, 2];
const TEXT = "text";
const LIST = [1, [2], "3"];
const COUNT = |x| { calls += 1; calls };
const TABLE = #{ a: 1, get: || kept };
fn twice(x) { [x, x] }
fn both(x, y) { x == y }
// Rhai waits before it reports a race, so the first one ends the game.
fn caught(error) { if type_of(error) == "map" && `${error.get("message")}`.contains("race") { throw "race"; } 1 }
fn digest(x) { let sum = 0; for letter in `${x}`.sub_string(0, 12) { sum += letter.to_int(); } sum }
piece("thing", #{}); layer("film", #{}); widget("meter", #{});
goal("aim", #{ have: || 0, need: || 999 });
"#;

/// Each hook, with `%` for its body, which has the argument as `it` and leaves a number in `n`.
const HOOKS: [&str; 21] = [
    "fn score(it) { % n }",
    "fn after_move() { let it = (); % add_score(n); }",
    "fn special_for(it) { % if n % 5 == 0 { \"thing\" } }",
    "fn spawn_at(it) { % if n % 7 == 1 { \"thing\" } }",
    "fn piece_points(it) { % n }",
    "fn stars() { let it = (); % n & 3 }",
    "piece(\"thing\", #{ on_clear: |it| { % add_score(n); } });",
    "layer(\"film\", #{ after_move: |it| { % add_score(n); } });",
    "goal(\"aim\", #{ have: |it| { % n & 255 } });",
    "action(\"act\", #{ gesture: \"tap\", free: true, play: |it| { % add_score(n); } });",
    "action(\"act\", #{ play: || (), when: || { let it = (); % n % 2 == 0 } });",
    "action(\"act\", #{ play: || (), price: || { let it = (); % #{ k: n & 1 } } });",
    "action(\"act\", #{ play: || (), ghost: |it| { % [a, m, c][n & 1] } });",
    "turn(#{ forbids: |it| { % n % 3 == 1 } });",
    "turn(#{ after_wave: |it| { % add_score(n); } });",
    "turn(#{ opponent: |it| { % add_score(n); false } });",
    "timer(\"clock\", #{ every: 150, tick: || { let it = (); % add_score(n); } });",
    "fn start() { remember(\"hid\", 1); } secret(\"hid\", #{ guess: || { let it = (); % n } });",
    "bots(#{ aim: || { let it = (); % n } });",
    "widget(\"meter\", #{ value: || { let it = (); % [n, s, a][n & 1] } });",
    "piece(\"thing\", #{ look: |it| { % #{ text: n, badge: s } } });",
];

/// A script made by `choose`, which picks a number below the one that it is given.
pub(crate) fn script(choose: &mut dyn FnMut(usize) -> usize) -> String {
    if choose(4) == 3 {
        return single_call(choose);
    }
    let mut writer = ScriptWriter { choose };
    let mut text = PRELUDE.to_owned();
    let first = (writer.choose)(HOOKS.len());
    for hook in HOOKS.iter().cycle().skip(first).step_by(4).take(2) {
        let body = "\nlet n = 0; let a = [2, 1]; let m = #{ a: [0], run: |x| x }; let s = \"abc\";\
                    \nlet b = blob(4); let f = |x| x; let c = cell(1, 1);\n"
            .to_owned()
            + (0..=(writer.choose)(8))
                .map(|_| writer.statement(2))
                .collect::<String>()
                .as_str();
        text += &(hook.replacen('%', &body, 1) + "\n");
    }
    text
}

/// A script whose hook makes one call, and has nothing else that the fast path would give up on.
pub(crate) fn single_call(choose: &mut dyn FnMut(usize) -> usize) -> String {
    let mut writer = ScriptWriter { choose };
    let hook = *writer.pick(&[HOOKS[0], HOOKS[2], HOOKS[6], HOOKS[8], HOOKS[9]]);
    let is_plain = |(_, types): &&(_, Vec<String>)| {
        let others = [
            "float",
            "f32",
            "char",
            "blob",
            "fn",
            "range",
            "inclusive",
            "other",
        ];
        !types.iter().any(|it| others.contains(&&**it))
    };
    let functions: Vec<_> = FUNCTIONS.iter().filter(is_plain).collect();
    let function = *writer.pick(&functions);
    let call = writer.call_of(function, 1);
    let body = format!(
        "\nlet n = occupied().len(); let a = [2, 1]; let m = #{{ a: [0] }}; let s = \"abc\";\
         \nlet b = 0; let f = 0; let c = cell(1, 1);\nlet all = `${{{call}}} ${{[a, m, s]}}`;\n{}",
        if hook == HOOKS[8] {
            "n = all.len();"
        } else {
            "say(all);"
        }
    );
    PRELUDE.to_owned() + hook.replacen('%', &body, 1).as_str()
}

struct ScriptWriter<'a> {
    choose: &'a mut dyn FnMut(usize) -> usize,
}

impl ScriptWriter<'_> {
    fn pick<'t, T>(&mut self, items: &'t [T]) -> &'t T {
        &items[(self.choose)(items.len())]
    }

    /// Most statements catch their errors, so that the script goes on.
    fn statement(&mut self, depth: usize) -> String {
        let template = match *self.pick(&STATEMENTS) {
            nested if depth == 0 && nested.contains('%') => "$;",
            template => template,
        };
        let code = self.fill(template, depth);
        match (self.choose)(40) {
            39 => code + "\n",
            _ => format!("try {{ {code} }} catch (error) {{ n += caught(error); }}\n"),
        }
    }

    fn fill(&mut self, template: &str, depth: usize) -> String {
        let (mut code, mut rest) = (String::new(), template);
        while let Some(letter) = rest.chars().next() {
            rest = &rest[letter.len_utf8()..];
            match letter {
                '@' => code += &self.value("any", depth.saturating_sub(1)),
                '%' => code += &self.statement(depth - 1),
                '$' if !rest.starts_with('{') => code += &self.call(depth),
                '#' if !rest.starts_with('{') => {
                    let (kind, after) = rest.split_once(' ').unwrap();
                    code += &self.value(kind, depth);
                    rest = after;
                }
                other => code.push(other),
            }
        }
        code
    }

    fn value(&mut self, kind: &str, depth: usize) -> String {
        if matches!(kind, "Match" | "Wave" | "Pair" | "End") {
            return "it".to_owned();
        }
        let known = VALUES.iter().find(|(name, _)| *name == kind);
        let values = match (known, (self.choose)(16)) {
            (None, 12..) if depth > 0 => return self.call(depth - 1),
            (Some(values), ..15) => values,
            _ => self.pick(&VALUES),
        };
        let simple_enough = |value: &&str| depth > 0 || !value.contains('@');
        let choices: Vec<_> = values.1.split("  ").filter(simple_enough).collect();
        let template = *self.pick(&choices);
        self.fill(template, depth)
    }

    fn call(&mut self, depth: usize) -> String {
        let function = self.pick(&FUNCTIONS);
        self.call_of(function, depth)
    }

    fn call_of(&mut self, (name, types): &(String, Vec<String>), depth: usize) -> String {
        let mut arguments: Vec<_> = types.iter().map(|it| self.value(it, depth)).collect();
        let is_word = name.starts_with(char::is_alphabetic);
        match (name.split_once('$'), &mut arguments[..]) {
            (Some(("get", property)), [owner]) => format!("({owner}).{property}"),
            (Some((_, property)), [_, value]) => format!("({{ a.{property} = {value}; a }})"),
            (_, [operand]) if !is_word => format!("({name}({operand}))"),
            (_, [left, right])
                if name.ends_with('=') && !name.starts_with(['=', '!', '<', '>']) =>
            {
                format!("({{ let v = {left}; v {name} {right}; v }})")
            }
            (_, [left, right]) if !is_word => format!("({left} {name} {right})"),
            (_, [first, rest @ ..])
                if (self.choose)(2) == 0 && !matches!(&**name, "print" | "debug") =>
            {
                format!("({first}).{name}({})", rest.join(", "))
            }
            (_, all) => format!("{name}({})", all.join(", ")),
        }
    }
}
