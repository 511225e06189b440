game: monopoly
start: {owner(park_place): player_1, owner(boardwalk): player_1}

cases:
  the bank lends the mortgage value, and takes it back with 10% interest:
    moves:
      - mortgage(boardwalk)
      - expect:
          state: {mortgaged(boardwalk): true, cash(player_1): 1700}
          illegal: mortgage(boardwalk)
      - lift_mortgage(boardwalk)
    expect:
      state: {mortgaged(boardwalk): false, cash(player_1): 1480}

  only the street itself must be free of buildings:
    start: {houses(boardwalk): 1}
    expect:
      legal: mortgage(park_place)
      refused: {mortgage(boardwalk): buildings_on(boardwalk)}

  after the roll a mortgage can be taken but not lifted:
    start: {phase: after_roll, mortgaged(boardwalk): true}
    expect:
      legal: mortgage(park_place)
      illegal: lift_mortgage(boardwalk)

  only the owner can mortgage:
    moves: [done]
    expect:
      illegal: mortgage(boardwalk)
