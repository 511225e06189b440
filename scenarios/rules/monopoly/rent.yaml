game: monopoly
start: {phase: rolling}
moves: [die(1, 2), die(2, 3)]

cases:
  a bare street:
    start: &boardwalk {position(player_1): 34, owner(boardwalk): player_2}
    expect:
      state: {cash(player_1): 1450, cash(player_2): 1550}

  a complete group doubles it, even with another street mortgaged:
    start: {<<: *boardwalk, owner(park_place): player_2, mortgaged(park_place): true}
    expect:
      state: {cash(player_1): 1400}

  two houses:
    start: {<<: *boardwalk, owner(park_place): player_2, houses(boardwalk): 2}
    expect:
      state: {cash(player_1): 900}

  a hotel:
    start: {<<: *boardwalk, owner(park_place): player_2, hotels(boardwalk): 1}
    expect:
      state: {cash(player_1): -500, cash(player_2): 3500}

  a mortgaged street earns nothing:
    start: {<<: *boardwalk, mortgaged(boardwalk): true}
    expect:
      state: {cash(player_1): 1500}

  one's own street costs nothing:
    start: {<<: *boardwalk, owner(boardwalk): player_1}
    expect:
      last_move:
        false: pays(_, _, _, _)

  an owner in jail still collects:
    start: {<<: *boardwalk, position(player_2): 10, in_jail(player_2): true}
    expect:
      state: {cash(player_2): 1550}

  three railroads charge 100, counting a mortgaged one:
    start:
      owner(reading_railroad): player_2
      owner(b_o_railroad): player_2
      owner(short_line): player_2
      mortgaged(short_line): true
    expect:
      state: {cash(player_1): 1400}

  one utility charges four times the dice:
    start: &utility {position(player_1): 7, owner(electric_company): player_2}
    expect:
      state: {cash(player_1): 1480}

  both charge ten times:
    start: {<<: *utility, owner(water_works): player_2}
    expect:
      state: {cash(player_1): 1450}
