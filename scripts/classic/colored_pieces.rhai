// Counts the cleared pieces by colour and kind, for a goal such as `piece = "red:bomb"`.
turn(#{ after_wave: |wave| {
    previous();
    if opponents_turn() { return; }
    for piece in wave.pieces {
        if piece.color == () { continue; }
        let key = `collected.${piece.color}:${piece.name}`;
        remember(key, recall(key, 0) + 1);
    }
} });
