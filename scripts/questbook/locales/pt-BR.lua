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
      hint = "Esteja na colônia quando os goblins chegarem, e golpeie com {@use}. Vá até o arqueiro, que fica longe.",
    },
  },
  growing = {
    ice_hut = {
      title = "Construa uma cabana de pesca",
      hint = "Nada cresce no inverno, mas há peixe. Em Colônia (C), Inverno diz quanta comida falta.",
    },
    mill = { title = "Amplie o Moinho", hint = "Um Moinho pequeno não guarda a comida de um inverno. {@Click} nele." },
    sawmill = { title = "Construa uma serraria", hint = "Quase tudo o que vem agora leva tábuas." },
    bakery = {
      title = "Construa uma padaria",
      hint = "O pão rende mais que a comida que gasta, e dura até o inverno.",
    },
    winter = {
      title = "Atravesse um inverno",
      hint = "Chegue à primavera com colonos. Se faltar comida, construa mais cabanas de pesca.",
    },
    greenhouse = { title = "Construa uma estufa", hint = "Ela produz comida o ano todo." },
    watchtower = {
      title = "Construa uma torre de vigia",
      hint = "Os goblins vêm todo dia, com ou sem você aqui. Ponha-a perto do Moinho.",
    },
    wall = {
      title = "Erga {count} trechos de muralha",
      hint = "Arraste, como uma estrada. Faça os goblins passarem pelas suas torres.",
    },
    gate = {
      title = "Ponha um portão",
      hint = "Ponha-o na muralha, ou sobre uma estrada. Sua gente passa, e os goblins têm de quebrá-lo.",
    },
    ballista = {
      title = "Construa uma balista",
      hint = "Ela alcança mais longe que uma torre de vigia, e bate mais forte.",
    },
    chief = {
      title = "Derrote um chefe goblin",
      hint = "Em Colônia (C), Defesa mostra quem está vindo. Ataque o chefe primeiro.",
    },
    market = { title = "Construa uma feira", hint = "As caravanas param nela, e pagam ouro pelo que sobra." },
    order = {
      title = "Deixe uma ordem para as caravanas",
      hint = "Colônia (C), depois Caravanas. Uma ordem fixa negocia enquanto você está fora.",
    },
    pasture = { title = "Construa um pasto", hint = "A lã vende bem, e depois vira tecido e casacos." },
    trade = {
      title = "Negocie com uma caravana",
      hint = "Cada uma tem suas mercadorias. Em Colônia (C), Caravanas diz quando chega a próxima.",
    },
    cloth = {
      title = "Faça tecido",
      hint = "Construa uma tecelagem. Colônia (C) mostra cada cadeia, e o que a segura.",
    },
    mine = {
      title = "Construa uma mina",
      hint = "O minério fica longe do Moinho, em rochas escuras de pontas laranja. Construa ao lado delas.",
    },
    depot = {
      title = "Construa um entreposto",
      hint = "Ponha-o perto do trabalho distante, com estrada até a porta do Moinho. Aí só a carroça viaja.",
    },
    iron = { title = "Faça ferro", hint = "Construa uma fundição. Ela usa minério e madeira." },
    coats = {
      title = "Costure um casaco",
      hint = "Construa uma alfaiataria. De casaco, um colono come menos o inverno todo.",
    },
    tools = {
      title = "Forje ferramentas",
      hint = "Construa uma oficina. Ferramentas aceleram o trabalho, e os melhores equipamentos as exigem.",
    },
    conveyor = {
      title = "Monte uma esteira",
      hint = "Arraste de uma construção até outra que use o que ela faz, como do acampamento à serraria.",
    },
    manor = { title = "Construa um casarão", hint = "Ele tem muitas camas em pouco chão." },
    guildhall = {
      title = "Construa uma guilda",
      hint = "Ponha-a entre as oficinas: as que ficam perto trabalham mais rápido.",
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
