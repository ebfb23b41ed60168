#include "game/colony/classes.h"

#include "features/looks/looks.h"

// clang-format off
#define WHOLE(name) {name, SCHEMA_INT}
#define AMOUNTS(name, doc) {name, SCHEMA_MAP, doc, .of = OF(SCHEMA_INT)}
#define WORDS {"name", SCHEMA_WORDS}, {"about", SCHEMA_WORDS}
#define REASON(name, doc) {name, SCHEMA_CHOICE, doc, .choices = REASONS, .optional = true}
#define PERSON {"id", SCHEMA_NAME}, {"name", SCHEMA_LINE}, {"appearance", APPEARANCE, .optional = true},                \
    {"traits", SCHEMA_LIST, .of = OF(SCHEMA_OBJECT, .type_name = "Trait")}
#define MAYBE(name, type, doc) {name, type, doc, .optional = true}
#define PLACE(name, doc) {name, SCHEMA_RECORD, doc, .optional = true, .fields = FIELDS(WHOLE("x"), WHOLE("y"))}
#define NEEDS {"needs", SCHEMA_NAME, "The resource, for `no_input` and `mill_full`.", .optional = true}
// clang-format on

static const char *const REASONS[] = {"no_job", "no_path", "no_nodes", "no_input", "mill_full", "winter", "summer", "no_road", "no_load", NULL};

const Class COLONY_CLASSES[] = {
    {"Colony",
     "A town. In a catch-up, a listener finds it as it was at the event, and what the listener does to it happens "
     "then. Just after a long downtime, any other handler may find it in the past too: see its status's `time`.",
     FIELDS({"id", SCHEMA_NAME}, {"name", SCHEMA_LINE}, OBJECT("founder", "Player", NULL),
            {"language", SCHEMA_NAME, "Such as `\"en\"`."})},
    {"ColonyStatus", "Times are as `gm.now()` counts.",
     FIELDS({"time", SCHEMA_NUMBER, "That it has reached."}, WHOLE("level"), WHOLE("xp"),
            {"level_xp", SCHEMA_INT, "That this level took."},
            {"next_xp", SCHEMA_INT, "That the next takes.", .optional = true}, WHOLE("population"), WHOLE("beds"),
            WHOLE("capacity"),
            {"upgrade", SCHEMA_RECORD, "The Mill's next.", .optional = true,
             .fields = FIELDS(WHOLE("capacity"), WHOLE("level"), AMOUNTS("cost", NULL))},
            {"winter", SCHEMA_BOOL}, {"season_ends_at", SCHEMA_NUMBER}, {"winter_length", SCHEMA_NUMBER, "In seconds."},
            {"visitor_at", SCHEMA_NUMBER, "When the next is due, if there is a tavern.", .optional = true},
            {"raid_at", SCHEMA_NUMBER}, {"raid_callers", SCHEMA_INT, "Members who must be there to call a raid early."},
            {"goblins", SCHEMA_INT, "In this raid, or the next."}, {"under_attack", SCHEMA_BOOL},
            WHOLE("order_progress"), WHOLE("order_size"), {"has_webhook", SCHEMA_BOOL}, {"night", SCHEMA_BOOL},
 AMOUNTS("band", "How many of each kind of goblin the next raid has."), {"walls", SCHEMA_INT, "Tiles, with the gates."}, WHOLE("broken_walls"), PLACE("broken_wall", "One of those."), AMOUNTS("wall_repair_cost", NULL), WHOLE("belts"),
            {"orders", SCHEMA_INT, "This and the rest count from the founding."}, {"upgrades", SCHEMA_INT, "Of the Mill."}, WHOLE("winters"), WHOLE("raids_won"),
            WHOLE("raids_lost"), WHOLE("recruited"), WHOLE("departed"), WHOLE("caravans"), WHOLE("gold_earned"), {"carted", SCHEMA_INT, "Goods."}, {"conveyed", SCHEMA_INT, "Goods."})},
    {"Building", "One that stands in a colony.",
     FIELDS({"kind", SCHEMA_NAME}, WORDS, WHOLE("x"), WHOLE("y"), WHOLE("width"), WHOLE("height"),
            {"damaged", SCHEMA_BOOL}, WHOLE("workers"), WHOLE("seats"),
            {"guard_post", SCHEMA_BOOL, "Its workers fight, and take nothing in peacetime."},
            AMOUNTS("takes", "On each trip."), AMOUNTS("makes", "On each trip."), AMOUNTS("repair_cost", NULL),
            REASON("problem", "Why nobody can work there."),
 {"stock", SCHEMA_MAP, "Of a depot.", .of = OF(SCHEMA_INT), .optional = true}, PLACE("depot", "The one that serves it."), MAYBE("boost", SCHEMA_INT, "How much faster it works, in percent."), {"range", SCHEMA_INT, "In tiles, if it gathers, shoots, serves or boosts."})},
    {"Colonist", "Someone who lives in a colony.",
     FIELDS(PERSON, {"lore", SCHEMA_LINE, "From `Colony:colonist` alone.", .optional = true}, {"hungry", SCHEMA_BOOL},
            {"job", SCHEMA_NAME, "A kind of building.", .optional = true},
            PLACE("at", "Their workplace."),
            {"assigned", SCHEMA_BOOL, "A player chose their job."}, REASON("waiting", "Why they are not working."),
            NEEDS, {"takes", SCHEMA_NAME, "What they carry out on this trip.", .optional = true},
            {"brings", SCHEMA_NAME, "And back.", .optional = true}, MAYBE("cart", SCHEMA_BOOL, "They pull one."), MAYBE("load", SCHEMA_INT, "How much is on it."),
 {"wears", SCHEMA_LIST, "Resources, such as tools.", .of = OF(SCHEMA_NAME), .optional = true}, MAYBE("quirk", SCHEMA_NAME, NULL),
 {"mood", SCHEMA_CHOICE, "Which side of their quirk is on.", .choices = NAMES("up", "down"), .optional = true})},
    {"Trait", "Something about a colonist or a visitor.", FIELDS({"id", SCHEMA_NAME}, WORDS, MAYBE("quirk", SCHEMA_BOOL, "It has an upside and a downside."))},
    {"Visitor", "Someone who waits at a colony's tavern, and moves in once their quest is done.",
     FIELDS(PERSON, {"lore", SCHEMA_LINE, "Their story."}, {"plea", SCHEMA_LINE, "Why they ask what they do."},
            {"source", SCHEMA_NAME, "The provider that wrote them."}, OBJECT("quest", "VisitorQuest", NULL),
            {"progress", SCHEMA_INT, "Towards its amount."}, {"ready", SCHEMA_BOOL, "It is done, but there is no bed."},
            {"came_at", SCHEMA_NUMBER}, {"leaves_at", SCHEMA_NUMBER, "Unless they are ready."}, {"x", SCHEMA_NUMBER},
            {"y", SCHEMA_NUMBER})},
    {"VisitorQuest", "What a visitor asks for.",
     FIELDS({"type", SCHEMA_NAME, "`deliver`, `build`, `stockpile`, `survive_raid`, `population`, or a mod's."},
            {"target", SCHEMA_NAME, "A resource, or for `build` a kind of building.", .optional = true},
            WHOLE("amount"))},
    {"Production", "What a colony makes and uses.",
     FIELDS(
         {"resources", SCHEMA_LIST,
          .of = OF(SCHEMA_RECORD,
                   .fields = FIELDS({"id", SCHEMA_NAME}, WHOLE("stock"), {"made", SCHEMA_INT, "An hour."},
                                    {"used", SCHEMA_INT, "An hour."}, {"total", SCHEMA_INT, "Made by colonists, ever."},
                                    {"value", SCHEMA_INT, "Of one."}, {"ordered", SCHEMA_BOOL}, {"coin", SCHEMA_BOOL, "Caravans pay in it."}, {"level", SCHEMA_INT, "From which the colony can come by it."}))},
         {"food_lasts", SCHEMA_NUMBER, "Seconds, on the stock alone, if anyone lives there.", .optional = true},
         REASON("bottleneck", "What the most colonists wait for."), {"stuck", SCHEMA_INT, "How many do."}, NEEDS)},
    {"Chain", "How one resource is made, from the raw goods on.",
     FIELDS({"product", SCHEMA_NAME}, {"level", SCHEMA_INT, "That unlocks all of it."}, {"steps", SCHEMA_LIST, .of = OF(SCHEMA_OBJECT, .type_name = "ChainStep")},
        {"bottleneck", SCHEMA_OBJECT, "The step to improve, unless the Mill is full of the product.", .type_name = "ChainStep", .optional = true})},
    {"ChainStep", "All the buildings of one kind, making one resource.",
     FIELDS({"kind", SCHEMA_NAME}, {"resource", SCHEMA_NAME}, WHOLE("level"), WHOLE("buildings"), WHOLE("workers"), WHOLE("seats"),
        {"made", SCHEMA_INT, "An hour."}, {"used", SCHEMA_INT, "An hour, by the whole colony."}, AMOUNTS("takes", "On each trip."),
        {"walking", SCHEMA_INT, "Of its workers' time, in percent."},
        {"limit", SCHEMA_CHOICE, "Why it makes no more. With `seats`, only another building would help.",
         .choices = NAMES("locked", "unbuilt", "no_path", "no_nodes", "winter", "summer", "mill_full", "no_input", "no_workers", "walking", "seats")},
        MAYBE("needs", SCHEMA_NAME, "The resource, for `no_input`."))},
    {"WinterOutlook", "The coming winter, or the rest of this one. Food is counted in units of the plainest.",
     FIELDS({"begins_at", SCHEMA_NUMBER}, {"ends_at", SCHEMA_NUMBER}, WHOLE("needed"), WHOLE("stored"),
        {"expected", SCHEMA_INT, "From the workplaces that give food in winter, if they are staffed."}, WHOLE("missing"),
        MAYBE("lasts", SCHEMA_NUMBER, "Seconds that the stock alone feeds everyone, if anyone lives there."), WHOLE("coats_missing"))},
    {"Belt", "A conveyor that has been laid.",
     FIELDS({"id", SCHEMA_NAME}, {"resource", SCHEMA_NAME}, {"from", SCHEMA_NAME, "A kind of building."}, {"to", SCHEMA_NAME},
        {"x", SCHEMA_INT, "Of its first tile."}, WHOLE("y"), WHOLE("length"), {"goods", SCHEMA_INT, "On it, and waiting to go on."},
        {"backed_up", SCHEMA_BOOL}, {"per_hour", SCHEMA_INT, "The most that it carries."})},
    {"ColonyMarket", "Prices are gold for the next lot, from the caravan that is here or else the next.",
     FIELDS({"open", SCHEMA_BOOL, "It has a market."}, {"here", SCHEMA_BOOL}, MAYBE("kind", SCHEMA_NAME, "Of that caravan."),
        MAYBE("name", SCHEMA_WORDS, NULL), MAYBE("about", SCHEMA_WORDS, NULL), MAYBE("arrives_at", SCHEMA_NUMBER, "Unless it is here."),
        MAYBE("leaves_at", SCHEMA_NUMBER, "If it is."), WHOLE("lot"), WHOLE("gold"),
        {"schedule", SCHEMA_LIST, "The next three to come.", .of = OF(SCHEMA_RECORD, .fields = FIELDS({"kind", SCHEMA_NAME}, {"name", SCHEMA_WORDS}, {"arrives_at", SCHEMA_NUMBER}))},
        {"goods", SCHEMA_LIST, .of = OF(SCHEMA_OBJECT, .type_name = "MarketGood")})},
    {"MarketGood", "A resource that some caravan deals in, with the colony's standing order.",
     FIELDS({"id", SCHEMA_NAME}, WHOLE("stock"), MAYBE("sell", SCHEMA_INT, "What this caravan pays."), MAYBE("buy", SCHEMA_INT, "What it asks."),
        {"usual", SCHEMA_INT, "What one pays in this season, unless it has been sold much."}, {"can_sell", SCHEMA_BOOL, "To some caravan."}, {"can_buy", SCHEMA_BOOL},
        MAYBE("sell_above", SCHEMA_INT, NULL), MAYBE("buy_below", SCHEMA_INT, NULL), MAYBE("least_price", SCHEMA_INT, NULL), MAYBE("most_price", SCHEMA_INT, NULL))},
    {NULL},
};
