ruleset: regiment
title: Albuera, 16 May 1811
about: The French have turned the Allied right, and a larger army with a slower staff must swing round to meet them.
credit: >-
  The armies' totals of men and horse are from the CDB90 data set (github.com/jrnold/CDB90, ODC-BY). Unit strengths
  are estimates from those totals. Guns, qualities, staff ratings, positions and Cole's turn are estimates made for
  the game.

board: {columns: 11, rows: 10}
turns: 12
first: French
objectives:
  - {name: Southern knoll, at: D6, held_by: Allies}
  - {name: Northern knoll, at: E4, held_by: Allies}
  - {name: Albuera village, at: I3, held_by: Allies}
# Cole marched in from Badajoz that morning, and was held back until the line had all but given way.
brigades:
  - {name: Cole's Division, arrives: 3}

sides:
  - name: French
    edge: south
    staff:
      - {name: Commander, leadership: 3, experience: 3, tactics: 3}
      - {name: Chief of staff, leadership: 2, experience: 3, tactics: 2}
      - {name: Corps commander, leadership: 2, experience: 2, tactics: 1}
    units:
      - {name: Girard's Left, men: 2100, formation: column, at: D9, brigade: V Corps}
      - {name: Girard's Right, men: 2100, formation: column, at: E9, brigade: V Corps}
      - {name: Gazan's Left, men: 2100, at: D8, brigade: V Corps}
      - {name: Gazan's Right, men: 2100, at: E8, brigade: V Corps}
      - {name: Werle's Left, men: 2600, at: F9, brigade: Werle's Brigade}
      - {name: Werle's Right, men: 2600, at: G8, brigade: Werle's Brigade}
      - {name: Godinot's Line, men: 1800, at: J7, brigade: Godinot's Brigade}
      - {name: Godinot's Light, quality: light, men: 1700, at: K7, brigade: Godinot's Brigade}
      - {name: Grenadier Reserve, quality: elite, men: 1100, at: F10}
      - {name: Lancer Brigade, arm: cavalry, quality: elite, men: 1000, at: B8}
      - {name: 1st Dragoon Brigade, arm: cavalry, men: 1100, at: A9}
      - {name: 2nd Dragoon Brigade, arm: cavalry, men: 1000, at: B9}
      - {name: Briche's Horse, arm: cavalry, quality: light, men: 900, at: K8}
      - {name: V Corps Artillery, guns: 16, at: C8}
      - {name: Reserve Artillery, guns: 16, at: F8}

  - name: Allies
    edge: north
    staff:
      - {name: Commander, leadership: 2, experience: 2, tactics: 1}
      - {name: Spanish commander, leadership: 1, experience: 2, tactics: 1}
      - {name: Staff officer, leadership: 2, experience: 2, tactics: 2}
    units:
      - {name: Zayas's Right, men: 2400, at: D5, brigade: Zayas's Division}
      - {name: Zayas's Left, men: 2400, at: E5, brigade: Zayas's Division}
      - {name: Lardizabal's Division, quality: militia, men: 2400, at: F4}
      - {name: Ballesteros's Division, quality: militia, men: 3300, at: G4}
      - {name: Colborne's Brigade, men: 2000, formation: column, at: E3, brigade: Stewart's Division}
      - {name: Hoghton's Brigade, men: 1650, formation: column, at: F2, brigade: Stewart's Division}
      - {name: Abercrombie's Brigade, men: 1600, formation: column, at: G2, brigade: Stewart's Division}
      - {name: Fusilier Brigade, quality: elite, men: 2000, at: D1, brigade: Cole's Division}
      - {name: Harvey's Brigade, men: 2900, at: C1, brigade: Cole's Division}
      - {name: Hamilton's Right, men: 2000, at: H1, brigade: Hamilton's Division}
      - {name: Hamilton's Left, men: 1950, at: I1, brigade: Hamilton's Division}
      - {name: Alten's Brigade, quality: light, men: 1100, at: I3}
      - {name: British Horse, arm: cavalry, men: 1200, at: B3}
      - {name: Spanish Horse, arm: cavalry, quality: militia, men: 1650, at: B4}
      - {name: Portuguese Horse, arm: cavalry, quality: light, men: 850, at: K1}
      - {name: British Artillery, guns: 12, at: E2}
      - {name: Portuguese Artillery, guns: 12, at: H2}
