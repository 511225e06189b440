game: monopoly-classic
start: {phase: drawing, position(player_1): 2}

cases:
  a deck has sixteen cards:
    expect:
      chance: {card(community_chest, birthday): 1/16}

  a drawn card goes to the bottom:
    moves: [card(community_chest, birthday), end_turn, done, done, done, done, die(1, 1), die(2, 1)]
    expect:
      chance: {card(community_chest, birthday): 0, card(community_chest, bank_error): 1/15}

  the second copy of a card is still to come:
    start: {position(player_1): 7, owner(pennsylvania_railroad): player_1}
    moves: [card(chance, go_to_nearest_railroad_pay_double), end_turn, done, done, done, done, die(1, 3), die(2, 4)]
    expect:
      chance: {card(chance, go_to_nearest_railroad_pay_double): 1/15}

  after the first pass the cards come round in order:
    rules: &two_cards |
      % Community Chest is down to two cards and the jail card.
      override(copies(community_chest, Card), 0) :-
          printed(community_chest, Card, _),
          Card != birthday, Card != bank_error, Card != get_out_of_jail_free.
    start: {jail_card(player_4, community_chest): true, position(player_2): 14, position(player_3): 14}
    moves: [card(community_chest, birthday), end_turn, done, done, done, done, die(1, 1), die(2, 2),
            card(community_chest, bank_error), end_turn, done, done, done, done, die(1, 1), die(2, 2)]
    expect:
      chance: {card(community_chest, birthday): 1}

  a spent jail card goes to the bottom:
    rules: *two_cards
    start: {phase: before_roll, position(player_1): 10, in_jail(player_1): true, jail_card(player_1, community_chest): true}
    moves: [use_jail_card, done, done, done, done, die(1, 3), die(2, 4)]
    expect:
      chance: {card(community_chest, get_out_of_jail_free): 0, card(community_chest, birthday): 1/2}

  so does one that a bankrupt player leaves to the bank:
    rules: *two_cards
    start: {phase: after_roll, cash(player_1): -1, jail_card(player_1, community_chest): true}
    moves: [go_bankrupt, end_turn, done, done, done, die(1, 1), die(2, 1)]
    expect:
      chance: {card(community_chest, get_out_of_jail_free): 0, card(community_chest, birthday): 1/2}
