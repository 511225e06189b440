game: legion
start:
  {phase: orders, turn: 5, city(1): 1111, city(2): 311, city(3): 1911,
   legion(1): 1105, legion(2): 1101, legion(3): 1201, legion(4): 1301, legion(5): 1401}

cases:
  a legion destroys a warband by entering its cell:
    start: {warbands: 2, warband(1): 1106, warband(2): 1115}
    moves: [go(east)]
    expect:
      state: {legion(1): 1106, warbands: 1, warband(1): 1115, warband(2): 0, unit: 2}

  the edge and other legions block the way:
    start: {unit: 2}
    moves: [go(west), go(north_west)]
    expect:
      state: {legion(2): 1101, legion(3): 1201, unit: 4}

  a warband arrives on a cell with no unit:
    start: {phase: arrival}
    moves: [place(1105), place(1111)]
    expect:
      state: {warbands: 1, warband(1): 1111, phase: orders}

  a horde arrives with the first warband:
    rules: |
      override(turns, 20).  override(horde, 1).
    start: {phase: arrival, turn: 1}
    moves: [place(1111), place(1112)]
    expect:
      state: {warbands: 2, warband(2): 1112, phase: orders}
      true: [most_pillage(6071)]

  a warband pillages 100 in a city and 1 elsewhere:
    start: {phase: looting, warbands: 3, warband(1): 1111, warband(2): 1112, warband(3): 1113}
    moves: [loot]
    expect:
      state: {pillage: 102, turn: 6, phase: arrival}

  the payoff is the share that was spared:
    start: {turn: 201, pillage: 7921}
    expect:
      true: [most_pillage(79203)]
      goals: {rome: 90}
