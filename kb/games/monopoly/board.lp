% The board
%   derives  square(Index, Place), board_size(Size), starts_at(Place, Index)

% The places in order, from Go. A place may take up several squares.
default(square(0), go).
default(square(1), mediterranean_avenue).
default(square(2), community_chest).
default(square(3), baltic_avenue).
default(square(4), income_tax).
default(square(5), reading_railroad).
default(square(6), oriental_avenue).
default(square(7), chance).
default(square(8), vermont_avenue).
default(square(9), connecticut_avenue).
default(square(10), jail).
default(square(11), st_charles_place).
default(square(12), electric_company).
default(square(13), states_avenue).
default(square(14), virginia_avenue).
default(square(15), pennsylvania_railroad).
default(square(16), st_james_place).
default(square(17), community_chest).
default(square(18), tennessee_avenue).
default(square(19), new_york_avenue).
default(square(20), free_parking).
default(square(21), kentucky_avenue).
default(square(22), chance).
default(square(23), indiana_avenue).
default(square(24), illinois_avenue).
default(square(25), b_o_railroad).
default(square(26), atlantic_avenue).
default(square(27), ventnor_avenue).
default(square(28), water_works).
default(square(29), marvin_gardens).
default(square(30), go_to_jail).
default(square(31), pacific_avenue).
default(square(32), north_carolina_avenue).
default(square(33), community_chest).
default(square(34), pennsylvania_avenue).
default(square(35), short_line).
default(square(36), chance).
default(square(37), park_place).
default(square(38), luxury_tax).
default(square(39), boardwalk).

% Anyone at the table can see the layout, so logs record it.
public_parameter(square(Index)) :- default(square(Index), _).

% Which place is on which square.
square(Index, Place) :- param(square(Index), Place).

% The number of squares.
board_size(Size) :- Size = #count { Index : square(Index, _) }.

% A move to a place is a move to its first square.
starts_at(Place, First) :- square(_, Place), First = #min { Index : square(Index, Place) }.
