like: edgehill
title: Edgehill, made even
about: The same armies and ground, with a handicap that is not history, so that Parliament bears one more loss
breaks-at: {Parliament: 40}
