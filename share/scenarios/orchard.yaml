# orchard.yaml
name: orchard
blocks:
  farm:
    fields: [trees, apples, coins]
resources:
  apples: {have: farm.apples, cap: 30}
  coins: {have: farm.coins, cap: 20}
start:
  - farm.trees = 1
rules:
  - farm.apples += farm.trees
  - if: farm.trees > 1 and chance(1/20)
    do:
      - event: storm
      - farm.trees -= 1
actions:
  wait:
  sell:
    price: {apples: 5}
    do: farm.coins += 3
  plant:
    price: {coins: 6}
    requires:
      - that: farm.trees < 4
        else: the orchard is full
    do: farm.trees += 1
  buyPress:
    price: {coins: 25}
    do: {end: retired}
