game: monopoly
start: {phase: rolling, position(player_1): 11}
moves: [die(1, 2), die(2, 3)]

cases:
  without it:
    expect:
      legal: buy(st_james_place)

  with it:
    with: swap_and_extend
    expect:
      legal: buy(park_place)
      true: [board_size(48), starts_at(virginia_avenue, 41), starts_at(boardwalk, 43)]

  Go is further off:
    with: swap_and_extend
    start: {position(player_1): 39, owner(boardwalk): player_2}
    expect:
      state: {position(player_1): 44, cash(player_1): 1450}
