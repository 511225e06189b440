game: monopoly
start: {phase: after_roll, position(player_1): 39, may_buy(player_1): true}
moves: [decline(boardwalk), player_2: bid(100), drop_out, drop_out, drop_out, close_auction]

cases:
  without it:
    expect:
      state: {cash(player_2): 1400}

  with it:
    with: auction_tax
    expect:
      state: {cash(player_2): 1360, cash(player_1): 1500, owner(boardwalk): player_2}
