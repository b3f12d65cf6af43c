# How an umpire's roster keeps the books for minimal-chance musketry.
# Its rulings and stand-ins are in ruleset.rhai, so that `describe` and `sheet` list them.

turns: 20
breaks-at: 50

strength: figures
each-battle: [cover, attacking]
columns: [figures, wounded, dead, volleys]
settable: [close_formation, deep, cover, rested, attacking]
each-turn: [moved, volleys]
attacks: as-needs-allow

record:
  figures: count # Those still firing: the wounded are not among them.
  weapon: volley.weapon
  scale: volley.scale
  light: flag
  elite: flag
  british: flag
  close_formation: flag
  deep: flag
  cover: flag
  rested: flag
  attacking: flag
  moved: flag
  volleys: count
  wounded: count
  dead: count

wording:
  wounded: has {} wounded in all
  dead: ""
  cover: [is in cover, is out of cover]
  rested: [rests its weapons, no longer rests its weapons]
  close_formation: [is in close formation, is no longer in close formation]
  deep: [is over two ranks deep, is no more than two ranks deep]
  attacking: [is attacking, is no longer attacking]

orders:
  - order: fire UNIT at TARGET
    about: One volley, with range=DISTANCE and perhaps flank or downhill
    tells: UNIT fires on TARGET
    needs:
      unit.volleys = 0 or unit.moved = no: a unit that has moved fires once, and after more than half a move not at all
      unit.volleys < 2: a unit fires at most twice in a turn
      unit.volleys = 0 or unit.weapon != rifle: rifles fire once in a turn
    roll: volley
    offers: [range=2, range=6]
    inputs:
      figures: unit.figures
      weapon: unit.weapon
      scale: unit.scale
      light: unit.light
      elite: unit.elite
      british: unit.british
      rested: unit.rested
      moved: unit.moved
      first_volley: unit.volleys = 0
      target_moved: target.moved
      close_formation: target.close_formation
      deep_target: target.deep
      cover: target.cover
      target_attacking: target.attacking
    gains: &casualties {dead: figures hit, wounded: figures hit}
    sums-up: "{hits|hit} on TARGET, with {dead} dead and {wounded} wounded"
    then:
      - unit.volleys += 1
      - &dead target.dead += dead min target.figures
      - &less-dead target.figures -= dead
      - &wounded target.wounded += wounded min target.figures
      - &less-wounded target.figures -= wounded

  - order: volleys UNIT at TARGET
    about: A whole turn's fire at once, with range=DISTANCE and perhaps delayed
    tells: UNIT gives TARGET a turn's fire
    needs:
      unit.volleys = 0 or unit.moved = no: a unit that has moved fires once, and after more than half a move not at all
      unit.volleys = 0: it has begun this turn's fire already
    roll: turn
    offers: [range=6]
    inputs:
      figures: unit.figures
      weapon: unit.weapon
      scale: unit.scale
      light: unit.light
      elite: unit.elite
      british: unit.british
      rested: unit.rested
      movement: half if unit.moved
      target_moved: target.moved
      close_formation: target.close_formation
      deep_target: target.deep
      cover: target.cover
      target_attacking: target.attacking
    gains: *casualties
    sums-up: "{volleys|volley} and {hits|hit} on TARGET, with {dead} dead and {wounded} wounded"
    then: [unit.volleys = 2, *dead, *less-dead, *wounded, *less-wounded]

  - order: move UNIT
    about: Note a move of up to half its allowance, which leaves it one volley
    tells: UNIT moves
    needs:
      unit.moved = no: it has moved this turn already
      unit.volleys = 0: a unit that stood to fire cannot move, so note a move before the fire
    then:
      - unit.moved = yes
      - unit.rested = no
    remarks: &cover
      unit.cover: UNIT is still noted as in cover, which `set` can change

  - order: march UNIT
    about: Note a longer move, which leaves it no time to fire
    tells: UNIT marches
    needs:
      unit.volleys = 0 or unit.moved = yes: a unit that stood to fire cannot move
      unit.volleys = 0: it has fired or marched this turn already
    then:
      - unit.moved = yes
      - unit.rested = no
      - unit.volleys = 2
    remarks: *cover
