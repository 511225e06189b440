# The simulator turned this player's house down, since it had made orange a restricted colour.
game: monopoly
log: ../logs/gnome_restricted_orange.jsonl.gz
line: 449

cases:
  the written rules allow the house, but a street that blocks a rival comes first:
    expect:
      legal: build_house(new_york_avenue)
      advice: {simulations: 64, action: mortgage(st_charles_place)}

  the true rules forbid the house:
    with: restricted_colour
    expect:
      illegal: build_house(new_york_avenue)
