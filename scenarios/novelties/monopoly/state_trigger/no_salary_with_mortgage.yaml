game: monopoly
start: {phase: rolling, position(player_1): 35, owner(boardwalk): player_1, mortgaged(boardwalk): true}
moves: [die(1, 2), die(2, 3)]

cases:
  without it:
    expect:
      state: {cash(player_1): 1700}

  with it:
    with: no_salary_with_mortgage
    expect:
      state: {cash(player_1): 1500}

  another's mortgage does not matter:
    with: no_salary_with_mortgage
    start: {owner(boardwalk): player_2}
    expect:
      state: {cash(player_1): 1700}
