ruleset: pike-and-shot
title: Lützen, 1632
about: Gustavus Adolphus attacks Wallenstein across the Leipzig road
credit: >-
  Army totals from the CDB90 data set (github.com/jrnold/CDB90, ODC-BY). Unit strengths are estimates from those
  totals, some units stand for several regiments, and the map is a sketch. Pappenheim's turn and the objectives are
  made for the game.
turns: 24
# Gustavus had to win before Wallenstein's army was whole again.
objectives:
  - {name: The Leipzig road, at: H4, points: 2, held_by: Imperialists}
  - {name: Windmill hill, at: D3, held_by: Imperialists}
brigades:
  - {name: Pappenheim's Horse, arrives: 3}

# Lützen and the windmills are on the left. The ditched road crosses the field, and the Flossgraben bounds it.
map: |
  . . . . . . . . . . . . . . .
  @ . . . . . . . . . . . . . .
  @ # . ^ . . . . . . . . . . .
  @ # . . . : : : : : . . . . .
  # . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . .
  : . . . . . . . . . . . . . .
  : . . . . . . . . . . . . . *
  : : . . . . . . . . . . . . *
  : : . . . . . . . . . . # . .
roads:
  - A4 to O4
rivers:
  - east of N1 to N11
fords:
  - east of N8

sides:
  # 18,996 men, of whom 6,210 horse, and 60 guns. Those beyond two full batteries are shared among the foot.
  - name: Swedes
    edge: south
    commander: Gustavus Adolphus
    units:
      - {name: Left Battery, troops: field-guns, guns: 6, at: E9}
      - {name: Right Battery, troops: field-guns, guns: 6, at: J9}
    commands:
      - commander: Stålhandske
        units:
          - {name: Finns, troops: horse, men: 800, pistols: yes, confidence: keen, at: M9}
          - {name: Småland, troops: horse, men: 780, pistols: yes, at: K9}
          - {name: Östgöta, troops: horse, men: 780, pistols: yes, at: L9}
          - {name: Hessian Horse, troops: horse, men: 750, pistols: yes, at: L10}
      - commander: Brahe
        units:
          - {name: Swedish, men: 1600, ratio: "3:4", light_guns: 6, confidence: keen, at: I9}
          - {name: Yellow, men: 1600, ratio: "3:4", light_guns: 6, confidence: keen, at: H9}
          - {name: Old Blue, men: 1600, ratio: "3:4", light_guns: 6, confidence: keen, at: G9}
          - {name: Green, men: 1600, ratio: "3:4", light_guns: 6, at: F9}
      - commander: Knyphausen
        units:
          - {name: Bose, men: 1600, light_guns: 6, at: I10}
          - {name: White, men: 1600, light_guns: 6, at: H10}
          - {name: Thurn, men: 1600, light_guns: 6, at: G10}
          - {name: Mitzlaff, men: 1586, light_guns: 6, at: F10}
      - commander: Bernhard
        units:
          - {name: Weimar Horse, troops: horse, men: 800, pistols: yes, at: D9}
          - {name: Courland, troops: horse, men: 800, pistols: yes, at: C9}
          - {name: Livonians, troops: horse, men: 750, pistols: yes, at: D10}
          - {name: Saxon Horse, troops: horse, men: 750, pistols: yes, at: C10}

  # 21,770 men, of whom 9,200 horse, and 25 guns. Pappenheim, recalled from Halle, came up during the battle.
  - name: Imperialists
    edge: north
    commander: Wallenstein
    units:
      - {name: Windmills, troops: field-guns, guns: 6, at: D3}
      - {name: Ditch Battery, troops: field-guns, guns: 6, at: J4}
      - {name: Garrison, men: 1370, ratio: "0:1", light_guns: 1, at: B4}
    commands:
      - commander: Colloredo
        units:
          - {name: Waldstein, men: 1600, ratio: "1:1", ranks: 7, light_guns: 2, at: F4}
          - {name: Alt-Sachsen, men: 1600, ratio: "1:1", ranks: 7, light_guns: 2, at: G4}
          - {name: Grana, men: 1600, ratio: "1:1", ranks: 7, light_guns: 2, at: H4}
          - {name: Comargo, men: 1600, ratio: "1:1", ranks: 7, light_guns: 2, at: I4}
          - {name: Breuner, men: 1600, ratio: "1:1", ranks: 7, light_guns: 2, at: F2}
          - {name: Baden, men: 1600, ratio: "1:1", ranks: 7, light_guns: 2, at: H2}
          - {name: Reinach, men: 1600, ratio: "1:1", ranks: 7, at: I1}
      - commander: Holk
        units:
          - {name: Trčka, troops: horse, men: 1100, ranks: 6, pistols: yes, cuirassiers: yes, at: C3}
          - {name: Desfours, troops: horse, men: 1100, ranks: 6, pistols: yes, cuirassiers: yes, at: E3}
          - {name: Hagen, troops: horse, men: 1000, ranks: 6, pistols: yes, at: C2}
          - {name: Piccolomini, troops: horse, men: 1100, ranks: 6, pistols: yes, cuirassiers: yes, confidence: keen, at: K3}
          - {name: Götz, troops: horse, men: 1100, ranks: 6, pistols: yes, cuirassiers: yes, at: L3}
          - {name: Croats, troops: horse, men: 800, pistols: yes, confidence: nervous, at: M3}
      - commander: Pappenheim
        units:
          - {name: Sparr, troops: horse, men: 1000, ranks: 6, pistols: yes, cuirassiers: yes, at: K1, brigade: Pappenheim's Horse}
          - {name: Bönninghausen, troops: horse, men: 1000, ranks: 6, pistols: yes, at: L1, brigade: Pappenheim's Horse}
          - {name: Lamboy, troops: horse, men: 1000, ranks: 6, pistols: yes, at: M1, brigade: Pappenheim's Horse}
