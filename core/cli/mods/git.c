/* Nothing is ever checked out: a bare clone is turned into an archive, which gets the same checks as any other. */
#include "cli/mods/git.h"

#include "base/files.h"
#include "base/text.h"
#include "cli/mods/archive.h"

#include <errno.h>
#include <libgen.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_NO_PROGRAM = 127 };

bool git_is_source(Arena *arena, const char *source)
{
    if (access(source, F_OK) == 0)
        return folder_exists(arena_format(arena, "%s/objects", source)) &&
               access(arena_format(arena, "%s/HEAD", source), F_OK) == 0;
    size_t host = strcspn(source, ":/");
    return strstr(source, "://") || (source[host] == ':' && memchr(source, '@', host));
}

/* Its messages go to stderr, where it may also ask for a password. */
static Status run_git(Package *package, const char *const *words)
{
    pid_t child = fork();
    if (child == 0) {
        rlim_t most = (rlim_t)(PACKAGE_MAX_MIB + 1) << 20;
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){most, most});
        /* Other transports, such as ext::, run programs that the address names. */
        setenv("GIT_ALLOW_PROTOCOL", "https:http:ssh:git:file", true);
        dup2(STDERR_FILENO, STDOUT_FILENO);
        execvp("git", (char *const *)words);
        _exit(EXIT_NO_PROGRAM);
    }
    int outcome = 0;
    if (child < 0 || waitpid(child, &outcome, 0) != child)
        return fail(package->arena, "io", "git cannot be run: %s", strerror(errno));
    if (WIFEXITED(outcome) && WEXITSTATUS(outcome) == EXIT_NO_PROGRAM)
        return bad_package(package, "fetching it needs git; install that, or download a zip");
    return outcome == 0 ? OK
                        : bad_package(package, "git could not fetch it, as it says above; a mod may be at most %d MiB",
                                      PACKAGE_MAX_MIB);
}

static Status fetch_into(Package *package, const char *folder, const char *url, const char *ref)
{
    Arena *arena = package->arena;
    const char *clone = arena_format(arena, "%s/clone", folder), *tar = arena_format(arena, "%s/mod.tar", folder);
    const char *branch = ref ? arena_format(arena, "--branch=%s", ref) : "--single-branch";
    TRY(run_git(package, (const char *const[]){"git", "clone", "--quiet", "--bare", "--no-local", "--depth=1", branch,
                                               "--", url, clone, NULL}));
    TRY(run_git(package, (const char *const[]){"git", "--git-dir", clone, "archive", "--output", tar, "HEAD", NULL}));
    return archive_to_package(package, tar);
}

Status git_to_package(Package *package, const char *url, const char *ref)
{
    if (text_ends(url, ".zip") || text_ends(url, ".tar.gz"))
        return bad_package(package, "an address must be a git repository's; download this file, and install that");
    char *name = basename(arena_text(package->arena, strrchr(url, ':') ? strrchr(url, ':') + 1 : url));
    package->folder = arena_copy(package->arena, name, strlen(name) - (text_ends(name, ".git") ? strlen(".git") : 0));
    const char *folder;
    TRY(folder_create_temporary(package->arena, &folder));
    Status status = fetch_into(package, folder, url, ref);
    folder_remove(folder);
    return status;
}
