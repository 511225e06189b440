game: monopoly

cases:
  forty squares, with a corner every ten:
    expect:
      true: [board_size(40), square(0, go), square(10, jail), square(20, free_parking), square(30, go_to_jail)]

  a railroad in the middle of each side:
    expect:
      parameters:
        square(5): reading_railroad
        square(15): pennsylvania_railroad
        square(25): b_o_railroad
        square(35): short_line

  three squares for each deck:
    expect:
      true:
        - square(7, chance)
        - square(22, chance)
        - square(36, chance)
        - square(2, community_chest)
        - square(17, community_chest)
        - square(33, community_chest)
        - starts_at(chance, 7)
      false: starts_at(chance, 22)
