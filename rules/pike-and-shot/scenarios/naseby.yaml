ruleset: pike-and-shot
title: Naseby, 1645
about: The King's veterans cross Broad Moor against the larger New Model Army
credit: >-
  Army totals from the CDB90 data set (github.com/jrnold/CDB90, ODC-BY). Unit strengths are estimates from those
  totals, some units stand for several regiments, the map is a sketch, and the objectives are made for the game.
turns: 24
# The King attacked, and Fairfax waited behind the crest.
objectives:
  - {name: The ridge, at: H10, points: 2, held_by: Parliament}
  - {name: Naseby, at: I11, held_by: Parliament}

# Dust Hill is at the top, the Sulby hedges on the left, and the warren on the right.
map: |
  : . . . ^ ^ ^ ^ ^ ^ ^ . . . *
  : . . . . . . . . . . . . . *
  : . . . . . . . . . . . . . .
  : . . . . . . . . . . . . . :
  : . . . . . . . . . . . . . :
  : . . . . . . . . . . . . : :
  : . . . . . . . . . . . . : :
  : . . . . . . . . . . . . . .
  : . . . . . . . . . . . . . .
  . . . . ^ ^ ^ ^ ^ ^ ^ . . . .
  . . . . . . . . # @ . . . . .
roads:
  - J1 to J11

sides:
  # 9,000 men, of whom 5,000 horse, and 12 guns
  - name: Royalists
    edge: north
    commander: King Charles
    units:
      - {name: Bluecoats, men: 850, ratio: "1:2", confidence: keen, light_guns: 2, at: H2, brigade: Reserve}
      - {name: Lifeguard, troops: horse, men: 750, pistols: yes, confidence: keen, at: I2, brigade: Reserve}
      - {name: King's Guns, troops: field-guns, guns: 4, at: J3}
    commands:
      - commander: Prince Rupert
        units:
          - {name: Maurice, troops: horse, men: 750, pistols: yes, confidence: keen, at: C3}
          - {name: Queen's Horse, troops: horse, men: 750, pistols: yes, confidence: keen, at: D3}
          - {name: Northampton, troops: horse, men: 750, pistols: yes, at: D2}
      - commander: Astley
        units:
          - {name: Bernard Astley, men: 1050, ratio: "1:1", confidence: keen, light_guns: 2, at: G3, brigade: Front Line}
          - {name: Bard, men: 1050, ratio: "1:1", confidence: keen, light_guns: 2, at: H3, brigade: Front Line}
          - {name: Lisle, men: 1050, ratio: "1:1", confidence: keen, light_guns: 2, at: I3, brigade: Front Line}
          - {name: Howard, troops: horse, men: 500, pistols: yes, at: G2}
      - commander: Langdale
        units:
          - {name: Northern Horse, troops: horse, men: 750, pistols: yes, at: L3}
          - {name: Newark Horse, troops: horse, men: 750, pistols: yes, at: M3}

  # 13,000 men, of whom 6,000 horse, and 13 guns
  - name: Parliament
    edge: south
    commander: Fairfax
    units:
      - {name: Train, troops: field-guns, guns: 5, at: J9}
      - {name: Okey, troops: dragoons, men: 700, at: A7}
    commands:
      - commander: Ireton
        units:
          - {name: Butler, troops: horse, men: 700, pistols: yes, at: C9}
          - {name: Vermuyden, troops: horse, men: 700, pistols: yes, at: D9}
          - {name: Rich, troops: horse, men: 650, pistols: yes, at: C10}
          - {name: Fleetwood, troops: horse, men: 650, pistols: yes, at: D10}
      - commander: Skippon
        units:
          - {name: Waller, men: 1050, light_guns: 2, at: F9, brigade: Front Line}
          - {name: Pickering, men: 1050, light_guns: 2, confidence: nervous, at: G9, brigade: Front Line}
          - {name: Montagu, men: 1050, light_guns: 2, confidence: nervous, at: H9, brigade: Front Line}
          - {name: General's Foot, men: 1050, light_guns: 2, at: I9, brigade: Front Line}
          - {name: Pride, men: 1050, at: G10, brigade: Reserve}
          - {name: Hammond, men: 1050, at: I10, brigade: Reserve}
      - commander: Cromwell
        units:
          - {name: Whalley, troops: horse, men: 900, pistols: yes, confidence: keen, at: L9}
          - {name: Pye, troops: horse, men: 900, pistols: yes, at: M9}
          - {name: Sheffield, troops: horse, men: 800, pistols: yes, at: L10}
          - {name: Rossiter, troops: horse, men: 700, pistols: yes, at: M10}
