like: naseby
title: Naseby, made even
about: The same armies and ground, with a handicap that is not history, so that each side bears one more loss
breaks-at: {Royalists: 41, Parliament: 43}
