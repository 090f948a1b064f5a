#include "model_flags.h"

#include "authoring/answered_bot.h"

enum { USUAL_TIMEOUT_SECONDS = 3600 };

static bool read_params(const Invocation *invocation, json_t *params, GError **error) {
    for (char **param = invocation->values[OPTION_PARAM]; param && *param; param++) {
        const char *equals = strchr(*param, '=');
        g_autofree char *key = g_strndup(*param, strcspn(*param, "="));
        json_t *value = equals && *key ? json_loads(equals + 1, JSON_DECODE_ANY, NULL) : NULL;
        /* A shell removes the quotes around "high", so a plain word is taken as a string. */
        if (!value && equals && *key && text_matches("^[a-z][a-z_-]*\\z", equals + 1))
            value = json_string(equals + 1);
        if (json_object_set_new(params, key, value) != 0)
            return fail(error, FAILURE_USAGE,
                        "--param takes KEY=JSON, as in temperature=0.7, and not '%s'", *param);
        if (g_strv_contains((const char *[]){"model", "messages", "n", NULL}, key))
            return fail(error, FAILURE_USAGE, "--param cannot set %s, which forge decides", key);
    }
    return true;
}

static bool read_key(const Invocation *invocation, ModelFlags *flags, GError **error) {
    const char *path = option_text(invocation, OPTION_KEY_FILE, NULL),
               *variable = g_getenv("OPENAI_API_KEY");
    flags->key = path ? text_file_read(path, error) : g_strdup(variable ? variable : "");
    if (!flags->key)
        return false;
    flags->model.key = g_strstrip(flags->key);
    return (text_matches("^[!-~]*\\z", flags->key) && (*flags->key || !path) &&
            !strstr(flags->key, "_KEY=")) ||
           fail(error, FAILURE_USAGE, "%s must hold the key alone, as one word",
                path ? path : "OPENAI_API_KEY");
}

bool model_flags_read(const Invocation *invocation, ModelFlags *flags, GError **error) {
    Model *model = &flags->model;
    *model = (Model){.command = option_text(invocation, OPTION_LLM, NULL),
                     .url = option_text(invocation, OPTION_API, NULL),
                     .name = option_text(invocation, OPTION_MODEL, NULL),
                     .params = json_object(),
                     .seconds = USUAL_TIMEOUT_SECONDS};
    if (!check_only_one(invocation, OPTION_LLM, OPTION_API, error) ||
        !check_only_one(invocation, OPTION_LLM, OPTION_PARAM, error) ||
        !check_only_one(invocation, OPTION_LLM, OPTION_KEY_FILE, error) ||
        !option_amount(invocation, OPTION_TIMEOUT, &model->seconds, error))
        return false;
    if (model->command)
        return true;
    if (!model->url || !model->name)
        return fail(error, FAILURE_USAGE,
                    "give --api URL and --model NAME, or --llm COMMAND.\nexample: botarena %s",
                    invocation->command->example);
    if (!text_matches("(?i)^https?://[^\\s/@]+(/\\S*)?\\z", model->url))
        return fail(
            error, FAILURE_USAGE,
            "--api takes an address such as http://127.0.0.1:8080/v1, with no user or password");
    return read_params(invocation, model->params, error) && read_key(invocation, flags, error);
}

void model_flags_clear(ModelFlags *flags) {
    json_decref(flags->model.params);
    g_free(flags->key);
}
