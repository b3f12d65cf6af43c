ruleset: minimal-chance
title: The outpost
about: An umpire's roster for a French attack on a British picket, figure by figure
credit: An imaginary action, to copy and change.

sides:
  French:
    1st Line: {figures: 20, close_formation: yes}
    Grenadiers: {figures: 15, elite: yes, close_formation: yes, deep: yes}
    Voltigeurs: {figures: 12, light: yes}
  British:
    Guards: {figures: 20, british: yes, elite: yes, close_formation: yes}
    Light Company: {figures: 12, british: yes, light: yes}
    Rifles: {figures: 8, british: yes, weapon: rifle, cover: yes, rested: yes}
