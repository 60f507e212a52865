# The default scenario: four clans of animals share a valley, its harvests and six arts. An art
# lives in heads and on scrolls, and is lost with its last copy. A tick is a month.
# runtape-scenario(5) explains the format.
name: valley

blocks:
  clock:
    fields:
      year:
      season: {names: [spring, summer, autumn, winter]}
  resources:
    fields:
      grain:
      timber:
      silver: {scale: 4}
      renown:
  village:
    fields: [huts, granaries, palisade, feasting, truce]
  work:
    fields: [farming, logging, trading, studying, guarding]
  clans:
    rows: &clans [badger, hare, heron, otter]
    index: clan
    fields: [living, born, died]
  knowledge:
    rows: [herbcraft, joinery, letters, milling, smithing, starlore]
    index: art
    fields:
      keepers:
      scrolls:
      progress:
      known: {is: keepers + scrolls > 0, flag: true}
  # Zero between ticks: a raid plays out inside one, and shows in its samples.
  engagement:
    fields: [round, raiders, defenders, wall]

state: [unrest]

entities:
  folk:
    most: 24
    names: [Alder, Bramble, Cress, Dunlin, Eyot, Fennel, Gorse, Hazel, Ivy, Juniper, Kestrel, Linden,
            Mallow, Nettle, Osier, Pipit, Quill, Rowan, Sedge, Tansy, Umber, Vetch, Willow, Yarrow]
    fields:
      clan: {names: *clans}
      born:
      vigour:
      curiosity:
      task: {names: [farm, log, trade, study, guard]}
      art: {names: [none, herbcraft, joinery, letters, milling, smithing, starlore]}

let:
  room: min(6 + 3 * village.huts, 24) - count(folk)
  winter: clock.season.winter
  age: (tick - p.born) // 12

resources:
  grain: {have: resources.grain, cap: 60 + 40 * village.granaries}
  timber: {have: resources.timber, cap: 50}
  silver: {have: resources.silver, cap: 20 + 10 * village.granaries}
  renown: {have: resources.renown, cap: 10 + 5 * count(a.known for a in knowledge)}

reward: count(folk)

routines:
  # These three take the newcomer or the dead as `p`.
  arrive:
    - p.vigour = 6 + roll(4)
    - p.curiosity = roll(6)
    - clans[p.clan].living += 1
    - choose task

  choose task:
    - decide: p.task
      among:
        farm: {hunger: (90 - grain) // 12, hands: 4 - work.farming}
        log: {need: (40 - timber) // 10, hands: 2 - work.logging}
        trade: {purse: (20 - silver) // 6, hands: 1 - work.trading}
        study: {curiosity: p.curiosity, hands: 0 - work.studying}
        guard: {if: p.vigour > 4, fear: unrest // 12, hands: 2 - work.guarding}

  bury:
    - dies: p
    - clans[p.clan].living -= 1
    - clans[p.clan].died += 1
    - event: death
      with: {who: p, clan: p.clan, age: age}
      do:
        - if: clans[p.clan].living == 0
          do: {event: clan.extinct, with: {clan: p.clan}}
        - for: a in knowledge
          where: p.art == 1 + a.art
          do: [a.keepers -= 1, mourn copy]

  # These two take the art as `a`.
  mourn copy:
    - if: a.known
      do: {event: copy.lost, with: {art: a, left: a.keepers + a.scrolls}}
      else:
        - event: art.lost
          with: {art: a}
        - a.progress = 0

  learn:
    - p.art = 1 + a.art
    - a.keepers += 1

  count hands:
    - work.farming = count(p.task.farm for p in folk)
    - work.logging = count(p.task.log for p in folk)
    - work.trading = count(p.task.trade for p in folk)
    - work.studying = count(p.task.study for p in folk)
    - work.guarding = count(folk) - work.farming - work.logging - work.trading - work.studying

  fight:
    - engagement.defenders = 2 + 2 * work.guarding + 3 * knowledge.smithing.known
    - engagement.wall = village.palisade
    - sample
    - repeat: 12
      while: engagement.raiders > 0 and engagement.defenders > 0
      do:
        - engagement.round += 1
        - engagement.raiders = max(0, engagement.raiders - roll(2 + engagement.defenders // 2))
        - if: engagement.wall > 0
          do: engagement.wall -= 1
          else: engagement.defenders = max(0, engagement.defenders - roll(2 + engagement.raiders // 2))
        - sample
    - village.palisade = engagement.wall
    - if: engagement.raiders == 0
      do: [{event: raid.repelled}, resources.renown += 6]
      else:
        event: raid.sacked
        with: {grain: grain // 2}
        do:
          - resources.grain -= grain // 2
          - {pick: p in folk, do: bury}
          - {pick: a in knowledge, where: a.scrolls > 0, do: [a.scrolls -= 1, mourn copy]}
    - engagement.round = 0
    - engagement.raiders = 0
    - engagement.defenders = 0
    - engagement.wall = 0
    - unrest = 0

start:
  - resources.grain = 50
  - resources.timber = 12
  - village.huts = 3
  - for: c in clans
    do:
      repeat: 3
      do:
        born: p in folk
        do: [p.clan = c.clan, p.born = -12 * roll(14), arrive, count hands]
  - for: a in knowledge
    where: a.art < 4
    do: {pick: p in folk, where: p.art.none, do: learn}

rules:
  - clock.year = tick // 12
  - clock.season = tick % 12 // 3
  - village.feasting = max(0, village.feasting - 1)
  - village.truce = max(0, village.truce - 1)
  - unrest += village.truce == 0

  - resources.grain += work.farming * if(winter, 1, 3 + knowledge.milling.known) - count(folk) * 2/3
  - resources.timber += work.logging * (1 + knowledge.joinery.known) // 2
  - resources.silver += work.trading * (2 + knowledge.starlore.known) / 4
  - resources.renown += tick % 4 == 0
  - if: grain < 0
    do:
      event: famine
      do:
        - resources.grain = 0
        - pick: p in folk
          do: [p.vigour -= 3, {if: p.vigour <= 0, do: bury}]

  # Each of the folk takes stock once a year, in a month of their own.
  - for: p in folk
    where: (tick + p.id) % 12 == 0
    do:
      - p.vigour = min(9, p.vigour + if(age > 14, 0 - roll(4), 1))
      - if: p.vigour <= 0
        do: bury
        else: choose task
  - count hands

  - if: chance(1/24)
    do:
      event: fever
      do:
        pick: p in folk
        do: [p.vigour -= 7 - 3 * knowledge.herbcraft.known, {if: p.vigour <= 0, do: bury}]

  - if: room > 0 and grain > 20 and chance((2 + village.feasting) / 12)
    do:
      pick: parent in folk
      where: clans[parent.clan].living > 1
      do:
        born: p in folk
        do:
          - p.clan = parent.clan
          - p.born = tick
          - clans[p.clan].born += 1
          - arrive
          - {event: birth, with: {who: p, clan: p.clan, parent: parent}}

  - if: chance(work.studying / 8)
    do:
      pick: a in knowledge
      do:
        - a.progress += if(a.known, 4, 1)
        - if: a.progress >= 8
          do:
            pick: p in folk
            where: p.art.none and p.task.study
            do:
              - a.progress = 0
              - if: a.known
                do: {event: art.learned, with: {who: p, art: a}}
                else: {event: art.discovered, with: {who: p, art: a}}
              - learn

  - if: unrest > 24 and chance(1/16)
    do:
      - engagement.raiders = 10 + roll(8) + silver // 8
      - event: raid
        with: {raiders: engagement.raiders}
        do: fight

  - if: count(folk) == 0
    do: {end: abandoned}

actions:
  wait:

  forage:
    requires: {that: not winter, else: nothing grows in winter}
    do: resources.grain += 1 + roll(3)

  sellTimber:
    price: {timber: 12}
    do: resources.silver += 2.5

  buyGrain:
    price: {silver: 3}
    requires: {that: grain < 40, else: there is grain enough}
    do: resources.grain += 15

  buildHut:
    price: {timber: 15 + 5 * village.huts}
    requires: {that: village.huts < 4, else: there is no ground left for a hut}
    do: village.huts += 1

  buildGranary:
    price: {timber: 30, silver: 8}
    requires:
      - {that: knowledge.joinery.known, else: no one knows joinery}
      - {that: village.granaries < 3, else: there is no ground left for a granary}
    do: village.granaries += 1

  raisePalisade:
    price: {timber: 20}
    requires: {that: village.palisade < 3, else: the palisade is whole}
    do: village.palisade += 1

  holdFeast:
    price: {grain: 45}
    requires: {that: village.feasting == 0, else: the last feast is not over}
    do: [village.feasting = 4, resources.renown += 2, {event: feast}]

  tend:
    price: {silver: 1.5}
    requires: {that: knowledge.herbcraft.known, else: no one knows herbcraft}
    candidates: {for: p in folk, where: p.vigour < 5, else: no one is ailing}
    slots: 8
    do: p.vigour += 2

  postGuard:
    price: {renown: 3}
    candidates: {for: p in folk, where: p.vigour > 7 and not p.task.guard, else: no one is fit to serve}
    slots: 8
    do: p.task = guard

  teach:
    price: {renown: 8}
    requires: {that: any(p.art.none for p in folk), else: everyone has an art}
    candidates: {for: a in knowledge, where: a.keepers > 0, else: no one has an art to teach}
    slots: 6
    do:
      pick: p in folk
      where: p.art.none
      best: p.curiosity
      do: [learn, {event: art.learned, with: {who: p, art: a}}]

  writeScroll:
    price: {silver: 18}
    requires: {that: knowledge.letters.known, else: no one knows letters}
    candidates:
      for: a in knowledge
      where: a.keepers > 0 and a.scrolls == 0
      else: every living art is written down
    slots: 6
    do: a.scrolls += 1

  fundStudy:
    price: {silver: 5}
    candidates: {for: a in knowledge, where: not a.known, else: every art is known}
    slots: 6
    do: a.progress += 2

  inviteClan:
    price: {renown: 14}
    requires: {that: room > 1, else: there is no room for two more}
    candidates: {for: c in clans, where: c.living == 0, else: every clan lives here}
    slots: 4
    do:
      event: clan.returned
      with: {clan: c}
      do:
        repeat: 2
        do:
          born: p in folk
          do: [p.clan = c.clan, p.born = tick - 36, arrive]

  buyTruce:
    price: {silver: 24}
    requires: {that: village.truce == 0, else: a truce already holds}
    do: [village.truce = 18, {event: truce}]

  # Dearer than the purse can hold until there are three granaries.
  foundAcademy:
    price: {silver: 45, renown: 25}
    do:
      event: academy
      do: {for: a in knowledge, where: a.known, do: a.scrolls += 1}
