game: monopoly
start: {phase: rolling}
moves: [die(1, 2), die(2, 3)]

cases:
  the token moves by the roll, and leaving Go earns nothing:
    expect:
      state: {position(player_1): 5, position(player_2): 0, cash(player_1): 1500}
      last_move:
        true: lands_on(player_1, reading_railroad)
        false: passes(player_1, go)

  passing Go earns the salary:
    start: {position(player_1): 38}
    expect:
      state: {position(player_1): 3, cash(player_1): 1700}
      last_move:
        explanation: {query: next(cash(player_1), 1700), holds: true, mentions: salary, cites: movement.lp}

  so does landing on it:
    start: {position(player_1): 35}
    expect:
      state: {position(player_1): 0, cash(player_1): 1700}

  stopping one short does not:
    start: {position(player_1): 34}
    expect:
      state: {position(player_1): 39, cash(player_1): 1500}
