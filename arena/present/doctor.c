#include "present/doctor.h"

#include "sandbox/sandbox.h"
#include "support/print.h"
#include "support/terminal.h"

static const SandboxReport *report_at(const Diagnosis *diagnosis, guint index) {
    return &g_array_index(diagnosis->sandboxes, SandboxReport, index);
}

static json_t *report_json(const SandboxReport *report) {
    json_t *object =
        json_pack("{so so? so so so sb}", "name", text_json(report->name), "start_ms",
                  report->start_ms < 0 ? NULL : json_integer(report->start_ms), "blocked",
                  texts_json(report->blocked), "open", texts_json(report->open), "untested",
                  texts_json(report->untested), "works", report->works);
    if (!report->works)
        members_add(object, "{so so}", "problem", text_json(report->problem), "remedy",
                    text_json(report->remedy));
    return object;
}

json_t *diagnosis_json(const Diagnosis *diagnosis) {
    json_t *reports = json_array();
    for (guint i = 0; i < diagnosis->sandboxes->len; i++)
        json_array_append_new(reports, report_json(report_at(diagnosis, i)));
    return json_pack("{so ss?}", "sandboxes", reports, "auto", diagnosis->chosen);
}

static char *join_words(const GPtrArray *words) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < words->len; i++)
        g_string_append_printf(text, "%s%s", i ? " " : "", (char *)words->pdata[i]);
    return g_string_free(text, FALSE);
}

void print_diagnosis(const Diagnosis *diagnosis) {
    g_autoptr(Table) table = table_new("sandbox\tworks\t>start\tblocked\t");
    for (guint i = 0; i < diagnosis->sandboxes->len; i++) {
        const SandboxReport *report = report_at(diagnosis, i);
        g_autofree char *blocked = join_words(report->blocked);
        g_autofree char *open = join_words(report->open);
        table_add(table, "%s", report->name);
        table_add(table, "%s", report->works ? "yes" : "no");
        table_add(table, report->works ? "%d ms" : "-", (int)report->start_ms);
        table_add(table, "%s", *blocked ? blocked : "-");
        table_add(table, "%s%s", *open ? "NOT BLOCKED: " : "", open);
    }
    table_print(table);
    for (guint i = 0; i < diagnosis->sandboxes->len; i++) {
        const SandboxReport *report = report_at(diagnosis, i);
        if (sandbox_caveat(report->name))
            printf("\n%s.\n", sandbox_caveat(report->name));
        if (!report->works)
            print_safely(stdout, "\n%s: %s\n  Remedy: %s\n", report->name, report->problem,
                         report->remedy);
    }
    if (diagnosis->chosen)
        printf("\n--sandbox auto uses %s. For a public arena, choose gvisor or microvm.\n"
               "To test microvm, give --sandbox microvm.\n",
               diagnosis->chosen);
}
