% Reading Railroad and Short Line charge a flat rent of $500.
default(express_rent, 500).  range(express_rent, 0, 2000).

% The two form a new class of railroad.
express(reading_railroad; short_line).

retract(rent(Railroad, _)) :- express(Railroad).

% Their rent is the same however many railroads the owner holds.
rent(Railroad, Rent) :- express(Railroad), owns(_, Railroad), param(express_rent, Rent).
