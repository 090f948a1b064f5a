#include "support/spreadsheet.h"

#include "testing.h"

static void assert_cell(void (*add)(Spreadsheet *, const char *), const char *text,
                        const char *cell) {
    g_auto(Spreadsheet) sheet = spreadsheet_begin("only");
    g_autofree char *expected = g_strdup_printf("only\r\n\"%s\"\r\n", cell);
    add(&sheet, text);
    assert_string_equal(sheet.text->str, expected);
}

TEST(text_is_marked_only_if_a_spreadsheet_would_run_or_change_it) {
    const char *plain[] = {"Équipe", "3 Musketeers", "20261234", "/srv/bot", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++)
        assert_cell(spreadsheet_add_text, plain[i], plain[i]);
    const char *marked[] = {"=1+1", "@x", "-x", "+x", " =x", "\t=x", "007", "1-2", "1e5", "'x"};
    for (size_t i = 0; i < G_N_ELEMENTS(marked); i++) {
        g_autofree char *cell = g_strconcat("'", marked[i], NULL);
        assert_cell(spreadsheet_add_text, marked[i], cell);
    }
    assert_cell(spreadsheet_add_text, "a \"b\"", "a \"\"b\"\"");
}

TEST(an_id_stays_as_it_is_unless_it_is_no_id) {
    assert_cell(spreadsheet_add_id, "4d4c2dfe", "4d4c2dfe");
    assert_cell(spreadsheet_add_id, "01234567", "01234567");
    assert_cell(spreadsheet_add_id, "=1", "'=1");
    assert_cell(spreadsheet_add_id, NULL, "");
}
