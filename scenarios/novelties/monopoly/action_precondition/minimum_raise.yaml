game: monopoly
start: {phase: after_roll, position(player_1): 39, may_buy(player_1): true}
moves: [decline(boardwalk), bid(100)]

cases:
  without it:
    expect:
      legal: bid(101)

  with it:
    with: minimum_raise
    expect:
      legal: bid(125)
      refused: {bid(124): too_low}
