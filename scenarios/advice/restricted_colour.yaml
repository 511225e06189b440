# The novelty adds one refusal and says nothing of worth. The value function asks the rules what may be built.
game: monopoly
start:
  owner(st_james_place): player_1
  owner(tennessee_avenue): player_1
  owner(new_york_avenue): player_1
  owner(park_place): player_1
  owner(boardwalk): player_1

cases:
  both groups are worth building up:
    expect:
      worth:
        - {player: player_1, why: group(orange), above: 800}
        - {player: player_1, why: group(blue), above: 400}

  a forbidden group's worth falls, and the other's does not:
    with: restricted_colour
    expect:
      worth:
        - {player: player_1, why: group(orange), below: 50}
        - {player: player_1, why: group(blue), above: 400}
