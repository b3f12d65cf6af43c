ruleset: pike-and-shot
title: Village Green
about: A small made-up fight to learn on, from deployment to the last rally
turns: 15
own_sizes: The rules ask for 15 squares by 10, but four units a side meet sooner on a small table
lessons:
  deployment: The sides take turns to place a unit near their own edge. Keep your foot together, and your horse on a wing.
  movement: Choose a unit, then its stance, then a square. Marching is quick, but a marching unit can neither fire nor attack, so change its stance as the enemy comes near.
  defensive fire: The enemy has moved, and your units that have not yet fired may do so, if their stance allows.
  combat: Choose a unit, then an enemy in front of it, and look at the odds. Hits cost it confidence, and a unit with none left is lost.
  follow up or stand: The enemy has gone back. Follow into its square, or stand where you are.
  retire or stand: Neither unit won. Part them, or stay in contact.
  rally: Your commander may try to restore one unit's confidence.

# . clear   ^ hill   : rough   * woods   % rough hill   # buildings   @ town   ~ lake   ! crags
map: |
  . . . . . . . .
  . . . . . . . ^
  . . . . . . . .
  * : . . . # . .
  . : . . . . . .
  . . . . . . . .
  . . . . . . . .
  . . . . . . . ~
roads:
  - F1 to F8
rivers:
  - east of G4 to G8
fords:
  - east of G5

# No unit has an `at`, so the players deploy them in turn.
sides:
  - name: Royalists
    commander: Colonel
    units:
      - {name: Redcoats, men: 1000, ratio: "1:1"}
      - {name: Whitecoats, men: 900, ratio: "1:2", light_guns: 1}
      - {name: Cavaliers, troops: horse, men: 500, confidence: keen}
      - {name: Saker, troops: field-guns, guns: 2}
  - name: Parliament
    commander: Governor
    units:
      - {name: Bluecoats, men: 900, ratio: "1:2"}
      - {name: Greencoats, men: 900, ratio: "1:2"}
      - {name: Lobsters, troops: horse, men: 500, ranks: 6, pistols: yes, cuirassiers: yes}
      - {name: Dragoons, troops: dragoons, men: 500}
