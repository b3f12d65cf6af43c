table: grand-empire/musketry-kills
title: Musketry kills against a line
label: printed
rows: performance
columns: {by: bases, bands: whole}
holds: whole 0 to 1000
headings: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
cells:
  superb:      [2, 3, 5, 6, 7, 9, 10, 12, 13, 15, 16, 18]
  splendid:    [1, 2, 3, 4, 5, 6,  7,  9, 10, 11, 12, 13]
  fine:        [1, 2, 3, 3, 4, 5,  6,  7,  8,  8,  9, 10]
  reasonable:  [1, 1, 2, 2, 3, 4,  4,  5,  5,  6,  7,  7]
  sporadic:    [0, 1, 1, 1, 2, 2,  3,  3,  3,  4,  4,  4]
  pitiful:     [0, 0, 1, 1, 1, 1,  1,  2,  2,  2,  2,  2]
  disgraceful: [0, 0, 0, 0, 1, 1,  1,  1,  1,  1,  1,  2]
