game: legion
start:
  {phase: marches, warbands: 1, turn: 5, city(1): 1111, city(2): 311, city(3): 1911,
   legion(1): 1105, legion(2): 1121, legion(3): 1021, legion(4): 921, legion(5): 821}
moves: [march]

cases:
  a warband makes for a city:
    start: {warband(1): 1114}
    expect:
      state: {warband(1): 1113, phase: looting}

  it flees a legion that is nearer:
    start: {warband(1): 1114, legion(1): 1113}
    expect:
      state: {warband(1): 1115}

  it stays in a city:
    start: {warband(1): 1111, legion(1): 1110}
    expect:
      state: {warband(1): 1111}

  a city draws it more than its garrison repels, and it is blocked:
    start: {warband(1): 1112, legion(1): 1111}
    expect:
      state: {warband(1): 1112}
