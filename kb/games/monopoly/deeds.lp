% Title deeds
%   derives  street/1, railroad/1, utility/1, property/1, colour(Street, Colour),
%            neighbour(Street, Other), named(Street, Word), and each deed's parameters

% A street's deed: colour, price, mortgage value and house cost; then the
% rent bare, with one to four houses, and with a hotel.
deed(mediterranean_avenue,  brown,     60,  30,  50, rents( 2,  10,  30,   90,  160,  250)).
deed(baltic_avenue,         brown,     60,  30,  50, rents( 4,  20,  60,  180,  320,  450)).
deed(oriental_avenue,       sky_blue, 100,  50,  50, rents( 6,  30,  90,  270,  400,  550)).
deed(vermont_avenue,        sky_blue, 100,  50,  50, rents( 6,  30,  90,  270,  400,  550)).
deed(connecticut_avenue,    sky_blue, 120,  60,  50, rents( 8,  40, 100,  300,  450,  600)).
deed(st_charles_place,      orchid,   140,  70, 100, rents(10,  50, 150,  450,  625,  750)).
deed(states_avenue,         orchid,   140,  70, 100, rents(10,  50, 150,  450,  625,  750)).
deed(virginia_avenue,       orchid,   160,  80, 100, rents(12,  60, 180,  500,  700,  900)).
deed(st_james_place,        orange,   180,  90, 100, rents(14,  70, 200,  550,  750,  950)).
deed(tennessee_avenue,      orange,   180,  90, 100, rents(14,  70, 200,  550,  750,  950)).
deed(new_york_avenue,       orange,   200, 100, 100, rents(16,  80, 220,  600,  800, 1000)).
deed(kentucky_avenue,       red,      220, 110, 150, rents(18,  90, 250,  700,  875, 1050)).
deed(indiana_avenue,        red,      220, 110, 150, rents(18,  90, 250,  700,  875, 1050)).
deed(illinois_avenue,       red,      240, 120, 150, rents(20, 100, 300,  750,  925, 1100)).
deed(atlantic_avenue,       yellow,   260, 130, 150, rents(22, 110, 330,  800,  975, 1150)).
deed(ventnor_avenue,        yellow,   260, 130, 150, rents(22, 110, 330,  800,  975, 1150)).
deed(marvin_gardens,        yellow,   280, 140, 150, rents(24, 120, 360,  850, 1025, 1200)).
deed(pacific_avenue,        green,    300, 150, 200, rents(26, 130, 390,  900, 1100, 1275)).
deed(north_carolina_avenue, green,    300, 150, 200, rents(26, 130, 390,  900, 1100, 1275)).
deed(pennsylvania_avenue,   green,    320, 160, 200, rents(28, 150, 450, 1000, 1200, 1400)).
deed(park_place,            blue,     350, 175, 200, rents(35, 175, 500, 1100, 1300, 1500)).
deed(boardwalk,             blue,     400, 200, 200, rents(50, 200, 600, 1400, 1700, 2000)).

% The railroads and the utilities.
railroad(reading_railroad; pennsylvania_railroad; b_o_railroad; short_line).
utility(electric_company; water_works).

% What can be owned.
street(Street) :- deed(Street, _, _, _, _, _).
property(Property) :- street(Property).
property(Property) :- railroad(Property).
property(Property) :- utility(Property).

% The list price.
default(price(Street), Price) :- deed(Street, _, Price, _, _, _).
default(price(Railroad), 200) :- railroad(Railroad).
default(price(Utility), 150) :- utility(Utility).
range(price(Property), 0, 2000) :- property(Property).

% What the bank lends on a property.
default(mortgage_value(Street), Value) :- deed(Street, _, _, Value, _, _).
default(mortgage_value(Railroad), 100) :- railroad(Railroad).
default(mortgage_value(Utility), 75) :- utility(Utility).
range(mortgage_value(Property), 0, 1500) :- property(Property).

% What a house or a hotel costs.
default(house_cost(Street), Cost) :- deed(Street, _, _, _, Cost, _).
range(house_cost(Street), 0, 500) :- street(Street).

% The rents printed on the deed.
default(rent(Street, bare), Rent) :- deed(Street, _, _, _, _, rents(Rent, _, _, _, _, _)).
default(rent(Street, houses(1)), Rent) :- deed(Street, _, _, _, _, rents(_, Rent, _, _, _, _)).
default(rent(Street, houses(2)), Rent) :- deed(Street, _, _, _, _, rents(_, _, Rent, _, _, _)).
default(rent(Street, houses(3)), Rent) :- deed(Street, _, _, _, _, rents(_, _, _, Rent, _, _)).
default(rent(Street, houses(4)), Rent) :- deed(Street, _, _, _, _, rents(_, _, _, _, Rent, _)).
default(rent(Street, hotel), Rent) :- deed(Street, _, _, _, _, rents(_, _, _, _, _, Rent)).
range(rent(Street, Level), 0, 3000) :- default(rent(Street, Level), _).

% Each street has a colour.
default(colour(Street), Colour) :- deed(Street, Colour, _, _, _, _).
colour(Street, Colour) :- param(colour(Street), Colour).

% The other streets of the same colour.
neighbour(Street, Other) :- colour(Street, Colour), colour(Other, Colour), Street != Other.

% The last word of a street's name. No rule here turns on it, but a novelty may.
named((mediterranean_avenue; baltic_avenue; oriental_avenue; vermont_avenue; connecticut_avenue;
       states_avenue; virginia_avenue; tennessee_avenue; new_york_avenue; kentucky_avenue;
       indiana_avenue; illinois_avenue; atlantic_avenue; ventnor_avenue; pacific_avenue;
       north_carolina_avenue; pennsylvania_avenue), avenue).
named((st_charles_place; st_james_place; park_place), place).
named(marvin_gardens, gardens).
