ruleset: {{id}}
title: A meeting on the road
sides:
  Red:
    Grenadiers: {figures: 8, quality: elite}
    Militia: {figures: 12, quality: raw}
  Blue:
    Fusiliers: {figures: 12}
    Rangers: {figures: 6, cover: yes}
