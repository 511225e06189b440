game: monopoly
start: {phase: after_roll}

cases:
  the game goes on while two players are left:
    start: {bankrupt(player_2): true, cash(player_1): -1}
    moves: [go_bankrupt]
    expect:
      terminal: false

  the last player left wins:
    start: {bankrupt(player_2): true, bankrupt(player_4): true, cash(player_1): -1}
    moves: [go_bankrupt]
    expect:
      goals: {player_1: 0, player_2: 0, player_3: 100, player_4: 0}

  net worth counts list prices, a hotel as five houses, and no mortgages:
    start:
      owner(park_place): player_1
      owner(boardwalk): player_1
      owner(short_line): player_1
      mortgaged(short_line): true
      houses(park_place): 4
      hotels(boardwalk): 1
    expect:
      true: net_worth(player_1, 4250)  # 1500 + 350 + 400 + 200 + 9 * 200

  the highest net worth wins a game that is called off:
    start: {cash(player_1): 10001, cash(player_2): 9700, owner(boardwalk): player_2}
    moves: [end_turn]
    expect:
      goals: {player_1: 0, player_2: 100}

  cash breaks a tie:
    start: {cash(player_1): 9700, owner(boardwalk): player_1, cash(player_2): 10100}
    moves: [end_turn]
    expect:
      goals: {player_1: 0, player_2: 100}
