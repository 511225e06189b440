game: monopoly
start: {phase: after_roll, position(player_1): 35, may_buy(player_1): true}

cases:
  without it:
    moves: [buy(short_line)]
    expect:
      state: {cash(player_1): 1300}

  with it:
    with: railroad_discount
    moves: [buy(short_line)]
    expect:
      state: {cash(player_1): 1350}

  a street is still full price:
    with: railroad_discount
    start: {position(player_1): 39}
    moves: [buy(boardwalk)]
    expect:
      state: {cash(player_1): 1100}
