% The bank buys a property back for 75% of its price, not 50%.
override(property_sale_percent, 75).
