game: monopoly
start:
  owner(st_james_place): player_1
  owner(tennessee_avenue): player_1
  owner(new_york_avenue): player_1
  owner(park_place): player_1
  owner(boardwalk): player_1

cases:
  without it:
    expect:
      legal: build_house(new_york_avenue)

  with it:
    with: restricted_colour
    expect:
      legal: build_house(boardwalk)
      refused: {build_house(new_york_avenue): restricted(orange)}
      explanation:
        query: legal(player_1, build_house(new_york_avenue))
        holds: false
        mentions: orange
        cites: restricted_colour.lp
