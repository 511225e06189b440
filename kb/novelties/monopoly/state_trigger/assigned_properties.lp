% The properties are dealt out before play, seven to each player.
override(owner((mediterranean_avenue; vermont_avenue; states_avenue; tennessee_avenue;
                illinois_avenue; water_works; pennsylvania_avenue)), player_1).
override(owner((baltic_avenue; connecticut_avenue; virginia_avenue; new_york_avenue;
                b_o_railroad; marvin_gardens; short_line)), player_2).
override(owner((reading_railroad; st_charles_place; pennsylvania_railroad; kentucky_avenue;
                atlantic_avenue; pacific_avenue; park_place)), player_3).
override(owner((oriental_avenue; electric_company; st_james_place; indiana_avenue;
                ventnor_avenue; north_carolina_avenue; boardwalk)), player_4).
