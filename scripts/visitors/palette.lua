-- The colours that a visitor can have, by the names that a model chooses from.
return {
  skin = { pale = "#ffe0c7", rosy = "#f7c5a8", tan = "#e0a878", brown = "#b0764a", dark = "#7a4d30" },
  hair = {
    black = "#2f2a35",
    brown = "#6b4226",
    auburn = "#b5502d",
    blond = "#edc864",
    grey = "#a9a9b5",
    white = "#f3f0ea",
  },
  clothes = {
    red = "#e5606b",
    orange = "#f39a4e",
    yellow = "#f2cd55",
    green = "#62bd6b",
    teal = "#43b8b0",
    blue = "#5b93e8",
    purple = "#9b78dd",
    pink = "#f18fc0",
  },
}
