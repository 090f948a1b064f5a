#include "cli/commands.h"

#include "doctor/doctor.h"
#include "support/table.h"

static char *join_words(const json_t *words) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(words); i++)
        g_string_append_printf(text, "%s%s", i ? " " : "",
                               json_string_value(json_array_get(words, i)));
    return g_string_free(text, FALSE);
}

static bool works(const json_t *report) {
    return json_is_true(json_object_get(report, "works"));
}

static void print_reports(const json_t *reports, const char *chosen) {
    g_autoptr(Table) table = table_new("sandbox\tworks\t>start\tblocked\t");
    for (size_t i = 0; i < json_array_size(reports); i++) {
        const json_t *report = json_array_get(reports, i);
        g_autofree char *blocked = join_words(json_object_get(report, "blocked"));
        g_autofree char *open = join_words(json_object_get(report, "open"));
        table_add(table, "%s", row_text(report, "name"));
        table_add(table, "%s", works(report) ? "yes" : "no");
        table_add(table, works(report) ? "%d ms" : "-", (int)row_integer(report, "start_ms"));
        table_add(table, "%s", *blocked ? blocked : "-");
        table_add(table, "%s%s", *open ? "NOT BLOCKED: " : "", open);
    }
    table_print(table);
    for (size_t i = 0; i < json_array_size(reports); i++) {
        const json_t *report = json_array_get(reports, i);
        if (!works(report))
            print_safely(stdout, "\n%s: %s\n  Remedy: %s\n", row_text(report, "name"),
                         row_text(report, "problem"), row_text(report, "remedy"));
    }
    if (chosen)
        printf("\n--sandbox auto uses %s. For a public arena, choose gvisor.\n", chosen);
}

bool run_doctor(Invocation *invocation, GError **error) {
    static const char *const all[] = {"native", "landlock", "oci:runc", "gvisor"};
    const char *named = invocation_sandbox(invocation), *chosen = NULL;
    bool automatic = g_str_equal(named, "auto");
    g_autoptr(json_t) reports = json_array();
    for (size_t i = 0; i < (automatic ? G_N_ELEMENTS(all) : 1); i++) {
        json_t *report = doctor_examine(automatic ? all[i] : named);
        json_array_append_new(reports, report);
        if (automatic && !chosen && i <= 1 && works(report))
            chosen = all[i];
    }
    if (!print_json(invocation, json_pack("{sO ss?}", "sandboxes", reports, "auto", chosen)))
        print_reports(reports, chosen);
    return chosen || works(json_array_get(reports, 0)) ||
           fail(error, FAILURE_HOST, "--sandbox %s does not work here", named);
}
