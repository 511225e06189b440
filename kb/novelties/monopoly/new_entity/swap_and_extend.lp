% Virginia Avenue and Park Place swap; blue streets take five squares.
override(square(14..18), park_place).
override(square(41), virginia_avenue).

% The board grows to 48 squares, and ends with Boardwalk.
default(square(40..47), boardwalk).

% The places in between move up by four.
override(square(Index + 4), Place) :-
    default(square(Index), Place),
    Index = (15..36; 38).
