#include "doctor/doctor.h"

#include "bots/draft.h"
#include "coach/starter.h"
#include "play/match.h"
#include "support/files.h"

#include <netinet/in.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A probe a tick, and time for the last one's verdict. */
enum { PROBES = 9, PROBE_TICKS = 12 };

/* Things that a bot could reach if nothing but file permissions stood in its way. */
typedef struct {
    char *folder;
    Descriptor listener;
    int port;
} Canaries;

static void canaries_clear(Canaries *canaries) {
    if (canaries->folder)
        folder_remove(canaries->folder);
    g_free(canaries->folder);
    descriptor_close(&canaries->listener);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Canaries, canaries_clear)

static bool canaries_make(Canaries *canaries, GError **error) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    canaries->listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (bind(canaries->listener, (void *)&address, sizeof address) != 0 ||
        listen(canaries->listener, 1) != 0 ||
        getsockname(canaries->listener, (void *)&address, &(socklen_t){sizeof address}) != 0)
        return fail_errno(error, FAILURE_HOST, "cannot listen on loopback, to test the network");
    canaries->port = ntohs(address.sin_port);
    g_setenv("BOTARENA_CANARY", "alive", TRUE);
    canaries->folder = g_dir_make_tmp("botarena-doctor-XXXXXX", error);
    if (!canaries->folder)
        return false;
    if (!g_utf8_validate(canaries->folder, -1, NULL))
        return fail(error, FAILURE_HOST,
                    "TMPDIR is not UTF-8, so the probes cannot be aimed at it");
    g_autofree char *file = g_build_filename(canaries->folder, "canary", NULL);
    return file_write(file, "alive", 5, error) &&
           ((chmod(file, 0644) == 0 && chmod(canaries->folder, 01777) == 0) ||
            fail_errno(error, FAILURE_HOST, "cannot prepare %s", file));
}

static Bot *make_probe_bot(const Canaries *canaries) {
    const EmbeddedFile *probe = embedded_find(ARENA_FILES, "doctor/probe.py");
    g_autoptr(json_t) folder = text_json(canaries->folder);
    g_autofree char *quoted = json_dumps(folder, JSON_ENCODE_ANY);
    g_autofree char *settings =
        g_strdup_printf("FOLDER = %s\nPORT = %d\nPID = %d\n", quoted, canaries->port, getpid());
    g_autoptr(GBytes) source = g_bytes_new_static(probe->data, probe->size);
    g_autoptr(GBytes) targets = g_bytes_new(settings, strlen(settings));
    g_auto(Draft) draft = draft_begin("probe");
    draft_add(&draft, "bot.py", source, NULL);
    draft_add(&draft, "targets.py", targets, NULL);
    return draft_finish(&draft, "probe", NULL);
}

static void read_findings(const Replay *replay, json_t *report) {
    for (guint i = 0; i < replay->notes->len; i++) {
        g_auto(GStrv) words = g_strsplit_set(replay_note(replay, i)->text, " \n", 3);
        if (replay_note(replay, i)->cause == CAUSE_PRINT && g_strv_length(words) >= 2)
            json_array_append_new(json_object_get(report, words[0]), json_string(words[1]));
    }
}

static bool time_start(Sandbox **sandbox, const char *choice, const Bot *idle, json_t *report,
                       GError **error) {
    Rules rules = rules_standard();
    rules.max_ticks = 1;
    gint64 began = g_get_monotonic_time();
    *sandbox = sandbox_open(choice, error);
    g_autoptr(PlayedMatch) match =
        *sandbox ? play_match(*sandbox, &(MatchPlan){{idle, idle}, &rules, 0}, error) : NULL;
    if (match)
        json_object_set_new(report, "start_ms",
                            json_integer((g_get_monotonic_time() - began) / 1000));
    return match && played_match_check_loaded(match, 0, error);
}

static bool examine(const char *choice, json_t *report, GError **error) {
    g_auto(Canaries) canaries = {.listener = -1};
    g_autoptr(Bot) idle = bot_from_example("idle");
    g_autoptr(Sandbox) sandbox = NULL;
    if (!canaries_make(&canaries, error) || !time_start(&sandbox, choice, idle, report, error))
        return false;
    g_autoptr(Bot) probe = make_probe_bot(&canaries);
    Rules rules = rules_standard();
    rules.max_ticks = PROBE_TICKS;
    g_autoptr(PlayedMatch) match =
        play_match(sandbox, &(MatchPlan){{probe, idle}, &rules, 0}, error);
    if (!match || !played_match_check_loaded(match, 0, error))
        return false;
    read_findings(match->replay, report);
    if (json_array_size(json_object_get(report, "open")) > 0)
        return fail(error, FAILURE_HOST, "a probe got through: do not use this sandbox here");
    const char *untested =
        json_string_value(json_array_get(json_object_get(report, "untested"), 0));
    if (untested)
        return fail(error, FAILURE_HOST,
                    "the %s probe failed in a way that is no refusal, so nothing is proved",
                    untested);
    return json_array_size(json_object_get(report, "blocked")) == PROBES ||
           fail(error, FAILURE_HOST, "the probe bot did not finish its match");
}

json_t *doctor_examine(const char *sandbox) {
    json_t *report = json_pack("{so sn s[] s[] s[]}", "name", text_json(sandbox), "start_ms",
                               "blocked", "open", "untested");
    g_autoptr(GError) error = NULL;
    bool works = examine(sandbox, report, &error);
    json_object_set_new(report, "works", json_boolean(works));
    if (!works) {
        g_autofree char *remedy = sandbox_remedy(sandbox);
        g_autofree char *problem = g_strndup(error->message, strcspn(error->message, "\n"));
        json_object_set_new(report, "problem", text_json(problem));
        json_object_set_new(report, "remedy", text_json(remedy));
    }
    return report;
}
