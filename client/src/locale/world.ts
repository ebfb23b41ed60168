export const en = {
  view: { map: "Minimap", north: "N", left: "Turn left", right: "Turn right", nearer: "Zoom in", further: "Zoom out" },
  place: {
    home: "Back to the colony",
    leave: "Leave",
    health: "Health",
    down: "Knocked out!",
    keys: { space: "Space", click: "Click" },
  },
  brokenModel: (fault: string) => `A model is broken, so the built-in one is drawn. ${fault}`,
};

export const ptBR: typeof en = {
  view: {
    map: "Minimapa",
    north: "N",
    left: "Girar à esquerda",
    right: "Girar à direita",
    nearer: "Aproximar",
    further: "Afastar",
  },
  place: {
    home: "Voltar à colônia",
    leave: "Sair",
    health: "Vida",
    down: "Nocauteado!",
    keys: { space: "Espaço", click: "Clique" },
  },
  brokenModel: (fault) => `Um modelo está com defeito, e o original aparece no lugar. ${fault}`,
};
