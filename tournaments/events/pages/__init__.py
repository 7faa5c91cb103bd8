"""Views, forms, and the values that their templates draw."""
