return {
  starter = {
    gather = {
      title = "Colete {count} de madeira, pedra ou frutas",
      hint = "Ande com {@walk} e segure {@use} perto de uma árvore, rocha ou arbusto.",
    },
    house = { title = "Construa uma casa", hint = "Escolha na barra abaixo e aponte para um terreno livre." },
    tavern = { title = "Construa uma taverna", hint = "Ela custa madeira e pedra, e atrai visitantes." },
    equip = { title = "Empunhe uma arma", hint = "Abra o Arsenal (X) e equipe sua espada." },
    farm = { title = "Construa uma fazenda", hint = "Os colonos precisam comer, e o inverno vai chegar." },
    camp = {
      title = "Construa um acampamento",
      hint = "Ponha entre árvores e rochas, e os colonos coletam por você.",
    },
    rocks = {
      title = "Quebre {count} rochas na pedreira",
      hint = "Aperte {@use} na mina ao sul do Moinho. Depois segure {@use} numa rocha.",
    },
    mount = {
      title = "Ponha um golem num pedestal",
      hint = "Aperte {@use} num pedestal livre da sua base. Ali ele rende moedas.",
    },
    enchant = {
      title = "Encante sua arma",
      hint = "Abra o Arsenal (X) e escolha a arma. Até +3, o pergaminho não falha.",
    },
    upgrade = {
      title = "Compre uma melhoria",
      hint = "Abra Pedreira (U). Há uma que faz cada rocha pagar mais.",
    },
    find = { title = "Encontre um golem numa rocha", hint = "Continue minerando: de vez em quando há um lá dentro." },
    nest = { title = "Receba o preço de um ovo", hint = "É um presente." },
    breed = {
      title = "Cruze dois golens",
      hint = "Abra Golens (G), Cruzamento. A última recompensa paga um ovo dos seus dois Pétreos Comuns.",
    },
    hatch = {
      title = "Choque um ovo",
      hint = "Ele choca sozinho, onde quer que você esteja. A Dex (N) registra tudo.",
    },
    sell = { title = "Ponha um golem à venda", hint = "Abra o Mercado (K). Retirar um anúncio é de graça." },
    recruit = {
      title = "Conquiste um visitante",
      hint = "Abra Visitantes (V) e faça o que um deles pede. Ele precisa de uma cama.",
    },
    raid = {
      title = "Enfrente um ataque",
      hint = "Esteja na colônia quando os goblins chegarem, e golpeie com {@use}.",
    },
  },
  daily = {
    wood = { title = "Corte {count} de madeira" },
    stone = { title = "Colete {count} de pedra" },
    pave = { title = "Calce {count} trechos de estrada" },
    build = { title = "Erga uma construção" },
    rocks = { title = "Quebre {count} rochas" },
    find = { title = "Minere {count} golens" },
    dissolve = { title = "Dissolva {count} golens" },
    breed = { title = "Cruze golens {count} vezes" },
    hatch = { title = "Choque um golem" },
    list = { title = "Anuncie um golem no mercado" },
    trade = { title = "Compre ou venda um golem" },
    enchant = { title = "Use um pergaminho" },
    craft = { title = "Faça algo na ferraria" },
  },
  weekly = {
    gather = { title = "Colete {count} de qualquer coisa à mão" },
    raids = { title = "Esteja presente para vencer {count} ataques" },
    rocks = { title = "Quebre {count} rochas" },
    dex = { title = "Preencha {count} células novas da Dex" },
    hatch = { title = "Choque {count} golens" },
    sell = { title = "Venda {count} golens" },
    enchant = { title = "Encante com sucesso {count} vezes" },
  },
  together = {
    hamlet = { title = "Recrutem {count} colonos" },
    harvest = { title = "Coletem {#count} juntos nesta semana" },
  },
}
