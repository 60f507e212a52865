version: 1
name: shop
title: A shop's stock
sets:
  aisle: [fruit, bread]
ingress:
  id: till
  facets:
    "{aisle}": {where: {aisle: "{aisle}"}}
  records:
    - {id: apple, aisle: fruit, left: 12}
    - {id: rye, aisle: bread, left: 3}
nodes:
  - id: "{aisle}"
    label: Count of {aisle}
    needs: till#{aisle}
    fail_if: unreadable
    cost: {per: 10, units: {sum: left}, reused: 5}
  - id: order
    needs: "{aisle}"
    truth: {keep: [id, left]}
script:
  - wake: 1
  - put: {id: rye, unreadable: true}
    beat: The count of the bread fails.
