# How an umpire's roster keeps Grand Empire's books. A turn is an hour.
# Its rulings and stand-ins are in src/roster.rs, so that `describe` and `sheet` list them.

turns: 12
breaks-at: 50

strength: bases
reserves: [in_doubt]
each-battle: [cover, disordered, skirmishers]
lost-with-strength: [skirmishers]
columns: [bases, kills, in_doubt, gone, skirmishers]
settable: [formation, cover, morale, disordered, poor_supply, leader, carbines]

record:
  arm: [infantry, cavalry, artillery]
  bases: count
  grade: musketry.grade
  weapon: musketry.weapon
  carbines: flag
  weight: artillery.weight
  crew: artillery.crew
  ranks: musketry.target_ranks
  formation: musketry.target
  cover: musketry.cover
  morale: musketry.morale
  disordered: flag
  poor_supply: flag
  leader: flag
  doctrine: screen.doctrine
  battalions: screen.battalions
  skirmishers: count
  kills: count
  in_doubt: count
  gone: count

wording:
  kills: carries {|kill}
  in_doubt: has {|base} in doubt
  gone: ""
  skirmishers: has {|skirmisher} out
  formation: is now in {} formation
  morale: is now {}
  disordered: [is disordered, is back in good order]

upkeep:
  - unit.in_doubt += unit.kills / kills-per-base[unit.ranks] min unit.bases
  - unit.bases -= unit.kills / kills-per-base[unit.ranks]
  - unit.kills = unit.kills % kills-per-base[unit.ranks]
  - unit.kills = 0 if unit.bases = 0
  - unit.skirmishers = 0 if unit.bases = 0

orders:
  - order: fire UNIT at TARGET
    about: Volleys, with range=INCHES
    tells: UNIT fires on TARGET
    needs:
      unit.arm != artillery: guns fire no volleys
      unit.arm != cavalry or unit.carbines: cavalry fire only if they have carbines, which `set` can note
      unit.formation != skirmish: a unit in skirmish order fires no volleys, and uses `skirmish`
    roll: musketry
    offers: [range=1, range=2, range=3]
    inputs:
      grade: unit.grade
      bases: unit.bases
      weapon: unit.weapon
      cavalry_carbines: unit.carbines
      open_order: unit.formation = open-order
      morale: unit.morale
      poor_supply: unit.poor_supply
      target: target.formation
      cover: target.cover
      target_ranks: target.ranks
      target_kills: target.kills
    gains: {kills: kills inflicted}
    sums-up: "{performance} shooting, and {kills|kill} on TARGET"
    then: &losses
      - target.in_doubt += bases_lost min target.bases
      - target.bases -= bases_lost
      - target.kills = kills_carried

  - order: fire UNIT at TARGET
    about: A battery's fire, with range=INCHES
    tells: UNIT opens fire on TARGET
    needs:
      unit.arm = artillery: only a battery has guns
    roll: artillery
    offers: [range=3, range=8, range=12]
    inputs:
      weight: unit.weight
      guns: unit.bases
      crew: unit.crew
      target: target.formation
      cover: target.cover
      target_ranks: target.ranks
      target_kills: target.kills
    gains: {kills: kills inflicted}
    sums-up: "{kills|kill} on TARGET"
    then: *losses

  - order: firefight UNIT with TARGET
    about: Both fire at once, and the loser may give ground
    tells: UNIT trades volleys with TARGET
    needs:
      unit.arm != artillery and target.arm != artillery: a firefight is between muskets, not guns
      unit.arm != cavalry or unit.carbines: cavalry fire only if they have carbines, which `set` can note
      target.arm != cavalry or target.carbines: its target is cavalry with no carbines to answer it, so use `fire`
    roll: firefight
    offers: [range=1]
    inputs:
      a_grade: unit.grade
      a_bases: unit.bases
      a_weapon: unit.weapon
      a_cavalry_carbines: unit.carbines
      a_morale: unit.morale
      a_poor_supply: unit.poor_supply
      a_formation: unit.formation
      a_cover: unit.cover
      a_ranks: unit.ranks
      a_kills: unit.kills
      a_leader: unit.leader
      b_grade: target.grade
      b_bases: target.bases
      b_weapon: target.weapon
      b_cavalry_carbines: target.carbines
      b_morale: target.morale
      b_poor_supply: target.poor_supply
      b_formation: target.formation
      b_cover: target.cover
      b_ranks: target.ranks
      b_kills: target.kills
      b_leader: target.leader
    gains: {b_kills_taken: kills inflicted}
    risks: {a_kills_taken: kills inflicted}
    sums-up: "{b_kills_taken|kill} on TARGET, and {a_kills_taken|kill} on UNIT"
    then:
      - unit.in_doubt += a_bases_lost min unit.bases
      - unit.bases -= a_bases_lost
      - unit.kills = a_kills_carried
      - target.in_doubt += b_bases_lost min target.bases
      - target.bases -= b_bases_lost
      - target.kills = b_kills_carried
      - unit.disordered = yes if result = falls-back-in-disorder and winner = b
      - target.disordered = yes if result = falls-back-in-disorder and winner = a
      - unit.morale = shaken if result = retreats and winner = b and unit.morale = steady
      - target.morale = shaken if result = retreats and winner = a and target.morale = steady
    remarks:
      result = holds and unit.bases > a_bases_lost and target.bases > b_bases_lost: Both hold their ground
      result = falls-back and winner = a and target.bases > b_bases_lost:
        TARGET falls back {firefight-distance[result]}"
      result = falls-back-in-disorder and winner = a and target.bases > b_bases_lost:
        TARGET falls back {firefight-distance[result]}" in disorder
      result = retreats and winner = a and target.bases > b_bases_lost:
        TARGET retreats {firefight-distance[result]}"
      result = falls-back and winner = b and unit.bases > a_bases_lost:
        UNIT falls back {firefight-distance[result]}"
      result = falls-back-in-disorder and winner = b and unit.bases > a_bases_lost:
        UNIT falls back {firefight-distance[result]}" in disorder
      result = retreats and winner = b and unit.bases > a_bases_lost:
        UNIT retreats {firefight-distance[result]}"

  - order: screen UNIT
    about: Put out the skirmishers that its doctrine allows
    tells: UNIT puts out skirmishers
    needs:
      unit.arm = infantry: only infantry put out skirmishers
      unit.doctrine != none: a unit with no skirmish doctrine puts out none
      unit.skirmishers = 0: its skirmishers are out already
    roll: screen
    inputs: {doctrine: unit.doctrine, battalions: unit.battalions min unit.bases, bases: unit.bases, ranks: unit.ranks}
    sums-up: "{skirmishers|skirmisher}, and {ace_penalty} in close combat while they are all out"
    then:
      - unit.skirmishers = skirmishers

  - order: recall UNIT
    about: Call its skirmishers in
    tells: UNIT calls in its skirmishers
    needs:
      unit.skirmishers > 0: it has no skirmishers out
    then:
      - unit.skirmishers = 0

  - order: skirmish UNIT with TARGET
    about: The screens cancel out, and the larger fires on the main body
    tells: UNIT skirmishes with TARGET
    needs:
      unit.skirmishers > 0: it has no skirmishers out, and `screen` sends them
    roll: skirmish
    offers: [range=4]
    inputs: {skirmishers: unit.skirmishers, enemy_skirmishers: target.skirmishers}
    gains: {kills: kills inflicted}
    risks: {kills_taken: kills inflicted}
    sums-up: "{kills|kill} on TARGET, and {kills_taken|kill} on UNIT"
    then:
      - target.kills += kills
      - unit.kills += kills_taken

turn-ends:
  - about: An hour passes, and each lost base may come back
    tells: UNIT musters its lost bases
    needs:
      unit.in_doubt > 0: it has none in doubt
    roll: recover
    inputs: {bases_lost: unit.in_doubt}
    gains: {bases_back: bases recovered}
    sums-up: "{bases_back|base} back, and {bases_gone|base} gone for good"
    then:
      - unit.bases += bases_back
      - unit.gone += bases_gone
      - unit.in_doubt = bases_in_doubt
