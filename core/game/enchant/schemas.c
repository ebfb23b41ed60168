#include "game/enchant/schemas.h"

#include "game/enchant/history.h"
#include "game/enchant/rules/design.h"
#include "game/enchant/xml/tables.h"

// clang-format off
#define WHO OBJECT("player", "Player", "Whose it is.")
#define BY_ADMIN {"admin", SCHEMA_OBJECT, "Unless it was done from the command line.", .type_name = "Player", .optional = true}
#define PIECE {"item", SCHEMA_NAME, "Its uid."}, {"gear", SCHEMA_NAME, "Its item id."}
#define CRYSTALS                                                                                                       \
    {"crystal", SCHEMA_NAME, "The item that it breaks into, if it does.", .optional = true}, {"crystals", SCHEMA_INT}
#define TEXTS SCHEMA_LIST, .of = OF(SCHEMA_TEXT)
#define FAILURE {"on_failure", SCHEMA_ANY, "The new level.", .type_name = "integer|\"destroyed\""}
#define GRADE {"grade", SCHEMA_CHOICE, .choices = GRADE_NAMES}
#define KIND {"kind", SCHEMA_CHOICE, .choices = KIND_NAMES}
#define TARGET {"target", SCHEMA_CHOICE, .choices = TARGET_NAMES}
#define SCROLL_FIELDS                                                                                                  \
    {"id", SCHEMA_NAME}, TARGET, GRADE, {"on_fail", SCHEMA_CHOICE, .choices = ON_FAIL_NAMES}, {"file", SCHEMA_TEXT},   \
    {"line", SCHEMA_INT}
// clang-format on

const Event ENCHANT_EVENTS[] = {
    {"enchant.attempted", "A scroll has been used. Nothing that a listener does can take the result back.",
     FIELDS(
         WHO, PIECE, {"scroll", SCHEMA_NAME}, {"attempt", SCHEMA_NAME, "Its id in the log."},
         {"outcome", SCHEMA_CHOICE, .choices = NAMES("success", "kept", "decreased", "destroyed")},
         {"before", SCHEMA_INT}, {"level", SCHEMA_INT, "0 if it was destroyed."},
         {"chance", SCHEMA_NUMBER, "In percent."}, {"roll", SCHEMA_NUMBER, "Below the chance is a success."}, CRYSTALS,
         {"announcements", TEXTS, .doc = "The `announce` of each row that it reached, for a mod to format and send."})},
    {"enchant.refused", "An attempt that `Player:enchant` queued was refused when its time came.",
     FIELDS(WHO, {"item", SCHEMA_NAME, "Its uid."}, {"scroll", SCHEMA_NAME}, {"code", SCHEMA_TEXT},
            {"message", SCHEMA_TEXT, "In their language."})},
    {"enchant.restored", "An admin has undone an attempt.",
     FIELDS(WHO, BY_ADMIN, {"attempt", SCHEMA_NAME}, PIECE, {"level", SCHEMA_INT},
            {"crystals", SCHEMA_INT, "That were taken back."})},
    {"enchant.edited", "An admin has changed a scroll with `enchant.edit`, and that is in force.",
     FIELDS({"by", SCHEMA_TEXT, "Their name."}, BY_ADMIN, {"time", SCHEMA_NUMBER}, {"file", SCHEMA_TEXT},
            {"scroll", SCHEMA_NAME}, TARGET, {"changes", TEXTS}, {"table_version", SCHEMA_NAME})},
    {"gear.changed", "What a player wears has changed, or the level of it has.", FIELDS(WHO)},
    {"vip.changed", "A player's tier has been granted, revoked, or has run out.",
     FIELDS(WHO, {"cause", SCHEMA_CHOICE, .choices = NAMES("granted", "revoked", "expired")})},
    {NULL},
};

const Class ENCHANT_CLASSES[] = {
    {"Design", "A kind of gear.",
     FIELDS({"id", SCHEMA_NAME}, {"name", SCHEMA_WORDS}, KIND, GRADE, {"color", SCHEMA_COLOR, "Its grade's."},
            {"power", SCHEMA_INT}, {"crystals", SCHEMA_INT},
            {"cost", SCHEMA_MAP, .of = OF(SCHEMA_INT), .optional = true},
            {"level", SCHEMA_INT, "That a colony needs to make it."}, {"has_look", SCHEMA_BOOL})},
    {"Gear", "One piece.",
     FIELDS({"uid", SCHEMA_NAME}, {"item", SCHEMA_NAME, "Its item id."}, {"level", SCHEMA_INT}, KIND, GRADE, TARGET,
            {"attack", SCHEMA_INT}, {"defence", SCHEMA_INT}, {"equipped", SCHEMA_BOOL})},
    {"Scroll", "One `<scroll>` block.", FIELDS(SCROLL_FIELDS)},
    {"ScrollOffer", "What a scroll costs.",
     FIELDS({"scroll", SCHEMA_NAME}, GRADE, {"crystal", SCHEMA_NAME, "The item that it is paid in."},
            {"price", SCHEMA_INT})},
    {"Prospect", "A scroll and a piece that it is for.",
     FIELDS({"min_level", SCHEMA_INT}, {"cap", SCHEMA_INT},
            {"odds", SCHEMA_OBJECT, "If the piece is between those.", .type_name = "Odds", .optional = true})},
    {"Odds", "Of one attempt.",
     FIELDS({"chance", SCHEMA_NUMBER, "In percent, with their tier."}, {"on_success", SCHEMA_INT, "The new level."},
            FAILURE, {"attack", SCHEMA_INT, "After a success."}, {"defence", SCHEMA_INT, "After a success."}, CRYSTALS,
            {"terms", SCHEMA_NAME, "Stands for what a success and a failure do."},
            {"vip", SCHEMA_TEXT, "Their tier.", .optional = true})},
    {"Vip", "A tier.",
     FIELDS({"tier", SCHEMA_TEXT}, {"multiplier", SCHEMA_NUMBER},
            {"expires_at", SCHEMA_NUMBER, "When a player's ends.", .optional = true},
            {"waiting", SCHEMA_ANY, "A player's other tiers, which follow in this order.", .type_name = "Vip[]",
             .optional = true})},
    {"Attempt", "One entry of the log.", ATTEMPT_FIELDS},
    {"CurvePoint", "One level of a scroll, without VIP.",
     FIELDS({"level", SCHEMA_INT, "Being attempted."}, {"chance", SCHEMA_NUMBER}, FAILURE,
            {"scrolls", SCHEMA_NUMBER, "Expected from +0, if that is below 10^15.", .optional = true},
            {"items_lost", SCHEMA_NUMBER, .optional = true})},
    {"ScrollPreview", "A `<scroll>` block as it is written, and what follows from it.",
     FIELDS(SCROLL_FIELDS, {"stamp", SCHEMA_NAME, "Names the content of its file as that is in force."},
            {"attributes", SCHEMA_MAP, .of = OF(SCHEMA_TEXT)},
            {"rows", SCHEMA_ANY, .type_name = "{ level: string, attributes: table<string, string> }[]"},
            {"safe_max", SCHEMA_INT}, {"safe_max_full", SCHEMA_INT},
            {"curves", SCHEMA_ANY, "By kind of gear.", .type_name = "table<string, CurvePoint[]>"}, {"changes", TEXTS},
            {"warnings", TEXTS})},
    {NULL},
};
