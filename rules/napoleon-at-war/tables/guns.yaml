table: napoleon-at-war/guns
title: Artillery dice per base, and reach in inches
label: printed
note: A battery that moved halves its dice.
rows: shot
columns: fire
holds: {dice: whole 0 to 100, reach: number 0 to 1000, carries-on: flag}
headings: [dice, reach, carries-on]
cells:
  round:    [2, 24, yes]
  canister: [3, 6,  no]
marks:
  - {row: round, column: reach, label: stand-in, why: The summary gives no range for round shot.}
  - {column: carries-on, label: ruling, why: The summary does not say whether canister ricochets.}
