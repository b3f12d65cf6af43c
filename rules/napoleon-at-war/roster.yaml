# How an umpire's roster keeps the books for shooting in Napoleon at War.
# Its rulings and stand-ins are in src/roster.rs, so that `describe` and `sheet` list them.

turns: 20
breaks-at: 50

strength: bases
columns: [bases, skirmishers, officer, officers_lost]
settable: [officer, evade_score]
each-own-turn: [moved, fired]
attacks: once-and-replies

record:
  arm: [infantry, cavalry, artillery]
  bases: count
  quality: fire.quality
  skirmishers: fire.skirmishers
  marksmen: flag
  officer: fire.officer
  officers_lost: count
  evade_score: evade.score
  moved: flag
  fired: flag

wording:
  skirmishers: has {|skirmish stand}
  officers_lost: ""

upkeep:
  - unit.skirmishers = unit.skirmishers min unit.bases
  - unit.skirmishers = 0 if unit.arm != infantry

orders:
  - order: fire UNIT at TARGET
    about: Musketry alone, with range=INCHES and perhaps flank; a reply may have supports=NUMBER
    tells: UNIT fires on TARGET
    needs:
      unit.arm != cavalry: cavalry do not shoot
      unit.arm = infantry: only infantry have muskets
    roll: fire
    by-hand: yes
    offers: [range=6]
    inputs:
      bases: unit.bases
      moved: unit.moved
      quality: unit.quality
      skirmishers: unit.skirmishers
      marksmen: unit.marksmen
      target_bases: target.bases
      target_skirmishers: target.skirmishers
      officer: target.officer
    gains: &gains {bases_lost: bases destroyed}
    sums-up: &hits "{hits|hit} on TARGET, and {bases_lost|base} lost"
    then: &losses
      - unit.fired = yes
      - target.bases -= bases_lost
      - target.skirmishers -= skirmishers_lost
      - target.officers_lost += 1 if officer_lost
      - target.officer = none if officer_lost
    remarks:
      officer_lost: The officer with TARGET falls
      target.arm != cavalry and target.bases > bases_lost: &reply >-
        Unless that was a reply, or came from its flank or beyond its reach, TARGET now returns fire:
        order it with `fire`, or use `exchange` to roll both

  - order: fire UNIT at TARGET
    about: A battery's fire alone, with range=INCHES and perhaps shot=canister or behind=NUMBER
    tells: UNIT opens fire on TARGET
    needs:
      unit.arm = artillery: only a battery has guns
    roll: artillery
    by-hand: yes
    offers: [range=6 shot=canister, range=18]
    inputs:
      bases: unit.bases
      moved: unit.moved
      quality: unit.quality
      target_bases: target.bases
      target_skirmishers: target.skirmishers
      officer: target.officer
    gains: *gains
    sums-up: *hits
    then: *losses
    remarks:
      officer_lost: The officer with TARGET falls
      bases_lost_behind > 0: The shot takes {bases_lost_behind|base} from the units behind TARGET, which the umpire must mark off
      target.arm != cavalry and target.bases > bases_lost: *reply

  - order: exchange UNIT with TARGET
    about: Musketry and the reply to it, with range=INCHES and perhaps flank, supports=NUMBER or declare_only
    tells: UNIT exchanges fire with TARGET
    needs:
      unit.arm != cavalry: cavalry do not shoot
      unit.arm = infantry: only infantry have muskets
    roll: exchange
    offers: [range=6]
    inputs: &both
      a_bases: unit.bases
      a_skirmishers: unit.skirmishers
      a_quality: unit.quality
      a_moved: unit.moved
      a_marksmen: unit.marksmen
      a_officer: unit.officer
      a_guns: unit.arm = artillery
      b_bases: target.bases
      b_skirmishers: target.skirmishers
      b_quality: target.quality
      b_moved: target.moved
      b_marksmen: target.marksmen
      b_officer: target.officer
      b_guns: target.arm = artillery
      b_cavalry: target.arm = cavalry
    gains: &inflicts {b_bases_lost: bases destroyed}
    risks: &suffers {a_bases_lost: bases destroyed}
    sums-up: &both-lost "{b_bases_lost|base} lost by TARGET, and {a_bases_lost|base} by UNIT"
    then: &both-losses
      - unit.fired = yes
      - target.bases -= b_bases_lost
      - target.skirmishers -= b_skirmishers_lost
      - target.officers_lost += 1 if b_officer_lost
      - target.officer = none if b_officer_lost
      - unit.bases -= a_bases_lost
      - unit.skirmishers -= a_skirmishers_lost
      - unit.officers_lost += 1 if a_officer_lost
      - unit.officer = none if a_officer_lost
    remarks: &both-remarks
      b_officer_lost: The officer with TARGET falls
      a_officer_lost: The officer with UNIT falls
      bases_lost_behind > 0: The shot takes {bases_lost_behind|base} from the units behind TARGET, which the umpire must mark off
      a_bases_lost_behind > 0: The reply takes {a_bases_lost_behind|base} from the units behind UNIT, which the umpire must mark off

  - order: exchange UNIT with TARGET
    about: A battery's fire and the reply to it, with range=INCHES and perhaps a_shot=canister or behind=NUMBER
    tells: UNIT exchanges fire with TARGET
    needs:
      unit.arm = artillery: only a battery has guns
    roll: exchange
    offers: [range=6, range=6 a_shot=canister, range=18]
    inputs: *both
    gains: *inflicts
    risks: *suffers
    sums-up: *both-lost
    then: *both-losses
    remarks: *both-remarks

  - order: evade UNIT
    about: Cavalry test to leave a firing zone, or several with tests=NUMBER
    tells: UNIT tries to evade
    needs:
      unit.arm = cavalry: only cavalry evade
    roll: evade
    inputs: {quality: unit.quality, score: unit.evade_score}
    gains: {gets_away: evasions}
    sums-up: "{tests_passed|test} passed"
    remarks:
      gets_away: UNIT gets away, with a free move out of the firing zone
      gets_away = no: UNIT fails to get away, and stays in a firing zone

  - order: move UNIT
    about: Note that it has moved, which cuts its fire and its replies until its side's next turn
    tells: UNIT moves
    needs:
      unit.moved = no: it has moved this turn already
      unit.fired = no: a unit that stood to fire cannot move, so note a move before the fire
    then:
      - unit.moved = yes
