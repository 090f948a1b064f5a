#include "doctor/doctor.h"

#include "bots/draft.h"
#include "bots/examples.h"
#include "play/match.h"
#include "support/embedded.h"
#include "support/files.h"
#include "support/text.h"

#include <netinet/in.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

extern const EmbeddedFile DOCTOR_FILES[];

/* The bot runs one probe per tick. The extra ticks leave time for the last probe's verdict. */
enum { PROBES = 9, PROBE_TICKS = 12 };

/* The targets that the probe bot tries to reach. Their permissions let anyone reach them, so only
 * the sandbox can stop the bot. */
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
    const EmbeddedFile *probe = embedded_find(DOCTOR_FILES, "doctor/probe.py");
    g_autofree char *quoted = text_quoted(canaries->folder);
    g_autofree char *settings =
        g_strdup_printf("FOLDER = %s\nPORT = %d\nPID = %d\n", quoted, canaries->port, getpid());
    g_autoptr(GBytes) source = g_bytes_new_static(probe->data, probe->size);
    g_autoptr(GBytes) targets = g_bytes_new(settings, strlen(settings));
    g_auto(Draft) draft = draft_begin("probe");
    draft_add(&draft, "bot.py", source, NULL);
    draft_add(&draft, "targets.py", targets, NULL);
    return draft_finish(&draft, "probe", NULL);
}

static void read_findings(const Replay *replay, SandboxReport *report) {
    for (int i = 0; i < arrlen(replay->notes); i++) {
        g_auto(GStrv) words = g_strsplit_set(replay->notes[i].text, " \n", 3);
        if (replay->notes[i].cause != CAUSE_PRINT || g_strv_length(words) < 2)
            continue;
        texts_add(g_str_equal(words[0], "blocked") ? report->blocked
                  : g_str_equal(words[0], "open")  ? report->open
                                                   : report->untested,
                  "%s", words[1]);
    }
}

static Rules rules_for(const char *choice, int ticks) {
    Rules rules = rules_standard();
    rules.max_ticks = ticks;
    rules.tick_ms *= sandbox_slowness(choice);
    rules.load_ms *= sandbox_slowness(choice);
    return rules;
}

static bool time_start(Sandbox **sandbox, const char *choice, const Bot *idle,
                       SandboxReport *report, GError **error) {
    Rules rules = rules_for(choice, 1);
    gint64 began = g_get_monotonic_time();
    *sandbox = sandbox_open(choice, error);
    g_autoptr(PlayedMatch) match =
        *sandbox ? play_match(*sandbox,
                              &(MatchPlan){.bots = {idle, idle}, .rules = &rules, .seed = 0}, error)
                 : NULL;
    if (match)
        report->start_ms = (g_get_monotonic_time() - began) / 1000;
    return match && played_match_check_loaded(match, 0, error);
}

static bool examine(const char *choice, SandboxReport *report, GError **error) {
    g_auto(Canaries) canaries = {.listener = -1};
    g_autoptr(Bot) idle = bot_from_example("idle");
    g_autoptr(Sandbox) sandbox = NULL;
    if (!canaries_make(&canaries, error) || !time_start(&sandbox, choice, idle, report, error))
        return false;
    g_autoptr(Bot) probe = make_probe_bot(&canaries);
    Rules rules = rules_for(choice, PROBE_TICKS);
    g_autoptr(PlayedMatch) match =
        play_match(sandbox, &(MatchPlan){.bots = {probe, idle}, .rules = &rules, .seed = 0}, error);
    if (!match || !played_match_check_loaded(match, 0, error))
        return false;
    read_findings(match->replay, report);
    if (report->open->len > 0)
        return fail(error, FAILURE_HOST, "a probe got through: do not use this sandbox here");
    if (report->untested->len > 0)
        return fail(
            error, FAILURE_HOST,
            "the %s probe failed, but not because the sandbox refused it, so nothing is proved",
            (char *)report->untested->pdata[0]);
    return report->blocked->len == PROBES ||
           fail(error, FAILURE_HOST, "the probe bot did not finish its match");
}

static SandboxReport report_on(const char *sandbox) {
    SandboxReport report = {.name = sandbox,
                            .works = false,
                            .start_ms = -1,
                            .blocked = texts_new(),
                            .open = texts_new(),
                            .untested = texts_new()};
    g_autoptr(GError) error = NULL;
    report.works = examine(sandbox, &report, &error);
    if (!report.works) {
        report.problem = g_strndup(error->message, strcspn(error->message, "\n"));
        report.remedy = sandbox_remedy(sandbox, report.problem);
    }
    return report;
}

static void clear_report(void *data) {
    SandboxReport *report = data;
    g_ptr_array_unref(report->blocked);
    g_ptr_array_unref(report->open);
    g_ptr_array_unref(report->untested);
    g_free(report->problem);
    g_free(report->remedy);
}

Diagnosis doctor_examine(const char *choice) {
    g_autoptr(GPtrArray) names = sandbox_names();
    enum { TRIED_BY_AUTO = 2 };
    bool automatic = g_str_equal(choice, "auto");
    Diagnosis diagnosis = {.sandboxes = g_array_new(FALSE, FALSE, sizeof(SandboxReport))};
    g_array_set_clear_func(diagnosis.sandboxes, clear_report);
    for (guint i = 0; i < (automatic ? names->len : 1); i++) {
        if (automatic && !sandbox_is_examined(names->pdata[i]))
            continue;
        SandboxReport report = report_on(automatic ? names->pdata[i] : choice);
        g_array_append_val(diagnosis.sandboxes, report);
        if (diagnosis.works || diagnosis.sandboxes->len > TRIED_BY_AUTO || !report.works)
            continue;
        diagnosis.works = true;
        diagnosis.chosen = automatic ? report.name : NULL;
    }
    return diagnosis;
}

void diagnosis_clear(Diagnosis *diagnosis) {
    g_array_unref(diagnosis->sandboxes);
}
