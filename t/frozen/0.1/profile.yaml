version: 1
name: farm
blocks:
  barn:
    fields: {gold: {scale: 100, ceiling: 4000}, sky: {names: [sun, rain]}}
  plots:
    rows: [north, south]
    index: plot
    fields: {seeded: flag, ripeness: , ripe: {is: ripeness >= 2, flag: true}}
let:
  free: count(not p.seeded for p in plots)
resources:
  gold: {have: barn.gold, cap: 40}
actions:
  idle:
  sow: {price: {gold: 2.5}, requires: free > 0}
  reap:
    requires: [{that: not barn.sky.rain, else: wet grain would rot}]
  build:
    price: {gold: {at_least: 64}}
