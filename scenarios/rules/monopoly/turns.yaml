game: monopoly

cases:
  each player has the floor, and then the mover rolls and ends the turn:
    moves:
      - player_1: done
      - expect:
          state: {phase: out_of_turn, turn: player_1}
      - player_2: done
      - player_3: done
      - player_4: done
      - expect: {to_move: chance}
      - die(1, 4)
      - die(2, 6)
      - expect:
          only_legal: {player_1: end_turn}
      - end_turn
    expect:
      state: {phase: before_roll, turn: player_2}
      to_move: player_2

  a player may build on another's turn:
    start: {owner(park_place): player_2, owner(boardwalk): player_2}
    moves:
      - expect: {illegal: build_house(boardwalk)}
      - player_1: done
    expect:
      legal: {player_2: build_house(boardwalk)}
