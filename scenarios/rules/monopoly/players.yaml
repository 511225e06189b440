game: monopoly

cases:
  play goes round the four seats:
    expect:
      true: [mover(player_1), next_player(player_1, player_2), next_player(player_4, player_1)]

  a bankrupt player is passed over:
    start: {phase: after_roll, bankrupt(player_2): true}
    moves: [end_turn]
    expect:
      to_move: player_3

  the seating can change:
    rules: override(seat(player_1), 3). override(seat(player_3), 1).
    moves: [player_3: done, player_2: done]
    expect:
      to_move: player_1
      state: {turn: player_3}
