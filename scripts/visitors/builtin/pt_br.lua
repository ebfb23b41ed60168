-- The built-in generator's Brazilian Portuguese. In [this|that], a man says the first and a woman the second.

---@type Voice
return {
  men = [[
    Abílio Afonso Amaro Anselmo Baltasar Bartolomeu Benedito Bento Caetano Calixto Cícero Cosme Damião Dinis
    Elias Estêvão Eusébio Fabrício Firmino Gaspar Gil Gonçalo Heitor Honório Inácio Isidoro Jacinto Januário
    Joaquim Juvenal Lázaro Leôncio Lourenço Martim Matias Nestor Nicolau Olavo Onofre Otávio Pascoal Quirino
    Raimundo Romão Salvador Sebastião Severino Simão Tadeu Tibúrcio Tomé Valentim Vicente Zacarias
  ]],
  women = [[
    Adelaide Alzira Amélia Anastácia Aurora Bárbara Benedita Berenice Branca Carlota Catarina Celeste Clotilde
    Conceição Dalva Dirce Domitila Doroteia Efigênia Elvira Eulália Filomena Firmina Genoveva Guiomar Helena
    Hortênsia Inês Iolanda Iracema Isaura Jacira Joana Jurema Leonor Lindalva Luzia Madalena Marieta Matilde Nair
    Odete Olívia Perpétua Quitéria Rosália Sebastiana Teodora Teresa Úrsula Violeta Zélia Zulmira
  ]],
  families = [[
    Alecrim Amoreira Araçá Arruda Barbosa Bezerra Boaventura Brandão Cabral Caldeira Camargo Canela Cardoso
    Carneiro Carvalho Cascalho Castanho Cerqueira Coelho Cordeiro Correia Espinheira Falcão Farinha Feitosa
    Ferreira Figueira Fogaça Fontes Formiga Frazão Furtado Gameleira Garoa Goiabeira Junqueira Ladeira Laranjeira
    Leitão Lobato Louro Macieira Madeira Madruga Malagueta Manso Mascarenhas Matoso Medeiros Moita Monteiro
    Nogueira Oliveira Orvalho Paçoca Palhares Pardal Pedrosa Peixoto Penteado Pimenta Pinheiro Pitanga Quaresma
    Queiroz Quintal Ramalho Raposo Rebouças Ribeiro Rocha Sabiá Salgado Sampaio Sardinha Sereno Serra Silveira
    Siqueira Tamanco Taveira Teixeira Toledo Trigueiro Valadares Varejão Veloso Ventania Viana Vinhas
  ]],
  pasts = {
    beekeeper = "Cuidei das abelhas de um duque até que elas foram embora. Pensei bem e achei que tinham razão.",
    ferry_hand = "Fui [barqueiro|barqueira] por onze anos. Aí fizeram uma ponte, e ainda tiveram a coragem de "
      .. "me convidar "
      .. "para a inauguração.",
    royal_taster = "Eu provava o jantar da rainha, por causa de veneno. Fui [dispensado|dispensada] por excesso "
      .. "de zelo.",
    lighthouse_keeper = "Tomei conta de um farol até o mar se mudar. Ele ia um pouquinho por ano, e ninguém se "
      .. "lembrou de me "
      .. "avisar.",
    wizards_apprentice = "Sete anos como aprendiz de mago, e a única coisa que consegui fazer levitar foi massa "
      .. "de pão.",
    letter_carrier = "Eu levava o correio serra acima. Sobrou uma carta na sacola, e começo a desconfiar que é "
      .. "para mim.",
    minstrel = "Conheço duzentas cantigas, e aprendi a correr por causa de uma sobre o nariz do barão.",
    goose_herd = "Eu tocava quarenta gansos para a feira, até perceber que eram eles que me tocavam.",
    pirate_cook = "Fui [padeiro|padeira] de navio pirata. O olho está ótimo, mas sem o tapa-olho ninguém respeitava as "
      .. "minhas broas.",
    castle_guard = "Guardei a mesma porta por nove anos. Quando enfim espiei lá dentro, havia um esfregão.",
    mapmaker = "Eu fazia mapas. Um dia inventei uma vila para tapar um buraco, e desde então procuro uma parecida.",
    hermit = "Fui eremita, e [dos bons|das boas]. Veio tanta gente admirar que precisei sair de lá para ter sossego.",
    turnip_champion = "Plantei uma abóbora tão grande que a minha aldeia foi morar dentro. Não me ofereceram "
      .. "nem um quarto.",
    coffin_maker = "Eu fazia caixões num vale de ar tão bom que fui à falência.",
    charcoal_burner = "Passei tanto tempo fazendo carvão no meio do mato que a minha mãe pediu um retrato para "
      .. "me reconhecer.",
    bell_ringer = "Toquei o sino da madrugada na abadia por doze anos. Você vai ter que falar mais alto.",
    dragons_accountant = "Fui [contador|contadora] de um dragão. Como nunca saía uma moeda, o serviço era "
      .. "tranquilo, só que "
      .. "abafado.",
    shipwright = "Construí um belo navio no celeiro, um palmo mais largo que a porta. Prefiro morar longe dele.",
    runaway_heir = "Eu ia herdar um castelo com noventa goteiras. Deixei um bilhete e levei as botas boas.",
    scarecrow = "Trabalhei três verões como espantalho. Os corvos até hoje me mandam lembranças.",
    truffle_hunter = "Eu caçava trufas em sociedade com um porco, até ele descobrir qual de nós dois era necessário.",
    juggler = "Eu fazia malabarismo numa feira ambulante. Um dia ela ambulou enquanto eu olhava para cima.",
    tax_collector = "Cobrei impostos durante uma tarde, e isso fez de mim [um corredor|uma corredora] para o "
      .. "resto da vida.",
    astronomer = "Passei vinte anos vigiando o céu à espera de um cometa. Ele veio na minha folga.",
    palace_gardener = "Plantei o labirinto do rei. Ele entrou para inaugurar em abril, e achei melhor não ficar "
      .. "esperando.",
    wedding_baker = "Fiz o bolo do meu próprio casamento e notei que estava mais [animado|animada] com o bolo.",
    squire = "Fui [escudeiro|escudeira] de um cavaleiro que saiu para enfrentar um gigante. Os dois puxaram conversa e "
      .. "hoje têm uma pousada.",
    toymaker = "Eu fazia cavalinhos de madeira. O grandão foi encomenda, e eu não perguntei para que servia o "
      .. "alçapão.",
    foundling = "Fui [criado|criada] por uma família de tatus, que fez o que pôde. Ainda estranho casa com janela.",
    pilgrim = "Andei mil léguas para perguntar a um oráculo qual é o meu lugar. Ele disse: “Aqui não, já vamos "
      .. "fechar.”",
    millers_child = "Sou [o nono filho|a nona filha] de um moleiro. O primeiro ficou com o moinho, o terceiro "
      .. "com o gato, e "
      .. "eu com a indicação da estrada.",
    rain_caller = "Eu sei chamar chuva. Ainda não aprendi a outra metade, então me mudo bastante.",
    quarry_hand = "Eu quebrava pedra na pedreira, até que uma delas se sentou e me olhou decepcionada.",
    town_crier = "Fui [pregoeiro|pregoeira] numa cidade onde nada acontecia. Quando anunciei que ia embora, "
      .. "juntou gente.",
    cheesemaker = "Tenho um queijo que precisa curar mais onze anos, e queria que nós dois passássemos esse tempo num "
      .. "lugar bom.",
    fiddle_maker = "Minha família faz alaúdes há cinco gerações, e nenhum de nós jamais teve licença para tocar "
      .. "dentro de casa.",
    highway_robber = "Tentei assaltar viajantes na floresta, mas sempre acabava carregando as malas deles.",
    librarian = "Saí da biblioteca da abadia atrás de um livro atrasado. Faz seis anos, e a distância está "
      .. "diminuindo.",
    shepherd = "Fui [pastor|pastora] de ovelhas, mas nunca consegui chegar [acordado|acordada] ao fim da contagem.",
    frog = "Passei uns anos como sapo, por causa de um mal-entendido. Da comida eu não sinto falta.",
    bridge_builder = "Eu fiz metade de uma ponte, e a minha irmã fez a outra. Ficaram ótimas, a uns três metros uma da "
      .. "outra.",
    orchard_keeper = "O rio levou o nosso pomar numa noite só. Salvei um bolso de sementes e ando procurando o "
      .. "morro certo.",
    grandmothers_starter = "Minha avó me deixou um pote de fermento mais velho que o reino. Cada dia um de nós "
      .. "escolhe o caminho.",
    old_soldier = "Marchei anos com o exército, e a parte de que eu gostava era armar as barracas. Agora quero erguer "
      .. "alguma coisa que fique.",
    ghost_house_keeper = "Fui [caseiro|caseira] de um fantasma. Não dava trabalho, mas pagava em moeda que já "
      .. "não valia.",
    sailor = "Quando larguei o mar, jurei andar até onde ninguém soubesse cantiga de marujo. Por favor, não "
      .. "assobie.",
    tree_doctor = "Eu converso com árvores. Como elas demoram a responder, tenho várias conversas em andamento nesta "
      .. "estrada.",
    chair_maker = "Fiz três cadeiras para uma família de ursos, e veio uma menina reclamar de todas.",
  },
  remarks = {
    empty = {
      "Dizem que ainda não mora ninguém em {town}. Sempre quis ser [o morador mais antigo|a moradora mais "
        .. "antiga] de algum lugar.",
      "{town} não tem um morador sequer, ou seja, ninguém aqui ouviu os boatos.",
      "Contei a população de {town} duas vezes, e nas duas deu zero. Tem para onde crescer.",
      "Taverna já tem, gente ainda não: {town} sabe o que vem primeiro.",
    },
    shortage = {
      "Ouvi dizer que falta {shortage} em {town}, e eu gosto de lugar que precisa de mim.",
      "Em {town} ninguém toca no assunto, mas o estoque de {shortage} está no fim.",
      "Dei uma espiada no Moinho, e o canto onde se guarda {shortage} faz eco.",
    },
    shortage_wood = {
      "Falta tanta madeira em {town} que a taverna me pediu para trazer o meu banquinho.",
      "Vi a pilha de madeira de vocês. Achei que alguém tinha deixado cair um graveto.",
    },
    shortage_stone = {
      "Falta tanta pedra em {town} que me agradeceram pela que eu trazia no sapato.",
      "Quase não há pedra no Moinho de vocês. Já achei mais no feijão.",
    },
    shortage_food = {
      "A comida anda tão curta em {town} que cruzei com os ratos do Moinho na estrada, de mala e cuia.",
      "A despensa de vocês está quase vazia. Eu tomei a sopa, então já sabia antes de olhar.",
    },
    plenty = {
      "O Moinho de vocês tem {plenty} até o teto, e isso me passa confiança.",
      "Na estrada só se fala de {town} e da sua montanha de {plenty}.",
      "Vila que guarda {plenty} desse jeito é vila que pensa no amanhã.",
    },
    raid_won = {
      "Cruzei com {goblins} goblins mancando na direção contrária e perguntei a quem agradecer. Disseram: "
        .. "{town}.",
      "Corre que {town} botou {goblins} goblins para correr. No vale seguinte já eram noventa.",
      "O último ataque a {town} já virou cantiga, e os goblins não saem bem nela.",
      "Durmo melhor perto de quem acabou de dar uma surra em {goblins} goblins.",
    },
    raid_lost = {
      "Um goblin tentou me vender um saco escrito “{town}”, então achei que vocês precisavam de ajuda.",
      "Soube do ataque. Ser roubado por {goblins} goblins acontece com qualquer um; eu vim ver quem se levanta "
        .. "depois.",
      "Achei {town} seguindo as coisas que os goblins deixaram cair na fuga.",
      "Os goblins andam se gabando de {town} pela estrada, e eu não suporto goblin convencido.",
    },
    raid_soon = {
      "Ultrapassei uns goblins no caminho. Perguntaram se esta era a estrada para {town}, e eu, "
        .. "[distraído|distraída], disse que sim.",
      "Há tambores de goblin nos morros atrás de {town}. Desafinados, mas perto.",
      "Sei que os goblins estão para chegar. Nunca fui [bom|boa] de escolher a hora.",
    },
    winter = {
      "Vi as luzes de {town} no meio da neve, e os meus pés decidiram sem me consultar.",
      "Está tão frio lá fora que o meu último bom-dia continua pendurado na estrada.",
      "Gostar de uma vila no verão é fácil. Eu queria ver {town} debaixo de neve.",
      "A roça de vocês está coberta de neve e o fogo está aceso. No momento, só me interessa o fogo.",
    },
    autumn = {
      "Meu joelho diz que o inverno está chegando a {town}, e o meu joelho nunca errou.",
      "As andorinhas já foram e as folhas já caíram. Quero estar debaixo de um teto em {town} quando a neve "
        .. "vier.",
      "O inverno está perto, e eu prometi não passar mais nenhum debaixo de moita.",
    },
    summer = {
      "Virei o morro, vi as pás do Moinho girando ao sol e pensei: está de bom tamanho.",
      "O tempo está ótimo para andar, e {town} é o primeiro lugar que me dá vontade de desperdiçá-lo.",
      "As frutinhas estão maduras em volta de {town}. Conferi uma boa parte.",
    },
    resident = {
      "{resident} me escreveu que {town} não tem nada de mais, com jeito de quem quer o lugar só para si.",
      "Uma vez emprestei uma concha para {resident}. Não vim por isso, mas também não esqueci.",
      "{resident} acenou para mim na chegada. Podia ser um marimbondo, mas fiquei [comovido|comovida].",
      "Se {town} serve para {resident}, que bota defeito até em pôr do sol, serve para mim.",
    },
    resident_farm = {
      "Parei para ver {resident} capinando, e nunca vi um canteiro tão reto.",
    },
    resident_camp = {
      "Pedi informação a {resident}, que apontou o caminho com uma árvore inteira.",
    },
    resident_watchtower = {
      "{resident} gritou “Quem vem lá?” do alto da torre, e fazia anos que ninguém se interessava.",
    },
    resident_sawmill = {
      "Dava para ouvir {resident} serrando a uma légua daqui, e no tom.",
    },
    resident_bakery = {
      "Eu ia para outro lugar, até {resident} abrir a janela da padaria.",
    },
    walled = {
      "Dei duas voltas na muralha de {town} procurando o portão, e já me sinto em segurança.",
      "Vila que ergue muralha pretende ficar. Eu também.",
    },
    conveyors = {
      "Sentei para descansar na entrada de {town}, e o chão me levou até uma oficina.",
      "Aqui a mercadoria vai sozinha para o trabalho. Quero morar com gente preguiçosa assim.",
    },
    caravan = {
      "Vim com a caravana. Eu constava na lista como um saco de alguma coisa.",
      "A caravana falou bem de {town}, e olha que eles cobram por isso.",
    },
    resident_pasture = { "{resident} me apresentou a cada ovelha, e a uma delas duas vezes." },
    resident_mine = { "Dei bom-dia a um buraco no morro, e era {resident}." },
    resident_weaver = { "{resident} me contou as novidades enquanto tecia, sem perder o fio." },
    resident_smelter = { "Sequei as meias só de passar perto de {resident}." },
    resident_tailor = { "{resident} olhou para o meu casaco e precisou se sentar." },
    resident_depot = { "{resident} me deu carona na carroça, debaixo de só um pouco da carga." },
    resident_ice_hut = { "{resident} foi me mostrar o tamanho de um peixe, e teve de sair da cabana para isso." },
    hungry = {
      "O povo daqui olha para a minha marmita como quem olha o mar. {town} precisa comer.",
      "Ouvi trovão ao entrar em {town}, mas era barriga roncando.",
    },
    left_hungry = {
      "Encontrei {leaver} na estrada, em pele e osso e ainda falando bem de {town}.",
      "{leaver} me disse que tinha vagado uma cama aqui, e que era bom trazer lanche.",
    },
    damaged = {
      "Vejo que os goblins abriram umas janelas novas em {town}. Eu me viro bem com um martelo.",
      "Uma parte de {town} está em pedaços, mas parecem pedaços de boa qualidade.",
    },
    waiting = {
      "Estou dividindo o banco com {visitor}, e combinamos de não comparar histórias.",
      "{visitor} chegou antes à taverna e pegou a cadeira boa, mas eu tenho paciência.",
    },
    founder = {
      "Dizem que {town} começou com um moinho e nenhum plano. Respeito as duas coisas.",
      "Um mascate me mandou procurar quem fundou {town}, e limpar os pés antes de entrar.",
    },
  },
  quirks = {
    night_owl = { "Não me perguntem nada antes do pôr do sol.", "Já ouvi falar do meio-dia, e parece muito cheio." },
    lark = { "De dia sou uma maravilha. De noite, sou mobília.", "Durmo com as galinhas, mas em outro quarto." },
    chatterbox = {
      "Trabalho melhor com alguém para me ouvir.",
      "[Sozinho|Sozinha] eu murcho, e acabo falando com as ferramentas.",
    },
    loner = {
      "Gosto muito de gente, a um pasto de distância.",
      "Com um canto só meu para trabalhar, nem vão notar que estou feliz.",
    },
    kindred = {
      "Sou metade de uma boa dupla. Viram a outra metade?",
      "É só me pôr ao lado de alguém como eu, e sair da frente.",
    },
    snow_child = { "Nasci numa nevasca, e desde então tudo me parece abafado.", "Podem me acordar quando nevar." },
    sun_lover = { "Amadureço no verão, e estrago no inverno.", "Vou seguindo o sol pelo chão da sala, feito gato." },
    rambler = { "Quero trabalhar bem longe. Eu penso com os pés.", "Caminhada curta só me irrita." },
    homebody = { "Já viajei bastante. Quero trabalhar vendo o Moinho.", "Sinto saudade de casa no fim do quintal." },
    tinkerer = {
      "Com boas ferramentas sou um prodígio. Sem elas, sou companhia.",
      "Já consertei esta cadeira, e ela nem estava quebrada.",
    },
    daredevil = {
      "Só presto quando alguma coisa está para dar errado.",
      "Digam que vêm goblins, e vejam como eu rendo.",
    },
    haggler = {
      "Eu revivo em dia de feira.",
      "Pechinchei o quarto até sair de graça, e acho que o dono cedeu cedo demais.",
    },
  },
  habits = {
    swift = {
      "Ando tão depressa que chego antes das minhas notícias.",
      "Já gastei onze pares de botas e um cachorro.",
      "Só tenho duas velocidades, e a outra é dormindo.",
    },
    frugal = {
      "Faço uma cebola render até virar amiga da família.",
      "Como pouco, e faço questão de que todo mundo saiba.",
      "Ainda tenho metade do almoço de terça.",
    },
    hearty = {
      "Já aviso que, para mim, o café da manhã é em capítulos.",
      "Como por dois, mas corro por três.",
      "Alguém vai comer esse resto?",
    },
    green_thumb = {
      "Meu cajado brotou de novo.",
      "Perto de mim tudo cresce. Não posso largar o chapéu em lugar nenhum.",
      "Já tive uma conversinha com a terra de vocês.",
    },
    woodwise = {
      "Distingo um ipê de um jatobá pelo jeito como me ignoram.",
      "Sei onde bater numa pedra para ela desistir.",
      "Se me mandarem ao mato, volto com boa parte dele.",
    },
    early_riser = {
      "Levanto tão cedo que sou eu quem acorda o galo.",
      "Tem farinha em mim em algum lugar. Sempre tem.",
      "Quando o sol nasce, já estou pensando no almoço.",
    },
    straight_cut = {
      "Meço duas vezes antes de cortar, e tenho os dez dedos para provar.",
      "Esta mesa está um fio fora do nível, e estou aguentando firme.",
      "Espirro serragem, mas só de madeira de lei.",
    },
    anyone = {
      "Eu ronco, mas de um jeito que as pessoas acabam achando companhia.",
      "Tenho uma colher, e estou [disposto|disposta] a dividir.",
      "Sou [ótimo|ótima] com cabras e razoável com gente.",
      "Hoje só quero um prego para pendurar o casaco.",
      "Dizem que eu vou pegando nas pessoas, feito musgo.",
      "A galinha não é minha. Só estamos indo para o mesmo lado.",
      "Faz anos que estou de passagem, e queria experimentar ficar.",
      "Assobio quando trabalho, e aceito pedidos para parar.",
      "Trago o meu cobertor e pouquíssimas opiniões.",
      "Seria bom ficar num lugar tempo bastante para fazer falta.",
    },
  },
  pleas = {
    deliver = {
      "Arranjem {amount} de {what} e não perguntem para quê. Depois disso, contem comigo.",
      "Devo {amount} de {what} a um sujeito. Acertem isso, e eu paro de olhar para trás.",
    },
    deliver_wood = {
      "Com {amount} de madeira eu faço a minha própria cama, e depois deito nela.",
      "Vim de carroça emprestada, e havia uma ladeira. Com {amount} de madeira, devolvo em forma de carroça.",
      "Separem {amount} de madeira para um baú. Quero ter alguma coisa pesada demais para levar embora.",
    },
    deliver_stone = {
      "Preciso de {amount} de pedra para um fogão. Só me sinto em casa depois de queimar o primeiro arroz.",
      "Na minha família, quem para de vez ergue um marco. O meu leva {amount} de pedra.",
      "Tragam {amount} de pedra para uma soleira. Pretendo passar muitas tardes [sentado|sentada] nela.",
    },
    deliver_food = {
      "Venho vivendo de paisagem. Com {amount} de comida, fico em condições de trabalhar.",
      "Quero mandar {amount} de comida para a minha mãe acreditar que venci na vida.",
      "Preciso de {amount} de comida para o jantar de mudança. Estão todos convidados, já que a comida é de "
        .. "vocês.",
    },
    deliver_planks = {
      "Preciso de {amount} tábuas para fazer prateleiras. Não tenho o que pôr nelas, mas tenho fé.",
      "Com {amount} tábuas eu teria um assoalho. Falam muito bem de assoalho.",
    },
    deliver_bread = {
      "Eu julgo uma vila pelo pão, e preciso de {amount} para ter certeza.",
      "Muita gente me deu de comer na estrada. Quero {amount} pães para mandar de volta.",
    },
    stockpile = {
      "Quero ver {amount} de {what} no Moinho. Não vou mexer, só gosto de olhar.",
      "Só fico onde há reserva. Mostrem {amount} de {what} no Moinho.",
    },
    stockpile_wood = {
      "Já passei frio uma vez e não gostei. Empilhem {amount} de madeira no Moinho, e eu fico.",
      "Vila se conhece pela pilha de lenha. Levem a de vocês a {amount}.",
    },
    stockpile_stone = {
      "A minha última vila o vento levou. Quero ver {amount} de pedra no Moinho antes de desfazer a mala.",
      "Juntem {amount} de pedra no Moinho, e eu acredito que vocês também vieram para ficar.",
    },
    stockpile_food = {
      "Lembro de um inverno de fome. Mostrem {amount} de comida no Moinho, e eu consigo esquecer.",
      "Durmo melhor perto de despensa cheia. Que sejam {amount} de comida.",
    },
    stockpile_planks = {
      "Empilhem {amount} tábuas no Moinho. Eu fico onde tem cheiro de obra.",
    },
    stockpile_bread = {
      "Quero ver {amount} pães juntos no Moinho. É um sonho que tenho desde criança.",
    },
    build = {
      "O lugar precisa crescer. Construam ({what}, mais {amount}) e eu fico.",
    },
    build_house = {
      "Construam mais moradia. Já dormi debaixo de tanta estrela que conheço todas pelo nome.",
      "Queria morar onde ninguém roncou ainda. Construam, e eu fico.",
      "Vila que se preze tem teto sobrando. Façam mais, que eu acho uso para um.",
    },
    build_farm = {
      "Abram mais roça. Gosto de conhecer o meu almoço desde pequeno.",
      "Não sossego sem alguma coisa brotando na janela. Quero plantação nova para olhar.",
    },
    build_camp = {
      "Armem um acampamento novo perto das árvores. Gosto de vila, mas não o dia inteiro.",
      "Montem um acampamento novo. Aquelas pedras estão folgadas há tempo demais.",
    },
    build_watchtower = {
      "Quero mais olhos naqueles morros. Reforcem a vigia, e eu durmo com os meus dois fechados.",
      "Por torre nova eu fico. Um pouco pelos goblins, um pouco pela vista.",
    },
    build_sawmill = {
      "Construam uma serraria nova. Sem o barulho eu não pego no sono.",
      "Tora é muito bom, mas rola. Façam uma serraria nova, e a gente conversa.",
    },
    build_bakery = {
      "Construam uma padaria nova, e me ponham a favor do vento.",
      "Forno nunca é demais. Mais uma padaria, e podem contar comigo.",
    },
    deliver_ore = { "Tragam {amount} de minério. Eu coleciono, no sentido de que ninguém me impediu." },
    deliver_iron = { "Preciso de {amount} de ferro para uma cama. Tenho o sono agitado." },
    deliver_tools = { "Emprestei as ferramentas a um vizinho, que se mudou. Arranjem {amount}, e não empresto mais." },
    deliver_wool = { "Preciso de {amount} de lã. Comecei um cachecol e não sei arrematar." },
    deliver_cloth = { "Com {amount} de tecido eu teria cortinas, e de onde espiar." },
    deliver_coats = { "Minha família é grande e friorenta. Quero mandar casacos: com {amount} já dá." },
    deliver_gold = { "Devo {amount} de ouro à última vila, por causa de um sino. Foi só um empurrãozinho." },
    stockpile_coats = { "Quero ver casacos no Moinho, pelo menos {amount}. Aí eu encaro o inverno de vocês." },
    stockpile_tools = { "Vila se conhece pela caixa de ferramentas. Levem a de vocês a {amount}." },
    stockpile_gold = { "Quero ver {amount} de ouro no cofre da vila. Já trabalhei para o primo de um dragão." },
    build_ice_hut = { "Ergam mais cabanas de pesca. Gosto de esporte que se pratica [sentado|sentada]." },
    build_market = { "Construam uma feira. Tenho o que dizer sobre o preço da cebola." },
    build_pasture = { "Cerquem um pasto novo. Não durmo sem ter o que contar." },
    build_mine = { "Abram uma mina nova. Dizem que sou uma pessoa profunda, e quero comparar." },
    build_depot = { "Construam um entreposto. Carreguei peso a vida toda, e quero ver uma carroça fazer isso." },
    build_manor = { "Construam um casarão. Nem preciso morar nele; só quero usar de ponto de referência." },
    survive_raid = {
      "Vençam o próximo ataque dos goblins. Vou assistir de debaixo desta mesa.",
      "Um goblin roubou o meu chapéu e usou na minha frente. Vençam o próximo ataque, e eu fico.",
      "Já me mudei três vezes por causa de goblin. Ganhem a próxima, e eu desfaço a mala.",
    },
    population = {
      "Não gosto de ser novidade. Quando a população chegar a {amount}, eu entro de fininho.",
      "Cansei da minha própria companhia. Quando a conta de moradores der {amount}, contem comigo também.",
      "Uma cartomante disse que eu seria feliz numa vila de população {amount}. Eu paguei, então vou "
        .. "conferir.",
    },
  },
}
