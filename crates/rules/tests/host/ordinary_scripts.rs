//! Random scripts of the kind that modders write: loops, arrays, sets and closures, mostly of the
//! right types. The fast path runs most of them to their end.

use gridfall_core::Rng;

/// The forms of each type, set off by two spaces. `#TYPE ` stands for a value, `%` for statements.
const FORMS: [(&str, &str); 9] = [
    (
        "int",
        "n  k  k  0  1  2  3  -1  7  global::SEVEN  other::FIVE  m.x  a.len()  a.len  z.len()  c.x  c.y  \
         count(\"red\")  collected(\"green\")  score()  moves_used()  width()  strength(\"thing\")  \
         (recall(\"k\", 2) % 9)  param(\"none\", 4)  (piece_at(c)?.hp ?? 0)  layer_at(c, \"film\")  \
         (a.pop() ?? 1)  (previous() ?? 0)  (m.list.pop() ?? 2)  g[0][-1]  m[\"x\"]  s.len()  \
         (#int + #int )  (#int - #int )  (#int * #int )  (#int / (1 + abs(#int )))  (#int % 3)  (-(#int ))  \
         (#int << (#int & 7))  (#int >> (#int % 5))  (#int & #int )  (#int | #int )  (#int ^ #int )  \
         (#int ** 2)  min(#int , #int )  (#int ).max(#int )  sign(#int )  (#ints + [5])[#int % 2]  \
         (if #bool { #int } else { #int })  (if #bool { #int } ?? #int )  ({ % #int })  \
         twice(#int )  early(#ints , #int )  other::sum(#ints )  spoil(#ints )  fall(#int % 3)  \
         (switch #int { 0 | 1 => #int , -1 => 4, 2 if #bool => 5, 2..4 => #int , 4..=7 if #bool => 1, _ => #int })  \
         (switch #text { \"left\" => #int , \"red\" | \"\" => 2 } ?? 9)  (switch #any { () => 1, true => 2, 3 => 3, _ => 4 })  \
         (for k in #ints { if #bool { break #int ; } } ?? 3)  (#ints ).reduce(|sum, k| sum + #int , #int )  \
         ((#ints ).reduce(|sum, it, k| (sum ?? 0) + it * k)?.max(0) ?? 0)  ((#ints ).find(|k| #bool ) ?? 0)  \
         (#ints ).index_of(#int )  (#list ).index_of(#cell )  distance(#cell , #cell )  (#cells ).len()  (#list ).len()  digest(#any )",
    ),
    (
        "bool",
        "t  true  false  z.is_empty()  a.is_empty  (\"x\" in m)  (!#bool )  (#bool && #bool )  \
         (#bool || #bool || #bool )  (#bool ^ #bool )  (#int < #int )  (#int >= #int )  (#int <= #int )  \
         (#int > #int )  (#int == #int )  (#any == #any )  (#any != #any )  (#any == ())  (#any < #int )  \
         (#cell in #cells )  (neighbor(#cell , #way ) !in #cells )  (#int in #ints )  (#cell in #list )  \
         (#int in #int ..#int )  (#int in 1..=#int )  (#text in #text )  (#cells == #cells )  \
         (#ints ).some(|k| #bool )  (#list ).all(|c, k| #bool )  (#int ).is_odd",
    ),
    ("way", "\"left\"  \"up\"  \"right\"  directions()[k & 3]"),
    (
        "text",
        "s  \"\"  \"red\"  \"left\"  (color_at(c) ?? \"none\")  (piece_at(c)?.name ?? \"no\")  colors()[1]  \
         `${#int }:${#any }`.sub_string(0, 9)  (#text + #int )  (#text ).to_upper()",
    ),
    (
        "cell",
        "c  cell(1, 1)  cell(4, 3)  all_cells()[k & 15]  (cell(#int , #int ) ?? c)  \
         (neighbor(#cell , #way ) ?? c)  ((#cell ).offset(#int , #int ) ?? c)  ((#cells ).first() ?? c)  \
         (piece_at(#cell )?.cell ?? c)  lines(#way )[#int % 4][-1]",
    ),
    (
        "cells",
        "z  z  no_cells()  all_cells()  occupied()  empty_cells()  movable()  specials()  clearing()  \
         targeted()  cells_of(\"red\")  cells_of(\"film\")  to_cells(groups())  to_cells(p)  \
         recall(\"z\", row(1))  (#cells + #cells )  (#cells - #cell )  (#cells & #cells )  (#cell + #cell )  \
         row(#int )  column(#int )  square(#cell , #int )  rectangle(#int , 0, #int , #int )  \
         neighbors(#cells )  open_neighbors(#list )  shifted(#cells , #int , #int )  group(#cell )  \
         diagonals(#cell )  matches_after_swap(#cell , #cell )  matches_after_rotate(#cells , #int )",
    ),
    (
        "ints",
        "a  a  a  []  [3, 1, 2]  g[0]  m.list  global::LIST  recall(\"a\", [4])  [#int , #int ]  (#ints + #ints )  \
         (#ints ).map(|k| #int )  (#ints ).filter(|it, k| #bool )  (#list ).map(|c| #int )  \
         (#ints ).map(|| { % 1 })  (#ints ).extract(1)  matching_rotations(#cells )  grown(#ints , #int )",
    ),
    (
        "list",
        "p  [c]  [#cell , #cell ]  (#cells ).to_array()  lines(#way )[0]  (#list ).filter(|c| #bool )",
    ),
    (
        "any",
        "()  n  s  m  g  it  576460752303423487  piece_at(c)  #int   #bool   #text   #cell   #cells   #ints   #list ",
    ),
];

const LOOKING: &str = "n += #int ;  n += #int ;  n = #int ;  n -= #int ;  n *= 2;  k = #int % 8;  \
    let k = #int % 8;  t = #bool ;  s = #text ;  s += #int ;  c = #cell ;  z = #cells ;  z += #cell ;  \
    z -= #cells ;  z &= #cells ;  a = #ints ;  a.push(#int );  a.push(#int );  a += #int ;  a += #ints ;  \
    a.reverse();  a.sort();  a.insert(0, #int );  a.pop();  a.split(1);  if a.len() > 1 { a[#int % 2] = #int ; }  \
    if !a.is_empty() { a[-1] += #int ; }  g[1] = a;  g.push(a);  g[0].push(#int );  g[0][0] -= #int ;  \
    m.x += #int ;  m.list = a;  m.list.push(#int );  m.y = #any ;  m[#text ] = 1;  p = #list ;  \
    p.push(#cell );  { let b = a; b.push(1); a.push(2); n += digest(b); }  \
    { let b = a; a.reverse(); a.pop(); a.push(9); n += digest(b); }  { const C = #ints ; n += C.len(); }  \
    if #bool { % }  if #bool { % } else if #bool { % } else { % }  if #bool && #bool { return #int ; }  \
    for k in #ints { % }  for (c, k) in #cells & row(1) { % if #bool { continue; } % }  \
    for k in #int % 3..#int % 4 { % if #bool { break; } k = 0; }  for (i, k) in -1..=1 { % }  \
    for k in range(#int % 5, -1, -2) { % }  { let i = 0; while i < 2 && #bool { i += 1; % } }  \
    { let i = 0; do { i += 1; % if i < 2 { continue; } } until i > 1 || #bool ; }  \
    { let i = 0; n += loop { i += 1; % if i > 1 { break i; } }; }  try { % } catch { n += 1; }";

const ACTING: &str = "k = random(8);  c = pick(#cells ) ?? c;  n += pick(#ints ) ?? 0;  add_score(#int );  \
    add_score(#int , #cell );  remember(\"k\", #int );  remember(\"z\", #cells );  remember(\"a\", #ints );  \
    remember(\"s\", #text );  remember(\"k\", ());  put(#cell , \"thing\");  put(#list , `thing:${1 + (#int & 1)}`);  \
    erase(#cell );  swap(#cell , #cell );  play_swap(#cell , #cell );  rotate(#cells , #int );  \
    move_pieces(#cell , #cell );  move_pieces([c, cell(0, 0)], [cell(2, 2), #cell ]);  \
    set_number(#cell , #int & 3);  hit(#cell );  blast(#list );  blast(#cell , \"beam\");  \
    leave_behind(#cell , \"thing\");  put_layer(#cell , \"film\");  defuse(#cells );  say(#text );  \
    sound(\"pop\");  beat();  add_moves(#int & 1);  n += (1.5).to_int();";

/// Each hook, with `%` for its body, and whether it may act.
const HOOKS: [(&str, bool); 7] = [
    ("fn score(it) { % }", true),
    ("fn after_move() { let it = (); % }", true),
    ("fn after_move() { let it = (); % }", true),
    (
        "action(\"act\", #{ gesture: \"tap\", play: |it| { % } });",
        true,
    ),
    ("turn(#{ after_wave: |it| { % } });", true),
    ("goal(\"aim\", #{ have: |it| { % } });", false),
    ("bots(#{ aim: || { let it = (); % } });", false),
];

/// A mod to load first, for `previous`.
pub(crate) const EARLIER: &str = r#"
    piece("thing", #{}); layer("film", #{}); widget("meter", #{});
    let step = 3;
    goal("aim", #{ have: || step, need: || 9223372036854775807 });
    fn score(wave) { wave.cleared * wave.combo }"#;

/// The file `other.rhai`.
pub(crate) const OTHER: &str = "export const FIVE = 5; const SEVEN = 70;
    fn sum(list) { let all = global::SEVEN; for it in list { all += it; } all }";

const PRELUDE: &str = r#"
import "other" as other;
const SEVEN = 7;
const LIST = [5, 6];
fn twice(x) { x *= 2; x }
fn early(list, least) { for it in list { if it > least { return it; } } -1 }
fn spoil(list) { list += 1; list[0] = 8; list.len() }
fn grown(list, item) { let more = list; more.push(item); more }
fn fall(depth) { if depth <= 0 { 0 } else { 1 + fall(depth - 1) } }
fn digest(x) { `${x}`.len() }
"#;

/// The script for `seed`.
pub(crate) fn script(seed: u64) -> String {
    let mut rng = Rng::new(seed);
    let (hook, acts) = HOOKS[rng.below(HOOKS.len())];
    let mut writer = Writer { rng, acts };
    let mut body =
        "\nlet n = occupied().len(); let k = 1; let t = true; let s = \"ab\"; let a = [2, 1];\
                    \nlet c = cell(2, 1); let z = row(2); let p = [c]; let g = [[1], []];\
                    \nlet m = #{ x: 1, list: [3] };\n"
            .to_owned();
    for _ in 0..=writer.rng.below(4) {
        body += &writer.fill("%\n", 4);
    }
    body += match acts {
        true => "remember(\"all\", [n, k, t, s, a, c, z, p, g, m.x, m.list]); n",
        false => "n + k + digest([t, s, c]) + z.len() + other::sum(a + m.list + g[0]) + m.x",
    };
    PRELUDE.to_owned() + hook.replacen('%', &body, 1).as_str()
}

struct Writer {
    rng: Rng,
    acts: bool,
}

impl Writer {
    fn fill(&mut self, template: &str, depth: usize) -> String {
        let (mut code, mut rest) = (String::new(), template);
        while let Some(at) = rest.find(['#', '%']) {
            code += &rest[..at];
            let (sign, after) = rest[at..].split_at(1);
            rest = after;
            // After a value, `%` is the remainder.
            let is_statement = !code
                .trim_end()
                .ends_with(|it: char| it == ')' || it == ']' || it.is_alphanumeric());
            if sign == "#" {
                let (kind, after) = after.split_once(' ').unwrap_or((after, ""));
                code += &self.value(kind, depth);
                rest = after;
            } else if !is_statement {
                code.push('%');
            } else if depth > 0 {
                let acts = self.acts && self.rng.below(3) == 0;
                code += &self.one_of(if acts { ACTING } else { LOOKING }, depth);
            }
        }
        code + rest
    }

    fn value(&mut self, kind: &str, depth: usize) -> String {
        let kind = if self.rng.below(200) == 0 {
            "any"
        } else {
            kind
        };
        let (_, forms) = FORMS.iter().find(|(name, _)| *name == kind).unwrap();
        let depth = depth.saturating_sub(self.rng.below(2));
        self.one_of(forms, depth)
    }

    fn one_of(&mut self, forms: &str, depth: usize) -> String {
        let fits = |form: &&str| depth > 0 || !form.contains('#');
        let forms: Vec<_> = forms.split("  ").map(str::trim).filter(fits).collect();
        let form = forms[self.rng.below(forms.len())];
        self.fill(form, depth.saturating_sub(1))
    }
}
