# What a designer might build a change to Harbour from. ingredients.py explains the keys.
subjects: [Good, Port, Pips, Bid]
random_share: 0.25

actions:
  - does(Player, buy(Good))
  - does(Player, sell(Good))
  - does(Player, sail(Port))
  - does(Player, work)
  - does(Player, bid(Bid))
restrictable:
  - does(Player, <buy|sell>(Good))
  - does(Player, sail(Port))
  - does(Player, work)
  - does(Player, bid(Bid)), Bid > 0
events:
  - arrives(Player, Port)
  - storm(Player)
  - rolls(Player, Pips)
  - ends_turn(Player)
  - wins_charter(Player, Bid)
  - auction_opens, player(Player)
refusals:
  - refused(Player, buy(Good), <not_made_here|cannot_afford|hold_full>)
  - refused(Player, sell(Good), made_here), carries(Player, Good)
  - refused(Player, bid(Bid), cannot_afford)
cancellable:
  - pays(Player, _, _, <dues|charter>)
  - pays(bank, Player, _, wage)
  - add(price(Good), _, <demand|supply>) :- holds(turn, Player)
  - add(crates(Player, Good), _, overboard)
  - set(charter, Player, won)
  - storm(Player)
endings:
  - terminal :- player(Player)

facts:
  - holds(charter, Player)
  - holds(charter, none)
  - holds(berth(Player), <northport|eastport|southport>)
  - carries(Player, <timber|wool|spice>)
  - trails(Player)
  - Good = <timber|wool|spice>
  - Port = <northport|eastport|southport>
quantities:
  - holds(coins(Player), Value)
  - holds(round, Value)
  - holds(price(Good), Value)
  - holds(price(<timber|wool|spice>), Value)
  - Value = <Pips|Bid>
counts:
  - load(Player, Value)
  - holds(crates(Player, Good), Value)
  - "Value = #count { Any : carries(Player, Any) }"

effects:
  pays(Player, bank, Amount, Why): [1, 6]
  pays(bank, Player, Amount, Why): [1, 6]
  pays(Player, Other, Amount, Why) :- <follows(Player, Other)|player(Other), Other != Player>: [1, 4]
  pays(Player, Other, Amount, Why) :- holds(charter, Other), player(Other), Other != Player: [1, 4]
  add(price(<Good|timber|wool|spice>), Amount, Why): [1, 2]
  add(crates(Player, <Good|timber|wool|spice>), 1, Why): null
  set(charter, <Player|none>, Why): null

new_actions:
  - term: Name
    when: trading(Player)
    then: [ends_turn(Player)]
  - term: Name
    when: trading(Player)
  - term: Name(Good)
    when: trading(Player), carries(Player, Good)
    then: ["add(crates(Player, Good), -1, Name)"]
  - term: Name(Port)
    when: trading(Player), port(Port), not holds(berth(Player), Port)
    then: ["set(berth(Player), Port, Name)", ends_turn(Player)]
new_outcomes:
  - term: wind(<0|7|8>)
    when: holds(phase, sailing), holds(turn, Player)
    effects: 0
  - term: wind(<7|8>)
    when: holds(phase, sailing), holds(turn, Player)
  - term: Name
    when: holds(phase, sailing), holds(turn, Player)
    then: ["set(course, none, Name)", ends_turn(Player)]
