#include "settings/settings.h"

#include "bots/mapping.h"
#include "ledger/home.h"
#include "replay/file.h"
#include "sandbox/sandbox.h"
#include "support/files.h"
#include "support/text.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_BYTES = 64 << 10, MOST_FILE_BYTES = 1 << 20, MOST_CONTACT_CHARACTERS = 200 };

typedef enum {
    KEY_NAME,
    KEY_URL,
    KEY_CONTACT,
    KEY_LOGO,
    KEY_STYLE,
    KEY_SANDBOX,
    KEY_ALLOW_HOSTS,
    KEY_CA_FILE,
    KEY_TOKEN_FILE,
    KEY_CONSENT,
    KEY_TRY,
    KEY_ENTRIES,
    KEY_ENTRY_CODE,
    KEY_COUNT
} Key;

static const char *const KEYS[KEY_COUNT + 1] = {
    "name",    "url",        "contact", "logo", "style",   "sandbox",   "allow_hosts",
    "ca_file", "token_file", "consent", "try",  "entries", "entry_code"};

typedef struct {
    const char *home;
    Settings *settings;
    bool fetches, seen[KEY_COUNT];
} Reader;

bool is_public_url(const char *text) {
    return g_regex_match_simple("^https?://[!-~]+$", text, G_REGEX_RAW, 0);
}

/* Reads a file that arena.yaml names, such as the logo. The file must be inside the home, so that
 * backups include it. */
static GBytes *read_own_file(const Reader *reader, const char *name, GError **error) {
    g_autofree char *path = g_canonicalize_filename(name, reader->home);
    g_autofree char *start = g_strconcat(reader->home, "/", NULL);
    if (!g_str_has_prefix(path, start) || !home_may_restore(path + strlen(start)))
        return fail_null(error, FAILURE_USAGE,
                         "%s must be in the home, and not hidden, so that a backup holds it", name);
    texts_add(reader->settings->files, "%s", path + strlen(start));
    return file_read(path, MOST_FILE_BYTES, error);
}

static bool read_logo(const Reader *reader, const char *name, GError **error) {
    Brand *brand = &reader->settings->brand;
    if (!(brand->logo_kind = logo_kind_of(name)))
        return fail(error, FAILURE_USAGE, "'logo' takes a .png or .svg file, not '%s'", name);
    brand->logo_path = g_canonicalize_filename(name, reader->home);
    return (brand->logo = read_own_file(reader, name, error));
}

static bool read_style(const Reader *reader, const char *name, GError **error) {
    if (!g_str_has_suffix(name, ".css"))
        return fail(error, FAILURE_USAGE, "'style' takes a .css file, not '%s'", name);
    return (reader->settings->brand.style = read_own_file(reader, name, error));
}

static bool read_path(const Reader *reader, const char *name, char **path, GError **error) {
    *path = g_canonicalize_filename(name, reader->home);
    return !reader->fetches || stat(*path, &(struct stat){0}) == 0 || errno != ENOENT ||
           fail(error, FAILURE_USAGE, "there is no file %s", *path);
}

static bool read_try_mode(Settings *settings, const char *text, GError **error) {
    g_autofree char *word = g_ascii_strdown(text, -1);
    int mode = text_index(word, (const char *[]){"server", "browser", "off"}, TRY_MODES);
    settings->try_mode = MAX(mode, 0);
    return mode >= 0 ||
           fail(error, FAILURE_USAGE, "'try' takes server, browser or off, not '%s'", text);
}

static bool read_text(const Reader *reader, Key key, const char *text, GError **error) {
    Settings *settings = reader->settings;
    switch (key) {
    case KEY_NAME:
        return (settings->brand.name = text_line(text, NAME_MOST_CHARACTERS));
    case KEY_CONTACT:
        return (settings->brand.contact = text_line(text, MOST_CONTACT_CHARACTERS));
    case KEY_URL:
        return is_public_url(settings->url = g_strdup(text)) ||
               fail(error, FAILURE_USAGE,
                    "'url' takes the public address, such as https://arena.example");
    case KEY_LOGO:
        return read_logo(reader, text, error);
    case KEY_STYLE:
        return read_style(reader, text, error);
    case KEY_SANDBOX:
        return sandbox_check_choice(settings->sandbox = g_strdup(text), error);
    case KEY_ENTRY_CODE:
        return (settings->entry_code = g_strdup(text));
    case KEY_TRY:
        return read_try_mode(settings, text, error);
    default:
        return read_path(reader, text,
                         key == KEY_CA_FILE ? &settings->ca_file : &settings->token_file, error);
    }
}

static bool read_host(Mapping *mapping, const char *key, void *hosts, GError **error) {
    g_autofree char *host = mapping_text(mapping);
    if (!host || !g_regex_match_simple("^([a-z0-9.-]+|\\[[0-9a-f:]+\\])(:[0-9]+)?$", host,
                                       G_REGEX_RAW | G_REGEX_CASELESS, 0))
        return fail(error, FAILURE_USAGE,
                    "%zu: 'allow_hosts' takes a list of hosts without https://, such as "
                    "[github.com, git.example:8443]",
                    mapping_line(mapping));
    texts_add(hosts, "%s", host);
    return true;
}

static bool read_entry_kind(Mapping *mapping, const char *key, void *context, GError **error) {
    Settings *settings = context;
    g_autofree char *text = mapping_text(mapping), *word = g_ascii_strdown(text ? text : "", -1);
    int kind = text_index(word, (const char *[]){"repository", "paste"}, 2);
    settings->takes_repositories |= kind == 0;
    settings->takes_pastes |= kind == 1;
    return kind >= 0 ||
           fail(error, FAILURE_USAGE,
                "%zu: 'entries' takes a list of repository and paste, such as [repository, paste]",
                mapping_line(mapping));
}

static bool fail_as_empty(const Mapping *mapping, const char *name, GError **error) {
    return fail(error, FAILURE_USAGE,
                "%zu: '%s' is empty. To take no bots from the web, give serve --closed",
                mapping_key_line(mapping), name);
}

static bool fail_as_unknown(const char *name, GError **error) {
    g_autofree char *shown = text_line(name, NAME_MOST_CHARACTERS);
    g_autofree char *suggestion = text_suggestion(name, KEYS, KEY_COUNT);
    g_autofree char *all = g_strjoinv(", ", (char **)KEYS);
    return fail(error, FAILURE_USAGE, "there is no setting '%s'.%s The settings are %s", shown,
                suggestion, all);
}

static bool read_value(Reader *reader, const Mapping *mapping, Key key, GError **error) {
    g_autofree char *text = mapping_text(mapping);
    if (!text)
        return fail(error, FAILURE_USAGE,
                    mapping_is_scalar(mapping)
                        ? "'%s' is empty: give it a value, or remove the line"
                        : "'%s' must be one piece of text: put quotes around it",
                    KEYS[key]);
    bool is_free_text = key == KEY_NAME || key == KEY_CONTACT || key == KEY_ENTRY_CODE;
    g_autofree char *comment = is_free_text ? mapping_doubtful_comment(mapping) : NULL;
    if (comment)
        return fail(error, FAILURE_USAGE,
                    "YAML takes the # and what follows it for a comment. Put quotes around "
                    "the value of '%s', with or without that part",
                    KEYS[key]);
    if (key != KEY_CONSENT)
        return read_text(reader, key, text, error);
    reader->settings->consent = mapping_truth(mapping) == 1;
    return mapping_truth(mapping) >= 0 ||
           fail(error, FAILURE_USAGE, "'consent' must be true or false");
}

static bool read_setting(Mapping *mapping, const char *name, void *context, GError **error) {
    Reader *reader = context;
    int key = text_index(name, KEYS, KEY_COUNT);
    bool is_new = key < 0 ? fail_as_unknown(name, error)
                          : !reader->seen[key] ||
                                fail(error, FAILURE_USAGE, "'%s' is given twice: keep one", name);
    if (is_new)
        reader->seen[key] = true;
    if (is_new && key == KEY_ALLOW_HOSTS)
        return mapping_each(mapping, name, read_host, reader->settings->allowed_hosts, error) &&
               (reader->settings->allowed_hosts->len > 0 || fail_as_empty(mapping, name, error));
    Settings *settings = reader->settings;
    if (is_new && key == KEY_ENTRIES)
        return mapping_each(mapping, name, read_entry_kind, settings, error) &&
               (settings->takes_repositories || settings->takes_pastes ||
                fail_as_empty(mapping, name, error));
    return (is_new && read_value(reader, mapping, (Key)key, error)) ||
           fail_within(error, "%zu: ", mapping_key_line(mapping));
}

/* Fails if there is an arena.yml. That file would otherwise be ignored silently, along with the
 * sandbox that it names. */
static bool check_not_misnamed(const char *home, GError **error) {
    g_autofree char *path = g_build_filename(home, "arena.yml", NULL);
    return !g_file_test(path, G_FILE_TEST_EXISTS) ||
           fail(error, FAILURE_USAGE, "%s is not read: rename it to " SETTINGS_FILE, path);
}

bool settings_read(const char *home, bool fetches, Settings *settings, GError **error) {
    *settings = (Settings){.allowed_hosts = texts_new(), .files = texts_new()};
    g_autofree char *path = g_build_filename(home, SETTINGS_FILE, NULL);
    if (lstat(path, &(struct stat){0}) != 0)
        return check_not_misnamed(home, error);
    texts_add(settings->files, SETTINGS_FILE);
    g_autoptr(GError) problem = NULL;
    g_autoptr(GBytes) yaml = file_read(path, MOST_BYTES, error);
    return yaml && (mapping_read(yaml, "name: My arena", read_setting,
                                 &(Reader){.home = home, .settings = settings, .fetches = fetches},
                                 &problem) ||
                    fail(error, FAILURE_USAGE, "%s:%s", path, problem->message));
}

void settings_clear(Settings *settings) {
    brand_clear(&settings->brand);
    g_free(settings->url);
    g_free(settings->entry_code);
    g_free(settings->sandbox);
    g_free(settings->ca_file);
    g_free(settings->token_file);
    g_clear_pointer(&settings->allowed_hosts, g_ptr_array_unref);
    g_clear_pointer(&settings->files, g_ptr_array_unref);
}
