table: pike-and-shot/to-hit
title: Score to hit, by stance
label: stand-in
note: The author's quick reference sheet is not in the text. These scores fit what the text implies.
rows: stance
columns: roll
holds: {shoots: score, fights: score, fights-horse: score, attacks: flag}
headings: [shoots, fights, fights-horse, attacks]
cells:
  marching:     [none, 6+, 6+, no]
  shooting:     [4+,   5+, 5+, yes]
  close-combat: [6+,   4+, 4+, yes]
  defensive:    [5+,   5+, 4+, yes]
