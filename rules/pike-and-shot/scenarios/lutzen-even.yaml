like: lutzen
title: Lützen, made even
about: The same armies and ground, with a handicap that is not history, so that the Imperialists bear two more losses
breaks-at: {Imperialists: 47}
