"""One parser for each family of export formats. Each gives entries and problems, and none makes a Record."""
