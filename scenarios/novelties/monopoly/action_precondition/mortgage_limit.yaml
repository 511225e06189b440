game: monopoly
start: {owner(park_place): player_1, owner(boardwalk): player_1, owner(short_line): player_1}
moves: [mortgage(park_place), mortgage(boardwalk)]

cases:
  without it:
    expect:
      legal: mortgage(short_line)

  with it:
    with: mortgage_limit
    expect:
      refused: {mortgage(short_line): too_many_mortgages}

  a player in debt may take more:
    with: mortgage_limit
    start: {cash(player_1): -400}
    expect:
      legal: mortgage(short_line)
