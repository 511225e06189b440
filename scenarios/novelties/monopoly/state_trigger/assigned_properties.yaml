game: monopoly
start: {phase: rolling}
moves: [die(1, 2), die(2, 3)]

cases:
  without it:
    expect:
      legal: buy(reading_railroad)

  with it:
    with: assigned_properties
    expect:
      state: {cash(player_1): 1450, cash(player_3): 1550}  # The owner has two railroads.
      false: [holds(owner(_), bank), has_group(_, _)]
