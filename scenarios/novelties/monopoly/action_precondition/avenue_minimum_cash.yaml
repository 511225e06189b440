game: monopoly
start: {phase: rolling, position(player_1): 1, cash(player_1): 999}
moves: [die(1, 2), die(2, 3)]

cases:
  without it:
    expect:
      legal: buy(oriental_avenue)

  with it:
    with: avenue_minimum_cash
    expect:
      only_legal: end_turn

  1000 is enough:
    with: avenue_minimum_cash
    start: {cash(player_1): 1000}
    expect:
      legal: buy(oriental_avenue)

  other streets are for sale to anyone:
    with: avenue_minimum_cash
    start: {position(player_1): 34}
    expect:
      legal: buy(boardwalk)
