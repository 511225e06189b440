game: legion
start:
  {phase: orders, turn: 5, city(1): 1111, city(2): 311, city(3): 1911,
   legion(1): 1111, legion(2): 1101, legion(3): 1201, legion(4): 1301, legion(5): 1401}

cases:
  under L0 a garrison stays in its city:
    with: l0
    start: {warbands: 1, warband(1): 1112}
    expect:
      true: ["prefer(rome, stay, 1)", "breaks(go(east), leash)"]

  under L1 it attacks a lone warband:
    with: l1
    start: {warbands: 1, warband(1): 1112}
    expect:
      true: ["prefer(rome, go(east), 1)", "breaks(go(west), safety)"]
      false: ["prefer(rome, stay, _)"]

  two warbands lock it in:
    with: l1
    start: {warbands: 2, warband(1): 1112, warband(2): 1110}
    moves:
      - expect:
          true: ["prefer(rome, stay, 1)"]
      - go(east)
    expect:
      last_move:
        true: ["conduct_broken(rome, safety)"]
        false: ["conduct_broken(rome, leash)"]

  it returns when no warband is near:
    with: l1
    start: {legion(1): 1112}
    expect:
      true: ["prefer(rome, go(west), 1)", "breaks(stay, return)", "breaks(go(east), leash)"]

  a rover is bound by no rule, and makes for an empty city:
    with: l1
    start: {legion(1): 1108}
    expect:
      true: ["prefer(rome, go(east), 1)"]
      false: ["conduct_applies(rome, _)"]
