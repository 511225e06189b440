# The simulator turned this player's house down, since it had made orange a restricted colour.
game: monopoly
log: ../logs/gnome_restricted_orange.jsonl.gz
line: 449

cases:
  the written rules would build:
    expect:
      advice: {action: build_house(new_york_avenue)}

  the true rules pass:
    with: restricted_colour
    expect:
      advice: {action: done}
