#include "cli/options.h"
#include "cli/reference/formats.h"
#include "cli/subcommands.h"

static const char HEAD[] =
    ".TH GRISTMILL 1 \"\" \"gristmill " GRISTMILL_VERSION "\"\n"
    ".SH NAME\ngristmill \\- a multiplayer game server with hot-reloadable Lua\n"
    ".SH SYNOPSIS\n.B gristmill\n.I subcommand\n.RI [ options ]\n"
    ".br\n.B gristmillctl\n.I subcommand\n.RI [ options ]\n"
    ".SH DESCRIPTION\n.B gristmill\nworks on config/, scripts/ and data/ in the current folder.\n"
    ".B gristmillctl\nruns it on the packaged service's, as that service's user.\n";

static const char TAIL[] = ".SH EXIT STATUS\n0 is success, 1 a refusal or a problem found, and 2 a wrong call.\n"
                           ".SH FILES\n.TP\n/var/lib/gristmill\nThe service's config, scripts, store and backups.\n"
                           ".TP\n/etc/gristmill/environment\nIts address and its secrets.\n"
                           ".TP\n/usr/share/doc/gristmill/running.md\nThe admin's guide.\n";

/* So that roff takes none of it for a request, and keeps hyphens as they are typed. */
static void write_line(Buffer *out, const char *text)
{
    buffer_format(out, "\\&");
    for (; *text; text++)
        buffer_format(out, *text == '-' || *text == '\\' ? "\\%c" : "%c", *text);
    buffer_format(out, "\n");
}

static void write_options(Buffer *out, const Schema *options)
{
    EACH_NAMED (Schema, option, options) {
        buffer_format(out, ".TP\n.B ");
        write_line(out, option_spelling(out->arena, option));
        write_line(out, option_doc(out->arena, option));
    }
}

void write_manual_page(Buffer *out, const System *const *systems)
{
    buffer_format(out, "%s.SH OPTIONS\n", HEAD);
    write_options(out, COMMON_OPTIONS);
    buffer_format(out, ".SH SUBCOMMANDS\n");
    EACH_NAMED (Subcommand, subcommand, subcommands_all(out->arena, systems)) {
        buffer_format(out, ".SS ");
        write_line(out, options_usage(out->arena, subcommand));
        write_line(out, subcommand->doc);
        write_options(out, subcommand->options);
    }
    buffer_format(out, "%s", TAIL);
}
