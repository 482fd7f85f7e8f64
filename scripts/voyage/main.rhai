// This mod adds no rule. It holds a pack of levels, and the card that they have in the menu.
// Each level is written with keys and tokens alone: see docs/elements.md.
