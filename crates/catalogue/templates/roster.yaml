# What a battle remembers of each unit, and the orders that it takes.
strength: figures
record:
  figures: count
  quality: volley.quality
  cover: flag
settable: [cover]

orders:
  - order: fire UNIT at TARGET
    about: A volley, with range=INCHES
    tells: UNIT fires on TARGET
    roll: volley
    offers: [range=4, range=8]
    inputs: {figures: unit.figures, quality: unit.quality, cover: target.cover}
    gains: {casualties: figures shot}
    then:
      - target.figures -= casualties
