game: monopoly
start:
  owner(st_james_place): player_1
  owner(tennessee_avenue): player_1
  owner(new_york_avenue): player_2

cases:
  a street appeals to whoever lacks it, and to those who would stop them:
    expect:
      true:
        - completes(player_1, new_york_avenue)
        - appeal(player_1, new_york_avenue, _)
        - keen_on(player_3, new_york_avenue)

  it does not where nothing may be built:
    with: restricted_colour
    expect:
      false: [completes(player_1, new_york_avenue), appeal(_, new_york_avenue, _)]
