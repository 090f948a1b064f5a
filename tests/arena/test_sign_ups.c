#include "events/sign_ups.h"
#include "support/text.h"

#include <string.h>
#include <unistd.h>

#include "testing.h"

#define ONE "https://git.invalid/one/bot"
#define TWO "https://git.invalid/two/bot"
#define BOTH "One=" ONE " Two=" TWO " "

/* "ENTRANT=BOT " for each, or the error. */
static char *read_text(const char *text, const char *url_column, const char *entrant_column) {
    g_autofree char *path = NULL;
    close(g_file_open_tmp(NULL, &path, NULL));
    g_file_set_contents(path, text, -1, NULL);
    g_autoptr(GPtrArray) sign_ups = sign_ups_new();
    g_autoptr(GPtrArray) messages = texts_new();
    g_autoptr(GError) error = NULL;
    sign_ups_read(sign_ups, &(SignUpFile){path, url_column, entrant_column, messages, messages},
                  &error);
    unlink(path);
    GString *found = g_string_new(error ? error->message : "");
    for (guint i = 0; i < sign_ups->len; i++) {
        const SignUp *each = sign_ups->pdata[i];
        g_string_append_printf(found, "%s=%s ", each->entrant ? each->entrant : "",
                               each->bot ? each->bot : "!");
    }
    return g_string_free(found, FALSE);
}

static void assert_read(const char *text, const char *expected) {
    g_autofree char *found = read_text(text, NULL, NULL);
    assert_string_equal(found, expected);
}

static void assert_refused(const char *text, const char *entrant_column, const char *words) {
    g_autofree char *found = read_text(text, NULL, entrant_column);
    if (!strstr(found, words))
        fail_msg("'%s' lacks '%s'", found, words);
}

TEST(a_form_reads_the_same_however_it_was_saved) {
    static const char *const forms[] = {
        "Team,URL\nOne," ONE "\nTwo," TWO,
        "\xef\xbb\xbf\"Team\",\"URL\"\r\n\"One\",\"" ONE "\"\r\n,\r\n\"Two\",\"" TWO "\"\r\n",
        "Team;Your link, please, and nothing, else\rOne;" ONE "\rTwo;" TWO "\r",
        "sep=;\nTeam;URL\nOne;" ONE "\nTwo;" TWO,
        "URL\tName\n" ONE "\tOne\n" TWO "\t Two\xc2\xa0\n",
        "One," ONE "\nTwo," TWO,
        "Spring cup,,\nTeam,URL,Notes\nOne," ONE ",\"a\nb\"\nTwo," TWO ",\n",
        "Spring cup\nSign-ups\nTeam;URL\nOne;" ONE "\nTwo;" TWO,
        "Team,URL,Notes\nOne," ONE ",5\" tall\nTwo," TWO,
        "#,Team name,Team members,Bot name,Repository,Video\n1,One,x,y," ONE "," TWO
        "\n2,Two,x,y," TWO "," ONE,
        "Horodateur,Équipe,Courriel,Dépôt\n1/2/2030 9:00,One,a@b.fr," ONE
        "\n1/2/2030 9:05,Two,c@d.fr," TWO,
        "Team,URL\nOne <one@school.invalid>,see " ONE ".\nTwo," TWO "\n,\n,\nTwo," TWO,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        assert_read(forms[i], BOTH);
}

TEST(an_entrants_last_row_counts_whatever_it_holds) {
    assert_read("Team,URL\nOne," TWO "\nTwo," TWO "\none ," ONE, BOTH);
    assert_read("Team,URL\nOne," ONE "\nOne,later", "One=! ");
}

TEST(a_list_stays_a_list) {
    assert_read("# a, b\nrusher\n\"Smith, Jr\"\n" ONE, "=rusher =Smith, Jr =" ONE " ");
    assert_read("Smith, Jr\nrusher", "=Smith, Jr =rusher ");
    assert_read("GitHub link\n" ONE "\n" TWO, "=" ONE " =" TWO " ");
}

TEST(an_email_address_never_names_an_entrant) {
    assert_read("Who,URL\na@b.invalid," ONE, "=" ONE " ");
    assert_read("Ann a@b.invalid " ONE "\ngit@git.invalid:two/bot", "=! =git@git.invalid:two/bot ");
    assert_refused("Team,Email,URL\nOne,a@b.invalid," ONE, "email", "never stored");
}

TEST(a_phone_or_student_number_never_names_an_entrant) {
    assert_read("Timestamp,Email Address,Phone,URL\n2030-01-01 10:00,a@b.invalid,+1 555 0100," ONE,
                "=" ONE " ");
    assert_read("Portable,Dépôt\n06 12 34 56 78," ONE, "=" ONE " ");
    assert_read("Student,Name,URL\n20301234,One," ONE "\n20301235,Two," TWO, BOTH);
}

TEST(a_name_may_begin_with_a_hash_and_its_spacing_does_not_matter) {
    assert_read("Team\tURL\n#1 fans\t" ONE "\n#2 fans\t" TWO, "#1 fans=" ONE " #2 fans=" TWO " ");
    assert_read("# old, see " ONE " for more\n#" ONE "\n" TWO, "=" TWO " ");
    assert_read("Team,URL\nTeam 2," ONE "\nTeam2," ONE "\nteam\u00a0 2," ONE "\nTeam\u200b 2," TWO,
                "Team 2=" TWO " ");
}

TEST(no_entrant_can_enter_a_path_however_late_the_urls_come) {
    const char *const ends[] = {"Sneaky,/tmp\n", "Sneaky,/tmp\nOne," ONE "\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        g_autoptr(GString) form = g_string_new("Team,URL\n");
        for (int row = 0; row < 300; row++)
            g_string_append_printf(form, "Team %d,\n", row);
        assert_refused(g_string_append(form, ends[i])->str, NULL, " Sneaky=! ");
    }
    assert_read("Team,Folder\nOne,/tmp\nTwo,rusher\n", "One=/tmp Two=rusher ");
}

TEST(too_many_lines_are_refused_and_blank_ones_are_not_counted) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int line = 0; line <= 200000; line++)
        g_string_append(text, "a\n\n");
    assert_refused(text->str, NULL, "200,000 lines");
    assert_read(g_strdelimit(text->str + 1, "a", '\n') - 1, "=a ");
}

TEST(what_is_ambiguous_is_refused_and_can_be_named) {
    static const char FORM[] =
        "Group,Name,Repo,Old repo\nA,One," ONE "," TWO "\nA,Two," TWO "," ONE;
    assert_refused(FORM, NULL, "--url-column");
    g_autofree char *unclear = read_text(FORM, "repo", NULL);
    assert_non_null(strstr(unclear, "--entrant-column"));
    g_autofree char *named = read_text(FORM, "3", "NAME");
    assert_string_equal(named, BOTH);
    assert_refused("Team,URL\n\"One," ONE "\nTwo," TWO "\n", NULL, "row 2 has a quotation mark");
    assert_refused("Team,URL\n\xc9quipe," ONE, NULL, "CSV UTF-8");
    assert_refused("Team,URL\nOne," ONE, "Teem", "'Teem' does not name exactly one column");
}
