table: pike-and-shot/melee-dice
title: Extra dice for the attacker, by the defender's square
label: stand-in
note: The text names these bonuses, and says where horse lose them, but not what they are worth.
rows: bonus
columns: terrain
holds: whole 0 to 20
headings: [clear, rough, buildings]
cells:
  charge:      [1, 0, 0]
  foot-flank:  [1, 1, 1]
  horse-flank: [1, 1, 0]
