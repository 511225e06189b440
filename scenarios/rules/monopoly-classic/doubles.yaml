game: monopoly-classic
start: {phase: rolling}

cases:
  doubles earn another turn:
    moves: [die(1, 5), die(2, 5), end_turn]
    expect:
      state: {position(player_1): 10, turn: player_1, phase: before_roll}

  any other roll ends the run:
    start: {doubles_run: 2}
    moves: [die(1, 4), die(2, 6), end_turn]
    expect:
      state: {doubles_run: 0, turn: player_2}

  the third in a row means jail, with no move and no further turn:
    start: {position(player_1): 36, doubles_run: 2}
    moves: [die(1, 2), die(2, 2), end_turn]
    expect:
      state: {position(player_1): 10, in_jail(player_1): true, cash(player_1): 1500, turn: player_2}

  landing on Go to Jail with doubles ends the turn:
    start: {position(player_1): 20}
    moves: [die(1, 5), die(2, 5), end_turn]
    expect:
      state: {in_jail(player_1): true, turn: player_2}

  so does a card that sends the player there:
    moves: [die(1, 1), die(2, 1), card(community_chest, go_to_jail), end_turn]
    expect:
      state: {in_jail(player_1): true, turn: player_2}

  a player who goes bankrupt does not go again:
    start: {cash(player_1): 0}
    moves: [die(1, 2), die(2, 2), go_bankrupt, end_turn]
    expect:
      to_move: player_2
