# The simulator turned this player's house down, since it had made orange a restricted colour.
game: monopoly
log: ../logs/gnome_restricted_orange.jsonl.gz
line: 449

cases:
  the written rules would build:
    expect:
      advice: {action: build_house(new_york_avenue)}

  the true rules raise cash for a street of another colour:
    with: restricted_colour
    expect:
      advice: {action: mortgage(st_charles_place)}
