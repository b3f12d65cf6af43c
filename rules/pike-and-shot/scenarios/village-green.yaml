ruleset: pike-and-shot
title: Village Green
about: A small made-up fight to learn on, from deployment to the last rally
turns: 15
own_sizes: The rules ask for 15 squares by 10, but four units a side meet sooner on a small table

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
