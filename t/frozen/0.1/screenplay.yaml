version: 1
name: tea
agents: [ann, bob]
rooms:
  kitchen: [ann, bob]
banks:
  notes: [bob]
variables: {kettle: 20}
seed: {agent: ann, phrase: blue tin}
clocks:
  agent:bob: -2s
script:
  - tick: morning
    set: {kettle: 100}
  - ann: The tea is in the blue tin, @bob.
  - bob: The blue tin. Noted.
    remember: The tea is in the blue tin.
