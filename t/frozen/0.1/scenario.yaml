version: 1
name: coop
blocks:
  yard:
    fields: {eggs: , coins: {scale: 4}}
state: [laid]
entities:
  hens: {most: 4, names: [Ada, Bea], fields: {age: , mood: {names: [calm, cross]}}}
resources:
  eggs: {have: yard.eggs, cap: 6}
routines:
  hatch: {born: h in hens, do: h.age = roll(3)}
start:
  - {repeat: 2, do: hatch}
rules:
  - for: h in hens
    do:
      - h.age += 1
      - {decide: h.mood, among: {calm: {rest: 3}, cross: {age: h.age}}}
      - if: chance(3/4)
        do: {event: laid, with: {hen: h}, do: [yard.eggs += 1, laid += 1]}
  - sample
reward: laid
actions:
  wait:
  sell: {price: {eggs: 2}, do: yard.coins += 1.25}
  retire:
    slots: 2
    candidates: {for: h in hens, where: h.age > 2, else: no hen is old enough}
    do: {event: retired, because: laid, do: {dies: h}}
