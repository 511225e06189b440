game: monopoly
start: {phase: after_roll, owner(mediterranean_avenue): player_1, owner(baltic_avenue): player_1}

cases:
  a mover in debt must raise the money:
    start: {cash(player_1): -30}
    moves:
      - expect:
          refused: {end_turn: in_debt}
          legal: go_bankrupt
      - mortgage(baltic_avenue)
    expect:
      state: {cash(player_1): 0}
      legal: end_turn
      illegal: go_bankrupt

  anyone else in debt plays on:
    start: {cash(player_2): -30}
    moves: [end_turn]
    expect:
      true: [in_debt(player_2), in_game(player_2)]
      legal: {player_2: done}
      illegal: go_bankrupt

  a bankrupt player leaves everything behind:
    start:
      cash(player_1): -900
      jail_card(player_1, chance): true
      houses(mediterranean_avenue): 4
      hotels(baltic_avenue): 1
      houses_left: 28
      hotels_left: 11
    moves: [go_bankrupt]
    expect:
      state:
        bankrupt(player_1): true
        cash(player_1): 0
        position(player_1): none
        jail_card(player_1, chance): false
        houses(mediterranean_avenue): 0
        hotels(baltic_avenue): 0
        houses_left: 32
        hotels_left: 12
      false: owns(player_1, _)
