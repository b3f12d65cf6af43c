ruleset: pike-and-shot
title: Edgehill, 1642
about: The King comes down from the ridge to meet Essex, in the first pitched battle of the English Civil War
credit: >-
  Army totals from the CDB90 data set (github.com/jrnold/CDB90, ODC-BY). Unit strengths are estimates from those
  totals, some units stand for several regiments, and the map is a sketch. Hampden is over and above the totals:
  his strength and his turn, like the objectives, are estimates made for the game.
turns: 24
# Essex stood between the King and Kineton, and had only to stay there.
objectives:
  - {name: Essex's ground, at: H3, points: 2, held_by: Parliament}
  - {name: Kineton, at: H1, held_by: Parliament}

# Kineton is at the top, and Radway at the foot of Edgehill.
map: |
  . . . . . . @ # . . . . . . .
  : . . . . . . . . . . . . . :
  : . . . . . . . . . . . . . :
  : . . . . . . . . . . . . . :
  : . . . . . . . . . . . . . :
  : . . . . . . . . . . . . . :
  . . . . . . . . . . . . . . :
  . . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . .
  % % ^ ^ ^ ^ ^ # ^ ^ ^ ^ ^ % %
roads:
  - H1 to N1 to N11

sides:
  # 14,300 men, of whom 3,500 horse, and 20 guns
  - name: Royalists
    edge: south
    commander: King Charles
    units:
      - {name: Great Guns, troops: field-guns, guns: 6, at: K9}
      - {name: Sakers, troops: field-guns, guns: 4, at: E9}
    commands:
      - commander: Prince Rupert
        units:
          - {name: Maurice, troops: horse, men: 750, confidence: keen, at: L9}
          - {name: Lifeguard, troops: horse, men: 750, confidence: keen, at: M9}
          - {name: John Byron, troops: horse, men: 500, at: M10}
          - {name: Usher, troops: dragoons, men: 500, at: O9}
      - commander: Astley
        units:
          - {name: Wentworth, men: 1960, ratio: "1:1", light_guns: 2, at: F9}
          - {name: Feilding, men: 1960, ratio: "1:1", light_guns: 2, at: H9}
          - {name: Gerard, men: 1960, ratio: "1:1", light_guns: 2, at: J9}
          - {name: Byron, men: 1960, ratio: "1:1", light_guns: 2, at: G10}
          - {name: Belasyse, men: 1960, ratio: "1:1", light_guns: 2, at: I10}
      - commander: Wilmot
        units:
          - {name: Grandison, troops: horse, men: 500, at: C9}
          - {name: Carnarvon, troops: horse, men: 500, at: D9}
          - {name: Digby, troops: horse, men: 500, at: C10}
          - {name: Duncombe, troops: dragoons, men: 500, at: A9}

  # 14,870 men, of whom 2,500 horse, and 15 guns. Hampden came up through Kineton late in the day.
  - name: Parliament
    edge: north
    commander: Earl of Essex
    units:
      - {name: Train, troops: field-guns, guns: 4, at: E3}
      - {name: Drakes, troops: field-guns, guns: 4, at: K3}
      - {name: Hampden, men: 1200, ratio: "1:2", ranks: 8, at: H1, arrives: 8}
    commands:
      - commander: Balfour
        units:
          - {name: Bedford, troops: horse, men: 520, pistols: yes, at: C3}
          - {name: Stapleton, troops: horse, men: 780, ranks: 6, pistols: yes, cuirassiers: yes, at: D3}
          - {name: Dragoons, troops: dragoons, men: 750, at: A3}
      - commander: Meldrum
        units:
          - {name: Robartes, men: 1660, ratio: "1:2", ranks: 8, light_guns: 1, at: F3, brigade: Meldrum's Brigade}
          - {name: Constable, men: 1660, ratio: "1:2", ranks: 8, light_guns: 1, at: G3, brigade: Meldrum's Brigade}
          - {name: Wharton, men: 1660, ratio: "1:2", ranks: 8, light_guns: 1, confidence: nervous, at: H3, brigade: Essex's Brigade}
          - {name: Mandeville, men: 1660, ratio: "1:2", ranks: 8, light_guns: 1, at: I3, brigade: Essex's Brigade}
          - {name: Ballard, men: 1660, ratio: "1:2", ranks: 8, light_guns: 1, at: J3, brigade: Ballard's Brigade}
          - {name: Brooke, men: 1660, ratio: "1:2", ranks: 8, light_guns: 1, at: G2, brigade: Ballard's Brigade}
          - {name: Holles, men: 1660, ratio: "1:2", ranks: 8, light_guns: 1, at: J2, brigade: Ballard's Brigade}
      - commander: Ramsey
        units:
          - {name: Left Horse, troops: horse, men: 600, ranks: 6, pistols: yes, at: L3}
          - {name: Goodwin, troops: horse, men: 600, ranks: 6, pistols: yes, at: M3}
