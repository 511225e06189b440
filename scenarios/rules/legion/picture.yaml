game: legion
start:
  {phase: orders, turn: 5, city(1): 1111, city(2): 311, city(3): 1911,
   legion(1): 1105, legion(2): 1101, legion(3): 1201, legion(4): 1301, legion(5): 1401}
expect:
  true:
    - board_hex(1105, 5, 11)
    - board_piece(1105, rome)
    - board_colour(311, gold)
  false: ["board_piece(_, warband)"]
