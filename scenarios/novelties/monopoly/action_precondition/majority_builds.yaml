game: monopoly
start: {owner(st_james_place): player_1, owner(tennessee_avenue): player_1, owner(boardwalk): player_1}

cases:
  without it:
    expect:
      refused: {build_house(st_james_place): lacks(new_york_avenue)}

  with it:
    with: majority_builds
    moves: [build_house(st_james_place), build_house(tennessee_avenue), build_house(st_james_place)]
    expect:
      refused:
        build_house(st_james_place): uneven(tennessee_avenue)
        build_house(boardwalk): lacks(park_place)
