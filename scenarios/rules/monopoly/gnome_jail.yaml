game: monopoly
start: {phase: rolling, position(player_1): 10, in_jail(player_1): true}

cases:
  a prisoner loses one move, and is then released for nothing:
    moves: [die(1, 2), die(2, 3)]
    expect:
      state: {position(player_1): 10, in_jail(player_1): false, cash(player_1): 1500}
      only_legal: end_turn

  doubles make no difference:
    moves: [die(1, 3), die(2, 3)]
    expect:
      state: {position(player_1): 10, in_jail(player_1): false}
