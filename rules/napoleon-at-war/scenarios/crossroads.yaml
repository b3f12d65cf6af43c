ruleset: napoleon-at-war
title: The crossroads
about: An umpire's roster for a French and a Russian brigade, with guns, horse and officers
credit: An imaginary action, to copy and change.

sides:
  French:
    1st Line: {bases: 6, officer: attached}
    2nd Line: {bases: 4}
    Tirailleurs: {bases: 4, quality: elite, marksmen: yes}
    Foot Battery: {arm: artillery, bases: 2}
    Lancers: {arm: cavalry, bases: 4, quality: elite}
  Russians:
    Guards: {bases: 6, quality: elite, officer: attached}
    Musketeers: {bases: 4, officer: nearby}
    Opolchenie: {bases: 4, quality: poor, skirmishers: 0}
    Position Battery: {arm: artillery, bases: 3}
    Cossacks: {arm: cavalry, bases: 4, quality: poor}
