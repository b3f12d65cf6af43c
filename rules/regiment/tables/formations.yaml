table: regiment/formations
title: The formations that each arm may take
label: stand-in
note: Table quality has a say too, and cavalry must dismount to form square.
rows: formation
columns: arm
holds: flag
headings: [infantry, cavalry, artillery]
cells:
  line:     [yes, yes, yes]
  column:   [yes, yes, yes]
  skirmish: [yes, yes, no]
  square:   [yes, yes, no]
