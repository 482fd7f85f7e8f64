hud(#{ stars: "moves" });

fn stars() {
    if won() { star_marks().filter(|mark| moves_used() <= mark).len() } else { 0 }
}
