game: monopoly
start:
  owner(pacific_avenue): player_1
  owner(north_carolina_avenue): player_1
  owner(pennsylvania_avenue): player_1

cases:
  without it:
    expect:
      legal: build_house(pacific_avenue)

  with it:
    with: restricted_green
    expect:
      refused: {build_house(pacific_avenue): restricted(green)}
