game: monopoly
start: {owner(baltic_avenue): player_2, mortgaged(baltic_avenue): true, position(player_1): 3}

cases:
  a square shows its place, its owner, its mortgage and the tokens on it:
    expect:
      true:
        - board_label(3, baltic_avenue)
        - board_owner(3, player_2)
        - board_note(3, mortgaged)
        - board_piece(3, player_1)
      false: [board_piece(0, player_1), board_ring(40, _)]

  the ring follows a new layout:
    with: swap_and_extend
    expect:
      true: [board_ring(47, 47), board_colour(14, blue)]
