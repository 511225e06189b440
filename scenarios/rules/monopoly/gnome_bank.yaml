game: monopoly
start: {owner(park_place): player_1, owner(boardwalk): player_1}

cases:
  a salary that the bank cannot cover goes unpaid:
    start: {phase: rolling, position(player_1): 37, cash(bank): 199}
    moves: [die(1, 1), die(2, 2)]
    expect:
      state: {position(player_1): 0, cash(player_1): 1500, cash(bank): 199}

  a mortgage or a sale that it cannot cover is refused:
    start: {cash(bank): 175}
    expect:
      legal: [mortgage(park_place), sell(park_place)]
      refused: {mortgage(boardwalk): bank_is_short, sell(boardwalk): bank_is_short}

  the bank buys a property for half its price:
    moves: [sell(boardwalk)]
    expect:
      state: {owner(boardwalk): bank, cash(player_1): 1700}

  a mortgaged property fetches nothing, and returns unmortgaged:
    start: {mortgaged(boardwalk): true}
    moves: [sell(boardwalk)]
    expect:
      state: {owner(boardwalk): bank, mortgaged(boardwalk): false, cash(player_1): 1500}

  no street of a group with buildings can be sold:
    start: {houses(boardwalk): 1}
    expect:
      refused:
        sell(boardwalk): buildings_on(boardwalk)
        sell(park_place): buildings_on(boardwalk)

  a bankrupt player's properties go to the bank, with no auction:
    start: {phase: after_roll, cash(player_1): -500, mortgaged(boardwalk): true}
    moves: [go_bankrupt]
    expect:
      state: {owner(boardwalk): bank, mortgaged(boardwalk): false, turn: player_2, phase: before_roll}

  more than 10000 in cash ends the game, once the turn is over:
    start: {phase: after_roll, cash(player_3): 10001}
    moves:
      - expect: {terminal: false}
      - end_turn
    expect:
      goals: {player_3: 100}

  exactly 10000 does not:
    start: {phase: after_roll, cash(player_3): 10000}
    moves: [end_turn]
    expect: {terminal: false}
