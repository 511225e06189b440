# What a designer might build a change to Monopoly from. ingredients.py explains the keys.
subjects: [Property, Total, Bid]
random_share: 0.05  # Any more, and players sell their streets faster than they build on them.

actions:
  - does(Player, buy(Property))
  - does(Player, <decline|sell>(Property))
  - does(Player, build_house(Property))
  - does(Player, <build_hotel|sell_house>(Property))
  - does(Player, mortgage(Property))
  - does(Player, lift_mortgage(Property))
  - does(Player, <pay_jail_fine|use_jail_card>)
  - does(Player, <accept_offer|drop_out|bid(Bid)>)
restrictable:
  - does(Player, buy(Property))
  - does(Player, build_house(Property))
  - does(Player, <build_hotel|sell_house|sell>(Property))
  - does(Player, <mortgage|lift_mortgage>(Property))
  - does(Player, <pay_jail_fine|accept_offer|bid(Bid)>)
events:
  - lands_on(Player, <free_parking|jail|go|income_tax|luxury_tax>)
  - lands_on(Player, Property), <railroad|utility|street>(Property)
  - passes(Player, <go|jail|free_parking>)
  - owes_rent(Player, _, Property)
  - owes_rent(_, Player, Property)
  - wins_auction(Player, Property)
  - jailed(Player)
  - draws(Player, <chance|community_chest>, _)
  - rolled(Total), mover(Player)
refusals:
  - refused(Player, build_house(Property), <lacks(_)|uneven(_)|mortgaged(_)|hotel_on(_)>)
  - refused(Player, buy(Property), cannot_afford)
  - refused(Player, <mortgage|sell>(Property), buildings_on(_))
  - refused(Player, sell_house(Property), uneven(_))
  - refused(Player, end_turn, <in_debt|purchase_open>)
  - refused(Player, use_jail_card, no_card)
cancellable:
  - pays(bank, Player, _, salary)
  - pays(Player, bank, _, <tax(_)|card(_)|pay_jail_fine>)
  - pays(Player, _, _, rent(Property))
  - pays(_, Player, _, rent(Property))
  - pays(Player, bank, _, <build_house|lift_mortgage|auction>(Property))
  - jailed(Player)
  - set(may_buy(Player), true, unowned(Property))
endings:
  - called_off :- in_game(Player)

facts:
  - in_jail(Player)
  - has_group(Player, _)
  - owns(Player, <boardwalk|reading_railroad|water_works>)
  - holds(jail_card(Player, _), true)
  - <railroad|utility|street>(Property)
  - colour(Property, <sky_blue|orchid|orange|red|yellow|green>)
  - named(Property, avenue)
  - <mortgaged|built_on>(Property)
quantities:
  - holds(cash(Player), Value)
  - net_worth(Player, Value)
  - holds(<houses_left|cash(bank)|standing_bid>, Value)
  - param(<price|mortgage_value>(Property), Value)
  - Value = <Total|Bid>
counts:
  - "Value = #count { Any : owns(Player, Any) }"
  - "Value = #count { Any : owns(Player, Any), <mortgaged|railroad>(Any) }"
  - "Value = #count { Any : in_game(Any) }"
  - buildings(Player, Value, _)
  - holds(houses(Property), Value)

effects:
  pays(Player, bank, Amount, Why): [10, 150]
  pays(bank, Player, Amount, Why): [10, 150]
  pays(Player, Other, Amount, Why) :- <next_player(Player, Other)|in_game(Other)>, Other != Player: [5, 60]
  pays(Other, Player, Amount, Why) :- in_game(Other), Other != Player: [5, 50]
  <set(jail_card(Player, chance), true, Why)|set(mortgaged(Property), true, Why)|jailed(Player)>: null

new_actions:
  - term: Name
    when: <managing|settling>(Player)
  - term: Name(Property)
    when: managing(Player), owns(Player, Property)
  - term: Name(Property)
    when: managing(Player), owns(Player, Property), mortgaged(Property)
    then: ["set(mortgaged(Property), false, Name)"]
  - term: Name
    when: managing(Player), in_jail(Player)
    then: ["released(Player, Name)"]
new_outcomes:
  - term: card(chance, Name)
    when: drawing_from(chance), mover(Player)
  - term: card(community_chest, Name)
    when: drawing_from(community_chest), mover(Player)
  - term: die(2, <0|7|8>)
    when: throwing, holds(next_die, 2), mover(Player)
    effects: 0
