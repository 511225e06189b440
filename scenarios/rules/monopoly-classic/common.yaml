game: monopoly-classic

cases:
  a turn goes as in the shared rules:
    moves: [done, done, done, done, die(1, 1), die(2, 2), buy(baltic_avenue), end_turn]
    expect:
      state: {owner(baltic_avenue): player_1, cash(player_1): 1440, turn: player_2}

  the bank never runs out:
    start: {phase: rolling, position(player_1): 37, cash(bank): 0}
    moves: [die(1, 1), die(2, 2)]
    expect:
      state: {cash(player_1): 1700}

  the bank buys no land:
    start: {owner(short_line): player_1}
    expect:
      only_legal: [done, mortgage(short_line)]

  no amount of cash ends the game:
    start: {phase: after_roll, cash(player_1): 20000}
    moves: [end_turn]
    expect: {terminal: false}
