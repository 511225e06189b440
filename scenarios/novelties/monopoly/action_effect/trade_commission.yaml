game: monopoly
start: {owner(boardwalk): player_1}
moves: [offer(player_2, boardwalk, nothing, 0, 400), done, accept_offer]

cases:
  without it:
    expect:
      state: {cash(player_1): 1900, cash(player_2): 1100}

  with it:
    with: trade_commission
    expect:
      state: {cash(player_1): 1900, cash(player_2): 1075}
