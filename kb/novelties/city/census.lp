% A census counts the citizens who are born, and nothing comes of it.
init(births, 0).

% Each city that grows adds one to the count.
add(births, 1, born(City)) :- grows(City).
