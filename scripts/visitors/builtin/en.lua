-- The built-in generator's English. A last name is one of `families` joined to one of `endings`.

---@type Voice
return {
  men = [[
    Abel Alden Ambrose Ansel Barnaby Bertram Bram Caspar Cedric Clem Corin Crispin Dunstan Edric Elias Emeric
    Fenwick Finn Gareth Gideon Godfrey Hal Hamish Hob Horace Idris Ivo Jasper Jory Kester Lambert Linus Lucan Magnus
    Merrick Milo Ned Odo Osric Otto Percy Piers Quill Rafe Rollo Rufus Silas Tam Tobias Ulric Wat Wilf
  ]],
  women = [[
    Ada Agnes Alys Avice Beatrix Bess Briony Cecily Clemence Cora Dorcas Dot Edith Effie Elspeth Enid Fern Flora
    Gilda Greta Gwen Hattie Hester Hilda Ida Isolde Ivy Joan Juniper Kit Lettice Linnet Mabel Marigold Maud Merrin
    Nell Odile Olive Pernel Petra Posy Prue Rosalind Sabine Sybil Tabitha Tansy Thea Una Willa Winnie
  ]],
  families = [[
    Ash Barley Bell Bramble Brook Butter Candle Cobble Copper Crow Dapple Fair Fallow Fern Fiddle Goose Hazel Honey
    Kettle Lark Marl Meadow Moss Nettle Oat Pepper Puddle Rush Sedge Tansy Thistle Thorn Wheat Willow
  ]],
  endings = [[
    bank bottom brook by combe cott croft dale down field foot ford gate hill ley mere pot stone well wick wood
    worth
  ]],
  pasts = {
    beekeeper = "I kept bees for a duke until the bees left, and on reflection I thought they were right.",
    ferry_hand = "I worked a ferry for eleven years. Then they built a bridge, and had the cheek to ask me to "
      .. "the opening.",
    royal_taster = "I tasted the queen's dinners for poison, and was let go for being thorough.",
    lighthouse_keeper = "I kept a lighthouse until the sea moved. It went a little each year, so nobody thought "
      .. "to tell me.",
    wizards_apprentice = "Seven years a wizard's apprentice, and the only thing I ever got to rise was dough.",
    letter_carrier = "I carried the post over the mountains. I have one letter left, and I have come to think "
      .. "it may be for "
      .. "me.",
    minstrel = "I know two hundred songs, and I learned to run because of one about a baron's nose.",
    goose_herd = "I was driving forty geese to market when it dawned on me that they were driving me.",
    pirate_cook = "I baked for pirates. The eye is fine, but they would not take the scones seriously without "
      .. "the patch.",
    castle_guard = "I guarded one door for nine years. When at last I looked behind it, there was a mop.",
    mapmaker = "I made maps. I once drew a village to fill a gap, and I have been looking for somewhere like it ever "
      .. "since.",
    hermit = "I was a hermit, and a good one, until so many came to admire it that I had to leave for some quiet.",
    turnip_champion = "I grew a turnip so large that my village moved into it. I was not offered a room.",
    coffin_maker = "I made coffins in a valley where the air is so good that I went out of business.",
    charcoal_burner = "I burned charcoal in the deep woods for so long that my own mother asked for a description.",
    bell_ringer = "I rang the dawn bell at the abbey for twelve years. You will have to speak up.",
    dragons_accountant = "I did the books for a dragon. Nothing ever went out, so it was restful, but warm.",
    shipwright = "I built a fine ship in my barn, a hand wider than the door. I would rather not live near it.",
    runaway_heir = "I stood to inherit a castle with ninety leaks. I left a note and took the good boots.",
    scarecrow = "I worked three summers as a scarecrow. The crows still send me things.",
    truffle_hunter = "I hunted truffles with a pig, until the pig worked out which of us was needed.",
    juggler = "I juggled for a travelling fair. One morning it travelled while I was looking up.",
    tax_collector = "I collected taxes for one afternoon, and it made a runner of me for life.",
    astronomer = "I watched the sky for twenty years for a comet. It came on my night off.",
    palace_gardener = "I planted the king's hedge maze. He went in to open it in April, and I thought it best "
      .. "not to wait.",
    wedding_baker = "I baked the cake for my own wedding, and found that I was more excited about the cake.",
    squire = "I was squire to a knight who went to fight a giant. They got talking, and now they run an inn.",
    toymaker = "I carved toy horses. The big one was a special order, and I did not ask what the hatch was for.",
    foundling = "I was brought up by badgers, who did their best. I am still getting used to mornings.",
    pilgrim = "I walked a thousand miles to ask an oracle where I belong. She said, “Not here, we're closing.”",
    millers_child = "I am the ninth child of a miller. The first got the mill and the third the cat; I got directions.",
    rain_caller = "I can call the rain. I have not yet learned the other half, so I move house a good deal.",
    quarry_hand = "I broke rocks at the quarry until one of them sat up and looked disappointed in me.",
    town_crier = "I was crier in a town where nothing happened. In the end I announced that I was leaving, and "
      .. "it drew a "
      .. "crowd.",
    cheesemaker = "I have a cheese that needs eleven more years, and I would like us both to spend them "
      .. "somewhere nice.",
    fiddle_maker = "My family has made lutes for five generations, and not one of us has been allowed to play indoors.",
    highway_robber = "I tried robbing travellers in the forest, but I kept ending up carrying their bags.",
    librarian = "I set out from the abbey library to fetch back one overdue book. That was six years ago, and I am "
      .. "gaining on it.",
    shepherd = "I was a shepherd, but I could never get to the end of counting them.",
    frog = "I spent some years as a frog, owing to a misunderstanding. I do not miss the food.",
    bridge_builder = "I built half a bridge and my sister built the other half. They are both excellent, and "
      .. "about ten feet "
      .. "apart.",
    orchard_keeper = "The river took our orchard in one night. I saved a pocketful of pips, and I have been "
      .. "looking for the "
      .. "right hill.",
    grandmothers_starter = "My grandmother left me a jar of leaven older than the kingdom. We take turns "
      .. "choosing the road.",
    old_soldier = "I marched with the army for years, and what I liked best was putting up the tents. I want to put up "
      .. "something that stays.",
    ghost_house_keeper = "I kept house for a ghost. He was no trouble, but he paid in money that had stopped working.",
    sailor = "When I left the sea I swore to walk inland until nobody knew a single shanty. Please do not hum.",
    tree_doctor = "I talk to trees. They are slow to answer, so I have several conversations going along this road.",
    chair_maker = "I made three chairs for some bears, and there was a complaint about each of them.",
  },
  remarks = {
    empty = {
      "They tell me nobody lives in {town} yet. I have always wanted to be the oldest inhabitant of somewhere.",
      "{town} has no residents at all, which means nobody here has heard the rumours.",
      "I counted the people of {town} twice and got none both times. There is room to grow.",
      "A tavern and no townsfolk: {town} has its priorities in order.",
    },
    shortage = {
      "I hear {town} is short of {shortage}, and I like a place that needs me.",
      "Everyone in {town} is polite about it, but you are running out of {shortage}.",
      "I looked in at the Mill, and the corner for {shortage} has an echo.",
    },
    shortage_wood = {
      "{town} is so short of wood that the tavern asked me to bring my own stool.",
      "I saw your woodpile. At first I took it for a dropped stick.",
    },
    shortage_stone = {
      "{town} is so short of stone that I was thanked for the one in my shoe.",
      "You have hardly any stone in the Mill. I have seen more in a plum.",
    },
    shortage_food = {
      "Food is so short in {town} that I met the Mill's mice on the road, with luggage.",
      "Your larder is nearly bare, and I have had the soup, so I knew before I looked.",
    },
    plenty = {
      "Your Mill is so full of {plenty} that the door bulges, and I find that reassuring.",
      "All down the road they talk of {town} and its mountain of {plenty}.",
      "A town with that much {plenty} put by is a town that thinks ahead.",
    },
    raid_won = {
      "I passed {goblins} goblins limping the other way, and asked them who to thank. They said {town}.",
      "Word is that {town} saw off {goblins} goblins. By the next valley it was ninety.",
      "Your last raid is a song already, and the goblins come out of it badly.",
      "I sleep better among people who have just thrashed {goblins} goblins.",
    },
    raid_lost = {
      "A goblin tried to sell me a sack marked “{town}”, so I thought you could use a hand.",
      "I heard about the raid. Anyone can be robbed by {goblins} goblins; I came to see who gets up afterwards.",
      "I found {town} by following the things the goblins dropped on their way out.",
      "The goblins are boasting about {town} all along the road, and I cannot abide a smug goblin.",
    },
    raid_soon = {
      "I overtook some goblins on the way. They asked if this was the road to {town}, and I am afraid I said "
        .. "yes.",
      "There are goblin drums in the hills behind {town}. Not good ones, but near.",
      "I know the goblins are due soon. I have never had much sense of timing.",
    },
    winter = {
      "I saw the lights of {town} through the snow, and my feet decided without me.",
      "It is so cold out there that my last remark is still hanging over the road.",
      "Anyone can like a town in summer. I wanted to see {town} with snow on it.",
      "Your fields are under snow and your fire is lit, and just now I care about one of those.",
    },
    autumn = {
      "My knee says winter is nearly on {town}, and my knee has never been wrong.",
      "The geese are leaving and the leaves are down. I mean to be indoors in {town} when the snow comes.",
      "Winter is close, and I have spent my last one under a hedge.",
    },
    summer = {
      "I came over the hill, saw the sails of your Mill turning in the sun, and thought: that will do.",
      "It is fine walking weather, and {town} is the first place that has made me want to waste it.",
      "The berries are ripe all round {town}. I have checked a good many of them.",
    },
    resident = {
      "{resident} wrote that {town} was nothing special, in the way of someone keeping it to themselves.",
      "I once lent {resident} a ladle. That is not why I am here, but I have not forgotten.",
      "{resident} waved to me on the way in. It may have been a wasp, but I was touched.",
      "If {town} is good enough for {resident}, who once sent back a sunset, it is good enough for me.",
    },
    resident_farm = {
      "I stopped to watch {resident} hoeing, and I have never seen a row so straight.",
    },
    resident_camp = {
      "I asked the way of {resident}, who pointed with an entire tree.",
    },
    resident_watchtower = {
      "{resident} shouted “Who goes there?” from your tower, and it is years since anyone took an interest.",
    },
    resident_sawmill = {
      "I could hear {resident} sawing from a mile off, and in tune.",
    },
    resident_bakery = {
      "I was going somewhere else entirely until {resident} opened the bakery window.",
    },
    walled = {
      "I walked twice round the walls of {town} looking for the gate, and I feel safer for it.",
      "A town that builds a wall means to stay behind it. So do I.",
    },
    conveyors = {
      "I sat down to rest outside {town}, and the ground took me to a workshop.",
      "Your goods walk to work by themselves. I would like to live among people that lazy.",
    },
    caravan = {
      "I came in with the caravan. They had me down as a sack of something.",
      "The caravan spoke well of {town}, and they charge for that.",
    },
    resident_pasture = { "{resident} introduced me to each of the sheep, and one of them twice." },
    resident_mine = { "I said good morning to a hole in the hill, and it was {resident}." },
    resident_weaver = { "{resident} told me your news while weaving, and never lost the thread." },
    resident_smelter = { "I dried my socks by walking past {resident}." },
    resident_tailor = { "{resident} looked at my coat and had to sit down." },
    resident_depot = { "{resident} gave me a lift on the cart, under only a little of the load." },
    resident_ice_hut = { "{resident} showed me the size of a fish, and had to step outside to do it." },
    hungry = {
      "People here look at my lunch the way I look at the sea. {town} needs feeding.",
      "I heard thunder as I came into {town}, and it turned out to be stomachs.",
    },
    left_hungry = {
      "I met {leaver} on the road, thin as a rake and still speaking well of {town}.",
      "{leaver} told me there was a bed going here, and to bring sandwiches.",
    },
    damaged = {
      "I see the goblins have put some new windows in {town}. I am handy with a hammer.",
      "Part of {town} is in pieces, but they look like good pieces.",
    },
    waiting = {
      "I am sharing a bench with {visitor}, and we have agreed not to compare stories.",
      "{visitor} got to the tavern first and has the good chair, but I am patient.",
    },
    founder = {
      "They say {town} was started with a mill and no plan. I respect both.",
      "A pedlar told me to ask for the founder in {town}, and to wipe my feet.",
    },
  },
  quirks = {
    night_owl = { "Do not ask me anything before sunset.", "I have heard of noon, and it sounds crowded." },
    lark = {
      "I am marvellous by day, and furniture after dark.",
      "I go to bed with the hens, though not in the same room.",
    },
    chatterbox = { "I work best with someone to talk at.", "Left alone I wilt, and then I talk to the tools." },
    loner = {
      "I like people very much, from about a field away.",
      "Give me a workplace to myself, and you will hardly know I am happy.",
    },
    kindred = {
      "I am half of a good team. Have you seen the other half?",
      "Put me beside someone like me, and stand back.",
    },
    snow_child = { "I was born in a blizzard, and everything since has been stuffy.", "Wake me when it snows." },
    sun_lover = {
      "I ripen in summer, and keep badly in winter.",
      "I follow the sunny patch across the floor, like a cat.",
    },
    rambler = { "Give me work a long way off. I think with my feet.", "A short walk only annoys me." },
    homebody = {
      "I have travelled enough. I would like to work within sight of the Mill.",
      "I get homesick at the end of the garden.",
    },
    tinkerer = {
      "Give me good tools and I am a wonder. Without, I am company.",
      "I have already fixed this chair, and it was not broken.",
    },
    daredevil = { "I am no use until something is about to go wrong.", "Tell me goblins are coming, and watch me go." },
    haggler = {
      "I come alive on market day.",
      "I talked the innkeeper down to free, and now I feel he gave in too soon.",
    },
  },
  habits = {
    swift = {
      "I walk fast enough to arrive before my own news.",
      "I have worn out eleven pairs of boots and one dog.",
      "I only have two speeds, and the other is asleep.",
    },
    frugal = {
      "I can make one onion last until it is a friend.",
      "I eat very little, and I am smug about it.",
      "I still have half of last Tuesday's lunch.",
    },
    hearty = {
      "I should warn you that I think of breakfast as a series.",
      "I eat for two, but I hurry for three.",
      "Is anyone finishing that?",
    },
    green_thumb = {
      "My walking stick has come into leaf again.",
      "Things grow when I am near. I have to keep my hat moving.",
      "I have already had a word with your soil.",
    },
    woodwise = {
      "I can tell an oak from an ash by the way it ignores me.",
      "I know where to tap a rock so that it gives up.",
      "Send me into the woods and I come back with most of them.",
    },
    early_riser = {
      "I get up so early that I wake the rooster.",
      "There is flour on me somewhere. There always is.",
      "By sunrise I am usually ready for lunch.",
    },
    straight_cut = {
      "I measure twice, and I have all my fingers to show for it.",
      "This table is a hair off level, and I am being very brave about it.",
      "I sneeze sawdust, but only the best.",
    },
    anyone = {
      "I snore, but in a way that people come to rely on.",
      "I own one spoon and I am willing to share it.",
      "I am good with goats and fair with people.",
      "All I want now is a peg to hang my coat on.",
      "I am told I grow on people, like moss.",
      "The hen is not mine. We are only going the same way.",
      "I have been passing through places for years, and I would like to try stopping.",
      "I whistle when I work, and I take requests to stop.",
      "I come with my own blanket and very few opinions.",
      "It would be nice to be somewhere long enough to be missed.",
    },
  },
  pleas = {
    deliver = {
      "Find me {amount} {what}, and do not ask what for. Then I am all yours.",
      "I owe a man {amount} {what}. Settle that, and I can stop looking over my shoulder.",
    },
    deliver_wood = {
      "Give me {amount} wood and I will make my own bed, and then lie in it.",
      "I borrowed a cart to get here and there was a hill. With {amount} wood I can send it back as a cart.",
      "Spare me {amount} wood for a chest. I would like to own something too heavy to leave with.",
    },
    deliver_stone = {
      "I need {amount} stone for a hearth. A place is not home until I have burned something in it.",
      "In my family we leave a cairn where we stop for good. Mine needs {amount} stone.",
      "Bring me {amount} stone for a doorstep. I plan to do a lot of sitting.",
    },
    deliver_food = {
      "I have been living on scenery. Give me {amount} food and I will be fit to work.",
      "Let me send {amount} food home to my mother, so that she believes I have done well.",
      "Give me {amount} food for a moving-in supper. You are all invited, since it is yours.",
    },
    deliver_planks = {
      "I need {amount} planks for shelves. I have nothing to put on them, but I am hopeful.",
      "With {amount} planks I could have a floor. I have heard good things about floors.",
    },
    deliver_bread = {
      "I judge a town by its bread, and I need {amount} loaves to be sure.",
      "People fed me all along the road. Give me {amount} loaves to send back down it.",
    },
    stockpile = {
      "Show me {amount} {what} in the Mill. I will not touch any; I just like to look.",
      "I only settle where there is something put by. Let me see {amount} {what} in the Mill.",
    },
    stockpile_wood = {
      "I have been cold once, and did not care for it. Stack {amount} wood in the Mill and I will stay.",
      "You can tell a town by its woodpile. Get yours to {amount}.",
    },
    stockpile_stone = {
      "My last town blew away. I want to see {amount} stone in the Mill before I unpack.",
      "Put {amount} stone in the Mill, and I will believe that you mean to stay too.",
    },
    stockpile_food = {
      "I remember a hungry winter. Show me {amount} food in the Mill and I can forget it.",
      "I sleep best near a full larder. Make it {amount} food.",
    },
    stockpile_planks = {
      "Stack {amount} planks in the Mill. I settle where it smells of plans.",
    },
    stockpile_bread = {
      "Let me see {amount} loaves in the Mill at once. It is a dream I have had since I was small.",
    },
    build = {
      "The place wants building up. Add to it ({what}, {amount} more) and I will stay.",
    },
    build_house = {
      "Put up more housing. I have slept under enough stars to know them by name.",
      "I would like to live somewhere nobody has snored yet. Build new, and I will stay.",
      "A town should always have a roof to spare. Build, and I will find a use for one.",
    },
    build_farm = {
      "Break new ground for farming. I like to know my dinner from an early age.",
      "I cannot settle without something coming up outside the window. Give me new fields to look at.",
    },
    build_camp = {
      "Pitch a new camp by the trees. I like to be near a town, but not all day.",
      "Set up a new camp. Those rocks have been getting away with it for too long.",
    },
    build_watchtower = {
      "I want more eyes on those hills. Build up the watch, and I will sleep with both of mine shut.",
      "I would stay for a new tower. It is partly the goblins and partly the view.",
    },
    build_sawmill = {
      "Build a new sawmill. I cannot get to sleep without the noise.",
      "Logs are all very well, but they roll. Put up a new sawmill and we can talk.",
    },
    build_bakery = {
      "Build a new bakery, and put me downwind of it.",
      "No town ever had too many ovens. One more bakery, and I am yours.",
    },
    deliver_ore = { "Bring me {amount} ore. I collect it, in the sense that nobody has stopped me." },
    deliver_iron = { "I need {amount} iron for a bedstead. I am a restless sleeper." },
    deliver_tools = { "I lent my tools to a neighbour, who moved. Find me {amount} and I will never lend again." },
    deliver_wool = { "Give me {amount} wool. I have started a scarf, and I do not know how to stop." },
    deliver_cloth = { "With {amount} cloth I could have curtains, and something to twitch." },
    deliver_coats = { "My family is large and cold. Let me send them coats: {amount} should do it." },
    deliver_gold = { "I owe the last town {amount} gold for a bell. It was a very small push." },
    stockpile_coats = { "Show me coats in the Mill, {amount} of them, and I will believe in your winters." },
    stockpile_tools = { "A town is as good as its toolbox. Get yours to {amount}." },
    stockpile_gold = { "Let me see {amount} gold in the town's purse. I used to work for a dragon's cousin." },
    build_ice_hut = { "Put up more huts for ice fishing. I like a sport that is mostly sitting." },
    build_market = { "Build a market. I have things to say about the price of onions." },
    build_pasture = { "Fence a new pasture. I cannot sleep without something to count." },
    build_mine = { "Open a new mine. I am told I have hidden depths, and I want to compare." },
    build_depot = { "Build a depot. I have carried things all my life, and I would like to watch a cart do it." },
    build_manor = { "Build a manor. I need not live in it; I only want to give directions by it." },
    survive_raid = {
      "Beat the next goblin raid. I will be watching from under this table.",
      "A goblin once took my hat and wore it at me. Win the next raid, and I am yours.",
      "I have moved three times because of goblins. Win the next raid, and I will unpack.",
    },
    population = {
      "I do not like to be the newest. Get your number up to {amount}, and I will slip in behind.",
      "I have had enough of my own company. When your head count reaches {amount}, count me too.",
      "A fortune teller said I would be happy in a town of {amount}. I paid, so I mean to check.",
    },
  },
}
