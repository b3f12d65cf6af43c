ruleset: regiment
title: The Windmill
about: A small, imaginary action for learning the game, with each arm and most formations.
lessons:
  orders: Your staff has only a few orders. Choose a unit, then a square; it goes there when you end the phase. Take the windmill and hold it.
  combat: Choose a unit, then an enemy in its reach, and look at the odds. The enemy replies, and losses come off when you end the phase.
  advance: An enemy has given ground. Take its square, or end the phase to stay where you are.

board: {columns: 7, rows: 7}
turns: 8
objectives:
  - {name: The windmill, at: D4}

sides:
  - name: French
    edge: south
    staff:
      - {name: Commander, leadership: 2, experience: 2, tactics: 2}
      - {name: Aide, leadership: 1, experience: 1, tactics: 1}
    units:
      - {name: Grenadier Battalion, quality: elite, men: 700, at: C7}
      - {name: 1st Line, men: 1000, formation: column, at: D7}
      - {name: Voltigeur Battalion, quality: light, men: 500, formation: skirmish, at: E7}
      - {name: Dragoon Regiment, arm: cavalry, men: 400, at: B7}
      - {name: Foot Battery, guns: 6, at: F7}

  - name: Allies
    edge: north
    staff:
      - {name: Commander, leadership: 2, experience: 2, tactics: 2}
      - {name: Aide, leadership: 1, experience: 1, tactics: 1}
    units:
      - {name: 2nd Foot, men: 1000, at: D2}
      - {name: Rifle Battalion, quality: light, men: 500, rifles: yes, at: C1}
      - {name: Town Militia, quality: militia, men: 900, at: E1}
      - {name: Hussar Regiment, arm: cavalry, quality: light, men: 400, at: F1}
      - {name: Horse Battery, quality: light, guns: 6, at: B1}
