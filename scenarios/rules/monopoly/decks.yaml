game: monopoly

cases:
  each card has one copy, but the nearest railroad has two:
    expect:
      parameters:
        copies(chance, go_to_nearest_railroad_pay_double): 2
        copies(chance, go_to_nearest_utility): 1
        copies(community_chest, advance_to_go): 1

  the amounts on the cards:
    expect:
      parameters:
        card_amount(bank_dividend): 50
        card_amount(bank_error): 200
        card_amount(doctor_fee): -50
        card_amount(consultancy_fee): 25
        repair_cost(street_repairs, house): 40
        repair_cost(street_repairs, hotel): 115

  where the cards lead:
    expect:
      parameters:
        destination(chance, go_to_boardwalk): boardwalk
        destination(community_chest, advance_to_go): go
        squares_back(go_back_three_spaces): 3
