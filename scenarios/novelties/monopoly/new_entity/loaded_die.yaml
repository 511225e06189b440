game: monopoly
start: {phase: rolling}

cases:
  without it:
    expect:
      chance: {die(1, 1): 1/6, die(1, 6): 1/6}

  with it:
    with: loaded_die
    moves:
      - expect:
          chance: {die(1, 1): 1/21, die(1, 6): 6/21}
      - die(1, 6)
    expect:
      chance: {die(2, 6): 1/6}
