ruleset: grand-empire
title: A brigade action
about: An umpire's roster for a French and a British brigade, each with a battery
credit: An imaginary action, to copy and change.

sides:
  French:
    1st Line: {bases: 6, grade: veteran-line, battalions: 3}
    2nd Line: {bases: 6, grade: conscript-line, battalions: 3, formation: column}
    9th Light: {bases: 4, grade: crack-line, doctrine: light}
    Foot Battery: {arm: artillery, bases: 2, weight: heavy, crew: first}
  British:
    Guards: {bases: 6, grade: guards, ranks: 2, leader: yes}
    Highlanders: {bases: 6, grade: crack-line, ranks: 2}
    Rifles: {bases: 2, grade: elites, ranks: 2, weapon: rifle, doctrine: elite-light, formation: open-order, cover: light}
    Royal Artillery: {arm: artillery, bases: 2, weight: medium}
